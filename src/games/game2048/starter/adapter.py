"""Lets scn play your 2048. Fill in the parts marked FILL IN, then type `scn run`."""

from __future__ import annotations

import json
import sys

# FILL IN: import your game.


class Adapter:
    """A cell is a row and a column, counted from 1 at the top left."""

    def __init__(self, board: list[list[int]], score: int) -> None:
        # FILL IN: start your game from these rows, in which 0 is an empty cell.
        self.board = board
        self.score = score

    def move(self, direction: str) -> list[tuple[int, int]]:
        # FILL IN: move "up", "down", "left" or "right". Let your game spawn its tile,
        # and return the cell of that, as in [(1, 4)], or [] if there is none.
        raise NotImplementedError("fill in move() in adapter.py")

    def put(self, row: int, col: int, tile: int) -> None:
        # FILL IN: put this tile on the cell. 0 takes a spawned one back.
        self.board[row - 1][col - 1] = tile

    def state(self) -> dict[str, object]:
        # FILL IN: read these from your game. Add "over", if it can tell.
        return {"board": self.board, "score": self.score}


# The rest speaks to scn. What your game prints goes to standard error.
replies, sys.stdout = sys.stdout, sys.stderr
for line in sys.stdin:
    request = json.loads(line)
    reply: dict[str, object]
    try:
        if request["op"] == "start" and request["game"] != "2048":
            reply = {"unsupported": "it is a 2048"}
        elif "win" in request:
            reply = {"unsupported": "it has no win rule"}
        elif request["op"] == "start":
            game = Adapter(request["board"], request["score"])
            reply = game.state()
        elif request["op"] == "move":
            reply = {"spawned": game.move(request["direction"]), **game.state()}
        elif request["op"] in ("place", "remove"):
            row, col = request["cell"]
            game.put(row, col, request.get("tile", 0))
            reply = game.state()
        else:
            reply = {"unsupported": f"adapter.py has no `{request['op']}`"}
    except NotImplementedError as error:
        reply = {"error": str(error)}
    print(json.dumps(reply), file=replies, flush=True)

"""Lets scn play your Snake. Fill in the parts marked FILL IN, then type `scn run`."""

from __future__ import annotations

import json
import sys
from typing import Any

# FILL IN: import your game.


class Adapter:
    """A cell is [row, column], counted from 1 at the top left."""

    def __init__(self, start: dict[str, Any]) -> None:
        # FILL IN: start your game from these. The body has its head first.
        self.rows, self.cols = start["rows"], start["cols"]
        self.body, self.heading = start["body"], start["heading"]
        self.apples, self.walls = start["apples"], start["walls"]

    def move(self, direction: str) -> list[list[int]]:
        # FILL IN: play one tick "up", "down", "left" or "right". Let your game spawn
        # its apples, and return their cells, as in [[2, 3]], or [] if there are none.
        raise NotImplementedError("fill in move() in adapter.py")

    def place(self, cell: list[int]) -> None:
        # FILL IN: put an apple on the cell.
        self.apples.append(cell)

    def remove(self, cell: list[int]) -> None:
        # FILL IN: take back the apple that was spawned on the cell.
        self.apples.remove(cell)

    def state(self) -> dict[str, object]:
        # FILL IN: read these from your game. For a dead snake return
        # {"alive": False, "death": "wall"}, or "self" in place of "wall".
        return {"alive": True, "body": self.body, "apples": self.apples}


# The rest speaks to scn. What your game prints goes to standard error.
replies, sys.stdout = sys.stdout, sys.stderr
for line in sys.stdin:
    request = json.loads(line)
    reply: dict[str, object]
    try:
        if request["op"] == "start" and request["game"] != "snake":
            reply = {"unsupported": "it is a Snake"}
        elif request.get("rules"):
            reply = {"unsupported": f"it has no {request['rules'][0]} rule"}
        elif request["op"] == "start":
            game = Adapter(request)
            reply = game.state()
        elif request["op"] == "move":
            reply = {"spawned": game.move(request["direction"]), **game.state()}
        elif request["op"] == "place":
            game.place(request["cell"])
            reply = game.state()
        elif request["op"] == "remove":
            game.remove(request["cell"])
            reply = game.state()
        else:
            reply = {"unsupported": f"adapter.py has no `{request['op']}`"}
    except NotImplementedError as error:
        reply = {"error": str(error)}
    print(json.dumps(reply), file=replies, flush=True)

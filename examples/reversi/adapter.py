"""Lets scn play the Reversi in game.py. reversi.scn declares what is said here."""

import json
import sys

from game import IllegalMove, Reversi

# What `map new` and `scn play` begin with.
OPENING = ["......", "......", "..OX..", "..XO..", "......", "......"]


def state(game: Reversi) -> dict[str, object]:
    rows, cols = max(game.board)
    puts = [["put", cell] for cell in game.moves(game.player)]
    return {
        "grid": [
            [game.board[r, c] for c in range(1, cols + 1)] for r in range(1, rows + 1)
        ],
        "values": {"player": game.player},
        "legal": [["pass"]] if game.must_pass() else puts,
        "over": game.is_over(),
    }


for line in sys.stdin:
    request = json.loads(line)
    reply: dict[str, object]
    if request["op"] in ("start", "new"):
        game = Reversi(
            request.get("grid", OPENING), request.get("values", {}).get("player", "X")
        )
        reply = state(game)
    elif request["op"] == "ask":
        row, col = request["args"][0]
        reply = {"value": game.flips((row, col), game.player)}
    elif request["op"] == "do":
        try:
            if request["action"] == "put":
                row, col = request["args"][0]
                game.put((row, col))
            else:
                game.pass_turn()
            reply = state(game)
        except IllegalMove as error:
            reply = {"error": str(error), **state(game)}
    else:
        reply = {"unsupported": f"there is no request {request['op']}"}
    print(json.dumps(reply), flush=True)

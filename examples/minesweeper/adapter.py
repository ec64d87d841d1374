"""Lets scn play the Minesweeper in game.py. minesweeper.scn declares what is said here."""

import json
import sys
from typing import Any

from game import Cell, IllegalMove, Minesweeper

# The side of the board of `map new`.
SIDE = 6


def start(request: dict[str, Any]) -> Minesweeper:
    options, grid = (
        request.get("options", {}),
        request.get("grid", [["#"] * SIDE] * SIDE),
    )
    game = Minesweeper(len(grid), len(grid[0]), options.get("lives", 1))
    if layer := request.get("values", {}).get("mines"):
        game.mines = {(r, c) for r, c in game.cells if layer[r - 1][c - 1]}
    else:
        game.deal(options.get("mines", len(game.cells) // 7), request["seed"])
    for r, c in game.cells:
        word = grid[r - 1][c - 1]
        if word.startswith("F"):
            game.flags[r, c] = int(word[1:])
        elif word != "#":
            game.opened.add((r, c))
    return game


def word(game: Minesweeper, cell: Cell) -> str:
    if cell in game.opened:
        return "!" if cell in game.mines else str(game.around(cell))
    return f"F{game.flags[cell]}" if cell in game.flags else "#"


def state(game: Minesweeper) -> dict[str, object]:
    height, width = game.cells[-1]
    rows = [[(r, c) for c in range(1, width + 1)] for r in range(1, height + 1)]
    return {
        "grid": [[word(game, cell) for cell in row] for row in rows],
        "values": {
            "mines": [[int(cell in game.mines) for cell in row] for row in rows],
            "flagged": list(game.flags),
            "won": game.is_won(),
        },
        "over": game.is_won() or game.is_lost(),
    }


for line in sys.stdin:
    request = json.loads(line)
    reply: dict[str, object]
    if request["op"] in ("start", "new"):
        game = start(request)
        reply = state(game)
    elif request["op"] == "ask":
        row, col = request["args"][0]
        reply = {"value": game.around((row, col))}
    elif request["op"] == "do":
        (row, col), *more = request["args"]
        try:
            if request["action"] == "open":
                game.open((row, col))
            else:
                game.flag((row, col), *more)
            reply = state(game)
        except IllegalMove as error:
            reply = {"error": str(error), **state(game)}
    else:
        reply = {"unsupported": f"there is no request {request['op']}"}
    print(json.dumps(reply), flush=True)

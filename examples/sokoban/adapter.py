"""Lets scn play the Sokoban in game.py. sokoban.scn declares what is said here."""

import json
import sys

from game import Cell, IllegalMove, Sokoban

# What `map new` and `scn play` begin with.
FIRST_LEVEL = ["#######", "#.....#", "#.$#o.#", "#@$.o.#", "#.....#", "#######"]


def read(grid: list[str]) -> Sokoban:
    def cells(symbols: str) -> set[Cell]:
        return {
            (r, c)
            for r, row in enumerate(grid)
            for c, symbol in enumerate(row)
            if symbol in symbols
        }

    if len(cells("@+")) != 1:
        raise IllegalMove("a level needs exactly one player")
    return Sokoban(cells(".@$*+o"), cells("*+o"), cells("$*"), cells("@+").pop())


def symbol(game: Sokoban, cell: Cell) -> str:
    if cell not in game.floor:
        return "#"
    on_goal = cell in game.goals
    if cell == game.player:
        return "+" if on_goal else "@"
    if cell in game.boxes:
        return "*" if on_goal else "$"
    return "o" if on_goal else "."


for line in sys.stdin:
    request = json.loads(line)
    reply: dict[str, object] = {}
    try:
        if request["op"] in ("start", "new"):
            grid = request.get("grid", FIRST_LEVEL)
            rows, cols = range(len(grid)), range(len(grid[0]))
            game = read(grid)
            game.pushes = request.get("values", {}).get("pushes", 0)
        elif request["action"] == "move":
            game.move(*request["args"])
        elif request["action"] == "undo":
            game.undo()
        elif request["action"] == "restart":
            game.restart()
        else:
            raise IllegalMove(f"there is no action {request['action']}")
    except IllegalMove as error:
        reply["error"] = str(error)
        if request["op"] == "start":  # There is no game to show.
            print(json.dumps(reply), flush=True)
            continue
    reply |= {
        "grid": ["".join(symbol(game, (r, c)) for c in cols) for r in rows],
        "values": {"pushes": game.pushes, "player": [n + 1 for n in game.player]},
        "over": game.is_solved(),
    }
    print(json.dumps(reply), flush=True)

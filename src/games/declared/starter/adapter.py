"""Lets scn play your game. Fill in the parts marked FILL IN, then type `scn run`."""

from __future__ import annotations

import json
import sys
from typing import Any

# FILL IN: import your game.


class Refused(Exception):
    """Fails the scenario with this text, unless that says `expect refused`."""


class Adapter:
    """The scenario file declares the symbols, the actions and the readings."""

    def __init__(self, grid: list[str], values: dict[str, Any]) -> None:
        # FILL IN: start your game from these rows, such as ["@.#", "..."], and from
        # the readings that the scenario has `set`.
        self.grid = grid
        self.steps = values.get("steps", 0)

    def do(self, action: str, args: list[Any]) -> None:
        # FILL IN: perform the action. `move right` comes as "move" and ["right"].
        # A cell comes as [row, column], counted from 1 at the top left.
        raise Refused("fill in do() in adapter.py")

    def state(self) -> dict[str, object]:
        # FILL IN: read the rows, every reading, and whether the game is over.
        return {"grid": self.grid, "values": {"steps": self.steps}, "over": False}


# The rest speaks to scn. What your game prints goes to standard error.
replies, sys.stdout = sys.stdout, sys.stderr
for line in sys.stdin:
    request = json.loads(line)
    reply: dict[str, object]
    try:
        if request["op"] == "start" and request["game"] != "my-game":
            reply = {"unsupported": "it plays another game"}
        elif request["op"] == "start":
            game = Adapter(request["grid"], request.get("values", {}))
            reply = game.state()
        elif request["op"] == "do":
            game.do(request["action"], request["args"])
            reply = game.state()
        else:
            reply = {"unsupported": f"adapter.py has no `{request['op']}`"}
    except Refused as error:
        reply = {"error": str(error)}
        # A check can then see that the refused step changed nothing.
        if request["op"] == "do":
            reply.update(game.state())
    print(json.dumps(reply), file=replies, flush=True)

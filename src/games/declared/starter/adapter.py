"""Lets scn play your game. Fill in the parts marked FILL IN, then type `scn run`."""

from __future__ import annotations

from typing import Any

# This import comes first, so that nothing that your game prints is taken for a reply.
import scn_protocol as scn

# FILL IN: import your game.


class Adapter:
    """The scenario file declares the symbols, the actions and the readings."""

    def start(self, request: scn.Json) -> None:
        # FILL IN: start your game from these rows, such as ["@.#", "..."]. What the scenario
        # has `set`, and its layers, are in the request's "values" and "options".
        self.grid = request["grid"]
        self.steps = request.get("values", {}).get("steps", 0)

    def do(self, action: str, args: list[Any]) -> None:
        # FILL IN: perform the action. `move right` comes as "move" and ["right"].
        # A cell comes as [row, column], counted from 1 at the top left.
        raise scn.Refused("fill in do() in adapter.py")

    def new(self, request: scn.Json) -> None:
        # FILL IN, for `map new`: start a new game as a player would, from the request's "seed".
        raise scn.Refused("fill in new() in adapter.py")

    def ask(self, reading: str, args: list[Any]) -> Any:
        # FILL IN, if you declare a reading with arguments: return its value.
        raise scn.Refused("fill in ask() in adapter.py")

    def state(self) -> scn.Json:
        # FILL IN: read the rows, every reading and layer, and whether the game is over.
        # With "legal": [["move", "left"], ...], `play` draws from those actions alone.
        return {"grid": self.grid, "values": {"steps": self.steps}, "over": False}


scn.serve("my-game", Adapter)

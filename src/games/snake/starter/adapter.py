"""Lets scn play your Snake. Fill in the parts marked FILL IN, then type `scn run`."""

from __future__ import annotations

# This import comes first, so that nothing that your game prints is taken for a reply.
import scn_protocol as scn

# FILL IN: import your game.


class Adapter:
    """A cell is [row, column], counted from 1 at the top left."""

    def start(self, request: scn.Json) -> None:
        # FILL IN: start your game from these. The body has its head first, and there may be no apple.
        # For another size, walls or more apples than it has, raise scn.Unsupported("why").
        self.rows, self.cols = request["rows"], request["cols"]
        self.body, self.heading = request["body"], request["heading"]
        self.apples, self.walls = request["apples"], request["walls"]

    def move(self, direction: str) -> list[list[int]]:
        # FILL IN: play one tick "up", "down", "left" or "right". Let your game spawn
        # its apples, and return their cells, as in [[2, 3]], or [] if there are none.
        raise scn.Refused("fill in move() in adapter.py")

    def new(self, request: scn.Json) -> scn.Json:
        # FILL IN: start a new game as a player would, and return what state() leaves
        # out, as in {"rows": 20, "cols": 30, "heading": "right"}.
        raise scn.Refused("fill in new() in adapter.py")

    def place(self, cell: list[int]) -> None:
        # FILL IN: put an apple on the cell.
        self.apples.append(cell)

    def remove(self, cell: list[int]) -> None:
        # FILL IN: take back the apple that was spawned on the cell.
        self.apples.remove(cell)

    def state(self) -> scn.Json:
        # FILL IN: read these from your game. For a dead snake return
        # {"alive": False, "death": "wall"}, or "self" in place of "wall".
        return {"alive": True, "body": self.body, "apples": self.apples}


scn.serve("snake", Adapter)

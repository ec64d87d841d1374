"""Lets scn play your 2048. Fill in the parts marked FILL IN, then type `scn run`."""

from __future__ import annotations

# This import comes first, so that nothing that your game prints is taken for a reply.
import scn_protocol as scn

# FILL IN: import your game.


class Adapter:
    """A cell is [row, column], counted from 1 at the top left."""

    def start(self, request: scn.Json) -> None:
        # FILL IN: start your game from these rows, in which 0 is an empty cell.
        # For a size that it does not play, raise scn.Unsupported("why").
        self.board, self.score = request["board"], request["score"]

    def move(self, direction: str) -> list[list[int]]:
        # FILL IN: move "up", "down", "left" or "right". Let your game spawn its tile,
        # and return the cell of that, as in [[1, 4]], or [] if there is none.
        raise scn.Refused("fill in move() in adapter.py")

    def new(self, request: scn.Json) -> None:
        # FILL IN: start a new game as a player would.
        raise scn.Refused("fill in new() in adapter.py")

    def place(self, cell: list[int], tile: int) -> None:
        # FILL IN: put this tile on the cell. 0 takes a spawned one back.
        self.board[cell[0] - 1][cell[1] - 1] = tile

    def remove(self, cell: list[int]) -> None:
        self.place(cell, 0)

    def state(self) -> scn.Json:
        # FILL IN: read these from your game. Add "over", if it can tell.
        return {"board": self.board, "score": self.score}


scn.serve("2048", Adapter)

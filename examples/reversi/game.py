"""Reversi for X and O. Cells count from 1 at the top left."""

from __future__ import annotations

Cell = tuple[int, int]

WAYS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


class IllegalMove(Exception):
    pass


def other(player: str) -> str:
    return "O" if player == "X" else "X"


class Reversi:
    def __init__(self, rows: list[str], player: str) -> None:
        self.board = {
            (r, c): disc
            for r, row in enumerate(rows, 1)
            for c, disc in enumerate(row, 1)
        }
        self.player = player

    def flips(self, cell: Cell, player: str) -> list[Cell]:
        """The discs that one of `player` on `cell` would turn over."""
        flipped: list[Cell] = []
        for down, right in WAYS if self.board.get(cell) == "." else []:
            line, (r, c) = [], cell
            while self.board.get((r := r + down, c := c + right)) == other(player):
                line.append((r, c))
            if self.board.get((r, c)) == player:
                flipped += line
        return flipped

    def moves(self, player: str) -> list[Cell]:
        return [cell for cell in self.board if self.flips(cell, player)]

    def is_over(self) -> bool:
        return not self.moves("X") and not self.moves("O")

    def must_pass(self) -> bool:
        return not self.moves(self.player) and not self.is_over()

    def put(self, cell: Cell) -> None:
        flipped = self.flips(cell, self.player)
        if not flipped:
            raise IllegalMove("a disc must turn another over")
        for turned in [cell, *flipped]:
            self.board[turned] = self.player
        self.player = other(self.player)

    def pass_turn(self) -> None:
        if not self.must_pass():
            raise IllegalMove("only a player who has no move passes")
        self.player = other(self.player)

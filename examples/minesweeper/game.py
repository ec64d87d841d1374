"""Minesweeper with lives. Cells count from 1 at the top left."""

from __future__ import annotations

import random

Cell = tuple[int, int]


class IllegalMove(Exception):
    pass


class Minesweeper:
    def __init__(self, rows: int, cols: int, lives: int) -> None:
        self.cells = [(r, c) for r in range(1, rows + 1) for c in range(1, cols + 1)]
        self.lives = lives
        self.mines: set[Cell] = set()
        self.opened: set[Cell] = set()
        # A flag of 1 is a guess. One of 2 is certain, and protects its cell.
        self.flags: dict[Cell, int] = {}

    def deal(self, mines: int, seed: int) -> None:
        self.mines = set(random.Random(seed).sample(self.cells, mines))

    def neighbours(self, cell: Cell) -> list[Cell]:
        return [
            (r, c)
            for r, c in self.cells
            if max(abs(r - cell[0]), abs(c - cell[1])) == 1
        ]

    def around(self, cell: Cell) -> int:
        return len(self.mines.intersection(self.neighbours(cell)))

    def is_lost(self) -> bool:
        return len(self.mines & self.opened) >= self.lives

    def is_won(self) -> bool:
        return not self.is_lost() and len(self.opened | self.mines) == len(self.cells)

    def open(self, cell: Cell) -> None:
        self.require_closed(cell)
        if self.flags.get(cell) == 2:
            raise IllegalMove("a flag protects this cell")
        waiting = [cell]
        while waiting:
            cell = waiting.pop()
            if cell in self.opened or self.flags.get(cell) == 2:
                continue
            self.opened.add(cell)
            self.flags.pop(cell, None)
            if cell not in self.mines and self.around(cell) == 0:
                waiting += self.neighbours(cell)

    def flag(self, cell: Cell, kind: int) -> None:
        """Sets a flag, or takes away one of the same kind."""
        self.require_closed(cell)
        if kind not in (1, 2):
            raise IllegalMove("there is no such flag")
        if self.flags.pop(cell, None) != kind:
            self.flags[cell] = kind

    def require_closed(self, cell: Cell) -> None:
        if self.is_lost() or self.is_won():
            raise IllegalMove("the game is over")
        if cell not in self.cells or cell in self.opened:
            raise IllegalMove("that is no closed cell")

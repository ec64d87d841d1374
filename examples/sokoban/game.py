"""A small Sokoban, as it might be before anyone thought of scenarios."""

Cell = tuple[int, int]

STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class IllegalMove(Exception):
    """The rules don't allow what was asked for."""


class Sokoban:
    """Rows and columns count from 0. The player can't leave the floor."""

    def __init__(
        self, floor: set[Cell], goals: set[Cell], boxes: set[Cell], player: Cell
    ) -> None:
        self.floor = floor
        self.goals = goals
        self.boxes = boxes
        self.player = player
        self.pushes = 0
        self.history: list[tuple[Cell, set[Cell], int]] = []

    def is_solved(self) -> bool:
        return bool(self.boxes) and self.boxes <= self.goals

    def move(self, direction: str) -> None:
        """Walks one cell, and pushes the box that is there. If blocked, stays."""
        down, right = STEPS[direction]
        target = (self.player[0] + down, self.player[1] + right)
        beyond = (target[0] + down, target[1] + right)
        pushing = target in self.boxes
        if target not in self.floor:
            return
        if pushing and (beyond not in self.floor or beyond in self.boxes):
            return
        self.history.append((self.player, self.boxes, self.pushes))
        self.player = target
        if pushing:
            self.boxes = (self.boxes - {target}) | {beyond}
            self.pushes += 1

    def undo(self) -> None:
        if not self.history:
            raise IllegalMove("nothing to undo")
        self.player, self.boxes, self.pushes = self.history.pop()

    def restart(self) -> None:
        while self.history:
            self.undo()

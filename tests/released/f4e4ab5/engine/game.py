"""A small 2048, as it might be before anyone thought of scenarios. It spawns at random."""

import random

Cell = tuple[int, int]


class Game:
    """Rows and columns count from 0, and an empty cell is 0."""

    def __init__(self, board: list[list[int]], score: int, goal: int | None) -> None:
        self.board = board
        self.score = score
        self.goal = goal
        self.stops_at_goal = False
        self.best_score = score
        self.history: list[tuple[list[list[int]], int]] = []

    @staticmethod
    def new(goal: int | None) -> "Game":
        game = Game([[0] * 4 for _ in range(4)], 0, goal)
        game.spawn()
        game.spawn()
        return game

    def move(self, direction: str) -> Cell | None:
        """Plays one move, and returns the cell of the new tile if there is one."""
        if self.stops_at_goal and self.is_over():
            return None
        before, score = [row[:] for row in self.board], self.score
        for line in self.lines(direction):
            tiles = self.merge([self.board[r][c] for r, c in line])
            for (r, c), tile in zip(line, tiles):
                self.board[r][c] = tile
        if self.board != before:
            self.history.append((before, score))
            self.best_score = max(self.best_score, self.score)
        return self.spawn() if self.board != before else None

    def undo(self) -> bool:
        """Takes back the latest move, if there is one. The best score stays."""
        if not self.history:
            return False
        self.board, self.score = self.history.pop()
        return True

    def lines(self, direction: str) -> list[list[Cell]]:
        """The cells of each line, starting at the wall that the tiles move toward."""
        rows, cols = range(len(self.board)), range(len(self.board[0]))
        if direction in ("left", "right"):
            lines = [[(r, c) for c in cols] for r in rows]
        else:
            lines = [[(r, c) for r in rows] for c in cols]
        step = 1 if direction in ("left", "up") else -1
        return [line[::step] for line in lines]

    def merge(self, line: list[int]) -> list[int]:
        waiting = [tile for tile in line if tile]
        merged = []
        while waiting:
            tile = waiting.pop(0)
            if waiting[:1] == [tile]:
                tile += waiting.pop(0)
                self.score += tile
            merged.append(tile)
        return merged + [0] * (len(line) - len(merged))

    def spawn(self) -> Cell:
        cells = [cell for line in self.lines("left") for cell in line]
        r, c = random.choice([(r, c) for r, c in cells if not self.board[r][c]])
        self.board[r][c] = 4 if random.random() < 0.1 else 2
        return r, c

    def is_over(self) -> bool:
        if self.goal and max(map(max, self.board)) >= self.goal:
            return True
        lines = [*self.board, *zip(*self.board)]
        has_pair = any(a == b for line in lines for a, b in zip(line, line[1:]))
        return all(map(all, self.board)) and not has_pair

//! The rules of 2048, and the built-in engine that plays by them.

use super::{Board, Engine, Setup};
use crate::games::{Cell, Direction, EngineError};

/// Plays one move and returns its points: the sum of the tiles that merges made.
pub(crate) fn slide(board: &mut Board, direction: Direction) -> u64 {
    let size = board.size();
    let (lines, length) = match direction {
        Direction::Left | Direction::Right => (size.rows, size.cols),
        Direction::Up | Direction::Down => (size.cols, size.rows),
    };
    let mut points = 0_u64;
    for line in 1..=lines {
        let from_wall = |distance: usize| match direction {
            Direction::Left => Cell::new(line, 1 + distance),
            Direction::Right => Cell::new(line, length - distance),
            Direction::Up => Cell::new(1 + distance, line),
            Direction::Down => Cell::new(length - distance, line),
        };
        let mut settled = 0;
        // The last settled tile, unless a merge made it.
        let mut may_merge = None;
        for distance in 0..length {
            let tile = std::mem::take(&mut board[from_wall(distance)]);
            if may_merge == Some(tile) {
                let merged = tile.saturating_mul(2);
                board[from_wall(settled - 1)] = merged;
                points = points.saturating_add(merged);
                may_merge = None;
            } else if tile != 0 {
                board[from_wall(settled)] = tile;
                settled += 1;
                may_merge = Some(tile);
            }
        }
    }
    points
}

#[derive(Clone, Debug)]
pub(crate) struct State(Setup);

impl State {
    pub(crate) fn new(setup: &Setup) -> Self {
        Self(setup.clone())
    }
}

impl Engine for State {
    fn slide(&mut self, direction: Direction) -> Result<(), EngineError> {
        self.0.score = self.0.score.saturating_add(slide(&mut self.0.board, direction));
        Ok(())
    }

    fn place(&mut self, cell: Cell, tile: u64) -> Result<(), EngineError> {
        self.0.board[cell] = tile;
        Ok(())
    }

    fn tile(&self, cell: Cell) -> u64 {
        self.0.board[cell]
    }

    fn score(&self) -> Option<u64> {
        Some(self.0.score)
    }

    fn over(&self) -> Option<bool> {
        let Setup { board, win, .. } = &self.0;
        let won = win.is_some_and(|win| board.cells().iter().any(|&tile| tile >= win));
        let has_twin = |cell: Cell, way| {
            board.size().next(cell, way, false).is_some_and(|next| board[next] == board[cell])
        };
        let stuck = |cell| {
            board[cell] != 0
                && !has_twin(cell, Direction::Right)
                && !has_twin(cell, Direction::Down)
        };
        Some(won || board.size().cells().all(stuck))
    }
}

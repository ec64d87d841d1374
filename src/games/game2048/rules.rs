//! The optional rules of 2048, and the built-in engine.

use super::slide::slide;
use super::{Engine, Setup};
use crate::model::{Cell, Direction, EngineError, RuleNumber, RuleSpec};

pub(super) const WIN: RuleSpec = RuleSpec {
    name: "win",
    number: Some(RuleNumber { what: "a winning tile", least: 2, example: 2048 }),
    meaning: "The game is also over while a tile of this size or more is on the board.",
};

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

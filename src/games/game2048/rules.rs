//! The optional rules of 2048, and the built-in engine.

use super::slide::slide;
use super::{Board, Engine, Setup};
use crate::check::LARGEST;
use crate::model::{Cell, Direction, EngineError, Rule, RuleNumber, RuleSpec};

pub(super) const WIN: RuleSpec = RuleSpec {
    name: "win",
    number: Some(RuleNumber { what: "a winning tile", least: 2, most: LARGEST, example: 2048 }),
    meaning: "The game is also over while a tile of this size or more is on the board.",
};

pub(super) const WIN_FREEZES: RuleSpec =
    RuleSpec::switch("win-freezes", "Once `win` is reached, moves change nothing.");

impl Setup {
    pub(super) fn with_rules(self, rules: &[Rule]) -> Self {
        Self { win: WIN.number_in(rules), win_freezes: WIN_FREEZES.is_in(rules), ..self }
    }

    /// The rules in force but for `win`, which has a field of its own in the protocol.
    pub(super) fn switches(&self) -> Vec<Rule> {
        self.win_freezes.then(|| WIN_FREEZES.example()).into_iter().collect()
    }

    pub(super) fn is_won(&self, board: &Board) -> bool {
        self.win.is_some_and(|win| board.cells().iter().any(|&tile| tile >= win))
    }

    pub(super) fn is_frozen(&self, board: &Board) -> bool {
        self.win_freezes && self.is_won(board)
    }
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
        if !self.0.is_frozen(&self.0.board) {
            self.0.score = self.0.score.saturating_add(slide(&mut self.0.board, direction));
        }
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
        let board = &self.0.board;
        let has_twin = |cell: Cell, way| {
            board.size().next(cell, way, false).is_some_and(|next| board[next] == board[cell])
        };
        let stuck = |cell| !has_twin(cell, Direction::Right) && !has_twin(cell, Direction::Down);
        Some(self.0.is_won(board) || !board.cells().contains(&0) && board.size().cells().all(stuck))
    }
}

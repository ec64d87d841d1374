//! How `play` chooses its moves in a built-in game.

use super::rng::CaseRng;
use super::{Capabilities, Cell, Direction, Session};

/// It lasts for one `play`, and looks at the game that is under test.
pub(crate) trait Steering {
    /// The next move. `left` counts it and those that may follow.
    fn choose(&mut self, rng: &mut CaseRng, game: &dyn Session, left: u64) -> Direction;
}

/// What a `play` asks of its moves.
#[derive(Clone, Copy)]
pub(crate) struct Course<'a> {
    pub ticks: u64,
    /// It has an `until`, so the game should not be thrown away early.
    pub has_goal: bool,
    pub plays: &'a Capabilities,
}

/// As much of a player's body as steering needs.
#[derive(Clone, Copy)]
pub(crate) struct BodyEnds {
    pub head: Cell,
    /// The head itself, if the body has no other cell.
    pub neck: Cell,
    pub tail: Cell,
    pub length: usize,
}

impl BodyEnds {
    pub(crate) fn of(length: usize, segment: impl Fn(usize) -> Cell) -> Option<Self> {
        let last = length.checked_sub(1)?;
        Some(Self { head: segment(0), neck: segment(last.min(1)), tail: segment(last), length })
    }
}

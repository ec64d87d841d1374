//! The positions with which a game of Snake opens by itself.

use std::collections::HashSet;

use super::{LONGEST_SIDE, Opening, Setup};
use crate::model::rng::CaseRng;
use crate::model::{Cell, Chance, Direction, EngineError, Size, free_cell};

pub(super) const USUAL_SIZE: Size = Size::square(20);
pub(super) const USUAL_LENGTH: usize = 3;

/// The built-in engine's first position.
pub(super) fn opening(chance: Chance) -> Opening {
    in_the_middle(&mut chance.opening_rng(), USUAL_SIZE, USUAL_LENGTH)
}

/// A snake that faces right, and one apple. It is no longer than the board is wide.
pub(super) fn in_the_middle(rng: &mut CaseRng, size: Size, length: usize) -> Opening {
    let (row, head) = (size.rows.div_ceil(2), length.max(size.cols / 2));
    let tail_first = (head + 1 - length..head + 1).map(|col| Cell::new(row, col));
    Opening {
        size,
        body: tail_first.clone().rev().collect(),
        heading: Direction::Right,
        apples: Vec::from_iter(free_cell(rng, size, tail_first)),
        walls: Vec::new(),
    }
}

impl Opening {
    /// Fails unless a user's engine has opened with a position that can be played.
    pub(super) fn check(&self) -> Result<(), EngineError> {
        let flaw = |flaw| Err(EngineError::broken(format!("the engine's new game {flaw}")));
        let Self { size, apples, walls, .. } = self;
        if ![size.rows, size.cols].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
            return flaw(format!("is {size}, but a side is from 1 to {LONGEST_SIDE}"));
        }
        let Some(tail) = self.body.last() else { return flaw("has no snake".to_owned()) };
        // The last cell may be repeated, as under `grow-stacked`.
        let stacked = self.body.iter().rev().skip(1).take_while(|&cell| cell == tail).count();
        let body = &self.body[..self.body.len() - stacked];
        if let Some(gap) = body.windows(2).find(|it| size.way(it[0], it[1], true).is_none()) {
            return flaw(format!("has a snake with a gap between {} and {}", gap[0], gap[1]));
        }
        if body.get(1).is_some_and(|&neck| size.way(body[0], neck, false) == Some(self.heading)) {
            return flaw("has a snake that faces its neck; the head comes first".to_owned());
        }
        let mut taken = HashSet::new();
        [body, apples, walls].into_iter().flatten().try_for_each(|&cell| match () {
            () if !size.contains(cell) => {
                flaw(format!("has {cell}, which is off the {size} board"))
            }
            () if !taken.insert(cell) => flaw(format!("has two things at {cell}")),
            () => Ok(()),
        })
    }
}

impl Setup {
    pub(super) fn opened(&self, opening: Opening) -> Self {
        let Opening { size, body, heading, apples, walls } = opening;
        Self { size, body, heading, apples, walls, ..self.clone() }
    }
}

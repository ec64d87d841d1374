//! When a meal makes the snake longer.

use super::{Rules, Setup};
use crate::model::Cell;

/// The cells that a snake has earned and not yet got. Its tail stays for one tick for each.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Growth {
    owed: usize,
}

impl Growth {
    /// The snake's distinct cells, and the growth that the repeats of its last cell stand for.
    pub(super) fn of(setup: &Setup) -> (Vec<Cell>, Self) {
        let mut body = setup.body.clone();
        body.dedup();
        let owed = setup.body.len() - body.len();
        (body, Self { owed })
    }

    #[inline(always)]
    pub(super) fn is_pending(self) -> bool {
        self.owed > 0
    }

    /// How often the body lists its last cell again.
    #[inline(always)]
    pub(super) fn stacked(self, rules: &Rules) -> usize {
        if rules.grow_stacked { self.owed } else { 0 }
    }

    /// Accounts for a tick in which the head moved. Returns whether the tail stays in it.
    pub(super) fn tick(&mut self, rules: &Rules, ate: bool) -> bool {
        let stays = self.is_pending() || (ate && !rules.grow_late && !rules.grow_stacked);
        self.owed += if ate { rules.cells_per_meal() } else { 0 };
        self.owed -= usize::from(stays);
        stays
    }
}

//! Which watches are to be tried after a tick. A tick costs nothing for an `at` of another tick.

use std::cmp::Reverse;

use crate::check::{Watch, When};

/// Indices of the watches of a scenario that are not yet settled.
#[derive(Default)]
pub(super) struct OpenWatches {
    /// In the order of the text.
    pub due: Vec<usize>,
    /// Each `at` with its tick, the soonest last.
    later: Vec<(u64, usize)>,
}

impl OpenWatches {
    pub(super) fn new(watches: &[Watch]) -> Self {
        let mut open = Self::default();
        for (index, watch) in watches.iter().enumerate() {
            match watch.when {
                When::At(tick) => open.later.push((tick, index)),
                _ => open.due.push(index),
            }
        }
        open.later.sort_unstable_by_key(|&at| Reverse(at));
        open
    }

    /// Makes each `at` of the present tick due.
    #[inline(always)]
    pub(super) fn advance(&mut self, now: impl Fn() -> u64) {
        if self.later.is_empty() {
            return;
        }
        let standing = self.due.len();
        while let Some((_, index)) = self.later.pop_if(|&mut (tick, _)| tick <= now()) {
            self.due.push(index);
        }
        if self.due.len() > standing {
            self.due.sort();
        }
    }

    /// The watches that are due and those that never were, in the order of the text.
    pub(super) fn all(&self) -> Vec<usize> {
        let mut all = self.due.clone();
        all.extend(self.later.iter().map(|&(_, index)| index));
        all.sort_unstable();
        all
    }
}

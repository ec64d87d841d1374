//! The obvious search: the reference for tests and the baseline for benchmarks.

use super::slide;
use crate::model::{Direction, Grid};

/// The largest tile that at most `depth` moves can give, by trying every list of moves.
pub(crate) fn best(board: &Grid<u64>, depth: u32) -> u64 {
    if depth == 0 {
        return board.cells().iter().copied().max().unwrap_or(0);
    }
    // The largest tile never shrinks, so shorter lists need no look of their own.
    Direction::ALL.into_iter().fold(0, |largest, direction| {
        let mut next = board.clone();
        slide(&mut next, direction);
        largest.max(best(&next, depth - 1))
    })
}

//! What could merge if position were no obstacle.

use super::lanes::Lanes;
use super::level::Level;
use super::tiles::Tiles;

/// False only if no `moves` moves can make a tile of level `goal`, which is not on the board yet.
///
/// A tile doubles at most once a move, so the goal must be made of tiles at most `moves` levels
/// below it, and those must add up to it.
pub(super) fn may_make<const N: usize>(
    lanes: impl Lanes,
    tiles: &Tiles<N>,
    goal: Level,
    moves: u32,
) -> bool {
    let mut missing: u32 = 1;
    for level in (1..goal).rev().take(moves as usize) {
        missing = missing.saturating_mul(2).saturating_sub(tiles.count(lanes, level));
        if missing == 0 {
            return true;
        }
    }
    false
}

//! The exact search behind `best(k)`: the largest tile that at most k moves can give.
//!
//! [`walk`] tries moves depth first on [`tiles`], which slide in vector [`lanes`]. It prunes by a
//! [`bound`] and by the boards it has [`seen`]. [`plain`] is the same search with none of this.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod bound;
mod lanes;
mod level;
#[cfg(test)]
pub(crate) mod plain;
mod seen;
#[cfg(test)]
mod tests;
mod tiles;
mod walk;

use std::ops::RangeInclusive;

#[cfg(test)]
use super::slide::slide;
use super::{Board, largest, moved};
use crate::model::Direction;
use level::{Level, SATURATED, level_of, tile_of};

/// The largest tile that at most `depth` moves can give: 0 on an empty board, and `u64::MAX` if it
/// is larger than that. `None` once `out_of_time` is true.
pub(crate) fn best(board: &Board, depth: u32, out_of_time: &dyn Fn() -> bool) -> Option<u64> {
    highest(board, depth, top(board)..=SATURATED, out_of_time).map(tile_of)
}

/// A shortest list of moves that gives `tile`, which is `best(board, depth)`. `None` once
/// `out_of_time` is true.
pub(crate) fn shortest_way(
    board: &Board,
    tile: u64,
    depth: u32,
    out_of_time: &dyn Fn() -> bool,
) -> Option<Vec<Direction>> {
    let goal = level_of(tile);
    let reaches = |board: &Board, moves| {
        Some(top(board) >= goal || highest(board, moves, goal - 1..=goal, out_of_time)? == goal)
    };
    let mut length = 0;
    while length < depth && !reaches(board, length)? {
        length += 1;
    }
    // Asking the search about each first move spares it from keeping track of how it turned the
    // board. The questions get cheaper with every move.
    let mut way = Vec::new();
    let mut board = board.clone();
    for moves_after in (0..length).rev() {
        for direction in Direction::ALL {
            let next = moved(&board, direction);
            if reaches(&next, moves_after)? {
                way.push(direction);
                board = next;
                break;
            }
        }
    }
    Some(way)
}

fn top(board: &Board) -> Level {
    level_of(largest(board))
}

/// [`walk::highest`] with the fastest instructions that this processor has.
fn highest(
    board: &Board,
    moves: u32,
    wanted: RangeInclusive<Level>,
    out_of_time: &dyn Fn() -> bool,
) -> Option<Level> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = avx2::Avx2::detect() {
        return walk::highest(avx2, board, moves, wanted, out_of_time);
    }
    walk::highest(lanes::Portable, board, moves, wanted, out_of_time)
}

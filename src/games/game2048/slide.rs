//! What a move does to a board of 2048.

use crate::model::{Cell, Direction, Grid};

/// Plays one move and returns its points: the sum of the tiles that merges made.
pub(crate) fn slide(board: &mut Grid<u64>, direction: Direction) -> u64 {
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

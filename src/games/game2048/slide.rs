//! What a move does to a board of 2048.

use crate::model::{Direction, Grid, Size};

/// Plays one move and returns its points: the sum of the tiles that merges made.
pub(crate) fn slide(board: &mut Grid<u64>, direction: Direction) -> u64 {
    let Size { rows, cols } = board.size();
    // In reading order: the first line's cell at the wall, and the steps to the next line and away from the wall.
    let (lines, length, first, across, along) = match direction {
        Direction::Left => (rows, cols, 0, cols, 1),
        Direction::Right => (rows, cols, cols - 1, cols, -1),
        Direction::Up => (cols, rows, 0, 1, cols.cast_signed()),
        Direction::Down => (cols, rows, (rows - 1) * cols, 1, -cols.cast_signed()),
    };
    let (tiles, mut points) = (board.cells_mut(), 0_u64);
    for line in 0..lines {
        let wall = first + line * across;
        let (mut from, mut to) = (wall, wall);
        // The last settled tile, or 0 if a merge made it.
        let mut may_merge = 0;
        for _ in 0..length {
            let tile = std::mem::take(&mut tiles[from]);
            from = from.wrapping_add_signed(along);
            match tile {
                0 => {}
                _ if tile == may_merge => {
                    let merged = tile.saturating_mul(2);
                    tiles[to.wrapping_add_signed(-along)] = merged;
                    (points, may_merge) = (points.saturating_add(merged), 0);
                }
                _ => {
                    tiles[to] = tile;
                    (to, may_merge) = (to.wrapping_add_signed(along), tile);
                }
            }
        }
    }
    points
}

//! Wrong ways to slide one line of 2048.

use crate::games::game2048::Board;
use crate::model::{Cell, Direction};

/// Changes a line that starts at the wall toward which it moves. Empty cells at its end may go.
pub(super) type Slide = fn(&mut Vec<u64>);

pub(super) fn apply(slide: Slide, board: &mut Board, direction: Direction) {
    let size = board.size();
    let across = matches!(direction, Direction::Left | Direction::Right);
    let (lines, length) = if across { (size.rows, size.cols) } else { (size.cols, size.rows) };
    let backward = matches!(direction, Direction::Right | Direction::Down);
    let mut tiles = Vec::with_capacity(length);
    for line in 1..=lines {
        let cells = (1..=length)
            .map(|step| if backward { length + 1 - step } else { step })
            .map(|step| if across { Cell::new(line, step) } else { Cell::new(step, line) });
        tiles.clear();
        tiles.extend(cells.clone().map(|cell| board[cell]));
        slide(&mut tiles);
        tiles.resize(length, 0);
        cells.zip(&tiles).for_each(|(cell, &tile)| board[cell] = tile);
    }
}

fn pack(line: &mut Vec<u64>) {
    line.retain(|&tile| tile != 0);
}

/// Adds the tile at `from` to the one at `into`, if they are equal.
fn merge(line: &mut [u64], into: usize, from: usize) -> bool {
    let equal = line[into] != 0 && line[into] == line[from];
    if equal {
        line[into] = line[into].saturating_mul(2);
        line[from] = 0;
    }
    equal
}

fn merge_neighbours(line: &mut [u64]) {
    (1..line.len()).for_each(|at| _ = merge(line, at - 1, at));
}

/// 2 2 4 becomes 8, but 4 2 2 becomes 4 4.
pub(super) fn merge_with_next(line: &mut Vec<u64>) {
    pack(line);
    (1..line.len()).for_each(|at| _ = merge(line, at, at - 1));
    pack(line);
}

/// 4 2 2 becomes 8, but 2 2 4 becomes 4 4.
pub(super) fn merge_with_previous(line: &mut Vec<u64>) {
    stack_up(line, false);
}

/// Both 2 2 4 and 4 2 2 become 8.
pub(super) fn cascade(line: &mut Vec<u64>) {
    stack_up(line, true);
}

/// Each tile rolls on toward the wall for as long as it finds its equal.
fn stack_up(line: &mut Vec<u64>, merged_tiles_take_more: bool) {
    let mut settled: Vec<(u64, bool)> = Vec::new();
    for mut tile in line.drain(..).filter(|&tile| tile != 0) {
        let mut open = true;
        while settled.pop_if(|last| *last == (tile, true)).is_some() {
            (tile, open) = (tile.saturating_mul(2), merged_tiles_take_more);
        }
        settled.push((tile, open));
    }
    line.extend(settled.iter().map(|&(tile, _)| tile));
}

/// 4 2 2 becomes 8, and 2 2 2 becomes 2 4.
pub(super) fn merge_again_from_far_end(line: &mut Vec<u64>) {
    line.reverse();
    merge_with_next(line);
    line.reverse();
}

pub(super) fn repeat_until_still(line: &mut Vec<u64>) {
    pack(line);
    while line.windows(2).any(|pair| pair[0] == pair[1]) {
        merge_neighbours(line);
        pack(line);
    }
}

pub(super) fn pair_from_far_end(line: &mut Vec<u64>) {
    pack(line);
    (1..line.len()).rev().for_each(|at| _ = merge(line, at, at - 1));
    pack(line);
}

pub(super) fn merge_across_tiles(line: &mut Vec<u64>) {
    for into in 0..line.len() {
        _ = (into + 1..line.len()).any(|from| merge(line, into, from));
    }
    pack(line);
}

pub(super) fn merge_before_sliding(line: &mut Vec<u64>) {
    merge_neighbours(line);
    pack(line);
}

pub(super) fn merge_once(line: &mut Vec<u64>) {
    pack(line);
    _ = (1..line.len()).any(|at| merge(line, at - 1, at));
    pack(line);
}

/// After a merge, the next tile is passed over too: 2 2 4 4 stays at 4 4 4, but 2 2 8 4 4 does not.
pub(super) fn skip_after_merge(line: &mut Vec<u64>) {
    pack(line);
    let mut at = 1;
    while at < line.len() {
        at += if merge(line, at - 1, at) { 3 } else { 1 };
    }
    pack(line);
}

pub(super) fn lose_wall_tile(line: &mut Vec<u64>) {
    line[0] = 0;
    leave_gap(line);
    pack(line);
}

pub(super) fn leave_gap(line: &mut Vec<u64>) {
    pack(line);
    merge_neighbours(line);
}

#[expect(clippy::ptr_arg, reason = "it has to be a `Slide`")]
pub(super) fn shift_one_cell(line: &mut Vec<u64>) {
    for at in 1..line.len() {
        if !merge(line, at - 1, at) && line[at - 1] == 0 {
            line.swap(at - 1, at);
        }
    }
}

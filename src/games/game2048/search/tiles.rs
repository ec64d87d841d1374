//! The board as the search sees it: one byte a tile, and all columns sliding at once.
//!
//! Mirroring or transposing a board, or cropping an empty edge off it, changes no merge that can
//! follow. So every move here ends at the top: a move down also flips the board, and a move
//! sideways is one up or down on the transposed board.

use super::lanes::{LANES, Lanes, SQUARE, Vector, ZERO};
use super::level::{Level, level_of};
use crate::games::game2048::Board;

/// A board of up to `N` × `N` cells, where `N` is a multiple of [`LANES`]. A strip is as many
/// columns as fit in one vector. All cells outside `height` × `width` are empty.
#[repr(C, align(32))]
pub(super) struct Tiles<const N: usize> {
    rows: [[Level; N]; N],
    height: usize,
    width: usize,
}

/// The end of the columns that tiles move toward.
#[derive(Clone, Copy)]
pub(super) enum End {
    Top,
    Bottom,
}

impl<const N: usize> Tiles<N> {
    const STRIPS: usize = N / LANES;

    pub(super) fn new(board: &Board) -> Self {
        let size = board.size();
        let mut tiles = Self::empty();
        (tiles.height, tiles.width) = (size.rows, size.cols);
        for (row, cells) in tiles.rows.iter_mut().zip(board.cells().chunks(tiles.width)) {
            for (level, &tile) in row.iter_mut().zip(cells) {
                *level = level_of(tile);
            }
        }
        tiles
    }

    pub(super) fn empty() -> Self {
        Self { rows: [[0; N]; N], height: 0, width: 0 }
    }

    pub(super) fn rows(&self) -> &[[Level; N]] {
        &self.rows[..self.height]
    }

    pub(super) fn width(&self) -> usize {
        self.width
    }

    /// How many tiles have this level.
    pub(super) fn count(&self, lanes: impl Lanes, level: Level) -> u32 {
        lanes.run(
            #[inline(always)]
            || {
                let mut counts = ZERO;
                for &cells in self.rows().as_flattened().as_chunks().0 {
                    counts = lanes.increment(counts, lanes.equal(cells, [level; LANES]));
                }
                lanes.sum(counts)
            },
        )
    }

    /// The first half of a move: makes its merges but leaves the gaps, and says if anything merged.
    /// The result replaces `merged`, which must be no larger: reusing it saves zeroing a board.
    pub(super) fn merge(&self, lanes: impl Lanes, toward: End, merged: &mut Self) -> bool {
        lanes.run(
            #[inline(always)]
            || {
                (merged.height, merged.width) = (self.height, self.width);
                let rows = self.rows();
                let last = rows.len() - 1;
                let nth = |n: usize| match toward {
                    End::Top => &rows[n],
                    End::Bottom => &rows[last - n],
                };
                let mut any_pair = ZERO;
                for strip in 0..Self::STRIPS {
                    // Each column's latest tile waits to see if the next one pairs with it.
                    let mut waiting = get(nth(0), strip);
                    for n in 0..last {
                        let next = get(nth(n + 1), strip);
                        let gap = lanes.equal(next, ZERO);
                        let pair = lanes.clear(lanes.equal(next, waiting), gap);
                        let settled = lanes.increment(lanes.clear(waiting, gap), pair);
                        set(&mut merged.rows[n], strip, settled);
                        waiting = lanes.clear(lanes.select(gap, waiting, next), pair);
                        any_pair = lanes.or(any_pair, pair);
                    }
                    set(&mut merged.rows[last], strip, waiting);
                }
                !lanes.is_zero(any_pair)
            },
        )
    }

    /// The second half of a move: closes the gaps, and crops the rows that this empties.
    pub(super) fn pack(&mut self, lanes: impl Lanes) {
        lanes.run(
            #[inline(always)]
            || {
                let rows = &mut self.rows[..self.height];
                let mut height = 0;
                for strip in 0..Self::STRIPS {
                    // The rows below `start` are packed already, and empty from `end` on. Each
                    // column with a gap at `start` moves up by one.
                    let mut end = rows.len();
                    for start in (0..rows.len()).rev() {
                        let mut here = get(&rows[start], strip);
                        let gap = lanes.equal(here, ZERO);
                        for n in start + 1..end {
                            let below = get(&rows[n], strip);
                            set(&mut rows[n - 1], strip, lanes.select(gap, below, here));
                            here = below;
                        }
                        let lowest = lanes.clear(here, gap);
                        set(&mut rows[end - 1], strip, lowest);
                        end -= usize::from(lanes.is_zero(lowest));
                    }
                    height = height.max(end);
                }
                self.height = height;
            },
        )
    }

    /// Writes the transposed board into `turned`, which is empty.
    pub(super) fn transpose(&self, lanes: impl Lanes, turned: &mut Self) {
        lanes.run(
            #[inline(always)]
            || {
                (turned.height, turned.width) = (self.width, self.height);
                let bands = self.rows.as_chunks::<SQUARE>().0;
                for (band, rows) in bands[..self.height.div_ceil(SQUARE)].iter().enumerate() {
                    for strip in 0..Self::STRIPS {
                        let mut squares = [ZERO; SQUARE];
                        for (cells, row) in squares.iter_mut().zip(rows) {
                            *cells = get(row, strip);
                        }
                        for (n, columns) in lanes.transpose(squares).iter().enumerate() {
                            let (columns, _) = columns.as_chunks::<SQUARE>();
                            for (side, column) in columns.iter().enumerate() {
                                let row = &mut turned.rows[strip * LANES + side * SQUARE + n];
                                row.as_chunks_mut().0[band] = *column;
                            }
                        }
                    }
                }
            },
        )
    }
}

#[inline(always)]
fn get<const N: usize>(row: &[Level; N], strip: usize) -> Vector {
    row.as_chunks().0[strip]
}

#[inline(always)]
fn set<const N: usize>(row: &mut [Level; N], strip: usize, cells: Vector) {
    row.as_chunks_mut().0[strip] = cells;
}

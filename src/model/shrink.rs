//! The helpers that all games use to shrink a case.

use std::ops::Range;

use super::{Cell, Grid, Size};

/// How large a case is. The first number counts most.
pub(crate) type Weight = [u64; 4];

/// Stretches of a list to leave out: the whole, halves, quarters, and so on down to single items.
pub(crate) fn stretches(length: usize) -> impl Iterator<Item = Range<usize>> {
    /// Shorter stretches of a long list wait until it has shrunk.
    const MOST_PARTS: usize = 32;
    let sizes = std::iter::successors(Some(length), |&size| (size > 1).then(|| size.div_ceil(2)));
    sizes.filter(move |&size| size > 0 && length / size <= MOST_PARTS).flat_map(move |size| {
        (0..length).step_by(size).rev().map(move |start| start..length.min(start + size))
    })
}

/// `items` without each of its [`stretches`].
pub(crate) fn thinned<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    stretches(items.len()).map(|gone| [&items[..gone.start], &items[gone.end..]].concat())
}

/// The rows and columns of a board that are kept, in rising order.
pub(crate) struct Crop<'a> {
    pub rows: &'a [usize],
    pub cols: &'a [usize],
}

impl Crop<'_> {
    pub(crate) fn size(&self) -> Size {
        Size { rows: self.rows.len(), cols: self.cols.len() }
    }

    /// Where `cell` ends up, if it is kept.
    pub(crate) fn cell(&self, cell: Cell) -> Option<Cell> {
        let (row, col) = (self.rows.binary_search(&cell.row), self.cols.binary_search(&cell.col));
        Some(Cell::new(row.ok()? + 1, col.ok()? + 1))
    }

    pub(crate) fn grid<T: Copy>(&self, grid: &Grid<T>) -> Grid<T> {
        let kept = |at: Cell| grid[Cell::new(self.rows[at.row - 1], self.cols[at.col - 1])];
        Grid::from_cells(self.size(), self.size().cells().map(kept).collect())
    }
}

//! The shrinker, and what the games share in making an input simpler.

use std::ops::Range;

use super::{Cell, Grid, Size};

/// How large an input is. Its first number counts most.
pub(crate) type Weight = [u64; 4];

/// How far a test got with the inputs that it was given.
pub(crate) struct Round {
    /// How many it tried, in order.
    pub count: usize,
    pub last_fails: bool,
    /// What to take from the budget besides one for each try.
    pub extra_cost: usize,
}

/// Makes a failing input smaller, one change at a time, for as long as it still fails.
/// `test` is given inputs to try until one fails.
pub(crate) fn greedily<T: Clone + PartialEq>(
    mut input: T,
    mut budget: usize,
    weight: impl Fn(&T) -> Weight,
    simpler: impl Fn(&T) -> Vec<T>,
    mut test: impl FnMut(&[T]) -> Round,
) -> T {
    let mut tried = Vec::new();
    // Changes that have just failed will mostly fail again, so they wait until the others are done.
    let mut position = 0;
    while budget > 0 {
        let heaviest = weight(&input);
        let mut changes: Vec<_> = simpler(&input).into_iter().enumerate().collect();
        let before_position = position.min(changes.len());
        changes.rotate_left(before_position);
        let (mut positions, mut inputs) = (Vec::new(), Vec::new());
        for (at, change) in changes {
            if inputs.len() < budget
                && weight(&change) < heaviest
                && !tried.contains(&change)
                && !inputs.contains(&change)
            {
                positions.push(at);
                inputs.push(change);
            }
        }
        if inputs.is_empty() {
            break;
        }
        let Round { count, last_fails, extra_cost } = test(&inputs);
        budget = budget.saturating_sub(count + extra_cost);
        position = positions[count - 1];
        if last_fails {
            input = inputs[count - 1].clone();
        }
        tried.extend(inputs.into_iter().take(count));
    }
    input
}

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

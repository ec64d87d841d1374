//! Random boards of 2048.

use super::Board;
use crate::model::Size;
use crate::model::rng::CaseRng;

/// A few neighbouring tiles, so that they meet their equals often.
pub(super) struct Palette {
    pub lowest: usize,
    pub highest: usize,
    /// The percentage of cells that hold a tile.
    pub filled: usize,
}

impl Palette {
    pub(super) fn tile(&self, rng: &mut CaseRng) -> u64 {
        1 << rng.within(self.lowest..=self.highest)
    }

    pub(super) fn cell(&self, rng: &mut CaseRng) -> u64 {
        if rng.percent(self.filled) { self.tile(rng) } else { 0 }
    }

    /// With at least one tile.
    pub(super) fn board(&self, rng: &mut CaseRng, size: Size) -> Board {
        let mut cells: Vec<_> = size.cells().map(|_| self.cell(rng)).collect();
        cells[rng.within(0..=size.area() - 1)] = self.tile(rng);
        Board::from_cells(size, cells)
    }
}

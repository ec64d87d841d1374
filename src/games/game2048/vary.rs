//! Small random changes to a board of the judge's problem.

use super::Board;
use crate::model::rng::CaseRng;
use crate::model::{Cell, Size};

pub(super) fn varied(board: &Board, rng: &mut CaseRng) -> Board {
    let (side, last) = (board.size().rows, board.cells().len() - 1);
    let drawn = |side, tile: &dyn Fn(Cell) -> u64| {
        Board::from_cells(Size::square(side), Size::square(side).cells().map(tile).collect())
    };
    let mut new = board.clone();
    match rng.within(0..=9) {
        0 => return drawn(side, &|at| board[Cell::new(at.col, at.row)]),
        1 => return drawn(side, &|at| board[Cell::new(at.row, side + 1 - at.col)]),
        2 => return drawn(side, &|at| board[Cell::new(side + 1 - at.row, at.col)]),
        // An empty row and an empty column are put in.
        3 => {
            let (row, col) = (rng.within(1..=side + 1), rng.within(1..=side + 1));
            let old = |line, added| line - usize::from(line > added);
            return drawn(side + 1, &|at| match at.row == row || at.col == col {
                true => 0,
                false => board[Cell::new(old(at.row, row), old(at.col, col))],
            });
        }
        4 => new.cells_mut().iter_mut().for_each(|tile| *tile *= 2),
        5 => new.cells_mut().swap(rng.within(0..=last), rng.within(0..=last)),
        6 => new.cells_mut()[rng.within(0..=last)] = 0,
        7 => new.cells_mut()[rng.within(0..=last)] = 1 << rng.within(1..=10),
        _ => new.cells_mut()[rng.within(0..=last)] = rng.pick(board.cells()).max(2),
    }
    new
}

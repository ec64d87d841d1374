//! The tiles that a game of 2048 puts on the board by itself.

use super::{Board, LONGEST_SIDE, is_tile};
use crate::model::rng::CaseRng;
use crate::model::{Cell, Chance, EngineError, Mark, Size, free_cell};

pub(super) const USUAL_SIZE: Size = Size::square(4);

/// The built-in engine's first position.
pub(super) fn opening(chance: Chance) -> Board {
    two_tiles(&mut chance.opening_rng(), USUAL_SIZE)
}

pub(super) fn two_tiles(rng: &mut CaseRng, size: Size) -> Board {
    let mut board = Board::filled(size, 0);
    for _ in 0..2 {
        add_tile(rng, &mut board);
    }
    board
}

/// Spawns a tile, unless the board is full.
pub(super) fn add_tile(rng: &mut CaseRng, board: &mut Board) -> Option<(Cell, Mark)> {
    let taken: Vec<_> = board.size().cells().filter(|&cell| board[cell] != 0).collect();
    let cell = free_cell(rng, board.size(), taken.into_iter())?;
    board[cell] = if rng.percent(90) { 2 } else { 4 };
    Some((cell, Mark::Number(board[cell])))
}

/// The board of a user's engine that has opened with these rows.
pub(super) fn opened(rows: &[Vec<u64>]) -> Result<Board, EngineError> {
    let size = Size { rows: rows.len(), cols: rows.first().map_or(0, Vec::len) };
    let fits = |side| (1..=LONGEST_SIDE).contains(&side);
    if !fits(size.rows) || !fits(size.cols) || rows.iter().any(|row| row.len() != size.cols) {
        return Err(EngineError::broken(format!(
            "the engine's new board is not a rectangle with sides from 1 to {LONGEST_SIDE}"
        )));
    }
    let board = Board::from_cells(size, rows.concat());
    match size.cells().find(|&cell| board[cell] != 0 && !is_tile(board[cell])) {
        Some(cell) => Err(EngineError::broken(format!(
            "the engine's new board has a {} at {cell}, but a tile is a power of two from 2 up",
            board[cell]
        ))),
        None => Ok(board),
    }
}

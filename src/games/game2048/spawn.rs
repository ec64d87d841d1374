//! The tiles that a game of 2048 puts on the board by itself.

use super::{Board, Engine, LONGEST_SIDE, is_tile};
use crate::model::rng::CaseRng;
use crate::model::{Cell, Chance, Direction, EngineError, Size, free_cell};

pub(super) const USUAL_SIZE: Size = Size::square(4);

/// The built-in engine's first position.
pub(super) fn opening(chance: Chance) -> Board {
    two_tiles(&mut chance.opening_rng(), USUAL_SIZE)
}

pub(super) fn two_tiles(rng: &mut CaseRng, size: Size) -> Board {
    let mut board = Board::filled(size, 0);
    for _ in 0..2 {
        if let Some((cell, tile)) = new_tile(rng, &board) {
            board[cell] = tile;
        }
    }
    board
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

pub(super) fn new_tile(rng: &mut CaseRng, board: &Board) -> Option<(Cell, u64)> {
    let taken: Vec<_> = board.size().cells().filter(|&cell| board[cell] != 0).collect();
    let cell = free_cell(rng, board.size(), taken.into_iter())?;
    Some((cell, if rng.percent(90) { 2 } else { 4 }))
}

pub(super) fn board_of(engine: &dyn Engine, size: Size) -> Board {
    Board::from_cells(size, size.cells().map(|cell| engine.tile(cell)).collect())
}

/// A move that a user's engine made, with the cells that it says it filled.
pub(super) struct Move<'a> {
    pub before: &'a Board,
    pub after: &'a Board,
    pub spawned: &'a [Cell],
    /// Some games stop at a win, before they spawn.
    pub wins: bool,
}

impl Move<'_> {
    /// The board without what was spawned on it.
    fn slid(&self) -> Board {
        let mut board = self.after.clone();
        self.spawned.iter().for_each(|&cell| board[cell] = 0);
        board
    }

    /// The cell that was filled, if the rules allow what was spawned.
    pub(super) fn legal_spawn(&self) -> Result<Option<Cell>, EngineError> {
        let illegal = |what| Err(EngineError::new(format!("the engine spawned {what}")));
        match (self.slid() != *self.before, self.spawned) {
            (false, []) => Ok(None),
            (false, [cell, ..]) => {
                illegal(format!("a tile at {cell} after a move that changed nothing"))
            }
            (true, []) if self.wins => Ok(None),
            (true, &[cell]) if matches!(self.after[cell], 2 | 4) => Ok(Some(cell)),
            (true, &[cell]) => illegal(format!("a {} at {cell}, not a 2 or a 4", self.after[cell])),
            (true, cells) => illegal(format!(
                "{} tiles after a move that changed the board, not one",
                cells.len()
            )),
        }
    }
}

/// A built-in engine under `rule spawn`.
pub(super) struct Spawning {
    engine: Box<dyn Engine>,
    size: Size,
    rng: CaseRng,
    latest: Option<(Cell, u64)>,
}

impl Spawning {
    pub(super) fn new(engine: Box<dyn Engine>, size: Size, chance: Chance) -> Self {
        Self { engine, size, rng: chance.spawning_rng(), latest: None }
    }
}

impl Engine for Spawning {
    fn slide(&mut self, direction: Direction) -> Result<(), EngineError> {
        let before = board_of(&*self.engine, self.size);
        self.engine.slide(direction)?;
        let after = board_of(&*self.engine, self.size);
        self.latest = if after == before { None } else { new_tile(&mut self.rng, &after) };
        self.latest.map_or(Ok(()), |(cell, tile)| self.engine.place(cell, tile))
    }

    fn place(&mut self, cell: Cell, tile: u64) -> Result<(), EngineError> {
        self.engine.place(cell, tile)
    }

    fn tile(&self, cell: Cell) -> u64 {
        self.engine.tile(cell)
    }

    fn score(&self) -> Option<u64> {
        self.engine.score()
    }

    fn over(&self) -> Option<bool> {
        self.engine.over()
    }

    fn spawned(&self) -> Vec<(Cell, u64)> {
        self.latest.into_iter().collect()
    }
}

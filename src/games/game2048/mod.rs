//! 2048.

mod boards;
mod codec;
mod facts;
mod game;
mod input;
mod mistakes;
mod palette;
mod probes;
mod problem;
mod random;
mod rules;
mod rust;
mod search;
mod shrink;
mod slide;
mod spawn;
mod state;
mod validator;
mod vary;

pub(super) use game::Game2048;
pub(crate) use rust::start_rust;
#[cfg(test)]
pub(super) use slide::slide;

use crate::model::{
    BadNumber, Cell, Chance, Direction, EngineError, EngineValue, FirstValues, Grid, Mark, Picture,
    Size,
};
use crate::text::quote;

/// The tile in every cell; 0 where it is empty.
pub(crate) type Board = Grid<u64>;

const LONGEST_SIDE: usize = 64;

/// The largest tile that a set-up or `place` may put on the board.
const LARGEST_TILE: u64 = 1 << 40;

/// A game of 2048 in progress. No tile may appear unless [`place`](Self::place) puts it there,
/// or [`start_spawning`](Self::start_spawning) has asked for it.
pub trait Engine {
    /// Plays one move, also if it changes nothing.
    fn slide(&mut self, direction: Direction) -> Result<(), EngineError>;

    /// Puts `tile` on `cell`, which is empty.
    fn place(&mut self, cell: Cell, tile: u64) -> Result<(), EngineError>;

    /// The tile on `cell`, or 0 if it is empty.
    fn tile(&self, cell: Cell) -> u64;

    /// The first score plus every tile that merges have made. Without it, checks of `score` are
    /// not tried.
    fn score(&self) -> Option<u64> {
        None
    }

    /// Whether the board is full and stuck, or holds a [winning tile](Setup::win). Without it,
    /// checks of `over` are not tried.
    fn over(&self) -> Option<bool> {
        None
    }

    /// The value of a declared reading with arguments, which have the declared types. The game must
    /// stay as it is.
    fn ask(&self, reading: &str, _args: &[EngineValue]) -> Result<EngineValue, EngineError> {
        Err(EngineError::no_question(reading))
    }

    /// The value of the reading that a scenario file declares with this name.
    fn value(&self, _name: &str) -> Option<EngineValue> {
        None
    }

    /// Performs a declared action, as one tick. The arguments have the declared types.
    fn perform(&mut self, action: &str, _args: &[EngineValue]) -> Result<(), EngineError> {
        Err(EngineError::no_action(action))
    }

    /// Comes before the first move under `rule spawn`: from now on, a move spawns as in the real
    /// game. Without it, such scenarios are skipped.
    fn start_spawning(&mut self, _seed: u32) -> Result<(), EngineError> {
        Err(EngineError::unsupported("the engine does not offer `start_spawning`"))
    }

    /// The cells that the latest move filled by itself, with their tiles.
    fn spawned(&self) -> Vec<(Cell, u64)> {
        Vec::new()
    }

    /// The rows with which the real game opens, for `board new`. The engine is then started on
    /// them. Without it, such scenarios are skipped.
    fn opening(_seed: u32) -> Result<Vec<Vec<u64>>, EngineError>
    where
        Self: Sized,
    {
        Err(EngineError::unsupported("the engine does not offer `opening`"))
    }
}

/// How a game of 2048 begins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub(crate) board: Board,
    /// The score to start from.
    pub score: u64,
    /// The game is also over while a tile this large or larger is on the board.
    pub win: Option<u64>,
    /// While the game is won, moves change nothing.
    pub win_freezes: bool,
    /// A tile that is larger than the winning one does not count as a win.
    pub win_exact: bool,
    pub(crate) chance: Chance,
    pub(crate) values: FirstValues,
}

impl Setup {
    /// What `set` gives the declared option of this name.
    pub fn option(&self, name: &str) -> Option<EngineValue> {
        self.values.options.get(name)
    }

    /// What `set` gives the declared reading of this name. [`Engine::value`] must show it.
    pub fn value(&self, name: &str) -> Option<EngineValue> {
        self.values.values.get(name)
    }

    pub(crate) fn new(board: Board) -> Self {
        Self {
            board,
            score: 0,
            win: None,
            win_freezes: false,
            win_exact: false,
            values: FirstValues::default(),
            chance: Chance::default(),
        }
    }

    /// The same game on another board.
    fn on(&self, board: Board) -> Self {
        Self { board, values: self.values.clone(), ..*self }
    }

    /// The extent of the board.
    pub fn size(&self) -> Size {
        self.board.size()
    }

    /// The rows of the board from the top, with 0 for an empty cell.
    pub fn rows(&self) -> impl Iterator<Item = &[u64]> {
        self.board.rows()
    }
}

/// Reads a tile of at most `largest`, or `.` or `0` as an empty cell.
#[inline]
fn read_tile(word: &str, largest: u64) -> Result<u64, BadNumber> {
    let add_digit = |number: u64, byte: u8| {
        byte.is_ascii_digit()
            .then(|| number.saturating_mul(10).saturating_add(u64::from(byte - b'0')))
    };
    match word.bytes().try_fold(0, add_digit) {
        Some(tile) if tile == 0 || (is_tile(tile) && tile <= largest) => Ok(tile),
        None if word == "." => Ok(0),
        number => Err(no_tile(word, number, largest)),
    }
}

#[cold]
fn no_tile(word: &str, number: Option<u64>, largest: u64) -> BadNumber {
    let typed = quote(word);
    match number > Some(largest) {
        true => BadNumber::TooLarge { typed, largest },
        false => BadNumber::Illegal { typed, rule: "a tile is a power of two from 2 up" },
    }
}

fn is_tile(number: u64) -> bool {
    number >= 2 && number.is_power_of_two()
}

/// The tiles on the board, in reading order.
fn tiles(board: &Board) -> impl Iterator<Item = u64> {
    board.cells().iter().copied().filter(|&tile| tile != 0)
}

/// The largest tile, or 0 on an empty board.
fn largest(board: &Board) -> u64 {
    board.cells().iter().copied().fold(0, u64::max)
}

/// The board after a move.
fn moved(board: &Board, direction: Direction) -> Board {
    let mut next = board.clone();
    slide::slide(&mut next, direction);
    next
}

fn picture(board: &Board) -> Picture {
    let mut marks = Vec::with_capacity(board.size().area());
    for (tiles, row) in board.rows().zip(1..) {
        let filled = tiles.iter().zip(1..).filter(|&(&tile, _)| tile != 0);
        marks.extend(filled.map(|(&tile, col)| (Cell { row, col }, Mark::Number(tile))));
    }
    Picture::in_order(board.size(), &marks)
}

fn board_of(picture: &Picture) -> Board {
    let mut board = Board::filled(picture.size(), 0);
    for (cell, mark) in picture.marks() {
        if let Mark::Number(tile) = mark {
            board[cell] = tile;
        }
    }
    board
}

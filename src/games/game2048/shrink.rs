//! Simpler boards of 2048.

use std::sync::Arc;

use super::{Board, Setup, board_of, moved, tiles};
use crate::engine::{self, Session, Shrink};
use crate::model::shrink::{Crop, stretches, thinned};
use crate::model::{Cell, Direction, Value};

impl Shrink for Setup {
    fn load(&self) -> [u64; 2] {
        let [tiles, sum] = load(&self.board);
        [tiles, sum + self.score]
    }

    fn lighter(&self) -> Vec<Arc<dyn engine::Setup>> {
        let setups = lighter(&self.board).into_iter().map(|board| self.on(board));
        let all = setups.chain([Self { score: 0, ..self.clone() }]);
        all.map(|setup| Arc::new(setup) as _).collect()
    }

    fn cropped(&self, crop: &Crop<'_>) -> Option<Arc<dyn engine::Setup>> {
        Some(Arc::new(self.on(crop.grid(&self.board))))
    }

    fn resumed(&self, game: &Session<'_>) -> Option<Arc<dyn engine::Setup>> {
        let Value::Number(score) = game.reading("score")? else { return None };
        Some(Arc::new(Self { score: score as u64, ..self.on(board_of(&game.picture())) }))
    }
}

/// How many tiles there are, and their sum.
pub(super) fn load(board: &Board) -> [u64; 2] {
    [tiles(board).count() as u64, tiles(board).sum()]
}

/// Simpler square boards, for a square board.
pub(super) fn simpler(board: &Board) -> Vec<Board> {
    /// On a board up to this side, any row can go with any column.
    const SMALL: usize = 5;
    let side = board.size().rows;
    let all: Vec<_> = (1..=side).collect();
    let mut boards: Vec<_> = without_empty_lines(board).into_iter().collect();
    for rows in thinned(&all).filter(|rows| !rows.is_empty()) {
        let fits = |cols: &Vec<usize>| {
            cols.len() == rows.len() && (side <= SMALL || *cols == rows || rows.len() <= side / 2)
        };
        boards.extend(
            thinned(&all).filter(fits).map(|cols| Crop { rows: &rows, cols: &cols }.grid(board)),
        );
    }
    boards.extend(lighter(board));
    boards.extend(Direction::ALL.map(|direction| moved(board, direction)));
    boards
}

/// The same cells with fewer or smaller tiles.
fn lighter(board: &Board) -> Vec<Board> {
    let tiles: Vec<_> = board.size().cells().filter(|&cell| board[cell] != 0).collect();
    let mut values: Vec<_> = tiles.iter().map(|&cell| board[cell]).collect();
    values.sort_unstable();
    values.dedup();
    let changed = |cells: &[Cell], change: &dyn Fn(u64) -> u64| {
        let mut board = board.clone();
        cells.iter().for_each(|&cell| board[cell] = change(board[cell]));
        board
    };
    let half = |tile: u64| (tile / 2).max(2);
    let lowest = values.first().copied().unwrap_or(2);
    let mut boards = vec![changed(&tiles, &|tile| tile / (lowest / 2))];
    boards.extend(stretches(tiles.len()).map(|gone| changed(&tiles[gone], &|_| 0)));
    for &least in &values {
        boards.push(changed(&tiles, &|tile| if tile >= least { half(tile) } else { tile }));
    }
    for &cell in &tiles {
        boards.extend([changed(&[cell], &|_| 2), changed(&[cell], &half)]);
    }
    boards
}

/// As many empty rows as columns are left out.
fn without_empty_lines(board: &Board) -> Option<Board> {
    let side = board.size().rows;
    let used = |cell_at: fn(usize, usize) -> Cell| -> (Vec<_>, Vec<_>) {
        (1..=side).partition(|&line| (1..=side).any(|at| board[cell_at(line, at)] != 0))
    };
    let lines = [used(Cell::new), used(|col, row| Cell::new(row, col))];
    let smaller = lines.iter().map(|(used, _)| used.len()).max().filter(|&side| side > 0)?;
    let [rows, cols] = lines.map(|(mut used, empty)| {
        used.extend(&empty[..smaller - used.len()]);
        used.sort_unstable();
        used
    });
    Some(Crop { rows: &rows, cols: &cols }.grid(board))
}

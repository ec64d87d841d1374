//! A board as an engine gives it, and as a picture.

use crate::model::{Cell, Cells, EngineError, GameSpec, Mark, Picture, Size};
use crate::text::{count, printable};

/// The rows of a board from the top. There is at least one, and all have the same number of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grid {
    /// Under `symbols "…"`: a declared character for each cell.
    Symbols(Vec<String>),
    /// Under `symbols numbers`: 0 is an empty cell.
    Numbers(Vec<Vec<i64>>),
}

pub(super) fn symbols(picture: &Picture) -> Vec<String> {
    let row = |row| picture.row(row).map(|mark| mark.to_string()).collect();
    (1..=picture.size().rows).map(row).collect()
}

pub(super) fn numbers(picture: &Picture) -> Vec<Vec<i64>> {
    let row = |row| picture.row(row).map(Mark::integer).collect();
    (1..=picture.size().rows).map(row).collect()
}

impl Grid {
    pub(super) fn picture(&self, game: &GameSpec) -> Result<Picture, EngineError> {
        match (self, &game.cells) {
            (Self::Numbers(rows), Cells::Integers) => {
                picture(rows.iter().map(|row| row.iter()), |&it, _| Ok(Mark::of_integer(it)))
            }
            (Self::Symbols(rows), Cells::Characters(listed)) => {
                picture(rows.iter().map(|row| row.chars()), |symbol, cell| {
                    game.symbol(symbol).ok_or_else(|| {
                        let symbol = printable(symbol.encode_utf8(&mut [0; 4])).into_owned();
                        let listed = format!("the symbols of {game} are `{listed}`");
                        flaw(&format!("has `{symbol}` at {cell}, but {listed}"))
                    })
                })
            }
            (Self::Symbols(_), _) => {
                Err(flaw("has symbols, but the game is declared with numbers"))
            }
            (Self::Numbers(_), _) => {
                Err(flaw("has numbers, but the game is declared with symbols"))
            }
        }
    }
}

fn picture<T>(
    rows: impl Iterator<Item = impl Iterator<Item = T>>,
    mark: impl Fn(T, Cell) -> Result<Mark, EngineError>,
) -> Result<Picture, EngineError> {
    let (mut size, mut marks) = (Size { rows: 0, cols: 0 }, Vec::new());
    for (cells, row) in rows.zip(1..) {
        let mut cols = 0;
        for written in cells {
            cols += 1;
            let cell = Cell::new(row, cols);
            marks.extend(Some((cell, mark(written, cell)?)).filter(|it| it.1 != Mark::Empty));
        }
        if row > 1 && cols != size.cols {
            let (own, first) = (count(cols, "cell"), size.cols);
            return Err(flaw(&format!("is ragged: row {row} has {own}, but row 1 has {first}")));
        }
        size = Size { rows: row, cols };
    }
    if size.area() == 0 { Err(flaw("has no cell")) } else { Ok(Picture::in_order(size, &marks)) }
}

fn flaw(complaint: &str) -> EngineError {
    EngineError::broken(format!("the engine's `grid` {complaint}"))
}

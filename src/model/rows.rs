//! A picture as an engine gets and gives it: a list of rows in JSON.

use serde_json::{Value as Json, json};

use super::declared::whole;
use super::{Cell, Cells, GameSpec, MOST_CELLS, Mark, Notation, Picture, Size};
use crate::text::{count, printable, shorten, symbols};

impl Picture {
    /// The rows from the top, with what `cell` makes of each mark.
    pub(crate) fn rows<T, Row: FromIterator<T>>(&self, cell: impl Fn(Mark) -> T) -> Vec<Row> {
        (1..=self.size().rows).map(|row| self.row(row).map(&cell).collect()).collect()
    }

    pub(crate) fn to_json(&self, notation: Notation) -> Json {
        match notation {
            Notation::Numbers => json!(self.rows::<_, Vec<_>>(Mark::integer)),
            Notation::Characters => json!(self.rows::<_, String>(|mark| mark.to_string())),
            Notation::Words => json!(self.rows::<_, Vec<_>>(|mark| mark.to_string())),
        }
    }

    /// The picture of a declared game or of a layer. An error is a sentence without its subject,
    /// such as "has no cell".
    pub(crate) fn from_json(rows: &Json, game: &GameSpec) -> Result<Self, String> {
        let notation = game.cells.notation();
        let misshapen = || {
            let wanted = match notation {
                Notation::Numbers => "a list of whole numbers",
                Notation::Characters => "a string, or a list of strings of one character",
                Notation::Words => "a list of strings",
            };
            format!("must be a list of rows, each of which is {wanted}")
        };
        let (mut size, mut marks) = (Size { rows: 0, cols: 0 }, Vec::new());
        for (cells, row) in rows.as_array().ok_or_else(misshapen)?.iter().zip(1..) {
            let mut cols = 0;
            let mut add = |read: &dyn Fn(Cell) -> Result<Mark, String>| {
                cols += 1;
                if row * cols > MOST_CELLS {
                    return Err(format!("is past the limit of {MOST_CELLS} cells"));
                }
                let cell = Cell::new(row, cols);
                marks.extend(Some((cell, read(cell)?)).filter(|it| it.1 != Mark::Empty));
                Ok(())
            };
            let symbol =
                |typed: &str, cell| game.mark(typed).ok_or_else(|| unknown(typed, cell, game));
            match (cells, notation) {
                (Json::String(text), Notation::Characters) => {
                    symbols(text).try_for_each(|typed| add(&|cell| symbol(typed, cell)))
                }
                (Json::Array(cells), Notation::Numbers) => cells.iter().try_for_each(|number| {
                    add(&|_| whole(number).map(Mark::of_integer).ok_or_else(misshapen))
                }),
                (Json::Array(cells), _) => cells.iter().try_for_each(|typed| {
                    add(&|cell| symbol(typed.as_str().ok_or_else(misshapen)?, cell))
                }),
                _ => Err(misshapen()),
            }?;
            if row > 1 && cols != size.cols {
                let (own, first) = (count(cols, "cell"), size.cols);
                return Err(format!("is ragged: row {row} has {own}, but row 1 has {first}"));
            }
            size = Size { rows: row, cols };
        }
        if size.area() == 0 {
            Err("has no cell".to_owned())
        } else {
            Ok(Self::in_order(size, &marks))
        }
    }
}

fn unknown(typed: &str, cell: Cell, game: &GameSpec) -> String {
    let shown = printable(typed);
    let rule = match &game.cells {
        Cells::Characters(listed) => format!("the symbols of {game} are `{}`", listed.joined("")),
        Cells::Words(all) if all.listed.is_empty() => format!("a cell holds {}", game.legend()),
        Cells::Words(listed) => format!("the symbols of {game} are `{}`", listed.joined(" ")),
        _ => format!("{game} has no such symbol"),
    };
    format!("has `{}` at {cell}, but {rule}", shorten(&shown, 60))
}

//! The readings that take a cell.

use super::evaluate::Evaluator;
use crate::model::{Cell, CellSource, Fault, Reading, ReadingKind, Value};

impl Evaluator<'_> {
    pub(super) fn at_cell(&mut self, reading: &Reading) -> Result<Value, Fault> {
        let cell = self.cell_of(reading)?;
        match reading.kind {
            ReadingKind::Row => return Value::number(cell.row),
            ReadingKind::Col => return Value::number(cell.col),
            ReadingKind::AtCell if reading.cell_source.is_none() => {
                return self.game.read(reading);
            }
            _ => {}
        }
        let picture = self.game.picture();
        self.budget.check_clock()?;
        Fault::unless_on_board(cell, picture.size())?;
        match reading.kind {
            ReadingKind::Symbol => Ok(Value::Text(picture.mark(cell).to_string().into())),
            _ => self.game.read(&Reading { cell, cell_source: None, ..*reading }),
        }
    }

    pub(super) fn cell_of(&mut self, reading: &Reading) -> Result<Cell, Fault> {
        let game = self.scenario.game();
        let value = match reading.cell_source {
            None => return Ok(reading.cell),
            Some(CellSource::Now(index)) => self.read(&game.reading_at(index)),
            Some(CellSource::Before(index)) => self.before(&game.reading_at(index)),
        };
        match value? {
            Value::Cell(cell) => Ok(cell),
            other => Err(Fault::Error(format!("{other} is not a cell"))),
        }
    }
}

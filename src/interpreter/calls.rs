//! The readings whose arguments are worked out in the game.

use std::sync::Arc;

use super::evaluate::Evaluator;
use crate::check::Expr;
use crate::model::{Cell, Fault, Mark, Reading, ReadingKind, Value};

impl Evaluator<'_> {
    pub(super) fn values(&mut self, exprs: &[Expr]) -> Result<Vec<Value>, Fault> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    pub(super) fn board(&self) -> Value {
        Value::Picture(Arc::new(self.game.picture()), self.scenario.game().cells.notation())
    }

    pub(super) fn call(&mut self, reading: &Reading, args: &[Expr]) -> Result<Value, Fault> {
        let args = self.values(args)?;
        match (reading.kind, &args[..]) {
            (ReadingKind::Row, [Value::Cell(cell)]) => Value::number(cell.row),
            (ReadingKind::Col, [Value::Cell(cell)]) => Value::number(cell.col),
            (ReadingKind::Count, [list]) if let Some(items) = list.items() => {
                Value::number(items.len())
            }
            (ReadingKind::Question, _) => {
                self.budget.check_clock()?;
                let answer = self.game.ask(reading, &args)?;
                self.asked
                    .iter_mut()
                    .for_each(|asked| asked.push((*reading, args.clone(), answer.clone())));
                Ok(answer)
            }
            (_, [layer, last]) => self.in_picture(reading, layer, last),
            _ => self.in_picture(reading, &self.board(), &args[0]),
        }
    }

    fn in_picture(
        &mut self,
        reading: &Reading,
        picture: &Value,
        argument: &Value,
    ) -> Result<Value, Fault> {
        let picture = picture.picture().expect("the checker lets only a picture come first");
        // On a large board these take long enough to matter.
        self.budget.check_clock()?;
        let cell = match argument {
            &Value::Cell(cell) => cell,
            &Value::Number(number) => {
                return Value::number(picture.count(Mark::of_integer(number)));
            }
            text => {
                let mark = text.text().and_then(|text| Mark::of_symbol(text).ok());
                return Value::number(mark.map_or(0, |mark| picture.count(mark)));
            }
        };
        Fault::unless_on_board(cell, picture.size())?;
        match reading.kind {
            ReadingKind::Symbol => Ok(Value::Text(picture.mark(cell).to_string().into())),
            ReadingKind::Tile => Ok(Value::Number(picture.mark(cell).integer())),
            _ => self.game.read(&Reading { cell, ..*reading }),
        }
    }

    pub(super) fn cell(&mut self, parts: &[Expr; 2]) -> Result<Value, Fault> {
        let (row, col) = (self.value(&parts[0])?, self.value(&parts[1])?);
        let whole =
            |value: &Value| if let Value::Number(it) = *value { it.try_into().ok() } else { None };
        let cell = whole(&row).zip(whole(&col)).map(|(row, col)| Value::Cell(Cell::new(row, col)));
        cell.ok_or_else(|| {
            Fault::NotAllowed(format!("({row},{col}) is no cell: rows and columns count from 1"))
        })
    }
}

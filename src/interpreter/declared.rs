//! The engine's own readings and actions, and the readings that take a cell.

use super::evaluate::Evaluator;
use crate::check::{Call, FirstValue, Refusal, Request};
use crate::model::{Cell, CellSource, EngineError, Fault, Reading, ReadingKind, Value};
use crate::text::quote;

impl Evaluator<'_> {
    pub(super) fn declared(&self, reading: &Reading) -> Result<Value, Fault> {
        let spec = &self.scenario.game().readings[usize::from(reading.index)];
        self.game.value(&spec.name, spec.gives)
    }

    pub(super) fn at_cell(&mut self, reading: &Reading) -> Result<Value, Fault> {
        let cell = self.cell_of(reading)?;
        match reading.kind {
            ReadingKind::Row => return Value::number(cell.row),
            ReadingKind::Col => return Value::number(cell.col),
            ReadingKind::AtCell if reading.cell_source.is_none() => {
                return self.game.read(reading, &self.budget);
            }
            _ => {}
        }
        let picture = self.game.picture();
        self.budget.check_clock()?;
        Fault::unless_on_board(cell, picture.size())?;
        match reading.kind {
            ReadingKind::Symbol => Ok(Value::Text(picture.mark(cell).to_string().into())),
            _ => self.game.read(&Reading { cell, cell_source: None, ..*reading }, &self.budget),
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

    /// An engine that ignored `set` would be tested on another position than the scenario's.
    pub(super) fn shows(&mut self, set: &FirstValue) -> Result<(), Fault> {
        let FirstValue { reading, value, .. } = set;
        match self.read(reading)? {
            shown if shown.order(value).is_some_and(|order| order.is_eq()) => Ok(()),
            shown => {
                let name = self.scenario.game().spell(*reading);
                let message = format!("the engine starts with `{name}` at {shown}, not {value}");
                Err(EngineError::broken(message).into())
            }
        }
    }

    pub(super) fn arguments(&mut self, call: &Call) -> Result<Vec<Value>, Fault> {
        call.args.iter().map(|arg| self.value(arg)).collect()
    }

    pub(super) fn perform(&mut self, call: &Call, args: &[Value]) -> Result<(), Fault> {
        let name = &self.scenario.game().actions[call.action].name;
        self.goes_on = self.game.perform(name, args)?;
        self.latest_action = Some((call.action, self.game.time()));
        Ok(())
    }

    /// As a tick. If the engine does not take it, `prev` stays as it was.
    pub(super) fn try_action(&mut self, action: usize, args: &[Value]) -> Result<(), Fault> {
        let previous = self.previous.clone();
        self.remember();
        let answer = self.game.perform(&self.scenario.game().actions[action].name, args);
        self.goes_on = answer.inspect_err(|_| self.previous = previous)?;
        self.latest_action = Some((action, self.game.time()));
        Ok(())
    }

    /// Sends the request of an `expect refused`. Returns whether the engine refused it.
    pub(super) fn is_refused(&mut self, refusal: &Refusal) -> Result<bool, Fault> {
        self.budget.check_clock()?;
        let answer = match &refusal.request {
            Request::Action(action) => self.game.offer(action),
            Request::Call(call) => {
                let args = self.arguments(call)?;
                self.perform(call, &args)
            }
        };
        match answer {
            Ok(()) => Ok(false),
            Err(Fault::Engine(EngineError { refusal: Some(text), message, .. })) => {
                if text.contains(&*refusal.text) {
                    return Ok(true);
                }
                let wanted = quote(&refusal.text);
                Err(Fault::Refused(format!("{message}; expected one that says {wanted}")))
            }
            Err(fault) => Err(fault),
        }
    }
}

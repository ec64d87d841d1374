//! A declared game in another process.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::session::{CheckedEngine, Shown};
use super::{Grid, Setup};
use crate::model::protocol::{self, Channel, Reported};
use crate::model::{Cells, EngineError, EngineValue, FirstValues, GameSpec, still_given};

#[derive(Serialize)]
struct Start<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    grid: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u32>,
    #[serde(skip_serializing_if = "FirstValues::is_empty")]
    values: &'a FirstValues,
}

#[derive(Deserialize)]
struct GridReply {
    grid: Vec<Value>,
    over: Option<bool>,
    #[serde(default)]
    values: Reported,
}

pub(super) struct Remote<'a> {
    engine: &'a dyn Channel,
    spec: &'a GameSpec,
    shown: Shown,
    values: Reported,
}

fn numbers(row: Value) -> Option<Vec<i64>> {
    let Value::Array(cells) = row else { return None };
    cells.into_iter().map(|cell| EngineValue(cell).as_number()).collect()
}

/// Most games keep a row as a list of cells, and may send it as it is.
fn symbols(row: Value) -> Option<String> {
    match row {
        Value::String(row) => Some(row),
        Value::Array(cells) => {
            cells.iter().map(|cell| cell.as_str()?.parse::<char>().ok()).collect()
        }
        _ => None,
    }
}

fn read(reply: GridReply, spec: &GameSpec) -> Result<(Shown, Reported), EngineError> {
    let rows = reply.grid.into_iter();
    let (grid, wanted) = match spec.cells {
        Cells::Integers => {
            (rows.map(numbers).collect::<Option<_>>().map(Grid::Numbers), "a list of whole numbers")
        }
        _ => (
            rows.map(symbols).collect::<Option<_>>().map(Grid::Symbols),
            "a string, or a list of strings of one character",
        ),
    };
    let grid = grid.ok_or_else(|| {
        EngineError::broken(format!("each row of the engine's `grid` must be {wanted}"))
    })?;
    Ok((Shown { picture: grid.picture(spec)?, over: reply.over }, reply.values))
}

impl<'a> Remote<'a> {
    pub(super) fn start(engine: &'a dyn Channel, setup: &'a Setup) -> Result<Self, EngineError> {
        let spec = &*setup.spec;
        if setup.chance.opens {
            let seed = Some(setup.chance.engine_seed());
            let new = Start { grid: None, seed, values: &setup.values };
            let (shown, values) = engine.open(&spec.name, new, |reply| read(reply, spec))?;
            return Ok(Self { engine, spec, shown, values });
        }
        let grid = match spec.cells {
            Cells::Integers => json!(setup.numbers()),
            _ => json!(setup.symbols()),
        };
        engine.start(
            &spec.name,
            Start { grid: Some(grid), seed: None, values: &setup.values },
            |reply| {
                let (shown, values) = read(reply, spec)?;
                match shown.picture == setup.picture {
                    true => Ok(Self { engine, spec, shown, values }),
                    false => Err(EngineError::broken(
                        "the engine's reply to `start` is not the grid that it got",
                    )),
                }
            },
        )
    }

    /// Lets checks see what a refused step left, if the reply shows that.
    fn note_refusal(&mut self, error: EngineError) -> EngineError {
        protocol::game_in_refusal(error, "grid", |reply| {
            let (shown, mut values) = read(reply, self.spec)?;
            values.fill_from(&self.values);
            self.shown = Shown { over: shown.over.or(self.shown.over), ..shown };
            self.values = values;
            Ok(())
        })
    }
}

impl CheckedEngine for Remote<'_> {
    fn perform(&mut self, action: &str, args: &[EngineValue]) -> Result<(), EngineError> {
        (self.shown, self.values) = self
            .engine
            .perform(action, args, |reply| {
                let (shown, values) = read(reply, self.spec)?;
                still_given("over", self.shown.over.is_some(), shown.over.is_some())?;
                Ok((shown, values))
            })
            .map_err(|error| self.note_refusal(error))?;
        Ok(())
    }

    fn shown(&self) -> &Shown {
        &self.shown
    }

    fn value(&self, name: &str) -> Option<EngineValue> {
        self.values.get(name)
    }
}

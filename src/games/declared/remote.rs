//! A declared game in another process.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::session::{CheckedEngine, Shown};
use super::{Grid, Setup};
use crate::model::protocol::{self, Channel, Reported};
use crate::model::{Cells, EngineError, EngineValue, FirstValues, GameSpec, still_given};

#[derive(Serialize)]
struct Start<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    grid: Option<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u32>,
    #[serde(skip_serializing_if = "FirstValues::is_empty")]
    values: &'a FirstValues,
}

#[derive(Deserialize)]
struct GridReply {
    grid: Vec<serde_json::Value>,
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

fn read(reply: GridReply, spec: &GameSpec) -> Result<(Shown, Reported), EngineError> {
    let rows = reply.grid.into_iter();
    let numbers = |row| match row {
        serde_json::Value::Array(cells) => {
            cells.into_iter().map(|cell| EngineValue(cell).as_number()).collect()
        }
        _ => None,
    };
    let (grid, wanted) = match spec.cells {
        Cells::Integers => {
            (rows.map(numbers).collect::<Option<_>>().map(Grid::Numbers), "a list of whole numbers")
        }
        _ => {
            let rows = rows.map(|row| row.as_str().map(str::to_owned));
            (rows.collect::<Option<_>>().map(Grid::Symbols), "a string")
        }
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
    fn note_refusal(&mut self, error: &EngineError) {
        let left = protocol::game_in_refusal(error).and_then(|reply| read(reply, self.spec).ok());
        if let Some((shown, mut values)) = left {
            values.fill_from(&self.values);
            self.shown = Shown { over: shown.over.or(self.shown.over), ..shown };
            self.values = values;
        }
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
            .inspect_err(|error| self.note_refusal(error))?;
        Ok(())
    }

    fn shown(&self) -> &Shown {
        &self.shown
    }

    fn value(&self, name: &str) -> Option<EngineValue> {
        self.values.get(name)
    }
}

//! The requests and replies of a declared game.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Grid, Setup};
use crate::engine::{Codec, Terms};
use crate::model::{Cells, EngineError, EngineValue, GameSpec};

#[derive(Deserialize)]
pub(crate) struct Reply {
    pub(super) grid: Rows,
    pub(super) over: Option<bool>,
}

/// What a row must be depends on the game's declaration, so JSON is kept until that is at hand.
#[derive(Deserialize)]
#[serde(from = "Vec<Value>")]
pub(super) enum Rows {
    Json(Vec<Value>),
    Typed(Grid),
}

impl From<Vec<Value>> for Rows {
    fn from(rows: Vec<Value>) -> Self {
        Self::Json(rows)
    }
}

impl Rows {
    pub(super) fn into_grid(self, game: &GameSpec) -> Result<Grid, EngineError> {
        let (grid, wanted) = match (self, &game.cells) {
            (Self::Typed(grid), _) => return Ok(grid),
            (Self::Json(rows), Cells::Integers) => (
                rows.into_iter().map(numbers).collect::<Option<_>>().map(Grid::Numbers),
                "a list of whole numbers",
            ),
            (Self::Json(rows), _) => (
                rows.into_iter().map(symbols).collect::<Option<_>>().map(Grid::Symbols),
                "a string, or a list of strings of one character",
            ),
        };
        grid.ok_or_else(|| {
            EngineError::broken(format!("each row of the engine's `grid` must be {wanted}"))
        })
    }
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

impl Codec for Setup {
    type Reply = Reply;

    const CELLS: &str = "grid";

    fn terms(&self) -> Terms<'_> {
        Terms { game: &self.spec, chance: self.chance, values: &self.values }
    }

    fn position_fields(&self) -> impl Serialize {
        match self.spec.cells {
            Cells::Integers => json!({ "grid": self.numbers() }),
            _ => json!({ "grid": self.symbols() }),
        }
    }

    fn rule_fields(&self) -> impl Serialize {}

    fn without_rules(&self) -> Self {
        self.clone()
    }
}

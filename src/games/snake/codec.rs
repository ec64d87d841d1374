//! The requests and replies of Snake.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Rules, Setup};
use crate::engine::{Codec, Pair, Setup as _, Terms, Whole, pair};
use crate::model::Cell;

#[derive(Serialize)]
struct Position {
    rows: usize,
    cols: usize,
    body: Vec<Pair>,
    heading: &'static str,
    apples: Vec<Pair>,
    walls: Vec<Pair>,
}

#[derive(Deserialize)]
pub(crate) struct Reply {
    pub alive: bool,
    pub body: Option<Vec<Pair>>,
    pub apples: Option<Vec<Pair>>,
    pub death: Option<serde_json::Value>,
    pub spawned: Option<Vec<Pair>>,
    /// None except in the reply to `new`.
    #[serde(skip)]
    pub board: Option<NewBoard>,
}

/// What only the reply to `new` has.
#[derive(Clone, Deserialize)]
pub(crate) struct NewBoard {
    pub rows: Whole<u32>,
    pub cols: Whole<u32>,
    pub heading: String,
    #[serde(default)]
    pub walls: Vec<Pair>,
}

pub(super) fn pairs(cells: &[Cell]) -> Vec<Pair> {
    cells.iter().copied().map(pair).collect()
}

impl Codec for Setup {
    type Reply = Reply;

    const CELLS: &str = "body";

    fn terms(&self) -> Terms<'_> {
        Terms { game: self.game(), chance: self.chance, values: &self.values }
    }

    fn position_fields(&self) -> impl Serialize {
        Position {
            rows: self.size.rows,
            cols: self.size.cols,
            body: pairs(&self.body),
            heading: self.heading.name(),
            apples: pairs(&self.apples),
            walls: pairs(&self.walls),
        }
    }

    fn rule_fields(&self) -> impl Serialize {
        json!({ "rules": Vec::from_iter(self.rules.in_force().iter().map(ToString::to_string)) })
    }

    fn without_rules(&self) -> Self {
        Self { rules: Rules::default(), ..self.clone() }
    }

    fn read_opening(line: &str) -> serde_json::Result<Reply> {
        Ok(Reply { board: Some(serde_json::from_str(line)?), ..serde_json::from_str(line)? })
    }
}

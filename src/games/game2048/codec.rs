//! The requests and replies of 2048.

use serde::{Deserialize, Serialize};

use super::Setup;
use crate::engine::{Codec, Pair, Setup as _, Terms, Whole};

#[derive(Serialize)]
struct Position<'a> {
    board: Vec<&'a [u64]>,
    score: u64,
}

#[derive(Serialize)]
struct Rules {
    #[serde(skip_serializing_if = "Option::is_none")]
    win: Option<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rules: Vec<String>,
}

#[derive(Deserialize)]
pub(crate) struct Reply {
    pub board: Vec<Vec<Whole<u64>>>,
    pub score: Option<Whole<u64>>,
    pub over: Option<bool>,
    pub spawned: Option<Vec<Pair>>,
}

impl Codec for Setup {
    type Reply = Reply;

    const CELLS: &str = "board";

    fn terms(&self) -> Terms<'_> {
        Terms { game: self.game(), chance: self.chance, values: &self.values }
    }

    fn position_fields(&self) -> impl Serialize {
        Position { board: self.rows().collect(), score: self.score }
    }

    fn rule_fields(&self) -> impl Serialize {
        Rules { win: self.win, rules: self.switches().iter().map(ToString::to_string).collect() }
    }

    fn without_rules(&self) -> Self {
        self.clone().with_rules(&[])
    }
}

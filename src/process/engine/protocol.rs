//! The lines that go to an engine and come back.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{broken, failed};
use crate::excerpt;
use crate::games::{Cell, EngineError, Size};

pub(super) const VERSION: u32 = 1;

/// Signed, so that a cell off the board can be reported as such.
pub(super) type Pair = [i64; 2];

#[derive(Serialize)]
#[serde(tag = "op", rename_all = "lowercase")]
pub(super) enum Request<'a> {
    Start {
        protocol: u32,
        #[serde(flatten)]
        setup: Start<'a>,
    },
    Move {
        direction: &'static str,
    },
    Place {
        cell: Pair,
        #[serde(skip_serializing_if = "Option::is_none")]
        tile: Option<u64>,
    },
    Remove {
        cell: Pair,
    },
}

#[derive(Serialize)]
#[serde(tag = "game")]
pub(super) enum Start<'a> {
    #[serde(rename = "2048")]
    Game2048 {
        board: Vec<&'a [u64]>,
        score: u64,
        #[serde(skip_serializing_if = "Option::is_none")]
        win: Option<u64>,
    },
    #[serde(rename = "snake")]
    Snake {
        rows: usize,
        cols: usize,
        body: Vec<Pair>,
        heading: &'static str,
        apples: Vec<Pair>,
        walls: Vec<Pair>,
        rules: Vec<&'static str>,
    },
}

/// What any reply may hold in place of a game.
#[derive(Deserialize)]
struct Refusal {
    unsupported: Option<Value>,
    error: Option<Value>,
}

#[derive(Deserialize)]
pub(super) struct BoardReply {
    pub board: Vec<Vec<u64>>,
    /// `Some(None)` for a `null`, which is how JavaScript writes NaN.
    #[serde(default, deserialize_with = "present")]
    pub score: Option<Option<u64>>,
    pub over: Option<bool>,
    pub spawned: Option<Vec<Pair>>,
}

fn present<'de, D: serde::Deserializer<'de>>(field: D) -> Result<Option<Option<u64>>, D::Error> {
    Option::deserialize(field).map(Some)
}

#[derive(Deserialize)]
pub(super) struct SnakeReply {
    pub alive: bool,
    pub body: Option<Vec<Pair>>,
    pub apples: Option<Vec<Pair>>,
    pub death: Option<String>,
    pub spawned: Option<Vec<Pair>>,
}

pub(super) fn read<Reply: DeserializeOwned>(line: &str) -> Result<Reply, EngineError> {
    // serde would take a list for a struct too.
    if !line.starts_with('{') {
        return Err(broken(
            "the engine's reply is not a JSON object; all but replies must go to standard error",
        ));
    }
    let words = |why: Value| excerpt::start(&why.as_str().map_or(why.to_string(), str::to_owned));
    // An engine that writes out a fixed struct has these fields in every reply.
    let given = |why: Option<Value>| why.filter(|why| why != "" && why != false);
    let Refusal { error, unsupported } = serde_json::from_str(line).map_err(malformed)?;
    match (given(error), given(unsupported)) {
        (Some(why), _) => Err(failed(format!("the engine reports an error: {}", words(why)))),
        (_, Some(why)) => {
            Err(EngineError::unsupported(format!("the engine does not play this: {}", words(why))))
        }
        _ => serde_json::from_str(line).map_err(malformed),
    }
}

fn malformed(error: serde_json::Error) -> EngineError {
    let plain_words = [
        (" at line 1 column", ", at column"),
        ("expected u64", "expected a whole number from 0 up"),
        ("expected i64", "expected a whole number"),
        ("expected a sequence", "expected a list"),
    ];
    let why = plain_words.iter().fold(error.to_string(), |why, (from, to)| why.replace(from, to));
    let flaw = if error.is_data() { "has the wrong shape" } else { "is not JSON on one line" };
    broken(format!("the engine's reply {flaw}: {}", excerpt::start(&why)))
}

pub(super) fn pair(cell: Cell) -> Pair {
    [cell.row as i64, cell.col as i64]
}

/// The cells in the list that a reply calls `field`, all of which lie on the board.
pub(super) fn cells(field: &str, pairs: &[Pair], size: Size) -> Result<Vec<Cell>, EngineError> {
    let cell = |&[row, col]: &Pair| {
        let cell = row.try_into().ok().zip(col.try_into().ok()).map(|(r, c)| Cell::new(r, c));
        cell.filter(|&cell| size.contains(cell)).ok_or_else(|| {
            broken(format!(
                "the engine's `{field}` has ({row},{col}), which is off the {size} board; \
                 cells count from 1"
            ))
        })
    };
    pairs.iter().map(cell).collect()
}

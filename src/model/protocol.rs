//! The lines that go to an engine and come back.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, DeserializeOwned, Unexpected};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::fault::Refused;
use super::{Cell, EngineError, EngineValue, Size};
use crate::excerpt;

const VERSION: u32 = 1;

/// How the message begins if an engine answers with `error`. Its own words follow.
pub(crate) const REPORTS_AN_ERROR: &str = "the engine reports an error: ";

/// Signed, so that a cell off the board can be reported as such.
pub(crate) type Pair = [Whole<i64>; 2];

/// A whole number, which a reply may write as `4`, `4.0` or `4e0`.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Whole<T>(pub T);

impl<'de, T: TryFrom<i128>> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WholeVisitor(PhantomData))
    }
}

struct WholeVisitor<T>(PhantomData<T>);

impl<T: TryFrom<i128>> WholeVisitor<T> {
    fn fit<E: de::Error>(self, number: Option<i128>, found: Unexpected<'_>) -> Result<Whole<T>, E> {
        let fitted = number.and_then(|number| number.try_into().ok());
        fitted.map(Whole).ok_or_else(|| E::invalid_value(found, &self))
    }
}

impl<T: TryFrom<i128>> de::Visitor<'_> for WholeVisitor<T> {
    type Value = Whole<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let signed = T::try_from(-1).is_ok();
        f.write_str(if signed { "a whole number" } else { "a whole number from 0 up" })
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Whole<T>, E> {
        self.fit(Some(number.into()), Unexpected::Signed(number))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Whole<T>, E> {
        self.fit(Some(number.into()), Unexpected::Unsigned(number))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Whole<T>, E> {
        self.fit((number.fract() == 0.0).then_some(number as i128), Unexpected::Float(number))
    }
}

/// A connection to an engine, which answers a line with a line.
pub(crate) trait Channel {
    /// Sends `request`, which may be one that `starts` a game, and has `accept` check the reply.
    fn exchange(&self, request: &str, starts: bool, accept: Accept<'_>) -> Result<(), EngineError>;

    /// Takes the latest error off the record.
    fn excuse_error(&self);

    /// Whether the engine's table says that it spawns.
    fn must_spawn(&self) -> bool {
        false
    }
}

pub(crate) type Accept<'a> = &'a mut dyn FnMut(&str) -> Result<(), BadReply>;

pub(crate) struct BadReply {
    pub error: EngineError,
    /// Whether it had the shape of a game, though not of the right one.
    pub is_game: bool,
}

impl dyn Channel + '_ {
    /// Starts a game. `setup` has the fields that are the game's own.
    pub(crate) fn start<Reply: DeserializeOwned, T>(
        &self,
        game: &str,
        setup: impl Serialize,
        accept: impl Fn(Reply) -> Result<T, EngineError>,
    ) -> Result<T, EngineError> {
        self.send(&Start { op: "start", protocol: VERSION, game, setup }, true, accept)
    }

    /// Starts a game at the engine's own opening position.
    pub(crate) fn open<Reply: DeserializeOwned, T>(
        &self,
        game: &str,
        setup: impl Serialize,
        accept: impl Fn(Reply) -> Result<T, EngineError>,
    ) -> Result<T, EngineError> {
        self.send(&Start { op: "new", protocol: VERSION, game, setup }, true, accept)
    }

    /// Sends a request that no engine knows.
    pub(crate) fn ask_unknown(&self, game: &str) -> Result<(), EngineError> {
        let request = Start { op: "no-such-request", protocol: VERSION, game, setup: () };
        self.send(&request, false, |_: de::IgnoredAny| Ok(()))
    }

    pub(crate) fn ask<Reply: DeserializeOwned, T>(
        &self,
        request: &Request,
        accept: impl Fn(Reply) -> Result<T, EngineError>,
    ) -> Result<T, EngineError> {
        self.send(request, false, accept)
    }

    /// Asks for a declared action.
    pub(crate) fn perform<Reply: DeserializeOwned, T>(
        &self,
        action: &str,
        args: &[EngineValue],
        accept: impl Fn(Reply) -> Result<T, EngineError>,
    ) -> Result<T, EngineError> {
        let args = args.iter().map(|arg| arg.0.clone()).collect();
        self.ask(&Request::Do { action: action.to_owned(), args }, accept)
    }

    fn send<Reply: DeserializeOwned, T>(
        &self,
        request: &impl Serialize,
        starts: bool,
        accept: impl Fn(Reply) -> Result<T, EngineError>,
    ) -> Result<T, EngineError> {
        let request = serde_json::to_string(request).expect("a request is plain data");
        let mut accepted = None;
        self.exchange(&request, starts, &mut |line| {
            let reply = read(line).map_err(|error| BadReply { error, is_game: false })?;
            accepted = Some(accept(reply).map_err(|error| BadReply { error, is_game: true })?);
            Ok(())
        })?;
        Ok(accepted.expect("an exchange succeeds only if its reply was accepted"))
    }
}

#[derive(Serialize)]
struct Start<'a, S> {
    op: &'a str,
    protocol: u32,
    game: &'a str,
    #[serde(flatten)]
    setup: S,
}

#[derive(Serialize)]
#[serde(tag = "op", rename_all = "lowercase")]
pub(crate) enum Request {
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
    Do {
        action: String,
        args: Vec<Value>,
    },
}

/// The `values` of a reply. Their shapes matter only to a scenario that reads them.
#[derive(Clone, Default, Deserialize)]
pub(crate) struct Reported(Value);

impl Reported {
    pub(crate) fn get(&self, name: &str) -> Option<EngineValue> {
        self.0.get(name).cloned().map(EngineValue)
    }

    /// Keeps what the reply to a tick said and this one, to a `remove` within that tick, leaves out.
    pub(crate) fn fill_from(&mut self, earlier: &Self) {
        let Value::Object(earlier) = &earlier.0 else { return };
        let mut all = earlier.clone();
        if let Value::Object(later) = &mut self.0 {
            all.append(later);
        }
        self.0 = Value::Object(all);
    }
}

/// What any reply may hold in place of a game.
#[derive(Deserialize)]
struct Refusal {
    unsupported: Option<Value>,
    error: Option<Value>,
}

fn read<Reply: DeserializeOwned>(line: &str) -> Result<Reply, EngineError> {
    // serde would take a list for a struct too.
    if !line.starts_with('{') {
        return Err(EngineError::broken(
            "the engine's reply is not a JSON object; all but replies must go to standard error",
        ));
    }
    let text = |why: &Value| why.as_str().map_or(why.to_string(), str::to_owned);
    let words = |why: Value| excerpt::start(&text(&why));
    // An engine that writes out a fixed struct has these fields in every reply.
    let given = |why: Option<Value>| why.filter(|why| why != "" && why != false);
    let Refusal { error, unsupported } = serde_json::from_str(line).map_err(malformed)?;
    match (given(error), given(unsupported)) {
        (Some(why), _) => {
            let refusal = Some(Box::new(Refused { text: text(&why), reply: line.to_owned() }));
            let error = EngineError::new(format!("{REPORTS_AN_ERROR}{}", words(why)));
            Err(EngineError { refusal, ..error })
        }
        (_, Some(why)) => {
            Err(EngineError::unsupported(format!("the engine does not play this: {}", words(why))))
        }
        _ => serde_json::from_str(line).map_err(malformed),
    }
}

/// Has `accept` take the game that came with `error`, if that is a refusal with cells in `field`. An
/// engine that writes out a fixed struct leaves it empty. Returns the step's error, which is no
/// longer a refusal if that game is flawed.
pub(crate) fn game_in_refusal<Reply: DeserializeOwned>(
    error: EngineError,
    field: &str,
    accept: impl FnOnce(Reply) -> Result<(), EngineError>,
) -> EngineError {
    let has_game = |line: &&str| {
        let reply: Value = serde_json::from_str(line).unwrap_or_default();
        reply[field].as_array().is_some_and(|cells| !cells.is_empty())
    };
    let line = error.refusal.as_ref().map(|it| it.reply.as_str()).filter(has_game);
    match line.map(|line| serde_json::from_str(line).map_err(malformed).and_then(accept)) {
        Some(Err(flaw)) => EngineError::broken(format!("{error}; and with it, {flaw}")),
        _ => error,
    }
}

fn malformed(error: serde_json::Error) -> EngineError {
    let plain_words =
        [(" at line 1 column", ", at column"), ("expected a sequence", "expected a list")];
    let why = plain_words.iter().fold(error.to_string(), |why, (from, to)| why.replace(from, to));
    let flaw = if error.is_data() { "has the wrong shape" } else { "is not JSON on one line" };
    EngineError::broken(format!("the engine's reply {flaw}: {}", excerpt::start(&why)))
}

pub(crate) fn pair(cell: Cell) -> Pair {
    [Whole(cell.row as i64), Whole(cell.col as i64)]
}

/// The cells in the list that a reply calls `field`, all of which lie on the board.
pub(crate) fn cells(field: &str, pairs: &[Pair], size: Size) -> Result<Vec<Cell>, EngineError> {
    let cell = |&[Whole(row), Whole(col)]: &Pair| {
        let cell = row.try_into().ok().zip(col.try_into().ok()).map(|(r, c)| Cell::new(r, c));
        cell.filter(|&cell| size.contains(cell)).ok_or_else(|| {
            EngineError::broken(format!(
                "the engine's `{field}` has ({row},{col}), which is off the {size} board; \
                 cells count from 1"
            ))
        })
    };
    pairs.iter().map(cell).collect()
}

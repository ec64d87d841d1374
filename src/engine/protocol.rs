//! The transport to an engine in another process: a line of JSON goes out, and one comes back.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::transport::{Answer, Transport};
use super::{Codec, Connection, Pair, Request, Terms, pair};
use crate::excerpt::{self, Attachments};
use crate::model::{Action, EngineError, EngineValue, ErrorKind, FirstValues, Mark};

const VERSION: u32 = 1;

/// The processes of one engine.
pub(crate) trait Launcher: Send + Sync {
    /// The command that starts a process.
    fn command(&self) -> String;

    /// A process to play one game on.
    fn connect(&self) -> Box<dyn Channel + '_>;

    /// A process to play many games on, with requests sent ahead.
    fn duplex(&self) -> Option<Box<dyn Duplex + '_>> {
        None
    }

    /// The error for which the launcher has stopped starting processes, if it has.
    fn gave_up(&self) -> Option<&EngineError> {
        None
    }

    /// A launcher of the same engine, whose processes have played no game.
    fn fresh(&self) -> Option<Box<dyn Launcher>> {
        None
    }

    /// Ends the processes that are not in a game, and returns the problems of all that have ended.
    fn finish(&self) -> Disorder {
        Disorder::default()
    }
}

/// What is wrong with an engine's processes, apart from any one game.
#[derive(Clone, Default)]
pub(crate) struct Disorder {
    /// The error of a process that gave more replies than it got requests.
    pub extra_reply: Option<EngineError>,
    /// The warning for a process that ended badly when its input was closed.
    pub bad_exit: Option<String>,
}

/// A connection to a process that answers a line with a line.
pub(crate) trait Channel {
    /// The reply to `request`, which may be one that `starts` a game.
    fn ask(&mut self, request: String, starts: bool) -> Result<&str, EngineError>;

    /// Adds the latest request and reply to `error`, and ends the process if the error is fatal.
    fn explain(&mut self, error: EngineError) -> EngineError;

    /// What the process has written to standard error.
    fn attachments(&self) -> Attachments;
}

/// A channel that also takes several requests at once, after it has answered one.
pub(crate) trait Duplex: Channel + Send {
    fn send(&mut self, lines: &str);

    /// None if no reply comes.
    fn next_reply(&mut self) -> Option<&str>;
}

#[derive(Serialize)]
struct Start<'a, P, R> {
    op: &'a str,
    protocol: u32,
    game: &'a str,
    #[serde(flatten)]
    position: Option<P>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u32>,
    #[serde(flatten)]
    rules: R,
    #[serde(flatten)]
    values: &'a FirstValues,
}

#[derive(Serialize)]
#[serde(tag = "op", rename_all = "lowercase")]
enum Step<'a> {
    Move {
        direction: &'a str,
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
        action: &'a str,
        args: Vec<Value>,
    },
    Ask {
        reading: &'a str,
        args: Vec<&'a Value>,
    },
}

impl<'a> Step<'a> {
    fn of(request: Request<'a>) -> Self {
        match request {
            Request::Act(Action::Move(direction)) => Self::Move { direction: direction.name() },
            Request::Act(&Action::Place(mark, cell)) => {
                let tile = if let Mark::Number(tile) = mark { Some(tile) } else { None };
                Self::Place { cell: pair(cell), tile }
            }
            Request::Act(Action::Do(call)) => {
                let args = call.args.iter().map(|arg| EngineValue::of(arg).0).collect();
                Self::Do { action: &call.name, args }
            }
            Request::Act(Action::Tick | Action::Turn(_)) => {
                unreachable!("a game never sends these")
            }
            Request::Remove(cell) => Self::Remove { cell: pair(cell) },
        }
    }
}

/// The fields that a reply may have in any game.
#[derive(Deserialize)]
struct Envelope {
    unsupported: Option<Value>,
    error: Option<Value>,
    /// The declared readings. Their types are checked only when a scenario reads them.
    #[serde(default)]
    values: Value,
    /// The answer to an `ask`.
    value: Option<Value>,
}

impl Envelope {
    fn read(line: &str) -> Result<Self, EngineError> {
        // serde would take a list for a struct too.
        if !line.starts_with('{') {
            let flaw = "is not a JSON object; all but replies must go to standard error";
            return Err(EngineError::of(ErrorKind::Crashed, format!("the engine's reply {flaw}")));
        }
        serde_json::from_str(line).map_err(malformed)
    }

    /// Reads the reply to a request that the engine must not refuse or decline.
    fn read_accepted(line: &str) -> Result<Self, EngineError> {
        let envelope = Self::read(line)?;
        envelope.objection().map_or(Ok(envelope), Err)
    }

    /// The error, if the reply refuses or declines the request.
    fn objection(&self) -> Option<EngineError> {
        let said = |field: &Option<Value>, kind, lead| {
            // An engine that writes out a fixed struct has these fields in every reply.
            let why = field.as_ref().filter(|&why| why != "" && why != false)?;
            let words = why.as_str().map_or(why.to_string(), str::to_owned);
            let error = EngineError::of(kind, format!("{lead}: {}", excerpt::start(&words)));
            Some(EngineError { words, ..error })
        };
        said(&self.error, ErrorKind::Refused, "the engine reports an error").or(said(
            &self.unsupported,
            ErrorKind::Unsupported,
            "the engine does not play this",
        ))
    }

    fn into_values(self) -> Map<String, Value> {
        if let Value::Object(values) = self.values { values } else { Map::new() }
    }
}

pub(super) struct ProcessTransport<'a> {
    /// In a cell, because a question leaves the game as it is and so takes `&self`.
    channel: RefCell<Box<dyn Channel + 'a>>,
    values: Map<String, Value>,
    /// The latest reply that was no refusal.
    accepted: String,
    /// The field of a reply that holds the board, and whether `accepted` still has the present one.
    cells: &'static str,
    is_current: bool,
}

impl<'a> ProcessTransport<'a> {
    pub(super) fn new(launcher: &'a dyn Launcher, cells: &'static str) -> Self {
        let (values, accepted) = Default::default();
        Self { channel: launcher.connect().into(), values, accepted, cells, is_current: true }
    }

    /// Reads the reply to `ask`. It need not have the board, but must not have another one.
    fn answer(&self, line: &str) -> Result<EngineValue, EngineError> {
        let value = Envelope::read_accepted(line)?.value;
        let board = |line| {
            let board = serde_json::from_str::<Value>(line).unwrap_or_default()[self.cells].take();
            Some(board).filter(|it| it.as_array().is_some_and(|rows| !rows.is_empty()))
        };
        if self.is_current
            && let Some(shown) = board(line)
            && board(&self.accepted).is_some_and(|before| before != shown)
        {
            let cells = self.cells;
            return Err(EngineError::broken(format!(
                "the engine's `{cells}` changed in its reply to `ask`, which must leave the game as it is"
            )));
        }
        value
            .map(EngineValue)
            .ok_or_else(|| EngineError::broken("the engine's reply to `ask` has no `value`"))
    }
}

impl<C: Codec> Transport<C> for ProcessTransport<'_> {
    fn start(&mut self, setup: &C) -> Result<C::Reply, EngineError> {
        let line = self.channel.get_mut().ask(start_line(setup), true)?;
        self.values = Envelope::read_accepted(line)?.into_values();
        line.clone_into(&mut self.accepted);
        if setup.terms().chance.opens { C::read_opening(line) } else { serde_json::from_str(line) }
            .map_err(malformed)
    }

    fn send(&mut self, request: Request<'_>) -> Result<Answer<C::Reply>, EngineError> {
        let line = self.channel.get_mut().ask(json(&Step::of(request)), false)?;
        let envelope = Envelope::read(line)?;
        let game = || serde_json::from_str(line).map_err(malformed);
        let objection = envelope.objection();
        self.is_current = objection.is_none();
        let answer = match objection {
            None => {
                line.clone_into(&mut self.accepted);
                Answer::Done(game()?)
            }
            Some(error) if error.kind == ErrorKind::Unsupported => return Err(error),
            Some(error) => match refusal(error, line, &self.accepted, C::CELLS) {
                error if error.lacks_game => return Ok(Answer::Refused(error, None)),
                error => Answer::Refused(error, Some(game())),
            },
        };
        // If the reply to a refused step or to a `remove` leaves a value out, the previous value
        // stays.
        if matches!((&answer, request), (Answer::Done(_), Request::Act(_))) {
            self.values.clear();
        }
        self.values.append(&mut envelope.into_values());
        Ok(answer)
    }

    fn explain(&mut self, error: EngineError) -> EngineError {
        self.channel.get_mut().explain(error)
    }
}

impl Connection for ProcessTransport<'_> {
    fn value(&self, name: &str) -> Result<Option<EngineValue>, EngineError> {
        Ok(self.values.get(name).cloned().map(EngineValue))
    }

    fn ask(&self, reading: &str, args: &[EngineValue]) -> Result<EngineValue, EngineError> {
        let request = Step::Ask { reading, args: args.iter().map(|arg| &arg.0).collect() };
        let mut channel = self.channel.borrow_mut();
        let answer = channel.ask(json(&request), false).and_then(|line| self.answer(line));
        answer.map_err(|error| channel.explain(error))
    }

    fn attachments(&self) -> Attachments {
        self.channel.borrow().attachments()
    }
}

fn start_line(setup: &impl Codec) -> String {
    let Terms { game, chance, values } = setup.terms();
    let request = Start {
        op: if chance.opens { "new" } else { "start" },
        protocol: VERSION,
        game: &game.name,
        position: (!chance.opens).then(|| setup.position_fields()),
        seed: (chance.plays_a_part() || game.is_declared()).then(|| chance.engine_seed()),
        rules: setup.rule_fields(),
        values,
    };
    json(&request)
}

/// The requests of a game of these `actions`, if no reply calls for another one.
pub(crate) fn requests(setup: &impl Codec, actions: &[Action]) -> Vec<String> {
    let steps = actions.iter().map(|action| json(&Step::of(Request::Act(action))));
    [start_line(setup)].into_iter().chain(steps).collect()
}

fn json(request: &impl Serialize) -> String {
    serde_json::to_string(request).expect("a request is plain data")
}

/// Notes in the `error` of a refusal which fields of the last `accepted` reply its `line` lacks.
fn refusal(error: EngineError, line: &str, accepted: &str, cells: &str) -> EngineError {
    let [now, before] =
        [line, accepted].map(|it| serde_json::from_str::<Value>(it).unwrap_or_default());
    let unsent_in = |before: &Value, now: &Value| -> Vec<String> {
        let given = before.as_object().into_iter().flatten().filter(|(_, it)| !it.is_null());
        given.filter(|(name, _)| now[name].is_null()).map(|(name, _)| name.clone()).collect()
    };
    let mut unsent = unsent_in(&before, &now);
    // What was spawned belongs to the tick before.
    unsent.retain(|name| name != "values" && name != "spawned");
    unsent.extend(unsent_in(&before["values"], &now["values"]));
    // An engine that writes out a fixed struct leaves the list empty in a refusal.
    let lacks_game = now[cells].as_array().is_none_or(Vec::is_empty);
    EngineError { lacks_game, unsent: unsent.into(), ..error }
}

fn malformed(error: serde_json::Error) -> EngineError {
    let plain_words =
        [(" at line 1 column", ", at column"), ("expected a sequence", "expected a list")];
    let why = plain_words.iter().fold(error.to_string(), |why, (from, to)| why.replace(from, to));
    let flaw = if error.is_data() { "has the wrong shape" } else { "is not JSON on one line" };
    let message = format!("the engine's reply {flaw}: {}", excerpt::start(&why));
    EngineError::of(ErrorKind::Crashed, message)
}

//! How a scenario ended: values and places, from which a report draws its diffs.

use super::Picks;
use crate::check::When;
use crate::model::{Cell, Direction, Picture, Value};
use crate::syntax::Span;

#[derive(Clone, Debug)]
pub(crate) enum Outcome {
    Passed,
    /// A random scenario passed, but with no tick.
    Idle,
    Skipped(String),
    Failed(Box<Evidence>),
    /// It failed, as its `xfail` said that it would.
    XFailed(Box<Evidence>),
    /// It has no verdict: a limit was reached, or arithmetic overflowed or divided by zero.
    Error(Box<Evidence>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Passed,
    Skipped,
    Failed,
    XFailed,
    Error,
}

impl Status {
    /// Whether it keeps a run from succeeding.
    pub(crate) fn is_bad(self) -> bool {
        matches!(self, Self::Failed | Self::Error)
    }
}

impl Outcome {
    pub(crate) fn status(&self) -> Status {
        match self {
            Self::Passed | Self::Idle => Status::Passed,
            Self::Skipped(_) => Status::Skipped,
            Self::Failed(_) => Status::Failed,
            Self::XFailed(_) => Status::XFailed,
            Self::Error(_) => Status::Error,
        }
    }

    pub(crate) fn evidence(&self) -> Option<&Evidence> {
        match self {
            Self::Failed(evidence) | Self::XFailed(evidence) | Self::Error(evidence) => {
                Some(evidence)
            }
            Self::Passed | Self::Idle | Self::Skipped(_) => None,
        }
    }

    pub(crate) fn evidence_mut(&mut self) -> Option<&mut Evidence> {
        match self {
            Self::Failed(evidence) | Self::XFailed(evidence) | Self::Error(evidence) => {
                Some(evidence)
            }
            Self::Passed | Self::Idle | Self::Skipped(_) => None,
        }
    }
}

/// All that was wrong when play stopped. Nothing is played after a failure, so there is one moment.
#[derive(Clone, Debug)]
pub(crate) struct Evidence {
    pub failures: Vec<Failure>,
    /// Whether an `xfail` or a baseline may excuse it: the engine did not err, and no blank is open.
    pub excusable: bool,
    /// None if no game was in progress.
    pub now: Option<Frame>,
    /// When and how the game ended, if it takes no more steps.
    pub ending: Option<String>,
    /// The frames before `now`, oldest first.
    pub history: Vec<Frame>,
    /// The `repeat` blocks that were in progress, outermost first.
    pub rounds: Vec<Round>,
    /// Text from outside that helps to understand the failure, each with a title.
    pub attachments: Vec<(String, String)>,
    pub answer_game: Option<AnswerGame>,
    /// What chance made of a case of a random scenario.
    pub picks: Option<Box<Picks>>,
    pub counterexample: Option<Box<Counterexample>>,
    /// How the board of a `symmetric` scenario was turned or mirrored, in words.
    pub orientation: Option<&'static str>,
}

/// The case of a random scenario that failed, as the text of a plain one.
#[derive(Clone, Debug)]
pub(crate) struct Counterexample {
    pub text: String,
    pub seed: u64,
    /// From 1.
    pub case: u64,
    pub cases: u64,
    /// If not, it could not be shrunk either.
    pub fails_again: bool,
}

/// The game of its own that gave the `answer` of a failed check.
#[derive(Clone, Debug)]
pub(crate) struct AnswerGame {
    /// Its last frames, oldest first. There is at least one.
    pub frames: Vec<Frame>,
    pub ending: String,
}

impl Evidence {
    pub(crate) fn before_play(failure: Failure) -> Self {
        Self {
            failures: vec![failure],
            excusable: false,
            now: None,
            ending: None,
            history: Vec::new(),
            rounds: Vec::new(),
            attachments: Vec::new(),
            answer_game: None,
            picks: None,
            counterexample: None,
            orientation: None,
        }
    }

    /// Whether the scenario's own game has no part in what failed.
    pub(crate) fn is_only_about_answer(&self) -> bool {
        let reads_nothing_else = |it: &Failure| matches!(&it.cause, Cause::Condition { readings, .. } if readings.len() == 1);
        self.answer_game.is_some()
            && self.failures.iter().all(|it| it.answer().is_some() && reads_nothing_else(it))
    }

    pub(crate) fn tick(&self) -> u64 {
        self.now.as_ref().map_or(0, |frame| frame.tick)
    }
}

/// The game after its set-up, a tick, a `place` or a `turn`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Frame {
    /// How many frames came before it.
    pub index: u64,
    pub tick: u64,
    /// None after the set-up.
    pub step: Option<Span>,
    /// Which way it went, if the step is a `move`.
    pub direction: Option<Direction>,
    /// The declared action, if that was its tick.
    pub action: Option<String>,
    pub picture: Picture,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Round {
    pub repeat: Span,
    /// From 1.
    pub number: u64,
    pub of: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Failure {
    /// The check or the step.
    pub span: Span,
    pub cause: Cause,
}

impl Failure {
    /// The value of `answer`, if the check read that.
    pub(super) fn answer(&self) -> Option<u64> {
        let Cause::Condition { readings, .. } = &self.cause else { return None };
        match readings.iter().find(|(name, _)| name == "answer")?.1 {
            Value::Number(answer) => answer.try_into().ok(),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Cause {
    /// The board is not the expected one, which is None in a blank.
    Picture(Option<Picture>),
    Body {
        expected: Option<Vec<Cell>>,
        actual: Vec<Cell>,
        /// The board as it would be with the expected body.
        drawn: Option<Picture>,
    },
    Condition {
        /// None in an `expect` and in `run until`.
        watch: Option<When>,
        /// The parts that went the wrong way: of an `and` the false ones, else the whole.
        parts: Vec<Part>,
        /// Each reading in the condition, by name.
        readings: Vec<(String, Value)>,
        /// The cells that the condition speaks of.
        cells: Vec<Cell>,
    },
    /// A step that could not be played, or an error, in a sentence.
    Message(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub span: Span,
    /// The two sides of a comparison.
    pub sides: Option<Sides>,
}

#[derive(Clone, Debug)]
pub(crate) struct Sides {
    pub subject: Span,
    pub left: Value,
    pub symbol: &'static str,
    /// None in a blank.
    pub right: Option<Value>,
}

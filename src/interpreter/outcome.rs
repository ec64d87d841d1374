//! How a scenario ended: values and places, from which a report draws its diffs.

use std::collections::BTreeSet;

use super::{Counts, Log};
use crate::check::When;
use crate::model::{
    Cell, Difference, Direction, EngineError, ErrorKind, Observation, Picture, Transform, Value,
};
use crate::syntax::Span;

#[derive(Clone, Debug)]
pub(crate) enum Outcome {
    Passed {
        /// Whether the board was turned to fit the engine's, so that other directions were tested.
        is_turned: bool,
    },
    /// A random scenario passed.
    Played(Box<Counts>),
    /// With the reason in words.
    Skipped(String, SkipCause),
    Failed(Box<Evidence>),
    /// The scenario failed, as its `xfail` said that it would.
    XFailed(Box<Evidence>),
    /// There is no verdict: a limit was reached, or arithmetic overflowed or divided by zero.
    Error(Box<Evidence>),
}

/// The verdict on a scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// Every check held.
    Passed,
    /// A check or a step failed.
    Failed,
    /// It was not played, or some of its checks could not be tried.
    Skipped,
    /// It failed, as its `xfail` said that it would.
    XFailed,
    /// It has no verdict, as when it reaches a limit.
    Error,
}

/// Why a scenario was skipped. Where several causes apply, the last in this list counts, so that
/// a skip by the engine never hides behind another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SkipCause {
    /// The user said so, as with `skip`.
    User,
    /// The engine's table rules the scenario out.
    Table,
    /// No engine could play it.
    Unplayable,
    /// The scenario was played, but the table says that the engine lacks what a check needs.
    Lacked,
    /// The scenario needs a user's engine, and none was named.
    NoEngine,
    /// The engine leaves out these readings, which checks need.
    LeftOut(Vec<String>),
    /// The engine declined the game, in these words.
    Declined(Box<str>),
}

impl SkipCause {
    /// Whether the skip is the engine's doing. An engine can't grant itself a skip.
    pub(crate) fn is_engines(&self) -> bool {
        *self >= Self::NoEngine
    }

    /// The cause as the JSON report has it.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::User => "user",
            Self::Table | Self::Lacked => "table",
            Self::Unplayable => "unplayable",
            Self::NoEngine => "no-engine",
            Self::LeftOut(_) => "left-out",
            Self::Declined(_) => "declined",
        }
    }
}

impl Status {
    /// Whether a scenario with this status makes the run fail.
    pub(crate) fn is_bad(self) -> bool {
        matches!(self, Self::Failed | Self::Error)
    }
}

impl Outcome {
    /// An error of the whole scenario, which is at `place`.
    pub(crate) fn error(place: Span, message: impl ToString) -> Self {
        let failure = Failure { span: place, cause: Cause::Message(message.to_string()) };
        Self::Error(Box::new(Evidence::before_play(failure)))
    }

    pub(crate) fn status(&self) -> Status {
        match self {
            Self::Passed { .. } | Self::Played(_) => Status::Passed,
            Self::Skipped(..) => Status::Skipped,
            Self::Failed(_) => Status::Failed,
            Self::XFailed(_) => Status::XFailed,
            Self::Error(_) => Status::Error,
        }
    }

    /// Whether the scenario passed on a board that was turned to fit the engine's.
    pub(crate) fn is_turned(&self) -> bool {
        match self {
            Self::Played(counts) => counts.is_turned,
            _ => matches!(self, Self::Passed { is_turned: true }),
        }
    }

    /// Marks a pass as turned. A failure needs no mark, since it is drawn as the engine had it.
    pub(crate) fn note_turning(&mut self) {
        match self {
            Self::Passed { is_turned } => *is_turned = true,
            Self::Played(counts) => counts.is_turned = true,
            _ => {}
        }
    }

    /// What a random scenario played.
    pub(crate) fn counts(&self) -> Option<&Counts> {
        if let Self::Played(counts) = self {
            Some(counts)
        } else {
            self.evidence()?.counts.as_deref()
        }
    }

    /// Gives the outcome of a random scenario the counts of all its cases.
    pub(crate) fn with_counts(mut self, counts: Counts) -> Self {
        if let Self::Played(own) = &mut self {
            **own = counts;
        } else if let Some(evidence) = self.evidence_mut().filter(|_| counts.cases > 0) {
            evidence.counts = Some(Box::new(counts));
        }
        self
    }

    pub(crate) fn evidence(&self) -> Option<&Evidence> {
        match self {
            Self::Failed(evidence) | Self::XFailed(evidence) | Self::Error(evidence) => {
                Some(evidence)
            }
            Self::Passed { .. } | Self::Played(_) | Self::Skipped(..) => None,
        }
    }

    /// The error that ended the play, if an engine had one.
    pub(crate) fn engine_error(&self) -> Option<&EngineError> {
        self.evidence()?.engine_error.as_deref()
    }

    pub(crate) fn ends_in(&self, kind: ErrorKind) -> bool {
        self.engine_error().is_some_and(|error| error.kind == kind)
    }

    pub(crate) fn evidence_mut(&mut self) -> Option<&mut Evidence> {
        match self {
            Self::Failed(evidence) | Self::XFailed(evidence) | Self::Error(evidence) => {
                Some(evidence)
            }
            Self::Passed { .. } | Self::Played(_) | Self::Skipped(..) => None,
        }
    }
}

/// All that was wrong when play stopped. Nothing is played after a failure, so there is one moment.
#[derive(Clone, Debug, Default)]
pub(crate) struct Evidence {
    pub failures: Vec<Failure>,
    /// Whether an `xfail` or a baseline may excuse it: the engine did not err, and no blank is open.
    pub excusable: bool,
    /// None if no game was in progress.
    pub now: Option<Frame>,
    /// When and how the game ended, if it takes no more steps.
    pub ending: Option<String>,
    /// The frames before `now`, oldest first. If a step was refused or broke off, the last of them
    /// has the index of `now`.
    pub history: Vec<Frame>,
    /// The `repeat` blocks that were in progress, outermost first.
    pub rounds: Vec<Round>,
    /// Text from outside that helps to understand the failure, each with a title.
    pub attachments: Vec<(String, String)>,
    pub answer_game: Option<AnswerGame>,
    /// The error that ended the play, if an engine had one.
    pub engine_error: Option<Box<EngineError>>,
    pub disagreement: Option<Box<Disagreement>>,
    /// The actions played. Only an observed play with generated actions has a log.
    pub log: Option<Box<Log>>,
    /// What a random scenario played, up to its failure.
    pub counts: Option<Box<Counts>>,
    pub counterexample: Option<Box<Counterexample>>,
    /// How the board of a `symmetric` scenario was turned or mirrored, in words.
    pub orientation: Option<&'static str>,
    /// Each check that fails in any orientation or case, with that orientation. Empty unless they
    /// were looked for.
    pub all_failed: BTreeSet<(Span, Option<&'static str>)>,
    /// Whether time ran out before `all_failed` was complete.
    pub lacks_some_failures: bool,
    /// From the scenario's cells, which conditions name, to those of the boards that are drawn.
    pub placement: Option<Box<Transform>>,
}

/// How a game went differently on the two engines.
#[derive(Clone, Debug)]
pub(crate) struct Disagreement {
    /// What the second engine showed, or the first one if the second broke.
    pub expected: Observation,
    /// None if an engine refused a step or broke on it.
    pub difference: Option<Difference>,
}

/// The case of a random scenario that failed, as the text of a plain one.
#[derive(Clone, Debug)]
pub(crate) struct Counterexample {
    pub text: String,
    pub seed: u64,
    /// From 1.
    pub case: u64,
    pub cases: u64,
    pub shrinking: Shrinking,
}

/// How far a failed game was shrunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shrinking {
    Done,
    /// The time ran out, with a game that fails.
    CutShort,
    /// There was no time, so the game was only written out.
    NotBegun,
    /// The game was written out, and not seen to fail again.
    Unrepeatable,
}

impl Shrinking {
    /// Whether the game was played again as it is written out, and failed.
    pub(crate) fn fails_again(self) -> bool {
        matches!(self, Self::Done | Self::CutShort)
    }
}

/// The separate game that gave the `answer` of a failed check.
#[derive(Clone, Debug)]
pub(crate) struct AnswerGame {
    /// Its last frames, oldest first. There is at least one.
    pub frames: Vec<Frame>,
    pub ending: String,
}

impl Evidence {
    pub(crate) fn before_play(failure: Failure) -> Self {
        Self { failures: vec![failure], ..Self::default() }
    }

    /// The engine's error, if it had one, and all that came with the failure.
    pub(crate) fn of_engine(&self) -> Vec<(String, String)> {
        let error = self.engine_error.iter().map(|it| ("error".to_owned(), it.to_string()));
        error.chain(self.attachments.clone()).collect()
    }

    /// Adds a note to a failure that did not come again in a fresh process.
    pub(crate) fn blame_earlier_game(&mut self) {
        let text = "In a fresh process, the scenario did not fail in this way. The failure depends on an earlier game\n\
                    in the same process, or on chance. Make `start` and `new` reset all of the engine's state.";
        self.attachments
            .insert(0, ("this failure needs more than this scenario".to_owned(), text.to_owned()));
        self.excusable = false;
    }

    /// Whether the scenario's own game has no part in what failed.
    pub(crate) fn is_only_about_answer(&self) -> bool {
        let reads_nothing_else = |it: &Failure| matches!(&it.cause, Cause::Condition { readings, .. } if readings.len() == 1);
        self.answer_game.is_some()
            && self.failures.iter().all(|it| it.answer().is_some() && reads_nothing_else(it))
    }

    /// The first thing in which the two engines' games differed.
    pub(crate) fn difference(&self) -> Option<&Difference> {
        self.disagreement.as_ref()?.difference.as_ref()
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
    /// Which way the step went, if it is a `move`.
    pub direction: Option<Direction>,
    /// Whether a `play` chose the step's action, and the action with its arguments if it is declared.
    pub is_drawn: bool,
    pub drawn_action: Option<String>,
    pub picture: Picture,
    /// Each reading that takes no argument and was given, by name.
    pub readings: Vec<(String, Value)>,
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
    /// A layer or a kept picture is not the expected one.
    Layer { name: String, expected: Option<Picture>, actual: Picture },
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

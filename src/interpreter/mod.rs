//! The one loop that plays a scenario on an engine, and beside it on a second one. No I/O, no colour.

mod calls;
mod counts;
mod engines;
mod evaluate;
mod explain;
mod history;
mod log;
mod observer;
mod outcome;
mod player;
mod random_play;
mod record;
mod reference;
mod refusal;
mod run;
mod solver;
mod start;
mod watches;

pub(crate) use counts::Counts;
pub(crate) use engines::Interpreter;
pub(crate) use log::Log;
pub(crate) use observer::{CheckResult, Observer, PlayState};
pub use outcome::Status;
pub(crate) use outcome::{
    AnswerGame, Cause, Counterexample, Disagreement, Evidence, Failure, Frame, Outcome, Part,
    Round, Shrinking, Sides, SkipCause,
};
pub(crate) use solver::{answer_only, check_answer};

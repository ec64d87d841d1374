//! What has gone wrong in a play, and the outcome that follows from it.

use super::reference::of_other_engine;
use super::{
    Cause, Counts, Disagreement, Evidence, Failure, Log, Outcome, PlayState, Round, SkipCause,
};
use crate::check::Scenario;
use crate::excerpt::Attachments;
use crate::model::{EngineError, Fault};
use crate::syntax::Span;

/// Play has ended early. The [`Record`] says why.
pub(super) struct Stop;

pub(super) type Flow = Result<(), Stop>;

#[derive(Default)]
pub(super) struct Record {
    pub failures: Vec<Failure>,
    pub rounds: Vec<Round>,
    /// Why checks could not be tried, each reason once.
    untried: Vec<Fault>,
    /// Whether the table's `max-ticks` ended a `play` that had a goal.
    pub is_out_of_ticks: bool,
    pub notes: Attachments,
    pub counts: Counts,
    erred: bool,
    pub is_inexcusable: bool,
    pub engine_error: Option<Box<EngineError>>,
    pub disagreement: Option<Disagreement>,
    pub log: Option<Log>,
    /// How often a `play` was reached.
    pub plays: usize,
}

impl Record {
    /// Stops play if anything has failed.
    pub(super) fn proceed(&self) -> Flow {
        if self.failures.is_empty() { Ok(()) } else { Err(Stop) }
    }

    pub(super) fn say(&mut self, span: Span, message: String) {
        self.failures.push(Failure { span, cause: Cause::Message(message) });
    }

    pub(super) fn not_tried(&mut self, fault: Fault) {
        if self.untried.iter().all(|known| known.to_string() != fault.to_string()) {
            self.untried.push(fault);
        }
    }

    /// The outcome of a play in which nothing failed, and something was not tried.
    fn skip(&self, state: Option<&PlayState<'_>>) -> Outcome {
        let name = |fault: &Fault| {
            if let Fault::LeftOut(name) = fault { Some(name.clone()) } else { None }
        };
        let is_lacked = |name: &String| state.is_some_and(|it| it.game().engine.lacks(name));
        let (lacked, left_out): (Vec<_>, Vec<_>) =
            self.untried.iter().filter_map(name).partition(is_lacked);
        let cause = match (left_out.is_empty(), lacked.is_empty() && !self.is_out_of_ticks) {
            (false, _) => SkipCause::LeftOut(left_out),
            (true, false) => SkipCause::Lacked,
            (true, true) => SkipCause::Unplayable,
        };
        let reasons: Vec<_> = self.untried.iter().map(Fault::to_string).collect();
        Outcome::Skipped(reasons.join("; "), cause)
    }

    #[cold]
    pub(super) fn fault(&mut self, span: Span, fault: Fault) -> Stop {
        match fault {
            Fault::Untried(_) | Fault::LeftOut(_) => self.not_tried(fault),
            Fault::NotAllowed(message) => self.say(span, message),
            Fault::Error(message) => {
                self.erred = true;
                self.say(span, message);
            }
            Fault::Engine(error) => {
                self.say(span, error.message.clone());
                (self.engine_error, self.is_inexcusable) = (Some(error), true);
            }
        }
        Stop
    }

    pub(super) fn outcome(mut self, scenario: &Scenario, state: Option<&PlayState<'_>>) -> Outcome {
        let blank = if self.failures.is_empty() { None } else { scenario.first_blank() };
        // Without a game no check or step was reached, so none failed as expected.
        let excusable = !self.is_inexcusable
            && self.disagreement.is_none()
            && state.is_some()
            && blank.is_none();
        if let Some(blank) = blank.filter(|_| scenario.xfail.is_some())
            && self.failures.iter().all(|failure| failure.span != blank)
        {
            self.say(blank, "`xfail` does not excuse this blank".to_owned());
        }
        let counts = scenario.random.as_ref().map(|_| {
            let mut counts = std::mem::take(&mut self.counts);
            (counts.cases, counts.ticks) = (1, state.map_or(0, PlayState::tick));
            Box::new(counts)
        });
        let verdict: fn(Box<Evidence>) -> Outcome =
            match (&scenario.xfail, self.failures.is_empty(), self.untried.is_empty()) {
                (_, true, false) => return self.skip(state),
                (None, true, true) => {
                    return counts.map_or(Outcome::Passed { is_turned: false }, Outcome::Played);
                }
                (Some((span, _)), true, true) => {
                    self.say(*span, "this `xfail` is out of date: every check held".to_owned());
                    Outcome::Failed
                }
                _ if self.erred => Outcome::Error,
                (Some(_), ..) if excusable => Outcome::XFailed,
                _ => Outcome::Failed,
            };
        let of_error = self.engine_error.iter().flat_map(|error| error.attachments.clone());
        let of_engine = state.into_iter().flat_map(|state| state.game().attachments());
        let of_other = state.and_then(PlayState::reference).map(|game| game.attachments());
        let attachments = self
            .notes
            .into_iter()
            .chain(of_error)
            .chain(of_engine)
            .chain(of_other_engine(of_other.unwrap_or_default()));
        verdict(Box::new(Evidence {
            failures: self.failures,
            excusable,
            now: state.map(PlayState::frame),
            ending: state.and_then(|state| state.evaluator.game.ending()),
            rounds: self.rounds,
            attachments: attachments.collect(),
            engine_error: self.engine_error,
            disagreement: self.disagreement.map(Box::new),
            log: self.log.map(|log| Box::new(Log { plays: self.plays, ..log })),
            counts,
            ..Evidence::default()
        }))
    }
}

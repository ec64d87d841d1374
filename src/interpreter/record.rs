//! What has gone wrong in a play, and the outcome that follows from it.

use super::{Cause, Evidence, Failure, Outcome, PlayState, Round};
use crate::check::Scenario;
use crate::model::Fault;
use crate::syntax::Span;

/// Play has ended early. The [`Record`] says why.
pub(super) struct Stop;

pub(super) type Flow = Result<(), Stop>;

#[derive(Default)]
pub(super) struct Record {
    pub failures: Vec<Failure>,
    pub rounds: Vec<Round>,
    /// Why checks could not be tried, each reason once.
    untried: Vec<&'static str>,
    erred: bool,
    pub engine_erred: bool,
}

impl Record {
    pub(super) fn proceed(&self) -> Flow {
        if self.failures.is_empty() { Ok(()) } else { Err(Stop) }
    }

    pub(super) fn say(&mut self, span: Span, message: String) {
        self.failures.push(Failure { span, cause: Cause::Message(message) });
    }

    pub(super) fn not_tried(&mut self, reason: &'static str) {
        if !self.untried.contains(&reason) {
            self.untried.push(reason);
        }
    }

    #[cold]
    pub(super) fn fault(&mut self, span: Span, fault: Fault) -> Stop {
        match fault {
            Fault::Untried(reason) => self.not_tried(reason),
            Fault::Refused(message) => self.say(span, message),
            Fault::Error(message) => {
                self.erred = true;
                self.say(span, message);
            }
            Fault::Engine(error) => {
                self.engine_erred = true;
                self.say(span, error.message);
            }
        }
        Stop
    }

    pub(super) fn outcome(mut self, scenario: &Scenario, state: Option<&PlayState<'_>>) -> Outcome {
        let blank = if self.failures.is_empty() { None } else { scenario.first_blank() };
        // Without a game no check or step was reached, so none failed as expected.
        let excusable = !self.engine_erred && state.is_some() && blank.is_none();
        if let Some(blank) = blank.filter(|_| scenario.xfail.is_some())
            && self.failures.iter().all(|failure| failure.span != blank)
        {
            self.say(blank, "`xfail` does not excuse this blank".to_owned());
        }
        let is_idle = scenario.random.as_ref().is_some_and(|random| random.needs_a_tick)
            && state.is_some_and(|state| state.tick() == 0);
        let verdict: fn(Box<Evidence>) -> Outcome =
            match (&scenario.xfail, self.failures.is_empty(), self.untried.is_empty()) {
                (_, true, false) => return Outcome::Skipped(self.untried.join("; ")),
                (None, true, true) if is_idle => return Outcome::Idle,
                (None, true, true) => return Outcome::Passed,
                (Some((span, _)), true, true) => {
                    self.say(*span, "this `xfail` is out of date: every check held".to_owned());
                    Outcome::Failed
                }
                _ if self.erred => Outcome::Error,
                (Some(_), ..) if excusable => Outcome::XFailed,
                _ => Outcome::Failed,
            };
        verdict(Box::new(Evidence {
            failures: self.failures,
            excusable,
            now: state.map(PlayState::frame),
            ending: state.and_then(|state| state.evaluator.game.ending()),
            history: Vec::new(),
            rounds: self.rounds,
            attachments: Vec::new(),
            answer_game: None,
            picks: None,
            counterexample: None,
            orientation: None,
        }))
    }
}

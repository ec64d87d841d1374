//! What has gone wrong in a play, and the outcome that follows from it.

use super::reference::of_other_engine;
use super::{Cause, Disagreement, Evidence, Failure, Log, Outcome, PlayState, Round, SkipCause};
use crate::check::Scenario;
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
    untried: Vec<&'static str>,
    erred: bool,
    pub is_inexcusable: bool,
    pub engine_error: Option<Box<EngineError>>,
    pub disagreement: Option<Disagreement>,
    pub log: Option<Log>,
    /// How often a `play` was reached, and whether play stopped in an action of the last one.
    pub plays: usize,
    pub cut_short: bool,
}

impl Record {
    pub(super) fn new(log: Option<Log>) -> Self {
        Self { log, ..Self::default() }
    }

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
        let is_idle = scenario.random.as_ref().is_some_and(|random| random.needs_a_tick)
            && state.is_some_and(|state| state.tick() == 0);
        let verdict: fn(Box<Evidence>) -> Outcome =
            match (&scenario.xfail, self.failures.is_empty(), self.untried.is_empty()) {
                (_, true, false) => {
                    return Outcome::Skipped(self.untried.join("; "), SkipCause::Untried);
                }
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
        let of_error = self.engine_error.iter().flat_map(|error| error.attachments.clone());
        let of_engine = state.into_iter().flat_map(|state| state.game().attachments());
        let of_other = state.and_then(PlayState::reference).map(|game| game.attachments());
        let attachments =
            of_error.chain(of_engine).chain(of_other_engine(of_other.unwrap_or_default()));
        let log = self.log.map(|log| Log { plays: self.plays, cut_short: self.cut_short, ..log });
        verdict(Box::new(Evidence {
            failures: self.failures,
            excusable,
            now: state.map(PlayState::frame),
            ending: state.and_then(|state| state.evaluator.game.ending()),
            history: Vec::new(),
            rounds: self.rounds,
            attachments: attachments.collect(),
            answer_game: None,
            engine_error: self.engine_error,
            disagreement: self.disagreement.map(Box::new),
            log: log.map(Box::new),
            counterexample: None,
            orientation: None,
            placement: None,
        }))
    }
}

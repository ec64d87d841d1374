//! The engine that scenarios are played on. `run`, `trace` and `--update` all play through it.

use crate::capabilities::{self, OwnRules, Tables};
use crate::check::Scenario;
use crate::interpreter::{self, Cause, Evidence, Failure, Observer, Outcome};
use crate::model::{Backend, Limits};
use crate::process::engine::Pool;

/// By default the built-in engine, which plays everything.
#[derive(Default)]
pub(crate) struct Engine {
    /// None for the built-in engine.
    pub pool: Option<Pool>,
    /// A second engine, which must show the same in [`Self::run`].
    pub against: Option<Pool>,
    pub plays: Tables,
}

pub(crate) struct Played {
    pub outcome: Outcome,
    /// Whether the engine crashed, hung, or answered with an error or with nonsense.
    pub engine_broke: bool,
}

impl Engine {
    /// A failure comes with up to `frames` of the boards that led to it.
    pub(crate) fn run(&self, scenario: &Scenario, limits: Limits, frames: usize) -> Outcome {
        let play = |it: &Scenario, on: Backend<'_>| {
            let Some(other) = &self.against else {
                return interpreter::run(it, on, limits, frames);
            };
            let process = other.lend();
            let channel = OwnRules::new(&process, it.game(), self.plays.of(it.game()));
            let beside = Some(Backend::Process(&channel));
            let mut outcome = interpreter::run_against(it, on, beside, limits, frames);
            if let Some(evidence) = outcome.evidence_mut() {
                if engines_differ_in_picture(it, evidence) {
                    let (own, other) = (self.name(), other.command());
                    let text = format!(
                        "`actual` is the board of {own}.\n`expected` is that of `{other}`."
                    );
                    evidence.attachments.push(("the engines differ".to_owned(), text));
                }
                let said = process.attachments().into_iter();
                let said = said.map(|(title, text)| (format!("{title} of the other engine"), text));
                evidence.attachments.extend(said);
            }
            outcome
        };
        self.play(scenario, limits, play).outcome
    }

    /// Plays the first game of `scenario`, and tells `observer` of every tick and check.
    pub(crate) fn observe(
        &self,
        scenario: &Scenario,
        limits: Limits,
        observer: &mut impl Observer,
    ) -> Played {
        self.play(scenario.first_game().as_ref().unwrap_or(scenario), limits, |it, on| {
            interpreter::observe(it, on, limits, observer)
        })
    }

    fn play(
        &self,
        scenario: &Scenario,
        limits: Limits,
        mut play: impl FnMut(&Scenario, Backend<'_>) -> Outcome,
    ) -> Played {
        let mut engine_broke = false;
        let outcome = self.plays.play(scenario, limits, self.pool.is_some(), |scenario| {
            let Some(pool) = &self.pool else { return play(scenario, Backend::BuiltIn) };
            let process = pool.lend();
            let channel = OwnRules::new(&process, scenario.game(), self.plays.of(scenario.game()));
            let mut outcome = play(scenario, Backend::Process(&channel));
            let expected = matches!(outcome, Outcome::XFailed(_));
            if let Some(evidence) = outcome.evidence_mut() {
                evidence.attachments.splice(..0, process.attachments());
                engine_broke = !expected && process.erred();
                if process.declined() {
                    capabilities::add_help(
                        "The engine declined a step.",
                        scenario.game(),
                        evidence,
                    );
                }
            }
            outcome
        });
        Played { outcome, engine_broke }
    }

    /// The engine in words, as in "values from the built-in engine".
    pub(crate) fn name(&self) -> String {
        match &self.pool {
            None => "the built-in engine".to_owned(),
            Some(pool) => format!("the engine `{}`", pool.command()),
        }
    }
}

/// A picture that no check of the scenario expects is that of the other engine.
fn engines_differ_in_picture(scenario: &Scenario, evidence: &Evidence) -> bool {
    evidence.failures.iter().any(|Failure { span, cause }| {
        matches!(cause, Cause::Picture(_))
            && scenario.checks().all(|(check, _)| check.span != *span)
    })
}

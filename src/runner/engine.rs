//! The engine that scenarios are played on. `run`, `trace` and `--update` all play through it.

use crate::check::Scenario;
use crate::interpreter::{self, Observer, Outcome};
use crate::model::{Backend, Limits};
use crate::process::engine::Pool;

pub(crate) enum Engine {
    BuiltIn,
    Outside(Pool),
}

pub(crate) struct Played {
    pub outcome: Outcome,
    /// Whether the engine crashed, hung, or answered with an error or with nonsense.
    pub engine_broke: bool,
}

impl Engine {
    /// A failure comes with up to `frames` of the boards that led to it.
    pub(crate) fn run(&self, scenario: &Scenario, limits: Limits, frames: usize) -> Outcome {
        self.play(|on| interpreter::run(scenario, on, limits, frames)).outcome
    }

    /// Plays `scenario` once, and tells `observer` of every tick and check.
    pub(crate) fn observe(
        &self,
        scenario: &Scenario,
        limits: Limits,
        observer: &mut impl Observer,
    ) -> Played {
        self.play(|on| interpreter::observe(scenario, on, limits, observer))
    }

    fn play(&self, play: impl FnOnce(Backend<'_>) -> Outcome) -> Played {
        let Self::Outside(pool) = self else {
            return Played { outcome: play(Backend::BuiltIn), engine_broke: false };
        };
        let process = pool.lend();
        let (mut outcome, mut engine_broke) = (play(Backend::Process(&process)), false);
        let expected = matches!(outcome, Outcome::XFailed(_));
        if let Some(evidence) = outcome.evidence_mut() {
            evidence.attachments = process.attachments();
            engine_broke = !expected && process.erred();
        }
        Played { outcome, engine_broke }
    }

    /// The engine in words, as in "values from the built-in engine".
    pub(crate) fn name(&self) -> String {
        match self {
            Self::BuiltIn => "the built-in engine".to_owned(),
            Self::Outside(pool) => format!("the engine `{}`", pool.command()),
        }
    }
}

//! The engine that scenarios are played on. `run`, `trace` and `--update` all play through it.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::wire::{Tap, Wire};
use crate::capabilities::{Tables, Tester};
use crate::check::Scenario;
use crate::engine::{Backend, Disorder, Launcher, Link};
use crate::interpreter::{Interpreter, Observer, Outcome};
use crate::model::{Difference, Limits};
use crate::search::random;

/// The default is the built-in engine, with no `[plays]` table.
#[derive(Default)]
pub(crate) struct Engine {
    /// None for the built-in engine.
    pub pool: Option<Box<dyn Launcher>>,
    /// A second engine, which must show the same game as the first.
    pub against: Option<Box<dyn Launcher>>,
    pub plays: Tables,
    /// Whether each scenario gets processes of its own.
    pub isolates: bool,
    /// Whether a scenario is played on after a failure, in its other orientations and cases.
    pub lists_all_failures: bool,
    /// How many plain scenarios have failed.
    pub failures: AtomicUsize,
}

/// How many failures are played again in a fresh process, to confirm them.
const CONFIRMED: usize = 10;

impl Engine {
    /// A failure comes with up to `frames` of the boards that led to it.
    pub(crate) fn run(&self, scenario: &Scenario, limits: Limits, frames: usize) -> Outcome {
        let tester = Tester { frames, ..self.tester(scenario, limits) };
        let mut outcome = match self.isolates {
            true => tester.alone(scenario, |tester| random::test(tester, scenario)),
            false => random::test(&tester, scenario),
        };
        let is_plain_failure = matches!(outcome, Outcome::Failed(_)) && scenario.random.is_none();
        if is_plain_failure && !self.isolates && self.failures.fetch_add(1, Relaxed) < CONFIRMED {
            outcome = random::confirm(&tester, scenario, outcome);
        }
        let has_several_plays = scenario.random.is_some() || scenario.symmetric.is_on();
        if let Outcome::Failed(evidence) = &mut outcome
            && evidence.excusable
            && has_several_plays
            && self.lists_all_failures
        {
            random::add_all_failures(&tester, scenario, evidence);
        }
        if let (Some(other), Some(evidence)) = (&self.against, outcome.evidence_mut())
            && evidence.difference() == Some(&Difference::Picture)
        {
            let (own, other) = (self.name(), other.command());
            let text = format!("`actual` is the board of {own}.\n`expected` is that of `{other}`.");
            evidence.attachments.push(("the engines differ".to_owned(), text));
        }
        outcome
    }

    /// Plays the first game of `scenario`, and tells `observer` of every tick and check.
    pub(crate) fn observe(
        &self,
        scenario: &Scenario,
        limits: Limits,
        observer: &mut dyn Observer,
    ) -> Outcome {
        self.observe_tapped(scenario, limits, observer, None)
    }

    /// Like [`Self::observe`], but also records the first engine's requests and replies in `wire`.
    pub(super) fn observe_tapped(
        &self,
        scenario: &Scenario,
        limits: Limits,
        observer: &mut dyn Observer,
        wire: Option<&Wire>,
    ) -> Outcome {
        let tap = self.pool.as_deref().zip(wire).map(|(launcher, wire)| Tap { launcher, wire });
        let mut tester = self.tester(scenario, limits);
        let engine = &mut tester.interpreter.engine;
        *engine = engine.through(tap.as_ref().map(|tap| tap as _));
        random::observe(&tester, scenario, observer)
    }

    /// Like [`Self::observe`], but in a fresh process. None if no engine is a process.
    pub(crate) fn observe_alone(
        &self,
        scenario: &Scenario,
        limits: Limits,
        observer: &mut dyn Observer,
    ) -> Option<Outcome> {
        let tester = Some(self.tester(scenario, limits)).filter(Tester::has_processes)?;
        Some(tester.alone(scenario, |tester| random::observe(tester, scenario, observer)))
    }

    /// Ends the processes of both engines.
    pub(crate) fn finish(&self) -> Vec<Disorder> {
        self.pool.iter().chain(&self.against).map(|pool| pool.finish()).collect()
    }

    fn tester(&self, scenario: &Scenario, limits: Limits) -> Tester<'_> {
        let table = self.plays.of(scenario.game());
        let [own, reference] = [&self.pool, &self.against]
            .map(|pool| pool.as_deref().map(|pool| Backend::users(Link::Process(pool), table)));
        let alone = Interpreter::new(own.unwrap_or(Backend::BuiltIn), limits);
        Tester::new(Interpreter { reference, ..alone }, table)
    }

    /// The engine in words, as in "values from the built-in engine".
    pub(crate) fn name(&self) -> String {
        match &self.pool {
            None => "the built-in engine".to_owned(),
            Some(pool) => format!("the engine `{}`", pool.command()),
        }
    }
}

//! Plays a scenario for the editor: on the built-in engines, briefly, and past failed checks.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crate::check::Scenario;
use crate::interpreter::{CheckResult, Evidence, Observer, Outcome, PlayState};
use crate::model::Limits;
use crate::runner::Engine;
use crate::syntax::Span;

pub(super) const SCENARIO_TIME: Duration = Duration::from_millis(200);
/// No further scenario of a file is started after this long.
pub(super) const FILE_TIME: Duration = Duration::from_secs(2);

/// The limits for each of this many scenarios, when all must be played.
pub(super) fn limits(scenarios: usize) -> Limits {
    let time = SCENARIO_TIME.min(FILE_TIME.div_f64(scenarios.max(1) as f64));
    Limits { time, ..Limits::default() }
}

/// Returns the outcome, or None if time ran out.
pub(super) fn observe(
    engine: &Engine,
    scenario: &Scenario,
    observer: &mut dyn Observer,
) -> Option<Outcome> {
    let started = Instant::now();
    let outcome = engine.observe(scenario, limits(1), observer);
    let late = matches!(outcome, Outcome::Error(_)) && started.elapsed() > SCENARIO_TIME;
    (!late).then_some(outcome)
}

/// Plays with a longer time limit, so as to reach a state that an earlier play reached.
pub(super) fn observe_again(engine: &Engine, scenario: &Scenario, observer: &mut dyn Observer) {
    engine.observe(scenario, Limits { time: 4 * SCENARIO_TIME, ..limits(1) }, observer);
}

pub(super) fn why_skipped(engine: &Engine, scenario: &Scenario) -> Option<String> {
    match observe(engine, scenario, &mut OnlyStart)? {
        Outcome::Skipped(why, _) => Some(why),
        _ => None,
    }
}

/// Ends a play as soon as it has begun, which is enough to learn whether it is skipped.
struct OnlyStart;

impl Observer for OnlyStart {
    fn changed(&mut self, _: &mut PlayState<'_>) -> ControlFlow<()> {
        ControlFlow::Break(())
    }
}

pub(super) struct Played {
    /// In the order in which they happened. A check that fails often counts once.
    pub failures: Vec<Evidence>,
    pub finished: bool,
}

/// An `xfail` scenario has failures only when all its checks held.
pub(super) fn failures(engine: &Engine, scenario: &Scenario) -> Played {
    let mut first = FirstFailures::default();
    let outcome = match scenario.xfail {
        // It may fail in an orientation or a case that is not played here.
        Some(_) if scenario.symmetric.is_on() || scenario.random.is_some() => {
            return Played { failures: Vec::new(), finished: true };
        }
        Some(_) => observe(engine, scenario, &mut ()),
        None => observe(engine, scenario, &mut first),
    };
    let mut failures: Vec<_> = first.0.into_values().collect();
    failures.sort_by_key(|evidence| evidence.now.as_ref().map(|now| now.index));
    let finished = outcome.is_some();
    if let Some(Outcome::Failed(last) | Outcome::Error(last)) = outcome {
        failures.push(*last);
    }
    Played { failures, finished }
}

#[derive(Default)]
struct FirstFailures(BTreeMap<Span, Evidence>);

impl Observer for FirstFailures {
    fn plays_on(&self) -> bool {
        true
    }

    fn tried(&mut self, result: &CheckResult<'_>, state: &mut PlayState<'_>) {
        let Some(failure) = result.failure else { return };
        self.0.entry(failure.span).or_insert_with(|| Evidence {
            now: Some(state.frame()),
            ..Evidence::before_play(failure.clone())
        });
    }
}

//! Makes the case that failed as small as it can be while it fails in the same way.

use std::mem::{Discriminant, discriminant};
use std::time::{Duration, Instant};

use super::cases;
use super::plain::{FailedCase, Plain};
use crate::check::{Scenario, When};
use crate::interpreter::{Cause, Outcome, Status};
use crate::model::shrink::{Round, greedily};
use crate::model::{Budget, Limits};
use crate::syntax::Span;

const TRIES: usize = 4000;
/// A game counts for one more try with each so many steps.
const STEPS_FOR_A_TRY: usize = 100;
/// A try that takes this long has most likely waited for an engine that hangs.
const HANG: Duration = Duration::from_secs(1);
const MOST_HANGS: usize = 4;
/// Each change to a longer game would take too much memory.
const MOST_PICKS: usize = 20_000;
const MOST_PLAYS: usize = 200;

/// What makes two failures the same.
#[derive(PartialEq)]
pub(super) struct Symptom {
    status: Status,
    span: Span,
    cause: Discriminant<Cause>,
    /// The first words of a message. The later ones name cells and ticks.
    words: Vec<String>,
    after_a_tick: bool,
}

impl Symptom {
    pub(super) fn of(outcome: &Outcome) -> Option<Self> {
        let evidence = outcome.evidence()?;
        let failure = evidence.failures.first()?;
        let message = if let Cause::Message(message) = &failure.cause { &message[..] } else { "" };
        let words = message.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        Some(Self {
            status: outcome.status(),
            span: failure.span,
            cause: discriminant(&failure.cause),
            words: words.take(3).map(str::to_owned).collect(),
            after_a_tick: evidence.tick() > 0,
        })
    }

    pub(super) fn is_in(&self, outcome: &Outcome) -> bool {
        Self::of(outcome).as_ref() == Some(self)
    }

    /// Whether something did not come to pass. Any shorter game would fail so too, and show nothing.
    fn is_unreached(&self, scenario: &Scenario, failed: &FailedCase) -> bool {
        scenario.checks().any(|(check, when)| {
            check.span == self.span
                && match when {
                    Some(When::Eventually) => true,
                    Some(When::At(_)) => !self.words.is_empty(),
                    Some(_) => false,
                    None => failed.is_play(check.span),
                }
        })
    }
}

pub(super) struct Shrinker<'a> {
    pub failed: &'a FailedCase,
    pub symptom: &'a Symptom,
    pub limits: Limits,
    /// Plays a plain scenario on the engine under test, and on the built-in one.
    pub under_test: &'a mut dyn FnMut(&Scenario) -> Outcome,
    pub built_in: &'a mut dyn FnMut(&Scenario) -> Outcome,
}

/// A plain case, as it failed.
pub(super) struct Shrunk {
    pub plain: Plain,
    pub scenario: Scenario,
    pub outcome: Outcome,
}

impl Shrinker<'_> {
    /// The smallest that was found. None if `plain` itself does not fail with the symptom.
    pub(super) fn shrink(&mut self, plain: &Plain) -> Option<Shrunk> {
        let (failed, mut smallest) = (self.failed, self.failure(plain)?);
        if plain.picks() > MOST_PICKS || plain.plays() > MOST_PLAYS {
            return Some(smallest);
        }
        // A fault of the engine must not shrink to a game in which the check itself is wrong.
        let blames_engine = !self.fails_on_built_in(&smallest);
        let may_shorten = !self.symptom.is_unreached(&smallest.scenario, failed);
        let mut clock = Budget::new(self.limits);
        let test = |plains: &[Plain]| {
            let mut round = Round { count: 0, last_fails: false, extra_cost: 0 };
            for plain in plains {
                let started = Instant::now();
                let found =
                    self.failure(plain).filter(|it| !(blames_engine && self.fails_on_built_in(it)));
                round.count += 1;
                round.extra_cost += match clock.check_clock() {
                    Err(_) => TRIES,
                    Ok(()) if started.elapsed() > HANG => TRIES / MOST_HANGS,
                    Ok(()) => plain.picks() / STEPS_FOR_A_TRY,
                };
                if let Some(found) = found {
                    (smallest, round.last_fails) = (found, true);
                }
                if round.last_fails || round.extra_cost >= TRIES {
                    break;
                }
            }
            round
        };
        greedily(plain.clone(), TRIES, Plain::weight, |it| failed.simpler(it, may_shorten), test);
        Some(smallest)
    }

    /// None unless it fails with the symptom on the engine under test.
    fn failure(&mut self, plain: &Plain) -> Option<Shrunk> {
        let mut scenario = self.failed.scenario(plain);
        let outcome = play(&mut scenario, self.limits, self.under_test);
        self.symptom.is_in(&outcome).then(|| Shrunk { plain: plain.clone(), scenario, outcome })
    }

    fn fails_on_built_in(&mut self, found: &Shrunk) -> bool {
        self.symptom.is_in(&play(&mut found.scenario.clone(), self.limits, self.built_in))
    }
}

/// One that still leaves something to the engine has cases, and is left at the one that failed.
fn play(
    scenario: &mut Scenario,
    limits: Limits,
    once: &mut dyn FnMut(&Scenario) -> Outcome,
) -> Outcome {
    match scenario.random {
        Some(_) => cases::play(scenario, &mut Budget::new(limits), once).outcome,
        None => once(scenario),
    }
}

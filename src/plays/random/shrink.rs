//! Makes the case that failed as small as it can be while it fails in the same way.

use std::mem::{Discriminant, discriminant};
use std::time::{Duration, Instant};

use super::cases;
use super::plain::{Plain, Template};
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
const MOST_LISTS: usize = 200;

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

    /// Whether something did not come to pass. Any shorter game would fail so too, and show nothing.
    fn is_unreached(&self, scenario: &Scenario, template: &Template) -> bool {
        scenario.checks().any(|(check, when)| {
            check.span == self.span
                && match when {
                    Some(When::Eventually) => true,
                    Some(When::At(_)) => !self.words.is_empty(),
                    Some(_) => false,
                    None => template.is_play(check.span),
                }
        })
    }
}

pub(super) struct Shrinker<'a> {
    pub template: &'a Template,
    pub symptom: &'a Symptom,
    pub limits: Limits,
    /// Plays a plain scenario on the engine under test, and on the built-in one.
    pub under_test: &'a mut dyn FnMut(&Scenario) -> Outcome,
    pub built_in: &'a mut dyn FnMut(&Scenario) -> Outcome,
}

/// The failure of `scenario`, if it has this symptom. The scenario is left at the case that failed.
fn failure(
    scenario: &mut Scenario,
    symptom: &Symptom,
    limits: Limits,
    once: &mut dyn FnMut(&Scenario) -> Outcome,
) -> Option<Outcome> {
    let outcome = match scenario.random {
        Some(_) => cases::play(scenario, &mut Budget::new(limits), once).outcome,
        None => once(scenario),
    };
    (Symptom::of(&outcome).as_ref() == Some(symptom)).then_some(outcome)
}

impl Shrinker<'_> {
    /// The smallest that was found, as it failed. None if `plain` itself does not fail so.
    pub(super) fn shrink(&mut self, plain: Plain) -> Option<(Plain, Scenario, Outcome)> {
        let Self { template, symptom, limits, .. } = *self;
        let mut scenario = template.scenario(&plain);
        let outcome = failure(&mut scenario, symptom, limits, self.under_test)?;
        // A fault of the engine must not shrink to a game in which the check itself is wrong.
        let blames_engine =
            failure(&mut scenario.clone(), symptom, limits, self.built_in).is_none();
        let may_shorten = !symptom.is_unreached(&scenario, template);
        let (mut smallest, mut clock) = ((scenario, outcome), Budget::new(limits));
        let test = |plains: &[Plain]| {
            let mut round = Round { count: 0, last_fails: false, extra_cost: 0 };
            for plain in plains {
                let (mut scenario, started) = (template.scenario(plain), Instant::now());
                let outcome =
                    failure(&mut scenario, symptom, limits, self.under_test).filter(|_| {
                        !blames_engine
                            || failure(&mut scenario.clone(), symptom, limits, self.built_in)
                                .is_none()
                    });
                round.count += 1;
                round.extra_cost += match clock.check_clock() {
                    Err(_) => TRIES,
                    Ok(()) if started.elapsed() > HANG => TRIES / MOST_HANGS,
                    Ok(()) => plain.picks() / STEPS_FOR_A_TRY,
                };
                round.last_fails = outcome.map(|outcome| smallest = (scenario, outcome)).is_some();
                if round.last_fails || round.extra_cost >= TRIES {
                    break;
                }
            }
            round
        };
        let tries =
            if plain.picks() > MOST_PICKS || plain.lists() > MOST_LISTS { 0 } else { TRIES };
        let simpler = |plain: &Plain| template.simpler(plain, may_shorten);
        let plain = greedily(plain, tries, Plain::weight, simpler, test);
        Some((plain, smallest.0, smallest.1))
    }
}

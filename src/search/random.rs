//! Plays a scenario on an engine. A random one is played in many cases, and the first case that
//! fails is shrunk and written out.

use std::sync::Arc;

use super::failed_game::FailedGame;
use super::shrink::{Symptoms, shrink};
use super::{Attempt, counterexample, first_failure};
use crate::capabilities::{Rank, Tester, fit};
use crate::check::Scenario;
use crate::engine::{Backend, Case};
use crate::interpreter::{
    Cause, Counterexample, Evidence, Failure, Interpreter, Observer, Outcome, SkipCause, Status,
};
use crate::model::{Budget, Orientation, Playable};

/// A scenario is skipped if the engine can play none of this many cases.
const FIRST_TRIES: u64 = 50;
/// A case that the engine can't play is replaced, up to this many tries for each that is asked for.
const TRIES_FOR_EACH: u64 = 4;
const SHRINKING_TRIES: usize = 4000;

/// The outcome of `scenario`, with a counterexample if it is random and fails.
pub(crate) fn test(tester: &Tester<'_>, scenario: &Scenario) -> Outcome {
    let Some(mut scenario) = with_cases(tester, scenario) else { return tester.play(scenario) };
    let mut clock = Budget::new(tester.interpreter.limits);
    let (outcome, failed_case) = play_cases(&tester.without_hints(), &mut scenario, &mut clock);
    let (Some(case), Some(random)) = (failed_case, &scenario.random) else { return outcome };
    // A case that used up the time would do so again.
    let tries = clock.check_clock().ok().map(|()| SHRINKING_TRIES);
    let Some(shrunk) = shrunk(tester, &scenario, &outcome, tries) else { return outcome };

    let name = format!("{} (counterexample)", scenario.name);
    let (text, fails_again) = (shrunk.text(&name), shrunk.fails_again);
    let with_hints = fails_again.then(|| tester.play(&shrunk.scenario));
    let mut outcome = with_hints.filter(|it| it.is_like(&shrunk.outcome)).unwrap_or(shrunk.outcome);
    let found = Counterexample { text, seed: random.seed, case, cases: random.cases, fails_again };
    outcome
        .evidence_mut()
        .into_iter()
        .for_each(|it| it.counterexample = Some(found.clone().into()));
    outcome
}

/// The outcome of `scenario`, with no search for a counterexample.
pub(crate) fn verdict(tester: &Tester<'_>, scenario: &Scenario) -> Outcome {
    match with_cases(tester, scenario) {
        Some(mut it) => play_cases(tester, &mut it, &mut Budget::new(tester.interpreter.limits)).0,
        None => tester.play(scenario),
    }
}

/// Plays the first game of `scenario` that its table allows, and tells `observer` of it.
pub(crate) fn observe(
    tester: &Tester<'_>,
    scenario: &Scenario,
    observer: &mut dyn Observer,
) -> Outcome {
    let Some(mut case) = with_cases(tester, scenario) else {
        return tester.observe(scenario, observer);
    };
    let fits = |&index: &u64| {
        case.turn_to_case(index);
        fit(&case, tester.table, Orientation::default(), tester.interpreter.limits).is_ok()
    };
    let first = (0..FIRST_TRIES).find(fits);
    case.turn_to_case(first.unwrap_or(0));
    tester.observe(&case, observer)
}

/// A copy of a random `scenario` whose cases keep to the engine's table. None if it is played once.
fn with_cases(tester: &Tester<'_>, scenario: &Scenario) -> Option<Scenario> {
    let mut random = scenario.random.clone().filter(|_| scenario.skip.is_none())?;
    random.playable = Arc::new(Playable::of(tester.table));
    Some(Scenario { random: Some(random), ..scenario.clone() })
}

/// Returns the outcome, and the number of the case that failed, from 1. The scenario is left at that
/// case. All cases together have the time of `clock`.
fn play_cases(
    tester: &Tester<'_>,
    scenario: &mut Scenario,
    clock: &mut Budget,
) -> (Outcome, Option<u64>) {
    let wanted = scenario.random.as_ref().map_or(1, |random| random.cases);
    let (mut worst, mut any_played) = (None::<(Rank, Outcome)>, false);
    // The first skip of a check stands for the whole scenario, unless a case fails.
    let (mut untried, mut declined) = (None, None);
    let attempts = (0..FIRST_TRIES + TRIES_FOR_EACH * wanted).map_while(|index| {
        if !any_played && index == FIRST_TRIES {
            return None;
        } else if let Err(late) = clock.check_clock() {
            return Some(Attempt::Aborted(late.to_string()));
        }
        scenario.turn_to_case(index);
        let outcome = tester.play(scenario);
        let rank = Rank::of(scenario, &outcome);
        let mut attempt = Attempt::Passed;
        match &outcome {
            _ if rank == Rank::Bad => return Some(Attempt::Failed(outcome)),
            Outcome::Skipped(..) if untried.is_some() => {}
            // If the case can be played without its checks, then one of those was not tried.
            Outcome::Skipped(..)
                if tester.play(&scenario.without_checks()).status() != Status::Skipped =>
            {
                untried = Some(outcome.clone());
            }
            Outcome::Skipped(why, cause) => {
                declined = declined
                    .take()
                    .or((*cause != SkipCause::Table).then(|| (why.clone(), cause.clone())));
                attempt = Attempt::Skipped(why.clone());
            }
            _ => {}
        }
        any_played |= matches!(attempt, Attempt::Passed);
        if worst.as_ref().is_none_or(|(known, _)| rank > *known) {
            worst = Some((rank, outcome));
        }
        Some(attempt)
    });
    let tally = first_failure(attempts, wanted as usize);
    let played = tally.passed as u64;
    let outcome = match (tally.last, worst) {
        (Some(Attempt::Failed(outcome)), _) => return (outcome, Some(played + 1)),
        (Some(Attempt::Aborted(late)), _) => {
            let cause = Cause::Message(format!("{late} after {played} of its {wanted} cases"));
            Outcome::Error(Box::new(Evidence::before_play(Failure {
                span: scenario.place(),
                cause,
            })))
        }
        (_, worst) => {
            let (rank, outcome) = worst.expect("a case was tried");
            let too_few =
                declined.filter(|_| played < wanted && outcome.status() == Status::Passed);
            let too_few = too_few.map(|(why, cause)| {
                Outcome::Skipped(format!("too few of its cases were played: {why}"), cause)
            });
            untried.filter(|_| rank < Rank::XFailed).or(too_few).unwrap_or(outcome)
        }
    };
    (outcome, None)
}

/// A failed game with nothing random left in its actions.
pub(super) struct Shrunk {
    pub scenario: Scenario,
    pub outcome: Outcome,
    /// If not, the game could not be shrunk either, and `outcome` is that of the first failure.
    pub fails_again: bool,
}

impl Shrunk {
    pub(super) fn text(&self, name: &str) -> String {
        let evidence = self.outcome.evidence().expect("the game has failed");
        counterexample::text(&self.scenario, evidence, name)
    }
}

/// The smallest game that was found to fail as `scenario` did in `outcome`. Without `tries` the game
/// is only written out.
pub(super) fn shrunk(
    tester: &Tester<'_>,
    scenario: &Scenario,
    outcome: &Outcome,
    tries: Option<usize>,
) -> Option<Shrunk> {
    let (tester, limits) = (tester.without_hints(), tester.interpreter.limits);
    let game = FailedGame::new(scenario.clone(), outcome.evidence()?);
    // A case that still leaves something to the engine is tried with several seeds.
    let failure = |tester: &Tester<'_>, case: &Case| {
        let mut scenario = game.scenario(case);
        let outcome = match scenario.random {
            Some(_) => play_cases(tester, &mut scenario, &mut Budget::new(limits)).0,
            None => tester.play(&scenario),
        };
        Shrunk { scenario, outcome, fails_again: true }
    };
    let mut forms = game.forms();
    let again = |case: &Case| {
        Some((case.clone(), failure(&tester, case))).filter(|it| it.1.outcome.is_like(outcome))
    };
    let Some((tries, first)) = tries.and_then(|tries| Some((tries, forms.iter().find_map(again)?)))
    else {
        let scenario = game.scenario(&forms.pop()?);
        return Some(Shrunk { scenario, outcome: outcome.clone(), fails_again: false });
    };

    // A fault of the engine must not shrink to a game in which the check itself is wrong.
    let built_in = Tester { interpreter: Interpreter::new(Backend::BuiltIn, limits), ..tester };
    let is_wrong_check = |case: &Case| failure(&built_in, case).outcome.is_like(outcome);
    let (blames_engine, mut clock) = (!is_wrong_check(&first.0), Budget::new(limits));
    let attempt = |cases: &[Case]| {
        if let Err(late) = clock.check_clock() {
            return vec![Attempt::Aborted(late.to_string())];
        }
        let found = failure(&tester, &cases[0]);
        let passes =
            found.outcome.evidence().is_none() || (blames_engine && is_wrong_check(&cases[0]));
        vec![if passes { Attempt::Passed } else { Attempt::Failed(found) }]
    };
    Some(shrink(&game, first, tries, attempt).1)
}

impl Symptoms for Shrunk {
    fn is_like(&self, other: &Self) -> bool {
        self.outcome.is_like(&other.outcome)
    }

    fn is_a_hang(&self) -> bool {
        self.outcome.is_a_hang()
    }
}

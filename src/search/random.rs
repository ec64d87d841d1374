//! Plays a scenario on an engine. A random one is played in many cases, and the first case that
//! fails is shrunk and written out.

use std::cell::Cell;
use std::sync::Arc;

use super::failed_game::FailedGame;
use super::shrink::{Symptoms, shrink};
use super::{Attempt, counterexample, first_failure};
use crate::capabilities::{Rank, Tester, fit};
use crate::check::Scenario;
use crate::engine::{Backend, Case};
use crate::interpreter::{
    Cause, Counterexample, Counts, Evidence, Failure, Interpreter, Observer, Outcome, Shrinking,
    SkipCause, Status,
};
use crate::model::{Budget, Orientation, Playable};

/// A scenario is skipped if its table allows none of this many cases.
const FIRST_TRIES: u64 = 50;
/// A case that the table rules out is replaced, up to this many tries for each that is played.
const TRIES_FOR_EACH: u64 = 4;
const SHRINKING_TRIES: usize = 4000;

/// The outcome of `scenario`, with a counterexample if it is random and fails.
pub(crate) fn test(tester: &Tester<'_>, scenario: &Scenario) -> Outcome {
    let Some(mut scenario) = with_cases(tester, scenario) else { return tester.play(scenario) };
    let mut clock = Budget::new(tester.interpreter.limits);
    let (mut outcome, failed_case) = play_cases(&tester.without_hints(), &mut scenario, &mut clock);
    let (Some(case), Some(random)) = (failed_case, &scenario.random) else { return outcome };
    // A case that used up the time would do so again.
    let tries = clock.check_clock().ok().map(|()| SHRINKING_TRIES);
    let Some(shrunk) = shrunk(tester, &scenario, &outcome, tries) else { return outcome };
    let Some(shrunk) = confirmed(tester, shrunk, &scenario, &outcome) else {
        outcome.evidence_mut().into_iter().for_each(Evidence::blame_earlier_game);
        return outcome;
    };

    let text = shrunk.text(&format!("{} (counterexample)", scenario.name));
    let found = Counterexample {
        text,
        seed: random.seed,
        case,
        cases: random.cases,
        shrinking: shrunk.shrinking,
    };
    let mut outcome = shrunk.outcome.with_counts(outcome.counts().cloned().unwrap_or_default());
    outcome
        .evidence_mut()
        .into_iter()
        .for_each(|it| it.counterexample = Some(found.clone().into()));
    outcome
}

/// The game that `scenario` has `shrunk` to, as it fails in a fresh process. None if neither it nor the
/// `first` failure comes again there.
fn confirmed(
    tester: &Tester<'_>,
    shrunk: Shrunk,
    scenario: &Scenario,
    first: &Outcome,
) -> Option<Shrunk> {
    if shrunk.shrinking == Shrinking::NotBegun {
        return Some(shrunk);
    } else if shrunk.shrinking.fails_again() {
        let outcome = tester.alone(&shrunk.scenario, |it| it.play(&shrunk.scenario));
        if outcome.is_like(&shrunk.outcome) {
            return Some(Shrunk { outcome, ..shrunk });
        }
    }
    if !tester.has_processes() {
        return Some(shrunk);
    }
    // The shrinking may have been misled by what earlier games left, so each try now gets a process.
    let alone = |tester: &Tester<'_>, scenario: &mut Scenario| {
        tester.alone(&scenario.clone(), |tester| play_all(tester, scenario))
    };
    shrunk_by(tester, scenario, first, Some(SHRINKING_TRIES), &alone)
        .filter(|it| it.shrinking.fails_again())
}

/// Holds the `outcome` of a plain scenario, which has failed, to what a fresh process does with it.
pub(crate) fn confirm(tester: &Tester<'_>, scenario: &Scenario, mut outcome: Outcome) -> Outcome {
    // A hang would cost its wait again.
    if !tester.has_processes() || outcome.is_a_hang() {
        return outcome;
    }
    match tester.alone(scenario, |it| it.play(scenario)) {
        again if again.is_like(&outcome) => {}
        again if again.status().is_bad() => return again,
        _ => outcome.evidence_mut().into_iter().for_each(Evidence::blame_earlier_game),
    }
    outcome
}

/// The outcome of `scenario`, with no search for a counterexample.
pub(crate) fn verdict(tester: &Tester<'_>, scenario: &Scenario) -> Outcome {
    match with_cases(tester, scenario) {
        Some(mut it) => play_all(tester, &mut it),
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
    let (mut worst, mut counts) = (None::<(Rank, Outcome)>, Counts::default());
    // A check that was not tried, or a case that the engine declined, stands for the whole scenario,
    // unless a case fails.
    let (mut skip, mut played) = (None::<(String, SkipCause)>, 0);
    let attempts = (0..).map_while(|index| {
        if index == FIRST_TRIES + TRIES_FOR_EACH * played {
            return None;
        } else if let Err(late) = clock.check_clock() {
            return Some(Attempt::Aborted(late.to_string()));
        }
        scenario.turn_to_case(index);
        let outcome = tester.play(scenario);
        outcome.counts().into_iter().for_each(|it| counts.add(it));
        let rank = Rank::of(scenario, &outcome);
        let mut attempt = Attempt::Passed;
        if rank == Rank::Bad {
            return Some(Attempt::Failed(outcome));
        } else if let Outcome::Skipped(why, cause) = &outcome {
            // If the table allows the case without its checks, then it has ruled out one of those.
            let is_ruled_out = *cause == SkipCause::Table
                && fit(
                    &scenario.without_checks(),
                    tester.table,
                    Orientation::default(),
                    tester.interpreter.limits,
                )
                .is_err();
            if !is_ruled_out && skip.as_ref().is_none_or(|(_, known)| known < cause) {
                skip = Some((why.clone(), cause.clone()));
            }
            if is_ruled_out || matches!(cause, SkipCause::Declined(_) | SkipCause::NoEngine) {
                attempt = Attempt::Skipped(why.clone());
            }
        }
        played += u64::from(matches!(attempt, Attempt::Passed));
        if worst.as_ref().is_none_or(|(known, _)| rank > *known) {
            worst = Some((rank, outcome));
        }
        Some(attempt)
    });
    let last = first_failure(attempts, wanted as usize).last;
    // The orientations of a `symmetric` scenario are one case.
    counts.count_as(played + u64::from(matches!(last, Some(Attempt::Failed(_)))));
    let error = |message| {
        let failure = Failure { span: scenario.place(), cause: Cause::Message(message) };
        Outcome::Error(Box::new(Evidence::before_play(failure)))
    };
    let outcome = match (last, worst, skip) {
        (Some(Attempt::Failed(outcome)), ..) => {
            return (outcome.with_counts(counts), Some(played + 1));
        }
        (Some(Attempt::Aborted(late)), ..) => {
            error(format!("{late} after {played} of its {wanted} cases"))
        }
        (_, Some((Rank::XFailed, outcome)), _) => outcome,
        (.., Some((why, cause))) => Outcome::Skipped(why, cause),
        (Some(Attempt::Skipped(why)), ..) if 0 < played && played < wanted => {
            Outcome::Skipped(format!("too few of its cases fit the table: {why}"), SkipCause::Table)
        }
        (_, worst, None) => {
            let (_, outcome) = worst.expect("a case was tried");
            counts.flaw().filter(|_| outcome.status() == Status::Passed).map_or(outcome, error)
        }
    };
    (outcome.with_counts(counts), None)
}

/// Plays all cases of `scenario`, and leaves it at the one that failed.
fn play_all(tester: &Tester<'_>, scenario: &mut Scenario) -> Outcome {
    match scenario.random {
        Some(_) => play_cases(tester, scenario, &mut Budget::new(tester.interpreter.limits)).0,
        None => tester.play(scenario),
    }
}

/// A failed game with nothing random left in its actions.
pub(super) struct Shrunk {
    pub scenario: Scenario,
    /// That of the first failure, unless the game fails again.
    pub outcome: Outcome,
    pub shrinking: Shrinking,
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
    shrunk_by(tester, scenario, outcome, tries, &play_all)
}

fn shrunk_by(
    tester: &Tester<'_>,
    scenario: &Scenario,
    outcome: &Outcome,
    tries: Option<usize>,
    play: &dyn Fn(&Tester<'_>, &mut Scenario) -> Outcome,
) -> Option<Shrunk> {
    let (tester, limits) = (tester.without_hints(), tester.interpreter.limits);
    let game = FailedGame::new(scenario.clone(), outcome.evidence()?);
    // A case that still leaves something to the engine is tried with several seeds.
    let failure = |tester: &Tester<'_>, case: &Case| {
        let mut scenario = game.scenario(case);
        let outcome = play(tester, &mut scenario);
        Shrunk { scenario, outcome, shrinking: Shrinking::Done }
    };
    let mut forms = game.forms();
    let again = |case: &Case| {
        Some((case.clone(), failure(&tester, case))).filter(|it| it.1.outcome.is_like(outcome))
    };
    let Some((tries, first)) = tries.and_then(|tries| Some((tries, forms.iter().find_map(again)?)))
    else {
        let scenario = game.scenario(&forms.pop()?);
        let shrinking = tries.map_or(Shrinking::NotBegun, |_| Shrinking::Unrepeatable);
        return Some(Shrunk { scenario, outcome: outcome.clone(), shrinking });
    };

    // A fault of the engine must not shrink to a game in which the check itself is wrong.
    let built_in = Tester { interpreter: Interpreter::new(Backend::BuiltIn, limits), ..tester };
    let is_wrong_check = |case: &Case| failure(&built_in, case).outcome.is_like(outcome);
    let (blames_engine, mut clock) = (!is_wrong_check(&first.0), Budget::new(limits));
    let shrinking = Cell::new(Shrinking::Done);
    let attempt = |cases: &[Case]| {
        if let Err(late) = clock.check_clock() {
            shrinking.set(Shrinking::CutShort);
            return vec![Attempt::Aborted(late.to_string())];
        }
        let found = failure(&tester, &cases[0]);
        let passes =
            found.outcome.evidence().is_none() || (blames_engine && is_wrong_check(&cases[0]));
        vec![if passes { Attempt::Passed } else { Attempt::Failed(found) }]
    };
    let (_, smallest) = shrink(&game, first, tries, attempt);
    Some(Shrunk { shrinking: shrinking.get(), ..smallest })
}

impl Symptoms for Shrunk {
    fn is_like(&self, other: &Self) -> bool {
        self.outcome.is_like(&other.outcome)
    }

    fn is_a_hang(&self) -> bool {
        self.outcome.is_a_hang()
    }
}

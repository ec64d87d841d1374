//! Plays a scenario on an engine. A random one is played in many cases, and the first case that
//! fails is shrunk and written out.

use std::sync::Arc;

use super::counterexample;
use super::failed_game::FailedGame;
use super::shrink::{Retry, shrink};
use crate::capabilities::{Outcomes, Tester};
use crate::check::Scenario;
use crate::engine::{Backend, Case};
use crate::interpreter::{
    Counterexample, Evidence, Interpreter, Observer, Outcome, Shrinking, SkipCause, Status,
};
use crate::model::{Budget, Playable};
use crate::wording;

/// A scenario is skipped if its table allows none of this many cases.
const FIRST_TRIES: u64 = 50;
/// Each case that is played allows this many more tries, to replace those that the table rules out.
const TRIES_FOR_EACH: u64 = 4;
const SHRINKING_TRIES: usize = 4000;
const GAMES_OF_A_LENGTH: u64 = 10;

/// The outcome of `scenario`, with a counterexample if it is random and fails.
pub(crate) fn test(tester: &Tester<'_>, scenario: &Scenario) -> Outcome {
    let Some(mut scenario) = with_cases(tester, scenario) else { return tester.play(scenario) };
    let mut clock = Budget::new(tester.interpreter.limits);
    let (mut outcome, failed_case) = play_cases(&tester.without_hints(), &mut scenario, &mut clock);
    let (Some(case), Some(random)) = (failed_case, &scenario.random) else { return outcome };
    // A case that used up the time would do so again.
    let tries = clock.check_clock().ok().map(|()| SHRINKING_TRIES);
    let Some(shrunk) = shrunk(tester, &scenario, &outcome, tries, play_all) else { return outcome };
    let Some(shrunk) = confirmed(tester, shrunk, &scenario, &outcome) else {
        outcome.evidence_mut().into_iter().for_each(Evidence::blame_earlier_game);
        return outcome;
    };

    let text = shrunk.text(&format!("{} (counterexample)", scenario.name));
    let (seed, cases, shrinking) = (random.seed, random.cases, shrunk.shrinking);
    let mut outcome = shrunk.outcome.with_counts(outcome.counts().cloned().unwrap_or_default());
    if let Some(evidence) = outcome.evidence_mut() {
        evidence.counterexample =
            Some(Counterexample { text, seed, case, cases, shrinking }.into());
    }
    outcome
}

/// Plays the `smallest` game of `scenario` again in a fresh process. Returns None if neither that
/// game nor the `first` failure fails there.
fn confirmed(
    tester: &Tester<'_>,
    smallest: Shrunk,
    scenario: &Scenario,
    first: &Outcome,
) -> Option<Shrunk> {
    if smallest.shrinking.fails_again() {
        let outcome = tester.alone(&smallest.scenario, |it| it.play(&smallest.scenario));
        if outcome.is_like(&smallest.outcome) {
            return Some(Shrunk { outcome, ..smallest });
        }
    }
    if smallest.shrinking == Shrinking::NotBegun || !tester.has_processes() {
        return Some(smallest);
    }
    // State that earlier games left may have misled the shrinker, so each try now gets a new process.
    let alone = |tester: &Tester<'_>, scenario: &mut Scenario| {
        tester.alone(&scenario.clone(), |tester| play_all(tester, scenario))
    };
    shrunk(tester, scenario, first, Some(SHRINKING_TRIES), alone)
        .filter(|it| it.shrinking.fails_again())
}

/// Checks the failed `outcome` of a plain scenario by playing it again in a fresh process.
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

/// Plays every orientation of the first cases, and adds what fails to the `evidence` of the first
/// failure. Otherwise a baseline that excuses that failure would hide the others.
pub(crate) fn add_all_failures(tester: &Tester<'_>, scenario: &Scenario, evidence: &mut Evidence) {
    const MOST_CASES: u64 = 1000;
    let (tester, mut clock) = (tester.without_hints(), Budget::new(tester.interpreter.limits));
    let mut case = with_cases(&tester, scenario).unwrap_or_else(|| scenario.clone());
    let cases = scenario.random.as_ref().map_or(1, |random| random.cases.min(MOST_CASES));
    let mut played = 0;
    for index in 0..FIRST_TRIES + TRIES_FOR_EACH * cases {
        if played == cases || clock.check_clock().is_err() {
            evidence.lacks_some_failures = played < cases;
            return;
        }
        case.turn_to_case(index);
        played += u64::from(case.random.is_none() || tester.fit(&case).is_some());
        for orientation in case.symmetric.orientations() {
            let outcome = tester.play_turned(&case, orientation);
            let Some(found) = outcome.evidence() else { continue };
            let how = orientation.in_words();
            evidence.all_failed.extend(found.failures.iter().map(|failure| (failure.span, how)));
            if !found.excusable || outcome.status() == Status::Error {
                let title = "another orientation or case has a failure that nothing excuses";
                evidence.attachments.push((title.to_owned(), wording::gist(found)));
                evidence.excusable = false;
                return;
            }
        }
    }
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
        tester.fit(&case).is_some()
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
    let place = scenario.place();
    let error =
        |message: String, counts| (Outcome::error(place, message).with_counts(counts), None);
    let mut outcomes = Outcomes::of(scenario);
    let (mut tried, mut played, mut last_skip) = (0, 0, String::new());
    while played < wanted && tried < FIRST_TRIES + TRIES_FOR_EACH * played && !outcomes.has_failed()
    {
        if let Err(late) = clock.check_clock() {
            outcomes.counts.count_as(played);
            return error(format!("{late} after {played} of its {wanted} cases"), outcomes.counts);
        }
        scenario.turn_to_case(tried);
        tried += 1;
        let outcome = tester.play(scenario);
        // If the table allows the case without its checks, then it has ruled out only a check.
        let ruled_out = matches!(outcome, Outcome::Skipped(_, SkipCause::Table))
            && tester.fit(&scenario.without_checks()).is_none();
        match &outcome {
            Outcome::Skipped(why, cause)
                if ruled_out || matches!(cause, SkipCause::Declined(_) | SkipCause::NoEngine) =>
            {
                last_skip.clone_from(why);
            }
            _ => played += 1,
        }
        outcomes.add(outcome, ruled_out);
    }
    // The orientations of a `symmetric` scenario are one case.
    outcomes.counts.count_as(played);
    if outcomes.has_failed() {
        return (outcomes.merged(), Some(played));
    } else if 0 < played && played < wanted {
        let why = format!("too few of its cases fit the table: {last_skip}");
        outcomes.add(Outcome::Skipped(why, SkipCause::Table), false);
    }
    let (counts, outcome) = (outcomes.counts.clone(), outcomes.merged());
    match counts.flaw() {
        Some(flaw) if outcome.status() == Status::Passed => error(flaw, counts),
        _ => (outcome, None),
    }
}

/// Plays all cases of `scenario`, and leaves it at the one that failed.
pub(super) fn play_all(tester: &Tester<'_>, scenario: &mut Scenario) -> Outcome {
    match scenario.random {
        Some(_) => play_cases(tester, scenario, &mut Budget::new(tester.interpreter.limits)).0,
        None => tester.play(scenario),
    }
}

/// A failed game with nothing random left in its actions.
pub(super) struct Shrunk {
    pub scenario: Scenario,
    /// The outcome of the first failure, unless the game was seen to fail again.
    pub outcome: Outcome,
    pub shrinking: Shrinking,
}

impl Shrunk {
    pub(super) fn text(&self, name: &str) -> String {
        let evidence = self.outcome.evidence().expect("the game has failed");
        counterexample::text(&self.scenario, evidence, name)
    }
}

/// The smallest game that was found to fail as `scenario` did in `outcome`, when `play` plays it.
/// Without `tries` the game is only written out.
pub(super) fn shrunk(
    tester: &Tester<'_>,
    scenario: &Scenario,
    outcome: &Outcome,
    tries: Option<usize>,
    play: fn(&Tester<'_>, &mut Scenario) -> Outcome,
) -> Option<Shrunk> {
    let (tester, limits) = (tester.without_hints(), tester.interpreter.limits);
    let evidence = outcome.evidence()?;
    let mut game = FailedGame::new(scenario.clone(), evidence);
    let forms = game.forms();
    let as_played = game.scenario(forms.last()?);
    let written_out =
        |shrinking| Some(Shrunk { scenario: as_played, outcome: outcome.clone(), shrinking });
    let Some(tries) = tries else { return written_out(Shrinking::NotBegun) };
    // No built-in engine tells whether a shorter game keeps such an `expect` true. One that fails
    // without any random step is about those steps.
    let failed = evidence.failures[0].span;
    let is_expect = scenario.checks().any(|(check, when)| when.is_none() && check.span == failed);
    let is_unvouched = is_expect && scenario.needs_engine.is_some();
    let fails_there = |outcome: Outcome| {
        outcome.evidence().is_some_and(|it| it.failures.iter().any(|it| it.span == failed))
    };
    if is_unvouched {
        let mut bare = game.scenario(&Case::new(forms.first()?.setup.clone(), []));
        game.needs_its_steps |= fails_there(play(&tester, &mut bare));
    }

    // A case that still leaves something to the engine is tried with several seeds.
    let replay = |tester: &Tester<'_>, case: &Case| {
        let mut scenario = game.scenario(case);
        let outcome = play(tester, &mut scenario);
        Shrunk { scenario, outcome, shrinking: Shrinking::Done }
    };
    let mut replays = forms.iter().map(|case| (case.clone(), replay(&tester, case)));
    let Some(first) = replays.find(|(_, again)| again.outcome.is_like(outcome)) else {
        return written_out(Shrinking::Unrepeatable);
    };

    // A fault of the engine must not shrink to a game in which the check itself is wrong.
    let built_in = Tester { interpreter: Interpreter::new(Backend::BuiltIn, limits), ..tester };
    let is_wrong_check = |case: &Case| replay(&built_in, case).outcome.is_like(outcome);
    let blames_engine = !is_wrong_check(&first.0);
    let (mut clock, mut shrinking) = (Budget::new(limits), Shrinking::Done);
    let retry = |cases: &[Case]| {
        if clock.check_clock().is_err() {
            shrinking = Shrinking::CutShort;
            return Vec::new();
        }
        let again = replay(&tester, &cases[0]);
        let fails = again.outcome.is_like(outcome) && !(blames_engine && is_wrong_check(&cases[0]));
        vec![Retry { hung: again.outcome.is_a_hang(), failure: fails.then_some(again) }]
    };
    let whole = first.0.clone();
    let (case, smallest) = shrink(&game, first, tries, retry);

    // An `expect` may be about the length of the game, as one of whose turn it is. Then every game of
    // the shorter length fails.
    let always_fails = |mut shorter: Scenario| {
        (0..GAMES_OF_A_LENGTH).all(|index| {
            shorter.turn_to_case(index);
            fails_there(tester.play(&shorter))
        })
    };
    if is_unvouched && always_fails(game.as_long_as(&case)) {
        return Some(replay(&tester, &whole)).filter(|it| it.outcome.is_like(outcome));
    }
    Some(Shrunk { shrinking, ..smallest })
}

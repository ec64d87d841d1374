//! Plays a random scenario: its cases, and then the shrinking of the one that failed.
//!
//! `cases` finds that case, `plain` puts fixed steps in place of what was random in it, `shrink`
//! makes those fewer, and `text` writes the result as a scenario.

mod cases;
mod plain;
mod shrink;
mod text;

use std::sync::Arc;

use self::cases::Cases;
use self::plain::FailedCase;
use self::shrink::{Shrinker, Shrunk, Symptom};
use crate::check::Scenario;
use crate::interpreter::{self, Counterexample, Outcome, Status};
use crate::model::script::Range;
use crate::model::{Backend, Budget, Capabilities, Limits, Orientation};

/// `once` plays the case at which a scenario stands, and adds hints to a failure if it is told to.
pub(crate) fn play(
    scenario: &Scenario,
    plays: Option<&Capabilities>,
    limits: Limits,
    once: &mut dyn FnMut(&Scenario, bool) -> Outcome,
) -> Outcome {
    let (mut case, mut clock) = (scenario.clone(), Budget::new(limits));
    let Some(random) = &mut case.random else { return once(scenario, true) };
    random.range = Arc::new(Range::of(plays));
    let (seed, cases, shrinks) = (random.seed, random.cases, random.shrinks);
    // Why the engine first declined a case that its table allows.
    let mut declined = None;
    let Cases { mut outcome, failed: number, played } = cases::play(&mut case, &mut clock, |it| {
        let outcome = once(it, false);
        if let (Outcome::Skipped(why), None) = (&outcome, &declined)
            && crate::capabilities::fit_turned(it, plays, Orientation::default(), limits).is_ok()
        {
            declined = Some(why.clone());
        }
        outcome
    });
    if let Some(why) = declined.filter(|_| played < cases && outcome.status() == Status::Passed) {
        return Outcome::Skipped(format!("too few of its cases were played: {why}"));
    }
    let symptom = Symptom::of(&outcome).filter(|_| shrinks);
    let (Some(number), Some(symptom), Some(evidence)) = (number, symptom, outcome.evidence_mut())
    else {
        return outcome;
    };

    let failed = FailedCase::new(case, evidence);
    let mut forms = failed.forms();
    let built_in = |it: &Scenario| interpreter::observe(it, Backend::BuiltIn, limits, &mut ());
    let mut shrinker = Shrinker {
        failed: &failed,
        symptom: &symptom,
        limits,
        under_test: &mut |it| once(it, false),
        built_in: &mut |it| crate::capabilities::play_once(plays, it, limits, false, built_in),
    };
    // A case that used up the time would do so again.
    let mut in_time = forms.iter().filter(|_| clock.check_clock().is_ok());
    let shrunk = in_time.find_map(|plain| shrinker.shrink(plain));
    let fails_again = shrunk.is_some();
    let text = match shrunk {
        Some(Shrunk { plain, scenario, outcome: failure }) => {
            let with_hints = once(&scenario, true);
            outcome = if symptom.is_in(&with_hints) { with_hints } else { failure };
            Some(text::of(&scenario, &**plain.setup()))
        }
        None => forms.pop().map(|plain| text::of(&failed.scenario(&plain), &**plain.setup())),
    };
    if let (Some(evidence), Some(text)) = (outcome.evidence_mut(), text) {
        let found = Counterexample { text, seed, case: number, cases, fails_again };
        evidence.counterexample = Some(Box::new(found));
    }
    outcome
}

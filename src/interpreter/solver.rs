//! Tries a scenario on a solver: code that gives the judge's answer and nothing else.

use super::{Interpreter, Outcome, SkipCause, start};
use crate::check::{Check, Claim, ExprKind, Scenario, Step, StepKind, Watch, When};
use crate::engine::Backend;
use crate::model::{EngineError, Limits, ReadingKind};

/// `scenario` with only its checks that read `answer` and nothing else. None if it has none.
pub(crate) fn answer_only(scenario: &Scenario) -> Option<Scenario> {
    let steps: Vec<_> =
        scenario.all_steps().filter(|it| expects_only_answer(it)).cloned().collect();
    let watches = scenario.watches.iter().filter(|watch| reads_only_answer(&watch.check));
    let at_once = |watch: &Watch| match watch.when {
        When::At(_) => Watch { when: When::At(0), check: watch.check.clone() },
        _ => watch.clone(),
    };
    let watches: Vec<_> = watches.map(at_once).collect();
    (!steps.is_empty() || !watches.is_empty()).then(|| Scenario {
        steps,
        watches,
        needs_engine: None,
        first_values: Vec::new(),
        ..scenario.clone()
    })
}

fn expects_only_answer(step: &Step) -> bool {
    matches!(&step.kind, StepKind::Expect(check) if reads_only_answer(check))
}

fn reads_only_answer(check: &Check) -> bool {
    let Claim::Condition(condition) = &check.claim else { return false };
    let mut readings = condition.leaves();
    readings.retain(|leaf| !matches!(leaf.kind, ExprKind::Value(_)));
    !readings.is_empty()
        && readings
            .iter()
            .all(|leaf| matches!(leaf.kind, ExprKind::Read(it) if it.kind == ReadingKind::Answer))
}

/// Holds a solver's `answer` to those checks of `scenario` that read nothing else.
pub(crate) fn check_answer(scenario: &Scenario, answer: Result<u64, EngineError>) -> Outcome {
    let Some(reduced) = answer_only(scenario) else {
        return Outcome::Skipped("no check reads `answer` alone".to_owned(), SkipCause::Unplayable);
    };
    if let Some(reason) = &scenario.skip {
        return Outcome::Skipped(reason.clone(), SkipCause::User);
    }
    // The built-in game is never ticked. It only shows the set-up beside a failure.
    let given = || Some(answer.clone().map_err(Into::into));
    let play = |scenario: &Scenario| {
        start::play(scenario, &Interpreter::new(Backend::BuiltIn, Limits::default()), given(), None)
    };
    // An `xfail` is not out of date just because the checks that were tried hold.
    let all_tried = reduced.watches.len() == scenario.watches.len()
        && scenario.steps.iter().all(expects_only_answer);
    if scenario.xfail.is_some()
        && !all_tried
        && matches!(play(&Scenario { xfail: None, ..reduced.clone() }), Outcome::Passed { .. })
    {
        return Outcome::Skipped(
            "its `xfail` is about more than `answer`".to_owned(),
            SkipCause::Unplayable,
        );
    }
    play(&reduced)
}

//! Tries a scenario on a solver: code that gives the judge's answer and nothing else.

use super::{Outcome, observe};
use crate::check::{Action, Check, Claim, ExprKind, Scenario, Step, Watch, When};
use crate::games::{BuiltIn, EngineError, Engines, Limits, Reading, game2048, snake};

/// `scenario` with only its checks that read `answer` and nothing else. None if it has none.
pub(crate) fn answer_only(scenario: &Scenario) -> Option<Scenario> {
    let mut steps = Vec::new();
    gather(&scenario.steps, &mut steps);
    let watches = scenario.watches.iter().filter(|watch| reads_only_answer(&watch.check));
    let at_once = |watch: &Watch| match watch.when {
        When::At(_) => Watch { when: When::At(0), check: watch.check.clone() },
        _ => watch.clone(),
    };
    let watches: Vec<_> = watches.map(at_once).collect();
    (!steps.is_empty() || !watches.is_empty()).then(|| Scenario {
        steps,
        watches,
        ..scenario.clone()
    })
}

fn gather(steps: &[Step], checks: &mut Vec<Step>) {
    for step in steps {
        match &step.action {
            Action::Expect(check) if reads_only_answer(check) => checks.push(step.clone()),
            Action::Repeat(_, body) => gather(body, checks),
            _ => {}
        }
    }
}

fn reads_only_answer(check: &Check) -> bool {
    let Claim::Condition(condition) = &check.claim else { return false };
    let mut readings = condition.leaves();
    readings.retain(|leaf| !matches!(leaf.kind, ExprKind::Value(_)));
    !readings.is_empty()
        && readings.iter().all(|leaf| matches!(leaf.kind, ExprKind::Read(Reading::Answer)))
}

/// Holds a solver's `answer` to those checks of `scenario` that read nothing else.
pub(crate) fn check_answer(scenario: &Scenario, answer: Result<u64, EngineError>) -> Outcome {
    let Some(reduced) = answer_only(scenario) else {
        return Outcome::Skipped("no check reads `answer` alone".to_owned());
    };
    let solver = Answered(answer);
    let play = |scenario: &Scenario| observe(scenario, &solver, Limits::default(), &mut ());
    // An `xfail` is not out of date just because the checks that were tried hold.
    let all_tried = reduced.watches.len() == scenario.watches.len()
        && scenario
            .steps
            .iter()
            .all(|step| matches!(&step.action, Action::Expect(check) if reads_only_answer(check)));
    if scenario.xfail.is_some()
        && !all_tried
        && matches!(play(&Scenario { xfail: None, ..reduced.clone() }), Outcome::Passed)
    {
        return Outcome::Skipped("its `xfail` is about more than `answer`".to_owned());
    }
    play(&reduced)
}

/// The built-in games are never ticked. They only show the set-up beside a failure.
struct Answered(Result<u64, EngineError>);

impl Engines for Answered {
    fn game2048(
        &self,
        setup: &game2048::Setup,
    ) -> Result<Box<dyn game2048::Engine + '_>, EngineError> {
        BuiltIn.game2048(setup)
    }

    fn snake(&self, setup: &snake::Setup) -> Result<Box<dyn snake::Engine + '_>, EngineError> {
        BuiltIn.snake(setup)
    }

    fn given_answer(&self) -> Option<Result<u64, EngineError>> {
        Some(self.0.clone())
    }
}

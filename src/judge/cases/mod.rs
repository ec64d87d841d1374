//! The judge's test cases, an input with its answer: read from files and written as scenarios.

mod comments;
pub(crate) mod files;
mod line;
pub(crate) mod names;
pub(crate) mod pasted;

use crate::check::{Claim, Expr, ExprKind, Scenario, StepKind};
use crate::interpreter::answer_only;
use crate::model::{Budget, Fault, Limits, Value};
use crate::powers::judge::{Input, JudgeInput};
use crate::syntax::tree::Operator;
use crate::text::printable;
use crate::{edit, games, printer};

/// The input that a program gets for `scenario`, or the reason to skip the scenario.
pub(crate) fn input_for_program(scenario: &Scenario) -> Result<Input, String> {
    if let Some(reason) = &scenario.skip {
        return Err(reason.clone());
    }
    let input = answer_only(scenario)
        .and_then(|it| games::judge_input(&*it.setup))
        .ok_or("no check reads `answer` alone, which is all that a program gives")?;
    if scenario.random.as_ref().is_some_and(|random| random.has_board) {
        return Err("its board is random: `scn judge` tries a program on generated inputs".into());
    }
    input.check_bounds().map_err(|why| why.to_string())?;
    Ok(input)
}

/// The answer that a test file or a scenario gives, or else the answer by the rules.
pub(crate) struct Expected {
    pub answer: u64,
    /// Present if the given answer differs from the answer by the rules.
    pub warning: Option<String>,
}

impl Expected {
    pub(crate) fn new(input: &Input, given: Option<u64>) -> Result<Self, Fault> {
        let ours = input.solve(None, &mut Budget::new(Limits::default()))?;
        let warning = given.filter(|&given| given != ours).map(|given| {
            format!("the answer is given as {given}, which is kept, but by the rules it is {ours}")
        });
        Ok(Self { answer: given.unwrap_or(ours), warning })
    }

    /// An `xfail` says that the scenario's own number may be wrong.
    pub(crate) fn of(scenario: &Scenario, input: &Input) -> Result<Self, Fault> {
        Self::new(input, stated_answer(scenario).filter(|_| scenario.xfail.is_none()))
    }
}

/// The number in the scenario's first `expect answer == NUMBER`.
fn stated_answer(scenario: &Scenario) -> Option<u64> {
    let stated = |part: &Expr| {
        let ExprKind::Binary(Operator::Equal, sides) = &part.kind else { return None };
        match sides.each_ref().map(|side| &side.kind) {
            [ExprKind::Read(_), &ExprKind::Value(Value::Number(number))]
            | [&ExprKind::Value(Value::Number(number)), ExprKind::Read(_)] => {
                number.try_into().ok()
            }
            _ => None,
        }
    };
    answer_only(scenario)?.steps.iter().find_map(|step| match &step.kind {
        StepKind::Expect(check) if let Claim::Condition(condition) = &check.claim => {
            condition.conjuncts().into_iter().find_map(stated)
        }
        _ => None,
    })
}

/// A scenario that expects `reading` to be `answer`, or has a blank if there is no answer. The
/// scenario names its game, so that it can be added to any file.
pub(crate) fn scenario(
    name: &str,
    input: &dyn JudgeInput,
    reading: &str,
    answer: Option<u64>,
) -> String {
    let answer = answer.map_or("_".to_owned(), |answer| answer.to_string());
    let (game, input) = (input.game(), printer::block("input", &input.text()));
    let body = format!("game {game}\n{input}expect {reading} == {answer}\n");
    let text = printer::named_scenario(&printable(name), &body);
    edit::format(&games::check_text(&*text)).unwrap_or(text)
}

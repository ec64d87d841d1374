//! The judge's test cases, an input with its answer: read from files and written as scenarios.

pub(crate) mod files;
mod line;
pub(crate) mod names;
pub(crate) mod pasted;

use crate::check::{Action, Check, Claim, Expr, ExprKind, File, Scenario};
use crate::edit;
use crate::games::{Budget, BuiltIn, Limits, Setup, Value, game2048, snake};
use crate::interpreter::answer_only;
use crate::syntax::Source;
use crate::syntax::tree::Operator;
use crate::text::printable;

/// Says why the judge would never give this set-up.
pub(crate) fn check_bounds(setup: &Setup) -> Result<(), String> {
    match setup {
        Setup::Game2048(setup) => game2048::bounds::check(setup),
        Setup::Snake(setup) => snake::bounds::check(setup),
    }
}

/// The set-up in the judge's exact layout.
pub(crate) fn input(setup: &Setup) -> String {
    match setup {
        Setup::Game2048(setup) => game2048::bounds::input(setup),
        Setup::Snake(setup) => snake::bounds::input(setup),
    }
}

/// What a program is given for `scenario`, or why none can be tried on it.
pub(crate) fn input_for_program(scenario: &Scenario) -> Result<String, String> {
    if let Some(reason) = &scenario.skip {
        return Err(reason.clone());
    }
    answer_only(scenario)
        .ok_or("no check reads `answer` alone, which is all that a program gives")?;
    check_bounds(&scenario.setup).map(|()| input(&scenario.setup))
}

/// The answer to a set-up, by the rules and by what somebody said of it.
#[derive(Clone, Copy)]
pub(crate) struct Answers {
    pub ours: u64,
    pub given: Option<u64>,
}

impl Answers {
    pub(crate) fn to(setup: &Setup, given: Option<u64>) -> Result<Self, String> {
        let ours = setup.answer(&BuiltIn, &mut Budget::new(Limits::default()));
        Ok(Self { ours: ours.map_err(|fault| fault.to_string())?, given })
    }

    /// An `xfail` says that the scenario's own number may be wrong.
    pub(crate) fn of(scenario: &Scenario) -> Result<Self, String> {
        Self::to(&scenario.setup, stated_answer(scenario).filter(|_| scenario.xfail.is_none()))
    }

    pub(crate) fn expected(self) -> u64 {
        self.given.unwrap_or(self.ours)
    }

    /// Says so if the two differ.
    pub(crate) fn warning(self) -> Option<String> {
        let Self { ours, given } = self;
        let given = given.filter(|&given| given != ours)?;
        Some(format!(
            "the answer is given as {given}, which is kept, but by the rules it is {ours}"
        ))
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
    answer_only(scenario)?.steps.iter().find_map(|step| match &step.action {
        Action::Expect(Check { claim: Claim::Condition(condition), .. }) => {
            condition.conjuncts().into_iter().find_map(stated)
        }
        _ => None,
    })
}

/// A scenario that expects `answer`, or has a blank for it. It names its game, so that it can be
/// added to any file.
pub(crate) fn scenario(name: &str, setup: &Setup, answer: Option<u64>) -> String {
    let name = printable(name).replace('\\', r"\\").replace('"', "\\\"");
    let input: String = input(setup).lines().map(|line| format!("    {line}\n")).collect();
    let answer = answer.map_or("_".to_owned(), |answer| answer.to_string());
    let game = setup.game();
    let text = format!(
        "scenario \"{name}\" {{\n  game {game}\n  input {{\n{input}  }}\n  expect answer == {answer}\n}}\n"
    );
    edit::format(&File::check(String::new(), None, Source::new(&text))).unwrap_or(text)
}

//! Writes a plain scenario as text that needs no table, set-up or other file.

use std::fmt::Write;

use crate::check::{Call, Claim, Expr, ExprKind, Request, Scenario, Step, StepKind, When};
use crate::model::script::{self, ScriptSetup};
use crate::model::{Action, Cells, GameSpec, Value};
use crate::syntax::tree::Binding;

/// What the engine spawns depends on the id, so the text asks for enough cases to fail under any.
const CASES: u64 = 1000;

/// `setup` is that of `scenario`.
pub(super) fn of(scenario: &Scenario, setup: &dyn ScriptSetup) -> String {
    let (game, writer) = (scenario.game(), Writer(scenario));
    let mut body = String::new();
    if !game.is_declared() {
        _ = writeln!(body, "game {game}");
    }
    if scenario.symmetric {
        body += "symmetric\n";
    }
    if scenario.random.is_some() {
        _ = writeln!(body, "cases {CASES}");
    }
    body += &script::opening_lines(setup, game);
    for set in &scenario.first_values {
        _ = writeln!(body, "set {} {}", game.spell(set.reading), set.value);
    }
    for watch in &scenario.watches {
        let keyword = match watch.when {
            When::Always => "always",
            When::Never => "never",
            When::Eventually => "eventually",
            When::At(tick) => &format!("at {tick} expect"),
        };
        body += &writer.check(keyword, &watch.check.claim);
    }
    body += &writer.steps(&scenario.steps);
    // A scenario needs a check, also if a step is what fails.
    if scenario.checks().next().is_none() {
        body += "expect time >= 0\n";
    }
    let header = scenario.needs_engine.as_ref().map(|_| declarations(game)).unwrap_or_default();
    let name = Value::Text(format!("{} (counterexample)", scenario.name).into());
    format!("{header}scenario {name} {{\n{}}}\n", script::indented(&body))
}

fn declarations(game: &GameSpec) -> String {
    let mut text = match &game.cells {
        Cells::Characters(listed) => {
            format!("game {game}\nsymbols {}\n", Value::Text(listed[..].into()))
        }
        Cells::Integers => format!("game {game}\nsymbols numbers\n"),
        _ => String::new(),
    };
    text += &game.declaring_lines();
    if text.is_empty() { text } else { text + "\n" }
}

/// `steps`, `step` and `check` give whole lines.
struct Writer<'a>(&'a Scenario);

impl Writer<'_> {
    fn steps(&self, steps: &[Step]) -> String {
        let way = |step: &Step| match step.kind {
            StepKind::Change(Action::Move(way)) => Some(way),
            _ => None,
        };
        let runs = steps.chunk_by(|a, b| way(a).is_some() && way(b).is_some());
        let lines = runs.map(|run| match run {
            [step] => self.step(&step.kind),
            _ => self.step(&StepKind::Move(run.iter().filter_map(way).collect())),
        });
        lines.collect()
    }

    fn step(&self, kind: &StepKind) -> String {
        /// More moves than this are written as letters.
        const MOST_WORDS: usize = 8;
        const LETTERS_IN_A_LINE: usize = 60;
        let until = |it: &Option<Box<Expr>>| {
            it.as_ref().map(|it| format!(" until {}", self.text(it))).unwrap_or_default()
        };
        match kind {
            StepKind::Move(ways) if ways.len() <= MOST_WORDS => {
                format!("move {}\n", ways.iter().map(|it| it.name()).collect::<Vec<_>>().join(", "))
            }
            StepKind::Move(ways) => {
                let letters: Vec<_> = ways.iter().map(|it| it.name()[..1].to_uppercase()).collect();
                letters
                    .chunks(LETTERS_IN_A_LINE)
                    .map(|it| format!("move {}\n", it.concat()))
                    .collect()
            }
            StepKind::Tick(1) => "tick\n".to_owned(),
            StepKind::Tick(ticks) => format!("tick {ticks}\n"),
            StepKind::Change(action) => script::step_line(self.0.game(), *action),
            StepKind::Run(goal) => format!("run{}\n", until(goal)),
            StepKind::Play(ticks, goal) => format!("play {ticks}{}\n", until(goal)),
            StepKind::Repeat(rounds, body) => {
                format!("repeat {rounds} {{\n{}}}\n", script::indented(&self.steps(body)))
            }
            StepKind::Do(call) => self.call(call) + "\n",
            StepKind::Expect(check) => self.check("expect", &check.claim),
            StepKind::Refused(refusal) => {
                let text = match &*refusal.text {
                    "" => String::new(),
                    _ => format!("{} ", Value::Text(refusal.text.clone())),
                };
                match &refusal.request {
                    Request::Action(action) => {
                        format!(
                            "expect refused {text}{}",
                            script::step_line(self.0.game(), *action)
                        )
                    }
                    Request::Call(call) => format!("expect refused {text}{}\n", self.call(call)),
                }
            }
        }
    }

    fn call(&self, call: &Call) -> String {
        let name = &self.0.game().actions[call.action].name;
        let args: Vec<_> = call.args.iter().map(|arg| self.text(arg)).collect();
        format!("do {name} {}", args.join(", ")).trim_end().to_owned()
    }

    /// A random scenario has no blanks.
    fn check(&self, keyword: &str, claim: &Claim) -> String {
        match claim {
            Claim::Condition(condition) => format!("{keyword} {}\n", self.text(condition)),
            Claim::Picture { expected, .. } => {
                let keyword = format!("{keyword} {}", self.0.game().picture_keyword());
                expected.iter().map(|picture| script::block(&keyword, picture)).collect()
            }
            Claim::Body { expected, .. } => {
                script::cells_line(&format!("{keyword} body"), expected.as_deref().unwrap_or(&[]))
            }
        }
    }

    fn text(&self, expr: &Expr) -> String {
        self.within(expr, |_| true)
    }

    /// In parentheses, unless it binds as its place `needs`.
    fn within(&self, expr: &Expr, needs: impl Fn(Binding) -> bool) -> String {
        let (binding, text) = self.expr(expr);
        if needs(binding) { text } else { format!("({text})") }
    }

    fn expr(&self, expr: &Expr) -> (Binding, String) {
        use Binding::{Comparison, Not, Operand};
        let (game, operand) = (self.0.game(), |inner| self.within(inner, |it| it == Operand));
        match &expr.kind {
            ExprKind::Value(value) => (Operand, value.to_string()),
            ExprKind::Read(reading) => (Operand, game.spell(*reading)),
            ExprKind::Prev(at) => {
                (Operand, format!("prev({})", game.spell(self.0.remembered[*at])))
            }
            ExprKind::Blank { reading, .. } => (Comparison, format!("{} == _", operand(reading))),
            ExprKind::Not(inner) => (Not, format!("not {}", self.within(inner, |it| it >= Not))),
            ExprKind::Negate(inner) => (Operand, format!("-{}", operand(inner))),
            ExprKind::Binary(operator, sides) => {
                let own = operator.binding();
                // Comparisons can't be chained.
                let left =
                    self.within(&sides[0], |it| it > own || (it == own && own != Comparison));
                let right = self.within(&sides[1], |it| it > own);
                (own, format!("{left} {} {right}", operator.symbol()))
            }
        }
    }
}

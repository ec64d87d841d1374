//! Writes scenarios as text. Whatever scn saves or suggests as a scenario is written here.

use std::fmt::Write;

use crate::check::{Claim, Expr, ExprKind, Scenario, Step, StepKind, When};
use crate::model::{Action, Cell, Choice, GameSpec, Picture, SPAWN, Turn, Value};
use crate::syntax::tree::Binding;

/// An engine may ignore its seed when it spawns, so the text asks for enough cases to fail anyway.
const CASES: u64 = 1000;

/// `scenario` as text that needs no table, set-up or other file. `last_lines` follow its steps.
pub(crate) fn scenario(scenario: &Scenario, name: &str, last_lines: &str) -> String {
    let (game, setup, writer) = (scenario.game(), &scenario.setup, Writer(scenario));
    let (chance, mut body) = (setup.chance(), String::new());
    if !game.is_declared() {
        _ = writeln!(body, "game {game}");
    }
    body += &scenario.symmetric.lines();
    if let Some(random) = &scenario.random {
        _ = writeln!(body, "cases {}", random.cases.max(CASES));
    }
    if setup.takes_seed() {
        _ = writeln!(body, "seed {}", chance.engine_seed());
    }
    for rule in setup.rules().into_iter().chain(chance.spawns.then(|| SPAWN.example())) {
        _ = writeln!(body, "rule {rule}");
    }
    body += &if chance.opens { format!("{} new\n", game.picture_keyword()) } else { setup.lines() };
    body.extend(scenario.options.iter().map(|(name, value)| set(name, value)));
    body.extend(scenario.first_values.iter().map(|it| set(&game.spell(it.reading), &it.value)));
    // A watch may read what is kept before the first step.
    let is_early = |step: &&Step| matches!(step.kind, StepKind::Let(..) | StepKind::Expect(_));
    let early = scenario.steps.iter().take_while(is_early).count();
    let (early, later) = scenario.steps.split_at(if scenario.kept.is_empty() { 0 } else { early });
    body += &writer.steps(early);
    for watch in &scenario.watches {
        let keyword = match watch.when {
            When::Always => "always",
            When::Never => "never",
            When::Eventually => "eventually",
            When::At(tick) => &format!("at {tick} expect"),
        };
        body += &writer.check(keyword, &watch.check.claim);
    }
    body += &(writer.steps(later) + last_lines);
    // A scenario needs a check, also if a step is what fails.
    if last_lines.is_empty() && scenario.checks().next().is_none() {
        body += "expect time >= 0\n";
    }
    let header = scenario.needs_engine.as_ref().map(|_| declarations(game)).unwrap_or_default();
    header + &named_scenario(name, &body)
}

pub(crate) fn named_scenario(name: &str, body: &str) -> String {
    block(&format!("scenario {}", Value::Text(name.into())), body)
}

/// `lines` in braces, after `head`.
pub(crate) fn block(head: &str, lines: &str) -> String {
    let indent = |line: &str| if line.is_empty() { "\n".to_owned() } else { format!("  {line}\n") };
    format!("{head} {{\n{}}}\n", lines.lines().map(indent).collect::<String>())
}

pub(crate) fn expect_picture(game: &GameSpec, picture: &Picture) -> String {
    picture.block(&format!("expect {}", game.picture_keyword()))
}

/// The line of a set-up that gives an option, a reading or a layer its value.
pub(crate) fn set(name: &str, value: &Value) -> String {
    match value {
        Value::Picture(layer, notation) => layer.block(&format!("{} {name}", notation.keyword())),
        _ => format!("set {name} {value}\n"),
    }
}

/// A part of a condition of `scenario`.
pub(crate) fn expr(scenario: &Scenario, expr: &Expr) -> String {
    Writer(scenario).text(expr)
}

/// A reading with the values of its arguments.
pub(crate) fn question(name: &str, args: &[Value]) -> String {
    match args {
        [Value::Cell(cell)] => format!("{name}{cell}"),
        _ => format!("{name}({})", Vec::from_iter(args.iter().map(Value::to_string)).join(", ")),
    }
}

pub(crate) fn expect_reading(reading: &str, value: &Value) -> String {
    match value {
        Value::Truth(true) => format!("expect {reading}\n"),
        Value::Truth(false) => format!("expect not {reading}\n"),
        Value::Picture(..) => format!("expect {}", set(reading, value)),
        _ => format!("expect {reading} == {value}\n"),
    }
}

/// `step` is a whole line. The engine's error must hold `words`, which may be empty.
pub(crate) fn expect_refused(words: &str, step: &str) -> String {
    match words {
        "" => format!("expect refused {step}"),
        _ => format!("expect refused {} {step}", Value::Text(words.into())),
    }
}

/// A line for each action, but moves and ticks that follow one another share theirs.
pub(crate) fn actions(game: &GameSpec, actions: &[Action]) -> String {
    /// More moves in a row than this are written as letters.
    const MOST_WORDS: usize = 64;
    const WORDS_IN_A_LINE: usize = 8;
    const LETTERS_IN_A_LINE: usize = 60;
    let share_a_line = |a: &Action, b: &Action| {
        matches!((a, b), (Action::Move(_), Action::Move(_)) | (Action::Tick, Action::Tick))
    };
    let lines = |run: &[Action]| match &run[0] {
        Action::Move(_) => {
            let words = run.iter().filter_map(Action::direction).map(|way| way.name());
            let (items, width, gap): (Vec<_>, _, _) = match run.len() {
                ..=MOST_WORDS => (words.map(str::to_owned).collect(), WORDS_IN_A_LINE, ", "),
                _ => (words.map(|word| word[..1].to_uppercase()).collect(), LETTERS_IN_A_LINE, ""),
            };
            items.chunks(width).map(|line| format!("move {}\n", line.join(gap))).collect()
        }
        Action::Tick => ticks(run.len() as u64),
        Action::Turn(Turn::Left) => "turn left\n".to_owned(),
        Action::Turn(Turn::Right) => "turn right\n".to_owned(),
        Action::Place(mark, cell) => match game.pieces().find(|piece| piece.1 == *mark) {
            Some((name, _)) => format!("place {name} at {cell}\n"),
            None => format!("place {mark} at {cell}\n"),
        },
        Action::Do(action) => call(&action.name, action.args.iter().map(Value::to_string)),
    };
    actions.chunk_by(share_a_line).map(lines).collect()
}

/// An item of the list after `of`.
pub(crate) fn choice(game: &GameSpec, choice: &Choice) -> String {
    match choice {
        &Choice::Any(index) => game.actions[index].name.clone(),
        Choice::Exactly(Action::Do(call)) => call.to_string(),
        Choice::Exactly(step) => actions(game, std::slice::from_ref(step)).trim_end().to_owned(),
    }
}

fn ticks(count: u64) -> String {
    if count == 1 { "tick\n".to_owned() } else { format!("tick {count}\n") }
}

fn call(name: &str, args: impl Iterator<Item = String>) -> String {
    format!("do {name} {}", args.collect::<Vec<_>>().join(", ")).trim_end().to_owned() + "\n"
}

fn declarations(game: &GameSpec) -> String {
    let own =
        game.is_declared().then(|| format!("game {game}\nsymbols {}\n", game.cells.declared()));
    let mut text = own.unwrap_or_default();
    text += &game.declaring_lines();
    if text.is_empty() { text } else { text + "\n" }
}

/// Writes the parts of one scenario. `steps`, `step` and `check` give whole lines.
struct Writer<'a>(&'a Scenario);

impl Writer<'_> {
    fn steps(&self, steps: &[Step]) -> String {
        let taken = |step: &Step| match &step.kind {
            StepKind::Drawn(drawn) if !drawn.refused => Some(drawn.action.clone()),
            _ => None,
        };
        let runs = steps.chunk_by(|a, b| taken(a).is_some() && taken(b).is_some());
        let lines = runs.map(|run| match run {
            [step] => self.step(&step.kind),
            _ => actions(self.0.game(), &Vec::from_iter(run.iter().filter_map(taken))),
        });
        lines.collect()
    }

    fn step(&self, kind: &StepKind) -> String {
        let game = self.0.game();
        let single = |action| actions(game, std::slice::from_ref(action));
        let until = |it: &Option<Box<Expr>>| {
            it.as_ref().map(|it| format!(" until {}", self.text(it))).unwrap_or_default()
        };
        match kind {
            StepKind::Move(ways) => {
                actions(game, &Vec::from_iter(ways.iter().copied().map(Action::Move)))
            }
            StepKind::Tick(count) => ticks(*count),
            StepKind::Act(action) => single(action),
            StepKind::Drawn(drawn) if drawn.refused => expect_refused("", &single(&drawn.action)),
            StepKind::Drawn(drawn) => single(&drawn.action),
            StepKind::Run(goal) => format!("run{}\n", until(goal)),
            StepKind::Play(count, goal, choices) => {
                let of = if choices.is_empty() { "" } else { " of " };
                let choices = Vec::from_iter(choices.iter().map(|it| choice(game, it))).join(", ");
                format!("play {count}{of}{choices}{}\n", until(goal))
            }
            StepKind::Repeat(rounds, body) => block(&format!("repeat {rounds}"), &self.steps(body)),
            StepKind::Do(action) => call(
                &game.actions[action.action].name,
                action.args.iter().map(|arg| self.argument(arg)),
            ),
            StepKind::Let(index, value) => {
                format!("let {} = {}\n", self.0.kept[*index], self.text(value))
            }
            StepKind::Expect(check) => self.check("expect", &check.claim),
            StepKind::Refused(refusal) => expect_refused(&refusal.text, &self.step(&refusal.step)),
        }
    }

    /// A random scenario has no blanks.
    fn check(&self, keyword: &str, claim: &Claim) -> String {
        match claim {
            Claim::Condition(condition) => format!("{keyword} {}\n", self.text(condition)),
            Claim::Picture { expected, layer, .. } => {
                let game = self.0.game();
                let name = layer.map(|layer| format!(" {}", game.spell(layer))).unwrap_or_default();
                let kind = game.layer(layer.map(|it| it.index)).picture_keyword();
                let keyword = format!("{keyword} {kind}{name}");
                expected.iter().map(|picture| picture.block(&keyword)).collect()
            }
            Claim::Body { expected, .. } => expected
                .iter()
                .map(|body| format!("{keyword} body {}\n", Cell::list(body)))
                .collect(),
        }
    }

    fn text(&self, expr: &Expr) -> String {
        self.within(expr, |_| true)
    }

    /// `expr` as it stands after `do`.
    fn argument(&self, expr: &Expr) -> String {
        self.within(expr, |it| it == Binding::Operand && !matches!(expr.kind, ExprKind::Negate(_)))
    }

    fn list(&self, items: &[Expr]) -> String {
        Vec::from_iter(items.iter().map(|item| self.text(item))).join(", ")
    }

    /// `expr` in parentheses, unless it binds as tightly as its place `needs`.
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
            ExprKind::Call(reading, args) => {
                let name = &game[*reading].name;
                let is_cell = |it: &Expr| {
                    matches!(it.kind, ExprKind::Value(Value::Cell(_)) | ExprKind::Pair(_))
                };
                match &args[..] {
                    [cell] if is_cell(cell) => (Operand, format!("{name}{}", self.text(cell))),
                    _ => (Operand, format!("{name}({})", self.list(args))),
                }
            }
            ExprKind::Board => (Operand, game.picture_keyword().to_owned()),
            ExprKind::Kept(index) => (Operand, self.0.kept[*index].clone()),
            ExprKind::List(items) => (Operand, format!("[{}]", self.list(items))),
            ExprKind::Pair(parts) => (Operand, format!("({})", self.list(&parts[..]))),
            ExprKind::Prev(at) => {
                (Operand, format!("prev({})", self.text(&self.0.remembered[*at])))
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

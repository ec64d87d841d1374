//! Reads the steps, checks and watches of a scenario.

use super::attributes::other_game;
use super::condition::{Blanks, Conditions};
use super::drawing::{self, Purpose};
use super::growth::Meter;
use super::placement::{Role, among, misplaced, role};
use super::scope::{Empty, LARGEST, Scope};
use super::{
    Check, Checked, Claim, Expr, ExprKind, Refusal, Step, StepKind, Watch, When, calls, choices,
};
use crate::model::{Action, Cells, Direction, GameSpec, Mark, Picture, Size, Type, Value};
use crate::syntax::tree::{
    self, Arg, Drawing, Expectation, Kind, List, Number, Piece, Statement, Word,
};
use crate::syntax::{Diagnostic, Span};
use crate::text::{either, quote};

pub(super) struct Script {
    pub steps: Vec<Step>,
    pub watches: Vec<Watch>,
}

pub(super) fn asks_something<'t>(mut statements: impl Iterator<Item = &'t Statement>) -> bool {
    fn asks(statement: &Statement) -> bool {
        match &statement.kind {
            Kind::Repeat(_, body) => body.iter().any(asks),
            Kind::Expect(_)
            | Kind::Refused(..)
            | Kind::Always(_)
            | Kind::Never(_)
            | Kind::Eventually(_)
            | Kind::At(..) => true,
            _ => false,
        }
    }
    statements.any(asks)
}

pub(super) fn read<'t>(
    conditions: &mut Conditions<'_>,
    statements: impl Iterator<Item = &'t Statement> + Clone,
    meter: &Meter<'_>,
    errors: &mut Vec<Diagnostic>,
) -> Script {
    let scope = conditions.scope;
    let steps = statements.clone().filter(|statement| role(statement) == Role::Step).count();
    let mut script = Script { steps: Vec::with_capacity(steps), watches: Vec::new() };
    for statement in statements.take_while(|_| meter.has_room()) {
        conditions.kept.is_in_watch =
            matches!(statement.kind, Kind::Always(_) | Kind::Never(_) | Kind::Eventually(_));
        match role(statement) {
            Role::Opening => {}
            Role::Step => script.steps.extend(step(conditions, statement, meter, errors)),
            Role::Anywhere => match scope.report(statement, watch(conditions, statement), errors) {
                Some(watch) => script.watches.extend(watch.inspect(|watch| meter.watch(watch))),
                None => meter.diagnostics(1),
            },
        }
    }
    script.watches.shrink_to_fit();
    script
}

fn step(
    conditions: &mut Conditions<'_>,
    statement: &Statement,
    meter: &Meter<'_>,
    errors: &mut Vec<Diagnostic>,
) -> Option<Step> {
    let scope = conditions.scope;
    if !matches!(statement.kind, Kind::Let(..) | Kind::Expect(_)) {
        conditions.kept.at_start.get_or_insert(conditions.kept.names.len());
    }
    let action = match &statement.kind {
        Kind::Examples(_) => return None,
        Kind::Repeat(rounds, body) => {
            let mut steps = Vec::with_capacity(body.len());
            for inner in body.iter().take_while(|_| meter.has_room()) {
                steps.extend(step(conditions, inner, meter, errors));
            }
            scope.number(rounds, "the number of rounds", 0..=LARGEST).map(|rounds| {
                StepKind::Repeat(rounds, if rounds == 0 { Vec::new() } else { steps })
            })
        }
        _ => action(conditions, statement),
    };
    let step =
        scope.report(statement, action, errors).map(|kind| Step { span: statement.span, kind });
    match &step {
        Some(step) => meter.step(step),
        None => meter.diagnostics(1),
    }
    step
}

fn action(conditions: &mut Conditions<'_>, statement: &Statement) -> Checked<StepKind> {
    let (scope, game) = (conditions.scope, conditions.game);
    Ok(match &statement.kind {
        Kind::Expect(expectation) => {
            StepKind::Expect(check(conditions, statement, expectation)?.into())
        }
        Kind::Do(name, args) => StepKind::Do(calls::call(conditions, *name, args)?),
        Kind::Refused(text, step) => {
            StepKind::Refused(Box::new(refusal(conditions, text.as_ref(), step)?))
        }
        Kind::Let(name, value) => conditions.keep(*name, value)?,
        Kind::Play(..) if game.is_declared() && game.actions.is_empty() => {
            let complaint = format!("finds no action of {game} that it can draw");
            return Err(misplaced(scope.source, statement, &complaint)
                .advise("declare one, as in `action drop(1..7)`"));
        }
        Kind::Play(ticks, until, of) => {
            let ticks = scope.number(ticks, "the number of ticks", 1..=LARGEST)?;
            // An action may give a declared game another board.
            conditions.size.take_if(|_| game.is_declared());
            let of = choices::read(conditions, of)?;
            StepKind::Play(ticks, goal(conditions, until.as_ref())?, of.into())
        }
        _ if role(statement) == Role::Step
            && among(scope.source, statement, game.steps).is_none() =>
        {
            return Err(other_game(scope.source, statement, conditions.games, game));
        }
        Kind::Move(words) => StepKind::Move(directions(scope, words)?),
        Kind::Place(piece, cell) => StepKind::Act(Action::Place(
            placed(scope, game, piece)?,
            scope.cell(&*scope.value(cell)?, conditions.size)?,
        )),
        Kind::Tick(None) => StepKind::Tick(1),
        Kind::Tick(Some(ticks)) => {
            StepKind::Tick(scope.number(ticks, "the number of ticks", 1..=LARGEST)?)
        }
        Kind::Turn(side) => StepKind::Act(Action::Turn(scope.turn(side)?)),
        Kind::Run(until) => StepKind::Run(goal(conditions, until.as_ref())?),
        _ => {
            return Err(misplaced(scope.source, statement, "can't stand inside `repeat`")
                .advise("it is about the whole scenario, so move it out"));
        }
    })
}

fn goal(conditions: &mut Conditions<'_>, until: Option<&tree::Expr>) -> Checked<Option<Box<Expr>>> {
    until.map(|until| conditions.condition(until, Blanks::Refused).map(Box::new)).transpose()
}

fn refusal(
    conditions: &mut Conditions<'_>,
    text: Option<&tree::Expr>,
    step: &Statement,
) -> Checked<Refusal> {
    let text = text.map(|it| conditions.argument(it, Type::Text, "`refused` takes"));
    let text = match text.transpose()?.map(|text| (text.span, text.kind)) {
        None => Box::default(),
        Some((_, ExprKind::Value(Value::Text(text)))) => text,
        Some((span, _)) => return Err(Diagnostic::new(span, "`refused` takes text in quotes")),
    };
    let step = match action(conditions, step)? {
        single @ (StepKind::Do(_) | StepKind::Act(_)) => single,
        StepKind::Tick(1) => StepKind::Act(Action::Tick),
        StepKind::Move(ways) if ways.len() == 1 => StepKind::Act(Action::Move(ways[0])),
        _ => {
            return Err(Diagnostic::new(step.span, "`expect refused` takes a single step")
                .advise("play the ticks before the refused one on a line of their own"));
        }
    };
    conditions.need_engine(|| "`expect refused`".to_owned());
    Ok(Refusal { text, step })
}

fn directions(scope: &Scope<'_>, words: &List<Word>) -> Checked<Vec<Direction>> {
    let mut directions = Vec::new();
    scope.each(words, Empty::Refused, &mut |word| {
        let letters = scope.source[word.0].chars().map(Direction::from_letter);
        if letters.clone().all(|letter| letter.is_some()) {
            directions.extend(letters.flatten());
        } else {
            directions.push(scope.direction(word)?);
        }
        Ok(())
    })?;
    Ok(directions)
}

fn placed(scope: &Scope<'_>, game: &GameSpec, piece: &Piece) -> Checked<Mark> {
    let written = match *piece {
        Piece::Named(span) | Piece::Tile(Arg::Given(Number(span))) => span,
        Piece::Tile(Arg::Column(column)) => scope.text(column)?,
    };
    let typed = &scope.source[written];
    let error = |message: String| Diagnostic::new(written, message);
    if let Cells::Numbers { read, largest } = game.cells {
        return match read(typed, largest).map_err(|bad| error(bad.to_string()))? {
            0 => Err(error("`place` needs a tile, not an empty cell".to_owned())),
            tile => Ok(Mark::Number(tile)),
        };
    }
    let piece = game.pieces().find(|(name, _)| name.eq_ignore_ascii_case(typed));
    piece.map(|(_, mark)| mark).ok_or_else(|| {
        let names = either(game.pieces().map(|(name, _)| quote(name)));
        let error = error(format!("{game} can place {names}, but not {}", quote(typed)));
        game.pieces().take(1).fold(error, |error, (name, _)| error.replace_with(name))
    })
}

/// None for the table, which may stand wherever a watch may.
fn watch(conditions: &mut Conditions<'_>, statement: &Statement) -> Checked<Option<Watch>> {
    let (when, condition) = match &statement.kind {
        Kind::Always(condition) => (When::Always, condition),
        Kind::Never(condition) => (When::Never, condition),
        Kind::Eventually(condition) => (When::Eventually, condition),
        Kind::At(tick, expectation) => {
            let when = When::At(conditions.scope.number(tick, "a tick", 0..=LARGEST)?);
            return Ok(Some(Watch { when, check: check(conditions, statement, expectation)? }));
        }
        _ => return Ok(None),
    };
    let claim = Claim::Condition(conditions.condition(condition, Blanks::Refused)?);
    Ok(Some(Watch { when, check: Check { span: statement.span, claim } }))
}

fn check(
    conditions: &mut Conditions<'_>,
    statement: &Statement,
    expectation: &Expectation,
) -> Checked<Check> {
    let (scope, game) = (conditions.scope, conditions.game);
    let claim = match (expectation, game.picture_keyword()) {
        (Expectation::Condition(condition), _) => {
            Claim::Condition(conditions.condition(condition, Blanks::Allowed)?)
        }
        (&Expectation::Board(drawing) | &Expectation::Map(drawing), _)
            if let Some(name) = drawing.layer =>
        {
            let layer = conditions.layer(name)?;
            let (expected, written) =
                picture(scope, drawing, drawing::layer(game, layer, statement)?, None)?;
            Claim::Picture { expected, written, layer: Some(layer) }
        }
        (&Expectation::Board(drawing), "board") | (&Expectation::Map(drawing), "map") => {
            let (expected, written) = picture(scope, drawing, game, conditions.size)?;
            Claim::Picture { expected, written, layer: None }
        }
        (Expectation::Body(cells), _) if game.has("body") => body(conditions, cells)?,
        (&Expectation::BlankBody(written), _) if game.has("body") => {
            Claim::Body { expected: None, written }
        }
        (_, picture) => {
            let body = if game.has("body") { " or `expect body`" } else { "" };
            let message = format!("this check belongs to another game: the scenario plays {game}");
            return Err(Diagnostic::new(statement.span, message)
                .advise(format!("use `expect {picture}`{body}")));
        }
    };
    Ok(Check { span: statement.span, claim })
}

/// The picture that a check expects, unless it is blank, and where it is written.
fn picture(
    scope: &Scope<'_>,
    drawing: Drawing,
    game: &GameSpec,
    board: Option<Size>,
) -> Checked<(Option<Picture>, Span)> {
    let (expected, written) = drawing::read(scope, drawing, game, Purpose::Check, &mut [])?;
    match (expected, drawing.corner) {
        (Some(part), Some(at)) => {
            Ok((Some(super::part::placed(scope, &part, at, board)?), written))
        }
        (None, Some(at)) => {
            let error = Diagnostic::new(at, "a part can't be blank, since its cells give its size");
            Err(error.advise("draw it with any cells, and `--update` corrects them"))
        }
        (whole, None) => Ok((whole, written)),
    }
}

fn body(conditions: &Conditions<'_>, cells: &List<tree::Cell>) -> Checked<Claim> {
    let scope = conditions.scope;
    let written = match cells.items[..] {
        [Arg::Column(column)] => scope.text(column)?,
        _ => cells.span,
    };
    if &scope.source[written] == "_" {
        return Ok(Claim::Body { expected: None, written });
    }
    let mut expected = Vec::new();
    scope.each(cells, Empty::Refused, &mut |cell| {
        scope.cell(cell, conditions.size).map(|cell| expected.push(cell))
    })?;
    Ok(Claim::Body { expected: Some(expected), written })
}

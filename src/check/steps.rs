//! Reads the steps, checks and watches of a scenario.

use super::attributes::{Role, misplaced, other_game, role};
use super::condition::{Blanks, Conditions};
use super::drawing::{self, Purpose};
use super::scope::{Empty, LARGEST, Scope};
use super::{Action, Check, Checked, Claim, Step, Watch, When};
use crate::games::{Direction, Game, Mark, game2048};
use crate::syntax::tree::{self, Arg, Expectation, Kind, List, Number, Piece, Statement, Word};
use crate::syntax::{Diagnostic, Span};
use crate::text::quote;

pub(super) struct Script {
    pub steps: Vec<Step>,
    pub watches: Vec<Watch>,
}

pub(super) fn asks_something<'t>(mut statements: impl Iterator<Item = &'t Statement>) -> bool {
    fn asks(statement: &Statement) -> bool {
        match &statement.kind {
            Kind::Repeat(_, body) => body.iter().any(asks),
            Kind::Expect(_)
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
    errors: &mut Vec<Diagnostic>,
) -> Script {
    let scope = conditions.scope;
    let steps = statements.clone().filter(|statement| role(statement) == Role::Step).count();
    let mut script = Script { steps: Vec::with_capacity(steps), watches: Vec::new() };
    for statement in statements {
        match role(statement) {
            Role::Opening => {}
            Role::Step => script.steps.extend(step(conditions, statement, errors)),
            Role::Anywhere => script
                .watches
                .extend(scope.report(statement, watch(conditions, statement), errors).flatten()),
        }
    }
    script.watches.shrink_to_fit();
    script
}

fn step(
    conditions: &mut Conditions<'_>,
    statement: &Statement,
    errors: &mut Vec<Diagnostic>,
) -> Option<Step> {
    let scope = conditions.scope;
    let action = match &statement.kind {
        Kind::Examples(_) => return None,
        Kind::Repeat(rounds, body) => {
            let body = body.iter().filter_map(|inner| step(conditions, inner, errors)).collect();
            scope
                .number(rounds, "the number of rounds", 1..=LARGEST)
                .map(|rounds| Action::Repeat(rounds, body))
        }
        _ => action(conditions, statement),
    };
    scope.report(statement, action, errors).map(|action| Step { span: statement.span, action })
}

fn action(conditions: &mut Conditions<'_>, statement: &Statement) -> Checked<Action> {
    let (scope, game) = (conditions.scope, conditions.game);
    Ok(match (&statement.kind, game) {
        (Kind::Expect(expectation), _) => {
            Action::Expect(check(conditions, statement, expectation)?)
        }
        (Kind::Move(words), _) => Action::Move(directions(scope, words)?),
        (Kind::Place(piece, cell), _) => Action::Place(
            placed(scope, game, piece)?,
            scope.cell(&*scope.value(cell)?, conditions.size)?,
        ),
        (Kind::Tick(None), Game::Snake) => Action::Tick(1),
        (Kind::Tick(Some(ticks)), Game::Snake) => {
            Action::Tick(scope.number(ticks, "the number of ticks", 1..=LARGEST)?)
        }
        (Kind::Turn(side), Game::Snake) => Action::Turn(scope.turn(side)?),
        (Kind::Run(until), Game::Snake) => Action::Run(
            until.as_ref().map(|until| conditions.condition(until, Blanks::Refused)).transpose()?,
        ),
        (Kind::Tick(_) | Kind::Turn(_) | Kind::Run(_), _) => {
            return Err(other_game(scope.source, statement, game));
        }
        _ => {
            return Err(misplaced(scope.source, statement, "can't stand inside `repeat`")
                .advise("it is about the whole scenario, so move it out"));
        }
    })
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

fn placed(scope: &Scope<'_>, game: Game, piece: &Piece) -> Checked<Mark> {
    let written = match *piece {
        Piece::Named(span) | Piece::Tile(Arg::Given(Number(span))) => span,
        Piece::Tile(Arg::Column(column)) => scope.text(column)?,
    };
    let typed = &scope.source[written];
    let error = |message: String| Diagnostic::new(written, message);
    match game {
        Game::Snake if typed.eq_ignore_ascii_case("apple") => Ok(Mark::Apple),
        Game::Snake => Err(error(format!("snake can place an apple, but not {}", quote(typed)))
            .replace_with("apple")),
        Game::Game2048 => {
            match game2048::read_tile(typed, game2048::LARGEST_TILE).map_err(error)? {
                0 => Err(error("`place` needs a tile, not an empty cell".to_owned())),
                tile => Ok(Mark::Tile(tile)),
            }
        }
    }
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
    let claim = match (expectation, game) {
        (Expectation::Condition(condition), _) => {
            Claim::Condition(conditions.condition(condition, Blanks::Allowed)?)
        }
        (Expectation::Board(drawing), Game::Game2048)
        | (Expectation::Map(drawing), Game::Snake) => {
            let (expected, written) = drawing::read(scope, *drawing, game, Purpose::Check)?;
            Claim::Picture { expected, written }
        }
        (Expectation::Body(cells), Game::Snake) => body(conditions, cells)?,
        (Expectation::BlankBody(written), Game::Snake) => {
            Claim::Body { expected: None, written: *written }
        }
        (_, Game::Snake) => {
            return Err(other_check(statement.span, game, "`expect map` or `expect body`"));
        }
        (_, Game::Game2048) => return Err(other_check(statement.span, game, "`expect board`")),
    };
    Ok(Check { span: statement.span, claim })
}

fn other_check(span: Span, game: Game, its_own: &str) -> Diagnostic {
    Diagnostic::new(
        span,
        format!("this check belongs to the other game: the scenario plays {game}"),
    )
    .advise(format!("use {its_own}"))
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

//! Reads the steps, checks and watches of a scenario.

use super::attributes::other_game;
use super::condition::{Blanks, Checker};
use super::drawing::{self, Purpose};
use super::growth::Meter;
use super::scope::{Empty, LARGEST, Scope};
use super::{Check, Checked, Claim, Expr, ExprKind, Refusal, Step, StepKind, Watch, When, part};
use crate::model::{Action, Cells, Direction, GameSpec, Mark, Picture, Size, Type, Value};
use crate::syntax::keywords::Place;
use crate::syntax::tree::{self, Arg, Drawing, Expectation, Kind, List, Statement, Word, nested};
use crate::syntax::{Diagnostic, Span};
use crate::text::{either, quote};

/// Whether a scenario with this `header` and these `own` statements has a check or a watch.
pub(super) fn asks_something(header: &[Statement], own: &[Statement]) -> bool {
    let asks = |statement: &Statement| {
        matches!(statement.keyword.name, "expect" | "always" | "never" | "eventually" | "at")
    };
    nested(header).chain(nested(own)).any(asks)
}

impl Checker<'_> {
    pub(super) fn script<'t>(
        &mut self,
        statements: impl Iterator<Item = &'t Statement> + Clone,
        meter: &Meter<'_>,
        errors: &mut Vec<Diagnostic>,
    ) -> (Vec<Step>, Vec<Watch>) {
        let scope = self.scope;
        let count = statements.clone().filter(|it| it.keyword.place == Place::Step).count();
        let (mut steps, mut watches) = (Vec::with_capacity(count), Vec::new());
        for statement in statements.take_while(|_| meter.has_room()) {
            // A check of a later tick may be about a later board.
            let size = self.size.take_if(|_| {
                self.game.is_declared()
                    && matches!(statement.kind, Kind::At(..) | Kind::Eventually(_))
            });
            self.kept.is_in_watch =
                matches!(statement.kind, Kind::Always(_) | Kind::Never(_) | Kind::Eventually(_));
            if statement.keyword.place == Place::Step {
                steps.extend(self.step(statement, meter, errors));
                continue;
            }
            match scope.report(statement, self.watch(statement), errors) {
                Some(watch) => watches.extend(watch.inspect(|watch| meter.watch(watch))),
                None => meter.diagnostics(1),
            }
            self.size = self.size.or(size);
        }
        watches.shrink_to_fit();
        (steps, watches)
    }

    fn step(
        &mut self,
        statement: &Statement,
        meter: &Meter<'_>,
        errors: &mut Vec<Diagnostic>,
    ) -> Option<Step> {
        let scope = self.scope;
        if !matches!(statement.kind, Kind::Let(..) | Kind::Expect(_)) {
            self.kept.at_start.get_or_insert(self.kept.names.len());
        }
        let action = match &statement.kind {
            Kind::Examples(_) => return None,
            Kind::Repeat(rounds, body) => {
                let mut steps = Vec::with_capacity(body.len());
                for inner in body.iter().take_while(|_| meter.has_room()) {
                    steps.extend(self.step(inner, meter, errors));
                }
                scope.number(rounds, "the number of rounds", 0..=LARGEST).map(|rounds| {
                    StepKind::Repeat(rounds, if rounds == 0 { Vec::new() } else { steps })
                })
            }
            _ => self.action(statement),
        };
        let step =
            scope.report(statement, action, errors).map(|kind| Step { span: statement.span, kind });
        match &step {
            Some(step) => meter.step(step),
            None => meter.diagnostics(1),
        }
        step
    }

    fn action(&mut self, statement: &Statement) -> Checked<StepKind> {
        let (scope, game, keyword) = (self.scope, self.game, statement.keyword);
        // An action may give a declared game a board of another size, as a next level does.
        if game.is_declared() && !matches!(statement.kind, Kind::Let(..) | Kind::Expect(_)) {
            self.size = None;
        }
        Ok(match &statement.kind {
            Kind::Expect(expectation) => {
                StepKind::Expect(self.check(statement, expectation)?.into())
            }
            Kind::Do(name, args) => StepKind::Do(self.call(*name, args)?),
            Kind::Refused(text, step) => {
                StepKind::Refused(Box::new(self.refusal(text.as_ref(), step)?))
            }
            Kind::Let(name, value) => self.keep(*name, value)?,
            Kind::Play(..) if game.is_declared() && game.actions.is_empty() => {
                let complaint = format!("finds no action of {game} that it can draw");
                return Err(statement
                    .error(&complaint)
                    .advise("declare one, as in `action drop(1..7)`"));
            }
            Kind::Play(ticks, until, of) => {
                let ticks = scope.number(ticks, "the number of ticks", 1..=LARGEST)?;
                let of = self.choices(of)?;
                StepKind::Play(ticks, self.goal(until.as_ref())?, of.into())
            }
            _ if keyword.place == Place::Step && !game.steps.contains(&keyword.name) => {
                return Err(other_game(statement, self.games, game));
            }
            Kind::Move(words) => StepKind::Move(directions(scope, words)?),
            Kind::Place(piece, cell) => StepKind::Act(Action::Place(
                placed(scope, game, piece)?,
                scope.cell(&*scope.value(cell)?, self.size)?,
            )),
            Kind::Tick(None) => StepKind::Tick(1),
            Kind::Tick(Some(ticks)) => {
                StepKind::Tick(scope.number(ticks, "the number of ticks", 1..=LARGEST)?)
            }
            Kind::Turn(side) => StepKind::Act(Action::Turn(scope.turn(side)?)),
            Kind::Run(until) => StepKind::Run(self.goal(until.as_ref())?),
            _ => {
                return Err(statement
                    .error("can't stand inside `repeat`")
                    .advise("it is about the whole scenario, so move it out"));
            }
        })
    }

    fn goal(&mut self, until: Option<&tree::Expr>) -> Checked<Option<Box<Expr>>> {
        until.map(|until| self.condition(until, Blanks::Refused).map(Box::new)).transpose()
    }

    fn refusal(&mut self, text: Option<&tree::Expr>, step: &Statement) -> Checked<Refusal> {
        let text = text.map(|it| self.argument(it, Type::Text, "`refused` takes"));
        let text = match text.transpose()?.map(|text| (text.span, text.kind)) {
            None => Box::default(),
            Some((_, ExprKind::Value(Value::Text(text)))) => text,
            Some((span, _)) => return Err(Diagnostic::new(span, "`refused` takes text in quotes")),
        };
        let step = match self.action(step)? {
            single @ (StepKind::Do(_) | StepKind::Act(_)) => single,
            StepKind::Tick(1) => StepKind::Act(Action::Tick),
            StepKind::Move(ways) if ways.len() == 1 => StepKind::Act(Action::Move(ways[0])),
            _ => {
                return Err(Diagnostic::new(step.span, "`expect refused` takes a single step")
                    .advise("play the ticks before the refused one on a line of their own"));
            }
        };
        self.need_engine(|| "`expect refused`".to_owned());
        Ok(Refusal { text, step })
    }

    /// None if `statement` is no watch.
    fn watch(&mut self, statement: &Statement) -> Checked<Option<Watch>> {
        let (when, condition) = match &statement.kind {
            Kind::Always(condition) => (When::Always, condition),
            Kind::Never(condition) => (When::Never, condition),
            Kind::Eventually(condition) => (When::Eventually, condition),
            Kind::At(tick, expectation) => {
                let when = When::At(self.scope.number(tick, "a tick", 0..=LARGEST)?);
                return Ok(Some(Watch { when, check: self.check(statement, expectation)? }));
            }
            _ => return Ok(None),
        };
        let claim = Claim::Condition(self.condition(condition, Blanks::Refused)?);
        Ok(Some(Watch { when, check: Check { span: statement.span, claim } }))
    }

    fn check(&mut self, statement: &Statement, expectation: &Expectation) -> Checked<Check> {
        let (scope, game) = (self.scope, self.game);
        let claim = match (expectation, game.picture_keyword()) {
            (Expectation::Condition(condition), _) => {
                Claim::Condition(self.condition(condition, Blanks::Allowed)?)
            }
            (&Expectation::Board(drawing) | &Expectation::Map(drawing), _)
                if let Some(name) = drawing.layer =>
            {
                let layer = self.layer(name)?;
                let (expected, written) =
                    picture(scope, drawing, drawing::layer(game, layer, statement)?, None)?;
                Claim::Picture { expected, written, layer: Some(layer) }
            }
            (&Expectation::Board(drawing), "board") | (&Expectation::Map(drawing), "map") => {
                let (expected, written) = picture(scope, drawing, game, self.size)?;
                Claim::Picture { expected, written, layer: None }
            }
            (Expectation::Body(cells), _) if game.has("body") => self.body(cells)?,
            (_, picture) => {
                let body = if game.has("body") { " or `expect body`" } else { "" };
                let message =
                    format!("this check belongs to another game: the scenario plays {game}");
                return Err(Diagnostic::new(statement.span, message)
                    .advise(format!("use `expect {picture}`{body}")));
            }
        };
        Ok(Check { span: statement.span, claim })
    }

    fn body(&self, cells: &List<tree::Cell>) -> Checked<Claim> {
        let scope = self.scope;
        let written = match cells.items[..] {
            [Arg::Column(column)] => scope.text(column)?,
            _ => cells.span,
        };
        if &scope.source[written] == "_" {
            return Ok(Claim::Body { expected: None, written });
        }
        let mut expected = Vec::new();
        scope.each(cells, Empty::Refused, &mut |cell| {
            scope.cell(cell, self.size).map(|cell| expected.push(cell))
        })?;
        Ok(Claim::Body { expected: Some(expected), written })
    }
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

fn placed(scope: &Scope<'_>, game: &GameSpec, piece: &Arg<Word>) -> Checked<Mark> {
    let written = match *piece {
        Arg::Given(Word(span)) => span,
        Arg::Column(column) => scope.text(column)?,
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

/// The picture that a check expects, unless it is blank, and where it is written.
fn picture(
    scope: &Scope<'_>,
    drawing: Drawing,
    game: &GameSpec,
    board: Option<Size>,
) -> Checked<(Option<Picture>, Span)> {
    let (expected, written) = drawing::read(scope, drawing, game, Purpose::Check, &mut [])?;
    match (expected, drawing.corner) {
        (Some(part), Some(at)) => Ok((Some(part::placed(scope, &part, at, board)?), written)),
        (None, Some(at)) => {
            let error = Diagnostic::new(at, "a part can't be blank, since its cells give its size");
            Err(error.advise("draw it with any cells, and `--update` corrects them"))
        }
        (whole, None) => Ok((whole, written)),
    }
}

//! Reads the set-up of a scenario. What only Snake has is in `snake.rs`.

use super::attributes::{Role, given_twice, misplaced, other_game, role};
use super::drawing::{self, Purpose};
use super::expand::{Context, Findings};
use super::scope::{LARGEST, Scope};
use super::{Checked, snake};
use crate::games::input::Remark;
use crate::games::snake::Rules;
use crate::games::{Game, Mark, Picture, Setup, game2048};
use crate::syntax::picture::Style;
use crate::syntax::tree::{self, Drawing, Kind, RuleItem, Statement};
use crate::syntax::{Diagnostic, LARGEST_FILE, Source, Span, unquote};
use crate::text::quote;

/// The statements of a set-up, sorted by what they say.
#[derive(Default)]
pub(super) struct Parts<'t> {
    /// The one that gives the board.
    pub base: Option<&'t Statement>,
    /// The rest but for `rule`, in the order of the text.
    pub extras: Vec<&'t Statement>,
    pub rules: Rules,
    win: Option<u64>,
}

/// None if the set-up has an error.
pub(super) fn read<'t>(
    scope: &Scope<'_>,
    game: Game,
    scenario: &tree::Scenario,
    statements: impl Iterator<Item = &'t Statement>,
    context: &Context<'_>,
    found: &mut Findings,
) -> Option<Setup> {
    let known = found.errors.len();
    let mut parts = Parts::default();
    for statement in statements.filter(|statement| role(statement) == Role::Opening) {
        scope.report(statement, parts.add(scope, game, statement), &mut found.errors);
    }
    let Some(base) = parts.base else {
        if !scenario.damaged && found.errors.len() == known {
            let choices = match game {
                Game::Game2048 => "add `board { … }` or `input`",
                Game::Snake => "add `size`, `map { … }` or `input`",
            };
            found
                .errors
                .push(Diagnostic::new(scenario.head, "this scenario has no board").advise(choices));
        }
        return None;
    };
    let setup = match &base.kind {
        Kind::Input(drawing) => input_block(scope, game, *drawing, found),
        Kind::InputFile(path) => input_file(context, game, *path, found),
        Kind::Board(drawing) => board(scope, base, *drawing).map(Setup::Game2048),
        _ => snake::base(scope, base, parts.rules).map(Setup::Snake),
    };
    let mut setup = scope.report(base, setup, &mut found.errors)?;
    match &mut setup {
        Setup::Game2048(setup) => {
            setup.win = parts.win;
            if let [statement @ Statement { kind: Kind::Score(score), .. }] = parts.extras[..] {
                setup.score = scope.report(
                    statement,
                    scope.number(score, "a score", 0..=LARGEST),
                    &mut found.errors,
                )?;
            }
        }
        Setup::Snake(setup) => snake::furnish(scope, &parts, setup, &mut found.errors),
    }
    Some(setup)
}

impl<'t> Parts<'t> {
    fn add(&mut self, scope: &Scope<'_>, game: Game, statement: &'t Statement) -> Checked<()> {
        let source = scope.source;
        match (&statement.kind, game) {
            (Kind::Game(_) | Kind::Tags(_) | Kind::Skip(_) | Kind::Xfail(_), _) => {}
            (Kind::Rule(items), _) => {
                items.iter().try_for_each(|item| self.add_rule(scope, game, item))?
            }
            (Kind::Input(_) | Kind::InputFile(_), _)
            | (Kind::Board(_), Game::Game2048)
            | (Kind::Size(_) | Kind::Map(_), Game::Snake) => match self.base {
                Some(first) => {
                    return Err(misplaced(source, statement, "gives a second board")
                        .also(first.span, "the first one"));
                }
                None => self.base = Some(statement),
            },
            (Kind::Score(_), Game::Game2048) | (Kind::Body(_) | Kind::Heading(_), Game::Snake) => {
                let same = |earlier: &&&Statement| {
                    std::mem::discriminant(&earlier.kind) == std::mem::discriminant(&statement.kind)
                };
                if let Some(first) = self.extras.iter().find(same) {
                    return Err(given_twice(source, statement, first.span));
                }
                self.extras.push(statement);
            }
            (Kind::Apples(_) | Kind::Walls(_) | Kind::Turns(_), Game::Snake) => {
                self.extras.push(statement)
            }
            _ => return Err(other_game(source, statement, game)),
        }
        Ok(())
    }

    fn add_rule(&mut self, scope: &Scope<'_>, game: Game, item: &RuleItem) -> Checked<()> {
        let typed = &scope.source[item.name];
        let error = |complaint: &str| {
            Diagnostic::new(item.name, format!("the rule {} {complaint}", quote(typed)))
        };
        let is_win = typed.eq_ignore_ascii_case("win");
        match (game, self.rules.switch(typed), &item.number) {
            (Game::Snake, Some(switch), None) => *switch = true,
            (Game::Snake, Some(_), Some(_)) => return Err(error("takes no number")),
            (Game::Game2048, Some(_), _) => {
                return Err(error("belongs to snake, but this scenario plays 2048"));
            }
            (Game::Snake, None, _) if is_win => {
                return Err(error("belongs to 2048, but this scenario plays snake"));
            }
            (Game::Game2048, None, Some(tile)) if is_win => {
                self.win = Some(scope.number(tile, "a winning tile", 2..=LARGEST)?)
            }
            (Game::Game2048, None, None) if is_win => {
                return Err(error("needs a tile").advise("write it like `rule win 2048`"));
            }
            (Game::Game2048, None, _) => {
                return Err(error("is unknown")
                    .suggest(typed, ["win"])
                    .advise("2048 has one rule, as in `rule win 2048`"));
            }
            (Game::Snake, None, _) => {
                return Err(error("is unknown")
                    .suggest(typed, Rules::NAMES)
                    .advise("snake has `wrap`, `tail-follow` and `no-reverse`"));
            }
        }
        Ok(())
    }
}

/// The picture of a set-up, and where it is written.
pub(super) fn picture(
    scope: &Scope<'_>,
    statement: &Statement,
    drawing: Drawing,
    game: Game,
) -> Checked<(Picture, Span)> {
    match drawing::read(scope, drawing, game, Purpose::SetUp)? {
        (Some(picture), written) => Ok((picture, written)),
        (None, _) => Err(misplaced(scope.source, statement, "needs at least one cell")),
    }
}

fn board(scope: &Scope<'_>, statement: &Statement, drawing: Drawing) -> Checked<game2048::Setup> {
    let (picture, _) = picture(scope, statement, drawing, Game::Game2048)?;
    let mut board = game2048::Board::filled(picture.size(), 0);
    for &(cell, mark) in picture.marks() {
        if let Mark::Tile(tile) = mark {
            board[cell] = tile;
        }
    }
    Ok(game2048::Setup::new(board))
}

fn input_block(
    scope: &Scope<'_>,
    game: Game,
    drawing: Drawing,
    found: &mut Findings,
) -> Checked<Setup> {
    let written = drawing::text(scope, drawing, Style::Board)?;
    let diagnose = |remark: Remark| Diagnostic::new(written.part(remark.at), remark.message);
    let (setup, warnings) = game.read_input(&scope.source[written]).map_err(diagnose)?;
    found.warnings.extend(warnings.into_iter().map(diagnose));
    Ok(setup)
}

fn input_file(
    context: &Context<'_>,
    game: Game,
    written: Span,
    found: &mut Findings,
) -> Checked<Setup> {
    let name = unquote(&context.source[written]);
    let about_file =
        |diagnostic: Diagnostic| Diagnostic::new(written, format!("{name}: {diagnostic}"));
    let path = context.folder.join(&name);
    found.inputs.push(path.clone());
    // Reading a pipe or a terminal could wait for ever.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(Diagnostic::new(
            written,
            format!("the input {} is not a plain file", quote(&name)),
        ));
    }
    // A table reads it once for each row. One that is too large by itself gets the error for that.
    let length = path.metadata().map_or(0, |metadata| metadata.len()).min(LARGEST_FILE as u64);
    context.growth.add(length as usize);
    context.growth.error().map_or(Ok(()), Err)?;
    let input = Source::open(&path).map_err(|error| match path.exists() {
        true => about_file(error),
        false => about_file(error).advise("the path is relative to the scenario file"),
    })?;
    let diagnose = |remark: Remark| {
        Diagnostic::new(
            written,
            format!("{name}, line {}: {}", input.line_of(Span::new(remark.at)), remark.message),
        )
    };
    let (setup, warnings) = game.read_input(input.text()).map_err(diagnose)?;
    found.warnings.extend(
        input.warning().map(about_file).into_iter().chain(warnings.into_iter().map(diagnose)),
    );
    Ok(setup)
}

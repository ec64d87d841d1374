//! `game`, `tags`, `skip` and `xfail`, and which statements may stand where.

use super::Checked;
use crate::games::Game;
use crate::syntax::tree::{self, Kind, Statement};
use crate::syntax::{Diagnostic, Source, Span, unquote};
use crate::text::quote;

const HEADER_STATEMENTS: &str =
    "only `game`, `tags`, `rule`, `always` and `never` may come before the first one";

#[derive(Clone, Default)]
pub(super) struct Attributes {
    pub game: Option<Game>,
    /// Also if that game is unknown.
    pub names_a_game: bool,
    game_statement: Span,
    pub tags: Vec<String>,
    pub skip: Option<(Span, String)>,
    pub xfail: Option<(Span, String)>,
}

impl Attributes {
    pub(super) fn of_header(
        source: &Source,
        header: &tree::Header,
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut attributes = Self::default();
        for statement in &header.statements {
            let read = match fits_header(statement) {
                true => attributes.read(source, statement),
                false => {
                    let error = misplaced(source, statement, "can't stand outside a scenario");
                    Err(error.advise(HEADER_STATEMENTS))
                }
            };
            errors.extend(read.err());
        }
        attributes
    }

    /// The header's attributes, with a scenario's own added.
    pub(super) fn of_scenario(
        &self,
        source: &Source,
        scenario: &tree::Scenario,
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut attributes = self.clone();
        let mut first_step = None;
        for statement in &scenario.statements {
            match (role(statement), first_step) {
                (Role::Step, None) => first_step = Some(statement.span),
                (Role::Opening, Some(step)) => errors.push(
                    misplaced(source, statement, "must come before the steps and `expect` lines")
                        .also(step, "they begin here"),
                ),
                _ => {}
            }
            errors.extend(attributes.read(source, statement).err());
        }
        attributes
    }

    fn read(&mut self, source: &Source, statement: &Statement) -> Checked<()> {
        let (slot, reason) = match &statement.kind {
            Kind::Game(name) => return self.read_game(source, statement.span, *name),
            Kind::Tags(tags) => {
                for tag in tags.iter().map(|&tag| source[tag].to_lowercase()) {
                    if !self.tags.contains(&tag) {
                        self.tags.push(tag);
                    }
                }
                return Ok(());
            }
            Kind::Skip(reason) => (&mut self.skip, reason),
            Kind::Xfail(reason) => (&mut self.xfail, reason),
            _ => return Ok(()),
        };
        match slot.replace((statement.span, unquote(&source[*reason]))) {
            Some((first, _)) => Err(given_twice(source, statement, first)),
            None => Ok(()),
        }
    }

    fn read_game(&mut self, source: &Source, statement: Span, name: Span) -> Checked<()> {
        self.names_a_game = true;
        let typed = &source[name];
        let unknown = || {
            Diagnostic::new(name, format!("unknown game {}", quote(typed)))
                .suggest(typed, Game::ALL.map(Game::name))
                .advise("the games are `2048` and `snake`")
        };
        let game = Game::named(typed).ok_or_else(unknown)?;
        match self.game.replace(game) {
            Some(earlier) if earlier != game => {
                // Checking the rest against either game could only add false errors.
                self.game = None;
                Err(Diagnostic::new(name, format!("the game is {earlier} already"))
                    .also(self.game_statement, "named here"))
            }
            _ => {
                self.game_statement = statement;
                Ok(())
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// An attribute or a part of the set-up.
    Opening,
    /// A step or an `expect`.
    Step,
    /// A watch or the table.
    Anywhere,
}

pub(super) fn role(statement: &Statement) -> Role {
    match statement.kind {
        Kind::Move(_)
        | Kind::Place(..)
        | Kind::Tick(_)
        | Kind::Turn(_)
        | Kind::Run(_)
        | Kind::Repeat(..)
        | Kind::Expect(_) => Role::Step,
        Kind::Always(_)
        | Kind::Never(_)
        | Kind::Eventually(_)
        | Kind::At(..)
        | Kind::Examples(_) => Role::Anywhere,
        _ => Role::Opening,
    }
}

pub(super) fn fits_header(statement: &Statement) -> bool {
    matches!(
        statement.kind,
        Kind::Game(_) | Kind::Tags(_) | Kind::Rule(_) | Kind::Always(_) | Kind::Never(_)
    )
}

/// An error at a statement's keyword, which the message starts with.
pub(super) fn misplaced(source: &Source, statement: &Statement, complaint: &str) -> Diagnostic {
    Diagnostic::new(
        statement.keyword,
        format!("`{}` {complaint}", source[statement.keyword].to_lowercase()),
    )
}

pub(super) fn given_twice(source: &Source, statement: &Statement, first: Span) -> Diagnostic {
    misplaced(source, statement, "is given twice").also(first, "first given here")
}

/// An error for a statement of the game that is not being played.
pub(super) fn other_game(source: &Source, statement: &Statement, game: Game) -> Diagnostic {
    let (owner, advice) = match (game, role(statement)) {
        (Game::Game2048, Role::Opening) => (Game::Snake, "2048 is set up with `board` or `input`"),
        (Game::Game2048, _) => (Game::Snake, "the steps of 2048 are `move` and `place`"),
        (Game::Snake, _) => (Game::Game2048, "snake is set up with `size`, `map` or `input`"),
    };
    misplaced(source, statement, &format!("belongs to {owner}, but this scenario plays {game}"))
        .advise(advice)
}

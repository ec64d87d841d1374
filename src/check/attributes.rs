//! `game`, `tags`, `skip` and `xfail`, and the errors for what another game has.

use std::collections::HashSet;

use super::context::Context;
use super::declarations::FileGame;
use super::{Checked, Games};
use crate::model::{GameSpec, Symmetry};
use crate::syntax::keywords::Place;
use crate::syntax::tree::{self, Kind, Statement};
use crate::syntax::{Diagnostic, Span, unquote};
use crate::text::{all_of, either, quote};

const HEADER_STATEMENTS: &str = "only `game`, `tags`, `symmetric`, `cases`, `seed`, `rule`, `always`, `never`, `use`, `setup` and declarations may come before the first one";

#[derive(Clone, Default)]
pub(super) struct Attributes<'a> {
    pub game: Option<&'a FileGame>,
    /// True also if the game that is named is unknown.
    pub names_a_game: bool,
    game_statement: Span,
    pub tags: Vec<String>,
    pub symmetric: Symmetry,
    pub skip: Option<(Span, String)>,
    pub xfail: Option<(Span, String)>,
}

impl<'a> Attributes<'a> {
    pub(super) fn of_header(context: &Context<'a>, errors: &mut Vec<Diagnostic>) -> Self {
        let mut attributes = Self::default();
        for statement in &context.header.statements {
            if statement.keyword.place.fits_header() {
                errors.extend(attributes.read(context, statement).err());
            } else {
                let error = statement.error("can't stand outside a scenario");
                errors.push(error.advise(HEADER_STATEMENTS));
            }
        }
        attributes.drop_repeated_tags();
        attributes
    }

    /// The header's attributes, with a scenario's own added.
    pub(super) fn of_scenario(
        &self,
        context: &Context<'a>,
        scenario: &tree::Scenario,
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut attributes = Self { symmetric: Symmetry::default(), ..self.clone() };
        let mut first_step = None;
        for statement in &scenario.statements {
            match (statement.keyword.place, first_step) {
                (Place::Header, _) => {
                    let error = statement.error("can't stand in a scenario");
                    errors.push(error.advise("declarations come before the first scenario"));
                }
                (Place::Step, None) => first_step = Some(statement.span),
                (Place::Shared | Place::Opening, Some(step)) => {
                    let error = statement.error("must come before the steps and `expect` lines");
                    errors.push(error.also(step, "they begin here"));
                }
                _ => {}
            }
            errors.extend(attributes.read(context, statement).err());
        }
        if !attributes.symmetric.is_on() {
            attributes.symmetric = self.symmetric;
        }
        if attributes.tags.len() > self.tags.len() {
            attributes.drop_repeated_tags();
        }
        attributes
    }

    fn drop_repeated_tags(&mut self) {
        let mut seen = HashSet::new();
        self.tags.retain(|tag| seen.insert(tag.clone()));
    }

    fn read(&mut self, context: &Context<'a>, statement: &Statement) -> Checked<()> {
        let source = context.source;
        let (slot, reason) = match &statement.kind {
            Kind::Game(name) => return self.read_game(context, statement.span, *name),
            Kind::Tags(tags) => {
                self.tags.extend(tags.iter().map(|&tag| source[tag].to_lowercase()));
                return Ok(());
            }
            Kind::Symmetric(word) => {
                self.symmetric = self.symmetric.with(&source[*word]);
                return Ok(());
            }
            Kind::Skip(reason) => (&mut self.skip, reason),
            Kind::Xfail(reason) => (&mut self.xfail, reason),
            _ => return Ok(()),
        };
        match slot.replace((statement.span, unquote(&source[*reason]))) {
            Some((first, _)) => Err(statement.given_twice(first)),
            None => Ok(()),
        }
    }

    fn read_game(&mut self, context: &Context<'a>, statement: Span, name: Span) -> Checked<()> {
        self.names_a_game = true;
        let typed = &context.source[name];
        if context.declarations.faulty {
            return Ok(());
        }
        let names = context.declarations.games.iter().map(|game| game.spec.name.as_str());
        let unknown = || {
            Diagnostic::new(name, format!("unknown game {}", quote(typed)))
                .suggest(typed, names.clone())
                .advise(format!(
                    "the games are {}; `symbols` in the header declares another",
                    all_of(names.clone().map(quote))
                ))
        };
        let game = context.declarations.game(typed).ok_or_else(unknown)?;
        match self.game.replace(game).map(|earlier| &earlier.spec) {
            Some(earlier) if earlier.name != game.spec.name => {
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

/// A complaint that names the built-in game which has a statement or a rule that `game` lacks.
pub(super) fn belongs_elsewhere(
    games: Games,
    game: &GameSpec,
    has_it: impl Fn(&GameSpec) -> bool,
) -> Option<String> {
    let owner = games.iter().map(|game| game.spec()).find(|&spec| has_it(spec))?;
    (!game.is_declared()).then(|| format!("belongs to {owner}, but this scenario plays {game}"))
}

/// An error for a statement that `game` does not have.
pub(super) fn other_game(statement: &Statement, games: Games, game: &GameSpec) -> Diagnostic {
    let keyword = statement.keyword.name;
    let complaint = belongs_elsewhere(games, game, |spec| spec.has(keyword));
    let complaint = complaint.unwrap_or_else(|| format!("is no part of {game}"));
    statement.error(&complaint).advise(match statement.keyword.place {
        Place::Opening => {
            format!("{game} is set up with {}", either(game.boards.iter().copied().map(quote)))
        }
        _ if game.is_declared() => match keyword {
            "move" => "declare `action move(direction)` in the header".to_owned(),
            "tick" | "run" => "declare `action tick` in the header".to_owned(),
            _ => format!("declare an action in the header, and write `do {keyword} …`"),
        },
        _ => format!("the steps of {game} are {}", all_of(game.steps.iter().copied().map(quote))),
    })
}

//! `game`, `tags`, `skip` and `xfail`, and the errors for what another game has.

use std::collections::HashSet;
use std::sync::Arc;

use super::declarations::{Declarations, FileGame};
use super::placement::{Role, fits_header, given_twice, is_declaration, misplaced, role};
use super::{Checked, Games};
use crate::model::{GameSpec, Symmetry};
use crate::syntax::tree::{self, Kind, Statement};
use crate::syntax::{Diagnostic, Source, Span, unquote};
use crate::text::{all_of, either, quote};

const HEADER_STATEMENTS: &str = "only `game`, `tags`, `symmetric`, `cases`, `seed`, `rule`, `always`, `never`, `use`, `setup` and declarations may come before the first one";

#[derive(Clone, Default)]
pub(super) struct Attributes {
    pub games: Games,
    pub declarations: Arc<Declarations>,
    pub game: Option<FileGame>,
    /// Also if that game is unknown.
    pub names_a_game: bool,
    game_statement: Span,
    pub tags: Vec<String>,
    pub symmetric: Symmetry,
    pub skip: Option<(Span, String)>,
    pub xfail: Option<(Span, String)>,
}

impl Attributes {
    pub(super) fn of_header(
        source: &Source,
        header: &tree::Header,
        games: Games,
        declarations: Arc<Declarations>,
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut attributes = Self { games, declarations, ..Self::default() };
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
        attributes.drop_repeated_tags();
        attributes
    }

    /// The header's attributes, with a scenario's own added.
    pub(super) fn of_scenario(
        &self,
        source: &Source,
        scenario: &tree::Scenario,
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut attributes = Self { symmetric: Symmetry::default(), ..self.clone() };
        let mut first_step = None;
        for statement in &scenario.statements {
            match (role(statement), first_step) {
                _ if is_declaration(statement) => errors.push(
                    misplaced(source, statement, "can't stand in a scenario")
                        .advise("declarations come before the first scenario"),
                ),
                (Role::Step, None) => first_step = Some(statement.span),
                (Role::Opening, Some(step)) => errors.push(
                    misplaced(source, statement, "must come before the steps and `expect` lines")
                        .also(step, "they begin here"),
                ),
                _ => {}
            }
            errors.extend(attributes.read(source, statement).err());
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

    fn read(&mut self, source: &Source, statement: &Statement) -> Checked<()> {
        let (slot, reason) = match &statement.kind {
            Kind::Game(name) => return self.read_game(source, statement.span, *name),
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
            Some((first, _)) => Err(given_twice(source, statement, first)),
            None => Ok(()),
        }
    }

    fn read_game(&mut self, source: &Source, statement: Span, name: Span) -> Checked<()> {
        self.names_a_game = true;
        let typed = &source[name];
        if self.declarations.faulty {
            return Ok(());
        }
        let names = self.declarations.games.iter().map(|game| game.spec.name.as_str());
        let unknown = || {
            Diagnostic::new(name, format!("unknown game {}", quote(typed)))
                .suggest(typed, names.clone())
                .advise(format!(
                    "the games are {}; `symbols` in the header declares another",
                    all_of(names.clone().map(quote))
                ))
        };
        let game = self.declarations.game(typed).ok_or_else(unknown)?;
        match self.game.replace(game.clone()).map(|earlier| earlier.spec) {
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

/// Says whose a statement or a rule is, given that `game` does not have it.
pub(super) fn belongs_elsewhere(
    games: Games,
    game: &GameSpec,
    has_it: impl Fn(&GameSpec) -> bool,
) -> Option<String> {
    let owner = games.iter().map(|game| game.spec()).find(|&spec| has_it(spec))?;
    (!game.is_declared()).then(|| format!("belongs to {owner}, but this scenario plays {game}"))
}

/// An error for a statement that `game` does not have.
pub(super) fn other_game(
    source: &Source,
    statement: &Statement,
    games: Games,
    game: &GameSpec,
) -> Diagnostic {
    let keyword = source[statement.keyword].to_lowercase();
    let complaint = belongs_elsewhere(games, game, |spec| spec.has(&keyword));
    let complaint = complaint.unwrap_or_else(|| format!("is no part of {game}"));
    misplaced(source, statement, &complaint).advise(match role(statement) {
        Role::Opening => {
            format!("{game} is set up with {}", either(game.boards.iter().copied().map(quote)))
        }
        _ if game.is_declared() => match &keyword[..] {
            "move" => "declare `action move(direction)` in the header".to_owned(),
            "tick" | "run" => "declare `action tick` in the header".to_owned(),
            _ => format!("declare an action in the header, and write `do {keyword} …`"),
        },
        _ => format!("the steps of {game} are {}", all_of(game.steps.iter().copied().map(quote))),
    })
}

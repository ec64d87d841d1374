//! Sorts the statements of a set-up by the game's description, and hands them to the game.

use std::sync::Arc;

use super::attributes::other_game;
use super::context::Context;
use super::declarations::FileGame;
use super::findings::Findings;
use super::scope::Scope;
use super::{SetupLines, rules};
use crate::engine::Setup;
use crate::syntax::Diagnostic;
use crate::syntax::keywords::Place;
use crate::syntax::tree::{self, Kind, Statement};
use crate::text::either;

/// None if the set-up has an error.
pub(super) fn read<'a>(
    context: &Context<'a>,
    scope: &Scope<'_>,
    FileGame { game, spec }: &FileGame,
    scenario: &'a tree::Scenario,
    found: &mut Findings,
) -> Option<Arc<dyn Setup>> {
    let statements = context.statements(scenario).filter(|it| is_for_game(it));
    let (mut base, mut extras, mut rules) = (None::<&Statement>, Vec::new(), Vec::new());
    let mut singles: Vec<&Statement> = Vec::new();
    // With a part of a picture, `size` gives the board around it and is no board of its own.
    let is_part = |it: &&Statement| it.drawing().is_some_and(|(_, it)| it.corner.is_some());
    let size = || statements.clone().find(|it| matches!(it.kind, Kind::Size(_)));
    let frame = statements.clone().find(is_part).and_then(|_| size());
    let mut add = |statement: &'a Statement| {
        let keyword = statement.keyword.name;
        if matches!(statement.kind, Kind::MapFile(_)) && !spec.is_declared() && spec.has("map") {
            let error = statement.error("reads a file only in a declared game");
            return Err(error.advise("draw the map, or read a judge's format with `input`"));
        } else if let Kind::Rule(items) = &statement.kind {
            for item in items {
                rules.push(rules::read(scope, context.games, spec, item)?);
            }
        } else if spec.boards.contains(&keyword) {
            if let Some(first) = base {
                let error = statement.error("gives a second board");
                return Err(error.also(first.span, "the first one"));
            }
            base = Some(statement);
        } else if spec.single_extras.contains(&keyword) {
            if let Some(first) = singles.iter().find(|it| it.keyword.name == keyword) {
                return Err(statement.given_twice(first.span));
            }
            singles.push(statement);
            extras.push(statement);
        } else if spec.repeated_extras.contains(&keyword) {
            extras.push(statement);
        } else {
            return Err(other_game(statement, context.games, spec));
        }
        Ok(())
    };
    let known = found.errors.len();
    for statement in statements.filter(|&it| frame.is_none_or(|frame| !std::ptr::eq(frame, it))) {
        scope.report(statement, add(statement), &mut found.errors);
    }
    if base.is_none() && !scenario.damaged && found.errors.len() == known {
        let braces = |keyword| if keyword == spec.picture_keyword() { " { … }" } else { "" };
        let choices = either(spec.boards.iter().map(|&it| format!("`{it}{}`", braces(it))));
        let error = Diagnostic::new(scenario.head, "this scenario has no board");
        found.errors.push(error.advise(format!("add {choices}")));
    }
    game.setup(&mut SetupLines {
        scope,
        base: base?,
        frame,
        extras,
        rules,
        game: spec,
        folder: context.folder,
        growth: context.growth,
        found,
    })
}

/// Whether the game gives `statement` its meaning. The checker itself reads the rest of a set-up.
fn is_for_game(statement: &Statement) -> bool {
    match statement.kind {
        Kind::Rule(_) => true,
        Kind::Skip(_) | Kind::Xfail(_) | Kind::Set(..) => false,
        Kind::Board(drawing) | Kind::Map(drawing) => drawing.layer.is_none(),
        _ => statement.keyword.place == Place::Opening,
    }
}

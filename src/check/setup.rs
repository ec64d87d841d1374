//! Sorts the statements of a set-up by the game's description, and hands them to the game.

use std::sync::Arc;

use super::attributes::other_game;
use super::context::{Context, Findings};
use super::declarations::FileGame;
use super::placement::{Role, among, given_twice, is_declaration, misplaced, role};
use super::scope::Scope;
use super::{Games, SetupLines, rules};
use crate::engine::Setup;
use crate::syntax::tree::{self, Kind, Statement};
use crate::syntax::{Diagnostic, Span};
use crate::text::either;

/// None if the set-up has an error.
pub(super) fn read<'t>(
    scope: &Scope<'_>,
    FileGame { game, spec }: &FileGame,
    games: Games,
    scenario: &tree::Scenario,
    statements: impl Iterator<Item = &'t Statement> + Clone,
    context: &Context<'_>,
    found: &mut Findings,
) -> Option<Arc<dyn Setup>> {
    let source = scope.source;
    let (mut base, mut extras, mut rules) = (None::<&Statement>, Vec::new(), Vec::new());
    let mut singles: Vec<(&str, Span)> = Vec::new();
    // With a part of a picture, `size` gives the board around it and is no board of its own.
    let on_board =
        |it: &Statement| it.drawing().filter(|_| role(it) == Role::Opening).map(|it| it.1);
    let is_part =
        |it: &Statement| on_board(it).is_some_and(|it| it.corner.is_some() && it.layer.is_none());
    let frame = statements
        .clone()
        .find(|it| is_part(it))
        .and_then(|_| statements.clone().find(|it| matches!(it.kind, Kind::Size(_))));
    let mut add = |statement: &'t Statement| {
        if let Kind::Game(_) | Kind::Tags(_) | Kind::Symmetric(_) | Kind::Skip(_) | Kind::Xfail(_) =
            statement.kind
        {
            return Ok(());
        } else if is_declaration(statement)
            || matches!(statement.kind, Kind::Set(..) | Kind::Cases(_) | Kind::Seed(_))
            || on_board(statement).is_some_and(|it| it.layer.is_some())
            || frame.is_some_and(|frame| std::ptr::eq(frame, statement))
        {
            return Ok(());
        } else if matches!(statement.kind, Kind::MapFile(_))
            && !spec.is_declared()
            && spec.has("map")
        {
            let error = misplaced(source, statement, "reads a file only in a declared game");
            return Err(error.advise("draw the map, or read a judge's format with `input`"));
        } else if let Kind::Rule(items) = &statement.kind {
            for item in items {
                rules.push(rules::read(scope, games, spec, item)?);
            }
        } else if among(source, statement, spec.boards).is_some() {
            if let Some(first) = base {
                let error = misplaced(source, statement, "gives a second board");
                return Err(error.also(first.span, "the first one"));
            }
            base = Some(statement);
        } else if let Some(keyword) = among(source, statement, spec.single_extras) {
            if let Some(&(_, first)) = singles.iter().find(|(known, _)| *known == keyword) {
                return Err(given_twice(source, statement, first));
            }
            singles.push((keyword, statement.span));
            extras.push(statement);
        } else if among(source, statement, spec.repeated_extras).is_some() {
            extras.push(statement);
        } else {
            return Err(other_game(source, statement, games, spec));
        }
        Ok(())
    };
    let known = found.errors.len();
    for statement in statements.filter(|statement| role(statement) == Role::Opening) {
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
        context,
        found,
    })
}

//! Where a name is declared, in this file or in one that it uses.

use std::path::PathBuf;

use gen_lsp_types as lsp;

use super::cursor::Cursor;
use super::document::Document;
use super::uri::uri_of;
use crate::model::GameSpec;
use crate::paths::canonical;
use crate::syntax::{Role, Span};

pub(super) fn answer(
    document: &Document,
    params: lsp::TextDocumentPositionParams,
) -> Option<lsp::Location> {
    let cursor = Cursor::at(document, document.offset(params.position));
    match used_file(document, &cursor) {
        Some(path) => Some(lsp::Location::new(uri_of(&path)?, lsp::Range::default())),
        None if let Some(name) = kept(document, &cursor) => {
            Some(document.location(&document.checked().file, name))
        }
        None => Some(document.location(document.header(), declaration(document, &cursor)?)),
    }
}

/// The first `let` of the name at the cursor.
fn kept(document: &Document, cursor: &Cursor<'_>) -> Option<Span> {
    let (source, names) = (&document.source, cursor.kept.iter().copied());
    names
        .filter(|_| cursor.site.role == Some(Role::Value))
        .find(|&name| source[name].eq_ignore_ascii_case(&source[cursor.word]))
}

/// The file that the `use` at the cursor names, if there is one.
pub(super) fn used_file(document: &Document, cursor: &Cursor<'_>) -> Option<PathBuf> {
    let header = document.header();
    let here = |string: Span| header.source.is_own(string) && string.touches(cursor.word);
    let (_, path) = header.uses.iter().find(|(string, _)| here(*string))?;
    canonical(path).ok().filter(|path| path.is_file())
}

/// The place that declares the word at the cursor, in the source of [`Document::header`].
pub(super) fn declaration(document: &Document, cursor: &Cursor<'_>) -> Option<Span> {
    let (header, word) = (document.header(), &document.source[cursor.word]);
    let declared = &header.declarations;
    let is_it = |name: &Span| header.source[*name].eq_ignore_ascii_case(word);
    let action = || declared.actions.iter().map(|it| it.0).find(is_it);
    let is_step_of = |game: &GameSpec| game.is_declared() && game.has(&word.to_lowercase());
    match cursor.site.role {
        Some(Role::Setup) => Some(header.setups.named(word)?.name),
        Some(Role::Reading) if cursor.is_in("set") => {
            declared.options.iter().chain(&declared.readings).map(|it| it.0).find(is_it)
        }
        Some(Role::Reading | Role::Value | Role::Layer) => {
            declared.readings.iter().chain(&declared.options).map(|it| it.0).find(is_it)
        }
        Some(Role::Action) => action(),
        Some(Role::Game) => {
            declared.symbols.filter(|_| declared.game(word).is_some_and(|it| it.spec.is_declared()))
        }
        // The `move` and `tick` of a declared game are its actions.
        None if cursor.games.iter().all(|game| is_step_of(game)) => action(),
        _ => None,
    }
}

//! Where a statement may stand, and the errors for one that stands elsewhere.

use crate::syntax::tree::{Kind, Statement};
use crate::syntax::{Diagnostic, Source, Span};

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
        | Kind::Play(..)
        | Kind::Repeat(..)
        | Kind::Do(..)
        | Kind::Let(..)
        | Kind::Refused(..)
        | Kind::Expect(_) => Role::Step,
        Kind::Always(_)
        | Kind::Never(_)
        | Kind::Eventually(_)
        | Kind::At(..)
        | Kind::Examples(_) => Role::Anywhere,
        _ => Role::Opening,
    }
}

pub(super) fn is_declaration(statement: &Statement) -> bool {
    matches!(
        statement.kind,
        Kind::Symbols(_)
            | Kind::Layer(..)
            | Kind::Option(..)
            | Kind::Reading(..)
            | Kind::Action(..)
    )
}

pub(super) fn fits_header(statement: &Statement) -> bool {
    matches!(
        statement.kind,
        Kind::Game(_)
            | Kind::Tags(_)
            | Kind::Symmetric(_)
            | Kind::Cases(_)
            | Kind::Seed(_)
            | Kind::Rule(_)
            | Kind::Always(_)
            | Kind::Never(_)
    ) || is_declaration(statement)
}

/// An error at a statement's keyword, which the message starts with.
pub(crate) fn misplaced(source: &Source, statement: &Statement, complaint: &str) -> Diagnostic {
    let keyword = source[statement.keyword].to_lowercase();
    Diagnostic::new(statement.keyword, format!("`{keyword}` {complaint}"))
}

pub(super) fn given_twice(source: &Source, statement: &Statement, first: Span) -> Diagnostic {
    misplaced(source, statement, "is given twice").also(first, "first given here")
}

/// The entry of `keywords` with which `statement` begins.
pub(super) fn among(
    source: &Source,
    statement: &Statement,
    keywords: &[&'static str],
) -> Option<&'static str> {
    keywords.iter().copied().find(|known| known.eq_ignore_ascii_case(&source[statement.keyword]))
}

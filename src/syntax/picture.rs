//! Cuts the inside of a `board` or a `map` into rows and cells.

use super::{Source, Span};
use crate::model::{Cells, GameSpec};
use crate::text::{is_blank, is_line_end, is_space};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// Cells are a list, and `#` starts a comment.
    Board,
    /// Every character is a cell, `#` too.
    Map,
    /// The same, and so is a comma.
    Characters,
}

impl Style {
    pub(crate) fn of(game: &GameSpec) -> Self {
        match game.cells {
            Cells::Numbers { .. } | Cells::Integers => Self::Board,
            Cells::Characters(_) => Self::Characters,
            Cells::Symbols(_) => Self::Map,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Cell(Span),
    Comment(Span),
    /// A `/` or a line end. It ends a row only if a cell came before it.
    Break,
}

pub(crate) fn tokens(source: &Source, inside: Span, style: Style) -> impl Iterator<Item = Token> {
    let text = &source[inside];
    let mut at = 0;
    std::iter::from_fn(
        #[inline(always)]
        move || {
            at = skip(text, at, |c| is_space(c) || (c == ',' && style != Style::Characters));
            let (start, first) = (at, text[at..].chars().next()?);
            at += first.len_utf8();
            match style {
                _ if first == '/' || is_line_end(first) => return Some(Token::Break),
                Style::Map | Style::Characters => {}
                Style::Board if first == '#' => {
                    at = skip(text, at, |c| !is_line_end(c));
                    return Some(Token::Comment(inside.part(start..at)));
                }
                Style::Board => {
                    at = skip(text, at, |c| !matches!(c, ',' | '/' | '#') && !is_blank(c))
                }
            }
            Some(Token::Cell(inside.part(start..at)))
        },
    )
}

/// The end of the run of characters from `at` that `fits`. Most of a suite's bytes pass through
/// here, so ASCII is not decoded.
#[inline(always)]
fn skip(text: &str, mut at: usize, fits: impl Fn(char) -> bool) -> usize {
    loop {
        match text.as_bytes().get(at) {
            Some(&byte) if byte.is_ascii() && fits(char::from(byte)) => at += 1,
            Some(byte) if !byte.is_ascii() => {
                return text.len() - text[at..].trim_start_matches(fits).len();
            }
            _ => return at,
        }
    }
}

/// Every cell with its row and column, both from 1.
pub(crate) fn cells(
    source: &Source,
    inside: Span,
    style: Style,
) -> impl Iterator<Item = (usize, usize, Span)> {
    let (mut row, mut col) = (0, 0);
    tokens(source, inside, style).filter_map(move |token| match token {
        Token::Cell(span) => {
            row += usize::from(col == 0);
            col += 1;
            Some((row, col, span))
        }
        Token::Break => {
            col = 0;
            None
        }
        Token::Comment(_) => None,
    })
}

/// Whether `text` is nothing but a `$name`.
pub(crate) fn is_column(text: &str) -> bool {
    text.strip_prefix('$').is_some_and(|name| {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || c == '_')
    })
}

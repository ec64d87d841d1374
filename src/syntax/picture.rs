//! Cuts the inside of a `board` or a `map` into rows and cells.

use super::{Source, Span};
use crate::text::{is_line_end, is_space};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// Cells are a list, and `#` starts a comment.
    Board,
    /// Every character is a cell, `#` too.
    Map,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Cell(Span),
    Comment(Span),
    /// A `/` or a line end. It ends a row only if a cell came before it.
    Break,
}

pub(crate) fn tokens(source: &Source, inside: Span, style: Style) -> impl Iterator<Item = Token> {
    let separates = |c| is_space(c) || c == ',';
    let breaks = |c| is_line_end(c) || c == '/';
    let mut rest = &source[inside];
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(separates);
        let first = rest.chars().next()?;
        let (length, token): (_, fn(Span) -> Token) = match style {
            _ if breaks(first) => (Some(1), |_| Token::Break),
            Style::Map => (Some(first.len_utf8()), Token::Cell),
            Style::Board if first == '#' => (rest.find(is_line_end), Token::Comment),
            Style::Board => (rest.find(|c| separates(c) || breaks(c) || c == '#'), Token::Cell),
        };
        let (start, length) = (inside.end() - rest.len(), length.unwrap_or(rest.len()));
        rest = &rest[length..];
        Some(token(Span::new(start..start + length)))
    })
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

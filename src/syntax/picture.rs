//! Cuts the inside of a `board` or a `map` into rows and cells.

use super::{Source, Span};
use crate::model::{Cells, GameSpec};
use crate::text::{is_blank, is_line_end, is_space, is_word_part};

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

pub(crate) fn tokens(source: &Source, inside: Span, style: Style) -> Tokens<'_> {
    Tokens { text: &source[inside], inside, style, at: 0 }
}

pub(crate) struct Tokens<'a> {
    text: &'a str,
    inside: Span,
    style: Style,
    at: usize,
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    #[inline(always)]
    fn next(&mut self) -> Option<Token> {
        let Self { text, inside, style, at } = *self;
        let start = skip(text, at, |c| is_space(c) || (c == ',' && style != Style::Characters));
        let first = *text.as_bytes().get(start)?;
        self.at = match (first, style) {
            (b'/' | b'\n' | b'\r', _) => {
                self.at = start + 1;
                return Some(Token::Break);
            }
            (_, Style::Map | Style::Characters) => text.ceil_char_boundary(start + 1),
            (b'#', Style::Board) => {
                self.at = skip(text, start, |c| !is_line_end(c));
                return Some(Token::Comment(inside.part(start..self.at)));
            }
            _ => skip(text, start, |c| !matches!(c, ',' | '/' | '#') && !is_blank(c)),
        };
        Some(Token::Cell(inside.part(start..self.at)))
    }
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
pub(crate) fn cells(source: &Source, inside: Span, style: Style) -> PictureCells<'_> {
    PictureCells { tokens: tokens(source, inside, style), row: 0, col: 0 }
}

pub(crate) struct PictureCells<'a> {
    tokens: Tokens<'a>,
    row: usize,
    col: usize,
}

impl Iterator for PictureCells<'_> {
    type Item = (usize, usize, Span);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.tokens.next()? {
                Token::Cell(span) => {
                    self.row += usize::from(self.col == 0);
                    self.col += 1;
                    return Some((self.row, self.col, span));
                }
                Token::Break => self.col = 0,
                Token::Comment(_) => {}
            }
        }
    }
}

/// Whether `text` is nothing but a `$name`.
pub(crate) fn is_column(text: &str) -> bool {
    text.strip_prefix('$').is_some_and(is_column_name)
}

pub(crate) fn is_column_name(name: &str) -> bool {
    name.starts_with(char::is_alphabetic) && name.chars().all(is_word_part)
}

//! Cuts the inside of a `board` or a `map` into rows and cells.

use super::{Source, Span};
use crate::model::{Cells, GameSpec};
use crate::text::{
    EMOJI_SELECTOR, is_blank, is_line_end, is_space, is_word_part, leading_symbol, width,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// Cells are a list, and `#` starts a comment.
    Board,
    /// Every character is a cell, `#` too.
    Map,
    /// Every character is a cell, a comma too.
    Characters,
    /// All that stands between two spaces is a cell.
    Words,
}

impl Style {
    pub(crate) fn of(game: &GameSpec) -> Self {
        match game.cells {
            Cells::Numbers { .. } | Cells::Integers => Self::Board,
            Cells::Characters(_) => Self::Characters,
            Cells::Words(_) => Self::Words,
            Cells::Symbols(_) => Self::Map,
        }
    }

    /// Whether a cell may be `$`, a comma, or anything else that could be taken for syntax.
    pub(crate) fn is_declared(self) -> bool {
        matches!(self, Self::Characters | Self::Words)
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
        let start = skip(text, at, |c| {
            is_space(c) || c == EMOJI_SELECTOR || (c == ',' && !style.is_declared())
        });
        let first = *text.as_bytes().get(start)?;
        self.at = match (first, style) {
            (b'/' | b'\n' | b'\r', _) => {
                self.at = start + 1;
                return Some(Token::Break);
            }
            (_, Style::Map) => text.ceil_char_boundary(start + 1),
            (_, Style::Characters) => start + leading_symbol(&text[start..]).len(),
            (_, Style::Words) => skip(text, start, |c| c != '/' && !is_blank(c)),
            (b'#', Style::Board) => {
                self.at = skip(text, start, |c| !is_line_end(c));
                return Some(Token::Comment(inside.part(start..self.at)));
            }
            _ => skip(text, start, |c| !matches!(c, ',' | '/' | '#') && !is_blank(c)),
        };
        Some(Token::Cell(inside.part(start..self.at)))
    }
}

/// The end of the run of characters from `at` that pass `fits`. Most of a suite's bytes come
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

/// The first row of a map of characters in which spaces seem to stand for cells, as in a level that
/// was pasted. Spaces that only set cells or equal groups of them apart do not.
pub(crate) fn row_with_holes(source: &Source, inside: Span) -> Option<Span> {
    let all = || cells(source, inside, Style::Characters);
    // Wide symbols are lined up with more spaces before the narrow ones, also in other rows.
    if all().any(|(.., cell)| width(&source[cell]) != 1) {
        return None;
    }
    let mut cells = all().peekable();
    let (mut first, mut rows, mut grouped) = (None, 0, None);
    while let Some((row, _, start)) = cells.next() {
        let (mut span, mut gaps) = (start, Vec::new());
        while let Some((.., cell)) = cells.next_if(|cell| cell.0 == row) {
            gaps.push(source[Span::new(span.end()..cell.start())].matches(is_space).count());
            span = span.to(cell);
        }
        let indent = source.indent_of(span).filter(|_| gaps.contains(&0)).map(str::len);
        let period = gaps.iter().position(|&gap| gap != gaps[0]).map_or(1, |at| at + 1);
        let is_even = (gaps.len() + 1) % period == 0
            && gaps.iter().zip(gaps.iter().skip(period)).all(|(a, b)| a == b);
        let (usual, usual_indent) = first.get_or_insert_with(|| (gaps.clone(), indent));
        let is_shifted = indent.zip(*usual_indent).is_some_and(|(own, usual)| own != usual);
        if !is_even || is_shifted || gaps.iter().zip(&*usual).any(|(a, b)| a != b) {
            return Some(span);
        }
        (rows, grouped) = (rows + 1, grouped.or((period > 1).then_some(span)));
    }
    // One row alone can't show that its groups are meant as such.
    grouped.filter(|_| rows == 1)
}

/// Whether `text` is nothing but a `$name`.
pub(crate) fn is_column(text: &str) -> bool {
    text.strip_prefix('$').is_some_and(is_column_name)
}

pub(crate) fn is_column_name(name: &str) -> bool {
    name.starts_with(char::is_alphabetic) && name.chars().all(is_word_part)
}

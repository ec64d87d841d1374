//! Finds words, lines and scenarios in a text that may not parse.

use crate::syntax::{Outline, Source, Span};
use crate::text::is_space;

pub(super) fn is_word_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c| !is_word_part(c)).filter(|word| !word.is_empty())
}

/// Empty if the line starts with anything but a word.
pub(super) fn first_word(line: &str) -> &str {
    line.trim_start_matches(is_space).split(|c| !is_word_part(c)).next().unwrap_or_default()
}

/// The line that `offset` is in, without its line end.
pub(super) fn line_at(source: &Source, offset: usize) -> Span {
    source.line_at(Span::new(offset..offset))
}

/// The text of the scenario that `offset` is in, or None in the header.
pub(super) fn part_at(outline: &Outline, offset: usize) -> Option<Span> {
    let parts = &outline.scenarios;
    parts[..parts.partition_point(|part| part.start() <= offset)].last().copied()
}

/// Spans that only touch count too, as a cursor at the end of a word does.
pub(super) fn overlap(a: Span, b: Span) -> bool {
    a.start() <= b.end() && b.start() <= a.end()
}

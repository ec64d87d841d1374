//! Parses a part of a file a few lines at a time, as pest keeps 80 bytes for every match.

use super::grammar::{self, Node, Nodes, Rule};
use super::{Diagnostic, Source, Span, keywords};
use crate::text::{is_blank, is_line_end, is_word_part};

/// With this many words the tree stays under 1 GiB, and so do pest's matches for one long line.
const MOST_WORDS: usize = 8 << 20;

/// The statements, rows, braces and bad lines of a part.
pub(super) struct Lines<'a> {
    source: &'a Source,
    parsed: Option<Nodes<'a>>,
    rest: Span,
}

impl<'a> Lines<'a> {
    pub(super) fn new(source: &'a Source, part: Span) -> Self {
        Self { source, parsed: None, rest: part }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        loop {
            if let Some(node) = self.parsed.as_mut().and_then(Iterator::next) {
                return Some(node);
            }
            self.parsed = None;
            if self.source[self.rest].chars().all(is_blank) {
                return None;
            }
            let nodes = grammar::parse(Rule::part, self.source, self.rest);
            let nodes = nodes.ok().expect("a part always parses");
            self.rest = Span::new(nodes.end()?..self.rest.end());
            self.parsed = Some(nodes);
        }
    }
}

/// Refuses a header or a scenario that is too long to be parsed.
pub(super) fn check_part(source: &Source, part: Span) -> Result<(), Diagnostic> {
    let statement = |text: &str| {
        let keyword = text.trim_start_matches(is_blank).split(|c: char| !c.is_alphabetic()).next();
        // A statement counts as one more word. Text without a keyword is a row of a picture.
        keyword.and_then(keywords::find).map_or(0, |_| 1 + words(text))
    };
    let line = |line: &str| match line.trim_start_matches(is_blank).starts_with('|') {
        true => line.matches('|').count(),
        false => line.split('#').take(1).flat_map(|it| it.split(['{', '}'])).map(statement).sum(),
    };
    within_limit(source, part, "what begins here", |text| text.split(is_line_end).map(line).sum())
}

/// Refuses a table's cell that is too long to be parsed.
pub(super) fn check_cell(source: &Source, cell: Span) -> Result<(), Diagnostic> {
    within_limit(source, cell, "this cell", words)
}

fn within_limit(
    source: &Source,
    span: Span,
    subject: &str,
    count_words: impl FnOnce(&str) -> usize,
) -> Result<(), Diagnostic> {
    if span.range().len() <= MOST_WORDS || count_words(&source[span]) <= MOST_WORDS {
        return Ok(());
    }
    let error = Diagnostic::past_limit(source.trim(span).part(0..0), subject, MOST_WORDS, "words");
    Err(error.advise("split it into several scenarios, or use `repeat`"))
}

/// Counts the names, numbers, operators and opening parentheses.
fn words(text: &str) -> usize {
    let mut in_word = false;
    let starts_one = |&c: &char| {
        let goes_on = std::mem::replace(&mut in_word, is_word_part(c));
        if in_word { !goes_on } else { !is_blank(c) && !matches!(c, ',' | ')' | '=') }
    };
    text.chars().filter(starts_one).count()
}

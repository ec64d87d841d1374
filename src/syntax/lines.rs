//! Parses a part of a file a few lines at a time, as pest keeps 80 bytes for every match.

use super::grammar::{self, Node, Nodes, Rule};
use super::{Diagnostic, Source, Span, keywords};
use crate::text::{is_blank, is_line_end, is_word_part};

/// The tree of this many words, or their matches if they are on one line, stays under 1 GiB.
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
        // A statement is a match beside its words. What has no keyword is a picture's row.
        keyword.and_then(keywords::find).map_or(0, |_| 1 + words(text))
    };
    let line = |line: &str| match line.trim_start_matches(is_blank).starts_with('|') {
        true => line.matches('|').count(),
        false => line.split('#').take(1).flat_map(|it| it.split(['{', '}'])).map(statement).sum(),
    };
    within_limit(source, part, "what begins here", |text| text.split(is_line_end).map(line))
}

/// Refuses a table's cell that is too long to be parsed.
pub(super) fn check_cell(source: &Source, cell: Span) -> Result<(), Diagnostic> {
    within_limit(source, cell, "this cell", |text| [words(text)].into_iter())
}

fn within_limit<'a, Counts: Iterator<Item = usize>>(
    source: &'a Source,
    span: Span,
    what: &str,
    count: impl FnOnce(&'a str) -> Counts,
) -> Result<(), Diagnostic> {
    let add = |total, words| Some(total + words).filter(|&total| total <= MOST_WORDS);
    if span.range().len() <= MOST_WORDS || count(&source[span]).try_fold(0, add).is_some() {
        return Ok(());
    }
    let start = source.trim(span).part(0..0);
    let error = Diagnostic::new(start, format!("{what} is past the limit of {MOST_WORDS} words"));
    Err(error.advise("split it into several scenarios, or use `repeat`"))
}

/// Names, numbers, operators and opening parentheses.
fn words(text: &str) -> usize {
    let mut in_word = false;
    let starts_one = |&c: &char| {
        let goes_on = std::mem::replace(&mut in_word, is_word_part(c));
        if in_word { !goes_on } else { !is_blank(c) && !matches!(c, ',' | ')' | '=') }
    };
    text.chars().filter(starts_one).count()
}

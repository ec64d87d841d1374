//! Cuts a file before every line that opens a scenario.

use super::{Source, Span};
use crate::text::{is_line_end, is_space, is_word_part};

const KEYWORD: &str = "scenario";

/// The parts of a file. Each parses on its own, so a large file can use every core, and a brace
/// that is left open spoils one scenario only.
pub(crate) struct Outline {
    pub header: Span,
    pub scenarios: Vec<Span>,
}

impl Outline {
    /// This scan runs on one thread. Done by the grammar, it would take a quarter of a run's time.
    pub(crate) fn of(source: &Source) -> Self {
        let text = source.text();
        let opening_line = |at: usize| {
            let (word, rest) = text[at..].split_at_checked(KEYWORD.len())?;
            let before = word
                .eq_ignore_ascii_case(KEYWORD)
                .then(|| text[..at].trim_end_matches(is_space))?;
            let alone = !rest.starts_with(is_word_part);
            (alone && (before.is_empty() || before.ends_with(is_line_end))).then_some(before.len())
        };
        let cuts = memchr::memchr2_iter(b's', b'S', text.as_bytes()).filter_map(opening_line);
        let mut start = 0;
        let mut parts =
            cuts.chain([text.len()]).map(|end| Span::new(std::mem::replace(&mut start, end)..end));
        Self { header: parts.next().unwrap_or_default(), scenarios: parts.collect() }
    }

    /// The text of the scenario that holds `offset`. None in the header.
    pub(crate) fn scenario_at(&self, offset: usize) -> Option<Span> {
        let begun = self.scenarios.partition_point(|part| part.start() <= offset);
        self.scenarios[..begun].last().copied()
    }
}

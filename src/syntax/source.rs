//! The text of a file, and places in it.

use std::fs::File;
use std::io::{self, Read};
use std::ops::{Index, Range};
use std::path::Path;
use std::sync::OnceLock;

use super::Diagnostic;
use super::encoding::{SavedAs, decode};
use crate::text::{is_blank, is_line_end};

/// The most bytes that a scenario file or an input may have.
pub(crate) const LARGEST_FILE: usize = 64 << 20;

/// A range of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Span {
    // Half the size of `usize`, and enough for any file within the limit.
    start: u32,
    end: u32,
}

impl Span {
    pub(crate) fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    pub(crate) fn start(self) -> usize {
        self.start as usize
    }

    pub(crate) fn end(self) -> usize {
        self.end as usize
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    pub(crate) fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// From the start of this span to the end of `last`.
    pub(crate) fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    /// The span of `range`, which is counted from the start of this one.
    pub(crate) fn part(self, range: Range<usize>) -> Self {
        Self::new(self.start() + range.start..self.start() + range.end)
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }
}

/// Both count from 1; the column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub line: usize,
    pub column: usize,
}

/// A decoded file. Its line ends are as they were saved.
#[derive(Debug)]
pub(crate) struct Source {
    text: String,
    saved_as: SavedAs,
    /// Built on first use: a run in which all passes needs no line numbers.
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), saved_as: SavedAs::UTF_8, line_starts: OnceLock::new() }
    }

    pub(crate) fn open(path: &Path) -> Result<Self, Diagnostic> {
        Self::read(File::open(path).map_err(unreadable)?)
    }

    /// As [`open`](Self::open), but bytes that make no sense become U+FFFD.
    pub(crate) fn open_lossy(path: &Path) -> Result<Self, Diagnostic> {
        Self::read_lossy(File::open(path).map_err(unreadable)?)
    }

    pub(crate) fn read(input: impl Read) -> Result<Self, Diagnostic> {
        let source = Self::read_lossy(input)?;
        if !source.saved_as.damaged {
            return Ok(source);
        }
        let at = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let (line, name) = (source.line_of(Span::new(at..at)), source.saved_as.name());
        Err(Diagnostic::of_file(format!("line {line} holds bytes that are not {name}")))
    }

    /// Reads no further than the limit, so an endless input is refused too.
    fn read_lossy(input: impl Read) -> Result<Self, Diagnostic> {
        let mut bytes = Vec::new();
        input.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() > LARGEST_FILE {
            return Err(Diagnostic::of_file(format!(
                "the file is past the limit of {} MiB",
                LARGEST_FILE >> 20
            )));
        }
        let (text, saved_as) = decode(bytes);
        if text.chars().take(2).any(|c| c == '\0') {
            return Err(Diagnostic::of_file(
                "the file is not text, or is UTF-32, or UTF-16 without a BOM: save it as UTF-8",
            ));
        }
        Ok(Self { saved_as, ..Self::new(text) })
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// `text` as this file was saved, with its BOM if it had one. None if that would lose something.
    pub(crate) fn encode(&self, text: &str) -> Option<Vec<u8>> {
        self.saved_as.encode(text)
    }

    /// Says so if the encoding had to be guessed.
    pub(crate) fn warning(&self) -> Option<Diagnostic> {
        let name = self.saved_as.guessed.then(|| self.saved_as.name())?;
        Some(Diagnostic::of_file(format!(
            "the file is not UTF-8, and was read as {name}; `--encoding NAME` overrides this guess"
        )))
    }

    /// `span` without the spaces and line ends at either end.
    pub(crate) fn trim(&self, span: Span) -> Span {
        let text = self[span].trim_end_matches(is_blank);
        span.part(text.len() - text.trim_start_matches(is_blank).len()..text.len())
    }

    /// The number of the line in which `span` starts.
    pub(crate) fn line_of(&self, span: Span) -> usize {
        self.line_starts().partition_point(|&start| start <= span.start)
    }

    pub(crate) fn position(&self, span: Span) -> Position {
        let line = self.line_of(span);
        let start = self.line_starts()[line - 1] as usize;
        Position { line, column: self.text[start..span.start()].chars().count() + 1 }
    }

    /// The line with this number, without its line end.
    pub(crate) fn line(&self, number: usize) -> Span {
        let starts = self.line_starts();
        let start = starts[number - 1] as usize;
        let end = starts.get(number).map_or(self.text.len(), |&next| next as usize);
        Span::new(start..start + self.text[start..end].trim_end_matches(is_line_end).len())
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends_line = |&at: &usize| {
                bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
            };
            let after_ends = (0..bytes.len()).filter(ends_line).map(|at| at as u32 + 1);
            [0].into_iter().chain(after_ends).collect()
        })
    }
}

impl Index<Span> for Source {
    type Output = str;

    fn index(&self, span: Span) -> &str {
        &self.text[span.range()]
    }
}

fn unreadable(error: io::Error) -> Diagnostic {
    Diagnostic::of_file(format!("can't be read: {}", crate::text::cause(&error)))
}

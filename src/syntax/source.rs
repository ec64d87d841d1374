//! The text of a file, with the headers of the files that it uses.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::ops::{Index, Range};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, Weak};

use parking_lot::Mutex;

use super::encoding::{SavedAs, decode};
use super::{Diagnostic, Span};
use crate::text::{is_blank, is_line_end, is_space, quote};

/// The most bytes that a scenario file or an input may have.
pub(crate) const LARGEST_FILE: usize = 64 << 20;

/// Both count from 1; the column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub line: usize,
    pub column: usize,
}

/// A decoded file. Its line ends are as they were saved.
///
/// The headers that it uses count as if they came after its own text, so a span also tells which
/// file it is in.
#[derive(Debug, Default)]
pub(crate) struct Source {
    own: Text,
    saved_as: SavedAs,
    /// In the order of their spans.
    used: Vec<UsedFile>,
}

#[derive(Debug)]
pub(crate) struct UsedFile {
    /// The path as reports give it.
    pub name: String,
    /// The path with its links resolved.
    pub path: PathBuf,
    /// The first `use` statement that names it.
    used_at: Span,
    span: Span,
    header: Arc<Text>,
}

#[derive(Debug, Default)]
struct Text {
    string: String,
    /// Built on first use: a run in which all passes needs no line numbers.
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self { own: Text::new(text.into()), ..Self::default() }
    }

    pub(crate) fn open(path: &Path) -> Result<Self, Diagnostic> {
        Self::open_lossy(path)?.undamaged()
    }

    /// For a file that is to be written: it is empty if it is not there yet.
    pub(crate) fn open_or_empty(path: &Path) -> Result<Self, Diagnostic> {
        if path.exists() { Self::open(path) } else { Ok(Self::default()) }
    }

    /// As [`open`](Self::open), but invalid bytes become U+FFFD.
    pub(crate) fn open_lossy(path: &Path) -> Result<Self, Diagnostic> {
        let file = File::open(path).map_err(unreadable)?;
        let length = file.metadata().map_or(0, |it| it.len().min(LARGEST_FILE as u64));
        Self::read_lossy(file, length as usize)
    }

    pub(crate) fn read(input: impl Read) -> Result<Self, Diagnostic> {
        Self::read_lossy(input, 0)?.undamaged()
    }

    fn undamaged(self) -> Result<Self, Diagnostic> {
        if !self.saved_as.damaged {
            return Ok(self);
        }
        let at = self.text().find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let (line, name) = (self.line_of(Span::at(at)), self.saved_as.name());
        Err(Diagnostic::of_file(format!("line {line} holds bytes that are not {name}")))
    }

    /// Reads no further than the limit, so an endless input is refused too.
    fn read_lossy(input: impl Read, likely_length: usize) -> Result<Self, Diagnostic> {
        let mut bytes = Vec::with_capacity(likely_length + 1);
        input.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() > LARGEST_FILE {
            return Err(too_large());
        }
        let (text, saved_as) = decode(bytes);
        if text.chars().take(2).any(|c| c == '\0') {
            return Err(Diagnostic::of_file(
                "the file is not text, or is UTF-32, or UTF-16 without a BOM: save it as UTF-8",
            ));
        }
        Ok(Self { saved_as, ..Self::new(text) })
    }

    /// The span of the file's own text.
    pub(crate) fn whole(&self) -> Span {
        Span::new(0..self.text().len())
    }

    pub(crate) fn text(&self) -> &str {
        &self.own.string
    }

    /// The text of the file, then the headers of the files that it uses.
    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        [self.text()].into_iter().chain(self.used.iter().map(|file| &*file.header.string))
    }

    /// What comes before `span` and what comes after it, in the file that it is in.
    pub(super) fn around(&self, span: Span) -> (&str, &str) {
        let (offset, Text { string, .. }) = self.text_of(span);
        (&string[..span.start() - offset], &string[span.end() - offset..])
    }

    /// The spaces before `span`. None unless they are all that stands before it in its line.
    pub(crate) fn indent_of(&self, span: Span) -> Option<&str> {
        let (before, _) = self.around(span);
        let earlier = before.trim_end_matches(is_space);
        earlier.ends_with(is_line_end).then(|| &before[earlier.len()..])
    }

    /// An error at `span`. Its message is the text there in backticks, and then the `complaint`.
    pub(crate) fn error(&self, span: Span, complaint: impl Display) -> Diagnostic {
        Diagnostic::new(span, format!("{} {complaint}", quote(&self[span])))
    }

    /// Adds the `header` of a file that the statement at `used_at` brings in, and returns its span.
    pub(crate) fn add_used(
        &mut self,
        header: &str,
        name: String,
        path: PathBuf,
        used_at: Span,
    ) -> Span {
        // The end of one text must not be the start of the next.
        let start = self.used.last().map_or(self.whole(), |file| file.span).end() + 1;
        let span = Span::new(start..start + header.len());
        let header = Text::shared(&path, header);
        self.used.push(UsedFile { name, path, used_at, span, header });
        span
    }

    pub(crate) fn is_own(&self, span: Span) -> bool {
        span.start() <= self.text().len()
    }

    /// The file in which `span` lies, unless that is this one.
    pub(crate) fn used_file(&self, span: Span) -> Option<&UsedFile> {
        self.used[..self.used.partition_point(|it| it.span.start() <= span.start())].last()
    }

    /// The `use` statements that bring in the file of `span`, the innermost first.
    pub(crate) fn uses_leading_to(&self, span: Span) -> impl Iterator<Item = Span> {
        let used_at = |span| self.used_file(span).map(|file| file.used_at);
        std::iter::successors(used_at(span), move |&span| used_at(span))
    }

    /// `span` if it lies in this file, else the `use` of this file that brings it in.
    pub(crate) fn own_place(&self, span: Span) -> Span {
        self.uses_leading_to(span).last().unwrap_or(span)
    }

    /// "line 4", or "line 4 of team.scn".
    pub(crate) fn line_in_words(&self, span: Span) -> String {
        let file = self.used_file(span).map(|file| format!(" of {}", file.name));
        format!("line {}{}", self.line_of(span), file.unwrap_or_default())
    }

    /// A message about `span`, which starts with the place if that is in another file.
    pub(crate) fn with_place(&self, span: Option<Span>, message: String) -> String {
        match span.and_then(|span| Some((self.used_file(span)?, self.line_of(span)))) {
            Some((file, line)) => format!("{}:{line}: {message}", file.name),
            None => message,
        }
    }

    /// `text` in this file's encoding, with its BOM if it had one. None if a character is lost, or
    /// if a guess would take the bytes for another text.
    pub(crate) fn encode(&self, text: &str) -> Option<Vec<u8>> {
        let reads_back = |bytes: &Vec<u8>| Self::read(&bytes[..]).is_ok_and(|it| it.text() == text);
        self.saved_as.encode(text).filter(|bytes| !self.saved_as.guessed || reads_back(bytes))
    }

    /// A warning if the encoding had to be guessed.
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

    /// The number of the line in which `span` starts, counted in the file that it is in.
    pub(crate) fn line_of(&self, span: Span) -> usize {
        let (offset, text) = self.text_of(span);
        text.line_starts().partition_point(|&start| offset + start as usize <= span.start())
    }

    pub(crate) fn position(&self, span: Span) -> Position {
        let before = Span::new(self.line_at(span).start()..span.start());
        Position { line: self.line_of(span), column: self[before].chars().count() + 1 }
    }

    /// The line of this file that has this number, without its line end.
    pub(crate) fn line(&self, number: usize) -> Span {
        Span::new(self.own.line(number))
    }

    /// The line in which `span` starts, without its line end.
    pub(crate) fn line_at(&self, span: Span) -> Span {
        let (offset, text) = self.text_of(span);
        let line = text.line(self.line_of(span));
        Span::new(offset + line.start..offset + line.end)
    }

    /// The text in which `span` starts, and the offset from which spans count in it.
    #[inline]
    fn text_of(&self, span: Span) -> (usize, &Text) {
        self.used_file(span).map_or((0, &self.own), |file| (file.span.start(), &file.header))
    }
}

impl Text {
    fn new(string: String) -> Self {
        Self { string, line_starts: OnceLock::new() }
    }

    /// One copy of the `header` of the file at `path` serves all the files that use it.
    fn shared(path: &Path, header: &str) -> Arc<Self> {
        static KNOWN: Mutex<BTreeMap<PathBuf, Weak<Text>>> = Mutex::new(BTreeMap::new());
        let mut known = KNOWN.lock();
        let latest = known.entry(path.to_owned()).or_default();
        let text = latest.upgrade().filter(|text| text.string == header);
        let text = text.unwrap_or_else(|| Arc::new(Self::new(header.to_owned())));
        *latest = Arc::downgrade(&text);
        text
    }

    fn line(&self, number: usize) -> Range<usize> {
        let starts = self.line_starts();
        let start = starts[number - 1] as usize;
        let end = starts.get(number).map_or(self.string.len(), |&next| next as usize);
        start..start + self.string[start..end].trim_end_matches(is_line_end).len()
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = self.string.as_bytes();
            let ends_line = |&at: &usize| {
                bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
            };
            let after_ends = (0..bytes.len()).filter(ends_line).map(|at| at + 1);
            [0].into_iter().chain(after_ends).map(|at| at as u32).collect()
        })
    }
}

impl Index<Span> for Source {
    type Output = str;

    #[inline]
    fn index(&self, span: Span) -> &str {
        let (offset, text) = self.text_of(span);
        &text.string[span.start() - offset..span.end() - offset]
    }
}

pub(crate) fn too_large() -> Diagnostic {
    Diagnostic::of_file(format!("the file is past the limit of {} MiB", LARGEST_FILE >> 20))
}

pub(crate) fn unreadable(error: io::Error) -> Diagnostic {
    Diagnostic::of_file(format!("can't be read: {}", crate::text::cause(&error)))
}

#[cfg(test)]
mod tests {
    use super::Source;

    #[test]
    fn a_text_is_not_written_if_its_encoding_would_then_be_guessed_wrongly() {
        let source = Source::read(&b"# le caf\xe9 est ferm\xe9"[..]).unwrap();
        assert_eq!(source.encode("# le café"), Some(b"# le caf\xe9".to_vec()));
        // These two letters give the bytes that `é` has in UTF-8.
        assert_eq!(source.encode("# Ã©"), None);
    }
}

//! The judge's input format: a stream of values, in which only their order counts.

use std::ops::{Range, RangeInclusive};

use crate::text::{is_blank, is_line_end, quote};

/// An error or a warning about some bytes of an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remark {
    pub at: Range<usize>,
    pub message: String,
}

/// DOS editors end a file with Ctrl-Z.
pub(crate) fn separates(c: char) -> bool {
    is_blank(c) || matches!(c, ',' | '/' | '\x1a')
}

/// The values in text that has no comments.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(separates).filter(|word| !word.is_empty())
}

pub(crate) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Reads values one by one, so a false count takes no memory.
pub(crate) struct Values<'a> {
    text: &'a str,
    last: Range<usize>,
}

impl<'a> Values<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, last: 0..0 }
    }

    pub(crate) fn next(&mut self) -> Option<&'a str> {
        let mut rest = self.text[self.last.end..].trim_start_matches(separates);
        while rest.starts_with('#') {
            rest = rest.trim_start_matches(|c| !is_line_end(c)).trim_start_matches(separates);
        }
        let word =
            rest.split(|c| separates(c) || c == '#').next().filter(|word| !word.is_empty())?;
        // A turn may be written `3D`.
        let number = word.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        let value = if is_number(number) { number } else { word };
        let start = self.text.len() - rest.len();
        self.last = start..start + value.len();
        Some(value)
    }

    /// The next value, which the messages call `what`.
    pub(crate) fn word(&mut self, what: &str) -> Result<&'a str, Remark> {
        self.next().ok_or_else(|| self.remark(format!("the input ends before {what}")))
    }

    pub(crate) fn number<N>(&mut self, what: &str, range: RangeInclusive<N>) -> Result<N, Remark>
    where
        N: std::str::FromStr + PartialOrd + std::fmt::Display,
    {
        let word = self.word(what)?;
        if !is_number(word) {
            return Err(self.remark(format!("{what} must be a whole number, not {}", quote(word))));
        }
        word.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (low, high) = (range.start(), range.end());
            self.remark(format!("{what} must be from {low} to {high}, not {}", quote(word)))
        })
    }

    /// Fails if the input has another value. `last` names the part that should have ended the
    /// input.
    pub(crate) fn finish(mut self, last: &str) -> Result<(), Remark> {
        match self.next() {
            Some(word) => {
                Err(self.remark(format!("the input goes on with {} after {last}", quote(word))))
            }
            None => Ok(()),
        }
    }

    /// Where the value that was read last stands.
    pub(crate) fn place(&self) -> Range<usize> {
        self.last.clone()
    }

    pub(crate) fn remark(&self, message: String) -> Remark {
        Remark { at: self.place(), message }
    }
}

//! A buffer for the page, and the functions that escape a user's text for it.

use std::fmt::{self, Write};

use unicode_width::UnicodeWidthChar;

use crate::text::printable;

#[derive(Default)]
pub(crate) struct Html(String);

impl Html {
    /// Lets `write!` add to the page. That can't fail.
    pub(crate) fn write_fmt(&mut self, markup: fmt::Arguments<'_>) {
        _ = self.0.write_fmt(markup);
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }

    /// Adds `items` until they have taken `room` bytes, and returns those that are left.
    pub(super) fn within<'a, T>(
        &mut self,
        room: usize,
        items: &'a [T],
        mut add: impl FnMut(&mut Self, usize, &T),
    ) -> &'a [T] {
        let full = self.0.len() + room;
        for (index, item) in items.iter().enumerate() {
            if self.0.len() >= full {
                return &items[index..];
            }
            add(self, index, item);
        }
        &[]
    }
}

/// One line, for an element or an attribute in double quotes. A long one is cut short.
pub(crate) fn text(line: &str) -> String {
    const LONGEST: usize = 400;
    match line.char_indices().nth(LONGEST) {
        Some((cut, _)) => escape(&printable(&line[..cut])) + "…",
        None => escape(&printable(line)),
    }
}

/// One line in which a wide character takes two columns, as in a terminal. Few fonts see to that.
pub(super) fn columns(line: &str) -> String {
    let mut markup = String::new();
    for c in text(line).chars() {
        match c.width() {
            Some(2) => _ = write!(markup, r#"<span class="wide">{c}</span>"#),
            _ => markup.push(c),
        }
    }
    markup
}

/// Lines for a `<pre>`.
pub(crate) fn block(lines: &str) -> String {
    const MOST_LINES: usize = 200;
    let mut lines = lines.lines();
    let mut shown: Vec<_> = lines.by_ref().take(MOST_LINES).map(columns).collect();
    shown.extend(lines.next().map(|_| "…".to_owned()));
    shown.join("\n")
}

/// A message, whose words in backticks are code.
pub(crate) fn sentence(message: &str) -> String {
    let message = text(message);
    let parts: Vec<_> = message.split('`').collect();
    if parts.len() % 2 == 0 {
        return message;
    }
    let pair = |pair: &[&str]| match pair {
        [words, code] => format!("{words}<code>{code}</code>"),
        words => words.concat(),
    };
    parts.chunks(2).map(pair).collect()
}

pub(crate) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

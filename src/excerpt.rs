//! Cuts what a program wrote down to what a person will read.

use crate::text::{count, shorten};

const MOST_LINES: usize = 16;
const LONGEST_LINE: usize = 300;

pub(crate) fn start(text: &str) -> String {
    cut(text, MOST_LINES)
}

pub(crate) fn end(text: &str) -> String {
    cut(text, 0)
}

pub(crate) fn both_ends(text: &str) -> String {
    cut(text, MOST_LINES / 2)
}

/// Keeps the `first` lines, and as many of the last as there is room for.
fn cut(text: &str, first: usize) -> String {
    let lines: Vec<_> = text.trim_end().lines().collect();
    let extra = lines.len().saturating_sub(MOST_LINES);
    let gap = format!("… {} left out", count(extra, "line"));
    let shown = match extra {
        0 | 1 => lines,
        _ => [&lines[..first], &[gap.as_str()], &lines[first + extra..]].concat(),
    };
    shown.into_iter().map(|line| shorten(line, LONGEST_LINE)).collect::<Vec<_>>().join("\n")
}

/// Pieces of text from outside, each with a title.
pub(crate) type Attachments = Vec<(String, String)>;

/// Those of `pieces` that hold any text.
pub(crate) fn attachments<const N: usize>(pieces: [(&str, String); N]) -> Attachments {
    let shown = pieces.into_iter().filter(|(_, text)| !text.is_empty());
    shown.map(|(title, text)| (title.to_owned(), text)).collect()
}

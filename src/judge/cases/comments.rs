//! Cases that stand in the comments of a source file.

use std::ops::Range;

use super::line::PastedLine;
use crate::powers::judge::Judge;
use crate::text::{is_blank, is_line_end};

/// The marks that open and close a block comment.
const OPENERS: [&str; 9] = ["/**", "/*", "\"\"\"", "'''", "<!--", "(*", "{-", "--[[", "#|"];
const CLOSERS: [&str; 8] = ["*/", "\"\"\"", "'''", "-->", "*)", "-}", "]]", "|#"];
/// The marks that start a line comment. Each may be repeated, as in `;;`.
const MARKS: [&str; 10] = ["#", "--", ";", "%", "*", "'", "//!", "::", "REM ", "rem "];

pub(super) struct Line<'a> {
    /// The bytes of the line, without the marks of a comment.
    pub at: Range<usize>,
    pub pasted: PastedLine<'a>,
    /// Whether its values stand behind the mark of a line comment.
    pub is_comment: bool,
}

/// A comment of one line counts only if it is a whole case: `# 2` may be a title.
pub(super) fn lines<'a>(judge: &dyn Judge, text: &'a str) -> Vec<Line<'a>> {
    let read = |at: Range<usize>, is_comment| Line {
        pasted: PastedLine::read(&text[at.clone()]),
        at,
        is_comment,
    };
    let (mut lines, mut comments, mut start) = (Vec::new(), Vec::new(), 0);
    for line in text.split_inclusive(is_line_end) {
        let inner = within_block(line);
        let at = start + inner.start..start + inner.end;
        start += line.len();
        // The second half of a CRLF is not a line of its own.
        if line != "\n" || !text[..at.start].ends_with('\r') {
            let comment =
                after_mark(&text[at.clone()]).map(|skip| read(at.start + skip..at.end, true));
            comments.push(comment.map(|comment| (lines.len(), comment)));
            lines.push(read(at, false));
        }
    }
    for run in comments.split_mut(Option::is_none) {
        let mut run: Vec<_> = run.iter_mut().filter_map(Option::take).collect();
        run.retain(|(_, line)| line.pasted.says_something());
        let rows = run.iter().filter(|(_, line)| !line.pasted.values.is_empty()).count();
        let is_case = |line: &Line<'_>| {
            judge.read(&text[line.at.clone()][line.pasted.values.clone()]).is_ok()
        };
        if rows > 1 || run.iter().any(|(_, line)| is_case(line)) {
            run.into_iter().for_each(|(index, line)| lines[index] = line);
        }
    }
    lines
}

/// The part of `line` that lies between the marks of a block comment.
fn within_block(line: &str) -> Range<usize> {
    let from = line.trim_start_matches(is_blank);
    let from = OPENERS.iter().find_map(|mark| from.strip_prefix(mark)).unwrap_or(line);
    let inner = CLOSERS.iter().find_map(|mark| from.trim_end().strip_suffix(mark)).unwrap_or(from);
    let start = line.len() - from.len();
    start..start + inner.len()
}

/// Where the text of `line` starts, if the line is a comment.
fn after_mark(line: &str) -> Option<usize> {
    let line_start = line.trim_start_matches(is_blank);
    let mark = MARKS.iter().find(|&mark| line_start.starts_with(mark))?;
    Some(line.len() - line_start.trim_start_matches(mark).len())
}

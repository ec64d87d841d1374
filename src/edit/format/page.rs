//! The formatter's output, collected line by line.

use crate::edit::layout::INDENT;
use crate::text::width;

/// One very long line or table cell must not push all its neighbours off the screen.
pub(super) const WIDEST_ALIGNED: usize = 120;

#[derive(Default)]
struct OutputLine<'a> {
    depth: usize,
    code: String,
    comment: Option<&'a str>,
}

impl OutputLine<'_> {
    fn is_empty(&self) -> bool {
        self.code.is_empty() && self.comment.is_none()
    }

    fn is_comment(&self) -> bool {
        self.code.is_empty() && self.comment.is_some()
    }
}

#[derive(Default)]
pub(super) struct Page<'a> {
    lines: Vec<OutputLine<'a>>,
    depth: usize,
}

impl<'a> Page<'a> {
    pub(super) fn line(&mut self, code: String, comment: Option<&'a str>) {
        self.lines.push(OutputLine { depth: self.depth, code, comment });
    }

    pub(super) fn open(&mut self, head: &str) {
        self.line(format!("{head} {{"), None);
        self.depth += 1;
    }

    pub(super) fn close(&mut self) {
        self.lines.pop_if(|line| line.is_empty());
        self.depth -= 1;
        self.line("}".to_owned(), None);
    }

    /// Puts `comment` at the end of the last line.
    pub(super) fn remark(&mut self, comment: &'a str) {
        match self.lines.last_mut() {
            Some(line) if line.comment.is_none() => line.comment = Some(comment),
            _ => self.line(String::new(), Some(comment)),
        }
    }

    /// An empty line, unless there is one already, or the file or a block has only just begun.
    pub(super) fn pause(&mut self) {
        if self.lines.last().is_some_and(|line| !line.is_empty() && line.depth == self.depth) {
            self.line(String::new(), None);
        }
    }

    /// An empty line above the comments that the page ends with, which belong to what comes next.
    pub(super) fn new_paragraph(&mut self) {
        let last = self.lines.iter().rposition(|line| !line.is_comment());
        if let Some(last) = last.filter(|&last| !self.lines[last].is_empty()) {
            self.lines.insert(last + 1, OutputLine::default());
        }
    }

    /// Comments at the ends of neighbouring lines start in one column.
    pub(super) fn finish(mut self, line_end: &str) -> String {
        self.lines.pop_if(|line| line.is_empty());
        let has_comment = |line: &OutputLine<'_>| !line.code.is_empty() && line.comment.is_some();
        let mut text = String::new();
        for group in
            self.lines.chunk_by(|a, b| has_comment(a) && has_comment(b) && a.depth == b.depth)
        {
            let widths = group.iter().map(|line| width(&line.code));
            let column = widths.filter(|&width| width <= WIDEST_ALIGNED).max().unwrap_or(0);
            for line in group {
                if !line.is_empty() {
                    text.extend(std::iter::repeat_n(INDENT, line.depth));
                }
                text.push_str(&line.code);
                if has_comment(line) {
                    let padding = column.saturating_sub(width(&line.code)) + 1;
                    text.extend(std::iter::repeat_n(' ', padding));
                }
                text.extend([line.comment.unwrap_or_default(), line_end]);
            }
        }
        text
    }
}

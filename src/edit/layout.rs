//! The lines of a picture, as both the formatter and `--update` lay them out.

use crate::syntax::picture::{self, Style, Token};
use crate::syntax::{Source, Span};
use crate::text::{is_line_end, is_space, width};

pub(super) const INDENT: &str = "  ";

/// A row of a picture, a comment, or a row with a comment after it.
#[derive(Default)]
pub(super) struct PictureLine<'a> {
    pub cells: Vec<&'a str>,
    pub comment: Option<&'a str>,
}

/// The lines between a picture's braces, but for the empty ones.
pub(super) fn lines(source: &Source, inside: Span, style: Style) -> Vec<PictureLine<'_>> {
    let (mut lines, mut line) = (Vec::new(), PictureLine::default());
    for token in picture::tokens(source, inside, style).chain([Token::Break]) {
        match token {
            Token::Cell(cell) => line.cells.push(&source[cell]),
            Token::Comment(comment) => {
                line.comment = Some(source[comment].trim_end_matches(is_space))
            }
            Token::Break if line.cells.is_empty() && line.comment.is_none() => {}
            Token::Break => lines.push(std::mem::take(&mut line)),
        }
    }
    lines
}

/// The cells of each line, with every column aligned to the right.
pub(super) fn aligned(lines: &[PictureLine<'_>]) -> Vec<String> {
    let mut widths = Vec::new();
    for PictureLine { cells, .. } in lines {
        widths.resize(widths.len().max(cells.len()), 0);
        widths.iter_mut().zip(cells).for_each(|(widest, cell)| *widest = width(cell).max(*widest));
    }
    let row = |line: &PictureLine<'_>| {
        let mut text = String::new();
        for (cell, widest) in line.cells.iter().zip(&widths) {
            let padding = usize::from(!text.is_empty()) + widest - width(cell);
            text.extend(std::iter::repeat_n(' ', padding));
            text.push_str(cell);
        }
        text
    };
    lines.iter().map(row).collect()
}

/// The rows on one line.
pub(super) fn inline(lines: &[PictureLine<'_>]) -> String {
    lines.iter().map(|line| line.cells.join(" ")).collect::<Vec<_>>().join(" / ")
}

/// The first line end in `text`, which new lines then get too.
pub(super) fn line_end(text: &str) -> &'static str {
    match text.find(is_line_end).map(|at| &text.as_bytes()[at..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        _ => "\n",
    }
}

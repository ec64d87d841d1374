//! Writes a new value in the style of the old one.

use super::actual::Finding;
use crate::edit::layout::{self, INDENT, PictureLine};
use crate::model::{Cell, GameSpec, Mark, Picture, Value};
use crate::syntax::picture::{self, Style};
use crate::syntax::{Source, Span};
use crate::text::{is_line_end, is_space, with_quoting};

/// Parentheses around the old value stay.
pub(super) fn value(old: &str, value: &Value) -> String {
    if value.items().is_some() {
        return value.to_string();
    }
    let mut string = with_quoting(old).filter(|&(.., quoted)| quoted);
    let bare = match (old.rfind('('), old.find(')')) {
        _ if let (Some((open, ..)), Some((close, c, _))) = (string.next(), string.last()) => {
            open..close + c.len_utf8()
        }
        (Some(open), Some(close)) if old.contains(',') => open..close + 1,
        (Some(open), Some(close)) if !old[..open].contains('-') => open + 1..close,
        _ => 0..old.len(),
    };
    old.replacen(old[bare].trim_matches(is_space), &value.to_string(), 1)
}

/// The cells are set apart as the first two were.
pub(super) fn body(old: &str, cells: &[Cell]) -> String {
    let between = old.split_once(')').and_then(|(_, rest)| Some(rest.split_once('(')?.0));
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(between.unwrap_or(" "))
}

/// What takes the place of all that is `written`.
pub(super) fn picture(
    source: &Source,
    finding: &Finding,
    game: &GameSpec,
    new: &Picture,
) -> String {
    let &Finding { written, check, .. } = finding;
    let style = Style::of(game);
    let old = layout::lines(source, written, style);
    let old_rows: Vec<_> =
        old.iter().map(|line| &line.cells).filter(|row| !row.is_empty()).collect();
    let old_cells = || old_rows.iter().flat_map(|row| row.iter().copied());
    let is_blank = old_cells().all(|cell| cell == "_" && !game.lists("_"));
    let zeros = style == Style::Board
        && old_cells().any(|cell| cell == "0")
        && old_cells().all(|cell| cell != ".");

    let size = new.size();
    let spell =
        |mark: Mark| if zeros && mark == Mark::Empty { "0".to_owned() } else { mark.to_string() };
    let texts: Vec<Vec<String>> =
        (1..=size.rows).map(|row| new.row(row).map(spell).collect()).collect();
    let mut rows: Vec<Vec<&str>> =
        texts.iter().map(|row| row.iter().map(String::as_str).collect()).collect();

    if !is_blank && (old_rows.len(), old_rows[0].len()) == (size.rows, size.cols) {
        // A cell that was right keeps its spelling, where it has more than one.
        let cells = rows.iter_mut().flatten().zip(old_cells());
        for (new, old) in cells.filter(|_| !style.is_declared()) {
            if new.eq_ignore_ascii_case(old)
                || [*new, old].iter().all(|it| matches!(*it, "." | "0"))
            {
                *new = old;
            }
        }
        let text = in_place(source, written, style, &old, &with_rows(&old, rows));
        // Without a space, the cells `$` and `o` would be read as a column of a table.
        let is_column = style == Style::Characters && picture::is_column(text.trim());
        return if is_column { text.replacen('$', "$ ", 1) } else { text };
    }
    let lines = with_rows(&old, rows);
    let text = &source[written];
    if !check.contains(written) {
        layout::inline(&lines)
    } else if text.contains(is_line_end) || (is_blank && size.rows > 1) {
        tall(source, check, written, &lines)
    } else if source.trim(written).is_empty() {
        format!(" {} ", layout::inline(&lines))
    } else {
        splice(source, written, [(source.trim(written), &*layout::inline(&lines))].into_iter())
    }
}

/// The `old` lines with their comments, and `rows` in place of their cells.
fn with_rows<'a>(old: &[PictureLine<'a>], rows: Vec<Vec<&'a str>>) -> Vec<PictureLine<'a>> {
    let mut rows = rows.into_iter();
    let renew = |line: &PictureLine<'a>| {
        let cells = if line.cells.is_empty() { None } else { rows.next() };
        PictureLine { cells: cells.unwrap_or_default(), comment: line.comment }
    };
    let mut lines: Vec<_> = old.iter().map(renew).collect();
    lines.retain(|line| !line.cells.is_empty() || line.comment.is_some());
    lines.extend(rows.map(|cells| PictureLine { cells, comment: None }));
    lines
}

/// Replaces cell by cell. Columns that were aligned are aligned again.
fn in_place(
    source: &Source,
    written: Span,
    style: Style,
    old: &[PictureLine<'_>],
    new: &[PictureLine<'_>],
) -> String {
    let cells: Vec<_> = picture::cells(source, written, style).collect();
    let ends = cells.chunk_by(|a, b| a.0 == b.0).map(|row| row[row.len() - 1].2.end());
    let aligned = |lines| layout::aligned(lines).into_iter().filter(|row| !row.is_empty());
    let place_of = |(row, end): (String, usize)| {
        let before = source.text()[written.start()..end].strip_suffix(&row)?;
        let starts_line = before.trim_end_matches(is_space).ends_with(is_line_end);
        starts_line.then(|| Span::new(end - row.len()..end))
    };
    match aligned(old).zip(ends).map(place_of).collect::<Option<Vec<_>>>() {
        Some(places) => {
            let rows: Vec<_> = aligned(new).collect();
            splice(source, written, places.into_iter().zip(rows.iter().map(String::as_str)))
        }
        None => {
            let texts = new.iter().flat_map(|line| line.cells.iter().copied());
            splice(source, written, cells.iter().map(|&(_, _, span)| span).zip(texts))
        }
    }
}

/// A line for each row, one level deeper than the `check`.
fn tall(source: &Source, check: Span, written: Span, lines: &[PictureLine<'_>]) -> String {
    let first = &source[source.line_at(check)];
    let indent = &first[..first.len() - first.trim_start_matches(is_space).len()];
    let deeper = if indent.contains('\t') { "\t" } else { INDENT };
    let line_end = layout::line_end(source.text());

    // A comment right after the `{` stays there.
    let on_brace = source[written].split(is_line_end).next().unwrap_or_default();
    let stays = lines[0].cells.is_empty() && on_brace.trim_start_matches(is_space).starts_with('#');
    let mut text = if stays { on_brace.to_owned() } else { String::new() };
    for (row, line) in layout::aligned(lines).iter().zip(lines).skip(usize::from(stays)) {
        let gap = if row.is_empty() || line.comment.is_none() { "" } else { " " };
        text.extend([line_end, indent, deeper, row, gap, line.comment.unwrap_or_default()]);
    }
    text + line_end + indent
}

/// The text of `whole`, with some of its parts replaced. They come in order.
pub(super) fn splice<'a>(
    source: &Source,
    whole: Span,
    parts: impl Iterator<Item = (Span, &'a str)>,
) -> String {
    let (mut text, mut done) = (String::new(), whole.start());
    for (span, new) in parts {
        text.extend([&source.text()[done..span.start()], new]);
        done = span.end();
    }
    text + &source.text()[done..whole.end()]
}

//! Reads the pictures of a set-up or a check.

use super::scope::Scope;
use super::{Checked, pasted};
use crate::model::{Cell, Cells, GameSpec, MOST_CELLS, Mark, Picture, Reading, Size};
use crate::syntax::picture::{self, Style};
use crate::syntax::tree::{Drawing, Statement, nested};
use crate::syntax::{Diagnostic, Source, Span};
use crate::text::{count, is_line_end};

/// The largest tile that a check can expect: merges outgrow the limit for a set-up.
const LARGEST_EXPECTED: u64 = 1 << 62;

/// The bytes from which a picture counts as large.
const LARGE: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    SetUp,
    Check,
}

/// The text of a block: its inside, or the table's cell if a `$name` is all that it holds.
pub(super) fn text(scope: &Scope<'_>, inside: Span, style: Style) -> Checked<Span> {
    let source = scope.source;
    if !source[inside].contains('$') {
        return Ok(inside);
    }
    let mut cells = picture::cells(source, inside, Style::Board).map(|(_, _, span)| span);
    // In a map a `#` beside the `$name` is a wall, and so a part of the picture.
    let alone = style == Style::Board || !source[inside].contains('#');
    let Some(column) = cells
        .next()
        .filter(|&first| alone && source[first].starts_with('$') && cells.next().is_none())
    else {
        return Ok(inside);
    };
    let cell = scope.text(column)?;
    match source[cell].find('#') {
        Some(at) if style == Style::Board => Err(Diagnostic::new(
            cell.part(at..at + 1),
            "in a table row `#` is a wall, not a comment",
        )
        .advise("put the comment after the row's last `|`")),
        _ => Ok(cell),
    }
}

/// As [`text`], for a declared game, whose symbols may be `$` or other signs of the syntax.
fn declared_text(scope: &Scope<'_>, inside: Span, game: &GameSpec) -> Checked<Span> {
    let word = scope.source.trim(inside);
    if !picture::is_column(&scope.source[word]) {
        return Ok(inside);
    }
    let first_cell = if Style::of(game) == Style::Words { &scope.source[word] } else { "$" };
    match scope.raw_text(word) {
        Some(cell) if !cell.is_empty() => Ok(cell),
        None if game.lists(first_cell) => Ok(inside),
        _ => scope.text(word),
    }
}

/// A mark, and the cells that show it. A game that keeps such a list saves the memory of a picture.
pub(crate) type CellList = (Mark, Vec<Cell>);

/// The picture, unless it is blank, and where it is written. Cells that show a mark of `lists` go
/// into that list, and not into the picture.
pub(super) fn read(
    scope: &Scope<'_>,
    drawing: Drawing,
    game: &GameSpec,
    purpose: Purpose,
    lists: &mut [CellList],
) -> Checked<(Option<Picture>, Span)> {
    let source = scope.source;
    let written = match Style::of(game) {
        style if style.is_declared() => declared_text(scope, drawing.inside, game)?,
        style => text(scope, drawing.inside, style)?,
    };
    if &source[source.trim(written)] == "_" && !game.lists("_") {
        return Ok((None, written));
    }
    let picture = Reader { source, written, game, purpose }.picture(lists);
    Ok((picture.map_err(|error| pasted::explain(error, source, written, game))?, written))
}

/// A warning for each map among `statements` in which spaces seem to stand for cells.
pub(super) fn warnings(
    scope: &Scope<'_>,
    game: &GameSpec,
    statements: &[Statement],
) -> Vec<Diagnostic> {
    let warning = |statement: &Statement| {
        let (_, drawing) = statement.drawing()?;
        let layer = drawing.layer.and_then(|name| game.reading(&scope.source[name]));
        let game = game.layer(layer.map(|(_, reading)| reading.index));
        let written = (Style::of(game) == Style::Characters)
            .then(|| declared_text(scope, drawing.inside, game))?;
        let row = picture::row_with_holes(scope.source, written.ok()?)?;
        let warning =
            Diagnostic::new(row, "a space is no cell, so the cells of this row move together");
        Some(warning.advise(pasted::about_spaces(game)))
    };
    nested(statements).filter_map(warning).collect()
}

/// The description of the `layer` that `statement` draws. Fails if `map` and `board` are mixed up.
pub(super) fn layer<'a>(
    game: &'a GameSpec,
    layer: Reading,
    statement: &Statement,
) -> Checked<&'a GameSpec> {
    let pictured = game.layer(Some(layer.index));
    let wanted = pictured.picture_keyword();
    if statement.drawing().is_some_and(|(keyword, _)| keyword != wanted) {
        let message = format!("{pictured} is drawn with `{wanted}`");
        let error = Diagnostic::new(statement.keyword_span(), message);
        return Err(error.advise("numbers are a `board`, and all else is a `map`"));
    }
    Ok(pictured)
}

/// Reads the cells of the picture that is `written` there.
struct Reader<'a> {
    source: &'a Source,
    written: Span,
    game: &'a GameSpec,
    purpose: Purpose,
}

impl Reader<'_> {
    /// None if there is no cell.
    fn picture(&self, lists: &mut [CellList]) -> Checked<Option<Picture>> {
        let Self { source, written, game, .. } = *self;
        let (longest, is_declared) = (game.longest_side, game.is_declared());
        let most = if is_declared { MOST_CELLS } else { longest * longest };
        let mut marks = Vec::with_capacity(16);
        // A large picture is counted first, since a growing vector takes up to twice the memory.
        if written.range().len() > LARGE {
            let mut counts = vec![0; lists.len() + 1];
            let cells = picture::cells(source, written, Style::of(game)).take(most);
            let all = cells.map_while(|(.., span)| self.mark(span).ok());
            for mark in all.filter(|&mark| mark != Mark::Empty) {
                counts[lists.iter().position(|list| list.0 == mark).unwrap_or(lists.len())] += 1;
            }
            lists.iter_mut().zip(&counts).for_each(|(list, &count)| list.1.reserve_exact(count));
            marks.reserve_exact(counts[lists.len()]);
        }
        let mut rows: Vec<(usize, Span)> = Vec::new();
        for (row, col, span) in picture::cells(source, written, Style::of(game)) {
            if is_declared && row * col > most {
                return Err(Diagnostic::past_limit(span, "this picture", most, "cells"));
            }
            if row.max(col) > longest {
                let units = format!("x {longest} cells");
                return Err(Diagnostic::past_limit(span, "this picture", longest, &units));
            }
            match rows.get_mut(row - 1) {
                Some(known) => *known = (col, known.1.to(span)),
                None => rows.push((col, span)),
            }
            match self.mark(span)? {
                Mark::Empty => {}
                mark => match lists.iter_mut().find(|list| list.0 == mark) {
                    Some((_, cells)) => cells.push(Cell::new(row, col)),
                    None => marks.push((Cell::new(row, col), mark)),
                },
            }
        }
        let Some(&(cols, first)) = rows.first() else { return Ok(None) };
        if let Some(&(length, row)) = rows.iter().find(|&&(length, _)| length != cols) {
            let message =
                format!("this row has {}, but the first row has {cols}", count(length, "cell"));
            return Err(Diagnostic::new(row, message).also(first, "the first row"));
        }
        Ok(Some(Picture::in_order(Size { rows: rows.len(), cols }, &marks).with_rules(game.marks)))
    }

    #[inline(always)]
    fn mark(&self, span: Span) -> Checked<Mark> {
        let Self { game, purpose, .. } = *self;
        let typed = &self.source[span];
        if typed == "?" {
            let refuse =
                || Diagnostic::new(span, "`?` matches any cell in a check, but can't set one up");
            return (purpose == Purpose::Check).then_some(Mark::Any).ok_or_else(refuse);
        }
        if typed.starts_with('$') && game.cells.alphabet().is_none() {
            let message = "a column can stand for a whole picture, but not for a part of one";
            return Err(Diagnostic::new(span, message));
        }
        match game.cells {
            Cells::Numbers { read, largest } => {
                match read(
                    typed,
                    if purpose == Purpose::Check { LARGEST_EXPECTED } else { largest },
                ) {
                    Ok(0) => Ok(Mark::Empty),
                    Ok(number) => Ok(Mark::Number(number)),
                    Err(bad) => Err(Diagnostic::new(span, bad.to_string())),
                }
            }
            Cells::Integers if typed == "." => Ok(Mark::of_integer(0)),
            Cells::Integers => typed.parse().map(Mark::of_integer).map_err(|_| {
                let error = self.source.error(span, "is not a whole number of 64 bits");
                error.advise("write a whole number, or `.` for 0")
            }),
            _ => game.mark(typed).ok_or_else(|| self.not_a_map_cell(span)),
        }
    }

    fn not_a_map_cell(&self, span: Span) -> Diagnostic {
        let Self { source, written, game, .. } = *self;
        if game.is_declared() {
            let error = source.error(span, format!("is not a symbol of {game}"));
            return error.advise(match &source[span] {
                "#" => "a map can't hold a comment; for a cell, add `#` to `symbols`".to_owned(),
                _ => format!("write {}", game.legend()),
            });
        }
        let before = &source[Span::new(written.start()..span.start())];
        let line_so_far = before.rsplit(is_line_end).next().unwrap_or_default();
        if line_so_far.contains('#') && source[span].starts_with(char::is_alphanumeric) {
            return Diagnostic::new(span, "in a map `#` is a wall, not the start of a comment")
                .advise("put the comment outside the map's braces");
        }
        source.error(span, "is not a cell of a map").advise(format!("write {}", game.legend()))
    }
}

//! Reads the pictures of a set-up or a check.

use super::scope::Scope;
use super::{Checked, pasted};
use crate::model::{Cell, Cells, GameSpec, MOST_CELLS, Mark, Picture, Reading, Size};
use crate::syntax::picture::{self, Style};
use crate::syntax::tree::{Drawing, Statement, nested};
use crate::syntax::{Diagnostic, Source, Span};
use crate::text::{count, is_line_end, quote};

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
pub(super) fn text(
    scope: &Scope<'_>,
    Drawing { inside, .. }: Drawing,
    style: Style,
) -> Checked<Span> {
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

/// The same in a game whose symbols may be `$` or anything else that could be taken for syntax.
fn own_text(scope: &Scope<'_>, Drawing { inside, .. }: Drawing, game: &GameSpec) -> Checked<Span> {
    let word = scope.source.trim(inside);
    if !picture::is_column(&scope.source[word]) {
        return Ok(inside);
    }
    match scope.raw_text(word) {
        Some(cell) if !cell.is_empty() => Ok(cell),
        None if game.lists(if Style::of(game) == Style::Words {
            &scope.source[word]
        } else {
            "$"
        }) =>
        {
            Ok(inside)
        }
        _ => scope.text(word),
    }
}

/// A mark, and the cells that show it. They need not pass through a picture.
pub(crate) type CellList = (Mark, Vec<Cell>);

/// The picture, unless it is blank, and where it is written. The marks of `lists` go there instead.
pub(super) fn read(
    scope: &Scope<'_>,
    drawing: Drawing,
    game: &GameSpec,
    purpose: Purpose,
    lists: &mut [CellList],
) -> Checked<(Option<Picture>, Span)> {
    let source = scope.source;
    let written = match Style::of(game) {
        style if style.is_declared() => own_text(scope, drawing, game)?,
        style => text(scope, drawing, style)?,
    };
    if &source[source.trim(written)] == "_" && !game.lists("_") {
        return Ok((None, written));
    }
    let picture = cells(source, written, game, purpose, lists);
    Ok((picture.map_err(|error| pasted::explain(error, source, written, game))?, written))
}

/// A warning for each map among `statements` that has lost what its spaces stood for.
pub(super) fn warnings(
    scope: &Scope<'_>,
    game: &GameSpec,
    statements: &[Statement],
) -> Vec<Diagnostic> {
    let warning = |statement: &Statement| {
        let (_, drawing) = statement.drawing()?;
        let layer = drawing.layer.and_then(|name| game.reading(&scope.source[name]));
        let game = game.layer(layer.map(|(_, reading)| reading.index));
        let written =
            (Style::of(game) == Style::Characters).then(|| own_text(scope, drawing, game))?;
        let row = picture::row_with_holes(scope.source, written.ok()?)?;
        let warning =
            Diagnostic::new(row, "a space is no cell, so the cells of this row move together");
        Some(warning.advise(pasted::about_spaces(game)))
    };
    nested(statements).filter_map(warning).collect()
}

/// What describes the `layer` that `statement` draws, if it does so with the right keyword.
pub(super) fn layer<'a>(
    game: &'a GameSpec,
    layer: Reading,
    statement: &Statement,
) -> Checked<&'a GameSpec> {
    let (pictured, wanted) =
        (game.layer(Some(layer.index)), game.layer(Some(layer.index)).picture_keyword());
    if statement.drawing().is_some_and(|(keyword, _)| keyword != wanted) {
        let error =
            Diagnostic::new(statement.keyword, format!("{pictured} is drawn with `{wanted}`"));
        return Err(error.advise("numbers are a `board`, and all else is a `map`"));
    }
    Ok(pictured)
}

/// None if there is no cell.
fn cells(
    source: &Source,
    written: Span,
    game: &GameSpec,
    purpose: Purpose,
    lists: &mut [CellList],
) -> Checked<Option<Picture>> {
    let (longest, is_declared) = (game.longest_side, game.is_declared());
    let most = if is_declared { MOST_CELLS } else { longest * longest };
    let mut marks = Vec::with_capacity(16);
    // A large picture is counted first, since growing its marks would double them.
    if written.range().len() > LARGE {
        let mut counts = vec![0; lists.len() + 1];
        let cells = picture::cells(source, written, Style::of(game)).take(most);
        let all = cells.map_while(|(.., span)| mark(source, span, written, game, purpose).ok());
        for mark in all.filter(|&mark| mark != Mark::Empty) {
            counts[lists.iter().position(|list| list.0 == mark).unwrap_or(lists.len())] += 1;
        }
        lists.iter_mut().zip(&counts).for_each(|(list, &count)| list.1.reserve_exact(count));
        marks.reserve_exact(counts[lists.len()]);
    }
    let mut rows: Vec<(usize, Span)> = Vec::new();
    for (row, col, span) in picture::cells(source, written, Style::of(game)) {
        if is_declared && row * col > most {
            let message = format!("this picture is past the limit of {most} cells");
            return Err(Diagnostic::new(span, message));
        }
        if row.max(col) > longest {
            return Err(Diagnostic::new(
                span,
                format!("this picture is past the limit of {longest} x {longest} cells"),
            ));
        }
        match rows.get_mut(row - 1) {
            Some(known) => *known = (col, known.1.to(span)),
            None => rows.push((col, span)),
        }
        match mark(source, span, written, game, purpose)? {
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
fn mark(
    source: &Source,
    span: Span,
    written: Span,
    game: &GameSpec,
    purpose: Purpose,
) -> Checked<Mark> {
    let typed = &source[span];
    if typed == "?" {
        let refuse =
            || Diagnostic::new(span, "`?` matches any cell in a check, but can't set one up");
        return (purpose == Purpose::Check).then_some(Mark::Any).ok_or_else(refuse);
    }
    if typed.starts_with('$') && game.cells.alphabet().is_none() {
        return Err(Diagnostic::new(
            span,
            "a column can stand for a whole picture, but not for a part of one",
        ));
    }
    let Cells::Numbers { read, largest } = game.cells else {
        if matches!(game.cells, Cells::Integers) {
            return integer(span, typed);
        }
        return game.mark(typed).ok_or_else(|| not_a_map_cell(source, span, written, game));
    };
    match read(typed, if purpose == Purpose::Check { LARGEST_EXPECTED } else { largest }) {
        Ok(0) => Ok(Mark::Empty),
        Ok(number) => Ok(Mark::Number(number)),
        Err(bad) => Err(Diagnostic::new(span, bad.to_string())),
    }
}

fn integer(span: Span, typed: &str) -> Checked<Mark> {
    let number = if typed == "." { Ok(0) } else { typed.parse() };
    number.map(Mark::of_integer).map_err(|_| {
        Diagnostic::new(span, format!("{} is not a whole number of 64 bits", quote(typed)))
            .advise("write a whole number, or `.` for 0")
    })
}

fn not_a_map_cell(source: &Source, span: Span, written: Span, game: &GameSpec) -> Diagnostic {
    if game.is_declared() {
        let error =
            Diagnostic::new(span, format!("{} is not a symbol of {game}", quote(&source[span])));
        return error.advise(match &source[span] {
            "#" => "a map can't hold a comment; for a cell, add `#` to `symbols`".to_owned(),
            _ => format!("write {}", game.legend()),
        });
    }
    let line_so_far = source[Span::new(written.start()..span.start())]
        .rsplit(is_line_end)
        .next()
        .unwrap_or_default();
    if line_so_far.contains('#') && source[span].starts_with(char::is_alphanumeric) {
        return Diagnostic::new(span, "in a map `#` is a wall, not the start of a comment")
            .advise("put the comment outside the map's braces");
    }
    Diagnostic::new(span, format!("{} is not a cell of a map", quote(&source[span])))
        .advise(format!("write {}", game.legend()))
}

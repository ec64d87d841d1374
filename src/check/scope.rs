//! Gives the values in a statement their meaning, taking a `$name` from the table's row.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::Checked;
use super::table::Table;
use crate::model::{Cell, Direction, Size, Turn};
use crate::syntax::tree::{self, Arg, List, Number, Row, Statement, Word};
use crate::syntax::{Diagnostic, Fragment, Source, Span};
use crate::text::{quote, unquoted};

/// The largest number that a scenario can write.
pub(crate) const LARGEST: u64 = i64::MAX as u64;

pub(crate) struct Scope<'a> {
    pub source: &'a Source,
    row: Option<(&'a Table<'a>, &'a Row)>,
}

impl<'a> Scope<'a> {
    pub(super) fn new(source: &'a Source, row: Option<(&'a Table<'a>, &'a Row)>) -> Self {
        Self { source, row }
    }

    pub(crate) fn row(&self) -> Option<Span> {
        self.row.map(|(_, row)| row.span)
    }

    /// Records the error of a statement. An error in a table's cell points at the statement too.
    pub(crate) fn report<T>(
        &self,
        statement: &Statement,
        checked: Checked<T>,
        errors: &mut Vec<Diagnostic>,
    ) -> Option<T> {
        let keep = |error: Diagnostic| {
            let in_row = self.row().zip(error.span).is_some_and(|(row, span)| row.contains(span));
            errors.push(if in_row { error.also(statement.span, "used here") } else { error });
        };
        checked.map_err(keep).ok()
    }

    /// The text that the `$name` at `column` stands for. It may be empty.
    fn text_or_nothing(&self, column: Span) -> Checked<Span> {
        let Some((table, row)) = self.row else {
            return Err(self.source.error(column, "needs an `examples` table with that column"));
        };
        let text = self.source.trim(table.cell(row, column)?);
        match unquoted(&self.source[text], &['$']).next() {
            Some(at) => {
                Err(Diagnostic::new(text.part(at..at + 1), "a table's cell can't use a column"))
            }
            None => Ok(text),
        }
    }

    /// What the table's cell holds, `$` and all, if it has this `column`.
    pub(super) fn raw_text(&self, column: Span) -> Option<Span> {
        let (table, row) = self.row?;
        Some(self.source.trim(table.cell(row, column).ok()?))
    }

    pub(crate) fn text(&self, column: Span) -> Checked<Span> {
        match self.text_or_nothing(column)? {
            text if text.is_empty() => Err(Diagnostic::new(
                text,
                format!("this cell is empty, but {} needs a value", quote(&self.source[column])),
            )),
            text => Ok(text),
        }
    }

    pub(crate) fn value<'t, T: Fragment>(&self, arg: &'t Arg<T>) -> Checked<Cow<'t, T>> {
        match arg {
            Arg::Given(value) => Ok(Cow::Borrowed(value)),
            Arg::Column(column) => T::parse(self.source, self.text(*column)?).map(Cow::Owned),
        }
    }

    /// Calls `visit` with each item of a list, and with each item of the columns in it.
    pub(crate) fn each<T: Fragment>(
        &self,
        list: &List<T>,
        empty: Empty,
        visit: &mut dyn FnMut(&T) -> Checked<()>,
    ) -> Checked<()> {
        list.items.iter().try_for_each(|item| match *item {
            Arg::Given(ref item) => visit(item),
            Arg::Column(column)
                if empty == Empty::Allowed && self.text_or_nothing(column)?.is_empty() =>
            {
                Ok(())
            }
            Arg::Column(column) => {
                self.each(&List::parse(self.source, self.text(column)?)?, empty, visit)
            }
        })
    }

    /// A number and where it is written. Messages call it `what`.
    pub(crate) fn number_at(
        &self,
        arg: &Arg<Number>,
        what: &str,
        range: RangeInclusive<u64>,
    ) -> Checked<(u64, Span)> {
        let Number(span) = *self.value(arg)?;
        match self.source[span].parse() {
            Ok(number) if range.contains(&number) => Ok((number, span)),
            Ok(number) if number < *range.start() => {
                Err(Diagnostic::new(span, format!("{what} must be at least {}", range.start())))
            }
            _ => {
                let complaint = format!("is past the limit of {} for {what}", range.end());
                Err(self.source.error(span, complaint))
            }
        }
    }

    pub(crate) fn number(
        &self,
        arg: &Arg<Number>,
        what: &str,
        range: RangeInclusive<u64>,
    ) -> Checked<u64> {
        self.number_at(arg, what, range).map(|(number, _)| number)
    }

    pub(crate) fn size(&self, size: &Arg<tree::Size>, longest: usize) -> Checked<Size> {
        let size = self.value(size)?;
        let side = |arg| Ok(self.number(arg, "a side of the board", 1..=longest as u64)? as usize);
        let rows = side(&size.rows)?;
        Ok(Size { rows, cols: size.cols.as_ref().map_or(Ok(rows), side)? })
    }

    /// Fails if the cell is outside a board of this `size`. Without a size, any cell is accepted.
    pub(crate) fn cell(&self, cell: &tree::Cell, size: Option<Size>) -> Checked<Cell> {
        let read = |arg| {
            self.number(arg, "a number", 0..=LARGEST)
                .map(|number| usize::try_from(number).unwrap_or(usize::MAX))
        };
        let found = Cell::new(read(&cell.row)?, read(&cell.col)?);
        match size {
            Some(size) if !size.contains(found) => {
                let error =
                    Diagnostic::new(cell.span, format!("{found} is not on the {size} board"));
                Err(error.advise("a cell is (row,column), counted from 1 at the top left"))
            }
            _ => Ok(found),
        }
    }

    pub(crate) fn direction(&self, &Word(span): &Word) -> Checked<Direction> {
        let typed = &self.source[span];
        let mut letters = typed.chars();
        let letter =
            letters.next().filter(|_| letters.next().is_none()).and_then(Direction::from_letter);
        Direction::named(typed).or(letter).ok_or_else(|| {
            self.source
                .error(span, "is not a direction")
                .suggest(typed, Direction::ALL.map(Direction::name))
                .advise("write `up`, `down`, `left` or `right`, or their first letters")
        })
    }

    pub(crate) fn turn(&self, side: &Arg<Word>) -> Checked<Turn> {
        let Word(span) = *self.value(side)?;
        let typed = &self.source[span];
        Turn::named(typed).ok_or_else(|| {
            self.source
                .error(span, "is not a turn")
                .suggest(typed, ["left", "right"])
                .advise("write `left` or `L`, or else `right`, `R` or `D`")
        })
    }
}

/// Whether an empty table cell is an empty list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Empty {
    Allowed,
    Refused,
}

//! The `examples` table of a scenario.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::Checked;
use crate::syntax::picture::is_column_name;
use crate::syntax::tree::{self, Row, nested};
use crate::syntax::{Diagnostic, Source, Span, unquote};
use crate::text::{count, leading_word, quote};

pub(super) struct Table<'a> {
    source: &'a Source,
    /// The names in lower case.
    columns: Vec<String>,
    indices: HashMap<String, usize>,
    /// The lengths that the names of the columns have.
    lengths: BTreeSet<usize>,
    pub header: Span,
    /// The rows that have a cell for every column.
    pub rows: Vec<&'a Row>,
    /// An error for each other row.
    pub misfits: Vec<Diagnostic>,
}

impl<'a> Table<'a> {
    pub(super) fn find(
        source: &'a Source,
        scenario: &'a tree::Scenario,
    ) -> Result<Option<Self>, Vec<Diagnostic>> {
        let mut tables = scenario.tables();
        let Some((statement, lines)) = tables.next() else { return Ok(None) };
        if let Some((second, _)) = tables.next() {
            return Err(vec![second.given_twice(statement.span)]);
        }
        let has_dashes = lines.get(1).is_some_and(|row| row.is_dashes(source));
        let rows = lines.get(1 + usize::from(has_dashes)..).unwrap_or_default();
        let Some(header) = lines.first().filter(|_| !rows.is_empty()) else {
            let error = Diagnostic::new(statement.span, "this table has no rows")
                .advise("the first row names the columns, and each further row is a scenario");
            return Err(if scenario.damaged { Vec::new() } else { vec![error] });
        };
        let columns = column_names(source, header).map_err(|error| vec![error])?;
        let (rows, misfits): (Vec<_>, Vec<_>) =
            rows.iter().partition(|row| row.cells.len() == columns.len());
        let misfits = misfits.into_iter().map(|row| {
            let (cells, columns) = (count(row.cells.len(), "cell"), count(columns.len(), "column"));
            let message = format!("this row has {cells}, but the table has {columns}");
            Diagnostic::new(row.span, message).also(header.span, "the columns")
        });
        let misfits = misfits.collect();
        let indices = columns.iter().cloned().zip(0..).collect();
        let lengths = columns.iter().map(String::len).collect();
        Ok(Some(Self { source, columns, indices, lengths, header: header.span, rows, misfits }))
    }

    /// The bytes that the header and the scenario come to if they are copied for each row, with the
    /// cells filled in.
    pub(super) fn written_out(&self, header: &tree::Header, scenario: &tree::Scenario) -> usize {
        let length = |at: usize| self.rows.iter().map(|row| row.cells[at].range().len()).sum();
        let lengths: Vec<usize> = (0..self.columns.len()).map(length).collect();
        let statements = header.statements.iter().chain(nested(&scenario.statements));
        let template = statements.map(|statement| statement.span).chain([scenario.head]);
        template.fold(0, |total: usize, span| {
            let pieces = self.source[span].split('$').skip(1);
            let cells = pieces.filter_map(|piece| self.column_starting(piece));
            let copies = span.range().len().saturating_mul(self.rows.len());
            cells.map(|at| lengths[at]).chain([copies]).fold(total, usize::saturating_add)
        })
    }

    /// The column with the longest name that `text` starts with.
    fn column_starting(&self, text: &str) -> Option<usize> {
        self.lengths.range(..=leading_word(text).len()).rev().find_map(|&length| {
            let name = text.get(..length)?.to_lowercase();
            self.indices.get(&name).copied().filter(|_| name.len() == length)
        })
    }

    /// What `row` holds for the `$name` at `column`, with its padding.
    pub(super) fn cell(&self, row: &Row, column: Span) -> Checked<Span> {
        let typed = &self.source[column][1..];
        let name = typed.to_lowercase();
        match self.indices.get(&name) {
            Some(&index) => Ok(row.cells[index]),
            None => Err(self.no_such_column(column.part(1..1 + typed.len()), typed)),
        }
    }

    /// The name of the scenario that the row at `index` makes, from the string at `template`.
    pub(super) fn name(&self, template: Span, index: usize) -> Checked<String> {
        let text = unquote(&self.source[template]);
        let mut pieces = text.split('$');
        let mut name = pieces.next().unwrap_or_default().to_owned();
        let mut uses_a_column = false;
        for piece in pieces {
            if !piece.starts_with(char::is_alphabetic) {
                name.extend(["$", piece]);
                continue;
            }
            let Some(at) = self.column_starting(piece) else {
                let typed = leading_word(piece);
                let start =
                    self.source[template].find(&format!("${typed}")).map_or(0, |dollar| dollar + 1);
                return Err(self.no_such_column(template.part(start..start + typed.len()), typed));
            };
            name.extend([
                &self.source[self.source.trim(self.rows[index].cells[at])],
                &piece[self.columns[at].len()..],
            ]);
            uses_a_column = true;
        }
        Ok(if uses_a_column { name } else { format!("{name} [{}]", index + 1) })
    }

    fn no_such_column(&self, span: Span, typed: &str) -> Diagnostic {
        let error = Diagnostic::new(span, format!("the table has no column {}", quote(typed)));
        // Each mistyped name is compared with these, so a wide table offers only its first ones.
        const WORTH_SEARCHING: usize = 100;
        error
            .suggest(typed, self.columns.iter().take(WORTH_SEARCHING).map(String::as_str))
            .also(self.header, "its columns")
    }
}

fn column_names(source: &Source, header: &Row) -> Checked<Vec<String>> {
    let mut names = Vec::new();
    let mut seen = HashSet::new();
    for span in header.cells.iter().map(|&cell| source.trim(cell)) {
        let name = source[span].to_lowercase();
        if !is_column_name(&name) {
            let error = source.error(span, "can't name a column");
            return Err(error.advise(
                "the first row names the columns: a letter, then letters, digits and `_`",
            ));
        }
        if !seen.insert(name.clone()) {
            return Err(Diagnostic::new(span, format!("two columns are named {}", quote(&name))));
        }
        names.push(name);
    }
    Ok(names)
}

//! Whether a table's cell is only ever an expected value. If it also sets the game up or states a
//! rule, a new value in it would change what is tested.

use super::slot;
use crate::check::{File, Scenario};
use crate::syntax::picture::{self, Style};
use crate::syntax::tree::{Kind, Statement};
use crate::syntax::{self, Outline, Source, Span};
use crate::text::unquoted;

pub(super) struct Columns {
    /// Every cell of the table in the order of the text, with how often its column is used.
    cells: Vec<(Span, usize)>,
}

impl Columns {
    /// None if `scenario` has no table.
    pub(super) fn of(file: &File, outline: &Outline, scenario: &Scenario) -> Option<Self> {
        let source = &file.source;
        let index = outline.scenarios.partition_point(|part| part.end() < scenario.head.end());
        let mut tree = syntax::parse_scenario(source, outline.scenarios[index], &mut Vec::new())?;
        file.setups.write_out(source, &mut tree, |_| true, &mut Vec::new())?;
        let mut used = Vec::new();
        gather_uses(source, &file.header.statements, &mut used);
        gather_uses(source, &tree.statements, &mut used);

        let rows = tree.statements.iter().find_map(|statement| match &statement.kind {
            Kind::Examples(rows) => Some(rows),
            _ => None,
        })?;
        let uses_of = |&name: &Span| {
            let name = source[source.trim(name)].to_lowercase();
            used.iter().filter(|used| **used == name).count()
        };
        let uses: Vec<_> = rows.first()?.cells.iter().map(uses_of).collect();
        let cells = rows.iter().flat_map(|row| row.cells.iter().copied().zip(uses.iter().copied()));
        Some(Self { cells: cells.collect() })
    }

    /// Whether the cell that holds `written` has a use in `row` other than as an expected value.
    pub(super) fn shares(&self, row: &Scenario, written: Span) -> bool {
        let (_, uses) =
            self.cells[self.cells.partition_point(|(cell, _)| cell.end() < written.end())];
        let places = slot::expects(row).into_iter().flat_map(|check| slot::places(&check.claim));
        uses > places.filter(|&place| place == written).count()
    }
}

/// The name of every `$column` in `statements`, in lower case.
fn gather_uses(source: &Source, statements: &[Statement], used: &mut Vec<String>) {
    for statement in statements {
        match &statement.kind {
            Kind::Skip(_) | Kind::Xfail(_) | Kind::InputFile(_) => continue,
            Kind::Repeat(_, body) => gather_uses(source, body, used),
            _ => {}
        }
        let text = &source[statement.span];
        let words: Vec<_> = match unquoted(text, &['{']).next() {
            // Cut as a board is, which leaves the comments out.
            Some(_) => picture::cells(source, statement.span, Style::Board)
                .map(|it| &source[it.2])
                .collect(),
            None => vec![text],
        };
        let names = words.iter().flat_map(|word| unquoted(word, &['$']).map(|at| &word[at + 1..]));
        let names =
            names.filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next());
        used.extend(names.map(str::to_lowercase));
    }
}

//! Whether a table's cell is only ever an expected value. If it also sets the game up or states a
//! rule, a new value in it would change what is tested.

use std::collections::HashMap;
use std::hash::Hash;

use super::slot;
use crate::check::{File, Scenario};
use crate::syntax::picture::{self, Style};
use crate::syntax::tree::{Statement, nested};
use crate::syntax::{self, Outline, Source, Span};
use crate::text::{leading_word, unquoted};

pub(super) struct Columns {
    /// Every cell of the table in the order of the text, with how often its column is used.
    cells: Vec<(Span, usize)>,
    /// How many checks expect the value that is written at each place in the table.
    expected: HashMap<Span, usize>,
}

impl Columns {
    /// None if `made` are not the rows of a table.
    pub(super) fn of(file: &File, outline: &Outline, made: &[Scenario]) -> Option<Self> {
        let (source, scenario) = (&file.source, made.first()?);
        let part = outline.scenario_at(scenario.head.start())?;
        let mut tree = syntax::parse_scenario(source, part, &mut Vec::new())?;
        file.setups.write_out(source, &mut tree, |_| true, &mut Vec::new())?;
        let statements = file.header.statements.iter().chain(nested(&tree.statements));
        let used = tally(statements.flat_map(|statement| columns_in(source, statement)));

        let (_, rows) = tree.tables().next()?;
        let uses_of = |&name: &Span| {
            let name = source[source.trim(name)].to_lowercase();
            used.get(&name).copied().unwrap_or(0)
        };
        let uses: Vec<_> = rows.first()?.cells.iter().map(uses_of).collect();
        let cells = rows.iter().flat_map(|row| row.cells.iter().copied().zip(uses.iter().copied()));
        let expected = made.iter().flat_map(|row| {
            let places = slot::expects(row).flat_map(|check| slot::places(&check.claim));
            places.filter(|&place| row.place().contains(place))
        });
        Some(Self { cells: cells.collect(), expected: tally(expected) })
    }

    /// Whether the cell that holds `written` has a use other than as an expected value.
    pub(super) fn shares(&self, written: Span) -> bool {
        let (_, uses) =
            self.cells[self.cells.partition_point(|(cell, _)| cell.end() < written.end())];
        uses > self.expected.get(&written).copied().unwrap_or(0)
    }
}

fn tally<T: Eq + Hash>(items: impl IntoIterator<Item = T>) -> HashMap<T, usize> {
    let mut counts = HashMap::new();
    items.into_iter().for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

/// The name of every `$column` in `statement`, in lower case.
fn columns_in(source: &Source, statement: &Statement) -> Vec<String> {
    let text = &source[statement.span];
    let words: Vec<_> = match unquoted(text, &['{']).next() {
        // Cut as a board is, which leaves the comments out.
        Some(_) => {
            picture::cells(source, statement.span, Style::Board).map(|it| &source[it.2]).collect()
        }
        None => vec![text],
    };
    let names = words.iter().flat_map(|word| unquoted(word, &['$']).map(|at| &word[at + 1..]));
    names.map(|rest| leading_word(rest).to_lowercase()).collect()
}

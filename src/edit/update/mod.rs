//! Works out what `--update` writes. It plays the scenarios, and changes nothing.

mod actual;
mod columns;
mod reason;
mod redraw;
mod seeds;
mod slot;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use rayon::prelude::*;

use crate::check::{File, Scenario};
use crate::model::Limits;
use crate::runner::Engine;
use crate::syntax::{Outline, Source, Span};
use crate::text::{printable, unquoted};
use actual::{ActualValues, Finding};
use columns::Columns;
use reason::Reason;
use redraw::splice;
use seeds::Insertion;
use slot::Actual;

#[derive(Debug, Default)]
pub(crate) struct Update {
    /// In the order of the text. No two overlap.
    pub edits: Vec<Edit>,
    /// The `seed` that the edits in a scenario need, by the place of that scenario.
    seeds: Vec<(Span, Vec<Insertion>)>,
    /// The failed checks that stay as they are, each with the first reason that was found.
    pub refusals: BTreeMap<Span, Reason>,
    /// The name of a scenario in which the engine had an error, and that error. With one, none of
    /// the edits is to be trusted.
    pub engine_error: Option<(String, String)>,
}

/// `text` takes the place of `span`.
#[derive(Debug)]
pub(crate) struct Edit {
    pub span: Span,
    pub text: String,
    /// The check that the edit corrects.
    pub check: Span,
    /// Whether it fills in a blank, and so replaces no value.
    pub fills_blank: bool,
}

impl Update {
    /// Leaves every written value as it is.
    pub(crate) fn keep_to_blanks(&mut self) {
        for edit in self.edits.extract_if(.., |edit| !edit.fills_blank) {
            self.refusals.entry(edit.check).or_insert(Reason::Written);
        }
    }

    /// The text of `source` with every edit made.
    pub(crate) fn applied(&self, source: &Source) -> String {
        splice(source, source.whole(), self.changes(self.edits.iter()).into_iter())
    }

    /// Some of the `edits` with the seeds that they need, in the order of the text.
    pub(crate) fn changes<'a>(
        &'a self,
        edits: impl Iterator<Item = &'a Edit>,
    ) -> Vec<(Span, &'a str)> {
        let mut changes: Vec<_> = edits.map(|edit| (edit.span, &*edit.text)).collect();
        let is_edited = |scenario: Span| {
            let first = changes.partition_point(|it| it.0.start() < scenario.start());
            changes.get(first).is_some_and(|it| scenario.contains(it.0))
        };
        let seeds: Vec<_> =
            self.seeds.iter().filter(|it| is_edited(it.0)).flat_map(|it| &it.1).collect();
        changes.extend(seeds.into_iter().map(|(span, text)| (*span, &**text)));
        changes.sort_by_key(|change| change.0);
        changes
    }
}

/// Corrects the failed checks of the `chosen` scenarios with the values that `engine` gives.
pub(crate) fn update(
    file: &File,
    chosen: impl Fn(&Scenario) -> bool + Sync,
    engine: &Engine,
    limits: Limits,
) -> Update {
    let outline = OnceLock::new();
    let of_rows = |rows: &[Scenario]| {
        let (picked, others): (Vec<_>, Vec<_>) = rows.iter().partition(|row| chosen(row));
        let mut values = ActualValues::of(&picked, engine, limits);
        // A value outside the table has to suit every row, also those that were not chosen.
        if values.failed().any(|(_, finding)| finding.cell_of(rows).is_none()) {
            values.compare_with(ActualValues::of(&others, engine, limits));
        }
        let in_table = values.failed().any(|(_, finding)| finding.cell_of(rows).is_some());
        let outline = || outline.get_or_init(|| Outline::of(&file.source));
        let columns = in_table.then(|| Columns::of(file, outline(), rows));
        let mut update = decide(&file.source, rows, &values, columns.flatten().as_ref());
        if let (Some(first), Some(last)) = (update.edits.first(), update.edits.last()) {
            let seeds = seeds::pin(&file.source, outline(), rows, engine.pool.is_some());
            update.seeds.extend(seeds.map(|seeds| (first.span.to(last.span), seeds)));
        }
        update
    };
    let parts: Vec<_> = file.scenarios.par_chunk_by(|a, b| a.head == b.head).map(of_rows).collect();

    let mut all = Update::default();
    for Update { edits, seeds, refusals, engine_error } in parts {
        all.engine_error = all.engine_error.or(engine_error);
        all.edits.extend(edits);
        all.seeds.extend(seeds);
        for (check, reason) in refusals {
            all.refusals.entry(check).or_insert(reason);
        }
    }
    all
}

fn decide(
    source: &Source,
    rows: &[Scenario],
    values: &ActualValues,
    columns: Option<&Columns>,
) -> Update {
    let mut update = Update { engine_error: values.engine_error.clone(), ..Update::default() };
    let expects = rows.iter().flat_map(slot::expects);
    let blanks: BTreeSet<_> = expects.flat_map(|check| check.claim.blanks()).collect();
    for (actual, finding) in values.failed() {
        let &Finding { written, check, conflict, .. } = finding;
        let row = finding.cell_of(rows);
        let shared = row.and(columns).is_some_and(|columns| columns.shares(written));
        let composed = !matches!(actual, Actual::Picture(..))
            && unquoted(&source[written], &['$']).next().is_some();
        let in_setup = rows[0].givens.outermost(written) != written;
        let reason = in_setup
            .then_some(Reason::SharedLine)
            .or(is_unwritable(actual, row.is_some()).then_some(Reason::Unwritable))
            .or(conflict)
            .or(shared.then_some(Reason::SharedColumn))
            .or(composed.then_some(Reason::BuiltFromColumns));
        if let Some(reason) = reason {
            update.refusals.entry(check).or_insert(reason);
            continue;
        }
        let text = match actual {
            Actual::Picture(picture, layer) => {
                redraw::picture(source, finding, rows[0].game().layer(*layer), picture)
            }
            Actual::Body(cells) => redraw::body(&source[written], cells),
            Actual::Value(value) => redraw::value(&source[written], value),
        };
        let fills_blank = blanks.contains(&written);
        update.edits.push(Edit { span: written, text, check, fills_blank });
    }
    // One row that gets as far as a blank outside the table is enough to fill it in.
    let is_filled = |check: Span| {
        let first = update.edits.partition_point(|edit| edit.span.start() < check.start());
        update.edits.get(first).is_some_and(|edit| check.contains(edit.span))
    };
    for (&check, &reason) in &values.refused {
        if reason != Reason::Unreached || !is_filled(check) {
            update.refusals.insert(check, reason);
        }
    }
    update
}

fn is_unwritable(actual: &Actual, in_table: bool) -> bool {
    match actual {
        Actual::Value(value) => {
            let text = value.to_string();
            printable(&text) != text || (in_table && text.contains('|'))
        }
        Actual::Picture(picture, _) => in_table && picture.to_string().contains('|'),
        Actual::Body(_) => false,
    }
}

//! Turns one scenario's tree into a scenario, or into one for each row of its table.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::attributes::Attributes;
use super::condition::Conditions;
use super::scope::Scope;
use super::steps::{self, Script};
use super::table::Table;
use super::{Draft, Scenario, setup};
use crate::games::Game;
use crate::syntax::{Diagnostic, LARGEST_FILE, Source, Span, tree, unquote};

/// What the scenarios of a file share.
pub(super) struct Context<'a> {
    pub source: &'a Source,
    pub folder: &'a Path,
    pub header: &'a tree::Header,
    pub inherited: &'a Attributes,
    pub growth: &'a Growth,
}

/// The bytes that a file comes to with its header, tables and inputs written out. Without a limit on
/// them, a small file could take all the memory there is.
#[derive(Default)]
pub(super) struct Growth(AtomicUsize);

impl Growth {
    const MOST: usize = 4 * LARGEST_FILE;

    /// Returns whether there was room for them.
    pub(super) fn add(&self, bytes: usize) -> bool {
        let sum = |total: usize| Some(total.saturating_add(bytes));
        self.0.fetch_update(Relaxed, Relaxed, sum).ok().and_then(sum) <= Some(Self::MOST)
    }

    pub(super) fn error(&self) -> Option<Diagnostic> {
        (self.0.load(Relaxed) > Self::MOST).then(|| {
            Diagnostic::of_file(format!(
                "with its header, tables and inputs written out, the file is past the limit of {} MiB",
                Self::MOST >> 20
            ))
        })
    }
}

#[derive(Default)]
pub(super) struct Findings {
    pub scenarios: Vec<Scenario>,
    pub drafts: Vec<Draft>,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    pub inputs: Vec<PathBuf>,
}

impl Findings {
    pub(super) fn append(&mut self, other: Self) {
        self.scenarios.extend(other.scenarios);
        self.drafts.extend(other.drafts);
        self.errors.extend(other.errors);
        self.warnings.extend(other.warnings);
        self.inputs.extend(other.inputs);
    }
}

pub(super) fn expand(context: &Context<'_>, tree: &tree::Scenario, found: &mut Findings) {
    let source = context.source;
    let attributes = context.inherited.of_scenario(source, tree, &mut found.errors);
    let complete = !tree.damaged && !context.header.damaged;
    if complete && !steps::asks_something(context.header.statements.iter().chain(&tree.statements))
    {
        let error =
            Diagnostic::new(tree.head, "this scenario has no check, so it could never fail");
        found.errors.push(error.advise("add an `expect` line, or a watch such as `always`"));
    }
    let Some(game) = attributes.game else {
        if complete && !attributes.names_a_game {
            let error = Diagnostic::new(tree.head, "this scenario names no game");
            found.errors.push(
                error.advise("add `game 2048` or `game snake`, here or at the top of the file"),
            );
        }
        return;
    };
    let template = Template { context, tree, attributes, game };
    let table = match Table::find(source, tree) {
        Ok(table) => table,
        Err(errors) => return found.errors.extend(errors),
    };
    let written_out = match &table {
        Some(table) => table.written_out(context.header, tree),
        None => context.header.statements.iter().map(|line| line.span.range().len()).sum(),
    };
    if !context.growth.add(written_out) {
        return;
    }
    // A table that could not be read is no reason to complain of every `$name`.
    let uses_a_table = || tree.statements.iter().any(|line| source[line.span].contains('$'));
    match table {
        Some(table) => {
            found.errors.extend_from_slice(&table.misfits);
            template.fill_rows(&table, found);
        }
        None if tree.damaged && uses_a_table() => {}
        None => {
            let name = tree.name.map(|name| unquote(&source[name]));
            template.fill(&Scope::new(source, None), name, found);
        }
    }
}

struct Template<'a> {
    context: &'a Context<'a>,
    tree: &'a tree::Scenario,
    attributes: Attributes,
    game: Game,
}

impl Template<'_> {
    fn fill_rows(&self, table: &Table<'_>, found: &mut Findings) {
        // An error in a statement comes up once for each row that provokes it.
        let mut provoked: HashMap<(Option<Span>, String), (Diagnostic, Span, usize)> =
            HashMap::new();
        for (index, row) in table.rows.iter().enumerate() {
            let known = found.errors.len();
            let name = self.tree.name.and_then(|name| {
                table.name(name, index).map_err(|error| found.errors.push(error)).ok()
            });
            self.fill(&Scope::new(self.context.source, Some((table, row))), name, found);
            for error in found.errors.drain(known..) {
                provoked
                    .entry((error.span, error.message.clone()))
                    .or_insert((error, row.span, 0))
                    .2 += 1;
            }
        }
        for (error, row, times) in provoked.into_values() {
            let row_to_blame =
                times < table.rows.len() && !error.span.is_some_and(|span| row.contains(span));
            found.errors.push(if row_to_blame { error.also(row, "with this row") } else { error });
        }
    }

    fn fill(&self, scope: &Scope<'_>, name: Option<String>, found: &mut Findings) {
        let known = found.errors.len();
        let statements = || self.context.header.statements.iter().chain(&self.tree.statements);
        let setup = setup::read(scope, self.game, self.tree, statements(), self.context, found);
        let mut conditions =
            Conditions::new(scope, self.game, setup.as_ref().map(|setup| setup.size()));
        let Script { steps, watches } =
            steps::read(&mut conditions, statements(), &mut found.errors);
        for error in &mut found.errors[known..] {
            if error.span.is_some_and(|span| span < self.tree.head) {
                error.related.push((self.tree.head, "in this scenario"));
            }
        }
        let Some(setup) = setup else { return };
        let sound = name.is_some() && found.errors.len() == known && !self.tree.damaged;
        let scenario = Scenario {
            name: name.unwrap_or_default(),
            head: self.tree.head,
            row: scope.row(),
            tags: self.attributes.tags.clone(),
            skip: self.attributes.skip.clone().map(|(_, reason)| reason),
            xfail: self.attributes.xfail.clone(),
            setup,
            steps,
            watches,
            remembered: conditions.remembered,
            reads_answer: conditions.reads_answer,
        };
        match sound {
            true => found.scenarios.push(scenario),
            false => found.drafts.push(Draft { scenario, errors: found.errors[known..].to_vec() }),
        }
    }
}

//! Turns one scenario's tree into a scenario, or into one for each row of its table.

use std::collections::HashMap;

use super::attributes::Attributes;
use super::condition::Checker;
use super::context::Context;
use super::declarations::FileGame;
use super::findings::Findings;
use super::first_values::StartValues;
use super::growth::Meter;
use super::scope::Scope;
use super::table::Table;
use super::{Draft, Scenario, Step, StepKind, drawing, random, setup, steps};
use crate::model::{FirstValues, Named};
use crate::syntax::{Diagnostic, Givens, Span, tree, unquote};
use crate::text::either;

pub(super) fn expand<'a>(
    context: &Context<'a>,
    inherited: &Attributes<'a>,
    tree: &tree::Scenario,
    givens: &Givens,
    meter: &Meter<'_>,
    found: &mut Findings,
) {
    let (source, known) = (context.source, found.errors.len());
    let attributes = inherited.of_scenario(context, tree, &mut found.errors);
    found.errors[known..].iter_mut().for_each(|error| givens.explain(error));
    let complete = !tree.damaged && !context.header.damaged;
    if complete && !steps::asks_something(&context.header.statements, &tree.statements) {
        let error =
            Diagnostic::new(tree.head, "this scenario has no check, so it could never fail");
        found.errors.push(error.advise("add an `expect` line, or a watch such as `always`"));
    }
    let Some(game) = attributes.game else {
        if complete && !attributes.names_a_game {
            let error = Diagnostic::new(tree.head, "this scenario names no game");
            let lines = either(context.games.iter().map(|game| format!("`game {}`", game.spec())));
            found.errors.push(error.advise(format!("add {lines}, here or at the top of the file")));
        }
        return;
    };
    let template = Template { context, tree, givens, meter, attributes, game };
    let table = match Table::find(source, tree) {
        Ok(table) => table,
        Err(errors) => return found.errors.extend(errors),
    };
    let written_out = match &table {
        Some(table) => table.written_out(context.header, tree),
        None => context.header.statements.iter().map(|line| line.span.range().len()).sum(),
    };
    if let Some(table) = &table {
        let statements = context.header.statements.iter().chain(tree::nested(&tree.statements));
        context.growth.foresee(statements, table.rows.len());
    }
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
    givens: &'a Givens,
    meter: &'a Meter<'a>,
    attributes: Attributes<'a>,
    game: &'a FileGame,
}

impl Template<'_> {
    fn fill_rows(&self, table: &Table<'_>, found: &mut Findings) {
        // An error in a statement comes up once for each row that provokes it.
        let mut provoked: HashMap<(Option<Span>, String), (Diagnostic, Span, usize)> =
            HashMap::new();
        for (index, row) in table.rows.iter().enumerate().take_while(|_| self.meter.has_room()) {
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
        let Self { context, tree, game, .. } = *self;
        let (known, spec) = (found.errors.len(), &game.spec);
        let setup = setup::read(context, scope, game, tree, found);
        let size = setup.as_ref().filter(|setup| !setup.chance().opens).map(|setup| setup.size());
        let mut checker = Checker::new(scope, spec, context.games, size);
        let StartValues { values: first_values, options, .. } =
            checker.start_values(context.statements(tree), &mut found.errors);
        found.warnings.extend(drawing::warnings(scope, spec, &tree.statements));
        // A draft keeps a copy of its errors.
        self.meter.diagnostics(found.errors.len() - known);
        let (steps, watches) =
            checker.script(context.statements(tree), self.meter, &mut found.errors);
        for error in &mut found.errors[known..] {
            self.givens.explain(error);
            let place = error.span.map(|span| self.givens.outermost(span));
            if place.is_some_and(|span| scope.source.own_place(span) < tree.head) {
                error.related.push((tree.head, "in this scenario"));
            }
        }
        let Some(setup) = setup else { return };
        let named = first_values.iter().map(|set| (spec.spell(set.reading), set.value.clone()));
        let values =
            FirstValues { values: Named(named.collect()), options: Named(options.clone()) };
        let setup =
            if values == FirstValues::default() { setup } else { setup.with_values(values) };
        let is_named = name.is_some();
        let mut scenario = Scenario {
            name: name.unwrap_or_default(),
            head: tree.head,
            row: scope.row(),
            givens: self.givens.clone(),
            tags: self.attributes.tags.clone(),
            skip: self.attributes.skip.clone().map(|(_, reason)| reason),
            xfail: self.attributes.xfail.clone(),
            symmetric: self.attributes.symmetric,
            random: None,
            own_seed: None,
            spec: spec.clone(),
            needs_engine: checker.needs_engine,
            setup,
            placement: None,
            first_values,
            options,
            steps,
            watches,
            remembered: checker.remembered,
            kept: checker.kept.names.into_iter().map(|(name, _)| name).collect(),
            reads_answer: checker.reads_answer,
            has_passed: false,
        };
        random::read(scope, &mut scenario, &context.header.statements, &tree.statements, found);
        let is_unplayed = |step: &&Step| matches!(step.kind, StepKind::Repeat(0, _));
        if let Some(unplayed) =
            scenario.all_steps().find(is_unplayed).filter(|_| !scenario.asks_something())
        {
            let message =
                "this `repeat` has no rounds, so the scenario has no check and could never fail";
            let error = Diagnostic::new(unplayed.span, message);
            found.errors.push(error.advise("add an `expect` line after the `repeat`"));
        }
        let sound = is_named && found.errors.len() == known && !tree.damaged;
        self.meter.scenario(&scenario);
        match sound {
            true => found.scenarios.push(scenario),
            false => found.drafts.push(Draft { scenario, errors: found.errors[known..].to_vec() }),
        }
    }
}

//! Edits: quick fixes from the checker and from `--update`, and the formatter's.

use std::collections::{BTreeMap, HashMap};

use gen_lsp_types::{self as lsp, CodeAction, CodeActionKind, TextEdit};
use serde_json::{Value, json};

use super::document::Document;
use super::{drafts, play};
use crate::check::Scenario;
use crate::edit::{self, Edit};
use crate::syntax::{Hint, Span};
use crate::text::{is_blank, printable, quote};

/// The command that stands for a quick fix. Its one argument is the edit.
pub(super) const APPLY: &str = "scn.applyEdit";

/// None if the file has an error, which its diagnostics show already.
pub(super) fn format(
    document: &Document,
    _: lsp::DocumentFormattingParams,
) -> Option<Vec<TextEdit>> {
    let text = edit::format(&document.checked().file)?;
    let changed =
        (text != document.source.text()).then(|| document.edit(document.source.whole(), &text));
    Some(changed.into_iter().collect())
}

pub(super) fn answer(document: &Document, params: lsp::CodeActionParams) -> Vec<Value> {
    let client = document.client;
    let in_clients_form = |fix: CodeAction| match client.literal_fixes {
        true => {
            let is_preferred = fix.is_preferred.filter(|_| client.shows_preferred_fixes);
            Some(json!(CodeAction { is_preferred, ..fix }))
        }
        false => {
            let edit = fix.edit.filter(|_| client.applies_edits)?;
            Some(json!({ "title": fix.title, "command": APPLY, "arguments": [edit] }))
        }
    };
    fixes(document, params).into_iter().filter_map(in_clients_form).collect()
}

/// The fixes for the lines that the range touches, so that the cursor need not be on the very word.
fn fixes(document: &Document, params: lsp::CodeActionParams) -> Vec<CodeAction> {
    if params.context.only.is_some_and(|kinds| !kinds.contains(&CodeActionKind::QuickFix)) {
        return Vec::new();
    }
    let ends = [params.range.start, params.range.end];
    let [a, b] = ends.map(|end| document.source.line_at(Span::at(document.offset(end))));
    let lines = a.min(b).to(a.max(b));
    let typos = drafts::within(&document.checked().errors, lines).iter().filter_map(|error| {
        let Some(Hint::Replace(text)) = &error.hint else { return None };
        let title = format!("Change to {}", quote(text));
        Some(action(document, &title, [(error.span?, text.as_str())]))
    });
    typos.chain(actual_values(document, lines)).collect()
}

fn actual_values(document: &Document, lines: Span) -> Vec<CodeAction> {
    let (source, file) = (&document.source, &document.checked().file);
    let last = document.outline().scenario_at(lines.end()).filter(|_| document.is_judged());
    let Some(last) = last else { return Vec::new() };
    let parts = document.outline().scenario_at(lines.start()).unwrap_or_default().to(last);
    let in_parts = |scenario: &Scenario| parts.contains(scenario.head);
    let limits = play::limits(file.scenarios.iter().filter(|it| in_parts(it)).count());
    let update = edit::update(file, in_parts, &document.engine(), limits);

    // A check in a table's scenario has an edit for each row. On a row, only that row's is meant.
    let mut by_check = BTreeMap::<_, Vec<_>>::new();
    let here = |edit: &&Edit| edit.check.touches(lines) || edit.span.touches(lines);
    for edit in update.edits.iter().filter(here) {
        by_check.entry(edit.check).or_default().push(edit);
    }
    let accept = |title: &str, edits: &[&Edit]| {
        action(document, title, update.changes(edits.iter().copied()))
    };
    let mut actions: Vec<_> = by_check.values().map(|edits| accept(&title(edits), edits)).collect();
    let all: Vec<_> = update.edits.iter().collect();
    if by_check.values().map(Vec::len).max().is_some_and(|most| most < all.len()) {
        let place = if parts == last { "this scenario" } else { "these scenarios" };
        let all = accept(&format!("Accept all {} actual values in {place}", all.len()), &all);
        actions.push(CodeAction { is_preferred: None, ..all });
    }
    let refusals = update.refusals.iter().filter(|(check, _)| check.touches(lines));
    actions.extend(refusals.filter(|_| document.client.shows_disabled_fixes).map(
        |(&check, why)| CodeAction {
            title: format!("Accept the actual value on line {}", source.line_of(check)),
            kind: Some(CodeActionKind::QuickFix),
            disabled: Some(lsp::CodeActionDisabled::new(why.to_string())),
            ..CodeAction::default()
        },
    ));
    actions
}

fn title(edits: &[&Edit]) -> String {
    let new = |edit: &Edit| {
        let rows = edit.text.trim_matches(is_blank).lines();
        quote(&rows.collect::<Vec<_>>().join(" / "))
    };
    match (edits, edits.iter().all(|edit| edit.fills_blank)) {
        ([edit], true) => format!("Fill in the blank: {}", new(edit)),
        ([edit], false) => format!("Accept the actual value: {}", new(edit)),
        (_, true) => format!("Fill in {} blanks", edits.len()),
        (_, false) => format!("Accept {} actual values", edits.len()),
    }
}

fn action<'a>(
    document: &Document,
    title: &str,
    edits: impl IntoIterator<Item = (Span, &'a str)>,
) -> CodeAction {
    let edits = edits.into_iter().map(|(span, text)| document.edit(span, text)).collect();
    let changes = Some(HashMap::from([(document.uri.clone(), edits)]));
    CodeAction {
        title: printable(title).into_owned(),
        kind: Some(CodeActionKind::QuickFix),
        is_preferred: Some(true),
        edit: Some(lsp::WorkspaceEdit { changes, ..lsp::WorkspaceEdit::default() }),
        ..CodeAction::default()
    }
}

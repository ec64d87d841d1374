//! How much of a scenario that is being typed can be judged already.

use super::cursor::first_word;
use super::document::Document;
use crate::check::{Action, Draft, File, Scenario, When};
use crate::syntax::{Diagnostic, Span};

/// Adds the trusted start of each draft to the scenarios of `file`, and returns all its errors.
pub(super) fn admit(file: &mut File, document: &Document) -> Vec<Diagnostic> {
    let mut errors = file.errors.clone();
    for rows in file.drafts.chunk_by(|a, b| a.scenario.head == b.scenario.head) {
        let part = document.part_at(rows[0].scenario.head.start()).unwrap_or_default();
        // What is wrong with one row is no matter to the others.
        let shared = |error: &&Diagnostic| !in_table(document, error.span.unwrap_or_default());
        let shared_doubt = first_doubt(document, within(&file.errors, part).iter().filter(shared));
        for Draft { scenario, errors: own } in rows {
            let doubt = first_doubt(document, own.iter()).into_iter().chain(shared_doubt).min();
            let end = doubt.map_or(usize::MAX, Span::end);
            let sure = |error: &&Diagnostic| error.span.is_some_and(|span| span.start() <= end);
            errors.extend(own.iter().filter(sure).cloned());
            file.scenarios.extend(trusted(scenario, doubt));
        }
    }
    file.scenarios.sort_by_key(|scenario| (scenario.head, scenario.row));
    // Of two that are alike the file's own stays, which comes first.
    errors.sort_by(|a, b| (a.span, &a.message).cmp(&(b.span, &b.message)));
    errors.dedup_by(|a, b| (a.span, &a.message) == (b.span, &b.message));
    errors
}

/// Those of the sorted `errors` that start in `stretch`.
pub(super) fn within(errors: &[Diagnostic], stretch: Span) -> &[Diagnostic] {
    let before = |offset: usize| {
        errors.partition_point(|error| error.span.is_none_or(|span| span.start() < offset))
    };
    &errors[before(stretch.start())..before(stretch.end() + 1)]
}

/// The first faulty line that might have changed the game. A faulty check changes nothing.
pub(super) fn first_doubt<'a>(
    document: &Document,
    errors: impl Iterator<Item = &'a Diagnostic>,
) -> Option<Span> {
    const HARMLESS: [&str; 7] =
        ["expect", "always", "never", "eventually", "at", "tags", "examples"];
    let places =
        errors.flat_map(|error| error.related.iter().map(|&(span, _)| span).chain(error.span));
    let lines = places.filter(|&span| !in_table(document, span));
    let matters = |&line: &Span| {
        let text = &document.source[line];
        let word = first_word(text).to_lowercase();
        // A picture that is left open swallows the steps after it.
        let opens = text.contains('{') && !text.contains('}') && word != "examples";
        let checks = !word.is_empty() && HARMLESS.iter().any(|known| known.starts_with(&word));
        word != "scenario" && (opens || !checks)
    };
    lines.map(|span| document.line_at(span.start())).filter(matters).min()
}

fn in_table(document: &Document, span: Span) -> bool {
    let source = &document.source;
    source[source.trim(document.line_at(span.start()))].starts_with('|')
}

/// `scenario` up to the line in doubt, past which a failed check would be no news.
fn trusted(scenario: &Scenario, doubt: Option<Span>) -> Option<Scenario> {
    let mut scenario = scenario.clone();
    // What it is known to fail on may be a line that is left out.
    if scenario.xfail.is_some() {
        return None;
    }
    let Some(doubt) = doubt else { return Some(scenario) };
    scenario.steps.retain(|step| step.span.end() <= doubt.start());
    // The line may be inside it.
    scenario.steps.pop_if(|step| matches!(step.action, Action::Repeat(..)));
    scenario.watches.retain(|watch| matches!(watch.when, When::Always | When::Never));
    // With no step before it, the line may belong to the set-up.
    (!scenario.steps.is_empty()).then_some(scenario)
}

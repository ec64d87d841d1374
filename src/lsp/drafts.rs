//! Finds how much of a draft, which is a scenario with errors, can be played already.

use std::collections::HashSet;

use crate::check::{Draft, File, Scenario, StepKind, When};
use crate::syntax::keywords::KEYWORDS;
use crate::syntax::{Diagnostic, Givens, Outline, Source, Span};
use crate::text::{is_space, leading_word};

/// The first faulty line in the header or a used one that might have changed every game.
pub(super) fn faulty_header(file: &File, outline: &Outline) -> Option<Span> {
    // A fault that a `given` brings in concerns only the scenario of that `given`.
    let is_given = |error: &Diagnostic| error.related.iter().any(|it| it.1 == Givens::LABEL);
    let places = file.errors.iter().filter(|error| !is_given(error)).filter_map(|error| error.span);
    let in_header = places
        .filter(|&span| !file.source.is_own(span) || outline.scenario_at(span.start()).is_none());
    in_header
        .map(|span| file.source.line_at(span))
        .find(|&line| could_change_game(&file.source[line]))
}

/// Adds the playable start of each draft to the scenarios of `file`, and returns all its errors.
pub(super) fn add_scenarios(
    file: &mut File,
    outline: &Outline,
    faulty_header: bool,
) -> Vec<Diagnostic> {
    let (source, mut errors) = (&file.source, file.errors.clone());
    for rows in file.drafts.chunk_by(|a, b| a.scenario.head == b.scenario.head) {
        let part = outline.scenario_at(rows[0].scenario.head.start()).unwrap_or_default();
        // An error in one row of a table does not affect the other rows.
        let shared = |error: &&Diagnostic| !in_table(source, error.span.unwrap_or_default());
        let shared_fault =
            first_faulty_line(source, within(&file.errors, part).iter().filter(shared));
        for Draft { scenario, errors: own } in rows {
            let faulty =
                first_faulty_line(source, own.iter()).into_iter().chain(shared_fault).min();
            let end = faulty.map_or(usize::MAX, Span::end);
            let sure = |error: &&Diagnostic| error.span.is_some_and(|span| span.start() <= end);
            errors.extend(own.iter().filter(sure).cloned());
            file.scenarios.extend(playable_start(scenario, faulty));
        }
    }
    // The line that can't be read may be about to declare what seems unknown.
    if faulty_header && file.header.damaged {
        let unsure = file.drafts.iter().flat_map(|draft| &draft.errors).map(|error| error.span);
        let unsure: HashSet<_> = unsure.collect();
        errors.retain(|error| !unsure.contains(&error.span));
    }
    file.scenarios.sort_by_key(|scenario| (scenario.head, scenario.row));
    // Of two equal errors the file's own is kept, because the sort is stable.
    Diagnostic::sort_and_dedup(&mut errors);
    errors
}

/// The part of the sorted `errors` that starts in `stretch`.
pub(super) fn within(errors: &[Diagnostic], stretch: Span) -> &[Diagnostic] {
    let before = |offset: usize| {
        errors.partition_point(|error| error.span.is_none_or(|span| span.start() < offset))
    };
    &errors[before(stretch.start())..before(stretch.end() + 1)]
}

/// The first faulty line that might have changed the game. A faulty check changes nothing.
pub(super) fn first_faulty_line<'a>(
    source: &Source,
    errors: impl Iterator<Item = &'a Diagnostic>,
) -> Option<Span> {
    let places =
        errors.flat_map(|error| error.related.iter().map(|&(span, _)| span).chain(error.span));
    let lines = places.filter(|&span| source.is_own(span) && !in_table(source, span));
    let lines = lines.map(|span| source.line_at(span));
    lines.filter(|&line| could_change_game(&source[line])).min()
}

fn could_change_game(line: &str) -> bool {
    const HARMLESS: [&str; 7] =
        ["expect", "always", "never", "eventually", "at", "tags", "examples"];
    let word = leading_word(line.trim_start_matches(is_space)).to_lowercase();
    // A picture that is left open swallows the steps after it.
    let opens = line.contains('{') && !line.contains('}') && word != "examples";
    // A half-typed word may become any keyword that starts with it.
    let mut ways = KEYWORDS.iter().filter(|keyword| keyword.name.starts_with(&word)).peekable();
    let harmless = ways.peek().is_some() && ways.all(|keyword| HARMLESS.contains(&keyword.name));
    word != "scenario" && (opens || !harmless)
}

fn in_table(source: &Source, span: Span) -> bool {
    source[source.trim(source.line_at(span))].starts_with('|')
}

/// `scenario` up to the faulty line. A check after it might fail only because of that line.
fn playable_start(scenario: &Scenario, faulty: Option<Span>) -> Option<Scenario> {
    let mut scenario = scenario.clone();
    // The lines left out may hold the check that an `xfail` expects to fail, or a part of a
    // `given`. A seed comes from the name, so without one the spawns are not known.
    let lacks_seed = scenario.name.is_empty()
        && scenario.own_seed.is_none()
        && scenario.setup.chance().plays_a_part();
    if scenario.xfail.is_some() || !scenario.givens.is_empty() || lacks_seed {
        return None;
    }
    let Some(faulty) = faulty else { return Some(scenario) };
    scenario.steps.retain(|step| step.span.end() <= faulty.start());
    // The faulty line may be inside the last `repeat`.
    scenario.steps.pop_if(|step| matches!(step.kind, StepKind::Repeat(..)));
    scenario.watches.retain(|watch| matches!(watch.when, When::Always | When::Never));
    // With no step before it, the line may belong to the set-up.
    (!scenario.steps.is_empty()).then_some(scenario)
}

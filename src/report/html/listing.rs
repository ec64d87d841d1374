//! The lines of the source in a failure's card.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::page::{columns, text};
use crate::interpreter::{Evidence, Failure};
use crate::runner::Case;
use crate::syntax::Span;
use crate::text::{count, is_space};

/// The lines that are shown before the place where play stopped, and of each statement.
const LINES_BEFORE: usize = 20;
const LINES_OF_STATEMENT: usize = 12;

/// The lines that lead to the failures. The script marks the step of the frame on show.
pub(super) fn lines(case: &Case<'_>, evidence: &Evidence, failures: &[Failure]) -> Markup {
    let (source, scenario) = (&case.file.source, case.scenario);
    let last_line = |span: Span| source.line_of(Span::new(span.end()..span.end()));
    let lines_of = |span| {
        source.line_of(span)..=last_line(span).min(source.line_of(span) + LINES_OF_STATEMENT)
    };
    let own_line = |span| scenario.givens.own_line(source, span);
    let failed: BTreeSet<_> = failures.iter().map(|failure| own_line(failure.span)).collect();
    let (own, used): (Vec<_>, Vec<_>) =
        failures.iter().map(|it| it.span).partition(|&it| source.is_own(it));

    let (head, end) = (source.line_of(scenario.head), stopped_at(case, evidence));
    let mut shown: BTreeSet<_> = (head.max(end.saturating_sub(LINES_BEFORE))..=end).collect();
    shown.extend([head, case.line()].into_iter().chain(column_names(case)));
    shown.extend(own.iter().copied().flat_map(lines_of).chain(failed.iter().copied()));

    let last_failed = own.iter().copied().map(last_line).max().unwrap_or(0);
    html! {
        ol.source tabindex="0" aria-label="Source" {
            @for &number in &shown {
                @if let Some(previous) = shown.range(..number).last() {
                    (gap(number - previous - 1))
                }
                li.wrong[failed.contains(&number)] value=(number) {
                    (code(&source[source.line(number)]))
                }
            }
            (gap(last_failed.saturating_sub(*shown.last().unwrap_or(&0))))
            @for span in used {
                li.used.cut.faint { (text(&source.line_in_words(span))) }
                @let statement = &source[source.line_at(span).to(span)];
                @for (line, number) in statement.lines().zip(lines_of(span)) {
                    li.used.wrong[number == source.line_of(span)] value=(number) { (code(line)) }
                }
                (gap(last_line(span) - lines_of(span).end()))
            }
        }
    }
}

fn code(line: &str) -> Markup {
    columns(&line.replace('\t', "  "))
}

fn gap(lines: usize) -> Markup {
    html! { @if lines > 0 { li.cut.faint { "… " (count(lines, "line")) " not shown" } } }
}

/// The last line that was played. A watch may stand anywhere, so after a failed watch this is the line
/// of the latest step.
fn stopped_at(case: &Case<'_>, evidence: &Evidence) -> usize {
    let (source, scenario) = (&case.file.source, case.scenario);
    let own_line = |span| scenario.givens.own_line(source, scenario.givens.outermost(span));
    let is_watch =
        |failure: &&Failure| scenario.watches.iter().any(|it| it.check.span == failure.span);
    let failed = evidence.failures.first().filter(|first| !is_watch(first)).map(|first| first.span);
    match failed.or(evidence.now.as_ref().and_then(|now| now.step)) {
        Some(span) => own_line(span),
        // Only the set-up was played.
        None => match scenario.steps.first() {
            Some(step) => (own_line(step.span) - 1).max(source.line_of(scenario.head)),
            None => scenario.watches.last().map_or(case.line(), |watch| own_line(watch.check.span)),
        },
    }
}

/// The first row of the scenario's table.
fn column_names(case: &Case<'_>) -> Option<usize> {
    let source = &case.file.source;
    (source.line_of(case.scenario.head)..source.line_of(case.scenario.row?)).find(|&number| {
        let line = &source[source.line(number)];
        line.split('{').any(|part| part.trim_start_matches(is_space).starts_with('|'))
    })
}

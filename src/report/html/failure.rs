//! The inside of a failure's card: what went wrong, the source, and the replay.

use std::collections::BTreeSet;

use super::markup::{Html, block, escape, sentence, text};
use super::replay::Replay;
use crate::interpreter::{Cause, Evidence, Failure};
use crate::report::wording;
use crate::runner::Case;
use crate::syntax::{Source, Span};

const MOST_FAILURES: usize = 20;
/// The lines of the source that are shown before the first failure, and of each statement.
const LINES_BEFORE: usize = 20;
const LINES_OF_STATEMENT: usize = 12;

pub(super) fn write(html: &mut Html, case: &Case<'_>, evidence: &Evidence) {
    let source = &case.file.source;
    let failures = &evidence.failures[..evidence.failures.len().min(MOST_FAILURES)];
    write!(html, r#"<ul class="causes">"#);
    for failure in failures {
        cause(html, source, evidence, failure);
    }
    if evidence.failures.len() > MOST_FAILURES {
        write!(html, "<li>and {} more</li>", evidence.failures.len() - MOST_FAILURES);
    }
    let rounds = evidence.rounds.iter().map(|round| wording::round(source, round));
    let time = failures.first().and_then(|first| wording::failure_time(source, evidence, first));
    let is_said = |note: &String| {
        failures.iter().any(|it| matches!(&it.cause, Cause::Message(said) if said == note))
    };
    let ending = evidence.ending.clone().filter(|ending| !is_said(ending));
    for note in time.map(|time| time.to_string()).into_iter().chain(rounds).chain(ending) {
        write!(html, r#"<li class="faint">{}</li>"#, sentence(&note));
    }
    write!(html, r#"</ul><div class="scene">"#);
    if let Some(replay) = Replay::of(case, evidence) {
        let data = serde_json::to_string(&replay).unwrap_or_default();
        write!(html, r#"<div class="replay" data-replay="{}">"#, escape(&data));
        // The script puts the replay in place of this.
        write!(html, "<pre>{}</pre></div>", block(&replay.as_text()));
    }
    listing(html, case, failures);
    write!(html, "</div>");
    for (title, attachment) in &evidence.attachments {
        write!(html, "<h3>{}</h3><pre>{}</pre>", text(title), block(attachment));
    }
}

fn cause(html: &mut Html, source: &Source, evidence: &Evidence, failure: &Failure) {
    let (line, what) = (
        source.line_in_words(failure.span),
        wording::complaints(source, evidence, failure).join("; "),
    );
    write!(html, r#"<li><span class="place">{}</span> {}<dl>"#, text(&line), sentence(&what));
    let mut fact = |name: &str, value: &str| {
        write!(html, "<div><dt>{}</dt><dd>{}</dd></div>", text(name), text(value));
    };
    match &failure.cause {
        Cause::Body { expected, actual, .. } => {
            expected.iter().for_each(|cells| fact("expected", &wording::cells(cells)));
            fact("actual", &wording::cells(actual));
        }
        Cause::Condition { readings, .. } => {
            let unsaid =
                readings.iter().filter(|(name, _)| !what.contains(&format!("`{name}` is ")));
            unsaid.take(MOST_FAILURES).for_each(|(name, value)| fact(name, &value.to_string()));
        }
        Cause::Picture(_) | Cause::Message(_) => {}
    }
    write!(html, "</dl></li>");
}

/// The lines that lead to the failures. The script marks the step of the frame on show.
fn listing(html: &mut Html, case: &Case<'_>, failures: &[Failure]) {
    let (source, scenario) = (&case.file.source, case.scenario);
    let lines_of = |span: Span| {
        let first = source.line_of(span);
        let last = source.line_of(Span::new(span.end()..span.end()));
        first..=last.min(first + LINES_OF_STATEMENT)
    };
    let failed: BTreeSet<_> =
        failures.iter().map(|failure| scenario.givens.own_line(source, failure.span)).collect();
    let head = source.line_of(scenario.head);
    // A watch fails at a step that may stand far below it.
    let outermost = |span| scenario.givens.outermost(span);
    let last_step = scenario.steps.last().map_or(scenario.head, |step| outermost(step.span));
    let is_watch =
        |failure: &Failure| scenario.watches.iter().any(|it| it.check.span == failure.span);
    let end = match failures.first() {
        Some(first) if !is_watch(first) => scenario.givens.own_line(source, outermost(first.span)),
        _ => *lines_of(last_step).end(),
    };

    let mut shown: BTreeSet<_> = (head.max(end.saturating_sub(LINES_BEFORE))..=end).collect();
    shown.extend([head, case.line()]);
    let (own, used): (Vec<_>, Vec<_>) =
        failures.iter().map(|it| it.span).partition(|&it| source.is_own(it));
    shown.extend(own.into_iter().flat_map(lines_of).chain(failed.iter().copied()));
    write!(html, r#"<ol class="source" tabindex="0" aria-label="Source">"#);
    for &line in &shown {
        let after_gap = shown.first() != Some(&line) && !shown.contains(&(line - 1));
        let classes = [(failed.contains(&line), "wrong"), (after_gap, "apart")];
        let classes: Vec<_> = classes.iter().filter(|it| it.0).map(|it| it.1).collect();
        let code = text(&source[source.line(line)].replace('\t', "  "));
        write!(html, r#"<li value="{line}" class="{}">{code}</li>"#, classes.join(" "));
    }
    for span in used {
        let place = source.line_in_words(span);
        write!(html, r#"<li class="used apart faint">{}</li>"#, text(&place));
        let code = source[source.line_at(span).to(span)].replace('\t', "  ");
        for (code, line) in code.lines().zip(lines_of(span)) {
            let class = if line == source.line_of(span) { "used wrong" } else { "used" };
            write!(html, r#"<li value="{line}" class="{class}">{}</li>"#, text(code));
        }
    }
    write!(html, "</ol>");
}

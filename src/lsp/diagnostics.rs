//! The errors of `scn check` and the failures of `scn run`, as diagnostics.

use std::time::Instant;

use gen_lsp_types::{self as lsp, DiagnosticSeverity as Severity};
use rayon::prelude::*;

use super::document::Document;
use super::play::{self, FILE_TIME, SCENARIO_TIME};
use crate::check::Scenario;
use crate::interpreter::{Cause, Evidence, Failure};
use crate::report::draw::{self, Screen};
use crate::syntax::{Diagnostic, Givens, Source, Span};
use crate::text::{count, printable};
use crate::wording;

/// More diagnostics than this only slow an editor down.
const MOST: usize = 500;
/// The columns for boards in a pop-up.
pub(super) const WIDTH: usize = 72;

/// The list is incomplete if the document becomes outdated meanwhile.
pub(super) fn all(document: &Document) -> Vec<lsp::Diagnostic> {
    let checked = document.checked();
    let started = Instant::now();
    let wanted = || !document.is_outdated() && started.elapsed() < FILE_TIME;
    let scenarios = if document.is_judged() { &checked.file.scenarios[..] } else { &[] }.par_iter();
    let played: Vec<_> =
        scenarios.map(|scenario| wanted().then(|| of_game(document, scenario))).collect();
    let unplayed = played.iter().filter(|annotations| annotations.is_none()).count();

    let source = &checked.file.source;
    let errors = checked.errors.iter().map(|error| Annotation::of(source, error, Severity::Error));
    let warnings =
        checked.file.warnings.iter().map(|note| Annotation::of(source, note, Severity::Warning));
    let settings = document.settings_error().into_iter().map(|error| {
        Annotation::note(Span::default(), format!("nothing is played: {}", printable(&error)))
    });
    let mut annotations =
        settings.chain(errors).chain(warnings).chain(played.into_iter().flatten().flatten());
    let mut shown: Vec<_> = annotations.by_ref().take(MOST).collect();
    let left_out = "not shown here; `scn run` reports on the whole file";
    let late = "not played here, for lack of time; `scn run` plays them all";
    let notes = [(annotations.count(), "more problem", left_out), (unplayed, "scenario", late)];
    for (number, noun, rest) in notes.into_iter().filter(|&(number, ..)| number > 0) {
        shown.push(Annotation::note(Span::default(), format!("{} {rest}", count(number, noun))));
    }
    shown.into_iter().map(|it| it.into_lsp(document)).collect()
}

/// Stands in for the diagnostics of a file when checking it panicked.
pub(super) fn of_panic(panic: &str) -> lsp::Diagnostic {
    lsp::Diagnostic {
        severity: Some(Severity::Warning),
        source: Some("scn".to_owned()),
        message: format!("this file could not be checked: {panic}").into(),
        ..lsp::Diagnostic::default()
    }
}

struct Annotation {
    span: Span,
    severity: Severity,
    message: String,
    related: Vec<(Span, &'static str)>,
}

impl Annotation {
    fn of(source: &Source, diagnostic: &Diagnostic, severity: Severity) -> Self {
        let elsewhere = diagnostic.span.filter(|&span| !source.is_own(span));
        let elsewhere = elsewhere.map(|span| (span, "this line is the cause"));
        Self {
            span: Givens::own_place_of(source, diagnostic).unwrap_or_default(),
            severity,
            message: printable(&source.with_place(diagnostic.span, diagnostic.to_string()))
                .into_owned(),
            related: elsewhere.into_iter().chain(diagnostic.related.clone()).collect(),
        }
    }

    fn note(span: Span, message: String) -> Self {
        Self { span, severity: Severity::Information, message, related: Vec::new() }
    }

    fn error(span: Span, message: String) -> Self {
        Self { severity: Severity::Error, ..Self::note(span, message) }
    }

    fn into_lsp(self, document: &Document) -> lsp::Diagnostic {
        let related = self.related.iter().map(|&(span, label)| {
            let place = document.location(&document.checked().file, span);
            lsp::DiagnosticRelatedInformation::new(place, label.to_owned())
        });
        lsp::Diagnostic {
            range: document.range(self.span),
            severity: Some(self.severity),
            source: Some("scn".to_owned()),
            message: self.message.into(),
            related_information: (!self.related.is_empty()).then(|| related.collect()),
            ..lsp::Diagnostic::default()
        }
    }
}

fn of_game(document: &Document, scenario: &Scenario) -> Vec<Annotation> {
    let played = play::failures(&document.engine(), scenario);
    let failures = played.failures.iter().flat_map(|evidence| {
        evidence.failures.iter().map(move |failure| failed(document, scenario, evidence, failure))
    });
    let late = (!played.finished).then(|| {
        let time = SCENARIO_TIME.as_millis();
        let message = format!("stopped after {time} ms; `scn run` plays this scenario to its end");
        Annotation::note(scenario.place(), message)
    });
    failures.chain(late).collect()
}

fn failed(
    document: &Document,
    scenario: &Scenario,
    evidence: &Evidence,
    failure: &Failure,
) -> Annotation {
    let source = &document.checked().file.source;
    let first_line = source.line_at(failure.span);
    let statement = Span::new(failure.span.start()..failure.span.end().min(first_line.end()));
    let mut message = printable(&wording::sentence(source, evidence, failure)).into_owned();
    if let (Cause::Picture(_), Some(now)) = (&failure.cause, &evidence.now) {
        let mut screen = Screen::new(false, WIDTH);
        draw::pictures(&mut screen, source, evidence, now);
        message += screen.take().trim_end();
    }
    // A line that several scenarios share does not tell which of them failed.
    let shared = scenario.row.is_some() || source.own_place(failure.span) < scenario.head;
    if !shared || failure.span == scenario.place() {
        return Annotation::error(statement, message);
    }
    let given = Some(scenario.givens.outermost(failure.span)).filter(|&it| it != failure.span);
    let place = scenario.row.or(given).unwrap_or(scenario.head);
    let message = format!("{}: {message}", source.line_in_words(statement));
    Annotation { related: vec![(statement, "this fails")], ..Annotation::error(place, message) }
}

//! The JSON report. Other programs build on these shapes: add fields, but never change one.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::MOST_DIAGNOSTICS;
use super::items::Item;
use crate::check::File;
use crate::interpreter::{Outcome, Status};
use crate::runner::{Change, REPORT_VERSION, Run, Summary, Tested, UnderTest, Verdict};
use crate::syntax::{Givens, Source, Span};
use crate::text::count;
use crate::wording;

#[derive(Serialize)]
struct JsonReport<'a> {
    version: u64,
    /// Whether the results call for exit status 0.
    success: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    subject: Option<&'a UnderTest>,
    #[serde(skip_serializing_if = "Option::is_none")]
    against: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    settings: Option<&'a str>,
    profile: Option<&'a str>,
    summary: Summary,
    #[serde(serialize_with = "scenarios")]
    scenarios: &'a [Tested<'a>],
    errors: Vec<FileError<'a>>,
    problems: Vec<&'a str>,
    warnings: Vec<Warning<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    baseline: Option<Changes>,
}

#[derive(Serialize)]
struct Changes {
    regressed: Vec<String>,
    /// Includes the newly skipped scenarios.
    gone: Vec<String>,
    known: Vec<String>,
    mended: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    xfailed: Vec<String>,
}

/// Entries are made one at a time as they are written, to keep a large report small in memory.
fn scenarios<S: Serializer>(results: &[Tested<'_>], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(results.iter().map(scenario))
}

#[derive(Serialize)]
struct Scenario<'a> {
    id: String,
    file: &'a str,
    line: usize,
    name: &'a str,
    game: &'a str,
    tags: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<Vec<String>>,
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<&'static str>,
    failures: Vec<Failure>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    failed_checks: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    diff: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counterexample: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    played: Option<Played<'a>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    turned: bool,
}

#[derive(Serialize)]
struct Played<'a> {
    cases: u64,
    ticks: u64,
    refusals: BTreeMap<&'a str, u64>,
}

#[derive(Serialize)]
struct Failure {
    line: usize,
    check: String,
    tick: u64,
    message: String,
    expected: Option<String>,
    actual: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<Origin>,
}

#[derive(Serialize)]
struct FileError<'a> {
    file: &'a str,
    line: Option<usize>,
    column: Option<usize>,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<Origin>,
}

/// Where a line of a used file stands. The `line` of the enclosing entry is the `use` or `given` that
/// brings the line in.
#[derive(Serialize)]
struct Origin {
    file: String,
    line: usize,
    column: usize,
}

impl Origin {
    fn of(source: &Source, span: Span) -> Option<Self> {
        let file = source.used_file(span)?.name.clone();
        let at = source.position(span);
        Some(Self { file, line: at.line, column: at.column })
    }
}

#[derive(Serialize)]
struct Warning<'a> {
    file: Option<&'a str>,
    line: Option<usize>,
    message: String,
}

pub(crate) fn write(out: &mut dyn Write, run: &Run<'_>) -> io::Result<()> {
    let ids = |change| run.changed(change).map(|tested| tested.case.id());
    let gone = run.gone.iter().chain(&run.gone_on_purpose).map(|old| old.id.clone());
    let baseline = run.has_baseline.then(|| Changes {
        regressed: ids(Change::Regressed).collect(),
        gone: gone.chain(ids(Change::NewlySkipped)).collect(),
        known: ids(Change::Known).collect(),
        mended: ids(Change::Mended).collect(),
        xfailed: ids(Change::NewlyXFailed).collect(),
    });
    let warnings = run.warnings.iter();
    let warnings =
        warnings.map(|it| Warning { file: it.file(), line: it.line(), message: it.message() });
    let report = JsonReport {
        subject: run.about.as_ref().map(|about| &about.subject),
        against: run.about.as_ref().and_then(|about| about.against.as_deref()),
        seed: run.about.as_ref().and_then(|about| about.seed),
        settings: run.about.as_ref().and_then(|about| about.settings.as_deref()),
        profile: run.about.as_ref().and_then(|about| about.profile.as_deref()),
        warnings: warnings.collect(),
        success: run.verdict() == Verdict::Success,
        problems: run.problems.iter().map(|problem| problem.message.as_str()).collect(),
        baseline,
        version: REPORT_VERSION,
        summary: run.summary(),
        scenarios: &run.results,
        errors: run.invalid.iter().flat_map(|file| file_errors(file)).collect(),
    };
    write_pretty(out, &report)
}

/// serde_json leaves DEL and the C1 controls as they are, and a terminal would obey those.
pub(crate) fn write_pretty(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    let text = serde_json::to_string_pretty(value)?;
    let mut written = 0;
    for (at, control) in text.char_indices().filter(|(_, c)| ('\x7f'..='\u{9f}').contains(c)) {
        write!(out, "{}\\u{:04x}", &text[written..at], u32::from(control))?;
        written = at + control.len_utf8();
    }
    writeln!(out, "{}", &text[written..])
}

fn scenario<'a>(tested: &'a Tested<'a>) -> Scenario<'a> {
    let Tested { case, outcome, .. } = tested;
    let source = &case.file.source;
    let failures = outcome.evidence().into_iter().flat_map(|evidence| {
        evidence.failures.iter().zip(case.failed_checks(evidence)).map(move |(failure, check)| {
            let (expected, actual) = wording::expected_and_actual(evidence, failure);
            let rounds = evidence.rounds.iter().map(|round| wording::round(source, round));
            let sentence = wording::sentence(source, evidence, failure);
            let message = rounds.fold(sentence, |message, round| format!("{message}, {round}"));
            let message = source.with_place(Some(failure.span), message);
            let line = case.scenario.givens.own_line(source, failure.span);
            let origin = Origin::of(source, failure.span);
            Failure { line, check, tick: evidence.tick(), message, expected, actual, origin }
        })
    });
    Scenario {
        id: case.id(),
        file: &case.file.name,
        line: case.line(),
        name: &case.scenario.name,
        game: &case.scenario.game().name,
        tags: &case.scenario.tags,
        row: case.numbered_row(),
        status: outcome.status(),
        reason: match outcome {
            Outcome::Skipped(reason, _) => Some(reason),
            _ => Item::Tested(tested).xfail(),
        },
        cause: if let Outcome::Skipped(_, cause) = outcome { Some(cause.name()) } else { None },
        played: outcome.counts().map(|it| Played {
            cases: it.cases,
            ticks: it.ticks,
            refusals: it.refusals(),
        }),
        turned: outcome.is_turned(),
        failures: failures.collect(),
        // Against a part of the list, a faster machine would find regressions that are none.
        failed_checks: (outcome.evidence().filter(|it| !it.lacks_some_failures))
            .map(|it| case.all_failed_checks(it))
            .unwrap_or_default(),
        diff: outcome.status().is_bad().then(|| Item::Tested(tested).details()),
        seed: case.scenario.random.as_ref().map(|random| random.seed),
        counterexample: outcome.evidence().and_then(|it| Some(&*it.counterexample.as_ref()?.text)),
    }
}

fn file_errors(file: &File) -> impl Iterator<Item = FileError<'_>> {
    let shown = file.errors.iter().take(MOST_DIAGNOSTICS).map(|error| (error, error.to_string()));
    let rest = file.errors.get(MOST_DIAGNOSTICS).map(|error| {
        let more = count(file.errors.len() - MOST_DIAGNOSTICS, "more error");
        (error, format!("{more} from here on"))
    });
    shown.chain(rest).map(|(error, message)| {
        let source = &file.source;
        let at = Givens::own_place_of(source, error).map(|span| source.position(span));
        let origin = error.span.and_then(|span| Origin::of(source, span));
        let (line, column) = at.map(|at| (at.line, at.column)).unzip();
        let message = source.with_place(error.span, message);
        FileError { file: &file.name, line, column, message, origin }
    })
}

//! JSON and CSV. Other programs build on these shapes: add fields, but never change one.

use std::io::{self, Write};

use serde::Serialize;

use super::{Findings, Row, VERSION};
use crate::report::json::write_pretty;
use crate::search::finding::{Apart, Condition, Finding, Warning};
use crate::text::printable;

#[derive(Serialize)]
struct Json<'a> {
    version: u64,
    seed: u64,
    results: Vec<Entry<'a>>,
    errors: Vec<Error<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    problems: &'a [String],
}

#[derive(Serialize)]
struct Entry<'a> {
    subject: &'a str,
    verdict: &'a str,
    cases: usize,
    skipped: usize,
    message: Option<&'a str>,
    counterexample: Option<Counterexample<'a>>,
    diagnosis: Option<Diagnosis<'a>>,
    condition: Option<&'a str>,
    condition_tests: Option<&'a Condition>,
    facts: &'a [String],
    obstacles: Vec<Obstacle>,
    apart_from_obstacles: Option<&'a Apart>,
    warning: Option<&'a Warning>,
}

#[derive(Serialize)]
struct Counterexample<'a> {
    input: Option<String>,
    expected: &'a str,
    actual: &'a str,
    scenario: &'a str,
}

#[derive(Serialize)]
struct Diagnosis<'a> {
    mistake: &'a str,
    message: &'a str,
}

#[derive(Serialize)]
struct Obstacle {
    obstacle: &'static str,
    message: String,
}

#[derive(Serialize)]
struct Error<'a> {
    subject: &'a str,
    message: &'a str,
}

fn entry(finding: &Finding) -> Entry<'_> {
    Entry {
        subject: &finding.subject,
        verdict: finding.verdict.name(),
        cases: finding.cases,
        skipped: finding.skipped,
        message: finding.message.as_deref(),
        counterexample: finding.counterexample.as_ref().map(|example| Counterexample {
            input: example.input().map(|input| input.text()),
            expected: &example.expected,
            actual: &example.actual,
            scenario: &example.path,
        }),
        diagnosis: finding.mistake.map(|it| Diagnosis { mistake: it.name, message: it.message }),
        condition: finding.condition.as_ref().map(|it| it.sentence.as_str()),
        condition_tests: finding.condition.as_ref(),
        facts: &finding.facts,
        obstacles: (finding.obstacles.iter())
            .map(|it| Obstacle { obstacle: it.name(), message: it.message() })
            .collect(),
        apart_from_obstacles: finding.apart.as_ref(),
        warning: finding.warning.as_ref(),
    }
}

pub(crate) fn json(out: &mut dyn Write, report: &Findings) -> io::Result<()> {
    let errors = report.rows.iter().filter_map(|row| match row {
        Row::Judged(_) => None,
        Row::NotJudged { subject, why } => Some(Error { subject, message: why }),
    });
    let (results, errors) = (report.findings().map(entry).collect(), errors.collect());
    let Findings { seed, problems, .. } = report;
    write_pretty(out, &Json { version: VERSION, seed: *seed, results, errors, problems })
}

/// Excel takes a file for UTF-8 only if it starts with a byte order mark.
pub(crate) fn csv_file(out: &mut dyn Write, report: &Findings) -> io::Result<()> {
    out.write_all("\u{feff}".as_bytes())?;
    csv(out, report)
}

pub(crate) fn csv(out: &mut dyn Write, report: &Findings) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(Vec::new());
    for (index, row) in report.rows.iter().enumerate() {
        let columns = columns(row, report.seed);
        if index == 0 {
            table.write_record(columns.iter().map(|(title, _)| title))?;
        }
        table.write_record(columns.iter().map(|(_, cell)| cell))?;
    }
    out.write_all(&table.into_inner().map_err(|error| error.into_error())?)
}

/// The title of each column, with the row's cell in it.
fn columns(row: &Row, seed: u64) -> [(&'static str, String); 16] {
    let finding = row.finding();
    let example = finding.and_then(|it| it.counterexample.as_ref());
    let warning = finding.and_then(|it| it.warning.as_ref());
    let obstacles = finding.iter().flat_map(|it| &it.obstacles).map(|it| it.name());
    let message = match row {
        Row::NotJudged { why, .. } => Some(why.as_str()),
        Row::Judged(it) if let Some(mistake) = it.mistake => Some(mistake.message),
        Row::Judged(it) => it.of_counterexample().1.or(it.message.as_deref()),
    };
    [
        ("subject", Some(row.subject())),
        ("verdict", Some(row.verdict())),
        ("cases", finding.map(|it| it.cases.to_string()).as_deref()),
        ("mistake", finding.and_then(|it| it.mistake).map(|it| it.name)),
        ("message", message),
        ("input", example.and_then(|it| it.input()).map(|it| it.text()).as_deref()),
        ("expected", example.map(|it| &*it.expected)),
        ("actual", example.map(|it| &*it.actual)),
        ("scenario", example.map(|it| &*it.path)),
        ("seed", Some(&*seed.to_string())),
        ("warning", warning.map(|it| &*it.message)),
        ("warning_input", warning.map(|it| &*it.input)),
        ("condition", finding.and_then(|it| it.condition.as_ref()).map(|it| &*it.sentence)),
        ("obstacles", Some(&*obstacles.collect::<Vec<_>>().join(" "))),
        ("apart_from_obstacles", finding.and_then(|it| Some(it.apart.as_ref()?.verdict.name()))),
        ("facts", finding.map(|it| it.facts.join(" ")).as_deref()),
    ]
    .map(|(title, text)| (title, cell(text.unwrap_or_default())))
}

/// A cell that a spreadsheet shows as it is, and never computes.
fn cell(text: &str) -> String {
    let is_sign = |c| matches!(c, '=' | '+' | '-' | '@' | '＝' | '＋' | '－' | '＠');
    let mut cell = String::new();
    // Where `;` separates cells, a spreadsheet may start a new one after it or after a line end.
    for piece in text.trim_end().split_inclusive([';', '\n']) {
        let opening = piece.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        cell.extend(opening.starts_with(is_sign).then_some('\''));
        let line = piece.strip_suffix('\n');
        cell.push_str(&printable(line.unwrap_or(piece)));
        cell.extend(line.map(|_| '\n'));
    }
    cell
}

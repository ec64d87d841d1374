//! JSON and CSV. Other programs build on these shapes: add fields, but never change one.

use std::io::{self, Write};

use serde::Serialize;

use super::{Findings, NOT_JUDGED, Row, VERSION};
use crate::report::json::write_pretty;
use crate::search::Finding;
use crate::search::finding::{Replay, Share};
use crate::text::printable;

#[derive(Serialize)]
struct Json<'a> {
    version: u64,
    seed: u64,
    results: Vec<Entry<'a>>,
    errors: Vec<Error<'a>>,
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
    condition_tests: Option<ConditionTests>,
    obstacles: Vec<Obstacle>,
    apart_from_obstacles: Option<Apart<'a>>,
    warning: Option<Warning<'a>>,
}

#[derive(Serialize)]
struct Warning<'a> {
    message: &'a str,
    input: &'a str,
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
struct ConditionTests {
    meeting: Share,
    others: Share,
}

#[derive(Serialize)]
struct Obstacle {
    obstacle: &'static str,
    message: String,
}

#[derive(Serialize)]
struct Apart<'a> {
    verdict: &'a str,
    cases: usize,
    skipped: usize,
    message: Option<&'a str>,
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
            input: match &example.replay {
                Replay::Program { input, .. } => Some(input.text()),
                Replay::Engine { .. } => None,
            },
            expected: &example.expected,
            actual: &example.actual,
            scenario: &example.path,
        }),
        diagnosis: (finding.mistake)
            .map(|mistake| Diagnosis { mistake: mistake.name, message: mistake.message }),
        condition: finding.condition.as_ref().map(|it| it.sentence.as_str()),
        condition_tests: (finding.condition.as_ref())
            .map(|it| ConditionTests { meeting: it.inside, others: it.outside }),
        obstacles: (finding.obstacles.iter())
            .map(|it| Obstacle { obstacle: it.name(), message: it.message() })
            .collect(),
        apart_from_obstacles: finding.apart.as_ref().map(|it| Apart {
            verdict: it.verdict.name(),
            cases: it.cases,
            skipped: it.untried,
            message: it.message.as_deref(),
        }),
        warning: finding
            .warning
            .as_ref()
            .map(|it| Warning { message: &it.message, input: &it.input }),
    }
}

pub(crate) fn json(out: &mut dyn Write, report: &Findings) -> io::Result<()> {
    let errors = report.rows.iter().filter_map(|row| match row {
        Row::Judged(_) => None,
        Row::NotJudged { subject, why } => Some(Error { subject, message: why }),
    });
    let results = report.findings().map(entry).collect();
    write_pretty(
        out,
        &Json { version: VERSION, seed: report.seed, results, errors: errors.collect() },
    )
}

#[derive(Default, Serialize)]
struct Record {
    subject: Text,
    verdict: &'static str,
    cases: Option<usize>,
    mistake: Option<&'static str>,
    message: Text,
    input: Text,
    expected: Text,
    actual: Text,
    scenario: Text,
    seed: u64,
    warning: Text,
    warning_input: Text,
    condition: Text,
    obstacles: String,
    apart_from_obstacles: Option<&'static str>,
}

/// A cell that a spreadsheet shows as it is, and never computes.
#[derive(Default, Serialize)]
struct Text(String);

impl From<&str> for Text {
    fn from(text: &str) -> Self {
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
        Self(cell)
    }
}

/// Excel takes a file for UTF-8 only if it starts with a byte order mark.
pub(crate) fn csv_file(out: &mut dyn Write, report: &Findings) -> io::Result<()> {
    out.write_all("\u{feff}".as_bytes())?;
    csv(out, report)
}

pub(crate) fn csv(out: &mut dyn Write, report: &Findings) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(Vec::new());
    for row in &report.rows {
        let mut record = Record { seed: report.seed, ..Record::default() };
        match row {
            Row::NotJudged { subject, why } => {
                (record.subject, record.message) = (subject.as_str().into(), why.as_str().into());
                record.verdict = NOT_JUDGED;
            }
            Row::Judged(finding) => {
                let Entry { subject, cases, counterexample, condition, .. } = entry(finding);
                let (_, message) = finding.of_counterexample();
                let obstacles: Vec<_> = finding.obstacles.iter().map(|it| it.name()).collect();
                record.obstacles = obstacles.join(" ");
                record.apart_from_obstacles = finding.apart.as_ref().map(|it| it.verdict.name());
                record.condition = condition.unwrap_or_default().into();
                let explanation = finding.mistake.map(|mistake| mistake.message);
                (record.subject, record.cases) = (subject.into(), Some(cases));
                record.verdict = finding.verdict.name();
                record.mistake = finding.mistake.map(|mistake| mistake.name);
                record.message = explanation
                    .or(message)
                    .or(finding.message.as_deref())
                    .unwrap_or_default()
                    .into();
                if let Some(warning) = &finding.warning {
                    record.warning = warning.message.as_str().into();
                    record.warning_input = warning.input.as_str().into();
                }
                if let Some(Counterexample { input, expected, actual, scenario }) = counterexample {
                    record.input = input.unwrap_or_default().as_str().into();
                    (record.expected, record.actual) = (expected.into(), actual.into());
                    record.scenario = scenario.into();
                }
            }
        }
        table.serialize(record)?;
    }
    out.write_all(&table.into_inner().map_err(|error| error.into_error())?)
}

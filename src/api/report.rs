//! The results of a run, as text and as data.

use std::fmt;

use crate::interpreter::{Outcome, Status};
use crate::runner::{Run, Tested};
use crate::wording;

/// The results of [`Runner::run`](super::Runner::run). It displays as text for people, whose
/// wording may change.
#[derive(Clone)]
pub struct Report {
    text: String,
    results: Vec<ScenarioResult>,
    invalid_files: Vec<String>,
}

/// How one scenario ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScenarioResult {
    /// `PATH::NAME`
    pub id: String,
    /// The verdict.
    pub status: Status,
    /// Why it was skipped.
    pub skip_reason: Option<String>,
    /// All that was wrong when play stopped.
    pub failures: Vec<Failure>,
}

/// A check or a step that failed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// Its line in the scenario's file, from 1.
    pub line: usize,
    /// The ticks played until then.
    pub tick: u64,
    /// What is wrong, in a sentence whose wording may change.
    pub message: String,
    /// The picture, body or value that the check asks for, as a scenario writes it.
    pub expected: Option<String>,
    /// What the game had instead.
    pub actual: Option<String>,
}

impl Report {
    pub(super) fn new(text: String, run: &Run<'_>) -> Self {
        let invalid_files = run.invalid.iter().map(|file| file.name.clone()).collect();
        Self { text, results: run.results.iter().map(ScenarioResult::of).collect(), invalid_files }
    }

    /// For a run that could not begin.
    pub(super) fn of_error(error: impl fmt::Display) -> Self {
        Self::new(error.to_string(), &Run::default())
    }

    /// One for each scenario of the valid files: by file, and then in the order of the text.
    pub fn results(&self) -> &[ScenarioResult] {
        &self.results
    }

    /// The files that have an error, so that none of their scenarios ran. The text says why.
    pub fn invalid_files(&self) -> &[String] {
        &self.invalid_files
    }
}

impl ScenarioResult {
    fn of(Tested { case, outcome, .. }: &Tested<'_>) -> Self {
        let source = &case.file.source;
        let failures = outcome.evidence().into_iter().flat_map(|evidence| {
            evidence.failures.iter().map(move |failure| {
                let (expected, actual) = wording::expected_and_actual(evidence, failure);
                let message = wording::sentence(source, evidence, failure);
                let line = source.line_of(source.own_place(failure.span));
                Failure { line, tick: evidence.tick(), message, expected, actual }
            })
        });
        Self {
            id: case.id(),
            status: outcome.status(),
            skip_reason: match outcome {
                Outcome::Skipped(reason, _) => Some(reason.clone()),
                _ => None,
            },
            failures: failures.collect(),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Readable too, since this is what `unwrap` and a failed test show.
impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Report {}

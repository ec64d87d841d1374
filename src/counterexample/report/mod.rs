//! What `judge`, `stress` and `mutants` print.

pub(crate) mod data;
pub(crate) mod human;
pub(crate) mod mutants;

use super::{Finding, Judgement};

pub(crate) struct Findings {
    pub seed: u64,
    /// In the order of the subjects.
    pub rows: Vec<Row>,
    /// What `scn run` needs to hold the code to the same limits.
    pub limit_flags: Vec<String>,
}

pub(crate) enum Row {
    Judged(Box<Finding>),
    /// For a reason that is no fault of the code, such as a missing compiler.
    NotJudged {
        subject: String,
        why: String,
    },
}

impl Findings {
    pub(crate) fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.rows.iter().filter_map(|row| match row {
            Row::Judged(finding) => Some(&**finding),
            Row::NotJudged { .. } => None,
        })
    }

    pub(crate) fn passed(&self) -> usize {
        self.findings().filter(|finding| finding.verdict == Judgement::Passed).count()
    }
}

/// Stands in a table's column of verdicts.
const NOT_JUDGED: &str = "not-judged";
/// Of the JSON reports.
const VERSION: u64 = 1;

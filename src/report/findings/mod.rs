//! What `judge`, `stress` and `mutants` print.

pub(crate) mod class;
pub(crate) mod data;
pub(crate) mod human;
pub(crate) mod mutants;
mod reasons;

use crate::search::{Finding, Judgement};

pub(crate) struct Findings {
    pub seed: u64,
    /// In the order of the subjects.
    pub rows: Vec<Row>,
    pub rerun: Rerun,
}

/// What `scn run` needs to play a counterexample as it was found.
pub(crate) struct Rerun {
    /// Those of the limits and of the settings file.
    pub flags: Vec<String>,
    /// Such an engine runs beside the settings file, which a typed one would not.
    pub engine_is_a_setting: bool,
}

pub(crate) enum Row {
    Judged(Box<Finding>),
    /// For a reason that is no fault of the code, such as a missing compiler.
    NotJudged {
        subject: String,
        why: String,
    },
}

impl Row {
    fn subject(&self) -> &str {
        match self {
            Self::Judged(finding) => &finding.subject,
            Self::NotJudged { subject, .. } => subject,
        }
    }
}

impl Findings {
    fn summary(&self) -> String {
        let (passed, judged) = (self.passed(), self.findings().count());
        let summary = format!("{passed} passed, {} failed", judged - passed);
        match self.rows.len() - judged {
            0 => summary,
            others => format!("{summary}, {others} not judged"),
        }
    }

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

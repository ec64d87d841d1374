//! The reports of `judge`, `stress` and `mutants`. The page of a class is in [`html`](super::html).

pub(crate) mod cards;
pub(crate) mod data;
pub(crate) mod human;
pub(crate) mod mutants;
pub(super) mod reasons;

use crate::model::Judgement;
use crate::search::Finding;

/// The `version` of the JSON reports.
const VERSION: u64 = 1;

pub(crate) struct Findings {
    pub seed: u64,
    /// One row for each program, or for each fault of an engine.
    pub rows: Vec<Row>,
    pub rerun: Rerun,
    /// What fails the search as a whole, whatever its rows say.
    pub problems: Vec<String>,
}

/// What `scn run` needs to play a counterexample as it was found.
pub(crate) struct Rerun {
    /// The flags for the limits and for the settings file.
    pub flags: Vec<String>,
    /// An engine from the settings runs in their folder, so the command must not name it again.
    pub engine_is_a_setting: bool,
}

pub(crate) enum Row {
    Judged(Box<Finding>),
    /// The reason is no fault of the code, such as a missing compiler.
    NotJudged {
        subject: String,
        why: String,
    },
}

impl Row {
    pub(crate) fn finding(&self) -> Option<&Finding> {
        if let Self::Judged(finding) = self { Some(finding) } else { None }
    }

    pub(super) fn subject(&self) -> &str {
        match self {
            Self::Judged(finding) => &finding.subject,
            Self::NotJudged { subject, .. } => subject,
        }
    }

    pub(super) fn verdict(&self) -> &'static str {
        self.finding().map_or("not-judged", |finding| finding.verdict.name())
    }

    pub(super) fn cases(&self) -> String {
        self.finding().map_or("-".to_owned(), |finding| finding.cases.to_string())
    }

    pub(crate) fn passed(&self) -> bool {
        self.finding().is_some_and(|finding| finding.verdict == Judgement::Passed)
    }
}

impl Findings {
    pub(crate) fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.rows.iter().filter_map(Row::finding)
    }

    pub(super) fn summary(&self) -> String {
        let passed = self.rows.iter().filter(|row| row.passed()).count();
        let failed = self.findings().count() - passed;
        match self.rows.len() - passed - failed {
            0 => format!("{passed} passed, {failed} failed"),
            others => format!("{passed} passed, {failed} failed, {others} not judged"),
        }
    }
}

//! Earlier JSON reports, and what has changed since.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{Case, Selection, Suite, Tested};
use crate::interpreter::Status;
use crate::syntax::encoding::decode;
use crate::text::cause;

/// The version of the JSON report.
pub(crate) const REPORT_VERSION: u64 = 1;
/// Room for some four million scenarios.
const LARGEST: u64 = 1 << 30;

/// What a baseline says of one scenario.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Recorded {
    pub id: String,
    pub file: String,
    pub name: String,
    game: String,
    tags: Vec<String>,
    status: RecordedStatus,
}

/// Where baselines disagree, the later status wins, since it is the stricter one to compare with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
enum RecordedStatus {
    Failed,
    Error,
    Skipped,
    XFailed,
    Passed,
}

impl Recorded {
    fn passed(&self) -> bool {
        self.status >= RecordedStatus::XFailed
    }
}

/// How a scenario stands against the baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    /// It fails, and did not fail there.
    Regressed,
    /// It passed there.
    NewlySkipped,
    /// It failed there too.
    Known,
    /// It passes, and failed there.
    Mended,
}

#[derive(Debug, thiserror::Error)]
#[error("the baseline {} {cause}", path.display())]
pub(crate) struct BaselineError {
    path: PathBuf,
    cause: BadReport,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum BadReport {
    #[error("can't be read: {}", cause(.0))]
    Unreadable(#[from] io::Error),
    #[error("is past the limit of {} GiB", LARGEST >> 30)]
    TooLarge,
    #[error("is cut off: it ends early, at line {0}")]
    CutOff(usize),
    #[error("is not a JSON report of scn: {0}")]
    Malformed(serde_json::Error),
    #[error("has version {0}, and this scn reads version {REPORT_VERSION}: upgrade scn")]
    Version(u64),
}

#[derive(Debug, Default)]
pub(crate) struct Baseline {
    by_id: HashMap<String, Recorded>,
}

impl Baseline {
    pub(crate) fn read(paths: &[impl AsRef<Path>]) -> Result<Self, BaselineError> {
        let mut baseline = Self::default();
        for path in paths.iter().map(AsRef::as_ref) {
            let added = bytes(path).and_then(|bytes| baseline.add(&bytes));
            added.map_err(|cause| BaselineError { path: path.to_owned(), cause })?;
        }
        Ok(baseline)
    }

    pub(crate) fn add(&mut self, report: &[u8]) -> Result<(), BadReport> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        #[derive(Deserialize)]
        struct Contents {
            scenarios: Vec<Recorded>,
        }

        let (text, _) = decode(report.to_vec());
        let malformed = |error: serde_json::Error| match error.is_eof() {
            true => BadReport::CutOff(error.line()),
            false => BadReport::Malformed(error),
        };
        let Versioned { version } = serde_json::from_str(&text).map_err(malformed)?;
        if version != REPORT_VERSION {
            return Err(BadReport::Version(version));
        }
        for recorded in serde_json::from_str::<Contents>(&text).map_err(malformed)?.scenarios {
            if self.by_id.get(&recorded.id).is_none_or(|known| known.status < recorded.status) {
                self.by_id.insert(recorded.id.clone(), recorded);
            }
        }
        Ok(())
    }

    pub(crate) fn shares_an_id_with(&self, suite: &Suite) -> bool {
        suite.cases().any(|case| self.by_id.contains_key(&case.id()))
    }

    /// Whether the paths of `suite` cover every file of the baseline.
    pub(crate) fn lies_within(&self, suite: &Suite) -> bool {
        self.by_id.values().all(|recorded| suite.covers(&recorded.file))
    }

    pub(crate) fn change(&self, Tested { case, outcome, .. }: &Tested<'_>) -> Option<Change> {
        let recorded = self.by_id.get(&case.id());
        match (recorded.map(|recorded| recorded.status), outcome.status()) {
            (Some(RecordedStatus::Failed), Status::Failed) => Some(Change::Known),
            (_, Status::Failed) => Some(Change::Regressed),
            (Some(RecordedStatus::Failed | RecordedStatus::Error), Status::Passed) => {
                Some(Change::Mended)
            }
            (_, Status::Skipped) if recorded.is_some_and(Recorded::passed) => {
                Some(Change::NewlySkipped)
            }
            _ => None,
        }
    }

    /// What passed there, and would be part of this run if it still existed. Sorted by id.
    pub(crate) fn gone(&self, suite: &Suite, selection: &Selection) -> Vec<Recorded> {
        let present: HashSet<_> = suite.cases().map(|case: Case<'_>| case.id()).collect();
        // What an invalid file holds is not known, and the run is in error anyway.
        let invalid: HashSet<_> = suite.invalid().map(|file| &file.name).collect();
        let is_gone = |old: &&Recorded| {
            old.passed()
                && !present.contains(&old.id)
                && !invalid.contains(&old.file)
                && suite.covers(&old.file)
                && selection.admits(&old.file, &old.name, &old.game, &old.tags)
        };
        let mut gone: Vec<_> = self.by_id.values().filter(is_gone).cloned().collect();
        gone.sort_by(|a, b| a.id.cmp(&b.id));
        gone
    }
}

fn bytes(path: &Path) -> Result<Vec<u8>, BadReport> {
    let mut bytes = Vec::new();
    let length = File::open(path)?.take(LARGEST + 1).read_to_end(&mut bytes)?;
    if length as u64 > LARGEST { Err(BadReport::TooLarge) } else { Ok(bytes) }
}

//! Earlier JSON reports, and what has changed since.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::Deserialize;

use super::{Case, Selection, Suite, Tested};
use crate::interpreter::Status;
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

/// Where baselines disagree the last of these wins, since it asks the most of this run.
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

#[derive(Debug, Default)]
pub(crate) struct Baseline {
    by_id: HashMap<String, Recorded>,
}

impl Baseline {
    pub(crate) fn read(paths: &[impl AsRef<Path>]) -> Result<Self, String> {
        let mut baseline = Self::default();
        for path in paths.iter().map(AsRef::as_ref) {
            let added = bytes(path).and_then(|bytes| baseline.add(&bytes));
            added.map_err(|why| format!("the baseline {} {why}", path.display()))?;
        }
        Ok(baseline)
    }

    pub(crate) fn add(&mut self, report: &[u8]) -> Result<(), String> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        #[derive(Deserialize)]
        struct Report {
            scenarios: Vec<Recorded>,
        }

        // PowerShell's `>` writes UTF-16, which its BOM gives away.
        let (text, ..) = encoding_rs::UTF_8.decode(report);
        let malformed = |error: serde_json::Error| match error.is_eof() {
            true => format!("is cut off: it ends early, at line {}", error.line()),
            false => format!("is not a JSON report of scn: {error}"),
        };
        let Versioned { version } = serde_json::from_str(&text).map_err(malformed)?;
        if version != REPORT_VERSION {
            return Err(format!(
                "has version {version}, and this scn reads version {REPORT_VERSION}: upgrade scn"
            ));
        }
        for recorded in serde_json::from_str::<Report>(&text).map_err(malformed)?.scenarios {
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

fn bytes(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(LARGEST + 1).read_to_end(&mut bytes)) {
        Ok(length) if length as u64 > LARGEST => {
            Err(format!("is past the limit of {} GiB", LARGEST >> 30))
        }
        Ok(_) => Ok(bytes),
        Err(error) => Err(format!("can't be read: {}", cause(&error))),
    }
}

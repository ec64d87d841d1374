//! Earlier JSON reports, and what has changed since.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::hash::Hash;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{Case, Selection, Suite};
use crate::interpreter::{Evidence, Outcome};
use crate::syntax::encoding::decode;
use crate::text::{cause, composed, is_blank};

/// The version of the JSON report.
pub(crate) const REPORT_VERSION: u64 = 1;
/// Room for some four million scenarios.
const LARGEST: u64 = 1 << 30;

/// How a scenario has changed since the baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    /// It fails, and did not fail in that way in the baseline.
    Regressed,
    /// It is skipped, and ran in the baseline.
    NewlySkipped,
    /// It fails as its `xfail` says, and had no `xfail` in the baseline.
    NewlyXFailed,
    /// Each check that fails also failed in the baseline.
    Known,
    /// It passes, and failed in the baseline.
    Mended,
}

/// What a baseline says of one scenario.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Recorded {
    pub id: String,
    pub file: String,
    pub name: String,
    game: String,
    tags: Vec<String>,
    /// The cells of a numbered row. Reports of the first release do not have them.
    row: Option<Vec<String>>,
    status: RecordedStatus,
    #[serde(default)]
    failures: Vec<RecordedFailure>,
    /// Only a scenario with several orientations or cases has these.
    #[serde(default)]
    failed_checks: Vec<String>,
}

#[derive(Clone, Debug, Deserialize)]
struct RecordedFailure {
    /// A report that does not name its failed checks excuses every check.
    check: Option<String>,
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

    /// The checks that fail in `evidence`, and did not fail in the baseline. Spacing is ignored.
    fn new_failures(&self, case: &Case<'_>, evidence: &Evidence) -> Vec<String> {
        let is_by_orientation = !self.failed_checks.is_empty() && !evidence.all_failed.is_empty();
        let mut failed = match is_by_orientation {
            true => case.all_failed_checks(evidence),
            false => case.failed_checks(evidence),
        };
        let first = self.failures.iter().flat_map(|it| &it.check);
        let known = first.filter(|_| !is_by_orientation).chain(&self.failed_checks);
        let plain = |check: &String| composed(check).replace(is_blank, "");
        let known: HashSet<_> = known.map(plain).collect();
        failed.retain(|check| !known.is_empty() && !known.contains(&plain(check)));
        failed
    }
}

#[derive(Debug, Default)]
pub(crate) struct Baseline {
    /// The keys are in NFC.
    by_id: HashMap<String, Recorded>,
    /// The numbered rows once more, by [`row_key`].
    by_row: HashMap<Vec<String>, Recorded>,
    /// Whether any of the reports tested a user's engine or program.
    pub tested_own_code: bool,
}

impl Baseline {
    pub(crate) fn read(paths: &[PathBuf]) -> Result<Self, String> {
        let mut baseline = Self::default();
        for path in paths {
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
        struct Subject {
            kind: String,
        }
        #[derive(Deserialize)]
        struct Contents {
            subject: Option<Subject>,
            scenarios: Vec<Recorded>,
        }

        let (text, _) = decode(report.to_vec());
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
        let Contents { subject, scenarios } = serde_json::from_str(&text).map_err(malformed)?;
        self.tested_own_code |= subject.is_some_and(|subject| subject.kind != "built-in");
        for recorded in scenarios {
            let id = composed(&recorded.id).into_owned();
            if let Some(cells) = &recorded.row {
                keep_stricter(&mut self.by_row, row_key(&id, cells), recorded.clone());
            }
            keep_stricter(&mut self.by_id, id, recorded);
        }
        Ok(())
    }

    pub(crate) fn shares_an_id_with(&self, suite: &Suite) -> bool {
        suite.cases().any(|case| self.by_id.contains_key(&id_of(&case)))
    }

    /// Whether the paths of `suite` cover every file of the baseline.
    pub(crate) fn lies_within(&self, suite: &Suite) -> bool {
        self.by_id.values().all(|recorded| suite.covers(&recorded.file))
    }

    /// What the baseline says of `case`. A numbered row is found by its cells, or else by its number.
    fn recorded(&self, case: &Case<'_>) -> Option<&Recorded> {
        let id = id_of(case);
        let by_row = case.numbered_row().and_then(|cells| self.by_row.get(&row_key(&id, &cells)));
        by_row.or_else(|| self.by_id.get(&id))
    }

    /// Several rows may have the same cells. Returns the row that `by_row` keeps for those cells.
    fn first_with_cells_of(&self, row: &Recorded) -> Option<&Recorded> {
        self.by_row.get(&row_key(&composed(&row.id), row.row.as_ref()?))
    }

    /// How `outcome` differs from the baseline. A failure that differs from the known failure gets a
    /// note that says so.
    pub(crate) fn change(&self, case: &Case<'_>, outcome: &mut Outcome) -> Option<Change> {
        use RecordedStatus as Was;
        let recorded = self.recorded(case);
        // A row with other cells must pass. It does not inherit a known failure.
        let is_same = |old: &&Recorded| old.row.is_none() || old.row == case.numbered_row();
        match (recorded.filter(is_same).map(|old| old.status), outcome) {
            (Some(Was::Failed), Outcome::Failed(it)) if it.excusable => {
                let new = recorded?.new_failures(case, it);
                if new.is_empty() {
                    return Some(Change::Known);
                }
                let note = format!(
                    "The baseline excuses only the checks that failed then. These are new:\n  {}\n\
                     To accept them too, record the baseline again.",
                    new.join("\n  ")
                );
                it.attachments.push(("the baseline".to_owned(), note));
                Some(Change::Regressed)
            }
            (_, Outcome::Failed(_)) => Some(Change::Regressed),
            (Some(Was::Failed | Was::Error), Outcome::Passed { .. } | Outcome::Played(_)) => {
                Some(Change::Mended)
            }
            (_, Outcome::Skipped(..)) if recorded.is_some_and(|old| old.status != Was::Skipped) => {
                Some(Change::NewlySkipped)
            }
            (_, Outcome::XFailed(_)) if recorded.is_some_and(|old| old.status != Was::XFailed) => {
                Some(Change::NewlyXFailed)
            }
            _ => None,
        }
    }

    pub(crate) fn has_as_skipped(&self, case: &Case<'_>) -> bool {
        self.recorded(case).is_some_and(|old| old.status == RecordedStatus::Skipped)
    }

    /// Whether `case` passed in the baseline, and only a change of its tags or game keeps it out of this run.
    pub(crate) fn is_dropped(&self, case: &Case<'_>, selection: &Selection) -> bool {
        let was_in = |old: &Recorded| {
            old.passed()
                && selection.admits(&case.file.name, &case.scenario.name, &old.game, &old.tags)
        };
        !selection.selects(case) && self.recorded(case).is_some_and(was_in)
    }

    /// The scenarios that passed in the baseline, and would be part of this run if they still existed.
    /// Sorted by id.
    pub(crate) fn gone(&self, suite: &Suite, selection: &Selection) -> Vec<Recorded> {
        let present: HashSet<_> =
            suite.cases().filter_map(|case| self.recorded(&case)).map(|old| &old.id).collect();
        // What an invalid file holds is not known, and the run is in error anyway.
        let invalid: HashSet<_> = suite.invalid().map(|file| composed(&file.name)).collect();
        let is_gone = |old: &&Recorded| {
            old.passed()
                && !present.contains(&old.id)
                && !self.first_with_cells_of(old).is_some_and(|row| present.contains(&row.id))
                && !invalid.contains(&composed(&old.file))
                && suite.covers(&old.file)
                && selection.admits(&old.file, &old.name, &old.game, &old.tags)
        };
        let mut gone: Vec<_> = self.by_id.values().filter(is_gone).cloned().collect();
        gone.sort_by(|a, b| a.id.cmp(&b.id));
        gone
    }
}

fn id_of(case: &Case<'_>) -> String {
    composed(&case.id()).into_owned()
}

/// The id of a row without its number, and then its cells.
fn row_key(id: &str, cells: &[String]) -> Vec<String> {
    let table = id.rsplit_once(" [").map_or(id, |(table, _)| table);
    [&[table.to_owned()], cells].concat()
}

fn keep_stricter<K: Eq + Hash>(known: &mut HashMap<K, Recorded>, key: K, recorded: Recorded) {
    if known.get(&key).is_none_or(|known| known.status < recorded.status) {
        known.insert(key, recorded);
    }
}

fn bytes(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(LARGEST + 1).read_to_end(&mut bytes)) {
        Ok(length) if length as u64 <= LARGEST => Ok(bytes),
        Ok(_) => Err(format!("is past the limit of {} GiB", LARGEST >> 30)),
        Err(error) => Err(format!("can't be read: {}", cause(&error))),
    }
}

//! Runs the selected scenarios, and holds what became of them.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use rayon::prelude::*;

use super::Case;
use crate::interpreter::{Outcome, Status};
use crate::scenario::File;

pub(crate) struct Tested<'a> {
    pub case: Case<'a>,
    pub outcome: Outcome,
}

/// Tests `cases` on all threads. The results are in order, and end with the first that `stops` the
/// run, so they are the same for any number of threads.
pub(crate) fn execute<'a>(
    cases: &[Case<'a>],
    test: impl Fn(&Case<'a>) -> Outcome + Sync,
    stops: impl Fn(&Tested<'a>) -> bool + Sync,
) -> Vec<Tested<'a>> {
    // Short stretches keep one slow scenario from holding up many others.
    const STRETCH: usize = 32;
    let end = AtomicUsize::new(cases.len());
    let test_one = |(index, case): (usize, &Case<'a>)| {
        (index < end.load(Relaxed)).then(|| Tested { case: *case, outcome: test(case) }).inspect(
            |tested| {
                if stops(tested) {
                    end.fetch_min(index + 1, Relaxed);
                }
            },
        )
    };
    let results: Vec<_> = cases
        .par_iter()
        .enumerate()
        .with_max_len((cases.len() / 256).clamp(1, STRETCH))
        .map(test_one)
        .collect();
    results.into_iter().take(end.into_inner()).flatten().collect()
}

/// What every report is made from.
pub(crate) struct Run<'a> {
    /// Sorted by name.
    pub invalid: Vec<&'a File>,
    /// Sorted by file, and then in the order of the text.
    pub results: Vec<Tested<'a>>,
    pub elapsed: Duration,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Summary {
    /// With those that failed as their `xfail` said.
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
    /// Invalid files, and scenarios that ended in an error.
    pub errors: usize,
}

impl Run<'_> {
    pub(crate) fn summary(&self) -> Summary {
        let mut summary = Summary { errors: self.invalid.len(), ..Summary::default() };
        for tested in &self.results {
            *match tested.outcome.status() {
                Status::Passed | Status::XFailed => &mut summary.passed,
                Status::Failed => &mut summary.failed,
                Status::Skipped => &mut summary.skipped,
                Status::Error => &mut summary.errors,
            } += 1;
        }
        summary
    }
}

impl std::fmt::Display for Summary {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} passed, {} failed, {} skipped", self.passed, self.failed, self.skipped)?;
        if self.errors > 0 { write!(f, ", {} errors", self.errors) } else { Ok(()) }
    }
}

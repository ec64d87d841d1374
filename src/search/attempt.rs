//! The search for the first case that fails.

/// What the code under test did with one case.
pub(crate) enum Attempt<Failure> {
    Passed,
    /// The case was not played, for this reason.
    Skipped(String),
    Failed(Failure),
    /// The search can't go on, for this reason.
    Aborted(String),
}

impl<Failure> Attempt<Failure> {
    pub(crate) fn failure(self) -> Option<Failure> {
        if let Self::Failed(failure) = self { Some(failure) } else { None }
    }

    /// Whether a search stops here, so that later cases need not be tried yet.
    pub(super) fn stops(&self) -> bool {
        matches!(self, Self::Failed(_) | Self::Aborted(_))
    }
}

/// What became of the cases up to the first that failed.
pub(crate) struct Tally<Failure> {
    pub passed: usize,
    pub skipped: usize,
    /// The attempt that stopped the search, or else the last one that was skipped.
    pub last: Option<Attempt<Failure>>,
}

/// Takes `attempts` until one fails, or until `wanted` of them have passed.
pub(crate) fn first_failure<Failure>(
    mut attempts: impl Iterator<Item = Attempt<Failure>>,
    wanted: usize,
) -> Tally<Failure> {
    let mut tally = Tally { passed: 0, skipped: 0, last: None };
    while tally.passed < wanted
        && let Some(attempt) = attempts.next()
    {
        match attempt {
            Attempt::Passed => tally.passed += 1,
            Attempt::Skipped(_) => (tally.skipped, tally.last) = (tally.skipped + 1, Some(attempt)),
            Attempt::Failed(_) | Attempt::Aborted(_) => {
                return Tally { last: Some(attempt), ..tally };
            }
        }
    }
    tally
}

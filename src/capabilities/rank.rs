//! Which of several plays of one scenario gives its outcome.

use crate::check::Scenario;
use crate::interpreter::Outcome;

/// The outcome with the highest rank counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Skipped,
    Passed,
    /// An `xfail` is out of date only if every play holds.
    OutOfDate,
    XFailed,
    Bad,
}

impl Rank {
    pub(crate) fn of(scenario: &Scenario, outcome: &Outcome) -> Self {
        let xfail = scenario.xfail.as_ref().map(|&(span, _)| span);
        match outcome {
            Outcome::Skipped(..) => Self::Skipped,
            Outcome::Passed { .. } | Outcome::Played(_) => Self::Passed,
            Outcome::Failed(it) if it.failures.iter().all(|it| Some(it.span) == xfail) => {
                Self::OutOfDate
            }
            Outcome::XFailed(_) => Self::XFailed,
            Outcome::Failed(_) | Outcome::Error(_) => Self::Bad,
        }
    }
}

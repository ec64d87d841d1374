//! Makes one outcome of several plays of a scenario: of its orientations, or of its random cases.

use crate::check::Scenario;
use crate::interpreter::{Counts, Outcome, SkipCause};
use crate::syntax::Span;

/// The first outcome with the highest rank counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Skipped,
    Passed,
    /// An `xfail` is out of date only if every play holds.
    OutOfDate,
    XFailed,
    Bad,
}

#[derive(Default)]
pub(crate) struct Outcomes {
    xfail: Option<Span>,
    worst: Option<(Rank, Outcome)>,
    /// A play that was not tested in full skips the whole scenario, unless another play fails.
    skip: Option<(String, SkipCause)>,
    pub counts: Counts,
}

impl Outcomes {
    pub(crate) fn of(scenario: &Scenario) -> Self {
        Self { xfail: scenario.xfail.as_ref().map(|&(span, _)| span), ..Self::default() }
    }

    /// A play that the engine's table has `ruled_out` counts only if there is no other play.
    pub(crate) fn add(&mut self, outcome: Outcome, ruled_out: bool) {
        outcome.counts().into_iter().for_each(|it| self.counts.add(it));
        if let Outcome::Skipped(why, cause) = &outcome
            && !ruled_out
            && self.skip.as_ref().is_none_or(|(_, known)| known < cause)
        {
            self.skip = Some((why.clone(), cause.clone()));
        }
        let rank = match &outcome {
            Outcome::Skipped(..) => Rank::Skipped,
            Outcome::Passed { .. } | Outcome::Played(_) => Rank::Passed,
            Outcome::Failed(it) if it.failures.iter().all(|it| Some(it.span) == self.xfail) => {
                Rank::OutOfDate
            }
            Outcome::XFailed(_) => Rank::XFailed,
            Outcome::Failed(_) | Outcome::Error(_) => Rank::Bad,
        };
        if self.worst.as_ref().is_none_or(|(known, _)| rank > *known) {
            self.worst = Some((rank, outcome));
        }
    }

    /// Whether a play has failed, so that no further play can change the outcome.
    pub(crate) fn has_failed(&self) -> bool {
        matches!(self.worst, Some((Rank::Bad, _)))
    }

    pub(crate) fn merged(self) -> Outcome {
        let (rank, worst) = self.worst.expect("there was a play");
        match self.skip {
            Some((why, cause)) if rank < Rank::XFailed => Outcome::Skipped(why, cause),
            _ => worst.with_counts(self.counts),
        }
    }
}

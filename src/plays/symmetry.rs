//! Plays a `symmetric` scenario in every orientation, and makes one outcome of the eight.

use crate::check::Scenario;
use crate::interpreter::Outcome;
use crate::model::Orientation;

/// The first failure wins. An orientation that the engine can't play is passed over.
pub(super) fn play(scenario: &Scenario, mut play: impl FnMut(Orientation) -> Outcome) -> Outcome {
    let xfail = scenario.xfail.as_ref().map(|&(span, _)| span);
    // An `xfail` is out of date only if every orientation holds.
    let rank = |outcome: &Outcome| match outcome {
        Outcome::Skipped(_) => 0,
        Outcome::Passed => 1,
        Outcome::Failed(it) if it.failures.iter().all(|failure| Some(failure.span) == xfail) => 2,
        Outcome::XFailed(_) => 3,
        Outcome::Failed(_) | Outcome::Error(_) => 4,
    };
    let mut worst = play(Orientation::default());
    for orientation in Orientation::all().skip(1) {
        if rank(&worst) == 4 {
            break;
        }
        let mut outcome = play(orientation);
        if rank(&outcome) > rank(&worst) {
            outcome
                .evidence_mut()
                .into_iter()
                .for_each(|it| it.orientation = orientation.in_words());
            worst = outcome;
        }
    }
    worst
}

//! Plays a `symmetric` scenario in every orientation, and makes one outcome of the eight.

use super::rank::Rank;
use crate::check::Scenario;
use crate::interpreter::Outcome;
use crate::model::Orientation;

/// The first failure wins. An orientation that the engine can't play is passed over.
pub(super) fn play(scenario: &Scenario, mut play: impl FnMut(Orientation) -> Outcome) -> Outcome {
    let rank = |outcome: &Outcome| Rank::of(scenario, outcome);
    let mut worst = play(Orientation::default());
    for orientation in Orientation::all().skip(1) {
        if rank(&worst) == Rank::Bad {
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

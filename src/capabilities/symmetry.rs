//! Plays a `symmetric` scenario in every orientation, and makes one outcome of them all.

use super::Rank;
use crate::check::Scenario;
use crate::interpreter::{Counts, Outcome, SkipCause};
use crate::model::Orientation;

/// The first failure wins. An orientation that the table rules out is passed over. One that the
/// engine does not play in full keeps the scenario from passing.
pub(super) fn play(scenario: &Scenario, play: impl Fn(Orientation) -> Outcome) -> Outcome {
    let rank = |outcome: &Outcome| Rank::of(scenario, outcome);
    let (mut worst, mut skip, mut ruled_out) = (None::<Outcome>, None, None);
    let mut counts = Counts::default();
    for orientation in scenario.symmetric.orientations() {
        let (mut outcome, how) = (play(orientation), orientation.in_words());
        outcome.counts().into_iter().for_each(|it| counts.add(it));
        match &outcome {
            Outcome::Skipped(_, SkipCause::Table) => {
                ruled_out.get_or_insert(outcome);
                continue;
            }
            Outcome::Skipped(why, cause) if !matches!(&skip, Some(Outcome::Skipped(_, known)) if known >= cause) =>
            {
                let why = how.map_or(why.clone(), |how| format!("with the board {how}, {why}"));
                skip = Some(Outcome::Skipped(why, cause.clone()));
            }
            _ => {}
        }
        outcome.evidence_mut().into_iter().for_each(|evidence| evidence.orientation = how);
        if rank(&outcome) == Rank::Bad {
            return outcome.with_counts(counts);
        } else if Some(rank(&outcome)) > worst.as_ref().map(rank) {
            worst = Some(outcome);
        }
    }
    let worst = worst.or(ruled_out).expect("there is an orientation");
    skip.filter(|_| rank(&worst) < Rank::XFailed).unwrap_or(worst).with_counts(counts)
}

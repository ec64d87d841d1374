//! Plays a `symmetric` scenario in every orientation, and makes one outcome of the eight.

use super::fit::Unfit;
use super::rank::Rank;
use crate::check::Scenario;
use crate::interpreter::Outcome;
use crate::model::Orientation;

/// The first failure wins. An orientation that the table rules out is passed over. One that the
/// engine does not play in full keeps the scenario from passing.
pub(super) fn play(
    scenario: &Scenario,
    mut play: impl FnMut(Orientation) -> Result<Outcome, Unfit>,
) -> Result<Outcome, Unfit> {
    let rank = |outcome: &Outcome| Rank::of(scenario, outcome);
    let mut worst = play(Orientation::default());
    let mut skip = worst.as_ref().ok().filter(|it| rank(it) == Rank::Skipped).cloned();
    for orientation in Orientation::all().skip(1) {
        let known = worst.as_ref().ok().map(rank);
        if known == Some(Rank::Bad) {
            break;
        }
        let Ok(mut outcome) = play(orientation) else { continue };
        if let (Outcome::Skipped(why), Some(how)) = (&outcome, orientation.in_words()) {
            skip.get_or_insert_with(|| Outcome::Skipped(format!("with the board {how}, {why}")));
        }
        if Some(rank(&outcome)) > known {
            if let Some(evidence) = outcome.evidence_mut() {
                evidence.orientation = orientation.in_words();
            }
            worst = Ok(outcome);
        }
    }
    worst.map(|worst| skip.filter(|_| rank(&worst) < Rank::XFailed).unwrap_or(worst))
}

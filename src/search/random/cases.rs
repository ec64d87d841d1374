//! Plays the cases of a random scenario until one fails.

use crate::capabilities::rank::Rank;
use crate::check::Scenario;
use crate::interpreter::{Cause, Evidence, Failure, Outcome};
use crate::model::Budget;

/// A scenario is skipped if the engine can play none of this many cases.
const FIRST_TRIES: u64 = 50;
/// A case that the engine can't play is replaced, up to this many tries for each that is asked for.
const TRIES_FOR_EACH: u64 = 4;

pub(super) struct Cases {
    pub outcome: Outcome,
    /// The number of the case that failed, from 1. The scenario has been left at it.
    pub failed: Option<u64>,
    pub played: u64,
}

/// `once` plays the case at which a scenario stands. All cases together have the time of `budget`.
pub(super) fn play(
    scenario: &mut Scenario,
    budget: &mut Budget,
    mut once: impl FnMut(&Scenario) -> Outcome,
) -> Cases {
    let wanted = scenario.random.as_ref().map_or(1, |random| random.cases);
    let (mut worst, mut played) = (None::<(Rank, Outcome)>, 0);
    // The first skip of a check, which stands for the whole scenario unless a case fails.
    let mut untried = None;
    for index in 0..FIRST_TRIES + TRIES_FOR_EACH * wanted {
        if played == wanted || (played == 0 && index == FIRST_TRIES) {
            break;
        }
        if let Err(late) = budget.check_clock() {
            let cause = Cause::Message(format!("{late} after {played} of its {wanted} cases"));
            let evidence = Evidence::before_play(Failure { span: scenario.place(), cause });
            return Cases { outcome: Outcome::Error(Box::new(evidence)), failed: None, played };
        }
        scenario.turn_to_case(index);
        let outcome = once(scenario);
        let rank = Rank::of(scenario, &outcome);
        // If it can be played without its checks, then one of those was not tried.
        if rank == Rank::Skipped
            && untried.is_none()
            && !matches!(once(&scenario.without_checks()), Outcome::Skipped(_))
        {
            untried = Some(outcome.clone());
        }
        played += u64::from(rank != Rank::Skipped || untried.is_some());
        if rank == Rank::Bad {
            return Cases { outcome, failed: Some(played), played };
        }
        if worst.as_ref().is_none_or(|(known, _)| rank > *known) {
            worst = Some((rank, outcome));
        }
    }
    let (rank, outcome) = worst.expect("a case was tried");
    Cases {
        outcome: untried.filter(|_| rank < Rank::XFailed).unwrap_or(outcome),
        failed: None,
        played,
    }
}

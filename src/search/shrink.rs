//! Makes a failing input smaller, one change at a time, for as long as it fails in the same way.

use super::{Attempt, Simplify};

/// A hang costs a wait, so each one takes this part of all tries.
const MOST_HANGS: usize = 5;

pub(super) trait Symptoms {
    /// Whether the two failures seem to have one cause.
    fn is_like(&self, other: &Self) -> bool;

    fn is_a_hang(&self) -> bool;
}

/// For a search that only asks whether an input fails.
impl Symptoms for () {
    fn is_like(&self, (): &()) -> bool {
        true
    }

    fn is_a_hang(&self) -> bool {
        false
    }
}

/// Returns the smallest input that was found, and its failure. `attempt` is given inputs to try in
/// order. It tries the first of them, and may go on up to one that fails.
pub(super) fn shrink<S: Simplify, Failure: Symptoms>(
    space: &S,
    (mut input, mut failure): (S::Input, Failure),
    tries: usize,
    mut attempt: impl FnMut(&[S::Input]) -> Vec<Attempt<Failure>>,
) -> (S::Input, Failure) {
    let (mut left, mut tried) = (tries, Vec::new());
    // Changes that have just failed will mostly fail again, so they wait until the others are done.
    let mut position = 0;
    'smaller: loop {
        let mut changes: Vec<_> = space.simpler(&input).into_iter().enumerate().collect();
        let before_position = position.min(changes.len());
        changes.rotate_left(before_position);
        let (heaviest, mut positions, mut inputs) = (space.weight(&input), Vec::new(), Vec::new());
        for (at, change) in changes {
            let is_new = || !tried.contains(&change) && !inputs.contains(&change);
            if inputs.len() < left && space.weight(&change) < heaviest && is_new() {
                positions.push(at);
                inputs.push(change);
            }
        }
        let mut next = 0;
        while next < inputs.len() && left > 0 {
            for result in attempt(&inputs[next..]) {
                let change = &inputs[next];
                (position, next) = (positions[next], next + 1);
                tried.push(change.clone());
                let hung = matches!(&result, Attempt::Failed(it) if it.is_a_hang());
                left =
                    left.saturating_sub(if hung { tries / MOST_HANGS } else { space.cost(change) });
                match result {
                    Attempt::Failed(again) if again.is_like(&failure) => {
                        (input, failure) = (change.clone(), again);
                        continue 'smaller;
                    }
                    Attempt::Aborted(_) => break 'smaller,
                    _ => {}
                }
            }
        }
        break;
    }
    (input, failure)
}

//! Makes a failing input smaller, one change at a time, for as long as it fails in the same way.

use super::Simplify;

/// A hang costs a wait, so this many hangs use up all tries.
const MOST_HANGS: usize = 5;

/// What the code under test did with a simpler input.
pub(super) struct Retry<Failure> {
    /// None unless the input failed in the same way as the first one.
    pub failure: Option<Failure>,
    pub hung: bool,
}

/// Returns the smallest input that was found, and its failure. `retry` is given inputs to try in
/// order. It may return after any of them, and ends the shrinking if it returns no result.
pub(super) fn shrink<S: Simplify, Failure>(
    space: &S,
    (mut input, mut failure): (S::Input, Failure),
    tries: usize,
    mut retry: impl FnMut(&[S::Input]) -> Vec<Retry<Failure>>,
) -> (S::Input, Failure) {
    let (mut left, mut tried) = (tries, Vec::new());
    // A kind of change that did not help will seldom help next time, so it waits until the others are done.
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
            let results = retry(&inputs[next..]);
            if results.is_empty() {
                break;
            }
            for result in results {
                let change = &inputs[next];
                (position, next) = (positions[next], next + 1);
                tried.push(change.clone());
                let cost = if result.hung { tries / MOST_HANGS } else { space.cost(change) };
                left = left.saturating_sub(cost);
                if let Some(again) = result.failure {
                    (input, failure) = (change.clone(), again);
                    continue 'smaller;
                }
            }
        }
        return (input, failure);
    }
}

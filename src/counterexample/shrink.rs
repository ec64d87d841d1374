//! Makes a failing input smaller, one change at a time, for as long as it still fails.

use rayon::prelude::*;

use super::{InputSpace, Mistake};

/// How far a test got with the inputs that it was given.
pub(super) struct Round {
    /// How many it tried, in order.
    pub count: usize,
    pub last_fails: bool,
    /// What to take from the budget besides one for each try.
    pub extra_cost: usize,
}

/// `test` is given inputs to try until one fails.
pub(super) fn greedily<F: InputSpace>(
    space: &F,
    mut input: F::Input,
    mut budget: usize,
    mut test: impl FnMut(&[F::Input]) -> Round,
) -> F::Input {
    let mut tried = Vec::new();
    // Changes that have just failed will mostly fail again, so they wait until the others are done.
    let mut position = 0;
    while budget > 0 {
        let weight = space.weight(&input);
        let mut changes: Vec<_> = space.simpler(&input).into_iter().enumerate().collect();
        let before_position = position.min(changes.len());
        changes.rotate_left(before_position);
        let (mut positions, mut inputs) = (Vec::new(), Vec::new());
        for (at, change) in changes {
            if inputs.len() < budget
                && space.weight(&change) < weight
                && !tried.contains(&change)
                && !inputs.contains(&change)
            {
                positions.push(at);
                inputs.push(change);
            }
        }
        if inputs.is_empty() {
            break;
        }
        let Round { count, last_fails, extra_cost } = test(&inputs);
        budget = budget.saturating_sub(count + extra_cost);
        position = positions[count - 1];
        if last_fails {
            input = inputs[count - 1].clone();
        }
        tried.extend(inputs.into_iter().take(count));
    }
    input
}

/// The smallest input that exposes `mistake` and can be reached from the smaller `examples`.
pub(super) fn for_mistake<F: InputSpace>(
    space: &F,
    mistake: &Mistake,
    mut examples: Vec<F::Input>,
) -> Option<F::Input> {
    const STARTS: usize = 4;
    const TRIES: usize = 600;
    examples.sort_by_cached_key(|input| space.weight(input));
    examples.truncate(STARTS);
    let test = |inputs: &[F::Input]| {
        let found = inputs.iter().position(|input| space.exposes(mistake, input));
        let count = found.map_or(inputs.len(), |at| at + 1);
        Round { count, last_fails: found.is_some(), extra_cost: 0 }
    };
    let shrunk: Vec<_> =
        examples.into_par_iter().map(|input| greedily(space, input, TRIES, test)).collect();
    shrunk.into_iter().min_by_key(|input| space.weight(input))
}

//! Makes a failing input smaller, one change at a time, for as long as it still fails.

pub(super) mod boards;
pub(super) mod games;
pub(super) mod scripts;

use std::ops::Range;

use rayon::prelude::*;

use super::{Field, Mistake};

/// How far a test got with the inputs that it was given.
pub(super) struct Round {
    /// How many it tried, in order.
    pub count: usize,
    pub last_fails: bool,
    /// What to take from the budget besides one for each try.
    pub extra_cost: usize,
}

/// `test` is given inputs to try until one fails.
pub(super) fn greedily<F: Field>(
    field: &F,
    mut input: F::Input,
    mut budget: usize,
    mut test: impl FnMut(&[F::Input]) -> Round,
) -> F::Input {
    let mut tried = Vec::new();
    // Changes that have just failed will mostly fail again, so they wait until the others are done.
    let mut position = 0;
    while budget > 0 {
        let weight = field.weight(&input);
        let mut changes: Vec<_> = field.simpler(&input).into_iter().enumerate().collect();
        let before_position = position.min(changes.len());
        changes.rotate_left(before_position);
        let (mut positions, mut inputs) = (Vec::new(), Vec::new());
        for (at, change) in changes {
            if inputs.len() < budget
                && field.weight(&change) < weight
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
pub(super) fn for_mistake<F: Field>(
    field: &F,
    mistake: &Mistake,
    mut examples: Vec<F::Input>,
) -> Option<F::Input> {
    const STARTS: usize = 4;
    const TRIES: usize = 600;
    examples.sort_by_cached_key(|input| field.weight(input));
    examples.truncate(STARTS);
    let test = |inputs: &[F::Input]| {
        let found = inputs.iter().position(|input| field.exposes(mistake, input));
        let count = found.map_or(inputs.len(), |at| at + 1);
        Round { count, last_fails: found.is_some(), extra_cost: 0 }
    };
    let shrunk: Vec<_> =
        examples.into_par_iter().map(|input| greedily(field, input, TRIES, test)).collect();
    shrunk.into_iter().min_by_key(|input| field.weight(input))
}

/// Stretches of a list to leave out: the whole, halves, quarters, and so on down to single items.
fn stretches(length: usize) -> impl Iterator<Item = Range<usize>> {
    /// Shorter stretches of a long list wait until it has shrunk.
    const MOST_PARTS: usize = 32;
    let sizes = std::iter::successors(Some(length), |&size| (size > 1).then(|| size.div_ceil(2)));
    sizes.filter(move |&size| size > 0 && length / size <= MOST_PARTS).flat_map(move |size| {
        (0..length).step_by(size).rev().map(move |start| start..length.min(start + size))
    })
}

/// `items` without each of its [`stretches`].
fn thinned<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    stretches(items.len()).map(|gone| [&items[..gone.start], &items[gone.end..]].concat())
}

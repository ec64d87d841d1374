//! Makes a failing input of any [`InputSpace`] smaller.

use rayon::prelude::*;

use super::{InputSpace, Mistake};
use crate::model::shrink;
pub(super) use crate::model::shrink::Round;

/// `test` is given inputs to try until one fails.
pub(super) fn greedily<F: InputSpace>(
    space: &F,
    input: F::Input,
    budget: usize,
    test: impl FnMut(&[F::Input]) -> Round,
) -> F::Input {
    shrink::greedily(input, budget, |it| space.weight(it), |it| space.simpler(it), test)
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

//! Finds the known mistake that behaves as the code does. A wrong name is worse than none, so a
//! mistake must predict every case that was tried, and then more cases that could disprove it.

use rayon::prelude::*;

use super::shrink::{Retry, shrink};
use super::{Attempt, InputSpace};
use crate::engine::Mistake;

/// How many further cases are looked through for ones worth a run.
const POOL: usize = 500;
/// How many runs test a wrong result that the candidates predict, and how many test a right one.
const QUOTA: usize = 10;
/// A mistake is named only if it has predicted this many wrong results.
const FEWEST_EXAMPLES: usize = 3;
/// Runs that go side by side.
const BATCH: usize = 4;

/// The mistake, and the inputs on which the code was seen to make it. `untried` is the index of
/// the first case that has not been tried.
pub(super) fn diagnose<F: InputSpace>(
    space: &F,
    try_on: &(dyn Fn(&F::Input) -> Attempt<F::Behaviour> + Sync),
    (failing, behaviour): (&F::Input, &F::Behaviour),
    passed: &[usize],
    untried: usize,
) -> Option<(&'static Mistake, Vec<F::Input>)> {
    let mut candidates = space.mistakes();
    let eliminate = |candidates: &mut Vec<&Mistake>, input: &F::Input, behaviour: &F::Behaviour| {
        candidates.retain(|candidate| space.predict(candidate, input).as_ref() == Some(behaviour));
        candidates.first().map(drop)
    };
    eliminate(&mut candidates, failing, behaviour)?;
    for input in passed.iter().map(|&index| space.case(index)) {
        eliminate(&mut candidates, &input, &space.right(&input))?;
    }

    let mut examples = vec![failing.clone()];
    let mut pool = (untried..untried + POOL)
        .map(|index| space.case(index))
        .filter(|input| space.is_quick(input));
    let (mut wrong_runs, mut right_runs) = (0, 0);
    loop {
        let agreed = single_explanation(&candidates);
        let mut inputs = Vec::new();
        while inputs.len() < BATCH
            && !(agreed && wrong_runs >= QUOTA && right_runs >= QUOTA)
            && let Some(input) = pool.next()
        {
            let predicted: Option<Vec<_>> =
                candidates.iter().map(|candidate| space.predict(candidate, &input)).collect();
            let Some(predicted) = predicted else { continue };
            let splits = !agreed && predicted.iter().any(|other| *other != predicted[0]);
            let runs =
                if predicted[0] == space.right(&input) { &mut right_runs } else { &mut wrong_runs };
            if splits || *runs < QUOTA {
                *runs += 1;
                inputs.push(input);
            }
        }
        if inputs.is_empty() {
            return (agreed && examples.len() >= FEWEST_EXAMPLES)
                .then(|| (candidates[0], examples));
        }
        let tried: Vec<_> = inputs.par_iter().map(try_on).collect();
        for (input, tried) in inputs.into_iter().zip(tried) {
            let behaviour = match tried {
                Attempt::Passed => space.right(&input),
                Attempt::Failed(behaviour) => behaviour,
                Attempt::Skipped(_) => continue,
                Attempt::Aborted(_) => return None,
            };
            eliminate(&mut candidates, &input, &behaviour)?;
            if behaviour != space.right(&input) {
                examples.push(input);
            }
        }
    }
}

/// Whether the code also agrees with `mistake` on inputs a little simpler than the `smallest` that
/// shows it. Code that has the mistake with another bound goes wrong on one of those.
pub(super) fn fits_at_boundary<F: InputSpace>(
    space: &F,
    try_on: &(dyn Fn(&F::Input) -> Attempt<F::Behaviour> + Sync),
    mistake: &Mistake,
    smallest: &F::Input,
) -> bool {
    let mut nearest = space.simpler(smallest);
    nearest.drain(..nearest.len().saturating_sub(2 * BATCH));
    nearest.par_iter().all(|input| match try_on(input) {
        Attempt::Passed => !space.exposes(mistake, input),
        Attempt::Failed(did) => space.predict(mistake, input).is_none_or(|it| it == did),
        Attempt::Skipped(_) => true,
        Attempt::Aborted(_) => false,
    })
}

/// The smallest input that exposes `mistake` and can be reached from the smaller `examples`.
pub(super) fn smallest_exposing<F: InputSpace>(
    space: &F,
    mistake: &Mistake,
    mut examples: Vec<F::Input>,
) -> Option<F::Input> {
    const STARTS: usize = 4;
    const TRIES: usize = 600;
    examples.sort_by_cached_key(|input| space.weight(input));
    examples.truncate(STARTS);
    let retry = |inputs: &[F::Input]| {
        vec![Retry { failure: space.exposes(mistake, &inputs[0]).then_some(()), hung: false }]
    };
    let shrunk: Vec<_> =
        examples.into_par_iter().map(|it| shrink(space, (it, ()), TRIES, retry).0).collect();
    shrunk.into_iter().min_by_key(|input| space.weight(input))
}

/// Whether the candidates would all be reported alike. A message names any parameter of its mistake.
fn single_explanation(candidates: &[&Mistake]) -> bool {
    candidates.iter().all(|candidate| candidate.message == candidates[0].message)
}

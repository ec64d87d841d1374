//! Which known mistake behaves as the code does. A wrong name is worse than none, so a mistake has
//! to predict every case that was tried, and then more that are chosen to prove it wrong.

use rayon::prelude::*;

use super::chase::{Catch, Chase, NoAttempt};
use super::{Field, Mistake};

/// How many further cases are looked through for ones worth a run.
const POOL: usize = 500;
/// The runs on which the suspects should be wrong, and those on which they should be right.
const QUOTA: usize = 10;
/// The fewest wrong results that a named mistake has predicted.
const FEWEST_EXAMPLES: usize = 3;
/// Runs that go side by side.
const BATCH: usize = 4;

/// The mistake, and the inputs on which the code was seen to make it.
pub(super) fn diagnose<F: Field, D: Send + Sync>(
    chase: &Chase<'_, F, D>,
    catch: &Catch<F::Input, D>,
    passed: &[usize],
    untried: usize,
) -> Option<(&'static Mistake, Vec<F::Input>)> {
    let field = chase.field;
    let mut suspects = field.mistakes();
    let acquit = |suspects: &mut Vec<&Mistake>, input: &F::Input, behaviour: &str| {
        suspects.retain(|suspect| field.predict(suspect, input).as_deref() == Some(behaviour));
        suspects.first().map(drop)
    };
    acquit(&mut suspects, &catch.input, &catch.attempt.behaviour)?;
    for input in passed.iter().map(|&index| field.case(index)) {
        acquit(&mut suspects, &input, &field.right(&input))?;
    }

    let mut examples = vec![catch.input.clone()];
    let mut pool = (untried..untried + POOL)
        .map(|index| field.case(index))
        .filter(|input| field.is_quick(input));
    let (mut wrong_runs, mut right_runs) = (0, 0);
    loop {
        let agreed = one_name(&suspects);
        let mut probes = Vec::new();
        while probes.len() < BATCH
            && !(agreed && wrong_runs >= QUOTA && right_runs >= QUOTA)
            && let Some(input) = pool.next()
        {
            let predicted: Option<Vec<_>> =
                suspects.iter().map(|suspect| field.predict(suspect, &input)).collect();
            let Some(predicted) = predicted else { continue };
            let splits = !agreed && predicted.iter().any(|other| *other != predicted[0]);
            let runs =
                if predicted[0] == field.right(&input) { &mut right_runs } else { &mut wrong_runs };
            if splits || *runs < QUOTA {
                *runs += 1;
                probes.push(input);
            }
        }
        if probes.is_empty() {
            return (agreed && examples.len() >= FEWEST_EXAMPLES).then(|| (suspects[0], examples));
        }
        let tried: Vec<_> = probes.par_iter().map(|input| chase.try_on(input)).collect();
        for (input, tried) in probes.into_iter().zip(tried) {
            let attempt = match tried {
                Ok(attempt) => attempt,
                Err(NoAttempt::Unsupported(_)) => continue,
                Err(NoAttempt::Fatal(_)) => return None,
            };
            acquit(&mut suspects, &input, &attempt.behaviour)?;
            if attempt.behaviour != field.right(&input) {
                examples.push(input);
            }
        }
    }
}

fn one_name(suspects: &[&Mistake]) -> bool {
    suspects.iter().all(|suspect| suspect.name == suspects[0].name)
}

//! Runs scenarios on all threads, with a result that does not depend on how many there are.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::{Case, Tested};

#[derive(Debug, thiserror::Error)]
#[error("threads can't be started: {0}")]
pub(crate) struct ThreadError(#[from] rayon::ThreadPoolBuildError);

/// Does `work` in a pool of this many threads: by default, one for each core.
pub(crate) fn on_threads<T: Send>(
    jobs: Option<NonZeroUsize>,
    work: impl FnOnce() -> T + Send,
) -> Result<T, ThreadError> {
    /// More threads would only cost memory.
    const MOST: usize = 512;
    /// Room for the deepest condition that the limits allow, in a build without optimisation.
    const STACK: usize = 16 << 20;
    let threads = jobs.map_or(0, |jobs| jobs.get().min(MOST));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK).build();
    Ok(pool?.install(work))
}

/// The results are in order, and end with the first that `stops` the run.
pub(super) fn execute<'a>(
    cases: &[Case<'a>],
    test: impl Fn(Case<'a>) -> Tested<'a> + Sync,
    stops: impl Fn(&Tested<'a>) -> bool + Sync,
) -> Vec<Tested<'a>> {
    // Small batches keep one slow scenario from holding up many others.
    let batch = (cases.len() / 256).clamp(1, 32);
    let end = AtomicUsize::new(cases.len());
    let test_one = |(index, case): (usize, &Case<'a>)| {
        let tested = (index < end.load(Relaxed)).then(|| test(*case))?;
        if stops(&tested) {
            end.fetch_min(index + 1, Relaxed);
        }
        Some(tested)
    };
    let results: Vec<_> = cases.par_iter().enumerate().with_max_len(batch).map(test_one).collect();
    results.into_iter().take(end.into_inner()).flatten().collect()
}

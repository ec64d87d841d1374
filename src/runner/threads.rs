//! The pool of threads in which a command works.

use std::num::NonZeroUsize;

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

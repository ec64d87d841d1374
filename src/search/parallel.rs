//! Tries cases side by side, with results that do not depend on the number of threads.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use parking_lot::RwLock;

/// All searches share one lock, so that one of them can have the machine to itself for a run.
#[derive(Default)]
pub(crate) struct RunLock(RwLock<()>);

impl RunLock {
    pub(crate) fn shared<T>(&self, work: impl FnOnce() -> T) -> T {
        let _guard = self.0.read();
        work()
    }

    pub(super) fn alone<T>(&self, work: impl FnOnce() -> T) -> T {
        let _guard = self.0.write();
        work()
    }
}

/// The results of `work` for each number below `count`, in order. After a result that `pauses`,
/// the work goes on only when the next result is asked for.
pub(super) fn in_order<T: Send + Sync>(
    count: usize,
    work: impl Fn(usize) -> T + Sync,
    pauses: impl Fn(&T) -> bool + Sync,
) -> impl Iterator<Item = T> {
    /// How many results are held in memory.
    const STRETCH: usize = 128;
    let mut next = 0;
    let stretch = move || {
        let start = Some(next).filter(|&start| start < count)?;
        let results = up_to_first(STRETCH.min(count - start), |at| work(start + at), &pauses);
        next += results.len();
        Some(results)
    };
    std::iter::from_fn(stretch).flatten()
}

/// The results of `work` for 0, 1, 2 and so on, up to the first that `ends` the list. Threads take
/// the numbers in order, so that little is done in vain.
pub(crate) fn up_to_first<T: Send + Sync>(
    count: usize,
    work: impl Fn(usize) -> T + Sync,
    ends: impl Fn(&T) -> bool + Sync,
) -> Vec<T> {
    let results: Vec<_> = (0..count).map(|_| OnceLock::new()).collect();
    let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(count));
    let take_numbers = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        for number in numbers.take_while(|&number| number < end.load(Relaxed)) {
            if ends(results[number].get_or_init(|| work(number))) {
                end.fetch_min(number + 1, Relaxed);
            }
        }
    };
    rayon::scope(|scope| {
        (1..rayon::current_num_threads().min(count)).for_each(|_| scope.spawn(|_| take_numbers()));
        take_numbers();
    });
    results.into_iter().take(end.into_inner()).filter_map(OnceLock::into_inner).collect()
}

//! A progress bar on standard error, if that is a terminal and the work takes long.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Work that ends sooner shows no bar at all.
const DELAY: Duration = Duration::from_millis(300);
const REDRAW: Duration = Duration::from_millis(100);

pub(super) struct Progress {
    bar: ProgressBar,
    failed: AtomicU64,
}

impl Progress {
    /// Does `work`, which is to call [`advance`](Self::advance) `total` times.
    pub(super) fn during<T>(total: usize, work: impl FnOnce(&Self) -> T) -> T {
        let style = ProgressStyle::with_template("[{wide_bar}] {pos}/{len}{msg} {elapsed}");
        let bar = ProgressBar::with_draw_target(Some(total as u64), ProgressDrawTarget::hidden())
            .with_style(style.expect("the template is valid").progress_chars("=> "));
        if io::stderr().is_terminal() {
            let bar = bar.clone();
            // A bar that has been cleared by then draws nothing more.
            thread::spawn(move || {
                thread::sleep(DELAY);
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(REDRAW);
            });
        }
        let progress = Self { bar, failed: AtomicU64::new(0) };
        let result = work(&progress);
        progress.bar.finish_and_clear();
        result
    }

    pub(super) fn advance_by(&self, steps: usize) {
        self.bar.inc(steps as u64);
    }

    pub(super) fn advance(&self, failed: bool) {
        self.bar.inc(1);
        if failed {
            self.bar.set_message(format!(", {} failed", self.failed.fetch_add(1, Relaxed) + 1));
        }
    }
}

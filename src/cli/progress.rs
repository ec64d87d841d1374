//! A progress bar on standard error, if that is a terminal and the work takes long.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// Work that ends sooner shows no bar at all.
const PATIENCE: Duration = Duration::from_millis(300);
const REDRAW: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(super) struct Progress {
    done: AtomicU64,
    failed: AtomicU64,
}

impl Progress {
    /// Does `work`, which is to call [`advance`](Self::advance) `total` times.
    pub(super) fn during<T>(total: usize, work: impl FnOnce(&Self) -> T) -> T {
        let progress = Self::default();
        if !io::stderr().is_terminal() {
            return work(&progress);
        }
        thread::scope(|scope| {
            let (_working, finished) = mpsc::channel::<()>();
            let progress = &progress;
            scope.spawn(move || {
                progress.draw(total, |wait| {
                    finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout)
                })
            });
            work(progress)
        })
    }

    pub(super) fn advance(&self, failed: bool) {
        self.done.fetch_add(1, Relaxed);
        if failed {
            self.failed.fetch_add(1, Relaxed);
        }
    }

    fn draw(&self, total: usize, still_working_after: impl Fn(Duration) -> bool) {
        if !still_working_after(PATIENCE) {
            return;
        }
        let style = ProgressStyle::with_template("[{wide_bar}] {pos}/{len}{msg} {elapsed}")
            .expect("the template is valid");
        let bar = ProgressBar::new(total as u64).with_style(style.progress_chars("=> "));
        loop {
            bar.set_position(self.done.load(Relaxed));
            bar.set_message(match self.failed.load(Relaxed) {
                0 => String::new(),
                failed => format!(", {failed} failed"),
            });
            if !still_working_after(REDRAW) {
                return bar.finish_and_clear();
            }
        }
    }
}

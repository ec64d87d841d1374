//! What every command works in: the settings and the terminal.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::{Config, Console, Fatal};
use crate::report::draw::{self, Severity};
use crate::runner::Suite;

pub(super) struct Project {
    pub config: Config,
    pub console: Console,
}

impl Project {
    /// The paths that were typed, else those of the settings, else the current directory.
    pub(super) fn paths(&self, typed: &[PathBuf]) -> Vec<PathBuf> {
        let given = [typed, &self.config.paths].into_iter().find(|paths| !paths.is_empty());
        given.map_or_else(|| vec![PathBuf::from(".")], <[_]>::to_vec)
    }

    /// Reads and checks the files under the paths, and shows their warnings.
    pub(super) fn load(&self, typed: &[PathBuf]) -> Suite {
        let suite = Suite::load(&self.paths(typed), &self.config.root);
        self.console.remark(|screen| {
            suite.files.iter().for_each(|file| draw::diagnostics(screen, file, Severity::Warning))
        });
        suite
    }
}

/// Does `work` with this many threads at its service: by default, one for each core.
pub(super) fn with_threads<T: Send>(
    jobs: Option<NonZeroUsize>,
    work: impl FnOnce() -> Result<T, Fatal> + Send,
) -> Result<T, Fatal> {
    /// More would only cost memory.
    const MOST: usize = 512;
    /// Room for the deepest condition that the limits allow, in a build without optimisation.
    const STACK: usize = 16 << 20;
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(jobs.map_or(0, |jobs| jobs.get().min(MOST)))
        .stack_size(STACK)
        .build();
    pool.map_err(|error| format!("threads can't be started: {error}"))?.install(work)
}

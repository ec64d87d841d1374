//! What every command works in: the settings and the terminal.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::{Config, Console, Fatal};
use crate::report::draw::{self, Severity};
use crate::runner::{self, Suite};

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

pub(super) fn with_threads<T: Send>(
    jobs: Option<NonZeroUsize>,
    work: impl FnOnce() -> Result<T, Fatal> + Send,
) -> Result<T, Fatal> {
    runner::on_threads(jobs, work)?
}

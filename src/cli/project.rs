//! What every command works in: the settings and the terminal.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::{Config, Console, Fatal};
use crate::report::human;
use crate::runner::{self, Suite, Warning};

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

    /// Reads and checks the files under the paths.
    pub(super) fn suite(&self, typed: &[PathBuf]) -> Suite {
        Suite::load(&self.paths(typed), &self.config.root)
    }

    pub(super) fn warnings<'a>(&self, suite: &'a Suite) -> Vec<Warning<'a>> {
        let tables = self.config.plays.misspelt(suite.cases().map(|case| case.scenario.game()));
        let tables = tables.into_iter().map(Warning::OfRun);
        tables.chain(suite.warnings(self.config.file.as_deref())).collect()
    }

    /// The suite, after showing its warnings. For a command that has no report to put them in.
    pub(super) fn load(&self, typed: &[PathBuf]) -> Suite {
        let suite = self.suite(typed);
        self.console.remark(|screen| human::warnings(screen, &self.warnings(&suite)));
        suite
    }
}

pub(super) fn with_threads<T: Send>(
    jobs: Option<NonZeroUsize>,
    work: impl FnOnce() -> Result<T, Fatal> + Send,
) -> Result<T, Fatal> {
    runner::on_threads(jobs, work)?
}

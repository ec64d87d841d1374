//! What every command works in: the settings and the terminal.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::setting_flags::Words;
use super::{Console, Fatal};
use crate::engine::Launcher;
use crate::judge::program::Toolchains;
use crate::model::Playable;
use crate::report::{draw, human};
use crate::runner::{self, Case, Suite};
use crate::search::tour::Tour;
use crate::settings::Settings;

#[derive(Default)]
pub(super) struct Project {
    pub settings: Settings,
    pub toolchains: Toolchains,
    /// The flags that the settings added to the command line.
    pub added: Words,
    pub console: Console,
}

impl Project {
    pub(super) fn is_from_settings(&self, flag: &str) -> bool {
        self.added.contains_key(flag)
    }

    /// The folder that the value of a flag is relative to.
    pub(super) fn home_of(&self, flag: &str) -> PathBuf {
        match self.is_from_settings(flag) {
            true => self.settings.root.clone(),
            false => std::env::current_dir().unwrap_or_default(),
        }
    }

    /// The paths that were typed, else those of the settings, else the current directory.
    pub(super) fn paths(&self, typed: &[PathBuf]) -> Vec<PathBuf> {
        let given = [typed, &self.settings.paths].into_iter().find(|paths| !paths.is_empty());
        given.map_or_else(|| vec![PathBuf::from(".")], <[_]>::to_vec)
    }

    /// Reads and checks the files under the paths.
    pub(super) fn suite(&self, typed: &[PathBuf]) -> Suite {
        Suite::load(&self.paths(typed), &self.settings.root)
    }

    /// The suite, after showing its warnings. For a command that has no report to put them in.
    pub(super) fn load(&self, typed: &[PathBuf]) -> Suite {
        let suite = self.suite(typed);
        self.console.remark(|screen| human::warnings(screen, &suite.warnings(&self.settings)));
        suite
    }

    /// Shows the errors of the suite, and fails if it has any.
    pub(super) fn require_valid(&self, suite: &Suite) -> Result<(), Fatal> {
        self.show_errors(suite);
        let Some(file) = suite.invalid().next() else { return Ok(()) };
        Err(format!("{} has errors", file.name).into())
    }

    /// A tour of each game that the `cases` play, within its table.
    pub(super) fn tours(
        &self,
        cases: &[Case<'_>],
        engine: &dyn Launcher,
        seed: u64,
        games: Option<usize>,
    ) -> Vec<Tour> {
        let mut suite: Vec<_> = cases.iter().map(|it| (it.file, it.scenario)).collect();
        suite.sort_by_key(|it| &it.1.game().name);
        let tours = suite.chunk_by(|a, b| a.1.game().name == b.1.game().name).map(|suite| {
            let game = suite[0].1.game();
            let playable = Playable::of(self.settings.plays.of(game));
            Tour::new(&game.name, playable, suite, engine, seed, games)
        });
        tours.collect()
    }

    pub(super) fn show_errors(&self, suite: &Suite) {
        self.console.remark(|screen| suite.invalid().for_each(|file| draw::errors(screen, file)));
    }
}

pub(super) fn with_threads<T: Send>(
    jobs: Option<NonZeroUsize>,
    work: impl FnOnce() -> Result<T, Fatal> + Send,
) -> Result<T, Fatal> {
    runner::on_threads(jobs, work)?
}

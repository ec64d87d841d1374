//! Runs scenarios on an engine that is written in Rust.

#[cfg(feature = "harness")]
mod harness;
mod report;

use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

pub use crate::interpreter::Status;
pub use report::{Failure, Report, ScenarioResult};

use crate::capabilities::{Tables, Tester};
use crate::check::Scenario;
use crate::engine::{Backend, Link, RustEngines};
use crate::games::{declared, game2048, snake};
use crate::interpreter::{Interpreter, Outcome, SkipCause};
use crate::model::{EngineError, Limits};
use crate::paths::canonical;
use crate::report::draw::Screen;
use crate::report::human::{self, Detail};
use crate::runner::Warning;
use crate::runner::{self, About, Case, Gate, Suite, UnderTest, Verdict};
use crate::search::random;
use crate::settings::Settings;

/// Plays scenario files on your engines.
///
/// The built-in engines play no part: a scenario of a game that you gave no engine for is skipped, and
/// a check that needs a search (`best`, and 2048's `answer`) is not tried. A panic in your engine fails
/// that scenario. A declined scenario fails the run, unless `scn.toml` accounts for it.
pub struct Runner {
    path: PathBuf,
    engines: RustEngines,
}

impl Runner {
    /// For one `.scn` file, or all of them under a folder.
    ///
    /// Of the nearest `scn.toml` at or above `path`, or else the current directory, only the
    /// `[plays.GAME]` tables, `strict` and `max-skipped` are obeyed. Here `max-skipped` counts only the
    /// engine's own skips.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), engines: RustEngines::default() }
    }

    /// Plays the scenarios of 2048 on the engines that `start` makes, one for each game.
    #[must_use]
    pub fn game2048<E: game2048::Engine + 'static>(
        mut self,
        start: impl Fn(&game2048::Setup) -> Result<E, EngineError> + Send + Sync + 'static,
    ) -> Self {
        self.engines.add("2048", move |setup| game2048::start_rust(setup, &start));
        self
    }

    /// Plays the scenarios of Snake on the engines that `start` makes, one for each game.
    #[must_use]
    pub fn snake<E: snake::Engine + 'static>(
        mut self,
        start: impl Fn(&snake::Setup) -> Result<E, EngineError> + Send + Sync + 'static,
    ) -> Self {
        self.engines.add("snake", move |setup| snake::start_rust(setup, &start));
        self
    }

    /// Plays the scenarios of the game that the files declare with this `name` on the engines that
    /// `start` makes, one for each game.
    #[must_use]
    pub fn declared<E: declared::Engine + 'static>(
        mut self,
        name: impl Into<String>,
        start: impl Fn(&declared::Setup) -> Result<E, EngineError> + Send + Sync + 'static,
    ) -> Self {
        self.engines.add(&name.into(), move |setup| declared::start_rust(setup, &start));
        self
    }

    /// Runs all scenarios, on all cores.
    ///
    /// # Errors
    ///
    /// If a scenario fails or ends in an error, if a file is invalid, or if no scenario could be
    /// tried. Either way the report is what `scn run` would print. Nobody reads the report of a pass,
    /// so its warnings go to standard error too.
    pub fn run(&self) -> Result<Report, Report> {
        runner::on_threads(None, || self.run_all()).map_err(Report::of_error)?
    }

    fn run_all(&self) -> Result<Report, Report> {
        let settings = self.settings().map_err(Report::of_error)?;
        let started = Instant::now();
        let gate = Gate { max_skipped: settings.max_skipped, ..Gate::default() };
        let suite = Suite::load(std::slice::from_ref(&self.path), &root());
        let about = About::new(UnderTest::Rust, &settings);
        let play = |case: Case<'_>| self.test(case.scenario, &settings.plays);
        let mut run = gate.run(&suite, &gate.cases(&suite), &settings, about, play, |_| false);
        if settings.is_strict() {
            run.refuse_warnings();
        }
        run.elapsed = started.elapsed();

        let (mut text, mut screen) = (Vec::new(), Screen::new(false, Screen::USUAL_WIDTH));
        human::warnings(&mut screen, &run.warnings);
        human::problems(&mut screen, &run);
        human::write(&mut text, &run, screen, Detail::Normal).expect("memory can be written to");
        let report = Report::new(String::from_utf8_lossy(&text).into_owned(), &run);
        if run.verdict() != Verdict::Success {
            return Err(report);
        }
        warn(&run.warnings);
        Ok(report)
    }

    /// The settings that are nearest to the scenarios, or else to the current directory.
    fn settings(&self) -> Result<Settings, String> {
        let mut places = canonical(&self.path).into_iter().chain([root()]);
        let found = places.find_map(|place| Settings::nearest(&place).transpose());
        found.transpose().map(Option::unwrap_or_default).map_err(|why| format!("error: {why}"))
    }

    fn test(&self, scenario: &Scenario, plays: &Tables) -> Outcome {
        let game = scenario.game();
        if scenario.skip.is_none() && !self.engines.has(&game.name) {
            return Outcome::Skipped(format!("no engine was given for {game}"), SkipCause::User);
        }
        let table = plays.of(game);
        let engine = Backend::users(Link::Rust(&self.engines), table);
        random::test(&Tester::new(Interpreter::new(engine, Limits::default()), table), scenario)
    }
}

impl fmt::Debug for Runner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner").field("path", &self.path).finish_non_exhaustive()
    }
}

/// Writes to standard error itself, since a test that passes would swallow `eprint!`.
fn warn(warnings: &[Warning<'_>]) {
    _ = io::stderr()
        .write_all(Screen::plain(|screen| human::warnings(screen, warnings)).as_bytes());
}

/// Ids are relative to the current directory, which in a test is that of the package.
fn root() -> PathBuf {
    canonical(".").unwrap_or_default()
}

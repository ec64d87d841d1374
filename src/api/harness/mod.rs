//! Makes each scenario a test of its own, for `cargo test` and `cargo nextest`.

mod arguments;

use std::collections::HashSet;
use std::process::{Command, ExitCode, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;
use std::{env, slice, thread};

use libtest_mimic::{Completion, Failed, Trial};

use super::{Runner, root, warn};
use crate::check::Scenario;
use crate::report::items::{Item, ItemStatus};
use crate::runner::{self, Case, Gate, Suite, Tested, Warning};
use crate::settings::Settings;
use crate::text::{composed, printable};
use arguments::Filters;

/// The name of the failing test that stands for a suite in which nothing can run.
const EMPTY: &str = "the suite has a scenario that runs";
/// The name of the failing test that stands for the warnings of a suite, under `strict`.
const WARNED: &str = "the suite has no warning";
/// Stands in for each test that the filters leave out, so that it is counted. No id has such a name.
const FILTERED_OUT: &str = "\0";
/// Set for the process that finds out which scenarios the engine can't try. It prints their names,
/// each after this word.
const REHEARSAL: &str = "SCN_REHEARSAL";
const LONGEST_REHEARSAL: Duration = Duration::from_secs(30);

impl Runner {
    /// The `main` of a test target that has `harness = false`. Needs the feature `harness`.
    ///
    /// Each scenario is a test, named by its id. A scenario that is skipped or can't be tried is
    /// ignored. A scenario that the engine itself skips is a failing test, unless `max-skipped`
    /// in `scn.toml` accepts it. An invalid file is a failing test, and so is a suite in which nothing runs.
    pub fn test_main(self) -> ExitCode {
        let (mut arguments, filters) = arguments::parse(env::args());
        arguments.skip.push(FILTERED_OUT.to_owned());
        // nextest names one test, and would take "no ignored test has that name" for a pass.
        if under_nextest() && !arguments.list {
            (arguments.ignored, arguments.include_ignored) = (false, true);
        }
        let settings = match self.settings() {
            Ok(settings) => settings,
            Err(error) => {
                eprintln!("{error}");
                return ExitCode::FAILURE;
            }
        };
        let suite =
            runner::on_threads(None, || self.load(&filters)).expect("a test can start threads");
        let tests = Arc::new(Tests { runner: self, settings, suite, skips: 0.into() });
        if env::var_os(REHEARSAL).is_some() {
            tests.rehearse();
            return ExitCode::SUCCESS;
        }
        if !arguments.list && only_scenario(&filters).is_none() {
            tests.warn(&filters);
        }
        let untried = if arguments.list { untried_in_rehearsal() } else { HashSet::new() };
        let trials = tests.trials(&untried, &filters).into_iter().map(|trial| {
            if filters.admit(trial.name()) { trial } else { Trial::test(FILTERED_OUT, || Ok(())) }
        });
        let conclusion = libtest_mimic::run(&arguments, trials.collect());

        let whole = !arguments.list
            && !arguments.bench
            && conclusion.num_filtered_out == 0
            && filters.wanted.is_empty();
        if whole && conclusion.num_ignored > 0 && conclusion.num_passed + conclusion.num_failed == 0
        {
            eprintln!("error: {}", tests.nothing_ran());
            return ExitCode::FAILURE;
        }
        conclusion.exit_code()
    }

    /// nextest starts a process for each test, so one test must not cost the whole suite's parsing.
    fn load(&self, filters: &Filters) -> Suite {
        let wanted = |file: &str| {
            only_scenario(filters).is_none_or(|test| {
                test.strip_prefix(&*composed(&printable(file)))
                    .is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
            })
        };
        Suite::load_some(slice::from_ref(&self.path), &root(), wanted, &|_| {})
    }
}

/// What the tests share.
struct Tests {
    runner: Runner,
    settings: Settings,
    suite: Suite,
    /// How many skips the engine has caused.
    skips: AtomicUsize,
}

impl Tests {
    fn trials(self: &Arc<Self>, untried: &HashSet<String>, filters: &Filters) -> Vec<Trial> {
        let failing =
            |name: &str, why: String| Trial::test(printable(name), move || Err(why.into()));
        let invalid = self.suite.invalid();
        let mut trials: Vec<_> =
            invalid.map(|file| failing(&file.name, Item::Invalid(file).details())).collect();
        for (file_index, file) in
            self.suite.files.iter().enumerate().filter(|(_, it)| it.is_valid())
        {
            for (index, scenario) in file.scenarios.iter().enumerate() {
                let name = name(&Case { file, scenario });
                let ignored = scenario.skip.is_some() || untried.contains(&name);
                let tests = Arc::clone(self);
                let play = move || {
                    let file = &tests.suite.files[file_index];
                    // A skipped scenario gets here only if ignored tests were asked for.
                    let scenario = &Scenario { skip: None, ..file.scenarios[index].clone() };
                    tests.completion(Case { file, scenario })
                };
                trials.push(Trial::ignorable_test(name, play).with_ignored_flag(ignored));
            }
        }
        if trials.iter().all(Trial::has_ignored_flag)
            || only_test(filters) == Some(EMPTY) && under_nextest()
        {
            trials.push(failing(EMPTY, self.nothing_ran()));
        }
        if self.settings.is_strict()
            && only_scenario(filters).is_none()
            && !self.suite.warnings(&self.settings).is_empty()
        {
            trials.push(failing(WARNED, "`strict` in scn.toml allows no warning".to_owned()));
        }
        trials
    }

    /// Shows the warnings of the suite, and names each invalid file whose failing test is left out.
    fn warn(&self, filters: &Filters) {
        let mut warnings = self.suite.warnings(&self.settings);
        for file in self.suite.invalid().filter(|file| !filters.admit(&file.name)) {
            warnings.push(Warning::OfRun(format!(
                "{} has errors, so no filter finds its scenarios",
                file.name
            )));
        }
        warn(&warnings);
    }

    /// Prints the scenarios that can't be tried. If the engine hangs, the rehearsal ends early, and the
    /// scenario's own test shows the hang.
    fn rehearse(&self) {
        thread::spawn(|| {
            thread::sleep(LONGEST_REHEARSAL);
            std::process::exit(1);
        });
        for case in self.suite.cases().filter(|&case| self.is_ignored(&self.test(case))) {
            println!("\n{REHEARSAL} {}", name(&case));
        }
    }

    fn test<'a>(&self, case: Case<'a>) -> Tested<'a> {
        Tested::new(case, self.runner.test(case.scenario, &self.settings.plays))
    }

    /// Counts a skip that the engine caused, and returns its remedy if `max-skipped` has no room for it.
    fn refused_skip(&self, tested: &Tested<'_>) -> Option<String> {
        let remedy = Gate::default().untested(slice::from_ref(tested)).pop()?;
        (self.skips.fetch_add(1, Relaxed) >= self.settings.max_skipped.unwrap_or(0))
            .then_some(remedy)
    }

    fn is_ignored(&self, tested: &Tested<'_>) -> bool {
        !tested.ran() && self.refused_skip(tested).is_none()
    }

    fn completion(&self, case: Case<'_>) -> Result<Completion, Failed> {
        let tested = self.test(case);
        let item = Item::Tested(&tested);
        if let Some(remedy) = self.refused_skip(&tested) {
            let advice = "`max-skipped` in scn.toml says how many such skips are accepted";
            return Err(format!("{}{remedy}. {advice}.", item.details()).into());
        }
        match tested.warning() {
            Some(warning) if self.settings.is_strict() => return Err(warning.into()),
            warning => warn(warning.as_slice()),
        }
        match item.status() {
            ItemStatus::Passed => Ok(Completion::Completed),
            // To nextest, a test that ends without failing has passed.
            ItemStatus::Skipped if under_nextest() => {
                Err(format!("could not be tried: {}", item.details()).into())
            }
            ItemStatus::Skipped => Ok(Completion::ignored_with(item.details().trim_end())),
            _ => Err(item.details().into()),
        }
    }

    fn nothing_ran(&self) -> String {
        Gate::default().nothing_ran(&self.suite, self.suite.cases().count())
    }
}

/// nextest learns only from the listing which tests are ignored, and only playing a scenario shows
/// whether the engine can try it. Another process plays them, so that what the engine prints, or
/// a crash, can't spoil the listing.
fn untried_in_rehearsal() -> HashSet<String> {
    let rehearsal = env::current_exe()
        .and_then(|tests| Command::new(tests).env(REHEARSAL, "1").stdin(Stdio::null()).output());
    let printed = rehearsal.map(|output| output.stdout).unwrap_or_default();
    let printed = String::from_utf8_lossy(&printed);
    printed
        .lines()
        .filter_map(|line| Some(line.strip_prefix(REHEARSAL)?.strip_prefix(' ')?.to_owned()))
        .collect()
}

/// The name of the test, if exactly one was asked for.
fn only_test(filters: &Filters) -> Option<&str> {
    match filters.wanted.as_slice() {
        [name] if filters.exact => Some(name),
        _ => None,
    }
}

/// As [`only_test`], unless that test is about the whole suite.
fn only_scenario(filters: &Filters) -> Option<&str> {
    only_test(filters).filter(|name| ![EMPTY, WARNED].contains(name))
}

fn name(case: &Case<'_>) -> String {
    printable(&case.id()).into_owned()
}

fn under_nextest() -> bool {
    env::var_os("NEXTEST").is_some()
}

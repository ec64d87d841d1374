//! Finds files, selects their scenarios, and runs them in parallel but reports them in order.

mod about;
#[cfg(feature = "cli")]
mod baseline;
mod change;
mod discover;
#[cfg(feature = "cli")]
mod early;
#[cfg(feature = "cli")]
mod engine;
mod execute;
mod overlooked;
mod run;
#[cfg(feature = "cli")]
mod select;
mod suite;
#[cfg(feature = "cli")]
pub(crate) mod trace;
mod warning;

pub(crate) use about::{About, UnderTest};
pub(crate) use change::{Change, Gone, GoneScenario};
pub(crate) use execute::{execute, on_threads};
pub(crate) use overlooked::nearest_settings;
pub(crate) use run::{Problem, Run, Tested, Verdict};
pub(crate) use suite::{Case, Suite};
pub(crate) use warning::Warning;
#[cfg(feature = "cli")]
pub(crate) use {
    baseline::{Baseline, BaselineError, REPORT_VERSION},
    discover::{Origin, absolute, discover, is_scenario_file, relative, shown},
    early::play_early,
    engine::Engine,
    execute::ThreadError,
    overlooked::SETTINGS_FILE,
    run::Summary,
    select::{Selection, Shard},
};

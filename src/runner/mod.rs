//! Finds files, selects their scenarios, and runs them in parallel but reports them in order.

mod about;
mod baseline;
mod discover;
#[cfg(feature = "cli")]
mod engine;
mod execute;
mod overlooked;
mod run;
mod select;
mod suite;
#[cfg(feature = "cli")]
pub(crate) mod trace;
mod warning;

pub(crate) use about::{About, UnderTest};
pub(crate) use baseline::{Baseline, BaselineError, Change, REPORT_VERSION, Recorded};
pub(crate) use discover::{Origin, absolute, discover, is_scenario_file, relative, shown};
#[cfg(feature = "cli")]
pub(crate) use engine::Engine;
pub(crate) use execute::{ThreadError, execute, on_threads};
pub(crate) use overlooked::{SETTINGS_FILE, nearest_settings};
pub(crate) use run::{Gone, Problem, Run, Summary, Tested, Verdict};
pub(crate) use select::{Selection, Shard};
pub(crate) use suite::{Case, Suite};
pub(crate) use warning::Warning;

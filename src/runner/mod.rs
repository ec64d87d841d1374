//! Finds files, selects their scenarios, and runs them in parallel but reports them in order.

mod baseline;
mod discover;
mod execute;
mod run;
mod select;
mod suite;

pub(crate) use baseline::{Baseline, Change, REPORT_VERSION, Recorded};
pub(crate) use discover::{Origin, absolute, discover, is_scenario_file, relative};
pub(crate) use execute::{execute, on_threads};
pub(crate) use run::{Gone, Problem, Run, Summary, Tested, Verdict};
pub(crate) use select::{Selection, Shard};
pub(crate) use suite::{Case, Suite};

//! Finds files, selects their scenarios, and runs them in parallel but reports them in order.

mod about;
mod ahead;
mod baseline;
mod discover;
mod early;
mod engine;
mod gate;
mod overlooked;
mod run;
mod select;
mod skips;
mod suite;
mod threads;
pub(crate) mod trace;
mod warning;
mod wire;

pub(crate) use about::{About, UnderTest};
pub(crate) use ahead::PlayedAhead;
pub(crate) use baseline::{Baseline, Change, REPORT_VERSION, Recorded};
pub(crate) use discover::{absolute, discover, is_scenario_file, relative, shown};
pub(crate) use early::play_early;
pub(crate) use engine::Engine;
pub(crate) use gate::Gate;
pub(crate) use run::{Problem, Run, Summary, Tested, Verdict};
pub(crate) use select::{Selection, Shard};
pub(crate) use skips::EngineSkips;
pub(crate) use suite::{Case, Suite};
pub(crate) use threads::{ThreadError, on_threads};
pub(crate) use warning::Warning;

//! Finds files, selects their scenarios, and runs them in parallel but reports them in order.

mod discover;
mod run;
mod select;
mod suite;

pub(crate) use discover::{Found, Origin, discover, is_scenario_file, relative};
pub(crate) use run::{Run, Summary, Tested, execute};
pub(crate) use select::Selection;
pub(crate) use suite::{Case, Suite};

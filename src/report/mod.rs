//! Every report. Those of `scn run` have a file for each format, and are all made from one
//! [`Run`](crate::runner::Run). [`findings`] has those of the searches, and [`draw`] their pictures.

pub(crate) mod draw;
#[cfg(feature = "cli")]
pub(crate) mod findings;
#[cfg(feature = "cli")]
pub(crate) mod github;
#[cfg(feature = "cli")]
pub(crate) mod html;
pub(crate) mod human;
pub(crate) mod items;
pub(crate) mod json;
#[cfg(feature = "cli")]
pub(crate) mod junit;
#[cfg(feature = "cli")]
pub(crate) mod markdown;
pub(crate) mod tap;
#[cfg(feature = "cli")]
pub(crate) mod trace;

/// Errors and warnings that are shown for one file. The rest are counted.
const MOST_DIAGNOSTICS: usize = 20;

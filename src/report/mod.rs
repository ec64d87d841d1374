//! One file for each format, all fed the same [`Run`](crate::runner::Run).

pub(crate) mod draw;
#[cfg(feature = "cli")]
pub(crate) mod findings;
#[cfg(feature = "cli")]
pub(crate) mod github;
#[cfg(feature = "cli")]
pub(crate) mod html;
pub(crate) mod human;
pub(crate) mod items;
#[cfg(feature = "cli")]
pub(crate) mod json;
#[cfg(feature = "cli")]
pub(crate) mod junit;
#[cfg(feature = "cli")]
pub(crate) mod markdown;
#[cfg(feature = "cli")]
pub(crate) mod tap;
#[cfg(feature = "cli")]
pub(crate) mod trace;
pub(crate) mod wording;

/// Errors and warnings that are shown for one file. The rest are counted.
const MOST_DIAGNOSTICS: usize = 20;

//! One file for each format, all fed the same [`Run`](crate::runner::Run).

pub(crate) mod draw;
pub(crate) mod github;
#[cfg(feature = "cli")]
pub(crate) mod html;
pub(crate) mod human;
pub(crate) mod items;
pub(crate) mod json;
pub(crate) mod junit;
pub(crate) mod markdown;
pub(crate) mod tap;
#[cfg(feature = "cli")]
pub(crate) mod trace;
pub(crate) mod wording;

/// Errors and warnings that are shown for one file. The rest are counted.
const MOST_DIAGNOSTICS: usize = 20;

//! Rewrites scenario files: `--update`, the formatter, and the recordings of `scn play`.

pub(crate) mod diff;
mod format;
mod layout;
pub(crate) mod record;
mod save;
mod update;

pub(crate) use format::format;
pub(crate) use save::{SaveError, encode, rewrite, save};
pub(crate) use update::{Edit, Update, update};

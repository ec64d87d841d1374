//! Rewrites scenario files: `--update` and the formatter. Only [`save`] touches the disk.

pub(crate) mod diff;
mod format;
mod layout;
mod save;
mod update;

pub(crate) use format::format;
pub(crate) use save::{SaveError, encode, save};
pub(crate) use update::{Edit, Update, update};

//! The HTML pages of a run, a search and a class. Each is one file that needs no network. All that a page
//! says is in its markup, so it reads well where scripts are forbidden.

pub(crate) mod cards;
pub(crate) mod class;
mod failure;
mod listing;
mod page;
mod replay;
mod run;

pub(crate) use run::{FRAMES, write};

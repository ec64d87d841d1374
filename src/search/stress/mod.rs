//! The search for games in which an engine is wrong.

mod generated;
mod odds;
mod own_loop;
mod saved;
mod toured;

pub(crate) use generated::Stress;
pub(crate) use toured::Toured;

//! The games that the search plays on one engine, and keeps to hold other engines to.
//!
//! A declared game is played on from the positions of its suite, and then from whatever was new.
//! A built-in game has generated games.

mod difference;
mod guide;
mod news;
mod plan;
mod rounds;
mod vary;
mod walk;

pub(crate) use rounds::Tour;
pub(crate) use walk::Trace;

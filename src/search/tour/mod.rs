//! A tour is the games that the search plays on one engine, and keeps to replay on other engines.
//!
//! In a declared game they go on from the positions of the suite, and then from any game that
//! showed something new. In a built-in game they are generated.

mod difference;
mod guide;
mod news;
mod plan;
mod rounds;
mod vary;
mod walk;

pub(crate) use rounds::Tour;
pub(crate) use walk::Trace;

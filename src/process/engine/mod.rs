//! An engine in a process of its own, which speaks JSON Lines.

mod child;
mod pool;

pub(crate) use pool::Pool;

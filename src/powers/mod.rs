//! The optional traits of a built-in game. If a game lacks the trait that a command needs, the
//! command says so.

pub(crate) mod judge;
pub(crate) mod probe;
pub(crate) mod real_loop;

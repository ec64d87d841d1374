//! The optional powers of a game whose rules scn knows. A command that needs one says so if the
//! game lacks it.

mod generator;
pub(crate) mod judge;
pub(crate) mod probe;
pub(crate) mod real_loop;

pub(crate) use generator::Generator;

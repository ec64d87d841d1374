//! Solutions to a judge's problem, and the judge's test files.

pub(crate) mod cases;
pub(crate) mod class;
pub(crate) mod program;

//! Solutions to a judge's problem, and the judge's test files.

pub(crate) mod cases;
pub(crate) mod class;
pub(crate) mod inputs;
mod plan;
pub(crate) mod program;
pub(crate) mod solution;
#[cfg(test)]
mod tests;

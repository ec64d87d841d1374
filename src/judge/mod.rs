//! Everything about a judge's problem, in which a program reads one input and prints one number.
//! Only the command line and the fuzzer use this module.
//!
//! - [`cases`] reads test files and pasted cases, and finds the input of a scenario.
//! - [`program`] compiles a source, and runs it within the judge's limits.
//! - [`inputs`] lists the inputs to try, with their right and wrong answers.
//! - [`solution`] searches those inputs for one that a program fails on, and explains it.
//! - [`class`] finds the solutions in a folder.

pub(crate) mod cases;
pub(crate) mod class;
pub(crate) mod inputs;
pub(crate) mod program;
pub(crate) mod solution;
#[cfg(test)]
mod tests;

//! All that serves a judge's problem, in which a program reads one input and prints one number.
//! Only the command line and the fuzzer use it.
//!
//! | Module | Job | Command |
//! | --- | --- | --- |
//! | [`cases`] | Reads test files and pasted cases, and finds the input of a scenario | `import`, `export` |
//! | [`program`] | Compiles a source, and runs it within the judge's limits | `run --program`, `judge` |
//! | [`inputs`] | Lists the inputs to try, with their right and wrong answers | `judge`, `mutants` |
//! | [`solution`] | Searches those inputs for one that a program fails on, and explains it | `judge` |
//! | [`class`] | Finds the solutions in a folder | `judge` |

pub(crate) mod cases;
pub(crate) mod class;
pub(crate) mod inputs;
mod plan;
pub(crate) mod program;
pub(crate) mod solution;
#[cfg(test)]
mod tests;

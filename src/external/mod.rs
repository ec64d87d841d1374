//! Other people's code and data: judge solutions, engines, and the judge's test files.

pub(crate) mod cases;
mod excerpt;
mod process;
pub(crate) mod program;

pub(crate) use process::CommandLine;

//! Runs `.scn` files: scenarios for 2048 and Snake.

#[doc(hidden)]
pub mod cli;
mod games;
mod interpreter;
mod report;
mod runner;
mod scenario;
mod syntax;
mod text;

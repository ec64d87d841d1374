//! Runs `.scn` files: scenarios for 2048 and Snake.

#[doc(hidden)]
pub mod cli;
mod edit;
mod external;
mod files;
mod games;
mod hunt;
mod interpreter;
mod lsp;
mod report;
mod runner;
mod scenario;
mod syntax;
mod text;

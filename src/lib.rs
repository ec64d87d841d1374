//! Runs `.scn` files, scenarios for games on a grid, on a game engine of your own.
//!
//! Implement [`game2048::Engine`], [`snake::Engine`] or, for any other game on a grid,
//! [`declared::Engine`], and hand a [`Runner`] the function that starts a game:
//!
//! ```
//! use scn_runner::{Cell, Direction, EngineError, Runner, game2048};
//!
//! /// An engine that has not learnt to slide yet.
//! struct Game(Vec<Vec<u64>>);
//!
//! impl game2048::Engine for Game {
//!     fn slide(&mut self, _: Direction) -> Result<(), EngineError> {
//!         Ok(())
//!     }
//!
//!     fn place(&mut self, cell: Cell, tile: u64) -> Result<(), EngineError> {
//!         self.0[cell.row - 1][cell.col - 1] = tile;
//!         Ok(())
//!     }
//!
//!     fn tile(&self, cell: Cell) -> u64 {
//!         self.0[cell.row - 1][cell.col - 1]
//!     }
//! }
//!
//! let runner = Runner::new("scenarios/2048/merging.scn")
//!     .game2048(|setup| Ok(Game(setup.rows().map(<[u64]>::to_vec).collect())));
//! let report = runner.run().unwrap_err();
//! assert!(report.to_string().contains("cells differ"));
//! ```
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `harness` | `Runner::test_main`, which makes each scenario a test of its own |
//! | `cli` | The `scn` binary |
//!
//! Both are on by default.

// Without the command line, the parts of shared modules that only it calls are unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod api;
mod capabilities;
mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod edit;
mod engine;
mod excerpt;
#[cfg(feature = "cli")]
mod files;
#[cfg(all(feature = "cli", any(test, fuzzing)))]
pub mod fuzz;
mod games;
mod hash;
mod interpreter;
#[cfg(feature = "cli")]
mod judge;
#[cfg(feature = "cli")]
mod lsp;
mod model;
mod panics;
mod paths;
mod powers;
mod printer;
#[cfg(feature = "cli")]
mod process;
mod report;
mod runner;
mod search;
mod settings;
mod syntax;
mod text;
mod wording;

pub use api::{Failure, Report, Runner, ScenarioResult, Status};
pub use games::{declared, game2048, snake};
pub use model::{Cell, Direction, EngineError, EngineValue, Size};

//! What all games share: grids, pictures, values, a game's description, and the traits that a game
//! implements. Nothing here names a game or knows of scenario files.

mod budget;
mod chance;
mod declared;
mod engine;
mod fault;
mod grid;
pub(crate) mod input;
#[cfg(feature = "cli")]
pub(crate) mod judge;
mod picture;
mod plays;
#[cfg(feature = "cli")]
pub(crate) mod probe;
#[cfg(feature = "cli")]
pub(crate) mod protocol;
mod reading;
#[cfg(feature = "cli")]
pub(crate) mod real_loop;
pub(crate) mod rng;
pub(crate) mod script;
mod session;
pub(crate) mod shrink;
mod spec;
pub(crate) mod steering;
mod transform;
#[cfg(feature = "cli")]
pub(crate) mod unsent;
mod value;

pub(crate) use budget::{Budget, Limits};
pub(crate) use chance::{Chance, SPAWN, free_cell};
pub use declared::EngineValue;
pub(crate) use declared::{FirstValues, reported};
#[cfg(feature = "cli")]
pub(crate) use engine::Mistake;
pub(crate) use engine::{Backend, RustEngines};
pub use fault::EngineError;
pub(crate) use fault::{ErrorKind, Fault, guard, still_given};
pub use grid::{Cell, Direction, Size};
pub(crate) use grid::{Grid, Turn};
pub(crate) use picture::{Mark, MarkRules, Picture};
pub(crate) use plays::{Bound, Limit, LimitSpec, Plays, Sizes, Spawns};
pub(crate) use reading::*;
pub(crate) use session::{Action, Session, Setup};
pub(crate) use spec::*;
pub(crate) use transform::{Orientation, Transform};
pub(crate) use value::{Type, Value, Words};

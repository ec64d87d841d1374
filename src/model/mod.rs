//! What all games share: grids, pictures, values, a game's description, and the traits that a game
//! implements. Nothing here names a game or knows of scenario files.

mod budget;
mod capabilities;
mod chance;
mod declared;
mod engine;
mod fault;
mod grid;
pub(crate) mod input;
pub(crate) mod judge;
mod judgement;
mod picture;
pub(crate) mod probe;
pub(crate) mod protocol;
mod reading;
pub(crate) mod real_loop;
pub(crate) mod rng;
pub(crate) mod script;
mod session;
pub(crate) mod shrink;
mod spec;
pub(crate) mod steering;
mod transform;
pub(crate) mod unsent;
mod value;

pub(crate) use budget::{Budget, Limits};
pub(crate) use capabilities::{Bound, Capabilities, Limit, LimitSpec, Sizes, Spawns};
pub(crate) use chance::{Chance, SPAWN, free_cell};
pub use declared::EngineValue;
pub(crate) use declared::{FirstValues, reported};
pub(crate) use engine::Mistake;
pub(crate) use engine::{Backend, RustEngines};
pub use fault::EngineError;
pub(crate) use fault::{ErrorKind, Fault, guard, still_given};
pub use grid::{Cell, Direction, Size};
pub(crate) use grid::{Grid, Turn};
pub(crate) use judgement::Judgement;
pub(crate) use picture::{Mark, MarkRules, Picture};
pub(crate) use reading::*;
pub(crate) use session::{Action, Session, Setup};
pub(crate) use spec::*;
pub(crate) use transform::{Orientation, Transform};
pub(crate) use value::{Type, Value, Words};

//! The data that all games share: grids, pictures, values, actions, observations and a game's
//! description. Nothing here names a game, plays one, or knows of scenario files.

mod action;
mod budget;
mod capabilities;
mod chance;
mod declared;
mod fault;
mod grid;
pub(crate) mod input;
mod judgement;
mod marks;
mod observation;
mod picture;
mod reading;
pub(crate) mod rng;
pub(crate) mod shrink;
mod spec;
mod transform;
mod value;

pub(crate) use action::{Action, Choice, Played};
pub(crate) use budget::{Budget, Limits};
pub(crate) use capabilities::{
    Bound, Capabilities, Demand, Limit, LimitSpec, Playable, Sizes, Spawns,
};
pub(crate) use chance::{Chance, SPAWN, free_cell};
pub use declared::EngineValue;
pub(crate) use declared::FirstValues;
pub use fault::EngineError;
pub(crate) use fault::{ErrorKind, Fault};
pub use grid::{Cell, Direction, Size};
pub(crate) use grid::{Grid, Turn};
pub(crate) use judgement::Judgement;
pub(crate) use marks::Mark;
pub(crate) use observation::{Difference, Observation};
pub(crate) use picture::{MarkRules, Picture, Pose};
pub(crate) use reading::{
    CellSource, DEEPEST_SEARCH, Reading, ReadingKind, ReadingRow, ReadingSpec,
};
pub(crate) use spec::{
    ActionSpec, BadNumber, Cells, GameSpec, MOST_CELLS, Rule, RuleNumber, RuleSpec, Symbols,
};
pub(crate) use transform::{Orientation, Transform};
pub(crate) use value::{Type, Value, Words};

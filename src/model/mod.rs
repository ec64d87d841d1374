//! The data that all games share: grids, pictures, values, actions, observations and a game's
//! description. Nothing here names a game, plays one, or knows of scenario files.

mod action;
mod alphabet;
mod budget;
mod capabilities;
mod chance;
mod declared;
mod fault;
mod grid;
pub(crate) mod input;
mod judgement;
mod list;
mod marks;
mod observation;
mod picture;
mod reading;
pub(crate) mod rng;
mod rows;
pub(crate) mod shrink;
mod spec;
mod transform;
mod value;

pub(crate) use action::{Action, Choice, DeclaredAction, Played};
pub(crate) use alphabet::{Alphabet, Notation};
pub(crate) use budget::{Budget, Limits};
pub(crate) use capabilities::{
    Bound, Capabilities, Demand, Limit, LimitSpec, Playable, Sizes, Spawns,
};
pub(crate) use chance::{Chance, SPAWN, free_cell};
pub use declared::EngineValue;
pub(crate) use declared::{FirstValues, Named};
pub use fault::EngineError;
pub(crate) use fault::{ErrorKind, Fault};
pub use grid::{Cell, Direction, Size};
pub(crate) use grid::{Grid, Turn};
pub(crate) use judgement::Judgement;
pub(crate) use list::MOST_ITEMS;
pub(crate) use marks::Mark;
pub(crate) use observation::{Difference, Observation};
pub(crate) use picture::{MarkRules, Picture, Pose};
pub(crate) use reading::{DEEPEST_SEARCH, Reading, ReadingKind, ReadingRow};
pub(crate) use spec::{
    ActionSpec, BadNumber, Cells, GameSpec, MOST_CELLS, ReadingSpec, Rule, RuleNumber, RuleSpec,
    Symbols,
};
pub(crate) use transform::{Orientation, Symmetry, Transform};
pub(crate) use value::{Type, Value, Words};

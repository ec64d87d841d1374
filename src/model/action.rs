//! The steps that change a game.

use std::fmt;

use super::{Cell, Direction, Mark, Turn, Value};

/// One change to a game. The checker lets through only those that the game's description lists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Move(Direction),
    Tick,
    Turn(Turn),
    Place(Mark, Cell),
    Do(Box<DeclaredAction>),
}

/// An action that a scenario file declares, with the values of its arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DeclaredAction {
    pub name: String,
    pub args: Vec<Value>,
}

impl Action {
    pub(crate) fn declared(name: &str, args: Vec<Value>) -> Self {
        Self::Do(Box::new(DeclaredAction { name: name.to_owned(), args }))
    }

    #[inline]
    pub(crate) fn is_tick(&self) -> bool {
        !matches!(self, Self::Turn(_) | Self::Place(..))
    }

    #[inline]
    pub(crate) fn direction(&self) -> Option<Direction> {
        if let Self::Move(direction) = *self { Some(direction) } else { None }
    }
}

/// One item of the list in `play … of`.
#[derive(Clone, Debug)]
pub(crate) enum Choice {
    /// The declared action with this index, with any arguments.
    Any(usize),
    Exactly(Action),
}

/// An action displays as it is written after `do`.
impl fmt::Display for DeclaredAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        self.args.iter().try_for_each(|arg| write!(f, " {arg}"))
    }
}

/// An action in a game that was played or generated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Played {
    pub action: Action,
    /// Whether a right engine refuses the action.
    pub refused: bool,
    /// Whether this `place` stands for something that the engine spawned.
    pub spawned: bool,
    /// Which `play` of a scenario drew the action, from 0. None if the scenario spells it out.
    pub play: Option<usize>,
}

impl From<Action> for Played {
    fn from(action: Action) -> Self {
        Self { action, refused: false, spawned: false, play: Some(0) }
    }
}

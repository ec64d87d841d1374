//! Any game on a grid that a scenario file declares with `symbols`. scn knows none of its rules.

mod codec;
mod game;
mod grid;
mod rust;
mod state;
mod validator;

use std::sync::Arc;

pub(super) use game::Declared;
pub use grid::Grid;
pub(crate) use rust::start_rust;

use crate::model::{Chance, EngineError, EngineValue, FirstValues, GameSpec, Mark, Picture, Size};

/// What `scn init` writes for a new game.
pub(crate) const TEMPLATES: crate::check::Templates = crate::check::Templates {
    scenarios: include_str!("starter/first.scn"),
    python: include_str!("starter/adapter.py"),
    javascript: include_str!("starter/adapter.mjs"),
    java: include_str!("starter/Adapter.java"),
    c: include_str!("starter/adapter.c"),
};

/// `scn init` replaces this name in the templates with the name of the user's game.
pub(crate) const NAME_IN_TEMPLATES: &str = "my-game";

/// A declared game in progress.
pub trait Engine {
    /// Performs a declared action, as one tick. `move` and `tick` come here too.
    ///
    /// The arguments have the declared types. An [`EngineError::new`] is a refusal, which
    /// `expect refused` asks for.
    fn perform(&mut self, action: &str, args: &[EngineValue]) -> Result<(), EngineError>;

    /// The board as it is now. An action may change its size.
    fn grid(&self) -> Grid;

    /// The value of a declared reading with arguments, which have the declared types. The game must
    /// stay as it is.
    fn ask(&self, reading: &str, _args: &[EngineValue]) -> Result<EngineValue, EngineError> {
        Err(EngineError::no_question(reading))
    }

    /// The value of the declared reading of this name. For a layer, turn a [`Grid`] into one.
    fn value(&self, _name: &str) -> Option<EngineValue> {
        None
    }

    /// Whether the game has ended. Without it, checks of `over` are not tried.
    fn over(&self) -> Option<bool> {
        None
    }

    /// Every action that is legal now, by its name and its arguments. `play` then draws from these
    /// alone, and refusing one of them is a failure.
    fn legal(&self) -> Option<Vec<(String, Vec<EngineValue>)>> {
        None
    }

    /// The board with which the real game opens, for `board new` and `map new`. The engine is then
    /// started on it. Without it, such scenarios are skipped.
    fn opening(_seed: u32) -> Result<Grid, EngineError>
    where
        Self: Sized,
    {
        Err(EngineError::unsupported("the engine does not offer `opening`"))
    }

    /// As [`Self::opening`], for a game whose opening depends on its options. `setup` has no board yet.
    fn opening_for(setup: &Setup) -> Result<Grid, EngineError>
    where
        Self: Sized,
    {
        Self::opening(setup.seed())
    }
}

/// How a declared game begins.
#[derive(Clone, Debug)]
pub struct Setup {
    spec: Arc<GameSpec>,
    picture: Picture,
    values: FirstValues,
    chance: Chance,
}

impl Setup {
    /// The extent of the board.
    pub fn size(&self) -> Size {
        self.picture.size()
    }

    /// The rows of a `map` from the top, with a character for each cell.
    pub fn symbols(&self) -> Vec<String> {
        self.picture.rows(|mark| mark.to_string())
    }

    /// The rows of a `board` from the top, with 0 for an empty cell.
    pub fn numbers(&self) -> Vec<Vec<i64>> {
        self.picture.rows(Mark::integer)
    }

    /// The rows of a `map` from the top, with a string for each cell.
    pub fn words(&self) -> Vec<Vec<String>> {
        self.picture.rows(|mark| mark.to_string())
    }

    /// Whether the board is the engine's own opening, so that the engine still has to make its
    /// hidden state.
    pub fn is_new(&self) -> bool {
        self.chance.opens
    }

    /// The seed for all that the game leaves to chance. It is 0 in a scenario that has no `seed` and
    /// nothing random.
    pub fn seed(&self) -> u32 {
        self.chance.engine_seed()
    }

    /// What `set` gives the declared option of this name.
    pub fn option(&self, name: &str) -> Option<EngineValue> {
        self.values.options.get(name)
    }

    /// What the set-up gives the declared reading or the layer of this name. [`Engine::value`] must show it.
    pub fn value(&self, name: &str) -> Option<EngineValue> {
        self.values.values.get(name)
    }
}

impl PartialEq for Setup {
    fn eq(&self, other: &Self) -> bool {
        (&self.spec.name, &self.picture, &self.values, self.chance)
            == (&other.spec.name, &other.picture, &other.values, other.chance)
    }
}

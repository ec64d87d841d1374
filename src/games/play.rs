//! A game in progress, as the interpreter sees it.

use super::snake::Turn;
use super::{Budget, Cell, Direction, EngineError, Mark, Picture, Reading, Value};

/// Why a game could not take a step or give a reading.
#[derive(Clone, Debug)]
pub(crate) enum Fault {
    /// The rules don't allow the step, which fails the scenario.
    Refused(String),
    /// The engine does not offer the reading, so the check that needs it is not tried.
    Untried(&'static str),
    /// A limit was reached or a sum has no value, so the scenario has no verdict.
    Error(String),
    Engine(EngineError),
}

impl From<EngineError> for Fault {
    fn from(error: EngineError) -> Self {
        Self::Engine(error)
    }
}

/// An engine, with all that can be worked out from its answers: time, heading, merges and so on.
///
/// Scenarios are checked before they run, so a game is only asked for its own steps and readings.
pub(crate) trait Play {
    /// The ticks played so far.
    fn time(&self) -> u64;

    /// Fails if the game takes no more steps.
    fn ensure_playable(&self) -> Result<(), Fault> {
        Ok(())
    }

    fn face(&mut self, direction: Direction);

    fn turn(&mut self, turn: Turn);

    /// Plays one tick in the direction that the game faces. Returns whether it takes more steps.
    fn tick(&mut self) -> Result<bool, Fault>;

    fn place(&mut self, piece: Mark, cell: Cell) -> Result<(), Fault>;

    /// Any reading but `answer`, which belongs to the set-up and not to the game in progress.
    fn read(&self, reading: Reading, budget: &Budget) -> Result<Value, Fault>;

    fn picture(&self) -> Picture;

    /// The cells of the player's body, head first, in a game that has one.
    fn body(&self) -> Vec<Cell> {
        Vec::new()
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Refused(message) | Self::Error(message) => f.write_str(message),
            Self::Untried(reason) => f.write_str(reason),
            Self::Engine(error) => error.fmt(f),
        }
    }
}

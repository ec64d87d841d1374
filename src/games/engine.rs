//! The seam through which every engine comes: ours, a user's, or a deliberately wrong one.

use std::fmt;

use super::{Budget, Fault, game2048, snake};

/// Why an engine did not do what it was asked.
#[derive(Clone, Debug)]
pub struct EngineError {
    pub(crate) kind: ErrorKind,
    pub(crate) message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ErrorKind {
    /// The engine does not play such a game. At the start, this skips the scenario.
    Unsupported,
    /// The engine said no or broke a rule. This fails the scenario as a check would.
    Failed,
    /// The engine crashed or made no sense. Not even `xfail` excuses that.
    Broken,
}

impl EngineError {
    /// Fails the scenario with this message.
    pub fn new(message: impl fmt::Display) -> Self {
        Self::of_kind(ErrorKind::Failed, message)
    }

    /// Says that the engine does not play this set-up, such as a board of another size.
    ///
    /// When a game starts, this skips the scenario. Later on it fails it.
    pub fn unsupported(reason: impl fmt::Display) -> Self {
        Self::of_kind(ErrorKind::Unsupported, reason)
    }

    pub(crate) fn of_kind(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string() }
    }
}

impl fmt::Display for EngineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for EngineError {}

/// Starts games. A scenario plays one game at a time, so one process can serve them all.
pub(crate) trait Engines {
    fn game2048(
        &self,
        setup: &game2048::Setup,
    ) -> Result<Box<dyn game2048::Engine + '_>, EngineError>;

    fn snake(&self, setup: &snake::Setup) -> Result<Box<dyn snake::Engine + '_>, EngineError>;

    /// The largest tile within `moves`. Our search must not earn a pass for a user's engine, so by
    /// default the check that asks is not tried.
    fn best(&self, _board: &game2048::Board, _moves: u32, _budget: &Budget) -> Result<u64, Fault> {
        Err(Fault::Untried(
            "`best` and 2048's `answer` need a search, which an engine does not offer",
        ))
    }

    /// What a solver gave as the judge's answer, in place of working it out.
    fn given_answer(&self) -> Option<Result<u64, EngineError>> {
        None
    }

    /// Whether a failed scenario may be played a second time, to see what led to the failure.
    /// If not, every tick is recorded as it happens.
    fn replays(&self) -> bool {
        true
    }
}

/// The rules as the judge has them.
pub(crate) struct BuiltIn;

impl Engines for BuiltIn {
    fn game2048(
        &self,
        setup: &game2048::Setup,
    ) -> Result<Box<dyn game2048::Engine + '_>, EngineError> {
        Ok(Box::new(game2048::State::new(setup)))
    }

    fn snake(&self, setup: &snake::Setup) -> Result<Box<dyn snake::Engine + '_>, EngineError> {
        Ok(Box::new(snake::State::new(setup)))
    }

    fn best(&self, board: &game2048::Board, moves: u32, budget: &Budget) -> Result<u64, Fault> {
        budget.within_time(|out_of_time| game2048::search::best(board, moves, out_of_time))
    }
}

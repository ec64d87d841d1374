//! How requests reach a user's engine, which is a process or Rust code.

use super::Codec;
use crate::excerpt::Attachments;
use crate::model::{Action, Cell, EngineError, EngineValue};

/// What an engine is asked once its game has started.
#[derive(Clone, Copy)]
pub(crate) enum Request<'a> {
    /// A game sends only `Move`, `Place` and `Do`.
    Act(&'a Action),
    /// Takes back what the engine spawned on this cell.
    Remove(Cell),
}

pub(super) enum Answer<Reply> {
    Done(Reply),
    /// With the game that the refused step left, if the engine shows it.
    Refused(EngineError, Option<Result<Reply, EngineError>>),
}

/// The part of a user's engine that is the same in every game. A `Session` calls it directly, so a
/// game needs no code for these requests.
pub(crate) trait Connection {
    /// The declared reading of this name, if the engine reports it.
    fn value(&self, name: &str) -> Result<Option<EngineValue>, EngineError>;

    /// Asks for a declared reading with arguments.
    fn ask(&self, reading: &str, args: &[EngineValue]) -> Result<EngineValue, EngineError>;

    /// What the engine has written to standard error.
    fn attachments(&self) -> Attachments {
        Vec::new()
    }
}

/// Carries the requests and replies of one game. It does not check the replies.
pub(super) trait Transport<C: Codec>: Connection {
    /// Starts a game at `setup`, or at the engine's own opening if the set-up asks for that.
    fn start(&mut self, setup: &C) -> Result<C::Reply, EngineError>;

    fn send(&mut self, request: Request<'_>) -> Result<Answer<C::Reply>, EngineError>;

    /// Adds the latest request and the engine's output to `error`.
    fn explain(&mut self, error: EngineError) -> EngineError {
        error
    }
}

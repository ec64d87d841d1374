//! The way to a user's engine.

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

/// Carries requests and replies, and judges none of them.
pub(super) trait Transport<C: Codec> {
    /// Starts a game at `setup`, or at the engine's own opening if the set-up asks for that.
    fn start(&mut self, setup: &C) -> Result<C::Reply, EngineError>;

    fn send(&mut self, request: Request<'_>) -> Result<Answer<C::Reply>, EngineError>;

    fn ask(&mut self, reading: &str, args: &[EngineValue]) -> Result<EngineValue, EngineError>;

    fn value(&self, name: &str) -> Option<EngineValue>;

    /// Adds to `error` what the engine was last asked, and what it wrote.
    fn explain(&mut self, error: EngineError) -> EngineError {
        error
    }

    /// What the engine has written to standard error.
    fn attachments(&self) -> Attachments {
        Vec::new()
    }
}

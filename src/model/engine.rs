//! Whose engine plays a game.

use std::any::Any;

use super::protocol::Channel;
use super::{EngineError, GameSpec};

#[derive(Clone, Copy)]
pub(crate) enum Backend<'a> {
    BuiltIn,
    Rust(&'a RustEngines),
    Process(&'a dyn Channel),
    /// An engine that makes this mistake of the game's catalogue.
    Mistaken(&'a Mistake),
}

impl Backend<'_> {
    /// Whether it is a user's engine, which may have readings and actions of its own.
    pub(crate) fn is_users(self) -> bool {
        match self {
            Self::Rust(_) => true,
            Self::Process(_) => true,
            _ => false,
        }
    }

    /// Call this when the engine's latest error was the one that a scenario asked for.
    pub(crate) fn excuse_error(self) {
        if let Self::Process(channel) = self {
            channel.excuse_error();
        }
    }

    /// Whether a failed scenario may be played a second time, to see what led to the failure.
    /// If not, every tick is recorded as it happens.
    pub(crate) fn replays(self) -> bool {
        match self {
            Self::Process(_) => false,
            _ => true,
        }
    }
}

/// An entry in a game's catalogue of mistakes. Forms of one mistake are entries of the same name.
#[derive(Debug)]
pub(crate) struct Mistake {
    /// Its place in the catalogue, by which the game finds the wrong code.
    pub index: usize,
    pub name: &'static str,
    pub message: &'static str,
    /// Whether it lies within a tick. Only a solution to the judge's problem can make the others.
    pub fits_an_engine: bool,
}

impl Mistake {
    /// Makes a catalogue of names and messages, each with the game's own account of the flaw.
    pub(crate) fn number<F>(
        entries: Vec<(&'static str, &'static str, F)>,
        fits_an_engine: fn(&F) -> bool,
    ) -> Vec<(Self, F)> {
        let entry = |((name, message, flaw), index)| {
            (Self { index, name, message, fits_an_engine: fits_an_engine(&flaw) }, flaw)
        };
        entries.into_iter().zip(0..).map(entry).collect()
    }
}

/// The functions that start a user's Rust engines. Each game finds its own by its type.
#[derive(Default)]
pub(crate) struct RustEngines(Vec<Box<dyn Any + Send + Sync>>);

impl RustEngines {
    pub(crate) fn add(&mut self, starter: impl Any + Send + Sync) {
        self.0.push(Box::new(starter));
    }

    pub(crate) fn starter<T: Any>(&self, game: &GameSpec) -> Result<&T, EngineError> {
        self.find(game, |_| true)
    }

    pub(crate) fn find<T: Any>(
        &self,
        game: &GameSpec,
        fits: impl Fn(&T) -> bool,
    ) -> Result<&T, EngineError> {
        let mut starters = self.0.iter().rev().filter_map(|starter| starter.downcast_ref());
        let found = starters.find(|starter| fits(starter));
        found.ok_or_else(|| EngineError::unsupported(format!("no engine was given for {game}")))
    }
}

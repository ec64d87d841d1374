//! The rules of the games. Nothing here knows of scenario files.

mod budget;
mod engine;
pub mod game2048;
mod grid;
pub(crate) mod input;
mod picture;
mod play;
#[cfg(test)]
mod properties;
mod reading;
pub mod snake;

use std::fmt;

pub(crate) use budget::{Budget, Limits};
pub use engine::EngineError;
pub(crate) use engine::{BuiltIn, Engines, ErrorKind};
pub(crate) use grid::Grid;
pub use grid::{Cell, Direction, Size};
pub(crate) use picture::{Mark, Picture};
pub(crate) use play::{Fault, Play};
pub(crate) use reading::{Entry, Reading, Type, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Game {
    Game2048,
    Snake,
}

impl Game {
    pub(crate) const ALL: [Self; 2] = [Self::Game2048, Self::Snake];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Game2048 => "2048",
            Self::Snake => "snake",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|game| game.name().eq_ignore_ascii_case(name))
    }

    pub(crate) fn readings(self) -> &'static [Entry] {
        match self {
            Self::Game2048 => game2048::READINGS,
            Self::Snake => snake::READINGS,
        }
    }

    pub(crate) fn reading(self, name: &str) -> Option<&'static Entry> {
        self.readings().iter().find(|entry| entry.name.eq_ignore_ascii_case(name))
    }

    /// `reading` as a scenario of this game writes it.
    pub(crate) fn spell(self, reading: Reading) -> String {
        let same_kind = |entry: &&Entry| {
            std::mem::discriminant(&entry.reading) == std::mem::discriminant(&reading)
        };
        let name = self.readings().iter().find(same_kind).map_or("", |entry| entry.name);
        match reading {
            Reading::Tile(cell) => format!("{name}{cell}"),
            Reading::Best(moves) => format!("{name}({moves})"),
            _ => name.to_owned(),
        }
    }

    /// Reads a set-up in the judge's format, with warnings about what it passed over.
    pub(crate) fn read_input(
        self,
        text: &str,
    ) -> Result<(Setup, Vec<input::Remark>), input::Remark> {
        match self {
            Self::Game2048 => Ok((Setup::Game2048(game2048::judge::read(text)?), Vec::new())),
            Self::Snake => {
                snake::judge::read(text).map(|(setup, warnings)| (Setup::Snake(setup), warnings))
            }
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// How a game begins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Setup {
    Game2048(game2048::Setup),
    Snake(snake::Setup),
}

impl Setup {
    pub(crate) fn game(&self) -> Game {
        match self {
            Self::Game2048(_) => Game::Game2048,
            Self::Snake(_) => Game::Snake,
        }
    }

    pub(crate) fn size(&self) -> Size {
        match self {
            Self::Game2048(setup) => setup.size(),
            Self::Snake(setup) => setup.size,
        }
    }

    /// Starts this game on one of `engines`.
    pub(crate) fn start<'a>(
        &'a self,
        engines: &'a dyn Engines,
    ) -> Result<Box<dyn Play + 'a>, Fault> {
        Ok(match self {
            Self::Game2048(setup) => Box::new(game2048::Session::start(setup, engines)?),
            Self::Snake(setup) => Box::new(snake::Session::start(setup, engines)?),
        })
    }

    /// The judge's answer for this set-up, as `engines` give it.
    pub(crate) fn answer(&self, engines: &dyn Engines, budget: &mut Budget) -> Result<u64, Fault> {
        if let Some(given) = engines.given_answer() {
            return Ok(given?);
        }
        match self {
            Self::Game2048(setup) => engines.best(&setup.board, game2048::judge::MOVES, budget),
            Self::Snake(setup) => snake::judge::answer(setup, engines, budget),
        }
    }
}

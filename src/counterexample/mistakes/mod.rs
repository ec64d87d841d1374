//! The catalogue of mistakes: code that is wrong on purpose, each piece with a name.

mod game2048;
mod lines;
mod search;
mod slither;
mod snake;

use std::sync::LazyLock;

use crate::games::game2048::{Board, Engine as Engine2048, Setup as Setup2048};
use crate::games::snake::{Engine as SnakeEngine, Setup as SnakeSetup};
use crate::games::{BuiltIn, Direction, EngineError, Engines, Game, Setup};

/// Where one mistake has forms that call for the same words, they are entries of the same name.
#[derive(Debug)]
pub(crate) struct Mistake {
    pub name: &'static str,
    pub message: &'static str,
    flaw: Flaw,
}

#[derive(Debug)]
enum Flaw {
    /// Moves in these directions do this to each line.
    Slide(lines::Slide, &'static [Direction]),
    Search(search::Flaw),
    Slither(slither::Flaw),
    /// The ticks are right, but not the input, the turns or the clock around them.
    Answer(fn(&SnakeSetup) -> u64),
}

pub(crate) fn catalogue(game: Game) -> &'static [Mistake] {
    static OF_2048: LazyLock<Vec<Mistake>> = LazyLock::new(game2048::catalogue);
    static OF_SNAKE: LazyLock<Vec<Mistake>> = LazyLock::new(snake::catalogue);
    match game {
        Game::Game2048 => &OF_2048,
        Game::Snake => &OF_SNAKE,
    }
}

impl Mistake {
    fn new(name: &'static str, message: &'static str, flaw: Flaw) -> Self {
        Self { name, message, flaw }
    }

    /// Whether it lies within a tick. The others can only be made by a solution to the judge's
    /// problem.
    pub(super) fn fits_an_engine(&self) -> bool {
        matches!(self.flaw, Flaw::Slide(..) | Flaw::Slither(_))
    }

    /// What a solution with this mistake prints, for an input within the judge's bounds. None if
    /// working that out would take too long.
    pub(super) fn answer(&self, setup: &Setup, depth: u32) -> Option<u64> {
        match (setup, &self.flaw) {
            (Setup::Game2048(setup), flaw) => {
                let search = if let Flaw::Search(search) = flaw { Some(*search) } else { None };
                search::best(&setup.board, depth, search, &|board, way| self.slide(board, way))
            }
            (Setup::Snake(setup), Flaw::Answer(answer)) => Some(answer(setup)),
            (Setup::Snake(setup), _) => Some(snake::lifetime(setup, self)),
        }
    }

    fn slide(&self, board: &mut Board, direction: Direction) {
        match self.flaw {
            Flaw::Slide(slide, ways) if ways.contains(&direction) => {
                lines::apply(slide, board, direction)
            }
            _ => _ = crate::games::game2048::slide(board, direction),
        }
    }
}

impl Engines for Mistake {
    fn game2048(&self, setup: &Setup2048) -> Result<Box<dyn Engine2048 + '_>, EngineError> {
        Ok(Box::new(game2048::WrongEngine { mistake: self, now: setup.clone() }))
    }

    fn snake(&self, setup: &SnakeSetup) -> Result<Box<dyn SnakeEngine + '_>, EngineError> {
        match self.flaw {
            Flaw::Slither(flaw) => Ok(Box::new(slither::WrongEngine::new(setup, flaw))),
            _ => BuiltIn.snake(setup),
        }
    }
}

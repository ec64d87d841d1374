//! A user's engines behind the seam, with a panic turned into a failure at its step.

use crate::games::{Cell, Direction, EngineError, Engines, ErrorKind, Game, game2048, snake};
use crate::interpreter::catch;

type Starter<Setup, Engine> = Box<dyn Fn(&Setup) -> Result<Box<Engine>, EngineError> + Send + Sync>;

#[derive(Default)]
pub(super) struct Starters {
    pub game2048: Option<Starter<game2048::Setup, dyn game2048::Engine>>,
    pub snake: Option<Starter<snake::Setup, dyn snake::Engine>>,
}

impl Engines for Starters {
    fn game2048(
        &self,
        setup: &game2048::Setup,
    ) -> Result<Box<dyn game2048::Engine + '_>, EngineError> {
        let start = self.game2048.as_ref().ok_or_else(|| no_engine(Game::Game2048))?;
        Ok(Box::new(Guarded(guard(|| start(setup))?)))
    }

    fn snake(&self, setup: &snake::Setup) -> Result<Box<dyn snake::Engine + '_>, EngineError> {
        let start = self.snake.as_ref().ok_or_else(|| no_engine(Game::Snake))?;
        Ok(Box::new(Guarded(guard(|| start(setup))?)))
    }
}

fn no_engine(game: Game) -> EngineError {
    EngineError::unsupported(format!("no engine was given for {game}"))
}

fn guard<T>(call: impl FnOnce() -> Result<T, EngineError>) -> Result<T, EngineError> {
    catch(call)
        .map_err(|panic| EngineError::of_kind(ErrorKind::Broken, format!("the engine {panic}")))
        .flatten()
}

/// A panic in a method that can't fail is caught around the whole scenario instead.
struct Guarded<E: ?Sized>(Box<E>);

impl game2048::Engine for Guarded<dyn game2048::Engine> {
    fn slide(&mut self, direction: Direction) -> Result<(), EngineError> {
        guard(|| self.0.slide(direction))
    }

    fn place(&mut self, cell: Cell, tile: u64) -> Result<(), EngineError> {
        guard(|| self.0.place(cell, tile))
    }

    fn tile(&self, cell: Cell) -> u64 {
        self.0.tile(cell)
    }

    fn score(&self) -> Option<u64> {
        self.0.score()
    }

    fn over(&self) -> Option<bool> {
        self.0.over()
    }
}

impl snake::Engine for Guarded<dyn snake::Engine> {
    fn advance(&mut self, heading: Direction) -> Result<snake::Fate, EngineError> {
        guard(|| self.0.advance(heading))
    }

    fn place_apple(&mut self, cell: Cell) -> Result<(), EngineError> {
        guard(|| self.0.place_apple(cell))
    }

    fn length(&self) -> usize {
        self.0.length()
    }

    fn segment(&self, index: usize) -> Cell {
        self.0.segment(index)
    }

    fn apples(&self) -> Vec<Cell> {
        self.0.apples()
    }

    fn apple_count(&self) -> usize {
        self.0.apple_count()
    }
}

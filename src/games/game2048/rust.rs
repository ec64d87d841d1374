//! A user's Rust engine for 2048, with a panic turned into a failure at its step.

use super::{Engine, Setup};
use crate::model::{Cell, Direction, EngineError, guard, still_given};

type Started = Result<Box<dyn Engine>, EngineError>;

pub(crate) struct Starter(pub Box<dyn Fn(&Setup) -> Started + Send + Sync>);

impl Starter {
    pub(super) fn start(&self, setup: &Setup) -> Started {
        Ok(Box::new(Guarded(guard(|| self.0(setup))?)))
    }
}

/// A panic in a method that can't fail is caught around the whole scenario instead.
struct Guarded(Box<dyn Engine>);

impl Guarded {
    /// Takes a step, after which the engine must give the readings that it gave before.
    fn step(
        &mut self,
        step: impl FnOnce(&mut dyn Engine) -> Result<(), EngineError>,
    ) -> Result<(), EngineError> {
        guard(|| {
            let (score, over) = (self.0.score().is_some(), self.0.over().is_some());
            step(&mut *self.0)?;
            still_given("score", score, self.0.score().is_some())?;
            still_given("over", over, self.0.over().is_some())
        })
    }
}

impl Engine for Guarded {
    fn slide(&mut self, direction: Direction) -> Result<(), EngineError> {
        self.step(|engine| engine.slide(direction))
    }

    fn place(&mut self, cell: Cell, tile: u64) -> Result<(), EngineError> {
        self.step(|engine| engine.place(cell, tile))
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

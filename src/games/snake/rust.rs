//! A user's Rust engine for Snake, with a panic turned into a failure at its step.

use super::{Engine, Fate, Setup};
use crate::model::{Cell, Direction, EngineError, guard};

type Started = Result<Box<dyn Engine>, EngineError>;

pub(crate) struct Starter(pub Box<dyn Fn(&Setup) -> Started + Send + Sync>);

impl Starter {
    pub(super) fn start(&self, setup: &Setup) -> Started {
        Ok(Box::new(Guarded(guard(|| self.0(setup))?)))
    }
}

/// A panic in a method that can't fail is caught around the whole scenario instead.
struct Guarded(Box<dyn Engine>);

impl Engine for Guarded {
    fn advance(&mut self, heading: Direction) -> Result<Fate, EngineError> {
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

    fn other_death(&self) -> Option<String> {
        self.0.other_death()
    }

    fn apple_count(&self) -> usize {
        self.0.apple_count()
    }
}

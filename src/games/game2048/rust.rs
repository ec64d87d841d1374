//! A user's Rust engine for 2048, with a panic turned into a failure at its step.

use super::spawn::{self, Move};
use super::{Board, Engine, Setup};
use crate::model::{Cell, Direction, EngineError, EngineValue, Size, guard, still_given};

type Started = Result<Box<dyn Engine>, EngineError>;

pub(crate) struct Starter {
    start: Box<dyn Fn(&Setup) -> Started + Send + Sync>,
    opening: fn(u32) -> Result<Vec<Vec<u64>>, EngineError>,
}

impl Starter {
    pub(crate) fn new<E: Engine + 'static>(
        start: impl Fn(&Setup) -> Result<E, EngineError> + Send + Sync + 'static,
    ) -> Self {
        Self { start: Box::new(move |setup| Ok(Box::new(start(setup)?))), opening: E::opening }
    }

    /// The engine, and the size of its board.
    pub(super) fn start(&self, setup: &Setup) -> Result<(Box<dyn Engine>, Size), EngineError> {
        guard(|| {
            let (mut setup, seed) = (setup.clone(), setup.chance.engine_seed());
            if setup.chance.opens {
                setup.board = spawn::opened(&(self.opening)(seed)?)?;
            }
            let (mut engine, size) = ((self.start)(&setup)?, setup.size());
            if setup.chance.spawns {
                engine.start_spawning(seed)?;
            }
            Ok((Box::new(Guarded(engine, setup)) as _, size))
        })
    }
}

/// A panic in a method that can't fail is caught around the whole scenario instead.
struct Guarded(Box<dyn Engine>, Setup);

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

    fn check_spawns(&self, before: &Board) -> Result<(), EngineError> {
        let after = &spawn::board_of(self, before.size());
        let is_there = |(cell, tile)| match after.size().contains(cell) && after[cell] == tile {
            true => Ok(cell),
            false => Err(EngineError::new(format!(
                "the engine spawned a {tile} at {cell}, but its board lacks that tile"
            ))),
        };
        let spawned = &self.spawned().into_iter().map(is_there).collect::<Result<Vec<_>, _>>()?;
        let wins = self.1.is_won(after) || self.over() == Some(true);
        Move { before, after, spawned, wins }.legal_spawn().map(drop)
    }
}

impl Engine for Guarded {
    fn slide(&mut self, direction: Direction) -> Result<(), EngineError> {
        let before = self.1.chance.spawns.then(|| spawn::board_of(self, self.1.size()));
        self.step(|engine| engine.slide(direction))?;
        before.map_or(Ok(()), |before| self.check_spawns(&before))
    }

    fn place(&mut self, cell: Cell, tile: u64) -> Result<(), EngineError> {
        self.step(|engine| engine.place(cell, tile))
    }

    fn perform(&mut self, action: &str, args: &[EngineValue]) -> Result<(), EngineError> {
        self.step(|engine| engine.perform(action, args))
    }

    fn value(&self, name: &str) -> Option<EngineValue> {
        self.0.value(name)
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

    fn spawned(&self) -> Vec<(Cell, u64)> {
        self.0.spawned()
    }
}

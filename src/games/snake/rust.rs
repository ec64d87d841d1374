//! A user's Rust engine for Snake, with a panic turned into a failure at its step.

use super::spawn::{self, Move};
use super::{Engine, Fate, Opening, Setup};
use crate::model::{Cell, Direction, EngineError, EngineValue, guard};

type Started = Result<Box<dyn Engine>, EngineError>;

pub(crate) struct Starter {
    start: Box<dyn Fn(&Setup) -> Started + Send + Sync>,
    opening: fn(u32) -> Result<Opening, EngineError>,
}

impl Starter {
    pub(crate) fn new<E: Engine + 'static>(
        start: impl Fn(&Setup) -> Result<E, EngineError> + Send + Sync + 'static,
    ) -> Self {
        Self { start: Box::new(move |setup| Ok(Box::new(start(setup)?))), opening: E::opening }
    }

    /// The engine, and its own position if the set-up asks for that.
    pub(super) fn start(
        &self,
        setup: &Setup,
    ) -> Result<(Box<dyn Engine>, Option<Setup>), EngineError> {
        guard(|| {
            let seed = setup.chance.engine_seed();
            let opening = setup.chance.opens.then(|| (self.opening)(seed)).transpose()?;
            opening.iter().try_for_each(Opening::check)?;
            let opened = opening.map(|opening| setup.opened(opening));
            let setup = opened.as_ref().unwrap_or(setup);
            let mut engine = (self.start)(setup)?;
            if setup.chance.spawns {
                engine.start_spawning(seed)?;
            }
            let spawning = setup.chance.spawns.then(|| setup.clone());
            Ok((Box::new(Guarded(engine, spawning)) as _, opened))
        })
    }
}

/// A panic in a method that can't fail is caught around the whole scenario instead. Under
/// `rule spawn` it has the set-up, to check what is spawned.
struct Guarded(Box<dyn Engine>, Option<Setup>);

impl Engine for Guarded {
    fn advance(&mut self, heading: Direction) -> Result<Fate, EngineError> {
        let Some(Setup { size, walls, rules, .. }) = &self.1 else {
            return guard(|| self.0.advance(heading));
        };
        guard(|| {
            let apples_before = &self.0.apples();
            let fate = self.0.advance(heading)?;
            let (body, apples) = (&spawn::body_of(&*self.0), &self.0.apples());
            let spawned = &self.0.spawned();
            if let Some(cell) = spawned.iter().find(|&&cell| !size.contains(cell)) {
                let place = format!("{cell}, which is off the {size} board");
                return Err(EngineError::new(format!("the engine spawned an apple at {place}")));
            }
            let tick = Move { rules: *rules, apples_before, walls, fate, body, apples, spawned };
            tick.check_spawns().map(|()| fate)
        })
    }

    fn place_apple(&mut self, cell: Cell) -> Result<(), EngineError> {
        guard(|| self.0.place_apple(cell))
    }

    fn perform(&mut self, action: &str, args: &[EngineValue]) -> Result<Fate, EngineError> {
        guard(|| self.0.perform(action, args))
    }

    fn value(&self, name: &str) -> Option<EngineValue> {
        self.0.value(name)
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

    fn spawned(&self) -> Vec<Cell> {
        self.0.spawned()
    }

    fn other_death(&self) -> Option<String> {
        self.0.other_death()
    }

    fn is_taken(&self, cell: Cell) -> bool {
        self.0.is_taken(cell)
    }

    fn apple_count(&self) -> usize {
        self.0.apple_count()
    }
}

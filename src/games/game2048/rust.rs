//! A user's Rust engine for 2048, in the terms of the protocol.

use super::codec::Reply;
use super::{Engine, Setup, spawn};
use crate::engine::{RustEngine, Whole, pair};
use crate::model::{Action, Cell, EngineError, EngineValue, Mark, Size};

pub(crate) fn start_rust<E: Engine + 'static>(
    setup: &Setup,
    start: impl Fn(&Setup) -> Result<E, EngineError>,
) -> Result<Box<dyn RustEngine<Setup>>, EngineError> {
    let (mut setup, seed) = (setup.clone(), setup.chance.engine_seed());
    if setup.chance.opens {
        setup.board = spawn::opened(&E::opening(seed)?)?;
    }
    let mut engine = start(&setup)?;
    if setup.chance.spawns {
        engine.start_spawning(seed)?;
    }
    Ok(Box::new(Adapter { engine, size: setup.size() }))
}

struct Adapter<E> {
    engine: E,
    size: Size,
}

impl<E: Engine> RustEngine<Setup> for Adapter<E> {
    fn act(&mut self, action: &Action) -> Result<(), EngineError> {
        match *action {
            Action::Move(direction) => self.engine.slide(direction),
            Action::Place(Mark::Number(tile), cell) => self.engine.place(cell, tile),
            Action::Do(ref call) => {
                self.engine.perform(&call.name, &EngineValue::of_each(&call.args))
            }
            _ => unreachable!("2048 has no other action"),
        }
    }

    fn reply(&self, with_spawns: bool) -> Reply {
        let Self { engine, size } = self;
        let row = |row| (1..=size.cols).map(|col| Whole(engine.tile(Cell { row, col }))).collect();
        let spawned = || engine.spawned().into_iter().map(|(cell, _)| pair(cell)).collect();
        Reply {
            board: (1..=size.rows).map(row).collect(),
            score: engine.score().map(Whole),
            over: engine.over(),
            spawned: with_spawns.then(spawned),
        }
    }

    fn ask(&self, reading: &str, args: &[EngineValue]) -> Result<EngineValue, EngineError> {
        self.engine.ask(reading, args)
    }

    fn value(&self, name: &str) -> Option<EngineValue> {
        self.engine.value(name)
    }
}

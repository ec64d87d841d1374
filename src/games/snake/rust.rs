//! A user's Rust engine for Snake, in the terms of the protocol.

use super::codec::{NewBoard, Reply, pairs};
use super::{Death, Engine, Fate, Setup};
use crate::engine::{RustEngine, Whole, pair};
use crate::model::{Action, EngineError, EngineValue};

pub(crate) fn start_rust<E: Engine + 'static>(
    setup: &Setup,
    start: impl Fn(&Setup) -> Result<E, EngineError>,
) -> Result<Box<dyn RustEngine<Setup>>, EngineError> {
    let (mut setup, chance) = (setup.clone(), setup.chance);
    if chance.opens {
        let opening = E::opening(chance.engine_seed())?;
        opening.check()?;
        setup = setup.opened(opening);
    }
    let mut engine = start(&setup)?;
    if chance.spawns {
        engine.start_spawning(chance.engine_seed())?;
    }
    let board = chance.opens.then(|| NewBoard {
        rows: Whole(setup.size.rows as u32),
        cols: Whole(setup.size.cols as u32),
        heading: setup.heading.name().to_owned(),
        walls: pairs(&setup.walls),
    });
    Ok(Box::new(Adapter { engine, fate: Fate::Alive, board }))
}

struct Adapter<E> {
    engine: E,
    fate: Fate,
    /// The rest of the reply to `new`. None after the first action.
    board: Option<NewBoard>,
}

impl<E: Engine> RustEngine<Setup> for Adapter<E> {
    fn act(&mut self, action: &Action) -> Result<(), EngineError> {
        self.board = None;
        self.fate = match *action {
            Action::Move(direction) => self.engine.advance(direction)?,
            Action::Place(_, cell) => self.engine.place_apple(cell).map(|()| self.fate)?,
            Action::Do(ref call) => {
                self.engine.perform(&call.name, &EngineValue::of_each(&call.args))?
            }
            Action::Tick | Action::Turn(_) => unreachable!("scn keeps the heading"),
        };
        Ok(())
    }

    fn reply(&self, with_spawns: bool) -> Reply {
        let engine = &self.engine;
        let death = match self.fate {
            Fate::Alive => None,
            Fate::Dead(Some(cause)) => Some(Death::name(cause).to_owned()),
            Fate::Dead(None) => engine.other_death(),
        };
        Reply {
            alive: self.fate == Fate::Alive,
            body: Some((0..engine.length()).map(|index| pair(engine.segment(index))).collect()),
            apples: Some(pairs(&engine.apples())),
            death: death.map(Into::into),
            spawned: with_spawns.then(|| pairs(&engine.spawned())),
            board: self.board.clone(),
        }
    }

    fn ask(&self, reading: &str, args: &[EngineValue]) -> Result<EngineValue, EngineError> {
        self.engine.ask(reading, args)
    }

    fn value(&self, name: &str) -> Option<EngineValue> {
        self.engine.value(name)
    }
}

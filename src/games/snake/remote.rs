//! A game of Snake in another process.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{Death, Engine, Fate, Setup};
use crate::model::protocol::{self, Channel, Pair, Request, pair};
use crate::model::{Cell, Direction, EngineError, Size};
use crate::text::quote;

#[derive(Serialize)]
struct Start {
    rows: usize,
    cols: usize,
    body: Vec<Pair>,
    heading: &'static str,
    apples: Vec<Pair>,
    walls: Vec<Pair>,
    rules: Vec<String>,
}

#[derive(Deserialize)]
struct SnakeReply {
    alive: bool,
    body: Option<Vec<Pair>>,
    apples: Option<Vec<Pair>>,
    death: Option<String>,
    spawned: Option<Vec<Pair>>,
}

pub(super) struct Remote<'a> {
    engine: &'a dyn Channel,
    size: Size,
    walls: Vec<Cell>,
    state: State,
}

/// A reply that fits the board.
struct State {
    fate: Fate,
    /// At least one cell.
    body: Vec<Cell>,
    /// Sorted, and distinct.
    apples: Vec<Cell>,
    spawned: Vec<Cell>,
}

impl<'a> Remote<'a> {
    pub(super) fn start(engine: &'a dyn Channel, setup: &Setup) -> Result<Self, EngineError> {
        let pairs = |cells: &[Cell]| cells.iter().copied().map(pair).collect();
        let start = Start {
            rows: setup.size.rows,
            cols: setup.size.cols,
            body: pairs(&setup.body),
            heading: setup.heading.name(),
            apples: pairs(&setup.apples),
            walls: pairs(&setup.walls),
            rules: setup.rules.in_force().iter().map(ToString::to_string).collect(),
        };
        let (body, mut apples) = (setup.body.clone(), setup.apples.clone());
        apples.sort_unstable();
        let state = State { fate: Fate::Alive, body, apples, spawned: Vec::new() };
        let game = Self { engine, size: setup.size, walls: setup.walls.clone(), state };
        engine.start("snake", start, |reply| {
            let State { fate, body, apples, .. } = game.read(reply)?;
            match (fate, &body, &apples) == (Fate::Alive, &setup.body, &game.state.apples) {
                true => Ok(()),
                false => Err(EngineError::broken(
                    "the engine's reply to `start` is not the game that it got",
                )),
            }
        })?;
        Ok(game)
    }

    fn read(&self, reply: SnakeReply) -> Result<State, EngineError> {
        let fate = match (reply.alive, reply.death.as_deref()) {
            (true, _) => Fate::Alive,
            (false, None) => Fate::Dead(None),
            (false, Some("wall")) => Fate::Dead(Some(Death::Wall)),
            (false, Some("self")) => Fate::Dead(Some(Death::Body)),
            (false, Some(other)) => {
                let other = quote(other);
                return Err(EngineError::broken(format!(
                    "the engine's `death` is {other}, not `wall` or `self`"
                )));
            }
        };
        let cells = |field, given: Option<Vec<Pair>>, last: &[Cell]| match given {
            Some(pairs) => protocol::cells(field, &pairs, self.size),
            None if fate == Fate::Alive => Err(EngineError::broken(format!(
                "the engine's reply has no `{field}`, and the snake lives"
            ))),
            None => Ok(last.to_vec()),
        };
        let body = cells("body", reply.body, &self.state.body)?;
        if body.is_empty() {
            return Err(EngineError::broken("the engine's `body` is empty"));
        }
        let mut apples = cells("apples", reply.apples, &self.state.apples)?;
        apples.sort_unstable();
        if let Some(twice) = apples.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(EngineError::broken(format!(
                "the engine's `apples` has {} twice",
                twice[0]
            )));
        }
        let spawned = protocol::cells("spawned", &reply.spawned.unwrap_or_default(), self.size)?;
        Ok(State { fate, body, apples, spawned })
    }

    /// Fails if the tick that led to `next` spawned an apple against the rules.
    fn check_spawns(&self, next: &State) -> Result<(), EngineError> {
        if next.spawned.is_empty() {
            return Ok(());
        }
        let ate = next.fate == Fate::Alive && self.state.apples.contains(&next.body[0]);
        let mut taken: HashSet<_> =
            [&next.body, &self.walls, &self.state.apples].into_iter().flatten().collect();
        let illegal =
            |place| Err(EngineError::new(format!("the engine spawned an apple at {place}")));
        next.spawned.iter().try_for_each(|cell| match () {
            () if !ate => illegal(format!("{cell}, though the snake did not eat")),
            () if !taken.insert(cell) => illegal(format!("{cell}, which is not free")),
            () if next.apples.binary_search(cell).is_err() => {
                illegal(format!("{cell}, but its `apples` lacks that cell"))
            }
            () => Ok(()),
        })
    }

    /// Has the engine put an apple on `cell`, or take one away.
    fn set_apple(&mut self, cell: Cell, wanted: bool) -> Result<(), EngineError> {
        let (request, verb) = match wanted {
            true => (Request::Place { cell: pair(cell), tile: None }, "place"),
            false => (Request::Remove { cell: pair(cell) }, "remove"),
        };
        self.state = self.engine.ask(&request, |reply| match self.read(reply)? {
            State { fate: Fate::Dead(_), .. } => {
                Err(EngineError::new(format!("the engine let the snake die of a `{verb}`")))
            }
            state if state.apples.contains(&cell) == wanted => Ok(state),
            _ => Err(EngineError::new(format!("the engine did not {verb} the apple at {cell}"))),
        })?;
        Ok(())
    }
}

impl Engine for Remote<'_> {
    fn advance(&mut self, heading: Direction) -> Result<Fate, EngineError> {
        self.state = self.engine.ask(&Request::Move { direction: heading.name() }, |reply| {
            let next = self.read(reply)?;
            self.check_spawns(&next).map(|()| next)
        })?;
        for cell in std::mem::take(&mut self.state.spawned) {
            self.set_apple(cell, false)?;
        }
        Ok(self.state.fate)
    }

    fn place_apple(&mut self, cell: Cell) -> Result<(), EngineError> {
        self.set_apple(cell, true)
    }

    fn length(&self) -> usize {
        self.state.body.len()
    }

    fn segment(&self, index: usize) -> Cell {
        self.state.body[index]
    }

    fn apples(&self) -> Vec<Cell> {
        self.state.apples.clone()
    }

    fn apple_count(&self) -> usize {
        self.state.apples.len()
    }
}

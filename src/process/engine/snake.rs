//! A game of Snake in another process.

use std::collections::HashSet;

use super::protocol::{self, Pair, Request, SnakeReply, Start, VERSION, pair};
use super::{PooledEngine, broken, failed};
use crate::games::snake::{Death, Engine, Fate, Rules, Setup};
use crate::games::{Cell, Direction, EngineError, Size};
use crate::text::quote;

pub(super) struct Remote<'a> {
    engine: &'a PooledEngine<'a>,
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
    pub(super) fn start(engine: &'a PooledEngine<'a>, setup: &Setup) -> Result<Self, EngineError> {
        let pairs = |cells: &[Cell]| cells.iter().copied().map(pair).collect();
        let mut rules = setup.rules;
        let in_force = |name: &&str| rules.switch(name).is_some_and(|on| *on);
        let start = Start::Snake {
            rows: setup.size.rows,
            cols: setup.size.cols,
            body: pairs(&setup.body),
            heading: setup.heading.name(),
            apples: pairs(&setup.apples),
            walls: pairs(&setup.walls),
            rules: Rules::NAMES.into_iter().filter(in_force).collect(),
        };
        let (body, mut apples) = (setup.body.clone(), setup.apples.clone());
        apples.sort_unstable();
        let state = State { fate: Fate::Alive, body, apples, spawned: Vec::new() };
        let game = Self { engine, size: setup.size, walls: setup.walls.clone(), state };
        engine.ask(&Request::Start { protocol: VERSION, setup: start }, |reply| {
            let State { fate, body, apples, .. } = game.read(reply)?;
            match (fate, &body, &apples) == (Fate::Alive, &setup.body, &game.state.apples) {
                true => Ok(()),
                false => Err(broken("the engine's reply to `start` is not the game that it got")),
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
                return Err(broken(format!(
                    "the engine's `death` is {other}, not `wall` or `self`"
                )));
            }
        };
        let cells = |field, given: Option<Vec<Pair>>, last: &[Cell]| match given {
            Some(pairs) => protocol::cells(field, &pairs, self.size),
            None if fate == Fate::Alive => {
                Err(broken(format!("the engine's reply has no `{field}`, and the snake lives")))
            }
            None => Ok(last.to_vec()),
        };
        let body = cells("body", reply.body, &self.state.body)?;
        if body.is_empty() {
            return Err(broken("the engine's `body` is empty"));
        }
        let mut apples = cells("apples", reply.apples, &self.state.apples)?;
        apples.sort_unstable();
        if let Some(twice) = apples.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(broken(format!("the engine's `apples` has {} twice", twice[0])));
        }
        let spawned = protocol::cells("spawned", &reply.spawned.unwrap_or_default(), self.size)?;
        Ok(State { fate, body, apples, spawned })
    }

    /// Says which apple the rules did not allow the tick that led to `next` to spawn.
    fn check_spawns(&self, next: &State) -> Result<(), String> {
        if next.spawned.is_empty() {
            return Ok(());
        }
        let ate = next.fate == Fate::Alive && self.state.apples.contains(&next.body[0]);
        let mut taken: HashSet<_> =
            [&next.body, &self.walls, &self.state.apples].into_iter().flatten().collect();
        next.spawned.iter().try_for_each(|cell| match () {
            () if !ate => Err(format!("{cell}, though the snake did not eat")),
            () if !taken.insert(cell) => Err(format!("{cell}, which is not free")),
            () if next.apples.binary_search(cell).is_err() => {
                Err(format!("{cell}, but its `apples` lacks that cell"))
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
                Err(failed(format!("the engine let the snake die of a `{verb}`")))
            }
            state if state.apples.contains(&cell) == wanted => Ok(state),
            _ => Err(failed(format!("the engine did not {verb} the apple at {cell}"))),
        })?;
        Ok(())
    }
}

impl Engine for Remote<'_> {
    fn advance(&mut self, heading: Direction) -> Result<Fate, EngineError> {
        self.state = self.engine.ask(&Request::Move { direction: heading.name() }, |reply| {
            let next = self.read(reply)?;
            let illegal = |place| failed(format!("the engine spawned an apple at {place}"));
            self.check_spawns(&next).map_err(illegal).map(|()| next)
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

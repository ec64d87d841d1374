//! A game of Snake in another process.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::spawn::{self, Move};
use super::{Death, Engine, Fate, Opening, Rules, Setup};
use crate::excerpt;
use crate::model::protocol::{self, Channel, Pair, Reported, Request, Whole, pair};
use crate::model::{Cell, Direction, EngineError, EngineValue, FirstValues, Size};

#[derive(Serialize)]
struct Start {
    rows: usize,
    cols: usize,
    body: Vec<Pair>,
    heading: &'static str,
    apples: Vec<Pair>,
    walls: Vec<Pair>,
    #[serde(flatten)]
    terms: Terms,
}

/// What both `start` and `new` carry.
#[derive(Serialize)]
struct Terms {
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u32>,
    rules: Vec<String>,
    #[serde(skip_serializing_if = "FirstValues::is_empty")]
    values: FirstValues,
}

#[derive(Deserialize)]
struct NewReply {
    rows: Whole<u32>,
    cols: Whole<u32>,
    heading: String,
    #[serde(default)]
    walls: Vec<Pair>,
    alive: bool,
    body: Vec<Pair>,
    apples: Vec<Pair>,
    #[serde(default)]
    values: Reported,
}

impl NewReply {
    fn read(self) -> Result<(Opening, Reported), EngineError> {
        let size = Size { rows: self.rows.0 as usize, cols: self.cols.0 as usize };
        let heading = Direction::named(&self.heading).ok_or_else(|| {
            EngineError::broken("the engine's `heading` is not `up`, `down`, `left` or `right`")
        })?;
        if !self.alive {
            return Err(EngineError::new("the engine's new game begins with a dead snake"));
        }
        let opening = Opening {
            size,
            body: protocol::cells("body", &self.body, size)?,
            heading,
            apples: protocol::cells("apples", &self.apples, size)?,
            walls: protocol::cells("walls", &self.walls, size)?,
        };
        opening.check().map(|()| (opening, self.values))
    }
}

#[derive(Deserialize)]
struct SnakeReply {
    alive: bool,
    body: Option<Vec<Pair>>,
    apples: Option<Vec<Pair>>,
    death: Option<serde_json::Value>,
    spawned: Option<Vec<Pair>>,
    #[serde(default)]
    values: Reported,
}

pub(super) struct Remote<'a> {
    engine: &'a dyn Channel,
    size: Size,
    walls: Vec<Cell>,
    rules: Rules,
    state: State,
    /// Whether a reply in this game has had `spawned`, and whether it has named a cell.
    reports_spawns: bool,
    has_spawned: bool,
    keeps_spawns: bool,
    /// What the latest tick spawned.
    latest: Vec<Cell>,
}

/// A reply that fits the board.
struct State {
    fate: Fate,
    /// A cause of death that [`Death`] lacks.
    other_death: Option<String>,
    /// At least one cell.
    body: Vec<Cell>,
    /// Sorted, and distinct.
    apples: Vec<Cell>,
    spawned: Option<Vec<Cell>>,
    values: Reported,
}

impl State {
    /// What comes after the snake's death plays no part. It may lie where the snake was, and a
    /// game that is over need not take it back.
    fn forget_spawns(&mut self) {
        let spawned: HashSet<_> = self.spawned.take().into_iter().flatten().collect();
        self.apples.retain(|apple| !spawned.contains(apple));
    }
}

impl<'a> Remote<'a> {
    /// The engine, and its own position if the set-up asks for that.
    pub(super) fn start(
        engine: &'a dyn Channel,
        setup: &Setup,
    ) -> Result<(Self, Option<Setup>), EngineError> {
        let terms = Terms {
            seed: setup.chance.plays_a_part().then(|| setup.chance.engine_seed()),
            rules: setup.rules.in_force().iter().map(ToString::to_string).collect(),
            values: setup.values.clone(),
        };
        if setup.chance.opens {
            let (opening, values) = engine.open("snake", terms, NewReply::read)?;
            let opened = setup.opened(opening);
            let mut game = Self::at(engine, &opened);
            game.state.values = values;
            return Ok((game, Some(opened)));
        }
        let pairs = |cells: &[Cell]| cells.iter().copied().map(pair).collect();
        let start = Start {
            rows: setup.size.rows,
            cols: setup.size.cols,
            body: pairs(&setup.body),
            heading: setup.heading.name(),
            apples: pairs(&setup.apples),
            walls: pairs(&setup.walls),
            terms,
        };
        let mut game = Self::at(engine, setup);
        (game.reports_spawns, game.state.values) = engine.start("snake", start, |reply| {
            let State { fate, body, apples, spawned, values, .. } = game.read(reply)?;
            match (fate, &body, &apples) == (Fate::Alive, &setup.body, &game.state.apples) {
                true => Ok((spawned.is_some(), values)),
                false => Err(EngineError::broken(
                    "the engine's reply to `start` is not the game that it got",
                )),
            }
        })?;
        Ok((game, None))
    }

    fn at(engine: &'a dyn Channel, setup: &Setup) -> Self {
        let (body, mut apples) = (setup.body.clone(), setup.apples.clone());
        apples.sort_unstable();
        Self {
            engine,
            size: setup.size,
            walls: setup.walls.clone(),
            rules: setup.rules,
            state: State {
                fate: Fate::Alive,
                other_death: None,
                body,
                apples,
                spawned: None,
                values: Reported::default(),
            },
            reports_spawns: false,
            has_spawned: false,
            keeps_spawns: setup.chance.spawns,
            latest: Vec::new(),
        }
    }

    fn read(&self, reply: SnakeReply) -> Result<State, EngineError> {
        let death = reply.death.map(|why| why.as_str().map_or(why.to_string(), excerpt::start));
        let (fate, other_death) = match (reply.alive, death.as_deref()) {
            (true, _) => (Fate::Alive, None),
            (false, None | Some("")) => (Fate::Dead(None), None),
            (false, Some("wall")) => (Fate::Dead(Some(Death::Wall)), None),
            (false, Some("self")) => (Fate::Dead(Some(Death::Body)), None),
            (false, Some(_)) => (Fate::Dead(None), death),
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
        let spawned =
            reply.spawned.map(|pairs| protocol::cells("spawned", &pairs, self.size)).transpose()?;
        Ok(State { fate, other_death, body, apples, spawned, values: reply.values })
    }

    /// Fails if the tick that led to `next` spawned an apple against the rules.
    fn check_spawns(&self, next: &State) -> Result<(), EngineError> {
        let tick = Move {
            rules: self.rules,
            apples_before: &self.state.apples,
            walls: &self.walls,
            fate: next.fate,
            body: &next.body,
            apples: &next.apples,
            spawned: next.spawned.as_deref().unwrap_or_default(),
        };
        match tick.spawned.is_empty() && tick.is_a_meal() {
            true => self.check_meal_without_spawn(next),
            false => tick.check_spawns(),
        }
    }

    /// Some games spawn after every meal and some after the last apple, so only that one is due.
    fn check_meal_without_spawn(&self, next: &State) -> Result<(), EngineError> {
        let free = next.body.len() + self.walls.len() + next.apples.len() < self.size.area();
        let taken = || next.body.iter().chain(&self.walls).copied().collect();
        let has_spawned = self.has_spawned && !self.rules.extra_apples;
        if (has_spawned || self.engine.must_spawn())
            && next.apples.is_empty()
            && spawn::has_room(self.size, next.body[0], &taken())
        {
            let why = match has_spawned {
                true => "the engine spawned earlier in this game, but not",
                false => "the engine's table has `spawns`, but it spawned nothing",
            };
            Err(EngineError::new(format!("{why} after the last apple was eaten")))
        } else if free && self.reports_spawns && next.spawned.is_none() {
            Err(EngineError::new(
                "the engine gave `spawned` earlier in this game, but not after this meal; \
                 `[]` says that nothing was spawned",
            ))
        } else {
            Ok(())
        }
    }

    /// Whether `next` is the present game, but for the apple on `cell`.
    fn differs_only_at(&self, cell: Cell, next: &State) -> bool {
        let [before, after] =
            [&self.state, next].map(|state| state.apples.iter().filter(move |&&at| at != cell));
        next.body == self.state.body && before.eq(after)
    }

    /// Lets checks see what a refused step left, if the reply shows that.
    fn note_refusal(&mut self, error: EngineError) -> EngineError {
        protocol::game_in_refusal(error, "body", |reply| {
            let mut left = self.read(reply)?;
            if self.state.fate == Fate::Alive && left.fate != Fate::Alive {
                return Err(EngineError::new("the snake has died, though no tick has passed"));
            }
            left.values.fill_from(&self.state.values);
            let State { body, apples, values, .. } = &mut self.state;
            (*body, *apples, *values) = (left.body, left.apples, left.values);
            Ok(())
        })
    }

    /// Takes back what the latest reply spawned, unless that is to stay.
    fn take_back(&mut self) -> Result<(), EngineError> {
        self.latest = self.state.spawned.take().unwrap_or_default();
        for cell in if self.keeps_spawns { Vec::new() } else { self.latest.clone() } {
            let earlier = self.state.values.clone();
            self.set_apple(cell, false).map_err(EngineError::after_step)?;
            self.state.values.fill_from(&earlier);
        }
        Ok(())
    }

    /// Has the engine put an apple on `cell`, or take one away.
    fn set_apple(&mut self, cell: Cell, wanted: bool) -> Result<(), EngineError> {
        let (request, verb) = match wanted {
            true => (Request::Place { cell: pair(cell), tile: None }, "place"),
            false => (Request::Remove { cell: pair(cell) }, "remove"),
        };
        self.state = self
            .engine
            .ask(&request, |reply| match self.read(reply)? {
                State { fate: Fate::Dead(_), .. } => {
                    Err(EngineError::new(format!("the engine let the snake die of a `{verb}`")))
                }
                state if state.apples.contains(&cell) != wanted => {
                    Err(EngineError::new(format!("the engine did not {verb} the apple at {cell}")))
                }
                // No scenario sees the reply before a `remove`, so a flaw in it may not go away here.
                state if !wanted && !self.differs_only_at(cell, &state) => Err(EngineError::new(
                    format!("the engine changed more than the apple at {cell} in a `remove`"),
                )),
                state => Ok(state),
            })
            .map_err(|error| self.note_refusal(error))?;
        Ok(())
    }
}

impl Engine for Remote<'_> {
    fn advance(&mut self, heading: Direction) -> Result<Fate, EngineError> {
        self.state = self
            .engine
            .ask(&Request::Move { direction: heading.name() }, |reply| {
                let mut next = self.read(reply)?;
                if self.rules.extra_apples && next.fate != Fate::Alive {
                    next.forget_spawns();
                }
                self.check_spawns(&next).map(|()| next)
            })
            .map_err(|error| self.note_refusal(error))?;
        self.reports_spawns |= self.state.spawned.is_some();
        self.take_back()?;
        self.has_spawned |= !self.latest.is_empty();
        Ok(self.state.fate)
    }

    /// No rule says what an action may spawn.
    fn perform(&mut self, action: &str, args: &[EngineValue]) -> Result<Fate, EngineError> {
        self.state = self
            .engine
            .perform(action, args, |reply| self.read(reply))
            .map_err(|error| self.note_refusal(error))?;
        self.take_back().map(|()| self.state.fate)
    }

    fn value(&self, name: &str) -> Option<EngineValue> {
        self.state.values.get(name)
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

    fn spawned(&self) -> Vec<Cell> {
        self.latest.clone()
    }

    fn other_death(&self) -> Option<String> {
        self.state.other_death.clone()
    }

    fn apple_count(&self) -> usize {
        self.state.apples.len()
    }
}

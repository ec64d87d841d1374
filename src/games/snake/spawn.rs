//! The positions and apples that a game of Snake makes by itself.

use std::collections::HashSet;

use super::{Engine, Fate, LONGEST_SIDE, Opening, Rules, Setup, map};
use crate::model::rng::CaseRng;
use crate::model::{Cell, Chance, Direction, EngineError, Size, free_cell};

pub(super) const USUAL_SIZE: Size = Size::square(20);
pub(super) const USUAL_LENGTH: usize = 3;

/// The built-in engine's first position.
pub(super) fn opening(chance: Chance) -> Opening {
    in_the_middle(&mut chance.opening_rng(), USUAL_SIZE, USUAL_LENGTH)
}

/// A snake that faces right, and one apple. It is no longer than the board is wide.
pub(super) fn in_the_middle(rng: &mut CaseRng, size: Size, length: usize) -> Opening {
    let (row, head) = (size.rows.div_ceil(2), length.max(size.cols / 2));
    let tail_first = (head + 1 - length..head + 1).map(|col| Cell::new(row, col));
    Opening {
        size,
        body: tail_first.clone().rev().collect(),
        heading: Direction::Right,
        apples: Vec::from_iter(free_cell(rng, size, tail_first)),
        walls: Vec::new(),
    }
}

impl Opening {
    /// Fails unless a user's engine has opened with a position that can be played.
    pub(super) fn check(&self) -> Result<(), EngineError> {
        let flaw = |flaw| Err(EngineError::broken(format!("the engine's new game {flaw}")));
        let Self { size, apples, walls, .. } = self;
        if ![size.rows, size.cols].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
            return flaw(format!("is {size}, but a side is from 1 to {LONGEST_SIDE}"));
        }
        let Some(tail) = self.body.last() else { return flaw("has no snake".to_owned()) };
        // The last cell may be repeated, as under `grow-stacked`.
        let stacked = self.body.iter().rev().skip(1).take_while(|&cell| cell == tail).count();
        let body = &self.body[..self.body.len() - stacked];
        if let Some(gap) = body.windows(2).find(|it| size.way(it[0], it[1], true).is_none()) {
            return flaw(format!("has a snake with a gap between {} and {}", gap[0], gap[1]));
        }
        if body.get(1).is_some_and(|&neck| size.way(body[0], neck, false) == Some(self.heading)) {
            return flaw("has a snake that faces its neck; the head comes first".to_owned());
        }
        let mut taken = HashSet::new();
        [body, apples, walls].into_iter().flatten().try_for_each(|&cell| match () {
            () if !size.contains(cell) => {
                flaw(format!("has {cell}, which is off the {size} board"))
            }
            () if !taken.insert(cell) => flaw(format!("has two things at {cell}")),
            () => Ok(()),
        })
    }
}

impl Setup {
    pub(super) fn opened(&self, opening: Opening) -> Self {
        let Opening { size, body, heading, apples, walls } = opening;
        Self { size, body, heading, apples, walls, ..self.clone() }
    }
}

/// Whether every game would find a cell for an apple. Some keep them away from the head.
pub(super) fn has_room(size: Size, head: Cell, taken: &HashSet<Cell>) -> bool {
    size.cells().any(|cell| !taken.contains(&cell) && size.way(head, cell, true).is_none())
}

pub(super) fn body_of(engine: &dyn Engine) -> Vec<Cell> {
    (0..engine.length()).map(|index| engine.segment(index)).collect()
}

/// A tick that a user's engine played, with the cells that it says it filled.
pub(super) struct Move<'a> {
    pub rules: Rules,
    pub apples_before: &'a [Cell],
    pub walls: &'a [Cell],
    pub fate: Fate,
    pub body: &'a [Cell],
    pub apples: &'a [Cell],
    pub spawned: &'a [Cell],
}

impl Move<'_> {
    pub(super) fn is_a_meal(&self) -> bool {
        self.fate == Fate::Alive
            && self.body.first().is_some_and(|it| self.apples_before.contains(it))
    }

    /// Fails if an apple was spawned against the rules.
    pub(super) fn check_spawns(&self) -> Result<(), EngineError> {
        if self.spawned.is_empty() {
            return Ok(());
        }
        let mut taken: HashSet<_> =
            [self.body, self.walls, self.apples_before].into_iter().flatten().collect();
        let may_spawn = self.rules.extra_apples || self.is_a_meal();
        let apples: HashSet<_> = self.apples.iter().collect();
        let illegal =
            |place| Err(EngineError::new(format!("the engine spawned an apple at {place}")));
        self.spawned.iter().try_for_each(|cell| match () {
            () if !may_spawn => illegal(format!(
                "{cell}, though the snake did not eat; if that is meant, its rule is \
                 `extra-apples`, which `scn probe snake` finds"
            )),
            () if !taken.insert(cell) => illegal(format!("{cell}, which is not free")),
            () if !apples.contains(cell) => {
                illegal(format!("{cell}, but its `apples` lacks that cell"))
            }
            () => Ok(()),
        })
    }
}

/// A built-in engine under `rule spawn`.
pub(super) struct Spawning<'a> {
    engine: Box<dyn Engine>,
    setup: &'a Setup,
    rng: CaseRng,
    latest: Option<Cell>,
}

impl<'a> Spawning<'a> {
    pub(super) fn new(engine: Box<dyn Engine>, setup: &'a Setup) -> Self {
        Self { engine, setup, rng: setup.chance.spawning_rng(), latest: None }
    }
}

impl Engine for Spawning<'_> {
    fn advance(&mut self, heading: Direction) -> Result<Fate, EngineError> {
        let apples = self.engine.apple_count();
        let fate = self.engine.advance(heading)?;
        self.latest = None;
        // An extra apple comes on every tick, so a scenario that counts on none fails its rehearsal.
        let is_extra = self.setup.rules.extra_apples && fate == Fate::Alive;
        if is_extra || self.engine.apple_count() < apples {
            let picture = map::draw(self.setup, &body_of(self), &self.apples());
            let taken = picture.marks().iter().map(|&(cell, _)| cell);
            self.latest = free_cell(&mut self.rng, self.setup.size, taken);
        }
        self.latest.map_or(Ok(()), |cell| self.engine.place_apple(cell)).map(|()| fate)
    }

    fn place_apple(&mut self, cell: Cell) -> Result<(), EngineError> {
        self.engine.place_apple(cell)
    }

    fn length(&self) -> usize {
        self.engine.length()
    }

    fn segment(&self, index: usize) -> Cell {
        self.engine.segment(index)
    }

    fn apples(&self) -> Vec<Cell> {
        self.engine.apples()
    }

    fn apple_count(&self) -> usize {
        self.engine.apple_count()
    }

    fn is_taken(&self, cell: Cell) -> bool {
        self.engine.is_taken(cell)
    }

    fn spawned(&self) -> Vec<Cell> {
        self.latest.into_iter().collect()
    }
}

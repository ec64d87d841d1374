//! Steers a snake, and lays apples in its way as it goes.

use std::ops::RangeInclusive;

use super::rules::{State, Tick, View};
use super::{Fate, Setup};
use crate::model::rng::CaseRng;
use crate::model::{Cell, Direction, Size, Turn};

/// The judge's bounds.
pub(super) const SIDES: RangeInclusive<usize> = 2..=100;
pub(super) const MOST_APPLES: usize = 100;
pub(super) const MOST_TURNS: usize = 100;
pub(super) const LATEST_TURN: usize = 10_000;

#[derive(Clone)]
pub(super) struct Walk {
    /// The apples and turns so far.
    pub setup: Setup,
    /// Where the head was at each time.
    pub trail: Vec<Cell>,
    snake: State,
    heading: Direction,
    alive: bool,
}

impl Walk {
    pub(super) fn new(side: usize) -> Self {
        let setup = Setup::new(Size::square(side));
        Self {
            snake: State::new(&setup),
            trail: setup.body.clone(),
            heading: setup.heading,
            alive: true,
            setup,
        }
    }

    pub(super) fn time(&self) -> usize {
        self.trail.len() - 1
    }

    fn is_safe(&self, direction: Direction) -> bool {
        self.snake.target(direction).is_ok()
    }

    /// The ways that the next tick can go. Straight on is first, except in `twisty` percent of
    /// ticks.
    fn choices(&self, rng: &mut CaseRng, twisty: usize) -> Vec<Direction> {
        let mut ways = vec![self.heading];
        if self.time() > 0 && self.setup.turns.len() < MOST_TURNS {
            let turns = rng.shuffled([Turn::Left, Turn::Right]);
            ways.extend(turns.map(|turn| turn.applied_to(self.heading)));
            ways.rotate_left(usize::from(rng.percent(twisty)));
        }
        ways
    }

    /// Plays a tick. An apple can only lie where the head has not been before.
    fn step(&mut self, direction: Direction, hungry: bool) {
        if direction != self.heading {
            let turn = if direction == self.heading.clockwise() { Turn::Right } else { Turn::Left };
            self.setup.turns.push((self.time() as u64, turn));
            self.heading = direction;
        }
        if let Ok(cell) = self.snake.target(direction) {
            if hungry && self.setup.apples.len() < MOST_APPLES && !self.trail.contains(&cell) {
                self.setup.apples.push(cell);
                self.snake.place_apple(cell);
            }
            self.trail.push(cell);
        }
        self.alive = self.snake.tick(direction) == Fate::Alive;
    }

    /// Goes on for `ticks`, unless it is cornered, and eats in `appetite` percent of them.
    pub(super) fn wander(
        &mut self,
        rng: &mut CaseRng,
        ticks: usize,
        twisty: usize,
        appetite: usize,
    ) {
        for _ in 0..ticks {
            let safe = self.choices(rng, twisty).into_iter().find(|&way| self.is_safe(way));
            match safe.filter(|_| self.alive) {
                Some(direction) => self.step(direction, rng.percent(appetite)),
                None => return,
            }
        }
    }

    /// Turns one last time, if it can, and goes straight on until it dies.
    pub(super) fn run_out(&mut self, rng: &mut CaseRng, appetite: usize) {
        let direction = self.choices(rng, 70)[0];
        while self.alive {
            self.step(direction, rng.percent(appetite));
        }
    }

    /// Comes back to a cell of its trail `gap` ticks after the tail has left it. A gap of 1 is the
    /// nearest miss, 0 is a crash into the tail, and a negative gap is a crash further up the body.
    pub(super) fn close_loop(&mut self, rng: &mut CaseRng, gap: isize) {
        const TRIES: usize = 30;
        if self.alive
            && let Some(walk) = (0..TRIES).find_map(|_| self.clone().try_loop(rng, gap))
        {
            *self = walk;
        }
    }

    fn try_loop(mut self, rng: &mut CaseRng, gap: isize) -> Option<Self> {
        // A loop on a grid has an even number of cells, and the snake grows to fit it.
        let least = self.snake.length().saturating_add_signed(gap).max(4).next_multiple_of(2);
        let around = least + rng.pick(&[0, 0, 0, 2, 2, 4, 6]);
        let length = around.checked_add_signed(-gap)?;
        // The loop may start at the first cell, which many solutions treat as a special case.
        let fewest_ticks = around.saturating_sub(self.time()).max(1);
        let ticks = if rng.percent(25) { fewest_ticks } else { rng.within(fewest_ticks..=around) };
        let goal = self.trail[self.time() + ticks - around];
        let (twisty, eats_early) = (rng.pick(&[0, 20, 50]), rng.percent(50));
        for left in (0..ticks).rev() {
            let leads_on = |&way: &Direction| {
                let within_reach =
                    |cell| goal.distance(cell) <= left && (cell != goal || left == 0);
                self.snake.ahead(way).is_some_and(within_reach) && (left == 0 || self.is_safe(way))
            };
            let direction = self.choices(rng, twisty).into_iter().find(leads_on)?;
            let missing = length.saturating_sub(self.snake.length());
            self.step(direction, missing > 0 && (eats_early || missing >= left));
        }
        (self.snake.length() == length).then_some(self)
    }
}

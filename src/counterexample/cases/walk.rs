//! Steers a snake, and lays apples in its way as it goes.

use crate::counterexample::dice::CaseRng;
use crate::games::snake::bounds::{MOST_APPLES, TURNS};
use crate::games::snake::{Setup, Turn};
use crate::games::{Cell, Direction, Size};

pub(super) const MOST_TURNS: usize = *TURNS.end();

#[derive(Clone)]
pub(super) struct Walk {
    /// The apples and turns so far.
    pub setup: Setup,
    /// Where the head was at each time.
    pub trail: Vec<Cell>,
    heading: Direction,
    pub alive: bool,
}

impl Walk {
    pub(super) fn new(side: usize) -> Self {
        let setup = Setup::new(Size::square(side));
        Self { trail: setup.body.clone(), heading: setup.heading, alive: true, setup }
    }

    pub(super) fn time(&self) -> usize {
        self.trail.len() - 1
    }

    fn length(&self) -> usize {
        self.setup.apples.len() + 1
    }

    fn ahead(&self, direction: Direction) -> Option<Cell> {
        self.setup.size.next(self.trail[self.time()], direction, false)
    }

    fn is_safe(&self, direction: Direction) -> bool {
        let body = &self.trail[self.trail.len() - self.length()..];
        self.ahead(direction).is_some_and(|cell| !body.contains(&cell))
    }

    /// The ways that the next tick can go. Straight on is first, but for `twisty` percent of ticks.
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
        self.alive = self.is_safe(direction);
        let Some(cell) = self.ahead(direction).filter(|_| self.alive) else { return };
        if hungry && self.setup.apples.len() < MOST_APPLES && !self.trail.contains(&cell) {
            self.setup.apples.push(cell);
        }
        self.trail.push(cell);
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
    /// nearest miss, 0 is a crash into the tail, and less is one further up the body.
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
        let least = self.length().saturating_add_signed(gap).max(4).next_multiple_of(2);
        let around = least + rng.pick(&[0, 0, 0, 2, 2, 4, 6]);
        let length = around.checked_add_signed(-gap)?;
        // The loop may start at the first cell, which solutions treat in a way of its own.
        let fewest_ticks = around.saturating_sub(self.time()).max(1);
        let ticks = if rng.percent(25) { fewest_ticks } else { rng.within(fewest_ticks..=around) };
        let goal = self.trail[self.time() + ticks - around];
        let (twisty, eats_early) = (rng.pick(&[0, 20, 50]), rng.percent(50));
        for left in (0..ticks).rev() {
            let leads_on = |&way: &Direction| {
                let within_reach =
                    |cell| distance(cell, goal) <= left && (cell != goal || left == 0);
                self.ahead(way).is_some_and(within_reach) && (left == 0 || self.is_safe(way))
            };
            let direction = self.choices(rng, twisty).into_iter().find(leads_on)?;
            let missing = length.saturating_sub(self.length());
            self.step(direction, missing > 0 && (eats_early || missing >= left));
        }
        (self.length() == length).then_some(self)
    }
}

fn distance(a: Cell, b: Cell) -> usize {
    a.row.abs_diff(b.row) + a.col.abs_diff(b.col)
}

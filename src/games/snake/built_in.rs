//! The driver of the built-in Snake, also with a deliberate mistake.

use super::rules::{Shown, Tick};
use super::{Fate, Setup, map};
use crate::engine::Driver;
use crate::model::rng::CaseRng;
use crate::model::{Action, Cell, Direction, Fault, Mark, free_cell};

pub(super) struct BuiltIn<'a, T> {
    setup: &'a Setup,
    shown: Shown<T>,
    /// None without `rule spawn`.
    rng: Option<CaseRng>,
    spawned: Option<(Cell, Mark)>,
    /// Whether no rule needs `tick_in_full`.
    is_plain: bool,
    /// The way that the snake last went. Only `tick_in_full` keeps this up to date.
    came: Direction,
}

impl<'a, T: Tick> BuiltIn<'a, T> {
    pub(super) fn new(setup: &'a Setup, board: T) -> Self {
        let shown = Shown { view: board, fate: Fate::Alive, other_death: None };
        let rng = setup.chance.spawning_rng();
        let is_plain = rng.is_none() && !setup.rules.no_u_turn && !setup.rules.full_wins;
        Self { setup, shown, rng, spawned: None, is_plain, came: setup.heading }
    }

    #[inline(never)]
    fn tick_in_full(&mut self, heading: Direction) {
        let (Shown { view, fate, .. }, Setup { size, walls, rules, .. }) =
            (&mut self.shown, self.setup);
        let (apples, is_barred) = (view.apple_count(), rules.bars_u_turn(self.came, heading));
        let has_won = rules.full_wins && view.length() + walls.len() >= size.area();
        if !is_barred {
            self.came = heading;
        }
        if !(has_won || is_barred && rules.reverse_stalls) {
            *fate = view.tick(self.came);
        }
        // An extra apple comes on every tick, so a scenario that counts on none fails its rehearsal.
        let is_extra = rules.extra_apples && *fate == Fate::Alive;
        let rng = self.rng.as_mut().filter(|_| is_extra || view.apple_count() < apples);
        let cell = rng.and_then(|rng| {
            let picture = map::draw(self.setup, &view.body(), &view.apples());
            free_cell(rng, self.setup.size, picture.marks().map(|(cell, _)| cell))
        });
        self.spawned = cell.inspect(|&cell| view.place_apple(cell)).map(|cell| (cell, map::APPLE));
    }
}

impl<T: Tick> Driver for BuiltIn<'_, T> {
    type State = Shown<T>;

    #[inline(always)]
    fn step(&mut self, action: &Action) -> Result<(), Fault> {
        match *action {
            Action::Move(heading) if !self.is_plain => self.tick_in_full(heading),
            Action::Move(heading) => self.shown.fate = self.shown.view.tick(heading),
            Action::Place(_, cell) => self.shown.view.place_apple(cell),
            _ => return Err(Fault::NOT_BUILT_IN),
        }
        Ok(())
    }

    #[inline(always)]
    fn state(&self) -> &Shown<T> {
        &self.shown
    }

    fn spawned(&self) -> &[(Cell, Mark)] {
        self.spawned.as_slice()
    }
}

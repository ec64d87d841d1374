//! The driver of the built-in Snake, and of each one that is wrong on purpose.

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
}

impl<'a, T: Tick> BuiltIn<'a, T> {
    pub(super) fn new(setup: &'a Setup, board: T) -> Self {
        let shown = Shown { view: board, fate: Fate::Alive, other_death: None };
        let rng = setup.chance.spawns.then(|| setup.chance.spawning_rng());
        Self { setup, shown, rng, spawned: None }
    }

    #[inline(never)]
    fn tick_and_spawn(&mut self, heading: Direction) {
        let Shown { view, fate, .. } = &mut self.shown;
        let apples = view.apple_count();
        *fate = view.tick(heading);
        // An extra apple comes on every tick, so a scenario that counts on none fails its rehearsal.
        let is_extra = self.setup.rules.extra_apples && *fate == Fate::Alive;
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
            Action::Move(heading) if self.rng.is_some() => self.tick_and_spawn(heading),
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

//! A game with its start and every action written out, and simpler games like it.

use std::sync::Arc;

use super::Setup;
use crate::model::shrink::{Crop, Weight, thinned};
use crate::model::{Action, Playable, Played, Sizes};

#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub setup: Arc<dyn Setup>,
    pub steps: Vec<Played>,
}

impl PartialEq for Case {
    fn eq(&self, other: &Self) -> bool {
        self.steps == other.steps && (*self.setup).equals(&*other.setup)
    }
}

impl Case {
    pub(crate) fn new(setup: Arc<dyn Setup>, actions: impl IntoIterator<Item = Action>) -> Self {
        Self { setup, steps: actions.into_iter().map(Played::from).collect() }
    }

    pub(crate) fn weight(&self) -> Weight {
        let ([things, sum], area) = (self.setup.load(), self.setup.size().area() as u64);
        [self.steps.len() as u64, area + things, sum, 0]
    }

    /// The case without each of some stretches of its steps.
    pub(crate) fn shortened(&self) -> impl Iterator<Item = Self> {
        thinned(&self.steps).map(|steps| Self { setup: self.setup.clone(), steps })
    }

    /// The same steps on boards that hold less.
    pub(crate) fn lightened(&self) -> impl Iterator<Item = Self> {
        self.setup.lighter().into_iter().map(|setup| Self { setup, steps: self.steps.clone() })
    }

    /// Simpler cases of a built-in game, the largest changes first. The rules may forbid their
    /// steps.
    pub(crate) fn simpler(&self, playable: &Playable) -> Vec<Self> {
        /// A game is restarted at each of this many last steps, but at only a few earlier ones.
        const RECENT: usize = 200;
        let in_first_play = self.steps.iter().take_while(|step| step.play == Some(0)).count();
        let kept = (0..in_first_play).filter(|&kept| kept < RECENT || kept.is_power_of_two());
        // Most faults show in one step, from the position just before it.
        let mut cases: Vec<_> = kept.filter_map(|kept| self.after(in_first_play - kept)).collect();
        cases.extend(self.shortened());
        let (size, sizes) = (self.setup.size(), &playable.table.sizes);
        // A board that is fitted to the engine's may as well be smaller.
        if playable.size.is_none() && (*sizes == Sizes::Any || !sizes.has(size)) {
            let [rows, cols] = &[size.rows, size.cols].map(|side| (1..=side).collect::<Vec<_>>());
            let cropped = |rows: &[usize], cols: &[usize]| self.cropped(&Crop { rows, cols });
            cases.extend(thinned(rows).filter_map(|rows| cropped(&rows, cols)));
            cases.extend(thinned(cols).filter_map(|cols| cropped(rows, &cols)));
        }
        cases.extend(self.lightened());
        let (first, later) = self.steps.split_at(in_first_play);
        let actions: Vec<_> = first.iter().map(|step| step.action.clone()).collect();
        for (setup, actions) in self.setup.shortcuts(&actions) {
            let steps = actions.into_iter().map(Played::from).chain(later.iter().cloned());
            cases.push(Self { setup, steps: steps.collect() });
        }
        cases
    }

    /// The case that begins after this many steps on the built-in engine, if the game goes on.
    pub(crate) fn after(&self, steps: usize) -> Option<Self> {
        let mut game = self.setup.start_built_in();
        self.steps[..steps].iter().try_for_each(|step| game.apply(&step.action)).ok()?;
        let setup = self.setup.resumed(&game).filter(|_| game.goes_on())?;
        Some(Self { setup, steps: self.steps[steps..].to_vec() })
    }

    /// The case without the steps that the rules or `playable` forbid. None if its start is forbidden.
    pub(crate) fn within(&self, playable: &Playable) -> Option<Self> {
        let mut game =
            Some(self.setup.start_built_in()).filter(|it| it.is_within(playable, None))?;
        let mut steps = Vec::new();
        for step in &self.steps {
            if game.is_within(playable, Some(&step.action)) && game.apply(&step.action).is_ok() {
                if !game.is_within(playable, None) {
                    break;
                }
                steps.push(step.clone());
            }
        }
        Some(Self { setup: self.setup.clone(), steps })
    }

    fn cropped(&self, crop: &Crop<'_>) -> Option<Self> {
        let setup = (crop.size().area() > 0).then(|| self.setup.cropped(crop))??;
        let steps = self.steps.iter().filter_map(|step| match step.action {
            Action::Place(piece, cell) => {
                Some(Played { action: Action::Place(piece, crop.cell(cell)?), ..*step })
            }
            _ => Some(step.clone()),
        });
        Some(Self { setup, steps: steps.collect() })
    }
}

//! Random games of Snake, and simpler ones like them.

mod generator;
mod position;
mod real_loop;
mod shortcuts;
mod steering;

pub(super) use generator::Wandering;
pub(super) use position::{grown_position, heading_of};
pub(super) use real_loop::{Tour, Touring, last_meal};
pub(super) use steering::Forager;

use std::sync::Arc;

use super::{Setup, map};
use crate::engine::{self, Session, Shrink};
use crate::model::shrink::{Crop, thinned};
use crate::model::{Action, Cell, Value};

impl Shrink for Setup {
    fn load(&self) -> [u64; 2] {
        [(self.body.len() + self.apples.len() + self.walls.len()) as u64, 0]
    }

    fn lighter(&self) -> Vec<Arc<dyn engine::Setup>> {
        let shortened = |length| {
            let body = self.body[..length].to_vec();
            Self { heading: heading_of(self.size, &body, self.rules.wrap), body, ..self.clone() }
        };
        (thinned(&self.apples).map(|apples| Self { apples, ..self.clone() }))
            .chain(thinned(&self.walls).map(|walls| Self { walls, ..self.clone() }))
            .chain((1..self.body.len()).map(shortened))
            .map(|setup| Arc::new(setup) as _)
            .collect()
    }

    fn shortcuts(&self, steps: &[Action]) -> Vec<(Arc<dyn engine::Setup>, Vec<Action>)> {
        shortcuts::of(self, steps)
    }

    fn cropped(&self, crop: &Crop<'_>) -> Option<Arc<dyn engine::Setup>> {
        let kept = |cells: &[Cell]| cells.iter().filter_map(|&cell| crop.cell(cell)).collect();
        let body = self.body.iter().map(|&cell| crop.cell(cell)).collect::<Option<_>>()?;
        let (apples, walls) = (kept(&self.apples), kept(&self.walls));
        Some(Arc::new(Self { size: crop.size(), body, apples, walls, ..self.clone() }))
    }

    fn resumed(&self, game: &Session<'_>) -> Option<Arc<dyn engine::Setup>> {
        let mut setup = map::read(&game.picture(), self.rules).ok()?;
        if let Some(Value::Direction(came)) = game.reading("heading")
            && self.rules.no_u_turn
        {
            setup.heading = came;
        }
        // A map does not show growth that is still to come.
        let Value::Number(eaten) = game.reading("eaten")? else { return None };
        let grown = self.body.len() + eaten as usize * self.rules.cells_per_meal();
        let setup = Self { chance: self.chance, values: self.values.clone(), ..setup };
        (setup.body.len() == grown).then(|| Arc::new(setup) as _)
    }
}

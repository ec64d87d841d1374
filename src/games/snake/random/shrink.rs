//! Simpler set-ups of Snake, for a failure of an engine.

use std::sync::Arc;

use super::heading_of;
use crate::engine::{self, Session, Shrink};
use crate::games::snake::{Setup, map};
use crate::model::shrink::{Crop, stretches, thinned};
use crate::model::{Action, Cell, Direction, Value};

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

    fn shortcuts(&self, steps: &[Action]) -> Vec<Shortcut> {
        shortcuts(self, steps)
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

type Shortcut = (Arc<dyn engine::Setup>, Vec<Action>);

#[derive(Clone, Copy)]
struct Tick {
    way: Direction,
    eats: bool,
}

/// Shorter games with the same meals. Leaving out one move would send the snake past all its later
/// apples, so each game has the apples laid in the snake's new way.
fn shortcuts(setup: &Setup, steps: &[Action]) -> Vec<Shortcut> {
    let (mut game, mut ticks) = (<dyn engine::Setup>::start_built_in(setup), Vec::new());
    for step in steps {
        let eaten = game.reading("eaten");
        if let (Ok(()), Some(way)) = (game.apply(step), step.direction()) {
            ticks.push(Tick { way, eats: game.reading("eaten") != eaten });
        }
    }
    let with_meals = stretches(ticks.len()).filter(|_| ticks.iter().any(|tick| tick.eats));
    let shorter = with_meals.filter_map(|gone| {
        let kept = ticks.iter().enumerate().filter(|(at, tick)| tick.eats || !gone.contains(at));
        laid_out(setup, kept.map(|(_, &tick)| tick))
    });
    shorter.collect()
}

/// None if a meal finds no cell that has been empty from the start.
fn laid_out(setup: &Setup, ticks: impl Iterator<Item = Tick>) -> Option<Shortcut> {
    let mut setup = Setup { apples: Vec::new(), ..setup.clone() };
    let (mut head, mut steps) = (setup.body[0], Vec::new());
    let mut used = [&setup.body[..], &setup.walls].concat();
    for Tick { mut way, eats } in ticks {
        let ahead = |way| setup.size.next(head, way, setup.rules.wrap);
        if eats {
            let mut ways = [way].into_iter().chain(Direction::ALL);
            way = ways.find(|&way| ahead(way).is_some_and(|cell| !used.contains(&cell)))?;
        }
        steps.push(Action::Move(way));
        let Some(next) = ahead(way) else { break };
        head = next;
        used.push(head);
        setup.apples.extend(eats.then_some(head));
    }
    Some((Arc::new(setup), steps))
}

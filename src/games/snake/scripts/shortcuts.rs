//! Shorter games of Snake with the same meals.
//!
//! Leaving out one move sends a snake past all its later apples, so these are laid in its way anew.

use std::sync::Arc;

use crate::engine;
use crate::games::snake::Setup;
use crate::model::shrink::stretches;
use crate::model::{Action, Direction};

type Shortcut = (Arc<dyn engine::Setup>, Vec<Action>);

#[derive(Clone, Copy)]
struct Tick {
    way: Direction,
    eats: bool,
}

/// Each shortcut leaves out some ticks that are no meal.
pub(super) fn of(setup: &Setup, steps: &[Action]) -> Vec<Shortcut> {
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

//! Games of Snake for `stress`, played on the built-in engine while they are made.

use std::sync::Arc;

use super::position::{most, most_apples, position};
use super::steering::Situation;
use crate::games::snake::limits::MAX_APPLES;
use crate::games::snake::map::APPLE;
use crate::games::snake::{Rules, Setup};
use crate::model::rng::CaseRng;
use crate::model::script::{self, Generator, Range, Script};
use crate::model::{Action, Direction, LimitSpec, Mark, Size};

pub(crate) struct Wandering;

impl Generator for Wandering {
    fn script(&self, rng: &mut CaseRng, size: Size, length: usize, range: &Range) -> Script {
        let rules = Rules::of(&range.rules);
        let setup =
            Arc::new(Setup { rules, ..position(rng, size, range, 1, 0..=most_apples(size)) });
        let (mut game, mut steps) = (script::start(&*setup), Vec::new());
        let appetite = rng.pick(&[10, 30, 60]);
        let mut heading = rng.pick(&Direction::ALL);
        while game.ending().is_none() && steps.len() <= length {
            let picture = game.picture();
            let may_place = picture.count(APPLE) < most(range, &MAX_APPLES)
                && most(range, &LimitSpec::PLACE) > 0;
            let mut ways = rng.shuffled(Direction::ALL).to_vec();
            ways.retain(|&way| range.allows(&*game, Some(&Action::Move(way))));
            let Some(body) = game.body_ends().filter(|_| !ways.is_empty()) else { break };
            let situation = Situation {
                size,
                rules: &rules,
                body,
                heading,
                ways: &ways,
                is_free: |cell| matches!(picture.mark(cell), Mark::Empty | APPLE),
                // Where no apple can be laid in its way, the snake has to go to one.
                goal: picture.cells_with(APPLE).next().filter(|_| !may_place),
                dares: true,
                ends: steps.len() + 1 >= length,
            };
            heading = situation.choose(rng);
            let ahead = size.next(body.head, heading, rules.wrap);
            let apple = ahead.filter(|_| may_place && rng.percent(appetite));
            let place = apple.map(|cell| Action::Place(APPLE, cell));
            for step in place.into_iter().chain([Action::Move(heading)]) {
                steps.extend(script::play(&mut *game, step));
            }
        }
        // Some games begin in the middle, with a snake that has grown.
        let script = Script::new(setup.clone(), steps);
        let played =
            if rng.percent(40) { rng.within(0..=script.steps.len().saturating_sub(1)) } else { 0 };
        script.after(played).unwrap_or(script)
    }
}

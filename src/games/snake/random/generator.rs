//! Games of Snake for `stress`, played on the built-in engine while they are made.

use std::sync::Arc;

use super::position::{most_apples, position};
use super::steering::Situation;
use crate::engine::{self, Case};
use crate::games::snake::limits::MAX_APPLES;
use crate::games::snake::map::APPLE;
use crate::games::snake::{Rules, Setup};
use crate::model::rng::CaseRng;
use crate::model::{Action, Direction, LimitSpec, Mark, Playable, Size};

pub(super) fn case(rng: &mut CaseRng, size: Size, length: usize, playable: &Playable) -> Case {
    /// On a board larger than this, a short game never grows a snake of the length that real games reach.
    const ROOMY: usize = 36;
    let rules = Rules::of(&playable.rules);
    let is_late = size.area() > ROOMY && rng.percent(50);
    let body = if is_late { rng.within(1..=size.area() * 3 / 4) } else { 1 };
    let setup: Arc<dyn engine::Setup> =
        Arc::new(Setup { rules, ..position(rng, size, playable, body, 0..=most_apples(size)) });
    let (mut game, mut steps) = (setup.start_built_in(), Vec::new());
    let appetite = rng.pick(&[10, 30, 60]);
    let mut heading = rng.pick(&Direction::ALL);
    while game.goes_on() && steps.len() <= length {
        let picture = game.picture();
        let may_place = picture.count(APPLE) < playable.most(&MAX_APPLES)
            && playable.most(&LimitSpec::PLACE) > 0;
        let mut ways = rng.shuffled(Direction::ALL).to_vec();
        ways.retain(|&way| game.is_within(playable, Some(&Action::Move(way))));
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
            takes_risks: true,
            should_end: steps.len() + 1 >= length,
        };
        heading = situation.choose(rng);
        let ahead = size.next(body.head, heading, rules.wrap);
        let apple = ahead.filter(|_| may_place && rng.percent(appetite));
        let place = apple.map(|cell| Action::Place(APPLE, cell));
        let actions = place.into_iter().chain([Action::Move(heading)]);
        steps.extend(actions.filter(|action| game.apply(action).is_ok()));
    }
    // Some games begin in the middle, with a snake that has grown.
    let case = Case::new(setup.clone(), steps);
    let played =
        if rng.percent(40) { rng.within(0..=case.steps.len().saturating_sub(1)) } else { 0 };
    case.after(played).unwrap_or(case)
}

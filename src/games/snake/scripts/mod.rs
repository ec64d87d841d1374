//! Games of Snake for an engine, played on the built-in one while they are made.

mod real_loop;

pub(super) use real_loop::Touring;

use std::sync::Arc;

use super::limits::{MAX_APPLES, MIN_LENGTH, WALLS};
use super::map::{self, APPLE};
use super::walk::distance;
use super::{Rules, Setup};
use crate::model::rng::CaseRng;
use crate::model::script::{self, Generator, Range, Script, ScriptSetup, Start};
use crate::model::shrink::{Crop, thinned};
use crate::model::{Action, Cell, Direction, LimitSpec, Mark, Session, Size, Value};

pub(super) struct Steering;

impl Generator for Steering {
    fn script(&self, rng: &mut CaseRng, size: Size, length: usize, range: &Range) -> Script {
        let rules = Rules::of(&range.rules);
        let mut cells: Vec<_> = size.cells().collect();
        rng.shuffle(&mut cells);
        let most = |limit| range.plays.limit(limit).map_or(usize::MAX, |most| most as usize);
        let most_apples = most(&MAX_APPLES);
        let body = coiled(rng, size, &mut cells, range.plays.limit(&MIN_LENGTH).unwrap_or(1));
        let mut take = |count: usize| cells.split_off(cells.len().saturating_sub(count));
        let setup = Arc::new(Setup {
            heading: body
                .get(1)
                .and_then(|&neck| size.way(neck, body[0], false))
                .unwrap_or(Direction::Right),
            body,
            apples: take(rng.within(0..=(size.area() / 3).min(20)).min(most_apples)),
            walls: take(if most(&WALLS) > 0 && rng.percent(15) { rng.within(1..=3) } else { 0 }),
            rules,
            ..Setup::new(size)
        });

        let (mut game, mut steps) = (script::start(&*setup), Vec::new());
        let appetite = rng.pick(&[10, 30, 60]);
        let mut heading = rng.pick(&Direction::ALL);
        while game.ending().is_none() && steps.len() <= length {
            let (picture, body) = (game.picture(), game.body());
            let ahead = |way| size.next(body[0], way, rules.wrap);
            let is_free =
                |way| ahead(way).is_some_and(|to| matches!(picture.mark(to), Mark::Empty | APPLE));
            let apples = picture.marks().iter().filter(|&&(_, mark)| mark == APPLE);
            let may_place = apples.clone().count() < most_apples && most(&LimitSpec::PLACE) > 0;
            // Where no apple can be laid in its way, the snake has to go to one.
            let goal = apples.map(|&(cell, _)| cell).next().filter(|_| !may_place);
            let nearer = |goal: Cell, to: Cell| distance(to, goal) < distance(body[0], goal);
            let to_goal = |&way: &Direction| {
                is_free(way) && goal.zip(ahead(way)).is_some_and(|(goal, to)| nearer(goal, to))
            };
            let mut ways = rng.shuffled(Direction::ALL).to_vec();
            ways.retain(|&way| range.allows(&*game, Some(&Action::Move(way))));
            if ways.is_empty() {
                break;
            }
            let long = body.len() > 2 || rules.tail_free;
            let to_tail = |&way: &Direction| long && ahead(way).as_ref() == body.last();
            heading = match ways.iter().copied().find(to_tail) {
                Some(way)
                    if rng.percent(if rules.tail_follow || rules.tail_free { 60 } else { 20 }) =>
                {
                    way
                }
                // The game ends in whatever lies that way: a wall, the neck, or more of the body.
                _ if steps.len() + 1 >= length => {
                    ways.iter().copied().find(|&way| !is_free(way)).unwrap_or(heading)
                }
                _ if (rules.no_reverse || rules.reverse_stalls) && rng.percent(15) => {
                    heading.opposite()
                }
                _ if let Some(way) = ways.iter().copied().find(to_goal)
                    && rng.percent(80) =>
                {
                    way
                }
                _ if is_free(heading) && rng.percent(if size.area() > 64 { 70 } else { 20 }) => {
                    heading
                }
                _ => ways.iter().copied().find(|&way| is_free(way)).unwrap_or(ways[0]),
            };
            let apple = ahead(heading).filter(|_| may_place && rng.percent(appetite));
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

/// Takes a snake of this `length` out of the `free` cells, or a shorter one if it gets stuck.
fn coiled(rng: &mut CaseRng, size: Size, free: &mut Vec<Cell>, length: u64) -> Vec<Cell> {
    let mut body = Vec::from_iter(free.pop());
    while (body.len() as u64) < length {
        let beside =
            rng.shuffled(Direction::ALL).map(|way| size.next(body[body.len() - 1], way, false));
        let Some(next) = beside.into_iter().flatten().find(|cell| !body.contains(cell)) else {
            break;
        };
        body.push(next);
    }
    free.retain(|cell| !body.contains(cell));
    body
}

impl ScriptSetup for Setup {
    fn compared(&self, ended: bool) -> &'static [&'static str] {
        if ended { &["alive", "death"] } else { &["alive", "length", "apples"] }
    }

    fn load(&self) -> [u64; 2] {
        [(self.body.len() + self.apples.len() + self.walls.len()) as u64, 0]
    }

    fn lighter(&self) -> Vec<Start> {
        let bodies = (1..self.body.len()).map(|length| self.body[..length].to_vec());
        (thinned(&self.apples).map(|apples| Self { apples, ..self.clone() }))
            .chain(thinned(&self.walls).map(|walls| Self { walls, ..self.clone() }))
            .chain(bodies.map(|body| Self { body, ..self.clone() }))
            .map(|setup| Arc::new(setup) as Start)
            .collect()
    }

    fn cropped(&self, crop: &Crop<'_>) -> Option<Start> {
        let kept = |cells: &[Cell]| cells.iter().filter_map(|&cell| crop.cell(cell)).collect();
        let body = self.body.iter().map(|&cell| crop.cell(cell)).collect::<Option<_>>()?;
        let (apples, walls) = (kept(&self.apples), kept(&self.walls));
        Some(Arc::new(Self { size: crop.size(), body, apples, walls, ..self.clone() }))
    }

    fn resumed(&self, game: &dyn Session) -> Option<Start> {
        let setup = map::read(&game.picture(), self.rules).ok()?;
        // A map does not show growth that is still to come.
        let Value::Number(eaten) = script::read(self, game, "eaten")? else { return None };
        let grown = self.body.len() + eaten as usize * self.rules.cells_per_meal();
        (setup.body.len() == grown).then(|| Arc::new(setup) as Start)
    }
}

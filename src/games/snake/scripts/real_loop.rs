//! Games of Snake in which the engine spawns. The snake tours the board until it fills it.

use std::sync::Arc;

use crate::games::snake::limits::MIN_LENGTH;
use crate::games::snake::map::{self, APPLE};
use crate::games::snake::{Rules, Setup, spawn};
use crate::model::real_loop::{self, RealLoop, WholeGame};
use crate::model::rng::CaseRng;
use crate::model::script::{Range, Start};
use crate::model::{self, Action, Cell, Chance, Mark, Picture, Session, Size, free_cell};

pub(crate) struct Touring;

impl RealLoop for Touring {
    fn whole_games(&self, rng: &mut CaseRng, range: &Range) -> Vec<WholeGame> {
        /// A game takes about a quarter of the square of this in ticks.
        const MOST_FREE: usize = 40;
        let sizes = real_loop::sizes(range, &[4, 6]);
        let last_meals = sizes.iter().map(|&size| (size, size.area() - 1));
        let tours = sizes.iter().filter(|&&size| has_round_tour(size));
        let tours = tours.map(|&size| (size, size.area().saturating_sub(MOST_FREE)));
        let game = |(size, length)| {
            let plain = on_tour(size, length, range)?;
            let spawning = Setup { chance: Chance::spawning(rng), ..plain.clone() };
            Some(WholeGame { plain: Arc::new(plain), spawning: Arc::new(spawning) })
        };
        last_meals.chain(tours).filter_map(game).collect()
    }

    fn endless_game(&self, range: &Range) -> Option<Start> {
        Some(Arc::new(on_tour(*real_loop::sizes(range, &[12]).last()?, 0, range)?))
    }

    /// On a board with no apple, one is placed in the snake's way.
    fn steer(&self, _rng: &mut CaseRng, game: &dyn Session) -> Vec<Action> {
        let (picture, head) = (game.picture(), game.body()[0]);
        let tour = tour(picture.size());
        let next = tour.iter().skip_while(|&&cell| cell != head).nth(1).unwrap_or(&tour[0]);
        let Some(way) = picture.size().way(head, *next, false) else { return Vec::new() };
        let is_hungry = apples(&picture) == 0 && picture.mark(*next) == Mark::Empty;
        let meal = is_hungry.then_some(Action::Place(APPLE, *next));
        meal.into_iter().chain([Action::Move(way)]).collect()
    }

    /// Some games bring no apple while another is left.
    fn must_spawn(&self, _setup: &dyn model::Setup, before: &Picture, game: &dyn Session) -> bool {
        let after = game.picture();
        let taken = after.marks().iter().map(|&(cell, _)| cell).collect();
        apples(before) > 0
            && apples(&after) == 0
            && spawn::has_room(after.size(), game.body()[0], &taken)
    }

    fn may_end(&self, game: &dyn Session) -> bool {
        game.body().len() >= game.picture().size().area()
    }

    fn left_to_chance(&self) -> &'static [&'static str] {
        &["apples"]
    }

    fn opening(&self) -> &'static [&'static str] {
        &["alive"]
    }

    fn usual_size(&self) -> Size {
        spawn::USUAL_SIZE
    }

    fn new_game(&self, rng: &mut CaseRng, size: Size, range: &Range) -> Option<Picture> {
        let shortest = range.plays.limit(&MIN_LENGTH).map_or(1, |least| least as usize);
        let length = spawn::USUAL_LENGTH.min(size.cols).max(shortest);
        let new = (length <= size.cols).then(|| spawn::in_the_middle(rng, size, length))?;
        Some(map::draw(&Setup::new(size), &new.body, &new.apples))
    }

    fn spawn(&self, rng: &mut CaseRng, before: &Picture, after: &Picture) -> Option<(Cell, Mark)> {
        let cell = free_cell(rng, after.size(), after.marks().iter().map(|&(cell, _)| cell))?;
        (apples(after) < apples(before)).then_some((cell, APPLE))
    }

    fn recorded(&self, ended: bool) -> &'static [&'static str] {
        if ended { &["alive", "death"] } else { &["length", "alive"] }
    }
}

fn apples(picture: &Picture) -> usize {
    picture.marks().iter().filter(|&&(_, mark)| mark == APPLE).count()
}

/// A snake of at least this length at the start of the tour, with an apple ahead of it.
fn on_tour(size: Size, length: usize, range: &Range) -> Option<Setup> {
    let shortest = range.plays.limit(&MIN_LENGTH).map_or(1, |least| least as usize);
    let length = length.max(3.min(size.area() - 1)).max(shortest);
    let tour = tour(size);
    let (&apple, body) = (tour.get(length)?, Vec::from_iter(tour[..length].iter().rev().copied()));
    let (from, to) = body.get(1).map_or((body[0], apple), |&neck| (neck, body[0]));
    let (heading, rules) = (size.way(from, to, false)?, Rules::of(&range.rules));
    Some(Setup { body, heading, apples: vec![apple], rules, ..Setup::new(size) })
}

fn has_round_tour(size: Size) -> bool {
    size.rows.min(size.cols) > 1 && size.area().is_multiple_of(2)
}

/// Every cell once, each beside the one before. A round tour comes back up the first column.
fn tour(size: Size) -> Vec<Cell> {
    let Size { rows, cols } = size;
    let is_round = has_round_tour(size);
    if is_round && !rows.is_multiple_of(2) {
        let turned = tour(Size { rows: cols, cols: rows });
        return turned.into_iter().map(|cell| Cell::new(cell.col, cell.row)).collect();
    }
    let first = 1 + usize::from(is_round);
    let to_and_fro = (1..=rows).flat_map(|row| {
        (first..=cols).map(move |col| {
            Cell::new(row, if row.is_multiple_of(2) { first + cols - col } else { col })
        })
    });
    let way_back = (1..=rows).rev().filter(|_| is_round).map(|row| Cell::new(row, 1));
    to_and_fro.chain(way_back).collect()
}

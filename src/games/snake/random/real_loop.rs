//! Games of Snake in which the engine spawns. The snake tours the board until it fills it.

use std::sync::Arc;

use super::generator;
use crate::engine::{self, Case, Session, Steering};
use crate::games::snake::limits::min_length;
use crate::games::snake::map::{self, APPLE};
use crate::games::snake::{Rules, Setup, opening};
use crate::model::rng::CaseRng;
use crate::model::{
    Action, Cell, Direction, LimitSpec, Mark, Picture, Playable, Size, Spawns, free_cell,
};
use crate::powers::real_loop::{self, RealLoop};

/// Steers a snake through every cell in turn.
pub(crate) struct Tour {
    cells: Vec<Cell>,
    /// Whether an apple is placed in the snake's way when the board has none.
    feeds: bool,
    /// The ticks from one such apple to the next. With 2 the tail moves on, and frees the first row.
    pace: u64,
}

impl Tour {
    pub(crate) fn new(setup: &Setup, playable: &Playable) -> Self {
        let feeds = !setup.chance.spawns && playable.most(&LimitSpec::PLACE) > 0;
        let pace = if playable.table.spawns == Some(Spawns::Uniform) { 2 } else { 1 };
        Self { cells: tour(setup.size), feeds, pace }
    }
}

impl Steering for Tour {
    fn choose(&mut self, _: &mut CaseRng, game: &Session<'_>, _left: u64) -> Option<Action> {
        let picture = Some(game.picture()).filter(|it| !Touring.may_end(it))?;
        let head = *picture.body().first()?;
        let next =
            *self.cells.iter().skip_while(|&&it| it != head).nth(1).unwrap_or(&self.cells[0]);
        let way = picture.size().way(head, next, false)?;
        let is_hungry = picture.count(APPLE) == 0 && game.time().is_multiple_of(self.pace);
        match is_hungry && picture.mark(next) == Mark::Empty {
            true => self.feeds.then_some(Action::Place(APPLE, next)),
            false => Some(Action::Move(way)),
        }
    }
}

pub(crate) struct Touring;

impl RealLoop for Touring {
    fn case(&self, rng: &mut CaseRng, size: Size, length: usize, playable: &Playable) -> Case {
        generator::case(rng, size, length, playable)
    }

    fn whole_games(&self, _: &mut CaseRng, playable: &Playable) -> Vec<Arc<dyn engine::Setup>> {
        /// The most free cells at the start. Filling n free cells takes about n x n / 4 ticks.
        const MOST_FREE: usize = 40;
        let sizes = real_loop::sizes(playable, &[4, 6]);
        let last_meals = sizes.iter().map(|&size| (size, size.area() - 1));
        let tours = sizes.iter().filter(|&&size| has_round_tour(size));
        let tours = tours.map(|&size| (size, size.area().saturating_sub(MOST_FREE)));
        last_meals
            .chain(tours)
            .filter_map(|(size, length)| on_tour(size, length, playable))
            .collect()
    }

    fn endless_game(&self, playable: &Playable) -> Option<Arc<dyn engine::Setup>> {
        const SIDE: usize = 12;
        let sizes = real_loop::sizes(playable, &[SIDE]);
        // Uniform spawns are counted over many games, so a large board would only take longer.
        let is_uniform = playable.table.spawns == Some(Spawns::Uniform);
        let roomy = sizes.iter().find(|size| is_uniform && size.area() >= SIDE * SIDE);
        on_tour(*roomy.or(sizes.last())?, 0, playable)
    }

    fn may_end(&self, position: &Picture) -> bool {
        position.body().len() >= position.size().area()
    }

    fn left_to_chance(&self) -> &'static [&'static str] {
        &["apples"]
    }

    fn opening(&self) -> &'static [&'static str] {
        &["alive"]
    }

    fn usual_size(&self) -> Size {
        opening::USUAL_SIZE
    }

    fn new_game(&self, rng: &mut CaseRng, size: Size, playable: &Playable) -> Option<Picture> {
        let length = opening::USUAL_LENGTH.min(size.cols).max(min_length(&playable.table));
        let new = (length <= size.cols).then(|| opening::in_the_middle(rng, size, length))?;
        Some(map::draw(&Setup::new(size), &new.body, &new.apples))
    }

    fn spawn(&self, rng: &mut CaseRng, before: &Picture, after: &Picture) -> Option<(Cell, Mark)> {
        let cell = free_cell(rng, after.size(), after.marks().map(|(cell, _)| cell))?;
        (after.count(APPLE) < before.count(APPLE)).then_some((cell, APPLE))
    }
}

/// A snake that fills the board but for one apple, and the direction of that apple.
pub(crate) fn last_meal(size: Size) -> Option<(Arc<dyn engine::Setup>, Direction)> {
    let [.., head, apple] = tour(size)[..] else { return None };
    on_tour(size, size.area() - 1, &Playable::default()).zip(size.way(head, apple, false))
}

/// A snake of at least this length at the start of the tour, with an apple ahead of it.
fn on_tour(size: Size, length: usize, playable: &Playable) -> Option<Arc<dyn engine::Setup>> {
    let length = length.max(3.min(size.area() - 1)).max(min_length(&playable.table));
    let tour = tour(size);
    let (&apple, body) = (tour.get(length)?, Vec::from_iter(tour[..length].iter().rev().copied()));
    let (from, to) = body.get(1).map_or((body[0], apple), |&neck| (neck, body[0]));
    let (heading, rules) = (size.way(from, to, false)?, Rules::of(&playable.rules));
    Some(Arc::new(Setup { body, heading, apples: vec![apple], rules, ..Setup::new(size) }))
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

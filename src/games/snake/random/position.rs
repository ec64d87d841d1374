//! Random positions of Snake.

use std::ops::RangeInclusive;

use crate::games::snake::Setup;
use crate::games::snake::limits::{MAX_APPLES, WALLS, min_length};
use crate::model::rng::CaseRng;
use crate::model::{Cell, Direction, Playable, Size};

pub(super) fn most_apples(size: Size) -> usize {
    (size.area() / 3).min(20)
}

/// For `map random`: a snake that may have eaten already, and something for it to eat.
pub(crate) fn grown_position(rng: &mut CaseRng, size: Size, playable: &Playable) -> Setup {
    let longest = (size.area() / 3).clamp(1, 12);
    let length = if rng.percent(25) { 1 } else { rng.within(1..=longest) };
    position(rng, size, playable, length, 1..=most_apples(size).max(1))
}

/// The limits of `playable` override the `length` and the number of `apples`. The position has no
/// rules.
pub(super) fn position(
    rng: &mut CaseRng,
    size: Size,
    playable: &Playable,
    length: usize,
    apples: RangeInclusive<usize>,
) -> Setup {
    let mut cells: Vec<_> = size.cells().collect();
    rng.shuffle(&mut cells);
    let body = coiled(rng, size, &mut cells, length.max(min_length(&playable.table)));
    let mut take = |count: usize| cells.split_off(cells.len().saturating_sub(count));
    let apples = take(rng.within(apples).min(playable.most(&MAX_APPLES)));
    let has_walls = playable.most(&WALLS) > 0 && rng.percent(15);
    let walls = take(if has_walls { rng.within(1..=3) } else { 0 });
    Setup { heading: heading_of(size, &body, false), body, apples, walls, ..Setup::new(size) }
}

/// The way that a snake faces unless a `heading` says otherwise.
pub(crate) fn heading_of(size: Size, body: &[Cell], wraps: bool) -> Direction {
    body.get(1).and_then(|&neck| size.way(neck, body[0], wraps)).unwrap_or(Direction::Right)
}

/// Takes a snake of this `length` out of the `free` cells, or a shorter one if it gets stuck.
fn coiled(rng: &mut CaseRng, size: Size, free: &mut Vec<Cell>, length: usize) -> Vec<Cell> {
    let mut body = Vec::from_iter(free.pop());
    while body.len() < length {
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

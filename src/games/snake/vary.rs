//! Small random changes to an input of the judge's problem.

use super::Setup;
use super::replay::Replay;
use super::walk::{LATEST_TURN, SIDES};
use crate::model::rng::CaseRng;
use crate::model::{Cell, Size, Turn};

/// `setup` has a turn, as every input within the bounds has.
pub(super) fn varied(setup: &Setup, rng: &mut CaseRng) -> Setup {
    let trail = Replay::of(setup).trail();
    let (mut new, side) = (setup.clone(), setup.size.rows);
    let (turn, way) = (rng.within(0..=new.turns.len() - 1), rng.pick(&[Turn::Left, Turn::Right]));
    match rng.within(0..=11) {
        0 => new.size = Size::square(rng.pick(&[side - 1, side + 1, side + 2, 2 * side])),
        1 => new.size = Size::square(rng.within(SIDES)),
        2 => new.apples.push(rng.pick(&trail)),
        3 => new.apples.push(Cell::new(rng.within(1..=side), rng.within(1..=side))),
        4 => {
            rng.shuffle(&mut new.apples);
            new.apples.truncate(new.apples.len().saturating_sub(rng.within(0..=1)));
        }
        5 => _ = new.turns.remove(turn),
        6 => new.turns.truncate(turn + 1),
        7 => new.turns[turn].1 = way,
        8 => new.turns.push((rng.within(1..=trail.len() + 2) as u64, way)),
        9 => new.turns.push((rng.within(trail.len().min(LATEST_TURN)..=LATEST_TURN) as u64, way)),
        10 => {
            let shift = rng.pick(&[-1, 1]);
            let shifted = new.turns.iter_mut().skip(turn).take(rng.pick(&[1, usize::MAX]));
            shifted.for_each(|(time, _)| *time = time.saturating_add_signed(shift).max(1));
        }
        // The same game, further to the right.
        _ => {
            let cells = rng.within(1..=3);
            new.size = Size::square(side + cells);
            new.apples.iter_mut().for_each(|apple| apple.col += cells);
            new.turns.iter_mut().for_each(|(time, _)| *time += cells as u64);
        }
    }
    new.apples.retain(|&apple| new.size.contains(apple));
    new.turns.sort_by_key(|&(time, _)| time);
    new.turns.dedup_by_key(|&mut (time, _)| time);
    new
}

//! Games of Snake in which every rule shows in the answer.
//!
//! A random snake meets a wall within seconds, whatever its length. The snakes here pass just
//! behind their tails, so a snake that is too long dies early. Then they bite their tails, so a
//! snake that is too short lives on.

use super::Setup;
use super::walk::{LATEST_TURN, MOST_APPLES, MOST_TURNS, SIDES, Walk};
use crate::model::rng::CaseRng;
use crate::model::{Cell, Turn};

const LONGEST_SIDE: usize = *SIDES.end();

/// The case with this `number` among the generated ones. Early ones are small and short.
pub(super) fn small(rng: &mut CaseRng, number: usize) -> Setup {
    let (longest_side, most_rounds) = match number {
        0..40 => (5, 1),
        40..100 => (8, 2),
        _ => rng.pick(&[(5, 4), (8, 4), (12, 4), (12, 4), (30, 6)]),
    };
    let side = rng.within(longest_side / 2..=longest_side);
    let mut walk = Walk::new(side);
    for _ in 0..rng.within(1..=most_rounds) {
        round(rng, &mut walk, side);
    }
    finish(rng, walk)
}

/// A game on a large board: a long snake, a long life, or every turn that the bounds allow.
pub(super) fn large(rng: &mut CaseRng) -> Setup {
    let side = if rng.percent(70) { LONGEST_SIDE } else { rng.within(31..=LONGEST_SIDE) };
    let mut walk = Walk::new(side);
    let (ticks, twisty, appetite) =
        rng.pick(&[(300, 3, 60), (300, 10, 30), (400, 30, 10), (2000, 1, 4), (8000, 0, 20)]);
    let ticks = rng.within(ticks / 2..=ticks);
    walk.wander(rng, ticks, twisty, appetite);
    walk.close_loop(rng, 1);
    finish(rng, walk)
}

fn round(rng: &mut CaseRng, walk: &mut Walk, side: usize) {
    if rng.percent(75) {
        let ticks = rng.within(1..=3 * side);
        let (twisty, appetite) = (rng.pick(&[10, 30, 60]), rng.pick(&[0, 20, 50, 100]));
        walk.wander(rng, ticks, twisty, appetite);
    }
    if rng.percent(75) {
        let gap = rng.pick(&[1, 1, 1, 2, 3]);
        walk.close_loop(rng, gap);
    }
}

fn finish(rng: &mut CaseRng, mut walk: Walk) -> Setup {
    if rng.percent(60) {
        let gap = rng.pick(&[0, 0, 0, 0, -1, -2]);
        walk.close_loop(rng, gap);
    }
    let appetite = rng.pick(&[0, 50, 100]);
    walk.run_out(rng, appetite);
    let end = walk.time() + 1;
    let Walk { mut setup, trail, .. } = walk;

    // Apples that are never reached, and turns that come too late, must make no difference.
    let side = setup.size.rows;
    for _ in 0..rng.pick(&[0, 0, 1, side, 3 * side]) {
        let cell = Cell::new(rng.within(1..=side), rng.within(1..=side));
        if setup.apples.len() < MOST_APPLES
            && !trail.contains(&cell)
            && !setup.apples.contains(&cell)
        {
            setup.apples.push(cell);
        }
    }
    if rng.percent(70) {
        rng.shuffle(&mut setup.apples);
    }
    let mut time = end;
    for _ in 0..rng.pick(&[0, 0, 0, 1, 1, 3]).max(usize::from(setup.turns.is_empty())) {
        time = (time + rng.pick(&[0, 0, 1, 2, 9, 90, LATEST_TURN])).min(LATEST_TURN);
        if setup.turns.len() < MOST_TURNS {
            // `add_turn` refuses a time that does not rise, and that is fine here.
            _ = setup.add_turn(time as u64, rng.pick(&[Turn::Left, Turn::Right]));
        }
        time += 1;
    }
    setup
}

//! Simpler inputs to the judge's problem.
//!
//! Moving one turn sends the snake past all its later apples. So most changes are made to the path
//! that it takes, from which the turns and apples are then worked out again.

use super::Setup;
use super::replay::Replay;
use crate::model::shrink::{stretches, thinned};
use crate::model::{Cell, Direction, Size, Turn};

/// Some of them may be outside the judge's bounds.
pub(super) fn simpler(setup: &Setup) -> Vec<Setup> {
    let path = Path::of(setup);
    let side = setup.size.rows;
    let mut games: Vec<_> = path.without(|_| false).into_iter().collect();
    let reach = path.ticks.iter().map(|tick| tick.from.row.max(tick.from.col)).max().unwrap_or(1);
    games.extend([2, side / 2, reach, side - 1].map(|side| cropped(setup.clone(), side)));
    games.extend(thinned(&setup.turns).map(|turns| Setup { turns, ..setup.clone() }));
    games.extend(thinned(&setup.apples).map(|apples| Setup { apples, ..setup.clone() }));

    // Leaving out every tick across some lines of the board draws the whole path together.
    for lines in stretches(side - 1) {
        let crosses = |tick: &Tick, across: bool| {
            let Cell { row, col } = tick.from;
            lines.contains(&match (tick.direction, across) {
                (Direction::Right, true) => col - 1,
                (Direction::Left, true) => col.wrapping_sub(2),
                (Direction::Down, false) => row - 1,
                (Direction::Up, false) => row.wrapping_sub(2),
                _ => usize::MAX,
            })
        };
        let both = path.without(|tick| crosses(tick, true) || crosses(tick, false));
        games.extend(both.map(|game| cropped(game, side - lines.len())));
        for across in [true, false] {
            let Some(game) = path.without(|tick| crosses(tick, across)) else { continue };
            // A loop that is two cells shorter fits a snake that is.
            let lost = setup.apples.len().saturating_sub(game.apples.len());
            let surplus = (2 * lines.len()).saturating_sub(lost).min(game.apples.len());
            games.push(Setup { apples: game.apples[surplus..].to_vec(), ..game.clone() });
            games.push(game);
        }
    }
    for gone in stretches(path.ticks.len()) {
        games.extend(path.without(|tick| gone.contains(&tick.index)));
    }
    for first in 0..setup.turns.len() {
        let gap = setup.turns[first].0 - first.checked_sub(1).map_or(0, |at| setup.turns[at].0);
        for earlier in [gap - 1, gap / 2, 1].into_iter().filter(|&earlier| earlier < gap) {
            let mut game = setup.clone();
            game.turns[first..].iter_mut().for_each(|(time, _)| *time -= earlier);
            games.push(game);
        }
    }
    games
}

fn cropped(mut setup: Setup, side: usize) -> Setup {
    setup.size = Size::square(side);
    setup.apples.retain(|&apple| setup.size.contains(apple));
    setup
}

struct Tick {
    index: usize,
    from: Cell,
    direction: Direction,
    eats: bool,
}

/// A game as it is really played, with its fatal tick.
struct Path {
    size: Size,
    ticks: Vec<Tick>,
}

impl Path {
    fn of(setup: &Setup) -> Self {
        let replay = Replay::of(setup);
        let tick = |(index, from): (usize, Cell)| match replay.seconds.get(index) {
            Some(second) => Tick { index, from, direction: second.heading, eats: second.ate },
            None => Tick { index, from, direction: replay.heading, eats: false },
        };
        let ticks = replay.trail().into_iter().enumerate().map(tick).collect();
        Self { size: setup.size, ticks }
    }

    /// The game that plays the other ticks. None if the snake would have to reverse.
    fn without(&self, gone: impl Fn(&Tick) -> bool) -> Option<Setup> {
        let mut ticks = self.ticks.iter().filter(|tick| !gone(tick)).peekable();
        // Every game starts to the right, so a path that starts downward is mirrored.
        let mirrored = ticks.peek()?.direction == Direction::Down;
        let mut setup = Setup::new(self.size);
        let (mut head, mut heading) = (Setup::START, setup.heading);
        for (time, tick) in (0..).zip(ticks) {
            let direction = match (mirrored, tick.direction) {
                (false, direction) => direction,
                (true, across @ (Direction::Left | Direction::Right)) => across.clockwise(),
                (true, upright) => upright.clockwise().opposite(),
            };
            if direction != heading {
                let turns = [Turn::Left, Turn::Right];
                let turn = turns.into_iter().find(|turn| turn.applied_to(heading) == direction)?;
                setup.add_turn(time, turn).ok()?;
                heading = direction;
            }
            let Some(next) = self.size.next(head, direction, false) else { break };
            head = next;
            if tick.eats && head != Setup::START && !setup.apples.contains(&head) {
                setup.apples.push(head);
            }
        }
        if setup.turns.is_empty() {
            // The judge wants a turn, and this one comes too late to matter.
            setup.turns.push((self.size.cols as u64, Turn::Right));
        }
        Some(setup)
    }
}

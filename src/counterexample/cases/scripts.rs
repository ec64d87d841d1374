//! Games for an engine, played on the built-in one while they are made.

use super::boards::Palette;
use crate::counterexample::arena::Range;
use crate::counterexample::dice::CaseRng;
use crate::counterexample::script::{self, Script, Step};
use crate::games::{Cell, Direction, Mark, Play, Reading, Setup, Size, Value, game2048, snake};

/// Every step is checked with a picture, so a game on a large board has fewer of them.
const MOST_CELLS_DRAWN: usize = 20_000;

pub(in crate::counterexample) fn script(rng: &mut CaseRng, index: usize, range: &Range) -> Script {
    let size = range.size.unwrap_or_else(|| match rng.within(1..=10) {
        1..=5 => Size::square(4),
        6 | 7 => Size::square(rng.within(2..=8)),
        _ => Size { rows: rng.within(1..=6), cols: rng.within(2..=7) },
    });
    let longest = (8 + index).min(80).min(MOST_CELLS_DRAWN / size.area()).max(8);
    let length = rng.within(longest / 2..=longest);
    match &range.rules {
        Setup::Game2048(rules) => slides(rng, size, rules.win, range.max_tile, length),
        Setup::Snake(rules) => crawl(rng, size, rules.rules, length),
    }
}

fn slides(rng: &mut CaseRng, size: Size, win: Option<u64>, max_tile: u64, length: usize) -> Script {
    // One level is left for merges to reach. A winning tile should come within reach too.
    let top = (max_tile.ilog2() as usize - 1).max(1);
    let below_win = win.map_or(top, |win| (win.ilog2() as usize - 1).clamp(1, top));
    let anywhere = rng.within(1..=top);
    let highest = rng.pick(&[2, 3, 3, 4, 6, anywhere, below_win]).min(top);
    let lowest = highest.saturating_sub(rng.within(1..=5)).max(1);
    let palette = Palette { lowest, highest, filled: rng.pick(&[20, 50, 80, 100, 100]) };
    let score = if rng.percent(20) { 4 * rng.within(1..=5000) as u64 } else { 0 };
    let setup = Setup::Game2048(game2048::Setup { board: palette.board(rng, size), score, win });

    let (mut game, mut steps) = (script::start(&setup), Vec::new());
    let spawning = rng.pick(&[0, 50, 100, 100]);
    while steps.len() < length {
        let step = Step::Move(rng.pick(&Direction::ALL));
        step.play(&mut *game);
        if largest_tile(&*game) > max_tile {
            break;
        }
        steps.push(step);
        if let Some(cell) = empty_cell(rng, &*game).filter(|_| rng.percent(spawning)) {
            let step = Step::Place(Mark::Tile(palette.tile(rng)), cell);
            steps.extend(step.play(&mut *game).map(|()| step));
        }
    }
    drop(game);
    Script { setup, steps, checks_every_step: true }
}

pub(in crate::counterexample) fn largest_tile(game: &dyn Play) -> u64 {
    match script::read(game, Reading::Max) {
        Value::Number(tile) => tile as u64,
        _ => 0,
    }
}

fn empty_cell(rng: &mut CaseRng, game: &dyn Play) -> Option<Cell> {
    let picture = game.picture();
    let empty: Vec<_> =
        picture.size().cells().filter(|&cell| picture.mark(cell) == Mark::Empty).collect();
    (!empty.is_empty()).then(|| rng.pick(&empty))
}

fn crawl(rng: &mut CaseRng, size: Size, rules: snake::Rules, length: usize) -> Script {
    let mut cells: Vec<_> = size.cells().collect();
    rng.shuffle(&mut cells);
    let mut take = |count: usize| cells.split_off(cells.len().saturating_sub(count));
    let setup = Setup::Snake(snake::Setup {
        body: take(1),
        apples: take(rng.within(0..=(size.area() / 3).min(20))),
        walls: take(if rng.percent(15) { rng.within(1..=3) } else { 0 }),
        rules,
        ..snake::Setup::new(size)
    });

    let (mut game, mut steps) = (script::start(&setup), Vec::new());
    let appetite = rng.pick(&[10, 30, 60]);
    let mut heading = rng.pick(&Direction::ALL);
    while game.ensure_playable().is_ok() && steps.len() <= length {
        let (picture, body) = (game.picture(), game.body());
        let ahead = |way| size.next(body[0], way, rules.wrap);
        let is_free = |way| {
            ahead(way).is_some_and(|to| matches!(picture.mark(to), Mark::Empty | Mark::Apple))
        };
        let ways = rng.shuffled(Direction::ALL);
        let to_tail = |&way: &Direction| body.len() > 2 && ahead(way).as_ref() == body.last();
        heading = match ways.into_iter().find(to_tail) {
            Some(way) if rng.percent(if rules.tail_follow { 60 } else { 20 }) => way,
            // The game ends in whatever lies that way: a wall, the neck, or more of the body.
            _ if steps.len() + 1 >= length => {
                ways.into_iter().find(|&way| !is_free(way)).unwrap_or(heading)
            }
            _ if rules.no_reverse && rng.percent(15) => heading.opposite(),
            _ if is_free(heading) && rng.percent(if size.area() > 64 { 70 } else { 20 }) => heading,
            _ => ways.into_iter().find(|&way| is_free(way)).unwrap_or(ways[0]),
        };
        let apple = ahead(heading).filter(|_| rng.percent(appetite));
        let place = apple.map(|cell| Step::Place(Mark::Apple, cell));
        for step in place.into_iter().chain([Step::Move(heading)]) {
            steps.extend(step.play(&mut *game).map(|()| step));
        }
    }
    drop(game);
    // Some games begin in the middle, with a snake that has grown.
    let script = Script { setup, steps, checks_every_step: true };
    let played = if rng.percent(40) { rng.within(0..=script.steps.len() - 1) } else { 0 };
    let setup = script.after(played).unwrap_or(script.setup);
    Script { setup, steps: script.steps[played..].to_vec(), checks_every_step: true }
}

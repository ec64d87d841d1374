//! Games for an engine, played on the built-in one while they are made.

use super::boards::Palette;
use crate::games::{Cell, Direction, Mark, Play, Reading, Setup, Size, Value, game2048, snake};
use crate::hunt::arena::Range;
use crate::hunt::dice::Dice;
use crate::hunt::script::{self, Script, Step};

/// Every step is checked with a picture, so a game on a large board has fewer of them.
const MOST_CELLS_DRAWN: usize = 20_000;

pub(in crate::hunt) fn script(dice: &mut Dice, index: usize, range: &Range) -> Script {
    let size = range.size.unwrap_or_else(|| match dice.within(1..=10) {
        1..=5 => Size::square(4),
        6 | 7 => Size::square(dice.within(2..=8)),
        _ => Size { rows: dice.within(1..=6), cols: dice.within(2..=7) },
    });
    let longest = (8 + index).min(80).min(MOST_CELLS_DRAWN / size.area()).max(8);
    let length = dice.within(longest / 2..=longest);
    match &range.rules {
        Setup::Game2048(rules) => slides(dice, size, rules.win, range.max_tile, length),
        Setup::Snake(rules) => crawl(dice, size, rules.rules, length),
    }
}

fn slides(dice: &mut Dice, size: Size, win: Option<u64>, max_tile: u64, length: usize) -> Script {
    // One level is left for merges to reach. A winning tile should come within reach too.
    let top = (max_tile.ilog2() as usize - 1).max(1);
    let below_win = win.map_or(top, |win| (win.ilog2() as usize - 1).clamp(1, top));
    let anywhere = dice.within(1..=top);
    let highest = dice.pick(&[2, 3, 3, 4, 6, anywhere, below_win]).min(top);
    let lowest = highest.saturating_sub(dice.within(1..=5)).max(1);
    let palette = Palette { lowest, highest, filled: dice.pick(&[20, 50, 80, 100, 100]) };
    let score = if dice.percent(20) { 4 * dice.within(1..=5000) as u64 } else { 0 };
    let setup = Setup::Game2048(game2048::Setup { board: palette.board(dice, size), score, win });

    let (mut game, mut steps) = (script::start(&setup), Vec::new());
    let spawning = dice.pick(&[0, 50, 100, 100]);
    while steps.len() < length {
        let step = Step::Move(dice.pick(&Direction::ALL));
        step.play(&mut *game);
        if largest_tile(&*game) > max_tile {
            break;
        }
        steps.push(step);
        if let Some(cell) = empty_cell(dice, &*game).filter(|_| dice.percent(spawning)) {
            let step = Step::Place(Mark::Tile(palette.tile(dice)), cell);
            steps.extend(step.play(&mut *game).map(|()| step));
        }
    }
    drop(game);
    Script { setup, steps, checks_every_step: true }
}

pub(in crate::hunt) fn largest_tile(game: &dyn Play) -> u64 {
    match script::read(game, Reading::Max) {
        Value::Number(tile) => tile as u64,
        _ => 0,
    }
}

fn empty_cell(dice: &mut Dice, game: &dyn Play) -> Option<Cell> {
    let picture = game.picture();
    let empty: Vec<_> =
        picture.size().cells().filter(|&cell| picture.mark(cell) == Mark::Empty).collect();
    (!empty.is_empty()).then(|| dice.pick(&empty))
}

fn crawl(dice: &mut Dice, size: Size, rules: snake::Rules, length: usize) -> Script {
    let mut cells: Vec<_> = size.cells().collect();
    dice.shuffle(&mut cells);
    let mut take = |count: usize| cells.split_off(cells.len().saturating_sub(count));
    let setup = Setup::Snake(snake::Setup {
        body: take(1),
        apples: take(dice.within(0..=(size.area() / 3).min(20))),
        walls: take(if dice.percent(15) { dice.within(1..=3) } else { 0 }),
        rules,
        ..snake::Setup::new(size)
    });

    let (mut game, mut steps) = (script::start(&setup), Vec::new());
    let appetite = dice.pick(&[10, 30, 60]);
    let mut heading = dice.pick(&Direction::ALL);
    while game.ensure_playable().is_ok() && steps.len() <= length {
        let (picture, body) = (game.picture(), game.body());
        let ahead = |way| size.next(body[0], way, rules.wrap);
        let is_free = |way| {
            ahead(way).is_some_and(|to| matches!(picture.mark(to), Mark::Empty | Mark::Apple))
        };
        let ways = dice.shuffled(Direction::ALL);
        let to_tail = |&way: &Direction| body.len() > 2 && ahead(way).as_ref() == body.last();
        heading = match ways.into_iter().find(to_tail) {
            Some(way) if dice.percent(if rules.tail_follow { 60 } else { 20 }) => way,
            // The game ends in whatever lies that way: a wall, the neck, or more of the body.
            _ if steps.len() + 1 >= length => {
                ways.into_iter().find(|&way| !is_free(way)).unwrap_or(heading)
            }
            _ if rules.no_reverse && dice.percent(15) => heading.opposite(),
            _ if is_free(heading) && dice.percent(if size.area() > 64 { 70 } else { 20 }) => {
                heading
            }
            _ => ways.into_iter().find(|&way| is_free(way)).unwrap_or(ways[0]),
        };
        let apple = ahead(heading).filter(|_| dice.percent(appetite));
        let place = apple.map(|cell| Step::Place(Mark::Apple, cell));
        for step in place.into_iter().chain([Step::Move(heading)]) {
            steps.extend(step.play(&mut *game).map(|()| step));
        }
    }
    drop(game);
    // Some games begin in the middle, with a snake that has grown.
    let script = Script { setup, steps, checks_every_step: true };
    let played = if dice.percent(40) { dice.within(0..=script.steps.len() - 1) } else { 0 };
    let setup = script.after(played).unwrap_or(script.setup);
    Script { setup, steps: script.steps[played..].to_vec(), checks_every_step: true }
}

//! Draws a snake, and reads a drawn one back.

use std::collections::HashSet;

use super::{Rules, Setup};
use crate::model::{Cell, Direction, Mark, MarkRules, Picture, Size, Symbols};

pub(super) const APPLE: Mark = Mark::Symbol('A');
pub(super) const WALL: Mark = Mark::Symbol('#');
const HEAD: Mark = Mark::Symbol('H');
/// A body cell that does not touch the next one. Only a faulty engine makes these.
const LOOSE: Mark = Mark::Symbol('o');

pub(super) static MARKS: MarkRules = MarkRules {
    player: Some(HEAD),
    arrow: Some(arrow),
    with_body: Some(|picture, body| with_body(picture, body, false)),
    ..MarkRules::PLAIN
};
/// On a wrapping board two cells wide, `<` and `>` point at the same neighbour.
static WRAPPING_MARKS: MarkRules = MarkRules {
    equivalent: point_alike,
    with_body: Some(|picture, body| with_body(picture, body, true)),
    ..MARKS
};

pub(super) fn symbols() -> Vec<Symbols> {
    let all =
        [(".", "empty"), ("A", "apple"), ("#", "wall"), ("H", "head"), ("^>v<", "for the body")];
    let symbols = |(letters, meaning)| Symbols {
        letters: String::from(letters),
        meaning,
        placeable: letters == "A",
    };
    all.map(symbols).into()
}

/// A body cell that points this way.
fn arrow(direction: Direction) -> Mark {
    Mark::Symbol(match direction {
        Direction::Up => '^',
        Direction::Down => 'v',
        Direction::Left => '<',
        Direction::Right => '>',
    })
}

fn points(mark: Mark) -> Option<Direction> {
    Direction::ALL.into_iter().find(|&direction| arrow(direction) == mark)
}

fn point_alike(size: Size, cell: Cell, one: Mark, other: Mark) -> bool {
    let target = |mark| size.next(cell, points(mark)?, true);
    target(one).is_some_and(|to| target(other) == Some(to))
}

/// The board of `setup` with this snake and these apples on it. An apple under the snake is an
/// engine's fault, so the snake does not hide it.
pub(crate) fn draw(setup: &Setup, body: &[Cell], apples: &[Cell]) -> Picture {
    let (size, wraps) = (setup.size, setup.rules.wrap);
    let apples = apples.iter().map(|&cell| (cell, APPLE));
    let walls = setup.walls.iter().map(|&cell| (cell, WALL));
    Picture::new(size, apples.chain(snake(size, body, wraps)).chain(walls)).with_rules(if wraps {
        &WRAPPING_MARKS
    } else {
        &MARKS
    })
}

fn with_body(picture: &Picture, body: &[Cell], wraps: bool) -> Picture {
    let others = picture.marks().filter(|(_, mark)| [APPLE, WALL].contains(mark));
    Picture::new(picture.size(), snake(picture.size(), body, wraps).chain(others))
        .with_rules(picture.rules())
}

/// The marks of a snake with this `body`, head first.
fn snake(size: Size, body: &[Cell], wraps: bool) -> impl Iterator<Item = (Cell, Mark)> {
    let head = body.first().map(|&cell| (cell, HEAD));
    let arrows = body.windows(2).map(move |pair| {
        let way = size.way(pair[1], pair[0], wraps);
        (pair[1], way.map_or(LOOSE, arrow))
    });
    head.into_iter().chain(arrows)
}

/// Why a picture shows no possible snake.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum BadMap {
    NoHead,
    SecondHead(Cell),
    /// An arrow that points at a cell which another one points at too.
    Fork(Cell),
    /// An arrow that does not lead to the head.
    Stray(Cell),
}

pub(crate) fn read(picture: &Picture, rules: Rules) -> Result<Setup, BadMap> {
    let size = picture.size();
    let head = picture.cells_with(HEAD).next().ok_or(BadMap::NoHead)?;
    if let Some(second) = picture.cells_with(HEAD).nth(1) {
        return Err(BadMap::SecondHead(second));
    }

    // Every arrow points at one cell, so the walk back from the head can't run in a circle.
    let mut body = vec![head];
    loop {
        let tail = body[body.len() - 1];
        let mut pointing_here = Direction::ALL.into_iter().filter_map(|way| {
            size.next(tail, way.opposite(), rules.wrap)
                .filter(|&cell| picture.mark(cell) == arrow(way))
        });
        match (pointing_here.next(), pointing_here.next()) {
            (Some(_), Some(second)) => return Err(BadMap::Fork(second)),
            (Some(cell), None) => body.push(cell),
            (None, _) => break,
        }
    }

    let arrows = || picture.marks().filter(|&(_, mark)| points(mark).is_some());
    if arrows().count() >= body.len() {
        let chain: HashSet<_> = body.iter().collect();
        if let Some((stray, _)) = arrows().find(|(cell, _)| !chain.contains(cell)) {
            return Err(BadMap::Stray(stray));
        }
    }
    let heading = body.get(1).and_then(|&neck| points(picture.mark(neck)));
    Ok(Setup {
        heading: heading.unwrap_or(Direction::Right),
        body,
        apples: picture.cells_with(APPLE).collect(),
        walls: picture.cells_with(WALL).collect(),
        rules,
        ..Setup::new(size)
    })
}

//! Draws a snake, and reads a drawn one back.

use std::collections::HashSet;

use super::{Rules, Setup};
use crate::games::{Cell, Direction, Mark, Picture};

/// The board of `setup` with this snake and these apples on it.
pub(crate) fn draw(setup: &Setup, body: &[Cell], apples: &[Cell]) -> Picture {
    let (size, wraps) = (setup.size, setup.rules.wrap);
    let head = body.first().map(|&cell| (cell, Mark::Head));
    let arrows = body.windows(2).map(|pair| {
        let way = size.way(pair[1], pair[0], wraps);
        (pair[1], way.map_or(Mark::Loose, Mark::arrow))
    });
    let apples = apples.iter().map(|&cell| (cell, Mark::Apple));
    let walls = setup.walls.iter().map(|&cell| (cell, Mark::Wall));
    Picture::new(size, head.into_iter().chain(arrows).chain(apples).chain(walls)).wrapping(wraps)
}

/// Why a picture shows no possible snake.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    NoHead,
    SecondHead(Cell),
    /// An arrow that points at a cell which another one points at too.
    Fork(Cell),
    /// An arrow that does not lead to the head.
    Stray(Cell),
}

pub(crate) fn read(picture: &Picture, rules: Rules) -> Result<Setup, Flaw> {
    let size = picture.size();
    let cells_of = |wanted: Mark| {
        picture.marks().iter().filter(move |(_, mark)| *mark == wanted).map(|&(cell, _)| cell)
    };
    let head = picture.head().ok_or(Flaw::NoHead)?;
    if let Some(second) = cells_of(Mark::Head).nth(1) {
        return Err(Flaw::SecondHead(second));
    }

    // Every arrow points at one cell, so the walk back from the head can't run in a circle.
    let mut body = vec![head];
    loop {
        let tail = body[body.len() - 1];
        let mut pointing_here = Direction::ALL.into_iter().filter_map(|way| {
            size.next(tail, way.opposite(), rules.wrap)
                .filter(|&cell| picture.mark(cell) == Mark::arrow(way))
        });
        match (pointing_here.next(), pointing_here.next()) {
            (Some(_), Some(second)) => return Err(Flaw::Fork(second)),
            (Some(cell), None) => body.push(cell),
            (None, _) => break,
        }
    }

    let arrows = || picture.marks().iter().filter(|(_, mark)| mark.points().is_some());
    if arrows().count() >= body.len() {
        let chain: HashSet<_> = body.iter().collect();
        if let Some(&(stray, _)) = arrows().find(|(cell, _)| !chain.contains(cell)) {
            return Err(Flaw::Stray(stray));
        }
    }
    Ok(Setup {
        heading: body
            .get(1)
            .and_then(|&neck| picture.mark(neck).points())
            .unwrap_or(Direction::Right),
        body,
        apples: cells_of(Mark::Apple).collect(),
        walls: cells_of(Mark::Wall).collect(),
        rules,
        ..Setup::new(size)
    })
}

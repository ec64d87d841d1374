//! Changes a picture a little, and keeps what every position of a game is likely to need.

use super::guide::cell_near;
use crate::model::rng::CaseRng;
use crate::model::shrink::thinned;
use crate::model::{Cell, Mark, Picture};

/// The outermost cells, if all of them have one mark, as a wall has.
fn rim(picture: &Picture) -> Vec<(Cell, Mark)> {
    let (size, wall) = (picture.size(), picture.mark(Cell::new(1, 1)));
    let is_on_rim =
        |it: &Cell| [1, size.rows].contains(&it.row) || [1, size.cols].contains(&it.col);
    let rim: Vec<_> =
        size.cells().filter(is_on_rim).map(|cell| (cell, picture.mark(cell))).collect();
    let is_wall =
        wall != Mark::Empty && rim.len() < size.area() && rim.iter().all(|it| it.1 == wall);
    if is_wall { rim } else { Vec::new() }
}

/// `picture` with a few cells changed to `marks` or swapped, or with a row copied over one or several.
pub(super) fn varied(rng: &mut CaseRng, picture: &Picture, marks: &[Mark]) -> Picture {
    let (size, rim, mut varied) = (picture.size(), rim(picture), picture.clone());
    let any_cell =
        |rng: &mut CaseRng| Cell::new(rng.within(1..=size.rows), rng.within(1..=size.cols));
    let taken: Vec<_> = picture.marks().filter(|it| rim.binary_search(it).is_err()).collect();
    let mut cell = any_cell(rng);
    for _ in 0..rng.pick(&[1, 2, 3, 4, 8]) {
        let from = if taken.is_empty() || rng.percent(40) { cell } else { rng.pick(&taken).0 };
        cell = if rng.percent(75) { cell_near(rng, from, 1, picture) } else { any_cell(rng) };
        let changes = match rng.within(1..=10) {
            1..=4 => vec![(cell, rng.pick(marks))],
            5 | 6 => vec![(cell, varied.mark(from))],
            7 | 8 => vec![(cell, varied.mark(from)), (from, varied.mark(cell))],
            _ => {
                let to = cell_near(rng, from, 3, picture).row;
                let several = to.min(from.row)..=to.max(from.row);
                let rows = if rng.percent(50) { several } else { cell.row..=cell.row };
                let copy =
                    |row| (1..).map(move |col| Cell::new(row, col)).zip(varied.row(from.row));
                rows.flat_map(copy).collect()
            }
        };
        let kept = varied.marks().filter(|(cell, _)| changes.iter().all(|it| it.0 != *cell));
        varied = Picture::new(size, rim.iter().chain(&changes).copied().chain(kept));
    }
    varied
}

/// Pictures like this one, each with some of its marks left out.
pub(super) fn emptier(picture: &Picture) -> Vec<Picture> {
    let rim = rim(picture);
    let inner: Vec<_> = picture.marks().filter(|it| rim.binary_search(it).is_err()).collect();
    thinned(&inner)
        .map(|kept| Picture::new(picture.size(), kept.into_iter().chain(rim.clone())))
        .collect()
}

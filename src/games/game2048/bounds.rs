//! The judge's bounds, and its exact layout of an input.

use std::ops::RangeInclusive;

use super::Setup;

pub(crate) const SIDES: RangeInclusive<usize> = 1..=20;
pub(crate) const LARGEST_TILE: u64 = 1024;
pub(crate) const MEMORY_MIB: u64 = 512;

/// Says why the judge would never give this board.
pub(crate) fn check(setup: &Setup) -> Result<(), String> {
    let size = setup.size();
    if size.rows != size.cols || !SIDES.contains(&size.rows) {
        let most = SIDES.end();
        return Err(format!("the judge's boards are square, up to {most} x {most}, not {size}"));
    }
    match setup.board.cells().iter().copied().max().unwrap_or(0) {
        0 => Err("the judge's boards have at least one tile".to_owned()),
        tile if tile > LARGEST_TILE => {
            Err(format!("the judge's tiles go up to {LARGEST_TILE}, and this board has {tile}"))
        }
        _ => Ok(()),
    }
}

/// N, then a line for each row. The board is square.
pub(crate) fn input(setup: &Setup) -> String {
    let line = |row: &[u64]| row.iter().map(u64::to_string).collect::<Vec<_>>().join(" ") + "\n";
    format!("{}\n{}", setup.size().rows, setup.rows().map(line).collect::<String>())
}

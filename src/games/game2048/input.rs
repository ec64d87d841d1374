//! Reads a board in the judge's format.

use super::{Board, LARGEST_TILE, LONGEST_SIDE, Setup, read_tile};
use crate::model::Size;
use crate::model::input::{Remark, Values};
use crate::text::count;

/// How many moves the judge allows.
pub(super) const MOVES: u32 = 5;

/// Reads N, then N x N tiles.
pub(super) fn read(text: &str) -> Result<(Setup, Vec<Remark>), Remark> {
    let mut values = Values::new(text);
    let size = Size::square(values.number("the size N", 1..=LONGEST_SIDE)?);
    let mut tiles = Vec::with_capacity(size.area());
    let all = || format!("the {} of a {size} board", count(size.area(), "cell"));
    while tiles.len() < size.area() {
        let too_short = || format!("the input ends after {} of {}", tiles.len(), all());
        let word = values.next().ok_or_else(|| values.remark(too_short()))?;
        tiles.push(read_tile(word, LARGEST_TILE).map_err(|bad| values.remark(bad.to_string()))?);
    }
    values.finish(&all())?;
    Ok((Setup::new(Board::from_cells(size, tiles)), Vec::new()))
}

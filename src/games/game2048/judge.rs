//! The judge's problem: the largest tile within five moves.

use super::{Board, LARGEST_TILE, LONGEST_SIDE, Setup, read_tile};
use crate::games::Size;
use crate::games::input::{Remark, Values};
use crate::text::count;

pub(crate) const MOVES: u32 = 5;

/// Reads N, then N x N tiles.
pub(crate) fn read(text: &str) -> Result<Setup, Remark> {
    let mut values = Values::new(text);
    let size = Size::square(values.number("the size N", 1..=LONGEST_SIDE)?);
    let mut tiles = Vec::with_capacity(size.area());
    let all = || format!("the {} of a {size} board", count(size.area(), "cell"));
    while tiles.len() < size.area() {
        let Some(word) = values.next() else {
            return Err(values.remark(format!(
                "the input ends after {} of {}",
                tiles.len(),
                all()
            )));
        };
        tiles.push(read_tile(word, LARGEST_TILE).map_err(|message| values.remark(message))?);
    }
    values.finish(&all())?;
    Ok(Setup::new(Board::from_cells(size, tiles)))
}

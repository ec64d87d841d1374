//! Reads a game in the judge's format.

use std::collections::HashSet;

use super::{LONGEST_SIDE, Setup};
use crate::model::input::{Remark, Values};
use crate::model::{Cell, Size, Turn};
use crate::text::{count, quote};

/// More warnings than this would not be shown.
const MOST_WARNINGS: usize = 20;

/// Reads N; K; K apples as row and column; L; L turns as time and letter.
pub(super) fn read(text: &str) -> Result<(Setup, Vec<Remark>), Remark> {
    let mut values = Values::new(text);
    let side = values.number("the size N", 1..=LONGEST_SIDE)?;
    let mut setup = Setup::new(Size::square(side));
    let mut warnings = Vec::new();

    let apples = values.number("the number of apples", 0..=u32::MAX)?;
    let mut seen = HashSet::new();
    for apple in 1..=apples {
        let what = |axis| format!("the {axis} of apple {apple} of {apples}");
        let row = values.number(&what("row"), 1..=side)?;
        let start = values.place().start;
        let cell = Cell::new(row, values.number(&what("column"), 1..=side)?);
        let warning = if cell == Setup::START {
            "lies under the snake and does not count"
        } else if !seen.insert(cell) {
            "is given twice and counts once"
        } else {
            setup.apples.push(cell);
            continue;
        };
        if warnings.len() < MOST_WARNINGS {
            let message = format!("the apple at {cell} {warning}");
            warnings.push(Remark { at: start..values.place().end, message });
        }
    }

    let turns = values.number("the number of turns", 0..=u32::MAX)?;
    for turn in 1..=turns {
        let time =
            values.number(&format!("the time of turn {turn} of {turns}"), 1..=u64::MAX >> 1)?;
        let at = values.place();
        let letter = values.word(&format!("the letter of turn {turn} of {turns}"))?;
        let advice = "write `L` for left or `D` for right";
        let not_a_turn = || values.remark(format!("{} is not a turn: {advice}", quote(letter)));
        let way = Turn::named(letter).ok_or_else(not_a_turn)?;
        setup.add_turn(time, way).map_err(|bad| Remark { at, message: bad.to_string() })?;
    }
    values.finish(&format!("its {}", count(turns, "turn")))?;
    Ok((setup, warnings))
}

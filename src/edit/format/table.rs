//! Lines up the bars of a table. What a cell holds stays as it is, since names are made of it.

use super::page::WIDEST_ALIGNED;
use crate::syntax::Source;
use crate::syntax::tree::Row;
use crate::text::width;

/// The text of each row.
pub(super) fn aligned(source: &Source, rows: &[Row]) -> Vec<String> {
    let has_rule = rows.get(1).is_some_and(|row| row.is_dashes(source));
    let is_rule = |index: usize| has_rule && index == 1;
    let cells = |row: &Row| row.cells.iter().map(|&cell| &source[source.trim(cell)]).collect();
    let rows: Vec<Vec<&str>> = rows.iter().map(cells).collect();

    let mut widths = vec![1; rows.first().map_or(0, Vec::len)];
    for (index, row) in rows.iter().enumerate() {
        for (widest, cell) in widths.iter_mut().zip(row) {
            let needed = if is_rule(index) { dashes(cell, 0).len() } else { width(cell) };
            if needed <= WIDEST_ALIGNED {
                *widest = needed.max(*widest);
            }
        }
    }
    let line = |(index, row): (usize, &Vec<&str>)| {
        let mut text = "|".to_owned();
        for (column, &cell) in row.iter().enumerate() {
            // The row of dashes need not have a cell for every column.
            let room = widths.get(column).copied().unwrap_or(0);
            let cell = if is_rule(index) { &dashes(cell, room) } else { cell };
            text.extend([" ", cell, &" ".repeat(room.saturating_sub(width(cell))), " |"]);
        }
        text
    };
    rows.iter().enumerate().map(line).collect()
}

/// Dashes that fill `room`, with the colons that `cell` has at its ends.
fn dashes(cell: &str, room: usize) -> String {
    let [left, right] =
        [cell.starts_with(':'), cell.ends_with(':')].map(|colon| if colon { ":" } else { "" });
    format!("{left}{}{right}", "-".repeat(room.saturating_sub(left.len() + right.len()).max(1)))
}

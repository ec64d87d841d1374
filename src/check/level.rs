//! `map "FILE"`: reads a level in the game's own format.

use crate::model::input::Remark;
use crate::model::{Cell, GameSpec, MOST_CELLS, Picture, Size};
use crate::text::{count, is_blank, is_line_end, is_space, printable, symbols};

/// Each character is a cell, a space is the empty symbol, and short rows are filled up with that.
/// Spaces at the end of a row add no column, since an editor may add or remove them.
pub(super) fn read(text: &str, game: &GameSpec) -> Result<(Picture, Vec<Remark>), Remark> {
    // Empty lines before and after the level are no rows.
    let first = text.find(|c| !is_blank(c)).unwrap_or(0);
    let start = text[..first].rfind(is_line_end).map_or(0, |end| end + 1);
    let end = text.trim_end_matches(is_blank).len();
    let end = text[end..].find(is_line_end).map_or(text.len(), |rest| end + rest);
    let (mut size, mut marks, mut at) = (Size { rows: 1, cols: 0 }, Vec::new(), start);
    let (mut col, mut space_col, mut rightmost_space) = (0, 0, 0..0);
    for symbol in symbols(&text[start..end]) {
        let place = at..at + symbol.len();
        let remark = |message| Remark { at: place.clone(), message };
        at = place.end;
        if symbol.starts_with(is_line_end) {
            size.rows += usize::from(symbol == "\n" || !text[at..].starts_with('\n'));
            col = 0;
        } else if symbol != "\t" && symbol.starts_with(is_space) {
            col += 1;
            if col > space_col {
                (space_col, rightmost_space) = (col, place.clone());
            }
        } else {
            col += 1;
            size.cols = size.cols.max(col);
            let mark = game.mark(symbol).ok_or_else(|| remark(unknown(symbol, col, game)))?;
            marks.push((Cell::new(size.rows, col), mark));
        }
        if size.area() > MOST_CELLS {
            return Err(remark(format!("the level is past the limit of {MOST_CELLS} cells")));
        }
    }
    if text.chars().all(is_blank) {
        return Err(Remark { at: 0..0, message: "the file holds no level".to_owned() });
    }
    let (mut drawn, empty) = (marks.into_iter().peekable(), game.cells.empty());
    let cells = size.cells().map(|cell| drawn.next_if(|it| it.0 == cell).unwrap_or((cell, empty)));
    let unused_spaces = (space_col > size.cols).then(|| {
        let message = format!(
            "the level has {}, since spaces at the end of a row add none; remove them, or write `{empty}` for an empty cell",
            count(size.cols, "column")
        );
        Remark { at: rightmost_space, message }
    });
    Ok((Picture::new(size, cells), Vec::from_iter(unused_spaces)))
}

fn unknown(symbol: &str, col: usize, game: &GameSpec) -> String {
    if symbol == "\t" {
        return format!("a tab in column {col} has no fixed width; replace it with spaces");
    }
    let (shown, legend) = (printable(symbol), game.legend());
    format!(
        "`{shown}` in column {col} is not a symbol of {game}; remove a title or a comment, and write {legend}"
    )
}

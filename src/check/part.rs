//! A picture that is drawn `at` a cell, and so is a part of the board.

use super::Checked;
use super::scope::Scope;
use crate::model::{Cell, Picture, Size};
use crate::syntax::tree::{self, Arg};
use crate::syntax::{Diagnostic, Fragment, Span};

/// No game has a longer side, so it stands for a board whose size is not known yet.
const ANY_BOARD: Size = Size::square(1 << 20);

pub(super) fn corner(scope: &Scope<'_>, at: Span, board: Option<Size>) -> Checked<Cell> {
    let cell = match scope.source[at].starts_with('$') {
        true => Arg::Column(at),
        false => Arg::Given(tree::Cell::parse(scope.source, at)?),
    };
    scope.cell(&*scope.value(&cell)?, board.or(Some(ANY_BOARD)))
}

/// `part` on an otherwise empty `board`, or on one that ends where the part does.
pub(super) fn placed(
    scope: &Scope<'_>,
    part: &Picture,
    at: Span,
    board: Option<Size>,
) -> Checked<Picture> {
    let (first, size) = (corner(scope, at, board)?, part.size());
    let moved = |cell: Cell| Cell::new(cell.row + first.row - 1, cell.col + first.col - 1);
    let last = moved(Cell::new(size.rows, size.cols));
    let board = board.unwrap_or(Size { rows: last.row, cols: last.col });
    if !board.contains(last) {
        let message = format!(
            "a part of {size} at {first} reaches to {last}, which is not on the {board} board"
        );
        return Err(Diagnostic::new(at, message));
    }
    let marks: Vec<_> = part.marks().map(|(cell, mark)| (moved(cell), mark)).collect();
    let mut placed = Picture::in_order(board, &marks).with_rules(part.rules());
    placed.set_part(first, last);
    Ok(placed)
}

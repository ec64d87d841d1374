//! The data of a replay. `board.js` describes the same shapes, and draws them.

use serde::Serialize;

use crate::interpreter::{Cause, Evidence};
use crate::model::{Cell, Picture, Size};
use crate::report::trace::step_in_words;
use crate::runner::Case;

/// The most rows and columns in view.
const WINDOW: usize = 20;
/// The view stays where it is until the head comes this near to its edge.
const MARGIN: usize = 2;
/// The bytes of cells in one replay. Past that its oldest frames are left out.
const ROOM: usize = 100 << 10;

#[derive(Serialize)]
pub(super) struct Replay {
    game: String,
    /// Oldest first. The last one is where the scenario failed.
    frames: Vec<ReplayFrame>,
    /// Whether the first frame is the set-up.
    whole: bool,
    expected: Option<Board>,
    /// The cells of the last frame that differ, or that a failed condition names.
    marked: Vec<[usize; 2]>,
}

#[derive(Serialize)]
struct ReplayFrame {
    tick: u64,
    /// The step that led to it, in words.
    step: String,
    line: Option<usize>,
    board: Board,
}

/// The part of a picture that is in view.
#[derive(Serialize)]
struct Board {
    size: [usize; 2],
    /// The first cell in view.
    corner: [usize; 2],
    /// As a scenario would draw them, with `/` between the rows.
    cells: String,
}

impl Replay {
    /// None if no game was in progress.
    pub(super) fn of(case: &Case<'_>, evidence: &Evidence) -> Option<Self> {
        let now = evidence.now.as_ref()?;
        let expected = evidence.failures.iter().find_map(|it| expected(&it.cause));
        let marked = match &expected {
            Some(expected) => now.picture.differences(expected),
            None => cells_in_conditions(evidence),
        };
        let focus = marked.first().copied().or(now.picture.player());
        let focus = focus.or_else(|| Some(now.picture.marks().first()?.0));
        let last_corner = centred(focus.unwrap_or(Cell::new(1, 1)), now.picture.size());

        let (mut frames, mut corner, mut used) = (Vec::new(), last_corner, 0);
        for frame in evidence.history.iter().chain([now]).rev() {
            let head = frame.picture.player().filter(|_| !frames.is_empty());
            if let Some(head) = head.filter(|&head| !in_view(head, corner, MARGIN)) {
                corner = centred(head, frame.picture.size());
            }
            let board = Board::of(&frame.picture, corner);
            used += board.cells.len();
            if used > ROOM && !frames.is_empty() {
                break;
            }
            let step = step_in_words(&case.file.source, frame);
            let line =
                frame.step.map(|step| case.scenario.givens.own_line(&case.file.source, step));
            frames.push(ReplayFrame { tick: frame.tick, step, line, board });
        }
        frames.reverse();
        let marked = marked.into_iter().filter(|&cell| in_view(cell, last_corner, 0));
        Some(Self {
            game: case.scenario.game().name.clone(),
            whole: frames[0].line.is_none(),
            frames,
            expected: expected.map(|expected| Board::of(&expected, last_corner)),
            marked: marked.map(|cell| [cell.row, cell.col]).collect(),
        })
    }

    /// The last boards, for a reader without scripts.
    pub(super) fn as_text(&self) -> String {
        let expected = self.expected.iter().map(|board| ("expected", board));
        let boards = expected.chain(self.frames.last().map(|last| ("actual", &last.board)));
        let titled = |(title, board): (_, &Board)| {
            let from = match board.corner {
                [1, 1] => String::new(),
                [row, col] => format!(", from {}", Cell::new(row, col)),
            };
            format!("{title}{from}\n{}", board.cells.replace('/', "\n"))
        };
        boards.map(titled).collect::<Vec<_>>().join("\n\n")
    }
}

impl Board {
    fn of(picture: &Picture, corner: Cell) -> Self {
        let size = picture.size();
        // An expected picture may be smaller than the game.
        let span = |first: usize, length: usize| {
            let first = first.min(length.saturating_sub(WINDOW) + 1);
            first..=length.min(first + WINDOW - 1)
        };
        let (rows, cols) = (span(corner.row, size.rows), span(corner.col, size.cols));
        let row = |row| {
            let marks = cols.clone().map(|col| picture.mark(Cell { row, col }).to_string());
            marks.collect::<Vec<_>>().join(" ")
        };
        let cells = rows.clone().map(row).collect::<Vec<_>>().join("/");
        Self { size: [size.rows, size.cols], corner: [*rows.start(), *cols.start()], cells }
    }
}

fn expected(cause: &Cause) -> Option<Picture> {
    match cause {
        Cause::Picture(expected) | Cause::Body { drawn: expected, .. } => expected.clone(),
        _ => None,
    }
}

fn cells_in_conditions(evidence: &Evidence) -> Vec<Cell> {
    let cells = evidence.failures.iter().filter_map(|failure| match &failure.cause {
        Cause::Condition { cells, .. } => Some(cells),
        _ => None,
    });
    let mut cells: Vec<_> = cells.flatten().copied().collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// The corner of the view that has `cell` nearest to its middle.
fn centred(cell: Cell, size: Size) -> Cell {
    let first = |at: usize, length: usize| {
        at.saturating_sub(WINDOW / 2).clamp(1, length.saturating_sub(WINDOW) + 1)
    };
    Cell::new(first(cell.row, size.rows), first(cell.col, size.cols))
}

fn in_view(cell: Cell, corner: Cell, margin: usize) -> bool {
    let fits = |at, first: usize| (first + margin..first + WINDOW - margin).contains(&at);
    fits(cell.row, corner.row) && fits(cell.col, corner.col)
}

//! The data of a replay, in the shapes that `player.js` describes and shows.

use std::fmt::Write;

use serde_json::{Value as Json, json};

use crate::interpreter::{Cause, Evidence, Frame};
use crate::model::{Cell, Picture, Value};
use crate::report::trace::step_in_words;
use crate::runner::Case;

/// A picture with more marks than this keeps only those near the cells that matter.
const MOST_MARKS: usize = 12_000;
const NEAR: usize = 12;
const MOST_PLACES: usize = 16;
/// The bytes of marks in the frames of one replay. Past that its oldest frames are left out.
const ROOM: usize = 100 << 10;

/// What one check asked of the last frame.
#[derive(Default)]
pub(super) struct Comparison<'a> {
    pub title: String,
    /// None if the check only names cells.
    pub expected: Option<&'a Picture>,
    /// The cells to ring on the expected board, and on the actual one.
    pub marked: [Vec<Cell>; 2],
}

/// A comparison for each failed picture, body and place, then the other cells that checks name.
pub(super) fn comparisons<'a>(
    case: &Case<'_>,
    evidence: &'a Evidence,
    actual: &'a Picture,
) -> Vec<Comparison<'a>> {
    let (mut all, mut named) = (Vec::new(), Vec::new());
    for failure in &evidence.failures {
        let title = format!("Expected ({})", case.file.source.line_in_words(failure.span));
        match &failure.cause {
            Cause::Picture(Some(expected)) | Cause::Body { drawn: Some(expected), .. } => {
                let cells = actual.differences(expected);
                let marked = [cells.clone(), cells];
                all.push(Comparison { title, expected: Some(expected), marked });
            }
            Cause::Condition { parts, cells, .. } => {
                let known = all.len();
                for sides in parts.iter().filter_map(|part| part.sides.as_ref()) {
                    if let (&Value::Cell(found), "==", &Some(Value::Cell(wanted))) =
                        (&sides.left, sides.symbol, &sides.right)
                    {
                        let title = format!("Expected at {wanted}");
                        let marked = [vec![wanted], vec![found]];
                        all.push(Comparison { title, expected: Some(actual), marked });
                    }
                }
                let shown = |cell: &&Cell| all[known..].iter().any(|it| it.marked[0] == [**cell]);
                named.extend(cells.iter().filter(|cell| !shown(cell)));
            }
            _ => {}
        }
    }
    named.sort_unstable();
    named.dedup();
    if all.is_empty() || !named.is_empty() {
        all.push(Comparison { marked: [Vec::new(), named], ..Comparison::default() });
    }
    all
}

/// A `Replay`. The frames of a game of `answer` come from no line of the scenario.
pub(super) fn data<'a>(
    case: &Case<'_>,
    frames: impl DoubleEndedIterator<Item = &'a Frame>,
    comparisons: &[Comparison<'_>],
    of_answer: bool,
) -> Json {
    let source = &case.file.source;
    let marked = comparisons.iter().flat_map(|it| &it.marked);
    let marked = marked.flat_map(|cells| cells.iter().take(MOST_PLACES));
    let places: Vec<_> = marked.copied().take(4 * MOST_PLACES).collect();
    let (mut kept, mut used, mut whole) = (Vec::new(), 0, false);
    for frame in frames.rev() {
        let picture = marks(&frame.picture, &places);
        used += picture["marks"].as_str().map_or(0, str::len);
        if used > ROOM && !kept.is_empty() {
            break;
        }
        let line = frame.step.map(|step| case.scenario.givens.own_line(source, step));
        let (step, line) = match line {
            Some(_) if of_answer => ("tick".to_owned(), None),
            _ => (step_in_words(source, frame), line),
        };
        kept.push(json!({ "tick": frame.tick, "step": step, "line": line, "picture": picture }));
        whole = frame.step.is_none();
    }
    kept.reverse();
    let pairs =
        |cells: &Vec<Cell>| Vec::from_iter(cells.iter().take(MOST_MARKS / 4).copied().map(pair));
    let row = |Comparison { title, expected, marked }: &Comparison<'_>| {
        let expected = expected.map(|picture| marks(picture, &places));
        json!({ "title": title, "expected": expected, "marked": marked.each_ref().map(pairs) })
    };
    let rows: Vec<_> = comparisons.iter().map(row).collect();
    json!({ "game": case.scenario.game().name, "frames": kept, "whole": whole, "rows": rows })
}

/// A picture as `Marks`. A crowded one keeps only what is near the player and the `places`.
fn marks(picture: &Picture, places: &[Cell]) -> Json {
    let (size, player) = (picture.size(), picture.player());
    let partial = picture.marks().len() > MOST_MARKS;
    let centres = [places, &[player.unwrap_or(Cell::new(1, 1))]].concat();
    let is_near = |cell: Cell| {
        centres.iter().any(|it| it.row.abs_diff(cell.row).max(it.col.abs_diff(cell.col)) <= NEAR)
    };
    let (mut marks, mut next) = (String::new(), 0);
    for (cell, mark) in picture.marks().filter(|&(cell, _)| !partial || is_near(cell)) {
        let index = (cell.row - 1) * size.cols + cell.col - 1;
        _ = write!(marks, "{} {mark} ", index - next);
        next = index + 1;
    }
    json!({
        "size": [size.rows, size.cols],
        "marks": marks,
        "partial": partial,
        "player": player.map(pair),
        "heading": picture.pose().map(|pose| pose.heading.name()),
        "hit": picture.pose().and_then(|pose| pose.hit).map(pair),
        "part": picture.part().map(|corners| corners.map(pair)),
    })
}

fn pair(cell: Cell) -> [usize; 2] {
    [cell.row, cell.col]
}

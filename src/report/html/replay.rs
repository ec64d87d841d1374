//! The data of a replay. `player.js` describes the same shapes, and shows them.

use std::fmt::Write;

use serde::Serialize;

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
                all.push(Comparison {
                    title,
                    expected: Some(expected),
                    marked: [cells.clone(), cells],
                });
            }
            Cause::Condition { parts, cells, .. } => {
                let known = all.len();
                for sides in parts.iter().filter_map(|part| part.sides.as_ref()) {
                    if let (&Value::Cell(found), "==", &Some(Value::Cell(wanted))) =
                        (&sides.left, sides.symbol, &sides.right)
                    {
                        let title = format!("Expected at {wanted}");
                        all.push(Comparison {
                            title,
                            expected: Some(actual),
                            marked: [vec![wanted], vec![found]],
                        });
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

#[derive(Serialize)]
pub(super) struct Replay {
    game: String,
    /// Oldest first. The last one is where the scenario failed.
    frames: Vec<ReplayFrame>,
    /// Whether the first frame is the set-up.
    whole: bool,
    rows: Vec<Row>,
}

#[derive(Serialize)]
struct ReplayFrame {
    tick: u64,
    /// The step that led to it, in words.
    step: String,
    line: Option<usize>,
    picture: Marks,
}

#[derive(Serialize)]
struct Row {
    title: String,
    expected: Option<Marks>,
    marked: [Vec<[usize; 2]>; 2],
}

#[derive(Serialize)]
struct Marks {
    size: [usize; 2],
    /// For each mark, how many empty cells come before it in reading order, and its symbol.
    marks: String,
    /// Whether marks far from the failure are left out.
    partial: bool,
    player: Option<[usize; 2]>,
    heading: Option<&'static str>,
    hit: Option<[usize; 2]>,
    part: Option<[[usize; 2]; 2]>,
}

impl Replay {
    /// The frames of a game of `answer` come from no line of the scenario.
    pub(super) fn of<'a>(
        case: &Case<'_>,
        frames: impl DoubleEndedIterator<Item = &'a Frame>,
        comparisons: &[Comparison<'_>],
        of_answer: bool,
    ) -> Self {
        let source = &case.file.source;
        let marked = comparisons
            .iter()
            .flat_map(|it| it.marked.iter().flat_map(|cells| cells.iter().take(MOST_PLACES)));
        let places: Vec<_> = marked.copied().take(4 * MOST_PLACES).collect();
        let (mut kept, mut used, mut whole) = (Vec::new(), 0, false);
        for frame in frames.rev() {
            let picture = Marks::of(&frame.picture, &places);
            used += picture.marks.len();
            if used > ROOM && !kept.is_empty() {
                break;
            }
            let (step, line) = match frame.step {
                Some(_) if of_answer => ("tick".to_owned(), None),
                step => (
                    step_in_words(source, frame),
                    step.map(|it| case.scenario.givens.own_line(source, it)),
                ),
            };
            kept.push(ReplayFrame { tick: frame.tick, step, line, picture });
            whole = frame.step.is_none();
        }
        kept.reverse();
        let row = |Comparison { title, expected, marked }: &Comparison<'_>| Row {
            title: title.clone(),
            expected: expected.map(|picture| Marks::of(picture, &places)),
            marked: marked
                .each_ref()
                .map(|cells| cells.iter().take(MOST_MARKS / 4).copied().map(pair).collect()),
        };
        let rows = comparisons.iter().map(row).collect();
        Self { game: case.scenario.game().name.clone(), frames: kept, whole, rows }
    }
}

impl Marks {
    fn of(picture: &Picture, places: &[Cell]) -> Self {
        let (size, player) = (picture.size(), picture.player());
        let partial = picture.marks().len() > MOST_MARKS;
        let centres: Vec<_> =
            places.iter().copied().chain(player.or(Some(Cell::new(1, 1)))).collect();
        let is_near = |cell: Cell| {
            centres
                .iter()
                .any(|it| it.row.abs_diff(cell.row).max(it.col.abs_diff(cell.col)) <= NEAR)
        };
        let (mut marks, mut next) = (String::new(), 0);
        for (cell, mark) in picture.marks().iter().filter(|&&(cell, _)| !partial || is_near(cell)) {
            let index = (cell.row - 1) * size.cols + cell.col - 1;
            _ = write!(marks, "{} {mark} ", index - next);
            next = index + 1;
        }
        Self {
            size: [size.rows, size.cols],
            marks,
            partial,
            player: player.map(pair),
            heading: picture.pose().map(|pose| pose.heading.name()),
            hit: picture.pose().and_then(|pose| pose.hit).map(pair),
            part: picture.part().map(|corners| corners.map(pair)),
        }
    }
}

fn pair(cell: Cell) -> [usize; 2] {
    [cell.row, cell.col]
}

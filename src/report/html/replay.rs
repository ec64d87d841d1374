//! The data of a replay, in the shapes that `player.js` describes and shows.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use serde_json::{Value as Json, json};

use super::page::text;
use crate::interpreter::{Cause, Evidence, Frame};
use crate::model::{Cell, GameSpec, Mark, Picture, Value};
use crate::report::trace::step_in_words;
use crate::runner::Case;

/// A picture with more marks than this keeps only those near the cells that matter.
const MOST_MARKS: usize = 12_000;
const NEAR: usize = 12;
const MOST_PLACES: usize = 16;
/// The bytes of marks and readings in the frames of one replay. A larger replay loses its oldest frames.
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
    let drawn = |value: &Value| {
        let placed = evidence.placement.as_ref().map_or(Some(value.clone()), |it| it.value(value));
        if let Some(Value::Cell(cell)) = placed {
            actual.size().contains(cell).then_some(cell)
        } else {
            None
        }
    };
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
                    if let (Some(found), "==", Some(wanted)) =
                        (drawn(&sides.left), sides.symbol, sides.right.as_ref().and_then(drawn))
                    {
                        let title = format!("Expected at {wanted}");
                        let marked = [vec![wanted], vec![found]];
                        all.push(Comparison { title, expected: Some(actual), marked });
                    } else {
                        named.extend(drawn(&sides.left));
                    }
                }
                let shown = |cell: &&Cell| all[known..].iter().any(|it| it.marked[0] == [**cell]);
                named.extend(cells.iter().filter(|cell| !shown(cell)));
            }
            _ => {}
        }
    }
    named.retain(|&cell| actual.size().contains(cell));
    named.sort_unstable();
    named.dedup();
    if all.is_empty() || !named.is_empty() {
        all.push(Comparison { marked: [Vec::new(), named], ..Comparison::default() });
    }
    all
}

/// The frames that led to the failure. A step that the engine did not make has no frame.
pub(super) fn frames<'a>(evidence: &'a Evidence, now: &'a Frame) -> Vec<&'a Frame> {
    let is_unchanged = |last: &Frame| last.index == now.index && last.picture == now.picture;
    let is_unmade =
        evidence.engine_error.is_some() && evidence.history.last().is_some_and(is_unchanged);
    evidence.history.iter().chain((!is_unmade).then_some(now)).collect()
}

/// A `Replay`. The frames of a game of `answer` come from no line of the scenario.
pub(super) fn data(
    case: &Case<'_>,
    frames: &[&Frame],
    comparisons: &[Comparison<'_>],
    of_answer: bool,
) -> Json {
    let (source, game) = (&case.file.source, case.scenario.game());
    let marked = comparisons.iter().flat_map(|it| &it.marked);
    let marked = marked.flat_map(|cells| cells.iter().take(MOST_PLACES));
    let places: Vec<_> = marked.copied().take(4 * MOST_PLACES).collect();
    let followed = followed(frames, places.first().copied());
    let near = |index: usize| [&places[..], &[followed[index]]].concat();
    let names = reading_names(game, frames);
    let (mut kept, mut used, mut whole) = (Vec::new(), 0, false);
    for (index, frame) in frames.iter().enumerate().rev() {
        let next = frames.get(index + 1).map(|next| &next.picture);
        let picture = marks(&frame.picture, next, game.cells.empty(), &near(index));
        let reading = |name: &&str| {
            let (_, value) = frame.readings.iter().find(|(known, _)| known == name)?;
            let blank = game.layer(Some(game.reading(name)?.1.index)).cells.empty();
            Some(match value.picture() {
                Some(layer) => marks(layer, None, blank, &near(index)),
                None => json!(text(&value.brief())),
            })
        };
        let readings = json!(Vec::from_iter(names.iter().map(reading)));
        used += picture["marks"].as_str().map_or(0, str::len) + readings.to_string().len();
        if used > ROOM && !kept.is_empty() {
            break;
        }
        let line = frame.step.map(|step| case.scenario.givens.own_line(source, step));
        let is_same_step =
            |it: &&Frame| (it.index, it.step, it.tick) == (frame.index, frame.step, frame.tick);
        let (step, line) = match line {
            Some(_) if of_answer => ("tick".to_owned(), None),
            _ if frames[..index].last().is_some_and(is_same_step) => {
                ("after a refused step".to_owned(), None)
            }
            _ => (step_in_words(source, frame), line),
        };
        kept.push(json!({
            "tick": frame.tick,
            "step": step,
            "line": line,
            "picture": picture,
            "readings": readings,
            "followed": pair(followed[index]),
        }));
        whole = frame.step.is_none();
    }
    kept.reverse();
    let pairs =
        |cells: &Vec<Cell>| Vec::from_iter(cells.iter().take(MOST_MARKS / 4).copied().map(pair));
    let row = |Comparison { title, expected, marked }: &Comparison<'_>| {
        let expected =
            expected.map(|it| marks(it, None, game.cells.empty(), &near(frames.len() - 1)));
        json!({ "title": title, "expected": expected, "marked": marked.each_ref().map(pairs) })
    };
    let rows: Vec<_> = comparisons.iter().map(row).collect();
    json!({ "game": game.name, "readings": names, "frames": kept, "whole": whole, "rows": rows })
}

/// The readings that any frame has. `time` is the frame's tick.
fn reading_names<'a>(game: &'a GameSpec, frames: &[&Frame]) -> Vec<&'a str> {
    let plain = game.readings.iter().filter(|it| !it.kind.takes_argument() && it.name != "time");
    let is_given = |name: &&str| frames.iter().flat_map(|it| &it.readings).any(|it| it.0 == *name);
    plain.map(|it| it.name.as_str()).filter(is_given).collect()
}

/// The cell to keep in view at each frame: the player, or else a cell that has just changed. If several
/// cells change, the view follows the change that leads to the `end`.
fn followed(frames: &[&Frame], end: Option<Cell>) -> Vec<Cell> {
    let changes = frames.windows(2).map(|pair| pair[1].picture.differences(&pair[0].picture));
    let changes: Vec<_> = [Vec::new()].into_iter().chain(changes).collect();
    let latest_change = changes.iter().rev().find_map(|cells| cells.first().copied());
    let first_mark = frames.last().and_then(|last| Some(last.picture.marks().next()?.0));
    let mut goal = end.or(latest_change).or(first_mark).unwrap_or(Cell::new(1, 1));
    let follow = |(frame, changed): (&&Frame, &Vec<Cell>)| {
        let nearest = changed.iter().copied().min_by_key(|&cell| distance(cell, goal));
        goal = frame.picture.player().or(nearest).unwrap_or(goal);
        goal
    };
    let mut cells: Vec<_> = frames.iter().zip(&changes).rev().map(follow).collect();
    cells.reverse();
    cells
}

fn distance(a: Cell, b: Cell) -> usize {
    a.row.abs_diff(b.row).max(a.col.abs_diff(b.col))
}

/// The cells that are not blank, in reading order.
fn drawn(picture: &Picture, blank: Mark) -> BTreeMap<Cell, Mark> {
    if blank == Mark::Empty {
        return picture.marks().collect();
    }
    let size = picture.size();
    let all = size.cells().zip((1..=size.rows).flat_map(|row| picture.row(row)));
    all.filter(|&(_, mark)| mark != blank).collect()
}

/// A picture as `Marks`. A crowded picture keeps only the marks near the `places`. A picture that is
/// much like the `next` one keeps only the marks that differ.
fn marks(picture: &Picture, next: Option<&Picture>, blank: Mark, places: &[Cell]) -> Json {
    let (size, mut cells) = (picture.size(), drawn(picture, blank));
    let partial = cells.len() > MOST_MARKS;
    cells.retain(|&cell, _| !partial || places.iter().any(|&it| distance(it, cell) <= NEAR));
    let next = next.filter(|it| !partial && it.size() == size).map(|it| drawn(it, blank));
    let changes = next.filter(|it| it.len() <= MOST_MARKS).map(|next| {
        let all = cells.keys().chain(next.keys()).copied();
        BTreeSet::from_iter(all.filter(|cell| cells.get(cell) != next.get(cell)))
    });
    let changes = changes.filter(|changes| changes.len() < cells.len());
    let like_next = changes.is_some();
    let (mut marks, mut start) = (String::new(), 0);
    for cell in changes.unwrap_or_else(|| cells.keys().copied().collect()) {
        let index = (cell.row - 1) * size.cols + cell.col - 1;
        let symbol = cells.get(&cell).map(Mark::to_string).unwrap_or_default();
        _ = write!(marks, "{} {symbol} ", index - start);
        start = index + 1;
    }
    json!({
        "size": [size.rows, size.cols],
        "marks": marks,
        "likeNext": like_next,
        "partial": partial,
        "heading": picture.pose().map(|pose| pose.heading.name()),
        "hit": picture.pose().and_then(|pose| pose.hit).map(pair),
        "part": picture.part().map(|corners| corners.map(pair)),
    })
}

fn pair(cell: Cell) -> [usize; 2] {
    [cell.row, cell.col]
}

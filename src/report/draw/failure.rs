//! Why a scenario failed: the lines, the values, and the boards.

use super::boards::{self, Panel};
use super::snippet::{Label, Snippet};
use super::{Screen, Tone, rows};
use crate::games::{Cell, Picture};
use crate::interpreter::{Cause, Evidence, Failure};
use crate::report::wording;
use crate::runner::Case;
use crate::syntax::{Source, Span};

pub(crate) fn evidence(screen: &mut Screen, case: &Case<'_>, evidence: &Evidence) {
    let mut board_shown = false;
    for (index, failure) in evidence.failures.iter().enumerate() {
        if index > 0 {
            screen.end_line();
        }
        lines(screen, case, evidence, failure);
        if let (Cause::Picture(Some(expected)), Some(now)) = (&failure.cause, &evidence.now) {
            screen.end_line();
            comparison(screen, before(evidence), expected, &now.picture);
            board_shown = true;
        }
    }
    if let Some(now) = evidence.now.as_ref().filter(|_| !board_shown) {
        screen.end_line();
        state(screen, evidence, &now.picture);
    }
    for (title, text) in &evidence.exhibits {
        screen.end_line().spaces(4).line(Tone::Strong, title);
        text.lines().for_each(|line| {
            _ = screen.spaces(4).put(Tone::Frame, "|").spaces(1).line(Tone::Plain, line)
        });
    }
}

fn lines(screen: &mut Screen, case: &Case<'_>, evidence: &Evidence, failure: &Failure) {
    let source = &case.file.source;
    let sentence = wording::sentence(source, evidence, failure);
    let mut labels =
        vec![Label { spans: underlined(source, failure), text: &sentence, tone: Tone::Bad }];
    let row = case.scenario.row.filter(|&row| row != failure.span);
    labels.extend(row.map(|row| Label {
        spans: vec![row],
        text: "with this row",
        tone: Tone::Frame,
    }));
    let mut snippet = Snippet::draw(screen, &case.file.name, source, failure.span, &mut labels);

    for round in &evidence.rounds {
        snippet.note("", &wording::round(source, round));
    }
    // `move left` says it all; `move LLUR` and `move $way` do not.
    if let Some((step, direction)) =
        evidence.now.as_ref().and_then(|now| now.step.zip(now.direction))
        && source[step].split_whitespace().skip(1).ne([direction.name()])
    {
        snippet.note("", &format!("the last move was {direction}"));
    }
    match &failure.cause {
        Cause::Condition { readings, .. } => {
            let values: Vec<_> =
                readings.iter().map(|(name, value)| format!("{name} = {value}")).collect();
            if !readings
                .iter()
                .all(|(name, value)| sentence.contains(&format!("`{name}` is {value}")))
            {
                snippet.note("readings: ", &values.join(", "));
            }
        }
        Cause::Body { expected, actual } => {
            let first = expected.iter().flatten().zip(actual).take_while(|(a, b)| a == b).count();
            if let Some(expected) = expected {
                snippet.note("expected: ", &cells_around(expected, first));
            }
            snippet.note("actual:   ", &cells_around(actual, first));
        }
        Cause::Picture(_) | Cause::Said(_) => {}
    }
}

/// The false parts of a condition, or else the start of the statement.
fn underlined(source: &Source, failure: &Failure) -> Vec<Span> {
    let parts = match &failure.cause {
        Cause::Condition { parts, .. } => parts.as_slice(),
        _ => &[],
    };
    let mut spans: Vec<_> =
        parts.iter().map(|part| part.span).filter(|&span| failure.span.contains(span)).collect();
    if spans.is_empty() {
        let text = &source[failure.span];
        let before_picture = text.find('{').filter(|_| matches!(failure.cause, Cause::Picture(_)));
        spans.push(source.trim(failure.span.part(0..before_picture.unwrap_or(text.len()))));
    }
    spans
}

fn cells_around(cells: &[Cell], index: usize) -> String {
    const EITHER_SIDE: usize = 6;
    let start = index.min(cells.len()).saturating_sub(EITHER_SIDE);
    let end = cells.len().min(start + 2 * EITHER_SIDE);
    let (before, after) =
        (if start > 0 { "… " } else { "" }, if end < cells.len() { " …" } else { "" });
    format!("{before}{}{after}", wording::cells(&cells[start..end]))
}

fn before(evidence: &Evidence) -> Option<Panel<'_>> {
    evidence.history.last().map(|frame| Panel::plain("before", &frame.picture))
}

fn comparison(
    screen: &mut Screen,
    before: Option<Panel<'_>>,
    expected: &Picture,
    actual: &Picture,
) {
    if expected.size() != actual.size() {
        return rows::draw(screen, expected, actual);
    }
    let marked = actual.differences(expected);
    let sides = [("expected", expected, Tone::Good), ("actual", actual, Tone::Bad)];
    let sides = sides.map(|(title, picture, tone)| Panel { title, picture, marked: &marked, tone });
    boards::draw(screen, &before.into_iter().chain(sides).collect::<Vec<_>>(), &marked);
}

/// The board on which conditions were false, with the cells that they speak of marked.
fn state(screen: &mut Screen, evidence: &Evidence, picture: &Picture) {
    let spoken_of = evidence.failures.iter().flat_map(|failure| match &failure.cause {
        Cause::Condition { cells, .. } => cells.as_slice(),
        _ => &[],
    });
    let mut marked: Vec<_> = spoken_of.copied().collect();
    marked.sort_unstable();
    marked.dedup();
    let focus: Vec<_> = picture.head().into_iter().chain(marked.iter().copied()).collect();
    let now = Panel { title: "actual", picture, marked: &marked, tone: Tone::Warning };
    let before = before(evidence).filter(|before| before.picture != picture);
    boards::draw(screen, &before.into_iter().chain([now]).collect::<Vec<_>>(), &focus);
}

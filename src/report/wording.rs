//! A failure in words, the same in every report.

use crate::games::{Cell, Picture};
use crate::interpreter::{Cause, Evidence, Failure, Part, Round, Sides};
use crate::scenario::When;
use crate::syntax::Source;
use crate::text::{count, quote};

/// What is wrong and when, in one sentence.
pub(crate) fn sentence(source: &Source, evidence: &Evidence, failure: &Failure) -> String {
    let what = match &failure.cause {
        Cause::Picture(None) | Cause::Body { expected: None, .. } => {
            "this blank is not filled in".to_owned()
        }
        Cause::Picture(Some(expected)) => {
            actual_picture(evidence).map(|actual| difference(expected, actual)).unwrap_or_default()
        }
        Cause::Body { expected: Some(expected), actual } => body_difference(expected, actual),
        Cause::Condition { watch, parts, .. } => {
            parts.iter().map(|part| culprit(source, part, *watch)).collect::<Vec<_>>().join(" and ")
        }
        Cause::Said(message) => message.clone(),
    };
    let Some(now) = &evidence.now else { return what };
    // A sentence of its own is set apart from the moment, which is the end of any other.
    let (open, close) =
        if matches!(failure.cause, Cause::Said(_)) { (" (", ")") } else { (" ", "") };
    match now.step {
        Some(step) if step == failure.span && what.contains("at tick") => what,
        Some(step) if step == failure.span => format!("{what}{open}at tick {}{close}", now.tick),
        Some(step) if close.is_empty() => format!(
            "{what} at tick {}, after {} (line {})",
            now.tick,
            quote(&source[step]),
            source.line_of(step)
        ),
        Some(step) => format!(
            "{what} (at tick {}, after {} on line {})",
            now.tick,
            quote(&source[step]),
            source.line_of(step)
        ),
        None => format!("{what}{open}at tick 0, right after the set-up{close}"),
    }
}

fn actual_picture(evidence: &Evidence) -> Option<&Picture> {
    evidence.now.as_ref().map(|now| &now.picture)
}

fn difference(expected: &Picture, actual: &Picture) -> String {
    if expected.size() != actual.size() {
        return format!("the board is {}, expected {},", actual.size(), expected.size());
    }
    match actual.differences(expected).len() {
        1 => "1 cell differs".to_owned(),
        cells => format!("{cells} cells differ"),
    }
}

fn body_difference(expected: &[Cell], actual: &[Cell]) -> String {
    match expected.iter().zip(actual).position(|(a, b)| a != b) {
        Some(0) => format!("the head is at {}, expected {},", actual[0], expected[0]),
        Some(at) => {
            format!("cell {} of the body is {}, expected {},", at + 1, actual[at], expected[at])
        }
        None => {
            format!("the body has {}, expected {},", count(actual.len(), "cell"), expected.len())
        }
    }
}

fn culprit(source: &Source, part: &Part, watch: Option<When>) -> String {
    let text = quote(&source[part.span]);
    match (watch, part.sides) {
        (Some(When::Never), _) => format!("{text} is true"),
        (Some(When::Eventually), _) => format!("{text} is still false, and the scenario ends"),
        (_, Some(Sides { subject, left, right: None, .. })) => {
            format!("a blank: {} is {left}", quote(&source[subject]))
        }
        (_, Some(Sides { subject, left, symbol: "==", right: Some(right) })) => {
            format!("{} is {left}, expected {right},", quote(&source[subject]))
        }
        (_, Some(Sides { left, symbol, right: Some(right), .. })) => {
            format!("{text} is false ({left} {symbol} {right})")
        }
        (_, None) => format!("{text} is false"),
    }
}

pub(crate) fn round(source: &Source, round: &Round) -> String {
    format!(
        "in round {} of {} of the `repeat` on line {}",
        round.number,
        round.of,
        source.line_of(round.repeat)
    )
}

/// The expected and the actual value as text, where the check has them: two pictures, two bodies,
/// or the right and the left side of an `==`. A blank has only the actual one.
pub(crate) fn expected_and_actual(
    evidence: &Evidence,
    failure: &Failure,
) -> (Option<String>, Option<String>) {
    match &failure.cause {
        Cause::Picture(expected) => (
            expected.as_ref().map(Picture::to_string),
            actual_picture(evidence).map(Picture::to_string),
        ),
        Cause::Body { expected, actual } => (expected.as_deref().map(cells), Some(cells(actual))),
        Cause::Condition { parts, watch, .. } if *watch != Some(When::Never) => {
            match parts.first().and_then(|part| part.sides) {
                Some(Sides { left, symbol: "==", right, .. }) => {
                    (right.map(|right| right.to_string()), Some(left.to_string()))
                }
                _ => (None, None),
            }
        }
        Cause::Condition { .. } | Cause::Said(_) => (None, None),
    }
}

pub(crate) fn cells(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}

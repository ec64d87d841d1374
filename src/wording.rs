//! A failure in words, the same in every report.

use std::fmt;

use crate::check::When;
use crate::interpreter::{
    Cause, Counterexample, Evidence, Failure, Part, Round, Shrinking, Sides, SkipCause,
};
use crate::model::{Cell, GameSpec, Picture, Value};
use crate::syntax::Source;
use crate::text::{all_of, count, is_blank, quote};

/// What is wrong and when, in one sentence.
pub(crate) fn sentence(source: &Source, evidence: &Evidence, failure: &Failure) -> String {
    let what = complaints(source, evidence, failure).join("; ");
    let Some(time) = failure_time(source, evidence, failure) else { return what };
    let comma = if what.contains(", ") { "," } else { "" };
    match &evidence.ending {
        Some(ending) if *ending == what => format!("{what}, {}", time.step),
        Some(ending) => format!("{what}{comma} {time}; {ending}"),
        None => format!("{what}{comma} {time}"),
    }
}

/// What is wrong, for a caller that does not have the scenario's text.
pub(crate) fn gist(evidence: &Evidence) -> String {
    match &evidence.failures[0] {
        Failure { cause: Cause::Condition { .. }, .. } => "a check failed".to_owned(),
        failure => complaints(&Source::new(""), evidence, failure).join("; "),
    }
}

/// What is wrong: one thing, or one for each false part of an `and`.
pub(crate) fn complaints(source: &Source, evidence: &Evidence, failure: &Failure) -> Vec<String> {
    vec![match &failure.cause {
        Cause::Picture(None)
        | Cause::Layer { expected: None, .. }
        | Cause::Body { expected: None, .. } => "this blank is not filled in".to_owned(),
        Cause::Picture(Some(expected)) => actual_picture(evidence)
            .map(|actual| difference("the board", expected, actual))
            .unwrap_or_default(),
        Cause::Layer { name, expected: Some(expected), actual } => {
            match expected.size() == actual.size() {
                true => format!("{} in `{name}`", difference(name, expected, actual)),
                false => difference(&quote(name), expected, actual),
            }
        }
        Cause::Body { expected: Some(expected), actual, .. } => body_difference(expected, actual),
        Cause::Condition { watch, parts, .. } => {
            return parts.iter().map(|part| false_part(source, part, *watch)).collect();
        }
        Cause::Message(message) => message.clone(),
    }]
}

/// The tick of a failure, and the step that led to it.
pub(crate) struct FailureTime {
    /// Such as "tick 3".
    tick: String,
    /// Such as "after `move left` (line 5)".
    step: String,
}

impl fmt::Display for FailureTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at {}, {}", self.tick, self.step)
    }
}

/// None if no game was in progress.
pub(crate) fn failure_time(
    source: &Source,
    evidence: &Evidence,
    failure: &Failure,
) -> Option<FailureTime> {
    let now = evidence.now.as_ref()?;
    let turned =
        evidence.orientation.map(|how| format!(", with the board {how}")).unwrap_or_default();
    let is_shrunk =
        evidence.counterexample.as_ref().is_some_and(|found| found.shrinking.fails_again());
    let tick =
        format!("tick {}{}", now.tick, if is_shrunk { " of the counterexample" } else { "" });
    let Some(step) = now.step else {
        return Some(FailureTime { tick, step: format!("right after the set-up{turned}") });
    };
    let drawn = now.drawn_action.as_deref();
    // A counterexample has plain steps in place of its `play`.
    if is_shrunk && now.is_drawn {
        let what = match (now.direction, drawn) {
            (Some(way), _) => format!("after moving {way}"),
            (None, Some(action)) => format!("after `do {action}`"),
            (None, None) => "in its last step".to_owned(),
        };
        return Some(FailureTime { tick, step: what + &turned });
    }
    let mut arguments = source[step].split(is_blank).filter(|word| !word.is_empty()).skip(1);
    let interrupts = step == failure.span
        || matches!(
            failure.cause,
            Cause::Condition { watch: Some(When::Always | When::Never | When::At(_)), .. }
        );
    let relation = match (now.direction, arguments.next(), arguments.next()) {
        // `move left` says it all; `move LLUR` and `move $way` do not.
        (Some(way), Some(word), None) if way.name().eq_ignore_ascii_case(word) => "after".into(),
        (Some(way), ..) => format!("after moving {way} in"),
        _ if let Some(action) = drawn => format!("after `do {action}` in"),
        _ if interrupts => "during".into(),
        _ => "after".into(),
    };
    let step =
        format!("{relation} {} ({}){turned}", quote(&source[step]), source.line_in_words(step));
    Some(FailureTime { tick, step })
}

fn actual_picture(evidence: &Evidence) -> Option<&Picture> {
    evidence.now.as_ref().map(|now| &now.picture)
}

fn difference(what: &str, expected: &Picture, actual: &Picture) -> String {
    if expected.size() != actual.size() {
        return format!("{what} is {}, expected {}", actual.size(), expected.size());
    }
    match actual.differences(expected).len() {
        1 => "1 cell differs".to_owned(),
        cells => format!("{cells} cells differ"),
    }
}

fn body_difference(expected: &[Cell], actual: &[Cell]) -> String {
    match expected.iter().zip(actual).position(|(a, b)| a != b) {
        Some(0) => format!("the head is at {}, expected {}", actual[0], expected[0]),
        Some(at) => {
            format!("cell {} of the body is {}, expected {}", at + 1, actual[at], expected[at])
        }
        None => {
            format!("the body has {}, expected {}", count(actual.len(), "cell"), expected.len())
        }
    }
}

fn false_part(source: &Source, part: &Part, watch: Option<When>) -> String {
    let text = quote(&source[part.span]);
    // In `4 < max` it would not help to say that `4` is 4.
    let is_literal = |sides: &Sides| {
        source[sides.subject]
            .replace(is_blank, "")
            .eq_ignore_ascii_case(&sides.left.to_string().replace(is_blank, ""))
    };
    match (
        watch,
        part.sides.as_ref().filter(|sides| !is_literal(sides) && sides.left.picture().is_none()),
    ) {
        (Some(When::Never), _) => format!("{text} is true"),
        (Some(When::Eventually), _) => format!("{text} is still false when the scenario ends"),
        (_, None) => format!("{text} is false"),
        (_, Some(Sides { subject, left, symbol, right })) => {
            let subject = quote(&source[*subject]);
            let contrast = right.as_ref().and_then(|right| left.contrast(right));
            let left = left.brief();
            let Some(right) = right.as_ref().map(Value::brief) else {
                return format!("a blank: {subject} is {left}");
            };
            let bound = match *symbol {
                "!=" => return format!("{subject} is {left}, expected anything else"),
                _ if let Some(contrast) = contrast => {
                    return format!("{subject} is {left}: {contrast}");
                }
                "<" => "less than ",
                "<=" => "at most ",
                ">" => "more than ",
                ">=" => "at least ",
                _ => "",
            };
            format!("{subject} is {left}, expected {bound}{right}")
        }
    }
}

/// What stands above the text of a counterexample.
pub(crate) fn counterexample(found: &Counterexample) -> String {
    let Counterexample { case, cases, seed, .. } = found;
    let what = match found.shrinking {
        Shrinking::Done => "Shrunk, as a plain scenario:",
        Shrinking::CutShort => {
            "Partly shrunk when the time ran out (a longer `--timeout` goes further):"
        }
        Shrinking::NotBegun => "Not shrunk, since the time ran out (raise `--timeout`):",
        Shrinking::Unrepeatable => "It did not fail again when it was played as this scenario:",
    };
    format!("Case {case} of {cases} failed, with seed {seed}. {what}")
}

/// Says that so `many` scenarios or cases of `game` tested less than they should, and what to do about
/// it. None if the skip is not the engine's doing.
pub(crate) fn untested(
    many: &str,
    game: &GameSpec,
    cause: &SkipCause,
    can_probe: bool,
) -> Option<String> {
    let table = format!("under `[plays.{game}]` in scn.toml");
    let probe = (can_probe && !game.is_declared()).then(|| format!("`scn probe {game} --write`"));
    Some(match (cause, probe) {
        (SkipCause::Declined(_), Some(probe)) => {
            format!("the engine declined {many} of {game}. {probe} records what it plays")
        }
        (SkipCause::Declined(_), None) => {
            format!(
                "the engine declined {many} of {game}. Say what it plays with keys such as `size` and `lacks` {table}"
            )
        }
        (SkipCause::LeftOut(names), probe) => {
            let by_probe = probe.map(|probe| format!(", as {probe} does")).unwrap_or_default();
            format!(
                "the engine does not report {}, which {many} of {game} would check. Have it do so, or put \
                 `lacks = {names:?}` {table}{by_probe}",
                all_of(names.iter().map(|name| quote(name)))
            )
        }
        (SkipCause::NoEngine, _) => {
            format!("no built-in engine can play {many} of {game}. Name your own with `--engine`")
        }
        _ => return None,
    })
}

pub(crate) fn round(source: &Source, round: &Round) -> String {
    format!(
        "in round {} of {} of the `repeat` on {}",
        round.number,
        round.of,
        source.line_in_words(round.repeat)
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
        Cause::Layer { expected, actual, .. } => {
            (expected.as_ref().map(Picture::to_string), Some(actual.to_string()))
        }
        Cause::Body { expected, actual, .. } => {
            (expected.as_deref().map(Cell::list), Some(Cell::list(actual)))
        }
        Cause::Condition { parts, watch, .. } if *watch != Some(When::Never) => {
            match parts.first().and_then(|part| part.sides.as_ref()) {
                Some(Sides { left, symbol: "==", right, .. }) => {
                    (right.as_ref().map(ToString::to_string), Some(left.to_string()))
                }
                _ => (None, None),
            }
        }
        Cause::Condition { .. } | Cause::Message(_) => (None, None),
    }
}

/// An expected and an actual body, each cut to the cells around the first difference.
pub(crate) fn bodies(expected: Option<&[Cell]>, actual: &[Cell]) -> (Option<String>, String) {
    let alike = expected.into_iter().flatten().zip(actual).take_while(|(a, b)| a == b).count();
    (expected.map(|expected| cells_around(expected, alike)), cells_around(actual, alike))
}

fn cells_around(all: &[Cell], index: usize) -> String {
    const EITHER_SIDE: usize = 6;
    let start = index.min(all.len()).saturating_sub(EITHER_SIDE);
    let end = all.len().min(start + 2 * EITHER_SIDE);
    let (before, after) =
        (if start > 0 { "… " } else { "" }, if end < all.len() { " …" } else { "" });
    format!("{before}{}{after}", Cell::list(&all[start..end]))
}

pub(crate) fn answer_game(evidence: &Evidence) -> Option<String> {
    Some(format!(
        "`answer` is a game of its own, in which {}",
        evidence.answer_game.as_ref()?.ending
    ))
}

//! Why a scenario failed: the lines, the values, and the boards.

use std::collections::HashSet;

use super::boards::{self, Panel};
use super::snippet::{Label, Snippet};
use super::{Screen, Tone, rows};
use crate::interpreter::{AnswerGame, Cause, Counterexample, Evidence, Failure, Frame};
use crate::model::{Cell, Picture, Value};
use crate::runner::{Case, Tested};
use crate::syntax::{Givens, Source, Span};
use crate::text::count;
use crate::wording;

/// Draws why a scenario failed, if it did.
pub(crate) fn failure(screen: &mut Screen, tested: &Tested<'_>) {
    if let Some(found) = tested.outcome.evidence() {
        evidence(screen, &tested.case, found, tested.suggest_update);
    }
}

/// All the failures of a scenario happen at the same tick, so they share their notes and boards.
pub(crate) fn evidence(
    screen: &mut Screen,
    case: &Case<'_>,
    evidence: &Evidence,
    suggest_update: bool,
) {
    lines(screen, case, evidence, suggest_update);
    if let Some(now) = evidence.now.as_ref().filter(|_| !evidence.is_only_about_answer()) {
        pictures(screen, &case.file.source, evidence, now);
    }
    layers(screen, evidence);
    if let Some(game) = &evidence.answer_game {
        answer_game(screen, game);
    }
    attachments(screen, &evidence.attachments);
    if let Some(found) = &evidence.counterexample {
        counterexample(screen, found);
    }
}

/// The scenario's lines have no frame and are not wrapped, so that they can be copied.
fn counterexample(screen: &mut Screen, found: &Counterexample) {
    const MOST_LINES: usize = 200;
    screen.end_line().spaces(4).line(Tone::Strong, &wording::counterexample(found)).end_line();
    let mut lines = found.text.lines();
    lines.by_ref().take(MOST_LINES).for_each(|line| _ = screen.spaces(4).line(Tone::Plain, line));
    if let more @ 1.. = lines.count() {
        let note = format!("and {}, which `--format json` has", count(more, "more line"));
        screen.spaces(4).line(Tone::Faint, &note);
    }
}

/// Text from outside, each piece after an empty line and under its title.
pub(crate) fn attachments(screen: &mut Screen, attachments: &[(String, String)]) {
    for (title, text) in attachments {
        screen.end_line().spaces(4).line(Tone::Strong, title);
        text.lines().for_each(|line| {
            _ = screen.spaces(4).put(Tone::Frame, "|").spaces(1).line(Tone::Plain, line)
        });
    }
}

fn lines(screen: &mut Screen, case: &Case<'_>, evidence: &Evidence, suggest_update: bool) {
    let (source, failures) = (&case.file.source, &evidence.failures);
    let Some(first) = failures.first() else { return };
    let label = |failure| Label {
        spans: underlined(source, failure),
        lines: wording::complaints(source, evidence, failure),
        tone: Tone::Bad,
    };
    let mut labels: Vec<_> = failures.iter().map(label).collect();
    let row = case.scenario.row.filter(|&row| row != first.span);
    labels.extend(row.map(|row| Label::aside(row, "with this row")));
    let givens = &case.scenario.givens;
    labels.extend(
        givens.leading_to(first.span).into_iter().map(|it| Label::aside(it, Givens::LABEL)),
    );
    let mut snippet = Snippet::draw(screen, &case.file.name, source, first.span, &mut labels);
    let said: HashSet<_> = labels.iter().flat_map(|label| &label.lines).collect();

    notes(source, evidence).iter().for_each(|note| snippet.note("", note));
    if let Some(readings) = readings(failures, &said) {
        snippet.note("readings: ", &readings);
    }
    for failure in failures {
        let Cause::Body { expected, actual, .. } = &failure.cause else { continue };
        let (expected, actual) = wording::bodies(expected.as_deref(), actual);
        expected.iter().for_each(|cells| snippet.note("expected: ", cells));
        snippet.note("actual:   ", &actual);
    }
    let is_own = |failure: &&Failure| givens.outermost(failure.span) == failure.span;
    if suggest_update && failures.iter().filter(is_own).any(is_blank) {
        snippet.note("help: ", "`scn run --update` fills in blanks");
    }
}

/// The notes that all the failures share: when they happened, and how the game had ended.
pub(crate) fn notes(source: &Source, evidence: &Evidence) -> Vec<String> {
    let Evidence { failures, rounds, ending, .. } = evidence;
    let is_said = |ending: &String| {
        failures.iter().any(|it| matches!(&it.cause, Cause::Message(said) if said == ending))
    };
    let time = failures.first().and_then(|first| wording::failure_time(source, evidence, first));
    (time.iter().map(ToString::to_string))
        .chain(rounds.iter().map(|round| wording::round(source, round)))
        .chain(ending.clone().filter(|ending| !is_said(ending)))
        .chain(wording::answer_game(evidence))
        .chain(evidence.counts.iter().map(|counts| format!("played {counts}")))
        .collect()
}

/// Every reading in the failed conditions, unless their values have all been `said`.
fn readings(failures: &[Failure], said: &HashSet<&String>) -> Option<String> {
    let mut seen = HashSet::new();
    let all = failures.iter().flat_map(|failure| match &failure.cause {
        Cause::Condition { readings, .. } => readings.as_slice(),
        _ => &[],
    });
    let readings: Vec<_> =
        all.filter(|(name, value)| value.picture().is_none() && seen.insert(name)).collect();
    let stated = |(name, value): &&(String, Value)| {
        let statement = format!("`{name}` is {}", value.brief());
        said.iter().any(|line| line.contains(&statement))
    };
    let list = || readings.iter().map(|(name, value)| format!("{name} = {}", value.brief()));
    (!readings.iter().all(stated)).then(|| list().collect::<Vec<_>>().join(", "))
}

fn is_blank(failure: &Failure) -> bool {
    match &failure.cause {
        Cause::Picture(expected) | Cause::Layer { expected, .. } => expected.is_none(),
        Cause::Body { expected, .. } => expected.is_none(),
        Cause::Condition { parts, .. } => {
            parts.iter().any(|part| part.sides.as_ref().is_some_and(|sides| sides.right.is_none()))
        }
        Cause::Message(_) => false,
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
        let before_picture = text
            .find('{')
            .filter(|_| matches!(failure.cause, Cause::Picture(_) | Cause::Layer { .. }));
        spans.push(source.trim(failure.span.part(0..before_picture.unwrap_or(text.len()))));
    }
    spans
}

/// The last board of the game that gave `answer`, with the cell that ended it marked.
pub(crate) fn answer_game(screen: &mut Screen, game: &AnswerGame) {
    let Some(Frame { picture, tick, .. }) = game.frames.last() else { return };
    let hit =
        picture.pose().and_then(|pose| pose.hit).filter(|&cell| picture.size().contains(cell));
    let marked = hit.or(picture.player());
    let title = format!("`answer`, at tick {tick}");
    let panel = Panel { title: &title, picture, marked: marked.as_slice(), tone: Tone::Warning };
    boards::draw(screen.end_line(), &[panel], marked.as_slice());
}

/// A comparison for each layer that differs, and a board for each other layer that a failed condition
/// reads.
pub(crate) fn layers(screen: &mut Screen, evidence: &Evidence) {
    let mut seen = HashSet::new();
    let mut show = |screen: &mut Screen, name: &str, layer: &Picture| {
        if seen.insert(name.to_owned()) {
            boards::draw(screen.end_line(), &[Panel::plain(name, layer)], &[]);
        }
    };
    for failure in &evidence.failures {
        match &failure.cause {
            Cause::Layer { name, expected: Some(expected), actual } => {
                screen.end_line().spaces(4).line(Tone::Strong, name);
                comparison(screen, None, Panel::plain("expected", expected), actual);
            }
            Cause::Layer { name, expected: None, actual } => show(screen, name, actual),
            Cause::Condition { readings, .. } => {
                let read =
                    readings.iter().filter_map(|(name, value)| Some((name, value.picture()?)));
                read.for_each(|(name, layer)| show(screen, name, layer));
            }
            _ => {}
        }
    }
}

/// A comparison for each picture that differs, or else the board as it is.
pub(crate) fn pictures(screen: &mut Screen, source: &Source, evidence: &Evidence, now: &Frame) {
    let title = match evidence.history.last() {
        // Within a step of several ticks, a bare "before" could be taken for the step's start.
        Some(before) if before.step == now.step && before.tick < now.tick => {
            format!("before tick {}", now.tick)
        }
        _ => "before".to_owned(),
    };
    // An action of a declared game may have changed the board's size.
    let before = evidence.history.last().filter(|frame| frame.picture.size() == now.picture.size());
    let before = before.map(|frame| Panel::plain(&title, &frame.picture));
    let drawn = evidence.failures.iter().filter_map(|failure| match &failure.cause {
        Cause::Picture(expected) => Some((failure.span, expected.as_ref()?)),
        _ => None,
    });
    let drawn: Vec<_> = drawn.collect();
    for &(span, expected) in &drawn {
        let title = match drawn.len() {
            1 => "expected".to_owned(),
            _ => format!("expected ({})", source.line_in_words(span)),
        };
        comparison(screen.end_line(), before, Panel::plain(&title, expected), &now.picture);
    }
    if drawn.is_empty() {
        state(screen.end_line(), evidence, before, &now.picture);
    }
}

fn comparison(screen: &mut Screen, before: Option<Panel<'_>>, expected: Panel<'_>, now: &Picture) {
    let actual = Panel { tone: Tone::Bad, ..Panel::plain("actual", now) };
    let expected = Panel { tone: Tone::Good, ..expected };
    if expected.picture.size().cols != now.size().cols {
        // No row can match, so each board is shown on its own, at the edge where their sizes differ.
        let edge = |panel: Panel<'_>| [Cell::new(1, panel.picture.size().cols)];
        boards::draw(screen, &[expected], &edge(expected));
        return boards::draw(screen.end_line(), &[actual], &edge(actual));
    }
    if expected.picture.size() != now.size() {
        return rows::draw(screen, expected.title, expected.picture, now);
    }
    let marked = now.differences(expected.picture);
    let sides = [expected, actual].map(|panel| Panel { marked: &marked, ..panel });
    boards::draw(screen, &before.into_iter().chain(sides).collect::<Vec<_>>(), &marked);
}

/// The board on which conditions were false, with the cells that they name marked.
fn state(screen: &mut Screen, evidence: &Evidence, before: Option<Panel<'_>>, picture: &Picture) {
    let spoken_of = evidence.failures.iter().flat_map(|failure| match &failure.cause {
        Cause::Condition { cells, .. } => cells.clone(),
        Cause::Body { expected: Some(expected), actual, .. } => {
            let parting = expected.iter().zip(actual).find(|(a, b)| a != b);
            parting.map(|(&a, &b)| vec![a, b]).unwrap_or_default()
        }
        _ => Vec::new(),
    });
    // A faulty engine may name a cell that is not on the board.
    let mut marked: Vec<_> = spoken_of.filter(|&cell| picture.size().contains(cell)).collect();
    marked.sort_unstable();
    marked.dedup();
    let mut focus: Vec<_> = picture.player().into_iter().chain(marked.iter().copied()).collect();
    if focus.is_empty() {
        focus.extend(before.iter().flat_map(|before| picture.differences(before.picture)));
    }
    let now = Panel { title: "actual", picture, marked: &marked, tone: Tone::Warning };
    // Two large boards with nothing to look at in particular would only be twice as long.
    let readable = !focus.is_empty() || picture.size().rows <= boards::WHOLE;
    let before = before.filter(|before| readable && before.picture != picture);
    boards::draw(screen, &before.into_iter().chain([now]).collect::<Vec<_>>(), &focus);
}

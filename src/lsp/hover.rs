//! The hover: what a word means, and the game as it stands at a line.

use gen_lsp_types as lsp;

use super::cursor::Cursor;
use super::diagnostics::WIDTH;
use super::document::Document;
use super::snapshots::{self, StateSearch};
use super::{drafts, meaning, play};
use crate::check::Scenario;
use crate::interpreter::{Cause, Evidence, Failure, Frame, Outcome};
use crate::report::draw::boards::{self, Panel};
use crate::report::draw::{self, Screen, Tone};
use crate::syntax::{Block, Span};
use crate::text::{count, quote};
use crate::wording;

pub(super) fn answer(document: &Document, params: lsp::HoverParams) -> Option<lsp::Hover> {
    let position = params.text_document_position_params.position;
    let cursor = Cursor::at(document, document.offset(position));
    let mut screen = Screen::new(false, WIDTH);
    let drawn = game(&mut screen, document, &cursor);
    let drawing = drawn.map(|()| document.client.verbatim(screen.take().trim_end()));
    let parts: Vec<_> = meaning::of(document, &cursor).into_iter().chain(drawing).collect();
    let contents = document.client.hover(parts.join("\n\n")).into();
    (!parts.is_empty()).then_some(lsp::Hover { contents, range: None })
}

/// Draws the game at the cursor's line. On a `scenario` line or a table's row it is the whole game.
fn game(screen: &mut Screen, document: &Document, cursor: &Cursor<'_>) -> Option<()> {
    let (part, line) = (cursor.part?, document.source.line_at(Span::at(cursor.offset)));
    let checked = document.checked();
    // A draft comes first, since its copy among the scenarios may be cut short.
    let drafts = checked.file.drafts.iter().map(|draft| &draft.scenario);
    let own: Vec<_> =
        drafts.chain(&checked.file.scenarios).filter(|it| part.contains(it.head)).collect();
    let on_row = own.iter().find(|it| it.row.is_some_and(|row| line.contains(row)));
    let whole = on_row.is_some() || line.start() == part.start();
    if !whole && matches!(cursor.site.block, Block::None | Block::Table) {
        return None;
    }
    let chosen = on_row.or_else(|| own.iter().min_by_key(|it| it.row))?;
    let scenario = Scenario { skip: None, xfail: None, ..(*chosen).clone() };

    if let Some(why) = why_not_played(document, &scenario) {
        say(screen, &format!("not played here: {why}"));
        return Some(());
    }
    if document.has_own_engine() {
        say(screen, "on the built-in engine; `scn run` plays it on yours");
    }
    if let Some(random) = &scenario.random {
        say(screen, &format!("the first of {}", count(random.cases, "case")));
    }
    if scenario.symmetric.is_on() {
        let all = scenario.symmetric.orientations().count();
        say(screen, &format!("as it is written, which is the first of {all} orientations"));
    }
    let until = if whole { part } else { line };
    let errors = drafts::within(&checked.errors, part);
    if let Some(faulty) = drafts::first_faulty_line(&checked.file.source, errors.iter())
        .filter(|it| it.start() < until.end())
    {
        let number = document.source.line_of(faulty);
        say(screen, &format!("played without line {number}, which has an error"));
    }
    if let Some(row) = scenario.row.filter(|_| on_row.is_none()) {
        say(screen, &format!("with the row on line {}", document.source.line_of(row)));
    }
    match whole {
        true => whole_game(screen, document, &scenario),
        false => at_line(screen, document, &scenario, line),
    }
}

fn why_not_played(document: &Document, scenario: &Scenario) -> Option<String> {
    let checked = document.checked();
    if let Some(faulty) = checked.faulty_header {
        return Some(format!("{} has an error", checked.file.source.line_in_words(faulty)));
    }
    if document.has_own_engine() && scenario.needs_engine.is_some() {
        return Some("it needs your engine, which only `scn run` starts".to_owned());
    }
    document.settings_error().or_else(|| play::why_skipped(&document.engine(), scenario))
}

fn say(screen: &mut Screen, text: &str) {
    screen.wrapped(Tone::Plain, text, 4, |screen| _ = screen.spaces(4));
}

/// The first board and the last, and how the checks went.
fn whole_game(screen: &mut Screen, document: &Document, scenario: &Scenario) -> Option<()> {
    let engine = &document.engine();
    let mut search = StateSearch::new(scenario, document.source.whole());
    let outcome = play::observe(engine, scenario, &mut search);
    let (first, last) = snapshots::take(engine, scenario, 0, search.changed)?;
    let played = play::failures(engine, scenario);
    let ticks = count(last.tick, "tick");
    let failure = played.failures.first().and_then(|it| Some((it, it.failures.first()?)));
    let verdict = match (failure, outcome) {
        (Some((evidence, failure)), _) => {
            let source = &document.checked().file.source;
            let line = source.line_in_words(failure.span);
            format!("{line} fails: {}", wording::sentence(source, evidence, failure))
        }
        (None, None) => format!("stopped for lack of time after {ticks}"),
        (None, Some(_)) => format!("no check fails in {ticks}"),
    };
    say(screen, &verdict);
    let before = Some(("set-up", &first)).filter(|_| last.index > 0);
    draw_boards(screen, before, &last);
    readings(screen, &last);
    Some(())
}

/// The board after the line's step, or where its check was decided.
fn at_line(
    screen: &mut Screen,
    document: &Document,
    scenario: &Scenario,
    line: Span,
) -> Option<()> {
    let source = &document.checked().file.source;
    let engine = &document.engine();
    let mut search = StateSearch::new(scenario, line);
    let outcome = play::observe(engine, scenario, &mut search);
    let index = search.tried.as_ref().map_or(search.changed, |tried| tried.index);
    let (before, now) =
        snapshots::take(engine, scenario, search.before_step.unwrap_or(index), index)?;
    let moment = now.step.map_or("the set-up".to_owned(), |step| {
        let (tick, place) = (now.tick, source.line_in_words(step));
        format!("tick {tick}, after {} ({place})", quote(&source[step]))
    });
    say(screen, &moment);
    if outcome.is_none() && !search.passed {
        say(screen, "stopped here for lack of time");
    }
    // A step that could not be played, on this line or before play came to it.
    for Failure { span, cause } in
        outcome.iter().filter_map(Outcome::evidence).flat_map(|it| &it.failures)
    {
        let own = source.own_place(scenario.givens.outermost(*span));
        let is_in_the_way = own.start() <= line.end() && (!search.passed || own.touches(line));
        if let (Cause::Message(why), true) = (cause, is_in_the_way) {
            say(screen, &format!("{} fails: {why}", source.line_in_words(*span)));
        }
    }
    let failed = search
        .tried
        .and_then(|tried| tried.failure)
        .map(|failure| Evidence { now: Some(now.clone()), ..Evidence::before_play(failure) });
    if let Some(evidence) = &failed {
        let what = wording::complaints(source, evidence, &evidence.failures[0]).join("; ");
        say(screen, &format!("this check fails: {what}"));
    }
    match failed.filter(|it| matches!(it.failures[0].cause, Cause::Picture(Some(_)))) {
        Some(evidence) => draw::pictures(screen, source, &evidence, &now),
        None => draw_boards(screen, search.before_step.map(|_| ("before", &before)), &now),
    }
    readings(screen, &now);
    Some(())
}

fn draw_boards(screen: &mut Screen, before: Option<(&str, &Frame)>, now: &Frame) {
    let picture = &now.picture;
    let before = before.map(|(title, snapshot)| Panel::plain(title, &snapshot.picture));
    let changed = before.map(|panel| picture.differences(panel.picture)).unwrap_or_default();
    let focus: Vec<_> = match picture.player() {
        Some(head) => vec![head],
        None if changed.is_empty() => picture.marks().map(|(cell, _)| cell).collect(),
        None => changed,
    };
    let title = if before.is_some() { "after".to_owned() } else { picture.size().to_string() };
    let panels: Vec<_> = before.into_iter().chain([Panel::plain(&title, picture)]).collect();
    boards::draw(screen.end_line(), &panels, &focus);
}

fn readings(screen: &mut Screen, snapshot: &Frame) {
    let all: Vec<_> =
        snapshot.readings.iter().map(|(name, value)| format!("{name} {}", value.brief())).collect();
    screen.end_line();
    all.chunks(5).for_each(|some| _ = screen.line(Tone::Plain, &some.join(", ")));
}

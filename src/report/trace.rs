//! `scn trace`: every board of one scenario, with its readings and the checks that were tried.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::draw::boards::{self, Panel};
use super::draw::{self, Screen, Tone};
use super::items::{Item, TURNED};
use crate::interpreter::{Frame, Outcome};
use crate::model::{Picture, Value};
use crate::runner::trace::{CheckState, Snapshot, Trace};
use crate::syntax::{Source, Span};
use crate::text::{count, quote, unquoted, width};

const INDENT: usize = 4;

/// Writes tick by tick, since a trace may be far too long to hold in memory.
pub(crate) fn write(out: &mut dyn Write, screen: &mut Screen, trace: &Trace<'_>) -> io::Result<()> {
    let case = trace.tested.case;
    screen.line(Tone::Strong, &case.id());
    let mut printer = Printer { screen, source: &case.file.source, before: None, last_shown: None };
    let mut sent = Ok(());
    trace.snapshots(|snapshot| {
        if trace.shown.iter().any(|ticks| ticks.contains(&snapshot.frame.tick)) {
            printer.snapshot(snapshot);
            sent = out.write_all(printer.screen.take().as_bytes());
        }
        printer.before = Some(snapshot.frame.clone());
        if sent.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    sent?;
    if trace.shown[0].is_empty() && trace.tested.ran() {
        screen.end_line().line(Tone::Warning, &format!("the last tick is {}", trace.last_tick));
    }
    if !trace.last_wire.is_empty() {
        exchanges(screen.end_line(), &trace.last_wire);
    }
    verdict(screen.end_line(), trace);
    out.write_all(screen.end_line().take().as_bytes())
}

/// The lines are not wrapped, so that a request can be copied.
fn exchanges(screen: &mut Screen, wire: &[(String, String)]) {
    for (title, text) in wire {
        let title = format!("{title:14}  ");
        for line in text.lines() {
            screen.spaces(INDENT).put(Tone::Faint, &title).line(Tone::Plain, line);
        }
    }
}

fn verdict(screen: &mut Screen, Trace { tested, last_tick, .. }: &Trace<'_>) {
    let ticks = count(*last_tick, "tick");
    let after = match &tested.case.scenario.random {
        Some(random) => {
            let cases = count(random.cases, "case");
            format!("(above is the first of {cases}, with {ticks}; seed {})", random.seed)
        }
        None if tested.case.scenario.symmetric.is_on() => {
            let all = tested.case.scenario.symmetric.orientations().count();
            format!("(above is the first of {all} orientations, with {ticks})")
        }
        None => format!("after {ticks}"),
    };
    let xfail = Item::Tested(tested).xfail().unwrap_or_default();
    let (tone, word, rest) = match &tested.outcome {
        Outcome::Passed { .. } => (Tone::Good, "passed", after),
        Outcome::Played(counts) => (Tone::Good, "passed", format!("{after}; in all {counts}")),
        Outcome::Skipped(reason, _) => (Tone::Warning, "skipped", format!("({reason})")),
        Outcome::XFailed(_) => (Tone::Warning, "failed as expected", format!("{after} ({xfail})")),
        Outcome::Failed(_) => (Tone::Bad, "failed", after),
        Outcome::Error(_) => (Tone::Bad, "ended in an error", after),
    };
    let turned = if tested.outcome.is_turned() { format!(", {TURNED}") } else { String::new() };
    screen.put(tone, word).spaces(1).line(Tone::Plain, &(rest + &turned));
    draw::failure(screen, tested);
}

/// What led to `frame`.
pub(super) fn step_in_words(source: &Source, frame: &Frame) -> String {
    let step = frame.step.map_or("set-up".to_owned(), |step| in_words(source, step));
    match (frame.direction, &frame.drawn_action) {
        // `move left` names its direction already. `move LLUR` and `move $way` do not.
        (Some(way), _) if !step.eq_ignore_ascii_case(&format!("move {way}")) => {
            format!("{step}: {way}")
        }
        (None, Some(action)) => format!("{step}: {action}"),
        _ => step,
    }
}

/// A statement on one short line, without its picture.
fn in_words(source: &Source, statement: Span) -> String {
    let text = &source[statement];
    let words = &text[..unquoted(text, &['{', '#']).next().unwrap_or(text.len())];
    quote(words).trim_matches('`').to_owned()
}

fn reading<'a>(frame: Option<&'a Frame>, name: &str) -> Option<&'a Value> {
    frame?.readings.iter().find(|it| it.0 == name).map(|it| &it.1)
}

struct Printer<'a> {
    screen: &'a mut Screen,
    source: &'a Source,
    before: Option<Frame>,
    last_shown: Option<u64>,
}

impl Printer<'_> {
    fn snapshot(&mut self, Snapshot { frame, wire, checks, more_checks }: &Snapshot) {
        let next = self.last_shown.replace(frame.tick).map(|tick| tick + 1);
        if let Some(next) = next.filter(|&next| next < frame.tick) {
            let (ticks, end) = (count(frame.tick - next, "tick"), frame.tick - 1);
            let note = format!("{ticks} left out: `--ticks {next}..{end}` shows them");
            self.screen.end_line().line(Tone::Warning, &note);
        }
        self.screen.end_line().put(Tone::Frame, &format!("tick {}", frame.tick)).spaces(2);
        self.placed(&step_in_words(self.source, frame), frame.step);
        exchanges(self.screen, wire);
        let before = self.before.take();
        self.board("", &frame.picture, before.as_ref().map(|before| &before.picture));
        // A layer is drawn at first, and whenever it has changed.
        for (name, value) in &frame.readings {
            let Some(layer) = value.picture() else { continue };
            let old = reading(before.as_ref(), name).and_then(Value::picture);
            if old != Some(layer) || next.is_none() {
                self.board(&format!("{name}: "), layer, old);
            }
        }
        self.before = before;
        self.readings(&frame.readings);
        for (check, state, wire) in checks {
            exchanges(self.screen, wire);
            let (tone, word) = match state {
                CheckState::Failed => (Tone::Bad, "FAIL"),
                CheckState::Waiting => (Tone::Faint, "wait"),
                CheckState::Held => (Tone::Good, "ok"),
            };
            self.screen.spaces(INDENT).put(tone, word).spaces(5 - word.len());
            self.placed(&in_words(self.source, *check), Some(*check));
        }
        if *more_checks > 0 {
            let more = count(*more_checks, "more check");
            self.screen.spaces(INDENT).line(Tone::Faint, &format!("and {more}"));
        }
    }

    /// Ends the line with `words`, and where they stand.
    fn placed(&mut self, words: &str, span: Option<Span>) {
        let place = span.map(|span| format!(" ({})", self.source.line_in_words(span)));
        self.screen.put(Tone::Plain, words).line(Tone::Faint, &place.unwrap_or_default());
    }

    fn board(&mut self, lead: &str, picture: &Picture, before: Option<&Picture>) {
        let changed = before.map(|before| picture.differences(before));
        let title = match changed.as_ref().map(Vec::len) {
            None => picture.size().to_string(),
            Some(0) => "no cell changed".to_owned(),
            Some(cells) => format!("{} changed", count(cells, "cell")),
        };
        let marked = changed.as_deref().unwrap_or_default();
        let mut focus: Vec<_> =
            picture.player().into_iter().chain(marked.iter().copied()).collect();
        if focus.is_empty() {
            focus.extend(picture.marks().map(|(cell, _)| cell));
        }
        let tone = if marked.is_empty() { Tone::Faint } else { Tone::Warning };
        let panel = Panel { title: &format!("{lead}{title}"), picture, marked, tone };
        boards::draw(self.screen, &[panel], &focus);
    }

    /// A reading that has changed shows its old value too. `time` is in the heading.
    fn readings(&mut self, readings: &[(String, Value)]) {
        let mut used = 0;
        for (name, value) in readings.iter().filter(|it| it.0 != "time" && it.1.picture().is_none())
        {
            let brief = value.brief();
            let (tone, text) = match reading(self.before.as_ref(), name).filter(|&old| old != value)
            {
                // Two lists would be too long to compare by eye.
                Some(_) if value.items().is_some() => (Tone::Warning, format!("{name} {brief}")),
                Some(old) => (Tone::Warning, format!("{name} {} -> {brief}", old.brief())),
                None => (Tone::Plain, format!("{name} {brief}")),
            };
            if used > 0 && used + width(&text) + 3 > self.screen.width() {
                self.screen.put(Tone::Faint, ",").end_line();
                used = 0;
            }
            let gap = if used == 0 { " ".repeat(INDENT) } else { ", ".to_owned() };
            self.screen.put(Tone::Faint, &gap).put(tone, &text);
            used += gap.len() + width(&text);
        }
        self.screen.end_line();
    }
}

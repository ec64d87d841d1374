//! `scn trace`: every board of one scenario, with its readings and the checks that were tried.

use std::io::{self, Write};
use std::ops::{ControlFlow, RangeInclusive};
use std::time::Duration;

use super::draw::boards::{self, Panel};
use super::draw::{self, Screen, Tone};
use crate::check::When;
use crate::games::{BuiltIn, Limits, Picture, Value};
use crate::interpreter::{CheckResult, Frame, Observer, Outcome, PlayState, observe};
use crate::runner::{Case, Tested};
use crate::syntax::{Source, Span};
use crate::text::{count, quote, width};

/// A game with more ticks than this shows only its two ends, unless ticks are asked for.
const WHOLE_GAME: u64 = 200;
const EACH_END: u64 = 20;
/// A `repeat` can try a check a million times on one board.
const MOST_CHECKS: usize = 40;
const INDENT: usize = 4;

/// A scenario that has been played once, to learn how it ends and how long it is.
pub(crate) struct Trace<'a> {
    pub tested: Tested<'a>,
    limits: Limits,
    last_tick: u64,
}

struct LastTick(u64);

impl Observer for LastTick {
    fn changed(&mut self, state: &mut PlayState<'_>) -> ControlFlow<()> {
        self.0 = state.tick();
        ControlFlow::Continue(())
    }
}

impl<'a> Trace<'a> {
    pub(crate) fn play(case: Case<'a>, limits: Limits) -> Self {
        let mut last = LastTick(0);
        let outcome = observe(case.scenario, &BuiltIn, limits, &mut last);
        Self { tested: Tested::new(case, outcome), limits, last_tick: last.0 }
    }

    /// Plays again, and writes as it goes.
    pub(crate) fn write(
        &self,
        out: &mut dyn Write,
        screen: &mut Screen,
        asked: Option<&RangeInclusive<u64>>,
    ) -> io::Result<()> {
        let (case, last_tick) = (self.tested.case, self.last_tick);
        screen.line(Tone::Strong, &case.id());
        let shown = match asked {
            Some(ticks) => vec![*ticks.start()..=last_tick.min(*ticks.end())],
            None if last_tick <= WHOLE_GAME => vec![0..=last_tick],
            None => vec![0..=EACH_END, last_tick - EACH_END + 1..=last_tick],
        };
        let source = &case.file.source;
        let mut tracer =
            Tracer { out, screen, source, shown: &shown, before: None, checks: None, sent: Ok(()) };
        // A game that is known to end may wait for a slow reader, such as a pager.
        let ends = !matches!(self.tested.outcome, Outcome::Error(_));
        let time = if ends { Duration::MAX } else { self.limits.time };
        if !shown[0].is_empty() {
            observe(case.scenario, &BuiltIn, Limits { time, ..self.limits }, &mut tracer);
        }
        tracer.close_frame();
        tracer.sent?;
        if shown[0].is_empty() && self.tested.ran() {
            screen.end_line().line(Tone::Warning, &format!("the last tick is {last_tick}"));
        }
        self.verdict(screen.end_line());
        out.write_all(screen.end_line().take().as_bytes())
    }

    fn verdict(&self, screen: &mut Screen) {
        let after = format!("after {}", count(self.last_tick, "tick"));
        let xfail = self.tested.case.scenario.xfail.as_ref().map_or("", |(_, reason)| reason);
        let (tone, word, rest) = match &self.tested.outcome {
            Outcome::Passed => (Tone::Good, "passed", after),
            Outcome::Skipped(reason) => (Tone::Warning, "skipped", format!("({reason})")),
            Outcome::XFailed(_) => {
                (Tone::Warning, "failed as expected", format!("{after} ({xfail})"))
            }
            Outcome::Failed(_) => (Tone::Bad, "failed", after),
            Outcome::Error(_) => (Tone::Bad, "ended in an error", after),
        };
        screen.put(tone, word).spaces(1).line(Tone::Plain, &rest);
        if let Some(evidence) = self.tested.outcome.evidence() {
            draw::evidence(screen, &self.tested.case, evidence);
        }
    }
}

/// What led to `frame`.
pub(super) fn step_in_words(source: &Source, frame: &Frame) -> String {
    let step = frame.step.map_or("set-up".to_owned(), |step| in_words(source, step));
    match frame.direction {
        // `move left` says it all; `move LLUR` and `move $way` do not.
        Some(way) if !step.eq_ignore_ascii_case(&format!("move {way}")) => format!("{step}: {way}"),
        _ => step,
    }
}

/// A statement on one short line, without its picture.
fn in_words(source: &Source, statement: Span) -> String {
    let words = source[statement].split(['{', '#']).next().unwrap_or_default();
    quote(words).trim_matches('`').to_owned()
}

type Readings = Vec<(&'static str, Value)>;

struct Tracer<'a> {
    out: &'a mut dyn Write,
    screen: &'a mut Screen,
    source: &'a Source,
    /// In order.
    shown: &'a [RangeInclusive<u64>],
    before: Option<(Picture, Readings)>,
    /// How many checks were tried on the present frame, if it is shown.
    checks: Option<usize>,
    sent: io::Result<()>,
}

impl Observer for Tracer<'_> {
    fn changed(&mut self, state: &mut PlayState<'_>) -> ControlFlow<()> {
        let (tick, was_shown) = (state.tick(), self.checks.is_some());
        self.close_frame();
        let next = self.shown.iter().find(|ticks| tick <= *ticks.end());
        let Some(&start) = next.filter(|_| self.sent.is_ok()).map(RangeInclusive::start) else {
            return ControlFlow::Break(());
        };
        if was_shown && tick < start {
            let end = start - 1;
            let note = format!(
                "{} left out: `--ticks {tick}..{end}` shows them",
                count(start - tick, "tick")
            );
            self.screen.end_line().line(Tone::Warning, &note);
        }
        if tick + 1 >= start {
            let (frame, readings) = (state.frame(), state.readings());
            if tick >= start {
                self.heading(&frame);
                self.board(&frame.picture);
                self.readings(&readings);
                self.checks = Some(0);
            }
            self.before = Some((frame.picture, readings));
        }
        ControlFlow::Continue(())
    }

    fn tried(&mut self, result: &CheckResult<'_>, _: &mut PlayState<'_>) {
        let Some(tried) = &mut self.checks else { return };
        *tried += 1;
        if *tried > MOST_CHECKS {
            return;
        }
        let (tone, word) = match result.watch {
            _ if result.failure.is_some() => (Tone::Bad, "FAIL"),
            Some(When::Eventually) if !result.holds => (Tone::Faint, "wait"),
            _ => (Tone::Good, "ok"),
        };
        self.screen.spaces(INDENT).put(tone, word).spaces(5 - word.len());
        self.placed(&in_words(self.source, result.check.span), Some(result.check.span));
    }
}

impl Tracer<'_> {
    fn close_frame(&mut self) {
        if let Some(tried) = self.checks.take().filter(|&tried| tried > MOST_CHECKS) {
            let more = count(tried - MOST_CHECKS, "more check");
            self.screen.spaces(INDENT).line(Tone::Faint, &format!("and {more}"));
        }
        if self.sent.is_ok() {
            self.sent = self.out.write_all(self.screen.take().as_bytes());
        }
    }

    fn heading(&mut self, frame: &Frame) {
        self.screen.end_line().put(Tone::Frame, &format!("tick {}", frame.tick)).spaces(2);
        self.placed(&step_in_words(self.source, frame), frame.step);
    }

    /// Ends the line with `words`, and where they stand.
    fn placed(&mut self, words: &str, span: Option<Span>) {
        let place = span.map(|span| format!(" (line {})", self.source.line_of(span)));
        self.screen.put(Tone::Plain, words).line(Tone::Faint, &place.unwrap_or_default());
    }

    fn board(&mut self, picture: &Picture) {
        let changed = self.before.as_ref().map(|(before, _)| picture.differences(before));
        let title = match changed.as_ref().map(Vec::len) {
            None => picture.size().to_string(),
            Some(0) => "no cell changed".to_owned(),
            Some(cells) => format!("{} changed", count(cells, "cell")),
        };
        let marked = changed.as_deref().unwrap_or_default();
        let mut focus: Vec<_> = picture.head().into_iter().chain(marked.iter().copied()).collect();
        if focus.is_empty() {
            focus.extend(picture.marks().iter().map(|&(cell, _)| cell));
        }
        let tone = if marked.is_empty() { Tone::Faint } else { Tone::Warning };
        boards::draw(self.screen, &[Panel { title: &title, picture, marked, tone }], &focus);
    }

    /// One that has changed shows its old value too. `time` is in the heading.
    fn readings(&mut self, readings: &Readings) {
        let before = self.before.as_ref().map_or(&[][..], |(_, readings)| readings);
        let mut used = 0;
        for &(name, value) in readings.iter().filter(|(name, _)| *name != "time") {
            let (tone, text) =
                match before.iter().find(|&&(known, old)| known == name && old != value) {
                    Some((_, old)) => (Tone::Warning, format!("{name} {old} -> {value}")),
                    None => (Tone::Plain, format!("{name} {value}")),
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

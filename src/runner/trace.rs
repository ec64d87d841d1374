//! Takes a snapshot of a game at each tick that `scn trace` shows.

use std::ops::{ControlFlow, RangeInclusive};
use std::time::Duration;

use super::wire::Wire;
use super::{Case, Engine, Tested};
use crate::check::When;
use crate::excerpt::Attachments;
use crate::interpreter::{CheckResult, Frame, Observer, Outcome, PlayState};
use crate::model::{Action, Limits};
use crate::syntax::Span;

/// A game with more ticks than this shows only its two ends, unless ticks are asked for.
const WHOLE_GAME: u64 = 200;
const EACH_END: u64 = 20;
/// A `repeat` can try a check a million times on one board.
const MOST_CHECKS: usize = 40;

type Ticks = RangeInclusive<u64>;

pub(crate) struct Snapshot {
    pub frame: Frame,
    /// The exchanges with the engine that led to this frame, under `--wire`.
    pub wire: Attachments,
    /// The first checks that were tried on this frame, each with its exchanges.
    pub checks: Vec<(Span, CheckState, Attachments)>,
    pub more_checks: usize,
}

pub(crate) enum CheckState {
    Held,
    Failed,
    /// An `eventually` that is not true yet.
    Waiting,
}

pub(crate) struct Trace<'a> {
    pub tested: Tested<'a>,
    pub last_tick: u64,
    /// The exchanges that led to no tick and no check, such as the one in which the engine broke.
    pub last_wire: Attachments,
    /// The ranges of ticks to show, in order.
    pub shown: Vec<Ticks>,
    limits: Limits,
    /// None on the plain built-in engine, where a second play is far cheaper than a picture of each tick.
    recorded: Option<Vec<Snapshot>>,
}

impl<'a> Trace<'a> {
    pub(crate) fn play(
        case: Case<'a>,
        engine: &Engine,
        limits: Limits,
        asked: Option<&Ticks>,
        shows_wire: bool,
    ) -> Self {
        let plays_once = engine.pool.is_some() || engine.plays.of(case.scenario.game()).is_some();
        let mut recorded = plays_once.then(Vec::<Snapshot>::new);
        let wanted = recorded.as_ref().map(|_| asked.cloned().unwrap_or(0..=u64::MAX));
        let mut keep = |snapshot: Snapshot| {
            let (all, now) = (recorded.get_or_insert_default(), snapshot.frame.tick);
            if asked.is_none() {
                let first = all.partition_point(|it| it.frame.tick <= WHOLE_GAME);
                let end = all.partition_point(|it| it.frame.tick + EACH_END < now);
                all.drain(first..end.max(first));
            }
            all.push(snapshot);
            ControlFlow::Continue(())
        };
        let mut recorder = Recorder::new(wanted.as_slice(), u64::MAX, &mut keep);
        let wire = Wire::default();
        let tap = shows_wire.then_some(&wire);
        recorder.wire = tap;
        let mut outcome = engine.observe_tapped(case.scenario, limits, &mut recorder, tap);
        // Only one orientation, one case and one engine is shown, but the verdict is that of all.
        if case.scenario.symmetric.is_on()
            || case.scenario.random.is_some()
            || engine.against.is_some()
        {
            outcome = engine.run(case.scenario, limits, 1);
        }
        let last_tick = recorder.finish();
        let shown = match asked {
            Some(ticks) => vec![*ticks.start()..=last_tick.min(*ticks.end())],
            None if last_tick <= WHOLE_GAME => vec![0..=last_tick],
            None => vec![0..=EACH_END, last_tick - EACH_END + 1..=last_tick],
        };
        Self {
            tested: Tested::new(case, outcome),
            last_tick,
            last_wire: wire.take(),
            shown,
            limits,
            recorded,
        }
    }

    /// Hands over, in order, at least the ticks that are shown and the one before each of them.
    pub(crate) fn snapshots(&self, mut take: impl FnMut(&Snapshot) -> ControlFlow<()>) {
        if let Some(recorded) = &self.recorded {
            _ = recorded.iter().try_for_each(take);
            return;
        }
        let Some(last) = self.shown.last().filter(|ticks| !ticks.is_empty()) else { return };
        // A game that is known to end may wait for a slow reader, such as a pager.
        let ends = !matches!(self.tested.outcome, Outcome::Error(_));
        let time = if ends { Duration::MAX } else { self.limits.time };
        let mut take = |snapshot| take(&snapshot);
        let mut recorder = Recorder::new(&self.shown, *last.end(), &mut take);
        let scenario = self.tested.case.scenario;
        Engine::default().observe(scenario, Limits { time, ..self.limits }, &mut recorder);
        recorder.finish();
    }
}

type Sink<'a> = &'a mut dyn FnMut(Snapshot) -> ControlFlow<()>;

struct Recorder<'a> {
    wanted: &'a [Ticks],
    stop_after: u64,
    sink: Sink<'a>,
    wire: Option<&'a Wire>,
    tick: u64,
    /// The snapshot that goes to the sink once all its checks have been tried.
    current: Option<Snapshot>,
}

impl<'a> Recorder<'a> {
    fn new(wanted: &'a [Ticks], stop_after: u64, sink: Sink<'a>) -> Self {
        Self { wanted, stop_after, sink, wire: None, tick: 0, current: None }
    }

    fn note(&mut self, check: Span, state: CheckState) {
        let wire = self.wire.map(Wire::take).unwrap_or_default();
        let Some(snapshot) = &mut self.current else { return };
        match snapshot.checks.len() {
            MOST_CHECKS => snapshot.more_checks += 1,
            _ => snapshot.checks.push((check, state, wire)),
        }
    }

    /// Returns the last tick.
    fn finish(self) -> u64 {
        self.current.map(self.sink);
        self.tick
    }
}

impl Observer for Recorder<'_> {
    fn changed(&mut self, state: &mut PlayState<'_>) -> ControlFlow<()> {
        self.tick = state.tick();
        let wire = self.wire.map(Wire::take).unwrap_or_default();
        self.current.take().map_or(ControlFlow::Continue(()), &mut self.sink)?;
        if self.tick > self.stop_after {
            return ControlFlow::Break(());
        }
        if self.wanted.iter().any(|it| it.contains(&self.tick) || self.tick + 1 == *it.start()) {
            self.current =
                Some(Snapshot { frame: state.frame(), wire, checks: Vec::new(), more_checks: 0 });
        }
        ControlFlow::Continue(())
    }

    fn tried(&mut self, result: &CheckResult<'_>, _: &mut PlayState<'_>) {
        let state = match result.watch {
            _ if result.failure.is_some() => CheckState::Failed,
            Some(When::Eventually) if !result.holds => CheckState::Waiting,
            _ => CheckState::Held,
        };
        self.note(result.check.span, state);
    }

    fn tried_refusal(&mut self, check: Span, _: &Action, held: bool) {
        self.note(check, if held { CheckState::Held } else { CheckState::Failed });
    }
}

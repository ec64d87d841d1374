//! Finds the state of a game that a line is about, and takes its picture.

use std::ops::ControlFlow;

use super::document::overlap;
use super::play;
use crate::check::{Scenario, When};
use crate::games::Value;
use crate::interpreter::{CheckResult, Failure, Frame, Observer, PlayState};
use crate::syntax::Span;

/// Finds the state that a line is about, by its index. It draws nothing, so a long game is quick.
pub(super) struct Search {
    line: Span,
    /// The last change made by the line or by a step above it.
    pub changed: u64,
    /// The state before the line's own step last began.
    pub before_step: Option<u64>,
    /// The try of the line's check that decided it, or else the last.
    pub tried: Option<Tried>,
    /// Whether play has come to a step below the line.
    pub passed: bool,
    last_step: Option<Span>,
}

pub(super) struct Tried {
    pub index: u64,
    pub failure: Option<Failure>,
    decided: bool,
}

impl Search {
    pub(super) fn new(line: Span) -> Self {
        Self { line, changed: 0, before_step: None, tried: None, passed: false, last_step: None }
    }
}

impl Observer for Search {
    const PLAYS_ON: bool = true;

    fn changed(&mut self, state: &mut PlayState<'_>) -> ControlFlow<()> {
        if let Some(step) = state.step {
            self.passed = step.start() > self.line.end();
            if !self.passed {
                self.changed = state.index;
            }
            if self.line.contains(step) && self.last_step != Some(step) {
                self.before_step = Some(state.index - 1);
            }
        }
        self.last_step = state.step;
        ControlFlow::Continue(())
    }

    fn tried(&mut self, result: &CheckResult<'_>, state: &mut PlayState<'_>) {
        if overlap(result.check.span, self.line)
            && !self.tried.as_ref().is_some_and(|it| it.decided)
        {
            let met = result.holds && result.watch == Some(When::Eventually);
            let failure = result.failure.cloned();
            self.tried =
                Some(Tried { index: state.index, decided: met || failure.is_some(), failure });
        }
    }
}

#[derive(Clone)]
pub(super) struct Shot {
    pub frame: Frame,
    pub readings: Vec<(&'static str, Value)>,
}

/// Plays again, to take the two moments that a [`Search`] has found.
pub(super) struct Camera {
    wanted: [u64; 2],
    shots: Vec<Shot>,
}

impl Camera {
    pub(super) fn shoot(scenario: &Scenario, first: u64, last: u64) -> Option<(Shot, Shot)> {
        let mut camera = Self { wanted: [first, last], shots: Vec::new() };
        play::again(scenario, &mut camera);
        let last = camera.shots.pop().filter(|shot| shot.frame.index == last)?;
        Some((camera.shots.pop().unwrap_or_else(|| last.clone()), last))
    }
}

impl Observer for Camera {
    const PLAYS_ON: bool = true;

    fn changed(&mut self, state: &mut PlayState<'_>) -> ControlFlow<()> {
        if self.wanted.contains(&state.index) {
            self.shots.push(Shot { frame: state.frame(), readings: state.readings() });
        }
        if state.index < self.wanted[1] {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}

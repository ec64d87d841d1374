//! Finds the state of a game that a line is about, and takes a snapshot of it.

use std::ops::ControlFlow;

use super::play;
use crate::check::{Scenario, When};
use crate::interpreter::{CheckResult, Failure, Frame, Observer, PlayState};
use crate::runner::Engine;
use crate::syntax::{Givens, Span};

/// Finds the state that a line is about, by its index. It draws nothing, so a long game is quick.
#[derive(Default)]
pub(super) struct StateSearch {
    line: Span,
    givens: Givens,
    /// The last change made by the line or by a step above it.
    pub changed: u64,
    /// The state before the line's own step last began.
    pub before_step: Option<u64>,
    /// The evaluation of the line's check that decided it, or else the last one.
    pub tried: Option<Evaluation>,
    /// Whether play has reached a step below the line.
    pub passed: bool,
    last_step: Option<Span>,
}

pub(super) struct Evaluation {
    pub index: u64,
    pub failure: Option<Failure>,
    decided: bool,
}

impl StateSearch {
    pub(super) fn new(scenario: &Scenario, line: Span) -> Self {
        Self { line, givens: scenario.givens.clone(), ..Self::default() }
    }
}

impl Observer for StateSearch {
    fn plays_on(&self) -> bool {
        true
    }

    fn changed(&mut self, state: &mut PlayState<'_>) -> ControlFlow<()> {
        // The steps of a set-up count as those of its `given`.
        let step = state.step.map(|step| self.givens.outermost(step));
        if let Some(step) = step {
            self.passed = step.start() > self.line.end();
            if !self.passed {
                self.changed = state.index;
            }
            if self.line.contains(step) && self.last_step != Some(step) {
                self.before_step = Some(state.index - 1);
            }
        }
        self.last_step = step;
        ControlFlow::Continue(())
    }

    fn begins_round(&mut self, repeat: Span) {
        // All the rounds in a set-up are one step, its `given`.
        if self.givens.outermost(repeat) == repeat {
            self.last_step = None;
        }
    }

    fn tried(&mut self, result: &CheckResult<'_>, state: &mut PlayState<'_>) {
        if result.check.span.touches(self.line) && !self.tried.as_ref().is_some_and(|it| it.decided)
        {
            let met = result.holds && result.watch == Some(When::Eventually);
            let failure = result.failure.cloned();
            self.tried =
                Some(Evaluation { index: state.index, decided: met || failure.is_some(), failure });
        }
    }
}

/// Plays again, and captures the two states whose indices a [`StateSearch`] has found.
pub(super) fn take(
    engine: &Engine,
    scenario: &Scenario,
    first: u64,
    last: u64,
) -> Option<(Frame, Frame)> {
    let mut capture = FrameCapture { wanted: [first, last], taken: Vec::new() };
    play::observe_again(engine, scenario, &mut capture);
    let last = capture.taken.pop().filter(|it| it.index == last)?;
    Some((capture.taken.pop().unwrap_or_else(|| last.clone()), last))
}

struct FrameCapture {
    wanted: [u64; 2],
    taken: Vec<Frame>,
}

impl Observer for FrameCapture {
    fn plays_on(&self) -> bool {
        true
    }

    fn changed(&mut self, state: &mut PlayState<'_>) -> ControlFlow<()> {
        if self.wanted.contains(&state.index) {
            self.taken.push(state.frame());
        }
        if state.index < self.wanted[1] {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}

//! Lets others watch the one play loop.

use std::ops::ControlFlow;

use super::evaluate::Evaluator;
use super::reference::Reference;
use super::{Failure, Frame};
use crate::check::{Check, Expr, When};
use crate::engine::Session;
use crate::model::{Action, Direction, Observation, Picture, Reading, Value};
use crate::syntax::Span;

/// Every method does nothing by default.
pub(crate) trait Observer {
    /// Whether play goes on after a failed check, which the outcome then leaves out.
    fn plays_on(&self) -> bool {
        false
    }

    /// Called before each action. A break ends the play.
    fn before(&mut self, _action: &Action, _moment: &PlayState<'_>) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Called after the set-up, and after every tick, `place` and `turn`. A break ends the play.
    fn changed(&mut self, _moment: &mut PlayState<'_>) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// The next action of a `play` in a scenario that is not random. The engine may refuse it.
    fn steer(&mut self, _moment: &PlayState<'_>) -> Option<Action> {
        None
    }

    /// Called before each round of the `repeat` at this place.
    fn begins_round(&mut self, _repeat: Span) {}

    /// Called each time that a check or a watch has been tried.
    fn tried(&mut self, _trial: &CheckResult<'_>, _moment: &mut PlayState<'_>) {}

    /// Called each time that the `expect refused` at this place has been tried.
    fn tried_refusal(&mut self, _check: Span, _action: &Action, _held: bool) {}
}

impl Observer for () {}

/// One try of a check.
pub(crate) struct CheckResult<'a> {
    pub check: &'a Check,
    /// None for an `expect`.
    pub watch: Option<When>,
    /// Whether the check's claim was true. That is bad for `never`, and `eventually` can wait.
    pub holds: bool,
    pub failure: Option<&'a Failure>,
}

/// A game in progress, and how it came to be as it is.
pub(crate) struct PlayState<'a> {
    pub(super) evaluator: Evaluator<'a>,
    pub(super) reference: Option<Reference<'a>>,
    /// How many changes came before the last one.
    pub index: u64,
    /// The step that made the last change; None after the set-up.
    pub step: Option<Span>,
    /// Which way that step went, if it is a `move`.
    pub(super) direction: Option<Direction>,
    /// Whether a `play` chose the action of that step, and the action with its arguments if it is declared.
    pub(super) is_drawn: bool,
    pub(super) drawn_action: Option<String>,
}

impl PlayState<'_> {
    pub(crate) fn tick(&self) -> u64 {
        self.evaluator.game.time()
    }

    pub(crate) fn game(&self) -> &Session<'_> {
        &self.evaluator.game
    }

    /// The game of the second engine, if there is one.
    pub(crate) fn reference(&self) -> Option<&Session<'_>> {
        self.reference.as_ref().map(|reference| &reference.game)
    }

    pub(crate) fn frame(&self) -> Frame {
        self.frame_of(self.observation())
    }

    /// A frame that lacks its readings, and so is quick to take at every tick.
    pub(super) fn bare_frame(&self) -> Frame {
        self.frame_of(self.game().observe(|_| false))
    }

    fn frame_of(&self, Observation { tick, picture, readings, .. }: Observation) -> Frame {
        let Self { index, step, direction, is_drawn, .. } = *self;
        Frame {
            index,
            tick,
            step,
            direction,
            is_drawn,
            drawn_action: self.drawn_action.clone(),
            picture,
            readings,
        }
    }

    /// The value of a part of one of the scenario's conditions, if it has one.
    pub(crate) fn value(&mut self, expr: &Expr) -> Option<Value> {
        self.evaluator.value(expr).ok()
    }

    /// The picture of a layer, or without one that of the board.
    pub(crate) fn picture(&self, layer: Option<&Reading>) -> Option<Picture> {
        self.evaluator.picture(layer).ok()
    }

    pub(crate) fn observation(&self) -> Observation {
        // Without `rule spawn` the reading `spawned` is always 0.
        let spawns = self.evaluator.scenario.setup.chance().spawns;
        self.game().observe(|name| spawns || name != "spawned")
    }
}

//! Lets others watch the one play loop.

use std::ops::ControlFlow;

use super::evaluate::Evaluator;
use super::{Failure, Frame};
use crate::check::{Check, When};
use crate::model::Direction;
use crate::syntax::Span;
use crate::{
    check::Expr,
    model::{Cell, ReadingKind, Session, Value},
};

/// Every method does nothing by default.
pub(crate) trait Observer {
    /// Whether play goes on after a failed check, which the outcome then leaves out.
    const PLAYS_ON: bool = false;

    /// Called after the set-up, and after every tick, `place` and `turn`. A break ends the play.
    fn changed(&mut self, _moment: &mut PlayState<'_>) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Called before each round of the `repeat` at this place.
    fn begins_round(&mut self, _repeat: Span) {}

    /// Called each time that a check or a watch has been tried.
    fn tried(&mut self, _trial: &CheckResult<'_>, _moment: &mut PlayState<'_>) {}

    /// Called each time that the `expect refused` at this place has been tried.
    fn tried_refusal(&mut self, _check: Span, _held: bool) {}
}

impl Observer for () {}

/// One try of a check.
pub(crate) struct CheckResult<'a> {
    pub check: &'a Check,
    /// None for an `expect`.
    pub watch: Option<When>,
    /// Whether its claim was true. That is bad for `never`, and `eventually` can wait.
    pub holds: bool,
    pub failure: Option<&'a Failure>,
}

/// A game in progress, and how it came to be as it is.
pub(crate) struct PlayState<'a> {
    pub(super) evaluator: Evaluator<'a>,
    /// How many changes came before the last one.
    pub index: u64,
    /// The step that made the last change; None after the set-up.
    pub step: Option<Span>,
    /// Which way it went, if that step is a `move`.
    pub direction: Option<Direction>,
}

impl PlayState<'_> {
    pub(crate) fn tick(&self) -> u64 {
        self.evaluator.game.time()
    }

    pub(crate) fn frame(&self) -> Frame {
        let Self { index, step, direction, ref evaluator } = *self;
        let tick = self.tick();
        let action = evaluator.latest_action.filter(|&(_, taken)| taken == tick);
        let action = action.map(|(it, _)| evaluator.scenario.game().actions[it].name.clone());
        Frame { index, tick, step, direction, action, picture: evaluator.game.picture() }
    }
}

impl PlayState<'_> {
    pub(crate) fn game(&self) -> &dyn Session {
        &*self.evaluator.game
    }

    pub(crate) fn body(&self) -> Vec<Cell> {
        self.evaluator.game.body()
    }

    /// The value of a part of one of the scenario's conditions, if it has one.
    pub(crate) fn value(&mut self, expr: &Expr) -> Option<Value> {
        self.evaluator.value(expr).ok()
    }

    /// Every reading that takes no argument and no game of its own, by name.
    pub(crate) fn readings(&mut self) -> Vec<(String, Value)> {
        let scenario = self.evaluator.scenario;
        // Without `rule spawn` that reading is always 0.
        let spawns = scenario.setup.chance().spawns;
        let all =
            scenario.game().each_reading().filter(|(spec, _)| spawns || spec.name != "spawned");
        all.filter(|(spec, _)| !spec.kind.takes_argument() && spec.kind != ReadingKind::Answer)
            .filter_map(|(spec, reading)| {
                Some((spec.name.clone(), self.evaluator.read(&reading).ok()?))
            })
            .collect()
    }
}

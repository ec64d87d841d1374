//! Lets others watch the one play loop.

use std::ops::ControlFlow;

use super::Frame;
use super::evaluate::Gauge;
use crate::games::Direction;
use crate::syntax::Span;

/// Every method does nothing by default.
pub(crate) trait Observer {
    /// Called after the set-up, and after every tick, `place` and `turn`. A break ends the play.
    fn changed(&mut self, _moment: &mut Moment<'_>) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

impl Observer for () {}

/// A game in progress, and how it came to be as it is.
pub(crate) struct Moment<'a> {
    pub(super) gauge: Gauge<'a>,
    /// How many changes came before the last one.
    pub index: u64,
    /// The step that made the last change; None after the set-up.
    pub step: Option<Span>,
    /// Which way it went, if that step is a `move`.
    pub direction: Option<Direction>,
}

impl Moment<'_> {
    pub(crate) fn tick(&self) -> u64 {
        self.gauge.game.time()
    }

    pub(crate) fn frame(&self) -> Frame {
        Frame {
            index: self.index,
            tick: self.tick(),
            step: self.step,
            direction: self.direction,
            picture: self.gauge.game.picture(),
        }
    }
}

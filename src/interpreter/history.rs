//! Records the last frames before a failure.

use std::collections::VecDeque;
use std::ops::{ControlFlow, RangeInclusive};

use super::{AnswerGame, Evidence, Frame, Observer, PlayState};
use crate::model::Value;

/// A crowded board gets a shorter history, so that a failure's record stays small.
const MOST_MARKS: usize = 120_000;

pub(super) struct History {
    frames: VecDeque<Frame>,
    /// How many frames to keep besides that of the failure.
    keep: usize,
    wanted: RangeInclusive<u64>,
    /// Whether play ends with the last frame that is wanted.
    stops: bool,
    /// How the game had ended by the latest frame.
    ending: Option<String>,
}

impl History {
    pub(super) fn of_every_tick(keep: usize) -> Self {
        Self { frames: VecDeque::new(), keep, wanted: 0..=u64::MAX, stops: false, ending: None }
    }

    /// Records the frame with the index `last`, and `keep` frames before it.
    pub(super) fn up_to(last: u64, keep: usize) -> Self {
        Self { wanted: last.saturating_sub(keep as u64)..=last, ..Self::of_every_tick(keep) }
    }

    pub(super) fn stopping_there(self) -> Self {
        Self { stops: true, ..self }
    }

    /// A single frame is only the board "before" a failure, which is drawn without its readings.
    fn is_replay(&self) -> bool {
        self.keep > 1
    }

    /// Adds nothing if this play went another way than the one that failed.
    pub(super) fn add_to(&mut self, evidence: &mut Evidence) {
        let (Some(now), Some(last)) = (&evidence.now, self.frames.back()) else { return };
        let is_now = match self.is_replay() {
            true => last == now,
            false => (last.index, last.step, &last.picture) == (now.index, now.step, &now.picture),
        };
        if last.index == now.index {
            let earlier = self.frames.len() - usize::from(is_now);
            evidence.history = self.frames.drain(..earlier).collect();
        }
    }

    /// None unless the game ended at the tick `end`. An engine may not play the same game twice.
    pub(super) fn into_answer_game(self, end: u64) -> Option<AnswerGame> {
        let ending =
            self.ending.filter(|_| self.frames.back().is_some_and(|last| last.tick == end))?;
        Some(AnswerGame { frames: self.frames.into(), ending })
    }
}

impl Observer for History {
    fn changed(&mut self, state: &mut PlayState<'_>) -> ControlFlow<()> {
        if self.wanted.contains(&state.index) {
            let frame = if self.is_replay() { state.frame() } else { state.bare_frame() };
            let held = |value: &Value| {
                value.picture().map_or(0, |it| it.marks().len())
                    + value.items().map_or(0, <[_]>::len)
            };
            let marks = frame.picture.marks().len()
                + frame.readings.iter().map(|it| held(&it.1)).sum::<usize>();
            let affordable = MOST_MARKS / marks.max(1);
            while self.frames.len() > self.keep.min(affordable.max(1)) {
                self.frames.pop_front();
            }
            self.frames.push_back(frame);
            self.ending = state.game().ending();
        }
        match self.stops && state.index == *self.wanted.end() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }
}

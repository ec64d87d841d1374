//! Records the last frames before a failure.

use std::collections::VecDeque;
use std::ops::{ControlFlow, RangeInclusive};

use super::{Evidence, Frame, Observer, PlayState};

/// A crowded board gets a shorter history, so that a failure's record stays small.
const MOST_MARKS: usize = 20_000;

pub(super) struct History {
    frames: VecDeque<Frame>,
    /// How many to keep besides the frame of the failure.
    keep: usize,
    wanted: RangeInclusive<u64>,
}

impl History {
    pub(super) fn of_every_tick(keep: usize) -> Self {
        Self { frames: VecDeque::new(), keep, wanted: 0..=u64::MAX }
    }

    /// For a second play, which records only the end. None if nothing came before the failure.
    pub(super) fn leading_to(evidence: &Evidence, keep: usize) -> Option<Self> {
        let last = evidence.now.as_ref()?.index;
        (last > 0 && keep > 0).then(|| Self::up_to(last, keep))
    }

    /// Records the frame with the index `last`, and `keep` before it.
    pub(super) fn up_to(last: u64, keep: usize) -> Self {
        Self { wanted: last.saturating_sub(keep as u64)..=last, ..Self::of_every_tick(keep) }
    }

    pub(super) fn into_frames(self) -> Vec<Frame> {
        self.frames.into()
    }

    /// Adds nothing if this play went another way than the one that failed.
    pub(super) fn add_to(mut self, evidence: &mut Evidence) {
        if self.frames.pop_back() == evidence.now {
            evidence.history = self.frames.into();
        }
    }
}

impl Observer for History {
    fn changed(&mut self, state: &mut PlayState<'_>) -> ControlFlow<()> {
        if self.wanted.contains(&state.index) {
            let frame = state.frame();
            let affordable = MOST_MARKS / frame.picture.marks().len().max(1);
            while self.frames.len() > self.keep.min(affordable.max(1)) {
                self.frames.pop_front();
            }
            self.frames.push_back(frame);
        }
        if state.index == *self.wanted.end() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

//! Records the game that gave a wrong `answer`, in a game whose answer is the time at which it ends.

use std::ops::ControlFlow;

use super::history::History;
use super::outcome::AnswerGame;
use super::{Evidence, Failure, Observer, PlayState, observe};
use crate::check::{Scenario, Step, StepKind};
use crate::model::{Backend, Limits};

/// Adds up to `frames` of the boards before the end, and the last one.
pub(super) fn add_to(
    evidence: &mut Evidence,
    scenario: &Scenario,
    on: Backend<'_>,
    limits: Limits,
    frames: usize,
) {
    let Some(end) = evidence.failures.iter().find_map(Failure::answer) else { return };
    if !scenario.game().has("run") {
        return;
    }
    let steps = vec![Step { span: scenario.head, kind: StepKind::Run(None) }];
    let left_alone =
        Scenario { steps, watches: Vec::new(), reads_answer: false, ..scenario.clone() };
    let mut recorder = Recorder { history: History::up_to(end, frames), ending: None };
    observe(&left_alone, on, limits, &mut recorder);
    // An engine may not play the same game twice.
    let frames = recorder.history.into_frames();
    let ending = recorder.ending.filter(|_| frames.last().is_some_and(|last| last.tick == end));
    evidence.answer_game = ending.map(|ending| AnswerGame { frames, ending });
}

struct Recorder {
    history: History,
    ending: Option<String>,
}

impl Observer for Recorder {
    fn changed(&mut self, state: &mut PlayState<'_>) -> ControlFlow<()> {
        self.ending = state.evaluator.game.ending();
        self.history.changed(state)
    }
}

//! Plays a scenario, and gathers the boards that led to a failure.

use super::history::History;
use super::{AnswerGame, Evidence, Failure, Interpreter, Observer, Outcome, SkipCause, start};
use crate::check::Scenario;
use crate::panics::catch;

impl Interpreter<'_> {
    /// Plays `scenario` once, and records nothing.
    pub(crate) fn play(&self, scenario: &Scenario) -> Outcome {
        self.play_once(scenario, None)
    }

    /// Plays `scenario` once, and tells `observer` of every tick and check.
    pub(crate) fn observe(&self, scenario: &Scenario, observer: &mut dyn Observer) -> Outcome {
        self.play_once(scenario, Some(observer))
    }

    /// Plays `scenario`. A failure comes with up to `frames` of the boards that led to it.
    pub(crate) fn run(&self, scenario: &Scenario, frames: usize) -> Outcome {
        let mut outcome = self.with_history(scenario, frames);
        if let Outcome::Failed(evidence) = &mut outcome {
            evidence.answer_game = self.answer_game(scenario, evidence, frames);
        }
        outcome
    }

    fn play_once(&self, scenario: &Scenario, observer: Option<&mut dyn Observer>) -> Outcome {
        if let Some(reason) = &scenario.skip {
            return Outcome::Skipped(reason.clone(), SkipCause::User);
        }
        catch(|| start::play(scenario, self, None, observer))
            .unwrap_or_else(|panic| Outcome::error(scenario.place(), panic))
    }

    fn with_history(&self, scenario: &Scenario, frames: usize) -> Outcome {
        let recorded = |mut history: History| {
            let mut outcome = self.observe(scenario, &mut history);
            outcome.evidence_mut().into_iter().for_each(|evidence| history.add_to(evidence));
            outcome
        };
        if self.engine.is_users() || self.reference.is_some() {
            return recorded(History::of_every_tick(frames));
        }
        // A built-in engine plays a game the same way twice, so only a failure needs recording.
        let mut outcome = self.play(scenario);
        let Some(last) = outcome.evidence().and_then(|it| Some(it.now.as_ref()?.index)) else {
            return outcome;
        };
        if scenario.random.is_some() {
            // The second play also logs what was drawn, so it goes on to the failure itself.
            return recorded(History::up_to(last, frames));
        }
        if let Outcome::Failed(evidence) = &mut outcome
            && last > 0
            && frames > 0
        {
            let mut history = History::up_to(last, frames).stopping_there();
            self.observe(scenario, &mut history);
            history.add_to(evidence);
        }
        outcome
    }

    /// The end of the game that gave a wrong `answer`, if that is the time at which a game ends.
    fn answer_game(
        &self,
        scenario: &Scenario,
        evidence: &Evidence,
        frames: usize,
    ) -> Option<AnswerGame> {
        let end = evidence.failures.iter().find_map(Failure::answer)?;
        let mut history = History::up_to(end, frames).stopping_there();
        Self::new(self.engine, self.limits).observe(&scenario.answer_game()?, &mut history);
        history.into_answer_game(end)
    }
}

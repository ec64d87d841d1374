//! What follows from a step that the engine refuses.

use super::player::{Origin, Player};
use super::record::{Flow, Stop};
use crate::check::{Check, Claim, ExprKind, Scenario};
use crate::model::{Action, EngineError, Observation, ReadingKind};
use crate::text::{all_of, composed, quote};

impl Player<'_> {
    /// The engine's error must hold `words`.
    #[inline(never)]
    pub(super) fn expect_refusal(&mut self, origin: Origin, action: &Action, words: &str) -> Flow {
        let span = origin.span;
        let before = self.watched();
        let answer = self.state.evaluator.offer(action);
        match self.settle(origin, action, answer, |game, action| game.offer(action))? {
            Some(refusal) if composed(&refusal.words).contains(&*composed(words)) => {
                self.follow_refusal(origin, action, refusal, before)?;
                // A check that fails next may show what this step has changed.
                self.break_off(origin);
            }
            Some(refusal) => {
                self.record
                    .say(span, format!("{refusal}; expected one that says {}", quote(words)));
                self.record.engine_error = Some(refusal);
                return Err(Stop);
            }
            None => {
                self.note_change(origin, action)?;
                self.record.say(span, "the engine did not refuse this step".to_owned());
            }
        }
        self.observer
            .iter_mut()
            .for_each(|it| it.tried_refusal(span, action, self.record.failures.is_empty()));
        self.record.proceed()
    }

    /// What the watches can see of the game. None if there is no watch, or no engine that may refuse.
    pub(super) fn watched(&self) -> Option<Observation> {
        let (scenario, game) = (self.scenario, self.state.game());
        (game.engine.is_users() && !scenario.watches.is_empty()).then(|| {
            let read: Vec<_> =
                scenario.watches.iter().flat_map(|it| readings_of(scenario, &it.check)).collect();
            game.observe(|name| read.contains(&name))
        })
    }

    /// Tries the watches if the game that came with the `refusal` is not as it was `before`.
    pub(super) fn follow_refusal(
        &mut self,
        origin: Origin,
        action: &Action,
        refusal: Box<EngineError>,
        before: Option<Observation>,
    ) -> Flow {
        let has_changed = before
            .zip(self.watched())
            .is_some_and(|(before, now)| before.difference(&now, &|_| true).is_some());
        if has_changed {
            self.note_change(origin, action)?;
            let note = ("a refused step changed the game".to_owned(), refusal.message.clone());
            self.try_watches().inspect_err(|Stop| self.record.notes.push(note))?;
        } else {
            self.state.evaluator.take_back_tick(action);
        }
        self.refusal = Some(refusal);
        Ok(())
    }

    /// Fails an `expect` that would read what the refusal just before it did not bring.
    #[cold]
    pub(super) fn require_shown(&mut self, check: &Check) -> Flow {
        let Some(refusal) = &self.refusal else { return Ok(()) };
        let (game, read) = (self.scenario.game(), readings_of(self.scenario, check));
        // A question goes to the engine as it is now.
        let needs_no_reply = |name: &&str| {
            game.reading(name).is_some_and(|(spec, _)| {
                matches!(spec.kind, ReadingKind::Time | ReadingKind::Question)
            })
        };
        let mut unsent: Vec<_> = refusal.unsent.iter().map(String::as_str).collect();
        if !refusal.lacks_game {
            unsent.retain(|name| read.contains(name));
        }
        let sees_board = match &check.claim {
            Claim::Condition(condition) => {
                condition.leaves().iter().any(|it| it.kind == ExprKind::Board)
            }
            _ => true,
        };
        if (!sees_board && read.iter().all(needs_no_reply))
            || (unsent.is_empty() && !refusal.lacks_game)
        {
            return Ok(());
        }
        let lacking = if unsent.is_empty() {
            "the game".to_owned()
        } else {
            all_of(unsent.into_iter().map(quote))
        };
        let message = format!(
            "this can't be checked, since the engine did not show it with its refusal: \
             send {lacking} along with `error`, as in any other reply"
        );
        self.record.say(check.span, message);
        (self.record.engine_error, self.record.is_inexcusable) = (self.refusal.take(), true);
        Err(Stop)
    }
}

/// The names of the readings that `check` takes.
fn readings_of<'a>(scenario: &'a Scenario, check: &Check) -> Vec<&'a str> {
    let readings = match &check.claim {
        Claim::Condition(condition) => scenario.readings_in(condition),
        Claim::Picture { layer, .. } => Vec::from_iter(*layer),
        Claim::Body { .. } => Vec::new(),
    };
    readings.into_iter().map(|it| &*scenario.game()[it].name).collect()
}

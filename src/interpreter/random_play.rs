//! The step `play`.

use super::player::{Origin, Player};
use super::record::{Flow, Stop};
use crate::check::Expr;
use crate::engine::{Course, RandomActions, Steering};
use crate::model::rng::CaseRng;
use crate::model::{Action, Choice, Fault, LimitSpec, Value};
use crate::printer;
use crate::syntax::Span;

const OUT_OF_TICKS: Fault =
    Fault::Untried("`play` ran into the engine's `max-ticks` before its `until`");

impl Player<'_> {
    #[inline(never)]
    pub(super) fn play_at_random(
        &mut self,
        span: Span,
        ticks: u64,
        until: Option<&Expr>,
        of: &[Choice],
    ) -> Flow {
        let scenario = self.scenario;
        let Some(random) = &scenario.random else { return self.play_as_steered(span.into()) };
        let origin = Origin { span, play: Some(self.record.plays) };
        let (playable, rng) = (&*random.playable, &mut random.play_rng(self.record.plays));
        let course = Course { ticks, has_goal: until.is_some(), is_long: random.is_long, playable };
        let mut steering = match of {
            [] => scenario.setup.steering(rng, course, &self.state.evaluator.game),
            _ => Box::new(RandomActions::new(scenario.spec.clone(), of)),
        };
        let over = scenario.game().reading("over").map(|(_, reading)| reading);
        let most_ticks = playable.table.limit(&LimitSpec::MAX_TICKS);
        let may_be_refused = scenario.game().is_declared() || !of.is_empty();
        self.record.plays += 1;
        let is_offered =
            |index| of.iter().any(|it| matches!(it, &Choice::Any(own) if own == index));
        let offered = scenario
            .game()
            .actions
            .iter()
            .enumerate()
            .filter(|it| of.is_empty() || is_offered(it.0));
        let undrawn = offered.map(|it| it.1).find(|it| may_be_refused && !it.can_be_drawn());

        for left in (1..=ticks).rev() {
            if let Some(until) = until
                && self.attempt(span, |evaluator| evaluator.holds(until))?
            {
                return Ok(());
            }
            let game = &self.state.evaluator.game;
            if !game.goes_on()
                || over.is_some_and(|it| matches!(game.read(&it), Ok(Value::Truth(true))))
            {
                break;
            }
            if most_ticks.is_some_and(|most| game.time() >= most) {
                self.record.is_out_of_ticks = true;
                return until.map_or(Ok(()), |_| Err(self.record.fault(span, OUT_OF_TICKS)));
            }
            // The engine must take every action that it lists, of whatever type.
            let is_listed = may_be_refused && game.lists_legal();
            if let Some(action) = undrawn.filter(|_| !is_listed) {
                self.record.counts.undrawn.get_or_insert_with(|| action.name.clone());
            }
            if is_listed && !of.is_empty() {
                let legal = game.legal().unwrap_or_default();
                for choice in of {
                    let is_legal = legal.iter().any(|call| scenario.game().is_among(call, choice));
                    let name = printer::choice(scenario.game(), choice);
                    *self.record.counts.named.entry(name).or_default() |= is_legal;
                }
            }
            let played = match may_be_refused && !is_listed {
                true => self.first_accepted(origin, &mut *steering, rng, left),
                false => {
                    let action = steering.choose(rng, game, left);
                    if is_listed && left == ticks {
                        self.record.counts.note_list(span, action.is_some());
                    }
                    action.map_or(Ok(false), |action| self.act(origin, &action).map(|()| true))
                }
            };
            if let (Err(Stop), Some(log)) = (&played, &mut self.record.log) {
                log.cut_short = true;
            }
            if !played? {
                break;
            }
        }
        match until {
            Some(until) if !self.attempt(span, |evaluator| evaluator.holds(until))? => {
                Err(self.not_reached(span, until))
            }
            _ => Ok(()),
        }
    }

    fn play_as_steered(&mut self, origin: Origin) -> Flow {
        while let Some(action) = self.observer.as_mut().and_then(|it| it.steer(&self.state)) {
            let before = self.watched();
            if let Some(refusal) = self.try_action(origin, &action)? {
                self.follow_refusal(origin, &action, refusal, before)?;
            }
        }
        Ok(())
    }

    /// Draws actions until the engine takes one. Returns false if it seems to take none.
    fn first_accepted(
        &mut self,
        origin: Origin,
        steering: &mut dyn Steering,
        rng: &mut CaseRng,
        left: u64,
    ) -> Result<bool, Stop> {
        for refusals in 1.. {
            let Some(action) = steering.choose(rng, &self.state.evaluator.game, left) else {
                break;
            };
            // A built-in game takes each of its own steps for as long as it goes on.
            if !self.scenario.game().is_declared() && !matches!(action, Action::Do(_)) {
                return self.act(origin, &action).map(|()| true);
            }
            let before = self.watched();
            let refusal = self.try_action(origin, &action)?;
            self.record.counts.count_draw(&action, refusal.is_none());
            let Some(refusal) = refusal else { return Ok(true) };
            self.follow_refusal(origin, &action, refusal, before)?;
            if refusals >= steering.patience() {
                break;
            }
        }
        self.record.counts.stuck = 1;
        // An `xfail` or a baseline must not excuse an engine that takes no step at all.
        self.record.is_inexcusable |= self.state.tick() == 0;
        Ok(false)
    }
}

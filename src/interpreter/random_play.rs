//! The step `play`.

use super::Observer;
use super::compared::is_refusal;
use super::picks::{Pick, PickedCall};
use super::player::Player;
use super::record::{Flow, Stop};
use crate::check::Expr;
use crate::model::rng::CaseRng;
use crate::model::steering::Course;
use crate::model::{Action, Direction, Fault, LimitSpec, Type, Value};
use crate::syntax::Span;

const OUT_OF_TICKS: Fault =
    Fault::Untried("`play` ran into the engine's `max-ticks` before its `until`");

impl<O: Observer> Player<'_, O> {
    #[inline(never)]
    pub(super) fn play_at_random(&mut self, span: Span, ticks: u64, until: Option<&Expr>) -> Flow {
        let scenario = self.scenario;
        let Some(random) = &scenario.random else { return Ok(()) };
        let (plays, rng) = (&random.range.plays, &mut random.play_rng(self.picks.plays.len()));
        let course = Course { ticks, has_goal: until.is_some(), plays };
        let mut steering = scenario.setup.steering(rng, course, &*self.state.evaluator.game);
        let over = scenario.game().reading("over").map(|(_, reading)| reading);
        let (most_ticks, spawns) =
            (plays.limit(&LimitSpec::MAX_TICKS), scenario.setup.chance().spawns);
        self.picks.plays.push(Vec::with_capacity(ticks.min(256) as usize));

        for left in (1..=ticks).rev() {
            if let Some(until) = until
                && self.attempt(span, |evaluator| evaluator.holds(until))?
            {
                return Ok(());
            }
            let evaluator = &mut self.state.evaluator;
            if !evaluator.goes_on
                || over.is_some_and(|it| matches!(evaluator.read(&it), Ok(Value::Truth(true))))
            {
                break;
            }
            if most_ticks.is_some_and(|most| evaluator.game.time() >= most) {
                return until.map_or(Ok(()), |_| Err(self.record.fault(span, OUT_OF_TICKS)));
            }
            let way = steering.as_mut().map(|it| it.choose(rng, &*evaluator.game, left));
            self.picks.cut_short = true;
            let played = match way {
                Some(way) => self.picked_move(span, way, spawns).map(|()| true),
                None => self.any_action(span, rng),
            }?;
            self.picks.cut_short = false;
            if !played {
                // An `xfail` or a baseline must not excuse an engine that takes no step at all.
                self.record.engine_erred |= self.state.tick() == 0;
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

    #[inline(always)]
    fn picked_move(&mut self, span: Span, way: Direction, spawns: bool) -> Flow {
        self.picks.push(Pick::Move(way));
        self.act(span, &Action::Move(way))?;
        if spawns {
            for spawn in self.state.evaluator.game.spawned() {
                self.picks.push(Pick::Spawn(Box::new(spawn)));
            }
        }
        Ok(())
    }

    /// Draws declared actions until the engine takes one. Returns false if it seems to take none.
    fn any_action(&mut self, span: Span, rng: &mut CaseRng) -> Result<bool, Stop> {
        /// An action that is allowed on one cell alone is then missed once in 20,000 ticks.
        const TRIES_FOR_EACH_CELL: usize = 10;
        const TRIES: usize = 100;
        let (game, size) = (self.scenario.game(), self.state.evaluator.game.picture().size());
        let takes_a_cell = game.actions.iter().any(|it| it.takes.contains(&Type::Cell));
        for _ in 0..TRIES + usize::from(takes_a_cell) * TRIES_FOR_EACH_CELL * size.area() {
            let Some(call) = PickedCall::draw(rng, game, size) else { break };
            self.attempt(span, |evaluator| evaluator.budget.spend(1))?;
            let answer = self.state.evaluator.try_action(call.action, &call.args);
            let refused = is_refusal(&answer);
            let direction = call.args.first().and_then(|first| match first {
                Value::Direction(way) if game.is_move(call.action) => Some(*way),
                _ => None,
            });
            self.picks.push(Pick::Call(Box::new(PickedCall { refused, ..call })));
            if refused {
                self.on.excuse_error();
                continue;
            }
            (self.state.step, self.state.direction) = (Some(span), direction);
            answer.map_err(|fault| self.record.fault(span, fault))?;
            self.state.index += 1;
            return self.after_tick().map(|()| true);
        }
        Ok(false)
    }
}

//! The play loop. What a tick passes through is inlined, as it may run millions of times.

use super::compared::{self, Compared};
use super::evaluate::Evaluator;
use super::record::{Flow, Record, Stop};
use super::watches::OpenWatches;
use super::{CheckResult, Failure, Observer, Outcome, Picks, PlayState, Round, explain};
use crate::check::{Call, Check, Claim, Expr, Refusal, Scenario, Step, StepKind, When};
use crate::model::{Action, Backend, Budget, ErrorKind, Fault, Limits};
use crate::syntax::Span;

/// `given` is what a solver gave as the judge's answer, in place of working it out.
pub(super) fn play(
    scenario: &Scenario,
    on: Backend<'_>,
    other: Option<Backend<'_>>,
    given: Option<Result<u64, Fault>>,
    limits: Limits,
    observer: &mut impl Observer,
) -> Outcome {
    if let Some(reason) = scenario.needs_engine.as_ref().filter(|_| !on.is_users()) {
        return Outcome::Skipped(reason.clone());
    }
    let budget = Budget::new(limits);
    // `answer` is a game of its own. It comes first, because an engine plays one game at a time.
    let mut answer_budget = budget.clone();
    let answer = match scenario.reads_answer {
        true => given.unwrap_or_else(|| scenario.setup.answer(on, &mut answer_budget)),
        false => Err(Fault::Untried("`answer` was not asked for")),
    };
    let answer = match other {
        Some(other) => compared::answer(answer, scenario, other, &budget),
        None => answer,
    };
    let mut record = Record::default();
    let started = match &answer {
        Err(Fault::Engine(error)) if error.kind != ErrorKind::Failed => {
            Err(Fault::Engine(error.clone()))
        }
        _ => scenario.setup.start(on),
    };
    let (chance, mut picks) = (scenario.setup.chance(), Picks::default());
    picks.opening = started.as_ref().ok().filter(|_| chance.opens).map(|game| game.picture());
    let told = (other.is_some() && chance.plays_a_part())
        .then(|| scenario.setup.without_chance(picks.opening.as_ref()))
        .flatten();
    let started = match other {
        Some(other) => started.and_then(|own| {
            Compared::start(own, &**told.as_ref().unwrap_or(&scenario.setup), other, chance.spawns)
        }),
        None => started,
    };
    let game = match started {
        Ok(game) => game,
        Err(Fault::Engine(error)) if error.kind == ErrorKind::Unsupported => {
            return Outcome::Skipped(error.message);
        }
        Err(fault) => {
            record.fault(scenario.place(), fault);
            return record.outcome(scenario, None);
        }
    };
    let evaluator = Evaluator::new(scenario, game, budget, (answer, answer_budget.spent()));
    let mut player = Player {
        scenario,
        on,
        compares: other.is_some(),
        picks,
        state: PlayState { evaluator, index: 0, step: None, direction: None },
        observer,
        record,
        open: OpenWatches::new(&scenario.watches),
    };
    if player.begin().and_then(|()| player.block(&scenario.steps)).is_ok() {
        player.unmet_watches();
    }
    let mut outcome = player.record.outcome(scenario, Some(&player.state));
    if let Some(evidence) = outcome.evidence_mut().filter(|_| scenario.random.is_some()) {
        evidence.picks = Some(Box::new(player.picks));
    }
    outcome
}

pub(super) struct Player<'a, O> {
    pub scenario: &'a Scenario,
    pub on: Backend<'a>,
    /// Whether another engine plays beside it.
    compares: bool,
    pub picks: Picks,
    pub state: PlayState<'a>,
    observer: &'a mut O,
    pub record: Record,
    open: OpenWatches,
}

impl<O: Observer> Player<'_, O> {
    fn begin(&mut self) -> Flow {
        for set in &self.scenario.first_values {
            self.attempt(set.span, |evaluator| evaluator.shows(set))?;
        }
        self.after_tick()
    }

    fn block(&mut self, steps: &[Step]) -> Flow {
        for step in steps {
            // The `expect` lines that directly follow a failed one are still tried.
            if !matches!(step.kind, StepKind::Expect(_)) {
                self.record.proceed()?;
            }
            self.step(step)?;
        }
        self.record.proceed()
    }

    fn step(&mut self, step: &Step) -> Flow {
        let span = step.span;
        match &step.kind {
            StepKind::Expect(check) => self.check(check, None).map(|_| ()),
            StepKind::Move(ways) => {
                ways.iter().try_for_each(|&way| self.act(span, &Action::Move(way)))
            }
            StepKind::Tick(ticks) => (0..*ticks).try_for_each(|_| self.act(span, &Action::Tick)),
            StepKind::Run(until) => self.run(span, until.as_deref()),
            StepKind::Play(ticks, until) => self.play_at_random(span, *ticks, until.as_deref()),
            StepKind::Repeat(rounds, body) => self.repeat(span, *rounds, body),
            StepKind::Change(action) => self.act(span, action),
            StepKind::Do(call) => self.perform(span, call),
            StepKind::Refused(refusal) => self.expect_refusal(span, refusal),
        }
    }

    /// Unlike other steps it may follow the end of a game, as a restart does.
    #[inline(never)]
    fn perform(&mut self, span: Span, call: &Call) -> Flow {
        let args = self.attempt(span, |evaluator| {
            evaluator.budget.spend(1)?;
            evaluator.arguments(call)
        })?;
        self.state.evaluator.remember();
        (self.state.step, self.state.direction) = (Some(span), None);
        self.attempt(span, |evaluator| evaluator.perform(call, &args))?;
        self.state.index += 1;
        self.after_tick()
    }

    #[inline(never)]
    fn expect_refusal(&mut self, span: Span, refusal: &Refusal) -> Flow {
        let refused = self.state.evaluator.is_refused(refusal);
        match refused {
            Ok(true) => self.on.excuse_error(),
            Ok(false) => {
                self.state.index += 1;
                (self.state.step, self.state.direction) = (Some(span), None);
                self.tell_observer()?;
                self.record.say(span, "the engine did not refuse this step".to_owned());
            }
            Err(fault) => return Err(self.record.fault(span, fault)),
        }
        self.observer.tried_refusal(span, self.record.failures.is_empty());
        self.record.proceed()
    }

    fn repeat(&mut self, span: Span, rounds: u64, body: &[Step]) -> Flow {
        for number in 1..=rounds {
            self.record.rounds.push(Round { repeat: span, number, of: rounds });
            self.observer.begins_round(span);
            self.attempt(span, |evaluator| evaluator.budget.spend(1))?;
            self.block(body)?;
            self.record.rounds.pop();
        }
        Ok(())
    }

    #[inline(never)]
    fn run(&mut self, span: Span, until: Option<&Expr>) -> Flow {
        loop {
            let ended = !self.state.evaluator.goes_on;
            match until {
                Some(until) if self.attempt(span, |evaluator| evaluator.holds(until))? => {
                    return Ok(());
                }
                Some(until) if ended => return Err(self.not_reached(span, until)),
                None if ended => return Ok(()),
                _ => self.act(span, &Action::Tick)?,
            }
        }
    }

    /// Fails the step at `span`, which has ended while its `until` is false.
    pub(super) fn not_reached(&mut self, span: Span, until: &Expr) -> Stop {
        let claim = Claim::Condition(until.clone());
        let cause = explain::cause(&mut self.state.evaluator, &claim, None);
        self.record.failures.push(Failure { span, cause });
        Stop
    }

    #[inline(always)]
    pub(super) fn act(&mut self, span: Span, action: &Action) -> Flow {
        let direction = if let Action::Move(direction) = *action { Some(direction) } else { None };
        if let Err(fault) = self.state.evaluator.apply(action, direction) {
            return Err(self.step_fault(span, fault));
        }
        self.state.index += 1;
        (self.state.step, self.state.direction) = (Some(span), direction);
        if action.is_tick() { self.after_tick() } else { self.tell_observer() }
    }

    #[cold]
    fn step_fault(&mut self, span: Span, fault: Fault) -> Stop {
        if let Fault::Engine(_) = fault {
            // The error belongs to this step, not to the one before it.
            (self.state.step, self.state.direction) = (Some(span), None);
        }
        self.record.fault(span, fault)
    }

    /// Stops play at `span` if `work` has a fault.
    #[inline(always)]
    pub(super) fn attempt<T>(
        &mut self,
        span: Span,
        work: impl FnOnce(&mut Evaluator<'_>) -> Result<T, Fault>,
    ) -> Result<T, Stop> {
        work(&mut self.state.evaluator).map_err(|fault| self.record.fault(span, fault))
    }

    fn tell_observer(&mut self) -> Flow {
        if self.observer.changed(&mut self.state).is_break() { Err(Stop) } else { Ok(()) }
    }

    /// Also called when the set-up is complete.
    #[inline(always)]
    pub(super) fn after_tick(&mut self) -> Flow {
        self.tell_observer()?;
        if self.compares {
            self.compare()?;
        }
        self.open.advance(|| self.state.tick());
        let mut kept = 0;
        for at in 0..self.open.due.len() {
            let index = self.open.due[at];
            let watch = &self.scenario.watches[index];
            let settled = match watch.when {
                // An arm of its own lets the compiler drop what only the other watches need.
                When::Always => self.check(&watch.check, Some(When::Always))?.is_none(),
                when => self.settles(&watch.check, when)?,
            };
            self.open.due[kept] = index;
            kept += usize::from(!settled);
        }
        self.open.due.truncate(kept);
        self.record.proceed()
    }

    /// Tries a watch, and returns whether it need not be tried again.
    #[inline(never)]
    fn settles(&mut self, check: &Check, when: When) -> Result<bool, Stop> {
        Ok(match (when, self.check(check, Some(when))?) {
            (When::At(_), _) | (_, None) => true,
            (When::Eventually, Some(held)) => held,
            (When::Always | When::Never, Some(_)) => false,
        })
    }

    #[inline(never)]
    fn compare(&mut self) -> Flow {
        let Some(cause) = compared::difference(&self.state.evaluator) else { return Ok(()) };
        let span = self.state.step.unwrap_or(self.scenario.place());
        self.record.failures.push(Failure { span, cause });
        // An `xfail` is about the scenario's own checks.
        self.record.engine_erred |= self.scenario.xfail.is_some();
        Err(Stop)
    }

    /// Whether the claim of `check` holds, or None if it can't be tried on this engine.
    #[inline(always)]
    fn check(&mut self, check: &Check, watch: Option<When>) -> Result<Option<bool>, Stop> {
        let holds = match self.state.evaluator.claim_holds(&check.claim) {
            Ok(holds) => holds,
            Err(Fault::Untried(reason)) => {
                self.record.not_tried(reason);
                return Ok(None);
            }
            Err(fault) => return Err(self.record.fault(check.span, fault)),
        };
        let fails = match watch {
            Some(When::Never) => holds,
            Some(When::Eventually) => false,
            _ => !holds,
        };
        let result = CheckResult { check, watch, holds, failure: None };
        if fails {
            self.fail(result)
        } else {
            self.observer.tried(&result, &mut self.state)
        }
        Ok(Some(holds))
    }

    #[cold]
    fn fail(&mut self, result: CheckResult<'_>) {
        let failure = self.failure(result.check, result.watch);
        self.observer.tried(&CheckResult { failure: Some(&failure), ..result }, &mut self.state);
        if !O::PLAYS_ON {
            self.record.failures.push(failure);
        }
    }

    fn failure(&mut self, check: &Check, watch: Option<When>) -> Failure {
        let cause = explain::cause(&mut self.state.evaluator, &check.claim, watch);
        Failure { span: check.span, cause }
    }

    fn unmet_watches(&mut self) {
        for index in self.open.all() {
            let watch = &self.scenario.watches[index];
            match watch.when {
                When::Eventually => {
                    let failure = self.failure(&watch.check, Some(When::Eventually));
                    self.record.failures.push(failure);
                }
                When::At(tick) => self
                    .record
                    .say(watch.check.span, format!("tick {tick} never came: the scenario ended")),
                When::Always | When::Never => {}
            }
        }
    }
}

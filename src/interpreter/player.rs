//! The play loop. What a tick passes through is inlined, as it may run millions of times.

use super::evaluate::Evaluator;
use super::record::{Flow, Record, Stop};
use super::reference::{Reference, Send};
use super::watches::OpenWatches;
use super::{CheckResult, Failure, Interpreter, Observer, Outcome, PlayState, Round, explain};
use crate::check::{Check, Claim, Expr, Scenario, Step, StepKind, When};
use crate::model::{Action, EngineError, Fault, Played, ReadingKind};
use crate::syntax::Span;

pub(super) struct Player<'a> {
    pub scenario: &'a Scenario,
    pub state: PlayState<'a>,
    pub observer: Option<&'a mut dyn Observer>,
    pub record: Record,
    /// The engine's answer to the latest action, if that was a refusal.
    pub refusal: Option<Box<EngineError>>,
    open: OpenWatches,
    /// Whether a built-in engine plays alone and unobserved. Then an action takes the short path.
    is_plain: bool,
}

/// Where an action comes from: its step, and which `play` drew it, if one did.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub span: Span,
    pub play: Option<usize>,
}

impl From<Span> for Origin {
    fn from(span: Span) -> Self {
        Self { span, play: None }
    }
}

impl<'a> Player<'a> {
    pub(super) fn new(
        mut evaluator: Evaluator<'a>,
        reference: Option<Reference<'a>>,
        observer: Option<&'a mut dyn Observer>,
        record: Record,
        interpreter: &Interpreter<'_>,
    ) -> Self {
        let scenario = evaluator.scenario;
        evaluator.asked = reference.as_ref().map(|_| Vec::new());
        Self {
            scenario,
            is_plain: observer.is_none() && reference.is_none() && !interpreter.engine.is_users(),
            state: PlayState {
                evaluator,
                reference,
                index: 0,
                step: None,
                direction: None,
                is_drawn: false,
                drawn_action: None,
            },
            observer,
            record,
            refusal: None,
            open: OpenWatches::new(&scenario.watches),
        }
    }

    pub(super) fn play(mut self) -> Outcome {
        if self.begin().and_then(|()| self.block(&self.scenario.steps)).is_ok() {
            self.unmet_watches();
        }
        self.record.outcome(self.scenario, Some(&self.state))
    }

    fn begin(&mut self) -> Flow {
        for set in &self.scenario.first_values {
            self.attempt(set.span, |evaluator| evaluator.shows(set))?;
        }
        self.show_change()?;
        // The watches may read what is kept before the first step.
        let Scenario { steps, watches, .. } = self.scenario;
        for step in steps.iter().take_while(|_| !watches.is_empty()) {
            match step.kind {
                StepKind::Let(..) => self.step(step)?,
                StepKind::Expect(_) => {}
                _ => break,
            }
        }
        self.try_watches()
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
        let (span, origin) = (step.span, step.span.into());
        match &step.kind {
            StepKind::Expect(check) => {
                if self.refusal.is_some() {
                    self.require_shown(check)?;
                }
                self.check(check, None).map(|_| ())
            }
            StepKind::Move(ways) => {
                ways.iter().try_for_each(|&way| self.act(origin, &Action::Move(way)))
            }
            StepKind::Tick(ticks) => (0..*ticks).try_for_each(|_| self.act(origin, &Action::Tick)),
            StepKind::Let(index, value) => {
                self.attempt(span, |evaluator| evaluator.keep(*index, value))
            }
            StepKind::Run(until) => self.run(span, until.as_deref()),
            StepKind::Play(ticks, until, of) => {
                self.play_at_random(span, *ticks, until.as_deref(), of)
            }
            StepKind::Repeat(rounds, body) => self.repeat(span, *rounds, body),
            StepKind::Act(_) | StepKind::Do(_) => {
                let action = self.attempt(span, |evaluator| evaluator.action(&step.kind))?;
                self.act_in_full(origin, &action)
            }
            StepKind::Refused(refusal) => {
                let action = self.attempt(span, |evaluator| evaluator.action(&refusal.step))?;
                self.expect_refusal(origin, &action, &refusal.text)
            }
            StepKind::Drawn(drawn) => match (Origin { span, play: drawn.play }, drawn.refused) {
                (origin, true) => self.expect_refusal(origin, &drawn.action, ""),
                (origin, false) => self.act_in_full(origin, &drawn.action),
            },
        }
    }

    /// Plays `action`, which the engine must take.
    #[inline(always)]
    pub(super) fn act(&mut self, origin: Origin, action: &Action) -> Flow {
        if !self.is_plain {
            return self.act_in_full(origin, action);
        }
        if let Err(fault) = self.state.evaluator.apply(action) {
            return Err(self.step_fault(origin, fault));
        }
        self.count_change(origin, action);
        if action.is_tick() { self.try_watches() } else { Ok(()) }
    }

    #[inline(never)]
    fn act_in_full(&mut self, origin: Origin, action: &Action) -> Flow {
        match self.try_action(origin, action)? {
            Some(refusal) => Err(self.step_fault(origin, Fault::Engine(refusal))),
            None => Ok(()),
        }
    }

    /// Plays `action`, or returns the engine's refusal of it.
    pub(super) fn try_action(
        &mut self,
        origin: Origin,
        action: &Action,
    ) -> Result<Option<Box<EngineError>>, Stop> {
        if self.observer.as_mut().is_some_and(|it| it.before(action, &self.state).is_break()) {
            return Err(Stop);
        }
        let tick = self.state.tick();
        let answer = self.state.evaluator.apply(action);
        let refusal = self.settle(origin, action, answer, |game, action| game.apply(action));
        if refusal.is_err() && self.state.tick() > tick {
            self.break_off(origin);
        }
        let refusal = refusal?;
        if refusal.is_none() {
            self.note_change(origin, action)?;
            if action.is_tick() {
                self.try_watches()?;
            }
        }
        Ok(refusal)
    }

    /// Checks that the second engine gives the first one's `answer`, and logs the action. Returns the
    /// refusal, if the answer is one. Any other fault stops the play.
    pub(super) fn settle(
        &mut self,
        origin: Origin,
        action: &Action,
        answer: Result<(), Fault>,
        send: Send,
    ) -> Result<Option<Box<EngineError>>, Stop> {
        // What `prev` asks for has been asked just before the action.
        self.compare_answers(origin.span)?;
        let game = &self.state.evaluator.game;
        let parting = self
            .state
            .reference
            .as_mut()
            .and_then(|it| it.follow((game, &answer), action, send).err());
        let is_refusal = answer.as_ref().is_err_and(Fault::is_refusal);
        if let Some(log) = &mut self.record.log {
            let refused = parting.as_ref().map_or(is_refusal, |parting| parting.refused);
            let played =
                Played { action: action.clone(), refused, spawned: false, play: origin.play };
            log.steps.push(played.clone());
            if answer.is_ok() && action.is_tick() && self.scenario.setup.chance().spawns {
                let place = |(cell, mark)| Played {
                    action: Action::Place(mark, cell),
                    spawned: true,
                    ..played
                };
                log.steps.extend(game.spawned().into_iter().map(place));
            }
        }
        match (parting, answer) {
            (Some(parting), _) => {
                self.record.disagreement = Some(parting.disagreement);
                Err(self.step_fault(origin, parting.fault))
            }
            (None, Err(Fault::Engine(refusal))) if is_refusal => Ok(Some(refusal)),
            (None, Err(fault)) => Err(self.step_fault(origin, fault)),
            (None, Ok(())) => Ok(None),
        }
    }

    #[cold]
    fn step_fault(&mut self, origin: Origin, fault: Fault) -> Stop {
        if let Fault::Engine(_) = fault {
            self.break_off(origin);
        }
        self.record.fault(origin.span, fault)
    }

    /// Makes the step that broke off the latest one, so that the failure is shown at that step.
    #[cold]
    pub(super) fn break_off(&mut self, origin: Origin) {
        let state = &mut self.state;
        (state.step, state.is_drawn) = (Some(origin.span), origin.play.is_some());
        (state.direction, state.drawn_action) = (None, None);
    }

    #[inline(always)]
    fn count_change(&mut self, origin: Origin, action: &Action) {
        let state = &mut self.state;
        state.index += 1;
        (state.step, state.direction) = (Some(origin.span), action.direction());
        state.is_drawn = origin.play.is_some();
    }

    pub(super) fn note_change(&mut self, origin: Origin, action: &Action) -> Flow {
        self.refusal = None;
        self.count_change(origin, action);
        self.state.drawn_action = match action {
            Action::Do(call) if origin.play.is_some() => Some(call.to_string()),
            _ => None,
        };
        self.show_change()
    }

    /// Tells the observer of the game as it is now, and compares it with the second engine's.
    fn show_change(&mut self) -> Flow {
        if self.observer.as_mut().is_some_and(|it| it.changed(&mut self.state).is_break()) {
            return Err(Stop);
        }
        let Some(reference) = &mut self.state.reference else { return Ok(()) };
        match reference.compare(&self.state.evaluator.game) {
            Ok(left_out) => {
                left_out.into_iter().for_each(|fault| self.record.not_tried(fault));
                Ok(())
            }
            Err(found) => {
                let ((cause, disagreement), place) = (*found, self.scenario.place());
                self.record
                    .failures
                    .push(Failure { span: self.state.step.unwrap_or(place), cause });
                self.record.disagreement = Some(disagreement);
                Err(Stop)
            }
        }
    }

    fn repeat(&mut self, span: Span, rounds: u64, body: &[Step]) -> Flow {
        for number in 1..=rounds {
            self.record.rounds.push(Round { repeat: span, number, of: rounds });
            self.observer.iter_mut().for_each(|it| it.begins_round(span));
            self.attempt(span, |evaluator| evaluator.budget.spend(1))?;
            self.block(body)?;
            self.record.rounds.pop();
        }
        Ok(())
    }

    #[inline(never)]
    fn run(&mut self, span: Span, until: Option<&Expr>) -> Flow {
        let mut awaited = until.into_iter().flat_map(|it| self.scenario.readings_in(it));
        let most = self.state.evaluator.game.ticks_to_circle();
        let most = most.filter(|_| awaited.all(|reading| reading.kind != ReadingKind::Time));
        for _ in 0..most.unwrap_or(u64::MAX) {
            let ended = !self.state.evaluator.game.goes_on();
            match until {
                Some(until) if self.attempt(span, |evaluator| evaluator.holds(until))? => {
                    return Ok(());
                }
                Some(until) if ended => return Err(self.not_reached(span, until)),
                None if ended => return Ok(()),
                _ => self.act(span.into(), &Action::Tick)?,
            }
        }
        Err(self.record.fault(span, Fault::in_circles()))
    }

    /// Fails the step at `span`, which has ended while its `until` is false.
    pub(super) fn not_reached(&mut self, span: Span, until: &Expr) -> Stop {
        let claim = Claim::Condition(until.clone());
        let cause = explain::cause(&mut self.state.evaluator, &claim, None);
        self.record.failures.push(Failure { span, cause });
        Stop
    }

    /// Stops play at `span` if `work` has a fault.
    #[inline(always)]
    pub(super) fn attempt<T>(
        &mut self,
        span: Span,
        work: impl FnOnce(&mut Evaluator<'_>) -> Result<T, Fault>,
    ) -> Result<T, Stop> {
        let done =
            work(&mut self.state.evaluator).map_err(|fault| self.record.fault(span, fault))?;
        self.compare_answers(span).map(|()| done)
    }

    /// Asks the second engine the questions that the line at `span` has asked the first.
    #[inline(always)]
    fn compare_answers(&mut self, span: Span) -> Flow {
        let PlayState { evaluator, reference, .. } = &mut self.state;
        let (Some(asked), Some(reference)) = (&mut evaluator.asked, reference) else {
            return Ok(());
        };
        for question in asked.drain(..) {
            match reference.ask(self.scenario.game(), question) {
                Ok(None) => {}
                Ok(Some(found)) => {
                    self.record.failures.push(Failure { span, cause: found.0 });
                    self.record.disagreement = Some(found.1);
                    return Err(Stop);
                }
                Err(fault) => return Err(self.record.fault(span, fault)),
            }
        }
        Ok(())
    }

    /// Tries the watches that are due after the set-up or a tick.
    #[inline(always)]
    pub(super) fn try_watches(&mut self) -> Flow {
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

    /// Whether the claim of `check` holds, or None if it can't be tried on this engine.
    #[inline(always)]
    fn check(&mut self, check: &Check, watch: Option<When>) -> Result<Option<bool>, Stop> {
        let holds = match self.state.evaluator.claim_holds(&check.claim) {
            Ok(holds) => holds,
            Err(fault @ (Fault::Untried(_) | Fault::LeftOut(_))) => {
                self.record.not_tried(fault);
                return Ok(None);
            }
            Err(fault) => return Err(self.record.fault(check.span, fault)),
        };
        self.compare_answers(check.span)?;
        let fails = match watch {
            Some(When::Never) => holds,
            Some(When::Eventually) => false,
            _ => !holds,
        };
        let result = CheckResult { check, watch, holds, failure: None };
        if fails {
            self.fail(result)
        } else if let Some(observer) = &mut self.observer {
            observer.tried(&result, &mut self.state)
        }
        Ok(Some(holds))
    }

    #[cold]
    fn fail(&mut self, result: CheckResult<'_>) {
        let failure = self.failure(result.check, result.watch);
        if let Some(observer) = &mut self.observer {
            observer.tried(&CheckResult { failure: Some(&failure), ..result }, &mut self.state);
        }
        if !self.observer.as_ref().is_some_and(|it| it.plays_on()) {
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

//! Plays a scenario on the built-in engine, to learn whether another engine can play it.

use std::ops::ControlFlow;
use std::sync::Arc;

use crate::check::{Claim, Scenario, StepKind};
use crate::engine::{Backend, Setup};
use crate::interpreter::{Interpreter, Observer, Outcome, PlayState};
use crate::model::{Action, Choice, Demand, Limit, Limits, Picture, Transform};

pub(super) struct Rehearsal<'a> {
    scenario: Scenario,
    interpreter: Interpreter<'a>,
}

impl Rehearsal<'_> {
    /// The rehearsal of `scenario` with this set-up in place of its own.
    pub(super) fn new(scenario: &Scenario, setup: Arc<dyn Setup>, limits: Limits) -> Self {
        // The built-in engine plays as much as it can, even of a scenario for a user's engine.
        let (needs_engine, first_values) = (None, Vec::new());
        let scenario = Scenario { setup, needs_engine, first_values, ..scenario.clone() };
        Self { scenario, interpreter: Interpreter::new(Backend::StandIn, limits) }
    }

    pub(super) fn fails(&self) -> bool {
        self.interpreter.play(&self.scenario).status().is_bad()
    }

    pub(super) fn observe(&self, observer: &mut dyn Observer) -> Outcome {
        self.interpreter.observe(&self.scenario, observer)
    }

    /// The game of `answer`, if there is one, and then the scenario's own game. Neither has checks,
    /// since a user's engine may pass a check at which the built-in one would stop.
    fn games(&self) -> impl Iterator<Item = Scenario> {
        // A declared reading may have replaced a built-in one. The rehearsal reads the built-in one.
        let mut spec = self.scenario.game().clone();
        let built_in = &self.scenario.setup.game().readings;
        spec.readings[..built_in.len()].clone_from_slice(built_in);
        let own = Scenario { spec: Arc::new(spec), ..self.scenario.without_checks() };
        own.answer_game().into_iter().chain([Scenario { reads_answer: false, ..own }])
    }

    /// The first of these `limits` that a game exceeds.
    pub(super) fn exceeded(&self, limits: &[Limit]) -> Option<Limit> {
        self.games().find_map(|game| {
            let mut guard = Guard { limits, picture: None, exceeded: None };
            self.interpreter.observe(&game, &mut guard);
            guard.exceeded
        })
    }

    /// Whether the game on the board that `placement` gives shows the same in these `readings`.
    pub(super) fn is_same_game(&self, placement: Transform, readings: Option<&[&str]>) -> bool {
        let both = Interpreter { compared: readings, ..self.interpreter.against(Backend::StandIn) };
        self.scenario.setup.transformed(&placement).is_some()
            && self.games().all(|game| {
                let placed = Scenario { placement: Some(Box::new(placement)), ..game.clone() };
                // Most random games that don't fit leave their part of the board. Seeing that needs no comparison.
                let fails = |game| self.interpreter.play(game).evidence().is_some();
                if game.has_random_actions() && fails(&placed) && !fails(&game) {
                    return false;
                }
                let outcome = both.play(&placed);
                outcome.evidence().is_none_or(|evidence| evidence.disagreement.is_none())
            })
    }
}

/// Whether no rehearsal can follow `scenario`, since it depends on what only a user's engine knows.
pub(super) fn needs_users_engine(scenario: &Scenario) -> bool {
    let has_unknown_step = scenario.all_steps().any(|step| match &step.kind {
        StepKind::Do(_) | StepKind::Refused(_) => true,
        StepKind::Drawn(drawn) => drawn.refused || matches!(drawn.action, Action::Do(_)),
        StepKind::Play(.., choices) => {
            choices.iter().any(|it| matches!(it, Choice::Any(_) | Choice::Exactly(Action::Do(_))))
        }
        _ => false,
    });
    let mut awaited = scenario.goals().flat_map(|goal| scenario.readings_in(goal));
    has_unknown_step || awaited.any(|reading| reading.kind.is_declared())
}

/// The readings that `scenario` depends on. None means all of them: a declared reading may stand for
/// any other, a `play` stops at the end of the game, and a generated game gets its checks later.
pub(super) fn visible_readings(scenario: &Scenario) -> Option<Vec<&str>> {
    if scenario.needs_engine.is_some() || scenario.has_random_actions() {
        return None;
    }
    let checked = scenario.checks().filter_map(|(check, _)| match &check.claim {
        Claim::Condition(condition) => Some(condition),
        Claim::Picture { .. } | Claim::Body { .. } => None,
    });
    let kept = scenario.all_steps().filter_map(|step| match &step.kind {
        StepKind::Let(_, value) => Some(&**value),
        _ => None,
    });
    let readings =
        checked.chain(scenario.goals()).chain(kept).flat_map(|it| scenario.readings_in(it));
    let mut names: Vec<_> = readings.map(|it| &*scenario.game()[it].name).collect();
    names.sort_unstable();
    names.dedup();
    Some(names)
}

/// Stops a game at the first limit that it exceeds.
struct Guard<'a> {
    limits: &'a [Limit],
    /// The game as of its latest change.
    picture: Option<Picture>,
    exceeded: Option<Limit>,
}

impl Guard<'_> {
    fn check(&mut self, tick: u64, next: Option<&Action>) -> ControlFlow<()> {
        let Some(picture) = &self.picture else { return ControlFlow::Continue(()) };
        let demand = Demand { picture, tick, next };
        self.exceeded = self.limits.iter().copied().find(|limit| limit.is_exceeded(demand));
        if self.exceeded.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl Observer for Guard<'_> {
    fn before(&mut self, action: &Action, state: &PlayState<'_>) -> ControlFlow<()> {
        match state.game().goes_on() {
            true => self.check(state.tick(), Some(action)),
            false => ControlFlow::Continue(()),
        }
    }

    fn changed(&mut self, state: &mut PlayState<'_>) -> ControlFlow<()> {
        self.picture = Some(state.game().picture());
        self.check(state.tick(), None)
    }
}

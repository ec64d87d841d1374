//! Plays a scenario within an engine's capabilities.

use std::borrow::Cow;
use std::time::Duration;

use super::fit::fit;
use super::{Outcomes, redraw, variant};
use crate::check::{Scenario, StepKind};
use crate::engine::{Backend, Case};
use crate::interpreter::{Cause, Evidence, Failure, Interpreter, Observer, Outcome, SkipCause};
use crate::model::{Capabilities, Limits, Orientation, Type};

/// A tester plays only the current case of a random scenario.
#[derive(Clone, Copy)]
pub(crate) struct Tester<'a> {
    pub interpreter: Interpreter<'a>,
    pub table: Option<&'a Capabilities>,
    /// How many of the boards that led to a failure come with it.
    pub frames: usize,
    /// Whether a failure of a user's engine gets a hint if a known rule explains it.
    pub gives_hints: bool,
}

impl<'a> Tester<'a> {
    pub(crate) fn new(interpreter: Interpreter<'a>, table: Option<&'a Capabilities>) -> Self {
        Self { interpreter, table, frames: 1, gives_hints: true }
    }

    /// For the games of a search. They need no time limit, since each reply has one.
    pub(crate) fn for_search(engine: Backend<'a>, table: Option<&'a Capabilities>) -> Self {
        let limits = Limits { time: Duration::MAX, ..Limits::default() };
        Self::new(Interpreter::new(engine, limits), table).without_hints()
    }

    pub(crate) fn against(self, reference: Backend<'a>) -> Self {
        Self { interpreter: self.interpreter.against(reference), ..self }
    }

    /// For plays whose failures nobody reads.
    pub(crate) fn without_hints(self) -> Self {
        Self { gives_hints: false, ..self }
    }

    /// Whether an engine is a process, which may keep something from one game to the next.
    pub(crate) fn has_processes(&self) -> bool {
        let Interpreter { engine, reference, .. } = self.interpreter;
        engine.launcher().or(reference.and_then(Backend::launcher)).is_some()
    }

    /// Calls `play` with new processes that play only `scenario`. If one of them has a reply left
    /// over when it ends, that scenario fails.
    pub(crate) fn alone(
        &self,
        scenario: &Scenario,
        play: impl FnOnce(&Tester<'_>) -> Outcome,
    ) -> Outcome {
        let Interpreter { engine, reference, .. } = self.interpreter;
        let [first, second] = [Some(engine), reference].map(|it| it?.launcher()?.fresh());
        let engine = engine.through(first.as_deref());
        let reference = reference.map(|it| it.through(second.as_deref()));
        let interpreter = Interpreter { engine, reference, ..self.interpreter };
        let outcome = play(&Tester { interpreter, ..*self });
        let extra = [(first, ""), (second, "on the other engine: ")].into_iter();
        let mut extra =
            extra.filter_map(|(launcher, whose)| Some((launcher?.finish().extra_reply?, whose)));
        let Some((error, whose)) = extra.next() else { return outcome };
        let failure =
            Failure { span: scenario.place(), cause: Cause::Message(format!("{whose}{error}")) };
        let mut evidence = Evidence::before_play(failure);
        evidence.attachments = error.attachments.clone();
        evidence.engine_error = Some(Box::new(error));
        Outcome::Failed(Box::new(evidence))
    }

    /// `scenario` as the engine would get it. None if the table rules it out.
    pub(crate) fn fit<'s>(&self, scenario: &'s Scenario) -> Option<Cow<'s, Scenario>> {
        fit(scenario, self.table, Orientation::default(), self.interpreter.limits).ok()
    }

    /// `case` on the engine's whole board, where the game `fitted` would lie.
    pub(crate) fn on_engines_board(&self, case: Case, fitted: &Scenario) -> Option<Case> {
        let Some(placement) = &self.fit(fitted)?.placement else { return Some(case) };
        let actions = case.steps.iter().map(|step| placement.action(&step.action));
        Some(Case::new(case.setup.transformed(placement)?, actions.collect::<Option<Vec<_>>>()?))
    }

    /// Plays `scenario` in every orientation that it asks for, up to the first that fails.
    pub(crate) fn play(&self, scenario: &Scenario) -> Outcome {
        if !scenario.symmetric.is_on() {
            return self.play_turned(scenario, Orientation::default());
        }
        let mut outcomes = Outcomes::of(scenario);
        for orientation in scenario.symmetric.orientations() {
            let (mut outcome, how) =
                (self.play_turned(scenario, orientation), orientation.in_words());
            let ruled_out = matches!(outcome, Outcome::Skipped(_, SkipCause::Table));
            if let (Outcome::Skipped(why, _), Some(how), false) = (&mut outcome, how, ruled_out) {
                *why = format!("with the board {how}, {why}");
            }
            if let (Some(evidence), Some(_)) = (outcome.evidence_mut(), how) {
                evidence.orientation = how;
                evidence.attachments.extend(hint_about_numbers(scenario));
            }
            outcomes.add(outcome, ruled_out);
            if outcomes.has_failed() {
                break;
            }
        }
        outcomes.merged()
    }

    pub(crate) fn play_turned(&self, scenario: &Scenario, orientation: Orientation) -> Outcome {
        self.fitted(scenario, orientation, &mut |it| self.interpreter.run(it, self.frames))
    }

    /// Plays `scenario` as it is written, and tells `observer` of every tick and check.
    pub(crate) fn observe(&self, scenario: &Scenario, observer: &mut dyn Observer) -> Outcome {
        let as_written = || Scenario { symmetric: Default::default(), ..scenario.clone() };
        let once = scenario.symmetric.is_on().then(as_written);
        let mut play = |it: &Scenario| self.interpreter.observe(it, observer);
        self.fitted(once.as_ref().unwrap_or(scenario), Orientation::default(), &mut play)
    }

    fn fitted(
        &self,
        scenario: &Scenario,
        orientation: Orientation,
        play: &mut dyn FnMut(&Scenario) -> Outcome,
    ) -> Outcome {
        let limits = self.interpreter.limits;
        let fitted = match fit(scenario, self.table, orientation, limits) {
            Ok(fitted) => fitted,
            Err(why) => return Outcome::Skipped(why.to_string(), SkipCause::Table),
        };
        let mut outcome = play(&fitted);
        if fitted.placement.as_ref().is_some_and(|it| it.orientation != orientation) {
            outcome.note_turning();
        }
        if self.gives_hints && self.interpreter.engine.is_users() {
            variant::add_hint(scenario, self.table, limits, &mut outcome);
        }
        if let (Some(placement), Some(evidence)) = (&fitted.placement, outcome.evidence_mut()) {
            redraw::on_engines_board(evidence, placement, scenario.game().marks);
        }
        outcome
    }
}

/// scn can't know whether a number in an action names a place, so `symmetric` never turns one.
fn hint_about_numbers(scenario: &Scenario) -> Option<(String, String)> {
    let is_number = |taken: &Type| matches!(taken, Type::Number | Type::Range(..));
    let mut actions = scenario.all_steps().filter_map(|step| match &step.kind {
        StepKind::Do(call) => Some(&scenario.game().actions[call.action]),
        _ => None,
    });
    let name = &actions.find(|action| action.takes.iter().any(is_number))?.name;
    let hint = format!(
        "`symmetric` turns cells and directions, but not the number in `{name}`.\n\
         If that number names a row, a column or a direction, have the action take a cell or a direction."
    );
    Some(("help".to_owned(), hint))
}

//! Plays a scenario within an engine's capabilities.

use super::fit::fit;
use super::{redraw, symmetry, variant};
use crate::check::Scenario;
use crate::engine::Backend;
use crate::interpreter::{Cause, Evidence, Failure, Interpreter, Observer, Outcome, SkipCause};
use crate::model::{Capabilities, Orientation};

/// Of a random scenario, a tester plays only the case in hand.
#[derive(Clone, Copy)]
pub(crate) struct Tester<'a> {
    pub interpreter: Interpreter<'a>,
    pub table: Option<&'a Capabilities>,
    /// How many of the boards that led to a failure come with it.
    pub frames: usize,
    /// Whether a failure of a user's engine is told if a known rule explains it.
    pub gives_hints: bool,
}

impl<'a> Tester<'a> {
    pub(crate) fn new(interpreter: Interpreter<'a>, table: Option<&'a Capabilities>) -> Self {
        Self { interpreter, table, frames: 1, gives_hints: true }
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

    /// Has `play` play `scenario` in processes that play nothing else. A reply that is left over
    /// when they end can then be laid to it.
    pub(crate) fn alone(
        &self,
        scenario: &Scenario,
        play: impl FnOnce(&Tester<'_>) -> Outcome,
    ) -> Outcome {
        let Interpreter { engine, reference, .. } = self.interpreter;
        let [first, second] = [Some(engine), reference].map(|it| it?.launcher()?.fresh());
        let (engine, reference) =
            (engine.through(first.as_deref()), reference.map(|it| it.through(second.as_deref())));
        let outcome = play(&Tester {
            interpreter: Interpreter { engine, reference, ..self.interpreter },
            ..*self
        });
        let extra = [(first, ""), (second, "on the other engine: ")].into_iter();
        let mut extra =
            extra.filter_map(|(launcher, whose)| Some((launcher?.finish().extra_reply?, whose)));
        let Some((error, whose)) = extra.next() else { return outcome };
        let failure =
            Failure { span: scenario.place(), cause: Cause::Message(format!("{whose}{error}")) };
        let (attachments, engine_error) = (error.attachments.clone(), Some(Box::new(error)));
        Outcome::Failed(Box::new(Evidence {
            attachments,
            engine_error,
            ..Evidence::before_play(failure)
        }))
    }

    /// Plays `scenario` in every orientation that it asks for.
    pub(crate) fn play(&self, scenario: &Scenario) -> Outcome {
        let turned =
            |way| self.fitted(scenario, way, &mut |it| self.interpreter.run(it, self.frames));
        if scenario.symmetric.is_on() {
            symmetry::play(scenario, turned)
        } else {
            turned(Orientation::default())
        }
    }

    /// Plays `scenario` as it is written, and tells `observer` of every tick and check.
    pub(crate) fn observe(&self, scenario: &Scenario, observer: &mut dyn Observer) -> Outcome {
        let once = scenario
            .symmetric
            .is_on()
            .then(|| Scenario { symmetric: Default::default(), ..scenario.clone() });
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

//! The scenario that is saved for a fault of an engine.

use crate::capabilities::{Tester, fit};
use crate::check::{File, Random, Scenario};
use crate::engine::Case;
use crate::games;
use crate::interpreter::{Evidence, Interpreter, Outcome};
use crate::model::{Chance, Judgement, Orientation};
use crate::search::finding::{Counterexample, Replay};
use crate::search::{Finding, SAVED, random};
use crate::syntax::Source;
use crate::{printer, wording};

/// How many boards before the failure a report can replay.
const FRAMES: usize = 50;

pub(super) fn verdict(evidence: &Evidence) -> Judgement {
    evidence.engine_error.as_ref().map_or(Judgement::WrongAnswer, |error| error.verdict())
}

/// Plays scenarios as `scn run` will, once they are saved at `path`.
pub(super) struct Saver<'a> {
    pub tester: Tester<'a>,
    pub path: &'a str,
}

impl Saver<'_> {
    /// The file that holds `text`, and the outcome of its scenario on the engine alone, in a
    /// fresh process.
    pub(super) fn play(&self, text: &str) -> (File, Outcome) {
        let file = games::check(self.path.to_owned(), None, Source::new([SAVED, text].concat()));
        assert!(file.is_valid(), "scn writes valid scenarios");
        let interpreter = Interpreter { reference: None, ..self.tester.interpreter };
        let (tester, scenario) = (
            Tester { interpreter, gives_hints: true, frames: FRAMES, ..self.tester },
            &file.scenarios[0],
        );
        let outcome = tester.alone(scenario, |tester| random::verdict(tester, scenario));
        (file, outcome)
    }

    /// Adds the scenario with this `text` to the finding, as it fails by itself. If it does not always,
    /// the engine is unstable. If it never does, there is only the failure that was `seen` to tell of.
    pub(super) fn add(&self, finding: &mut Finding, text: &str, seen: &Evidence) {
        const TRIES: usize = 10;
        for _ in 0..TRIES {
            let (file, outcome) = self.play(text);
            if let Some(evidence) = outcome.evidence() {
                return self.describe(finding, file, evidence.clone());
            }
            // Where only a second process broke, or a reading is left out, it takes both engines to fail.
            if self.tester.interpreter.reference.is_some_and(|it| it.is_users())
                && let Some(evidence) = self.tester.play(&file.scenarios[0]).evidence()
            {
                return self.describe(finding, file, evidence.clone());
            }
            finding.verdict = Judgement::Unstable;
        }
        let what = wording::complaints(&Source::new(""), seen, &seen.failures[0]).join("; ");
        finding.message = Some(format!(
            "a game failed that passes by itself in a fresh process, so it depends on an earlier game or on \
             chance, and no scenario was saved; see that `start` resets all of the engine's state. In that game: {what}"
        ));
    }

    /// A wrong spawn that comes only now and then is no sign of an unstable engine. The finding gets
    /// the one tick in which it was `seen`, played for many seeds, if that brings it back.
    pub(super) fn retry_spawn(
        &self,
        finding: &mut Finding,
        game: &Scenario,
        seen: &Evidence,
        name: &str,
    ) {
        /// A spawn that is wrong on a single cell then comes back all but surely.
        const CASES_FOR_A_CELL: u64 = 20;
        let is_of_spawn = seen.engine_error.as_ref().is_some_and(|error| error.is_of_spawn);
        if finding.verdict != Judgement::Unstable || !is_of_spawn {
            return;
        }
        let Some(tick) = self.last_tick(game, seen) else { return };
        let cases = CASES_FOR_A_CELL * tick.setup.size().area() as u64;
        let random = Some(Box::new(Random { cases, ..Random::default() }));
        let (file, outcome) = self.play(&printer::scenario(
            &Scenario { random, ..Scenario::of_case(&tick) },
            name,
            "",
        ));
        if let Some(evidence) = outcome.evidence() {
            finding.verdict = verdict(evidence);
            self.describe(finding, file, evidence.clone());
        }
    }

    /// The tick in which `game` failed, under `rule spawn`. That needs the engine's whole board.
    fn last_tick(&self, game: &Scenario, seen: &Evidence) -> Option<Case> {
        let whole =
            Case { setup: game.setup.pinned(None)?, steps: seen.log.as_ref()?.steps.clone() };
        let last = whole.after(whole.steps.iter().rposition(|it| it.action.is_tick())?)?;
        let (mut setup, mut action) = (last.setup, last.steps[0].action.clone());
        let fitted =
            fit(game, self.tester.table, Orientation::default(), self.tester.interpreter.limits);
        if let Some(placement) = &fitted.ok()?.placement {
            (setup, action) = (setup.transformed(placement)?, placement.action(&action)?);
        }
        Some(Case::new(setup.with_chance(Chance { spawns: true, ..Chance::default() }), [action]))
    }

    pub(super) fn describe(&self, finding: &mut Finding, file: File, evidence: Evidence) {
        let failure = &evidence.failures[0];
        let sentence = wording::sentence(&file.source, &evidence, failure);
        let (expected, actual) = wording::expected_and_actual(&evidence, failure);
        finding.counterexample = Some(Counterexample {
            expected: expected.unwrap_or_else(|| file.source[failure.span].to_owned()),
            actual: actual.unwrap_or_else(|| sentence.clone()),
            path: self.path.to_owned(),
            scenario: file.source.text().to_owned(),
            replay: Replay::Engine { file: Box::new(file), evidence: Box::new(evidence) },
        });
        finding.message = Some(match finding.verdict {
            Judgement::Unstable => {
                format!("two runs of the same game differ; in one of them: {sentence}")
            }
            _ => sentence,
        });
    }
}

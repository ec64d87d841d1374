//! The scenario that is saved for a fault of an engine.

use crate::capabilities::Tester;
use crate::check::{File, Random, Scenario};
use crate::engine::Case;
use crate::games;
use crate::interpreter::{Evidence, Interpreter, Outcome};
use crate::model::{Chance, Judgement};
use crate::search::failed_game::last_tick;
use crate::search::finding::{Counterexample, Replay};
use crate::search::{Finding, SAVED, random};
use crate::syntax::Source;
use crate::{printer, wording};

/// How many boards before the failure a report can replay.
const FRAMES: usize = 50;
const NEEDS_BOTH: &str = "The saved scenario does not fail on your engine alone. No check can say that the other engine\n\
    breaks, or does not give a reading. To see the failure again, play it with `--against`.";

pub(super) fn verdict(evidence: &Evidence) -> Judgement {
    evidence.engine_error.as_ref().map_or(Judgement::WrongAnswer, |error| error.verdict())
}

fn is_of_spawn(evidence: &Evidence) -> bool {
    evidence.engine_error.as_ref().is_some_and(|error| error.is_of_spawn)
}

/// Plays scenarios as `scn run` will, once they are saved at `path`.
pub(super) struct Saver<'a> {
    pub tester: Tester<'a>,
    pub path: String,
}

impl Saver<'_> {
    /// The file that holds `text`, and the outcome of its scenario on the engine alone, in a
    /// fresh process.
    pub(super) fn play(&self, text: &str) -> (File, Outcome) {
        let file = games::check(self.path.clone(), None, Source::new([SAVED, text].concat()));
        assert!(file.is_valid(), "scn writes valid scenarios");
        let interpreter = Interpreter { reference: None, ..self.tester.interpreter };
        let tester = Tester { interpreter, gives_hints: true, frames: FRAMES, ..self.tester };
        let scenario = &file.scenarios[0];
        let outcome = tester.alone(scenario, |tester| random::verdict(tester, scenario));
        (file, outcome)
    }

    /// Plays the scenario with this `text` by itself, and adds its failure to the finding. If it
    /// passes once, the engine is unstable. If it never fails, the finding reports what was `seen`.
    pub(super) fn add(&self, finding: &mut Finding, text: &str, seen: &Evidence) {
        const TRIES: usize = 10;
        for _ in 0..TRIES {
            let (file, outcome) = self.play(text);
            if let Some(evidence) = outcome.evidence() {
                // A spawn that is wrong only now and then may have come back by chance.
                if is_of_spawn(evidence)
                    && (0..TRIES).any(|_| self.play(text).1.evidence().is_none())
                {
                    finding.verdict = Judgement::Unstable;
                }
                return self.describe(finding, file, evidence.clone());
            }
            // The failure needs both engines if only the second one broke, or if one leaves out a reading.
            if self.tester.interpreter.reference.is_some_and(|it| it.is_users())
                && let Some(evidence) = self.tester.play(&file.scenarios[0]).evidence()
            {
                let mut evidence = evidence.clone();
                evidence
                    .attachments
                    .push(("this failure needs both engines".to_owned(), NEEDS_BOTH.to_owned()));
                return self.describe(finding, file, evidence);
            }
            finding.verdict = Judgement::Unstable;
        }
        let what = wording::gist(seen);
        finding.message = Some(format!(
            "a game failed, but it passes in a fresh process, so no scenario was saved. The failure depends on an \
             earlier game or on chance: make `start` reset all of the engine's state. In that game: {what}"
        ));
    }

    /// A wrong spawn that comes only now and then does not make an engine unstable. This plays the
    /// tick in which it was `seen` with many seeds. If the fault comes back, that is the counterexample.
    pub(super) fn retry_spawn(
        &self,
        finding: &mut Finding,
        game: &Scenario,
        seen: &Evidence,
        name: &str,
    ) {
        /// With this many, a spawn that is wrong on only one cell almost surely comes back.
        const CASES_FOR_A_CELL: u64 = 20;

        if finding.verdict != Judgement::Unstable || !is_of_spawn(seen) {
            return;
        }
        let Some(tick) = self.spawning_tick(game, seen) else { return };
        let cases = CASES_FOR_A_CELL * tick.setup.size().area() as u64;
        let random = Some(Box::new(Random { cases, ..Random::default() }));
        let scenario = Scenario { random, ..Scenario::of_case(&tick) };
        let (file, outcome) = self.play(&printer::scenario(&scenario, name, ""));
        if let Some(evidence) = outcome.evidence() {
            finding.verdict = verdict(evidence);
            self.describe(finding, file, evidence.clone());
        }
    }

    /// The tick in which `game` failed, under `rule spawn`. That needs the engine's whole board.
    fn spawning_tick(&self, game: &Scenario, seen: &Evidence) -> Option<Case> {
        let steps = seen.log.as_ref()?.steps.clone();
        let last = last_tick(&Case { setup: game.setup.pinned(None)?, steps })?;
        let Case { setup, steps } = self.tester.on_engines_board(last, game)?;
        let spawning = setup.with_chance(Chance { spawns: true, ..Chance::default() });
        Some(Case::new(spawning, [steps[0].action.clone()]))
    }

    pub(super) fn describe(&self, finding: &mut Finding, file: File, evidence: Evidence) {
        let failure = &evidence.failures[0];
        let sentence = wording::sentence(&file.source, &evidence, failure);
        let (expected, actual) = wording::expected_and_actual(&evidence, failure);
        finding.counterexample = Some(Counterexample {
            expected: expected.unwrap_or_else(|| file.source[failure.span].to_owned()),
            actual: actual.unwrap_or_else(|| sentence.clone()),
            path: self.path.clone(),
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

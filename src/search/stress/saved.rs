//! The scenario that is saved for a fault of an engine.

use crate::capabilities::Tester;
use crate::games;
use crate::interpreter::{Evidence, Interpreter, Outcome};
use crate::model::Judgement;
use crate::search::finding::{Counterexample, Replay};
use crate::search::{Finding, SAVED, random};
use crate::syntax::Source;
use crate::{check::File, wording};

pub(super) fn verdict(evidence: &Evidence) -> Judgement {
    evidence.engine_error.as_ref().map_or(Judgement::WrongAnswer, |error| error.verdict())
}

/// Plays scenarios as `scn run` will, once they are saved at `path`.
pub(super) struct Saver<'a> {
    pub tester: Tester<'a>,
    pub path: &'a str,
}

impl Saver<'_> {
    /// The file that holds `text`, and the outcome of its scenario on the engine alone.
    pub(super) fn play(&self, text: &str) -> (File, Outcome) {
        let file = games::check(self.path.to_owned(), None, Source::new([SAVED, text].concat()));
        assert!(file.is_valid(), "scn writes valid scenarios");
        let interpreter = Interpreter { reference: None, ..self.tester.interpreter };
        let alone = Tester { interpreter, gives_hints: true, ..self.tester };
        let outcome = random::verdict(&alone, &file.scenarios[0]);
        (file, outcome)
    }

    /// Adds the scenario with this `text` to the finding, as it fails by itself. If it does not, the
    /// engine is unstable, and the failure that was `seen` before is shown.
    pub(super) fn add(&self, finding: &mut Finding, text: &str, seen: &Evidence) {
        const TRIES: usize = 4;
        let mut played = self.play(text);
        for _ in 1..TRIES {
            if played.1.evidence().is_none() {
                finding.verdict = Judgement::Unstable;
                played = self.play(text);
            }
        }
        let (file, outcome) = played;
        let evidence = outcome.evidence().cloned().unwrap_or_else(|| {
            let (mut evidence, head) = (seen.clone(), file.scenarios[0].head);
            evidence.failures.iter_mut().for_each(|failure| failure.span = head);
            let frames = evidence.now.iter_mut().chain(&mut evidence.history);
            frames.for_each(|frame| frame.step = frame.step.map(|_| head));
            evidence
        });
        self.describe(finding, file, evidence);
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

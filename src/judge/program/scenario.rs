//! Tests a program against a scenario.

use super::executable::TestError;
use super::{Program, ProgramRun, output};
use crate::check::Scenario;
use crate::excerpt::{self, attachments};
use crate::interpreter::{Outcome, SkipCause, check_answer};
use crate::judge::cases;
use crate::model::EngineError;
use crate::text::{is_space, quote};

impl Program {
    pub(crate) fn test(&self, scenario: &Scenario) -> Result<Outcome, TestError> {
        let case = match cases::input_for_program(scenario) {
            Ok(input) => input,
            Err(reason) => return Ok(Outcome::Skipped(reason, SkipCause::Unplayable)),
        };
        let input = case.text();
        let ProgramRun { output, stderr, run_error } = self.run(&input, None)?;
        let mut printed = ("standard output", String::new());
        let answer = match (run_error, output::answer(&output)) {
            (None, Some(answer)) => Ok(answer),
            (Some(run_error), _) => {
                printed.1 = excerpt::both_ends(&output);
                Err(self.with_line_of_crash(run_error.message, &input))
            }
            (None, None) if output.is_empty() => {
                Err("wrong answer: the program printed nothing".to_owned())
            }
            (None, None) => {
                let expected = cases::Expected::of(scenario, &case);
                let expected = expected.map_err(|why| TestError::Other(why.to_string()))?.answer;
                let diff = output::diff(&expected.to_string(), &output);
                printed = ("standard output (- expected, + printed)", diff);
                let what = match output.lines().count() {
                    1 if output.starts_with(is_space) => "a space first".to_owned(),
                    1 => quote(&output),
                    lines => format!("{lines} lines"),
                };
                Err(format!("wrong answer: the program printed {what}, not the answer alone"))
            }
        };

        let mut outcome = check_answer(scenario, answer.map_err(EngineError::broken));
        if let Some(evidence) = outcome.evidence_mut() {
            let input = ("standard input", excerpt::both_ends(&input));
            evidence.attachments = attachments([input, printed, ("standard error", stderr)]);
        }
        Ok(outcome)
    }
}

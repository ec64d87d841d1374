//! Tries a program on the cases: for its verdict, its verdict without any obstacle, and the cause.

use std::sync::OnceLock;

use parking_lot::Mutex;

use super::condition::{self, Subject};
use super::obstacles::Obstacles;
use super::plain_facts;
use crate::excerpt;
use crate::judge::inputs::JudgeInputs;
use crate::judge::program::{Program, ProgramRun, output};
use crate::model::Judgement;
use crate::powers::judge::Input;
use crate::search::finding::{Apart, Counterexample, Replay};
use crate::search::{
    self, Attempt, Effort, Failed, FailingCase, Finding, InputSpace, Investigation, NotJudged,
    SAVED,
};
use crate::text::quote;

pub(super) struct Trial<'a> {
    pub problem: &'a JudgeInputs,
    pub program: Program,
    pub subject: String,
    /// Where a counterexample is to be saved.
    pub save_as: &'a str,
    pub effort: Effort<'a>,
    /// The reason for the first run that could not be started.
    pub missed_run: OnceLock<String>,
}

type Cases = search::Cases<JudgeInputs, ProgramRun>;

impl Trial<'_> {
    pub(super) fn judge(self) -> Result<Finding, NotJudged> {
        let finding = self.find()?;
        Ok(Finding { missed_run: self.missed_run.into_inner(), ..finding })
    }

    /// Tries the cases as the judge would, and again for each obstacle that is worked around.
    fn find(&self) -> Result<Finding, NotJudged> {
        let (none, mut obstacles) = (Obstacles::default(), Obstacles::default());
        let strict = self.search(&none, |search| search.try_cases())?;
        let mut lenient = None;
        while let Some(failing) = &lenient.as_ref().unwrap_or(&strict).failing
            && obstacles.add_from(&failing.failure.detail, &self.problem.right(&failing.input))
        {
            lenient = Some(self.search(&obstacles, |search| search.try_cases())?);
        }
        let (Some(lenient), Some(first)) = (lenient, &strict.failing) else {
            return Ok(self.explain(&none, strict));
        };
        // A file outside the folder of the run can't be supplied.
        let is_missed = |it: &FailingCase<_, ProgramRun>| {
            it.failure.detail.run_error.as_ref().is_some_and(|it| it.missing_file.is_some())
        };
        if lenient.failing.as_ref().is_some_and(is_missed) {
            return Ok(Finding { obstacles: obstacles.found, ..self.shrink(&none, strict) });
        }
        let (verdict, cases) = (first.failure.verdict, strict.passed.len() + 1);
        let message = first.failure.detail.run_error.as_ref().map(|it| it.message.clone());
        let mut finding = self.explain(&obstacles, lenient);
        let apart = Apart::taken_from(&mut finding);
        if apart.verdict == Judgement::Passed {
            finding = self.shrink(&none, strict);
        }
        Ok(Finding {
            verdict,
            cases,
            message,
            obstacles: obstacles.found,
            apart: Some(apart),
            ..finding
        })
    }

    fn attempt(
        &self,
        obstacles: &Obstacles,
        input: &Input,
    ) -> Attempt<Failed<JudgeInputs, ProgramRun>> {
        let ran = match self.program.run(&input.text(), obstacles.file()) {
            Ok(ran) => ran,
            Err(why) => {
                return Attempt::Aborted(self.missed_run.get_or_init(|| why.to_string()).clone());
            }
        };
        let answer = obstacles.answer(&ran.output).to_owned();
        let (verdict, behaviour) = match ran.run_error.as_ref().map(|error| error.kind) {
            // On a larger input the debug lines alone may exceed the limit.
            Some(Judgement::OutputLimit) if obstacles.has_extra_output() => {
                return Attempt::Skipped(String::new());
            }
            Some(verdict) => (verdict, String::new()),
            None if answer == self.problem.right(input) => return Attempt::Passed,
            None => (Judgement::WrongAnswer, answer),
        };
        Attempt::Failed(Failed { verdict, behaviour, detail: ran })
    }

    fn search<T>(
        &self,
        obstacles: &Obstacles,
        work: impl FnOnce(Investigation<'_, JudgeInputs, ProgramRun>) -> T,
    ) -> T {
        let attempt = |input: &Input| self.attempt(obstacles, input);
        work(Investigation { space: self.problem, effort: self.effort, attempt: &attempt })
    }

    /// Shrinks the failing case. If no known mistake fits, it searches for a condition, and then
    /// for plain facts.
    fn explain(&self, obstacles: &Obstacles, cases: Cases) -> Finding {
        let passed = cases.passed.clone();
        let failed = passed.len() + cases.skipped;
        let mut finding = self.shrink(obstacles, cases);
        let (problem, verdict) = (self.problem, finding.verdict);
        let example = finding.counterexample.as_ref().filter(|_| verdict != Judgement::Unstable);
        let Some(Replay::Program { input, answer, .. }) = example.map(|it| &it.replay) else {
            return finding;
        };
        let wrong_answers = Mutex::new(Vec::new());
        let run = |input: &Input| match self.effort.lock.shared(|| self.attempt(obstacles, input)) {
            Attempt::Passed => Some(Judgement::Passed),
            other => other.failure().map(|failed| {
                let printed = output::answer(&failed.behaviour).map(|it| (input.clone(), it));
                wrong_answers.lock().extend(printed);
                failed.verdict
            }),
        };
        let subject = Subject { problem, run: &run, verdict };
        if finding.mistake.is_none() {
            finding.condition = condition::find(subject, &passed, failed, input);
        }
        finding.facts.extend(plain_facts::larger_boards(subject, input, failed..self.effort.cases));
        if finding.mistake.is_none() && finding.condition.is_none() && !verdict.depends_on_load() {
            finding.facts.extend(plain_facts::failed_samples(subject));
            let wrong_answers = wrong_answers.lock();
            if let Some(printed) = *answer {
                let all = wrong_answers.iter().cloned().chain([(input.clone(), printed)]);
                finding.facts.extend(plain_facts::direction(problem, all));
                finding.facts.extend(input.why_impossible(printed));
            }
        }
        finding
    }

    /// Shrinks the failing case, if there is one, and makes it the counterexample of a finding.
    fn shrink(&self, obstacles: &Obstacles, cases: Cases) -> Finding {
        let (mut finding, failing) = self.search(obstacles, |it| it.conclude(&self.subject, cases));
        let Some(FailingCase { input, failure, contradiction }) = failing else { return finding };
        let (ran, expected) = (failure.detail, self.problem.right(&input));
        finding.message = match contradiction {
            Some(again) => Some(format!(
                "two runs on the same input differ: first {}, then {}",
                summary(&ran),
                again.failure().map_or_else(|| quote(&expected), |it| summary(&it.detail))
            )),
            None => ran.run_error.map(|run_error| run_error.message),
        };
        let name = finding.mistake.map_or(finding.verdict.name(), |mistake| mistake.name);
        let scenario = self.problem.scenario(&format!("{}: {name}", self.subject), &input);
        let (depth, answer) = (self.problem.depth, output::answer(&failure.behaviour));
        finding.counterexample = Some(Counterexample {
            expected,
            actual: excerpt::both_ends(&ran.output),
            path: self.save_as.to_owned(),
            scenario: SAVED.to_owned() + &scenario,
            replay: Replay::Program { input, depth, answer, stderr: ran.stderr },
        });
        finding
    }
}

fn summary(ran: &ProgramRun) -> String {
    ran.run_error.as_ref().map_or_else(|| quote(&ran.output), |error| error.kind.to_string())
}

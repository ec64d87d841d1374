//! The inputs of a judge's problem, and the search for one on which a solution is wrong.

mod checked_runs;

use std::sync::OnceLock;

use super::finding::{Counterexample, Replay};
use super::plan::Plan;
use super::search::{Attempt, FailingCase, NoAttempt, Search};
use super::{Effort, Finding, InputSpace, Judgement, Mistake, NotJudged, SAVED, Weight};
use crate::check::Game;
use crate::excerpt;
use crate::judge::cases;
use crate::judge::program::{BuildError, Program, ProgramRun};
use crate::model::judge::{Input, Judge};
use crate::model::{Budget, Limits, Reading, ReadingKind};
use crate::text::quote;

pub(crate) struct JudgeInputs {
    mistakes: Vec<&'static Mistake>,
    /// None for as many moves as the judge allows.
    depth: Option<u32>,
    plan: Plan,
    /// The first cases, which a whole class shares.
    made: Vec<OnceLock<Input>>,
}

impl JudgeInputs {
    pub(crate) fn new(
        game: &dyn Game,
        judge: &'static dyn Judge,
        seed: u64,
        depth: Option<u32>,
    ) -> Self {
        const KEPT: usize = 4096;
        let depth = depth.filter(|_| depth != judge.depth());
        let (plan, made) = (Plan::new(judge, seed, depth), vec![OnceLock::new(); KEPT]);
        Self { mistakes: game.mistakes(), depth, plan, made }
    }

    fn answer(&self, input: &Input) -> u64 {
        let mut budget =
            Budget::new(Limits { time: std::time::Duration::MAX, ..Limits::default() });
        input.solve(self.depth, &mut budget).expect("a game within the judge's bounds is short")
    }

    /// Builds a solution and searches for an input on which it is wrong.
    pub(crate) fn judge(
        &self,
        subject: &str,
        build: impl FnOnce() -> Result<Program, BuildError>,
        path: &str,
        effort: Effort<'_>,
    ) -> Result<Finding, NotJudged> {
        let program = match effort.lock.shared(build) {
            Ok(program) => program,
            Err(BuildError::Impossible(why)) => return Err(NotJudged::Unrunnable(why)),
            Err(BuildError::Rejected(errors)) => {
                return Ok(Finding {
                    subject: subject.to_owned(),
                    verdict: Judgement::CompileError,
                    cases: 0,
                    skipped: 0,
                    message: Some(errors),
                    counterexample: None,
                    mistake: None,
                    warning: None,
                });
            }
        };
        let attempt = |input: &Input| {
            let ran = program.run(&input.text()).map_err(|it| NoAttempt::Fatal(it.to_string()))?;
            let (verdict, behaviour) = match &ran.run_error {
                Some(run_error) => (run_error.kind.into(), String::new()),
                None if ran.output == self.right(input) => (Judgement::Passed, ran.output.clone()),
                None => (Judgement::WrongAnswer, ran.output.clone()),
            };
            Ok(Attempt { verdict, behaviour, detail: ran })
        };
        let (mut finding, failing) =
            Search { space: self, effort, attempt: &attempt }.run(subject)?;
        if let Some(FailingCase { input, attempt, contradiction }) = failing {
            let ran = attempt.detail;
            finding.message = match contradiction {
                Some(again) => Some(format!(
                    "two runs on the same input differ: first {}, then {}",
                    summary(&ran),
                    summary(&again.detail)
                )),
                None => ran.run_error.map(|run_error| run_error.message),
            };
            let name = finding.mistake.map_or(finding.verdict.name(), |mistake| mistake.name);
            finding.counterexample = Some(Counterexample {
                expected: self.right(&input),
                actual: excerpt::both_ends(&ran.output),
                path: path.to_owned(),
                scenario: SAVED.to_owned() + &self.scenario(&format!("{subject}: {name}"), &input),
                replay: Replay::Program { input, depth: self.depth, stderr: ran.stderr },
            });
        }
        Ok(finding)
    }

    pub(super) fn scenario(&self, name: &str, input: &Input) -> String {
        let game = input.game();
        // `answer` always means as many moves as the judge allows.
        let search = game.each_reading().find(|(spec, _)| spec.kind == ReadingKind::Search);
        let deeper =
            search.zip(self.depth).map(|((_, it), moves)| game.spell(Reading { moves, ..it }));
        cases::scenario(
            name,
            &**input,
            deeper.as_deref().unwrap_or("answer"),
            Some(self.answer(input)),
        )
    }
}

fn summary(ran: &ProgramRun) -> String {
    ran.run_error
        .as_ref()
        .map_or_else(|| quote(&ran.output), |run_error| run_error.kind.to_string())
}

impl InputSpace for JudgeInputs {
    type Input = Input;
    /// What it printed.
    type Behaviour = String;

    fn mistakes(&self) -> Vec<&'static Mistake> {
        self.mistakes.clone()
    }

    fn case(&self, index: usize) -> Input {
        let make = || self.plan.case(index);
        self.made.get(index).map_or_else(make, |made| made.get_or_init(make).clone())
    }

    fn weight(&self, input: &Input) -> Weight {
        input.weight()
    }

    fn is_quick(&self, input: &Input) -> bool {
        input.is_quick()
    }

    fn simpler(&self, input: &Input) -> Vec<Input> {
        input.simpler().into_iter().filter(|input| input.check_bounds().is_ok()).collect()
    }

    fn right(&self, input: &Input) -> String {
        self.answer(input).to_string()
    }

    fn predict(&self, mistake: &Mistake, input: &Input) -> Option<String> {
        input.wrong_answer(mistake, self.depth).map(|answer| answer.to_string())
    }
}

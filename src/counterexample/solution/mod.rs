//! Judges one solution: which builds of it are made, and what each is used for.
//!
//! A [`trial`] of one build gives the verdict. It looks past [`obstacles`], and for a [`condition`]
//! where no mistake is named. C and C++ are first tried as a build with guards, which is all that
//! most of them need. If that is stopped, the usual build decides, and [`checked_runs`] say why.

mod checked_runs;
mod condition;
mod obstacles;
mod trial;

use std::path::Path;

use super::judge_inputs::JudgeInputs;
use super::{Effort, Finding, Judgement, NotJudged};
use crate::judge::program::{BuildError, CheckedBuild, Limits, Program, Toolchains};
use crate::model::judge::Input;
use trial::Trial;

pub(crate) struct Submission<'a> {
    pub problem: &'a JudgeInputs,
    pub source: &'a Path,
    pub toolchains: &'a Toolchains,
    pub limits: Limits,
    /// Where its counterexample is to be saved.
    pub save_as: &'a str,
    pub effort: Effort<'a>,
}

/// The build with guards gave no verdict that counts.
#[derive(Default)]
struct Undecided {
    stopped_on: Option<Input>,
}

impl Submission<'_> {
    pub(crate) fn judge(&self) -> Result<Finding, NotJudged> {
        let Undecided { stopped_on } = match self.judge_with_guards() {
            Ok(finding) => return Ok(finding),
            Err(undecided) => undecided,
        };
        let Self { problem, source, toolchains, limits, effort, .. } = *self;
        let (finding, checked) = std::thread::scope(|scope| {
            let checked = scope
                .spawn(|| effort.lock.shared(|| CheckedBuild::new(source, toolchains, limits)));
            let finding = self.judge_usual_build();
            (finding, checked.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        let mut finding = finding?;
        if let Some(checked) = checked {
            checked_runs::add_to(&mut finding, &checked, problem, stopped_on, effort.lock);
        }
        Ok(finding)
    }

    /// Guards change no answer, but they do stop a program, and make it slower.
    fn judge_with_guards(&self) -> Result<Finding, Undecided> {
        let build = || Program::with_guards(self.source, self.toolchains, self.limits);
        let trial = self.trial(self.effort.lock.shared(build).ok_or_else(Undecided::default)?);
        let cases = trial.try_cases().map_err(|_| Undecided::default())?;
        if let Some(input) = cases.stopped_on() {
            return Err(Undecided { stopped_on: Some(input.clone()) });
        }
        let finding = trial.conclude(cases);
        match finding.of_counterexample().0 {
            Judgement::Unstable => Err(Undecided::default()),
            _ => Ok(finding),
        }
    }

    fn judge_usual_build(&self) -> Result<Finding, NotJudged> {
        let build = || Program::build(self.source, self.toolchains, self.limits);
        match self.effort.lock.shared(build) {
            Ok(program) => {
                let trial = self.trial(program);
                Ok(trial.conclude(trial.try_cases()?))
            }
            Err(BuildError::Impossible(why)) => Err(NotJudged::Unrunnable(why)),
            Err(BuildError::Rejected(errors)) => Ok(Finding {
                message: Some(errors),
                ..Finding::new(&self.source.display().to_string(), Judgement::CompileError)
            }),
        }
    }

    fn trial(&self, program: Program) -> Trial<'_> {
        let Self { problem, source, save_as, effort, .. } = *self;
        Trial { problem, program, subject: source.display().to_string(), save_as, effort }
    }
}

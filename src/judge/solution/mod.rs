//! Judges one solution: which builds of it are made, and what each is used for.
//!
//! A [`trial`] of one build gives the verdict. It looks past [`obstacles`], and for a [`condition`]
//! where no mistake is named. C and C++ get a second build beside it, for [`checked_runs`].

mod checked_runs;
mod condition;
mod obstacles;
mod trial;

use std::path::Path;
use std::sync::OnceLock;

use crate::judge::inputs::JudgeInputs;
use crate::judge::program::{BuildError, CheckedBuild, Limits, Program, Toolchains};
use crate::search::{Effort, Finding, Judgement, NotJudged};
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

impl Submission<'_> {
    pub(crate) fn judge(&self) -> Result<Finding, NotJudged> {
        let Self { problem, source, toolchains, limits, effort, .. } = *self;
        let (finding, checked) = std::thread::scope(|scope| {
            let checked = scope
                .spawn(|| effort.lock.shared(|| CheckedBuild::new(source, toolchains, limits)));
            let finding = self.judge_usual_build();
            (finding, checked.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        let mut finding = finding?;
        if let Some(checked) = checked {
            checked_runs::add_to(&mut finding, &checked, problem, effort.lock);
        }
        Ok(finding)
    }

    fn judge_usual_build(&self) -> Result<Finding, NotJudged> {
        let build = || Program::build(self.source, self.toolchains, self.limits);
        match self.effort.lock.shared(build) {
            Ok(program) => self.trial(program).judge(),
            Err(BuildError::Impossible(why)) => Err(NotJudged::Unrunnable(why)),
            Err(BuildError::Rejected(errors)) => Ok(Finding {
                message: Some(errors),
                ..Finding::new(&self.source.display().to_string(), Judgement::CompileError)
            }),
        }
    }

    fn trial(&self, program: Program) -> Trial<'_> {
        let Self { problem, source, save_as, effort, .. } = *self;
        let subject = source.display().to_string();
        Trial { problem, program, subject, save_as, effort, missed_run: OnceLock::new() }
    }
}

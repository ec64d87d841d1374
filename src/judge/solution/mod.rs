//! Judges one solution.
//!
//! A [`trial`] of the usual build gives the verdict. It works around [`obstacles`], and searches for
//! a [`condition`] if no known mistake fits. C and C++ get a second build, for [`checked_runs`].

mod checked_runs;
mod condition;
mod obstacles;
mod trial;

use std::path::Path;
use std::sync::OnceLock;

use crate::judge::inputs::JudgeInputs;
use crate::judge::program::{BuildError, CheckedBuild, Limits, Program, Toolchains};
use crate::model::Judgement;
use crate::search::{Effort, Finding, NotJudged};
use trial::Trial;

pub(crate) struct Submission<'a> {
    pub problem: &'a JudgeInputs,
    pub source: &'a Path,
    pub toolchains: &'a Toolchains,
    pub limits: Limits,
    /// Where a counterexample is to be saved.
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
        let Self { problem, source, toolchains, limits, save_as, effort } = *self;
        let subject = source.display().to_string();
        match effort.lock.shared(|| Program::build(source, toolchains, limits)) {
            Ok(program) => {
                Trial { problem, program, subject, save_as, effort, missed_run: OnceLock::new() }
                    .judge()
            }
            Err(BuildError::Impossible(why)) => Err(NotJudged::Unrunnable(why)),
            Err(BuildError::Rejected(errors)) => Ok(Finding {
                message: Some(errors),
                ..Finding::new(&subject, Judgement::CompileError)
            }),
        }
    }
}

//! Judges one solution.
//!
//! A [`trial`] of the usual build gives the verdict. It works around [`obstacles`], and searches for
//! a [`condition`] if no known mistake fits. C and C++ get a second build, for [`checked_runs`].

mod checked_runs;
mod condition;
mod obstacles;
mod plain_facts;
mod trial;

use std::sync::OnceLock;

use crate::judge::inputs::JudgeInputs;
use crate::judge::program::{BuildError, CheckedBuild, Limits, Program, SourceFile, Toolchains};
use crate::model::Judgement;
use crate::search::finding::{Apart, Obstacle, Replay};
use crate::search::{Effort, Finding, NotJudged};
use trial::Trial;

pub(crate) struct Submission<'a> {
    pub problem: &'a JudgeInputs,
    pub source: &'a SourceFile,
    pub toolchains: &'a Toolchains,
    pub limits: Limits,
    /// Where a counterexample is to be saved.
    pub save_as: &'a str,
    pub effort: Effort<'a>,
}

impl Submission<'_> {
    pub(crate) fn judge(&self) -> Result<Finding, NotJudged> {
        let mut judged = self.judge_past_edits();
        if self.limits.sandbox {
            mention_sandbox(&mut judged);
        }
        judged
    }

    /// If only a change to the source removes an obstacle, a changed copy is judged too.
    fn judge_past_edits(&self) -> Result<Finding, NotJudged> {
        let mut finding = self.judge_copy()?;
        let Some((obstacle, edits)) = obstacles::in_source(&finding, self.source) else {
            return Ok(finding);
        };
        let edits = [&self.source.edits[..], &edits].concat();
        let source = &SourceFile { edits, ..self.source.clone() };
        let mut behind = Submission { source, ..*self }.judge_past_edits()?;
        let is_stuck = behind.apart.is_none() && !behind.obstacles.is_empty();
        if is_stuck || behind.last_verdict() == Judgement::CompileError {
            let is_named =
                |name: &str| finding.message.iter().any(|it| it.contains(&format!("{name}: ")));
            if matches!(obstacle, Obstacle::Header(name) if is_named(name)) {
                finding.obstacles.push(obstacle);
            }
            return Ok(finding);
        }
        let apart = behind.apart.take().unwrap_or_else(|| Apart::taken_from(&mut behind));
        if apart.verdict == Judgement::Passed {
            behind.counterexample = finding.counterexample;
        }
        behind.obstacles.insert(0, obstacle);
        let Finding { verdict, cases, message, .. } = finding;
        Ok(Finding { verdict, cases, message, apart: Some(apart), ..behind })
    }

    fn judge_copy(&self) -> Result<Finding, NotJudged> {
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
        let subject = source.shown.display().to_string();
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

/// Adds a note if a failure looks like one that the sandbox causes.
fn mention_sandbox(judged: &mut Result<Finding, NotJudged>) {
    const NOTE: &str = "The sandbox may have caused this; `--no-sandbox` turns it off.";
    const SIGNS: &str = "permission denied,not permitted,accessdenied,no module named,\
        cannot find module,shared object,command not found";
    let shows = |text: &str| SIGNS.split(',').any(|it| text.to_lowercase().contains(it));
    match judged {
        Err(NotJudged::Unrunnable(why)) if shows(why) || why.contains("trivial program") => {
            *why += &format!("\n{NOTE}");
        }
        Ok(finding) => {
            let printed = finding.counterexample.iter().flat_map(|it| match &it.replay {
                Replay::Program { stderr, .. } => Some([&*it.actual, stderr]),
                Replay::Engine { .. } => None,
            });
            if printed.flatten().chain(finding.of_counterexample().1).any(shows) {
                finding.facts.insert(0, NOTE.to_owned());
            }
        }
        Err(_) => {}
    }
}

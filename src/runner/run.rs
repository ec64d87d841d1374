//! The results of a run. Every report, and the exit status, is made from this alone.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use super::{About, Case, Change, Recorded, Warning};
use crate::check::File;
use crate::interpreter::{Outcome, Status};
use crate::syntax::Diagnostic;
use crate::text::{all_of, count};

#[derive(Default)]
pub(crate) struct Run<'a> {
    /// None if nothing was to be played, or the flags or the settings were refused.
    pub about: Option<About>,
    /// Sorted by name.
    pub invalid: Vec<&'a File>,
    /// Sorted by file, and then in the order of the text.
    pub results: Vec<Tested<'a>>,
    pub has_baseline: bool,
    /// The scenarios that passed in the baseline and no longer exist. They fail the run.
    pub gone: Vec<Recorded>,
    /// Under `--allow-gone`, those scenarios are listed here instead.
    pub gone_on_purpose: Vec<Recorded>,
    /// What is wrong with the run as a whole.
    pub problems: Vec<Problem>,
    /// Every warning, whatever its source. Reports list them, and `--strict` refuses them.
    pub warnings: Vec<Warning<'a>>,
    pub elapsed: Duration,
}

pub(crate) struct Tested<'a> {
    pub case: Case<'a>,
    pub outcome: Outcome,
    /// None if nothing changed, or there is no baseline.
    pub change: Option<Change>,
    /// Whether a report may advise `--update`. False if that has just run, or would leave the blanks
    /// alone.
    pub suggest_update: bool,
}

pub(crate) struct Problem {
    pub verdict: Verdict,
    pub message: String,
}

/// Ordered from best to worst, and numbered as the exit statuses. A run has the worst of its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    /// All that was asked for holds.
    Success = 0,
    /// A check failed.
    Failure = 1,
    /// The run can't be trusted.
    Trouble = 2,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Summary {
    /// Includes the scenarios that failed as their `xfail` said.
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
    /// Invalid files, and scenarios that ended in an error.
    pub errors: usize,
}

impl<'a> Tested<'a> {
    pub(crate) fn new(case: Case<'a>, outcome: Outcome) -> Self {
        Self { case, outcome, change: None, suggest_update: case.scenario.xfail.is_none() }
    }

    pub(crate) fn verdict(&self) -> Verdict {
        match (self.outcome.status(), self.change) {
            (Status::Error, _) => Verdict::Trouble,
            (_, Some(Change::Known)) => Verdict::Success,
            (Status::Failed, _) | (_, Some(Change::NewlySkipped)) => Verdict::Failure,
            _ => Verdict::Success,
        }
    }

    pub(crate) fn ran(&self) -> bool {
        self.outcome.status() != Status::Skipped
    }

    /// The warning for a random scenario that passed without playing a tick, or without some step.
    pub(crate) fn warning(&self) -> Option<Warning<'a>> {
        let Case { file, scenario } = self.case;
        let (Outcome::Played(counts), Some(random)) = (&self.outcome, &scenario.random) else {
            return None;
        };
        let (message, advice) = match (counts.dead_directions(), counts.never_listed()) {
            _ if random.needs_a_tick && counts.ticks == 0 => (
                "no tick was played in any case of this random scenario".to_owned(),
                "add `play`, or start from a game that is not over and has not reached its `until`",
            ),
            (dead, _) if !dead.is_empty() => (
                format!("the engine refused {} each time that `play` drew it", all_of(dead)),
                "if that is right, name the steps to draw, as in `play 50 of move left, move right`",
            ),
            (_, unlisted) if !unlisted.is_empty() => (
                format!(
                    "the engine never listed {} as legal, so `play` never drew it",
                    all_of(unlisted)
                ),
                "if that is right, take it out of the list after `of`",
            ),
            _ => return None,
        };
        let warning = Diagnostic::new(scenario.place(), message).advise(advice);
        Some(Warning::InFile(file, Cow::Owned(warning)))
    }
}

impl Problem {
    pub(crate) fn trouble(message: impl Into<String>) -> Self {
        Self { verdict: Verdict::Trouble, message: message.into() }
    }

    pub(crate) fn failure(message: String) -> Self {
        Self { verdict: Verdict::Failure, message }
    }
}

impl<'a> Run<'a> {
    /// What `--strict` does. Call it once all warnings are in.
    pub(crate) fn refuse_warnings(&mut self) {
        if !self.warnings.is_empty() {
            let warnings = count(self.warnings.len(), "warning");
            self.problems.push(Problem::trouble(format!("{warnings}, and `--strict` allows none")));
        }
    }

    pub(crate) fn verdict(&self) -> Verdict {
        let invalid = self.invalid.first().map(|_| Verdict::Trouble);
        let gone = self.gone.first().map(|_| Verdict::Failure);
        let problems = self.problems.iter().map(|problem| problem.verdict);
        let results = self.results.iter().map(Tested::verdict);
        results.chain(problems).chain(invalid).chain(gone).max().unwrap_or(Verdict::Success)
    }

    pub(crate) fn summary(&self) -> Summary {
        let mut summary = Summary { errors: self.invalid.len(), ..Summary::default() };
        for tested in &self.results {
            *match tested.outcome.status() {
                Status::Passed | Status::XFailed => &mut summary.passed,
                Status::Failed => &mut summary.failed,
                Status::Skipped => &mut summary.skipped,
                Status::Error => &mut summary.errors,
            } += 1;
        }
        summary
    }

    pub(crate) fn changed(&self, change: Change) -> impl Iterator<Item = &Tested<'a>> {
        self.results.iter().filter(move |tested| tested.change == Some(change))
    }

    /// The changes since the baseline in one line, if there is a baseline.
    pub(crate) fn changes(&self) -> Option<String> {
        let gone = self.has_baseline.then_some(self.gone.len() + self.gone_on_purpose.len())?;
        let [regressed, skipped, mended, known] =
            [Change::Regressed, Change::NewlySkipped, Change::Mended, Change::Known]
                .map(|change| self.changed(change).count());
        let known = count(known, "known failure");
        let xfailed = match self.changed(Change::NewlyXFailed).count() {
            0 => String::new(),
            xfailed => format!(", {xfailed} newly xfailed"),
        };
        Some(format!(
            "since the baseline: {regressed} regressed, {gone} gone, {skipped} newly skipped, {mended} mended, {known}{xfailed}"
        ))
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} passed, {} failed, {} skipped", self.passed, self.failed, self.skipped)?;
        if self.errors > 0 { write!(f, ", {}", count(self.errors, "error")) } else { Ok(()) }
    }
}

//! A run as a flat list of test cases, so that every format tells the same story: an item is red
//! exactly if it keeps the exit status from being 0.

use super::draw::{self, Screen, Severity};
use super::wording;
use crate::check::File;
use crate::interpreter::Outcome;
use crate::runner::{Case, Change, Problem, Recorded, Run, Tested, Verdict};

pub(crate) const GONE: &str = "passed in the baseline, and is gone (`--allow-gone` accepts that)";
pub(crate) const GONE_ON_PURPOSE: &str = "passed in the baseline, and is gone";

/// In the order in which a reader should learn of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    Error,
    Failed,
    /// Gone or newly skipped, which fails the run too.
    Missing,
    /// It failed in the baseline too.
    Known,
    Skipped,
    Passed,
}

impl Standing {
    pub(crate) fn is_red(self) -> bool {
        self <= Self::Missing
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Item<'a> {
    Problem(&'a Problem),
    Invalid(&'a File),
    Tested(&'a Tested<'a>),
    Gone(&'a Recorded),
}

/// Problems of the whole run come first, and the rest by file.
pub(crate) fn items<'a>(run: &'a Run<'a>) -> Vec<Item<'a>> {
    let gone = run.gone.iter().filter(|gone| !gone.allowed).flat_map(|gone| &gone.scenarios);
    let mut items: Vec<_> = run.problems.iter().map(Item::Problem).collect();
    items.extend(run.invalid.iter().map(|file| Item::Invalid(file)));
    items.extend(run.results.iter().map(Item::Tested).chain(gone.map(Item::Gone)));
    items.sort_by_key(|item| item.file());
    items
}

/// The red items, the most telling first.
pub(crate) fn red_items<'a>(run: &'a Run<'a>) -> Vec<Item<'a>> {
    let mut items = items(run);
    items.retain(|item| item.standing().is_red());
    items.sort_by_key(|item| item.standing());
    items
}

impl<'a> Item<'a> {
    pub(crate) fn file(self) -> Option<&'a str> {
        match self {
            Self::Problem(_) => None,
            Self::Invalid(file) => Some(&file.name),
            Self::Tested(tested) => Some(&tested.case.file.name),
            Self::Gone(recorded) => Some(&recorded.file),
        }
    }

    pub(crate) fn name(self) -> &'a str {
        match self {
            Self::Problem(_) => "the run",
            Self::Invalid(_) => "the file",
            Self::Tested(tested) => &tested.case.scenario.name,
            Self::Gone(recorded) => &recorded.name,
        }
    }

    pub(crate) fn id(self) -> String {
        match (self, self.file()) {
            (Self::Tested(_) | Self::Gone(_), Some(file)) => Case::id_of(file, self.name()),
            (_, file) => file.unwrap_or(self.name()).to_owned(),
        }
    }

    /// The line to look at first.
    pub(crate) fn line(self) -> Option<usize> {
        match self {
            Self::Problem(_) | Self::Gone(_) => None,
            Self::Invalid(file) => file
                .errors
                .iter()
                .find_map(|error| error.span)
                .map(|span| file.source.line_of(span)),
            Self::Tested(Tested { case, outcome, .. }) => {
                let failure = outcome.evidence().and_then(|evidence| evidence.failures.first());
                Some(
                    case.file
                        .source
                        .line_of(failure.map_or(case.scenario.place(), |failure| failure.span)),
                )
            }
        }
    }

    pub(crate) fn standing(self) -> Standing {
        match self {
            Self::Problem(Problem { verdict: Verdict::Trouble, .. }) | Self::Invalid(_) => {
                Standing::Error
            }
            Self::Problem(_) => Standing::Failed,
            Self::Gone(_) => Standing::Missing,
            Self::Tested(tested) => match (tested.verdict(), tested.change) {
                (Verdict::Trouble, _) => Standing::Error,
                (_, Some(Change::NewlySkipped)) => Standing::Missing,
                (_, Some(Change::Known)) => Standing::Known,
                (Verdict::Failure, _) => Standing::Failed,
                (Verdict::Success, _) if tested.ran() => Standing::Passed,
                (Verdict::Success, _) => Standing::Skipped,
            },
        }
    }

    /// Why it stands as it does, in one line. Empty for a pass.
    pub(crate) fn message(self) -> String {
        match self {
            Self::Problem(problem) => problem.message.clone(),
            Self::Invalid(file) => file.errors.first().map(ToString::to_string).unwrap_or_default(),
            Self::Gone(_) => GONE.to_owned(),
            Self::Tested(Tested { case, outcome, change }) => match outcome {
                Outcome::Passed | Outcome::XFailed(_) => String::new(),
                Outcome::Skipped(reason) if change.is_some() => {
                    format!("passed in the baseline, and is now skipped: {reason}")
                }
                Outcome::Skipped(reason) => reason.clone(),
                Outcome::Failed(evidence) | Outcome::Error(evidence) => {
                    let first = evidence.failures.first();
                    first
                        .map(|failure| wording::sentence(&case.file.source, evidence, failure))
                        .unwrap_or_default()
                }
            },
        }
    }

    /// What a terminal would show of it, as plain text that ends with a line end.
    pub(crate) fn details(self) -> String {
        let mut screen = Screen::new(false, Screen::USUAL_WIDTH);
        match self {
            Self::Invalid(file) => draw::diagnostics(&mut screen, file, Severity::Error),
            Self::Tested(Tested {
                case,
                outcome: Outcome::Failed(evidence) | Outcome::Error(evidence),
                ..
            }) => {
                draw::evidence(&mut screen, case, evidence);
            }
            _ => _ = screen.line(draw::Tone::Plain, &self.message()),
        }
        format!("{}\n", screen.take().trim_end())
    }
}

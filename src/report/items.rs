//! A run as a flat list of test cases, so that all formats agree. An item is red exactly if it
//! makes the exit status non-zero.

use super::draw::{self, Screen};
use crate::check::File;
use crate::interpreter::{Counts, Outcome};
use crate::runner::{Case, Change, Problem, Recorded, Run, Tested, Verdict};
use crate::syntax::Givens;
use crate::text::count;
use crate::wording;

const GONE: &str = "passed in the baseline, and is gone (`--allow-gone` accepts that)";
pub(crate) const GONE_ON_PURPOSE: &str = "passed in the baseline, and is gone";
pub(super) const TURNED: &str = "with the board turned clockwise to fit";

/// Ordered from the most urgent to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ItemStatus {
    Error,
    Failed,
    /// Gone or newly skipped, which fails the run too.
    Missing,
    /// It failed in the baseline too.
    Known,
    Skipped,
    Passed,
}

impl ItemStatus {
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
    let mut items: Vec<_> = run.problems.iter().map(Item::Problem).collect();
    items.extend(run.invalid.iter().map(|file| Item::Invalid(file)));
    items.extend(run.results.iter().map(Item::Tested).chain(run.gone.iter().map(Item::Gone)));
    items.sort_by_key(|item| item.file());
    items
}

/// The red items, the most urgent first.
pub(crate) fn red_items<'a>(run: &'a Run<'a>) -> Vec<Item<'a>> {
    let mut items = items(run);
    items.retain(|item| item.status().is_red());
    items.sort_by_key(|item| item.status());
    items
}

/// As in "12 scenarios in 0.05 s".
pub(super) fn duration(run: &Run<'_>) -> String {
    format!("{} in {:.2} s", count(run.results.len(), "scenario"), run.elapsed.as_secs_f64())
}

impl<'a> Item<'a> {
    pub(crate) fn is_mended(self) -> bool {
        matches!(self, Self::Tested(Tested { change: Some(Change::Mended), .. }))
    }

    /// The reason that an `xfail` scenario gives, if it did fail.
    pub(super) fn xfail(self) -> Option<&'a str> {
        let Self::Tested(Tested { case, outcome: Outcome::XFailed(_), .. }) = self else {
            return None;
        };
        case.scenario.xfail.as_ref().map(|(_, reason)| reason.as_str())
    }

    /// What a random scenario has played, if it passed. A failure says that in its details.
    pub(super) fn played(self) -> Option<&'a Counts> {
        let Self::Tested(tested) = self else { return None };
        tested.outcome.counts().filter(|_| self.status() == ItemStatus::Passed)
    }

    pub(super) fn is_turned(self) -> bool {
        matches!(self, Self::Tested(tested) if tested.outcome.is_turned())
    }

    /// A note on a pass: what its random games played, and whether its board was turned.
    pub(super) fn pass_note(self) -> Option<String> {
        let turned = self.is_turned().then(|| TURNED.to_owned());
        let parts = self.played().map(Counts::to_string).into_iter().chain(turned);
        parts.reduce(|played, turned| format!("{played}; {turned}"))
    }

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

    /// The line of its file to look at first.
    pub(crate) fn line(self) -> Option<usize> {
        match self {
            Self::Problem(_) | Self::Gone(_) => None,
            Self::Invalid(file) => {
                let own = |error| Givens::own_place_of(&file.source, error);
                Some(file.source.line_of(file.errors.iter().find_map(own)?))
            }
            Self::Tested(Tested { case, outcome, .. }) => {
                let failure = outcome.evidence().and_then(|evidence| evidence.failures.first());
                let span = failure.map_or(case.scenario.place(), |failure| failure.span);
                Some(case.scenario.givens.own_line(&case.file.source, span))
            }
        }
    }

    pub(crate) fn status(self) -> ItemStatus {
        match self {
            Self::Problem(Problem { verdict: Verdict::Trouble, .. }) | Self::Invalid(_) => {
                ItemStatus::Error
            }
            Self::Problem(_) => ItemStatus::Failed,
            Self::Gone(_) => ItemStatus::Missing,
            Self::Tested(tested) => match (tested.verdict(), tested.change) {
                (Verdict::Trouble, _) => ItemStatus::Error,
                (_, Some(Change::NewlySkipped)) => ItemStatus::Missing,
                (_, Some(Change::Known)) => ItemStatus::Known,
                (Verdict::Failure, _) => ItemStatus::Failed,
                (Verdict::Success, _) if tested.ran() => ItemStatus::Passed,
                (Verdict::Success, _) => ItemStatus::Skipped,
            },
        }
    }

    /// The reason for its status, in one line. Empty for a pass.
    pub(crate) fn message(self) -> String {
        match self {
            Self::Problem(problem) => problem.message.clone(),
            Self::Invalid(file) => {
                let first = file.errors.first();
                first.map(|it| file.source.with_place(it.span, it.to_string())).unwrap_or_default()
            }
            Self::Gone(_) => GONE.to_owned(),
            Self::Tested(Tested { case, outcome, change, .. }) => match outcome {
                Outcome::Passed { .. } | Outcome::Played(_) | Outcome::XFailed(_) => String::new(),
                Outcome::Skipped(reason, _) if change.is_some() => {
                    format!("ran in the baseline, and is now skipped: {reason}")
                }
                Outcome::Skipped(reason, _) => reason.clone(),
                Outcome::Failed(evidence) | Outcome::Error(evidence) => {
                    let Some(first) = evidence.failures.first() else { return String::new() };
                    let source = &case.file.source;
                    source.with_place(Some(first.span), wording::sentence(source, evidence, first))
                }
            },
        }
    }

    /// What a terminal would show of it, as plain text that ends with a line end.
    pub(crate) fn details(self) -> String {
        let text = Screen::plain(|screen| match self {
            Self::Invalid(file) => draw::errors(screen, file),
            Self::Tested(tested) if tested.outcome.status().is_bad() => {
                draw::failure(screen, tested)
            }
            _ => _ = screen.line(draw::Tone::Plain, &self.message()),
        });
        format!("{}\n", text.trim_end())
    }
}

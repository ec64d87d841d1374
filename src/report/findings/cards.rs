//! What `stress` or `mutants` found, as its Markdown and HTML reports both show it.

use super::{Findings, human};
use crate::interpreter::Evidence;
use crate::model::Judgement;
use crate::report::draw::Screen;
use crate::runner::Case;
use crate::search::finding::{Finding, Replay};

pub(crate) struct Cards<'a> {
    /// Such as `scn stress`.
    pub command: &'static str,
    pub passed: bool,
    pub remarks: Vec<String>,
    pub cards: Vec<Card<'a>>,
}

#[derive(Default)]
pub(crate) struct Card<'a> {
    pub title: String,
    /// The details, as a terminal shows them.
    pub text: String,
    pub scenario: Option<&'a str>,
    pub replay: Option<(Case<'a>, &'a Evidence)>,
}

impl<'a> Cards<'a> {
    pub(crate) fn of_stress(report: &'a Findings) -> Self {
        let (passes, faults): (Vec<_>, Vec<_>) =
            report.findings().partition(|it| it.verdict == Judgement::Passed);
        let card = |finding: &'a Finding| {
            let example = finding.counterexample.as_ref();
            let sentence = finding.message.as_deref().and_then(|it| it.lines().next());
            Card {
                title: format!("{}: {}", finding.verdict, sentence.unwrap_or_default()),
                text: Screen::plain(|screen| human::one_finding(screen, finding, report)),
                scenario: example.map(|it| &*it.scenario),
                replay: example.and_then(|it| match &it.replay {
                    Replay::Engine { file, evidence } => {
                        Some((Case { file, scenario: &file.scenarios[0] }, &**evidence))
                    }
                    Replay::Program { .. } => None,
                }),
            }
        };
        let mut remarks = vec![format!("{} (seed {})", report.summary(), report.seed)];
        remarks.extend(passes.iter().filter_map(|it| it.message.clone()));
        remarks.extend(report.problems.clone());
        let passed = faults.is_empty() && report.problems.is_empty();
        let cards = faults.into_iter().map(card).collect();
        Self { command: "scn stress", passed, remarks, cards }
    }

    pub(crate) fn heading(&self) -> String {
        format!("{} {}", self.command, if self.passed { "passed" } else { "failed" })
    }
}

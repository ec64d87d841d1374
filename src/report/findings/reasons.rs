//! Why a program fails, in the words that every report uses.

use std::collections::BTreeMap;

use super::Findings;
use crate::search::finding::{Apart, Condition, Obstacle};
use crate::search::{Finding, Judgement};
use crate::text::count;

impl Obstacle {
    /// With its remedy.
    pub(super) fn message(&self) -> String {
        match self {
            Self::InputFile(name) => format!(
                "It reads `{name}`, but the input comes on standard input. Remove the line that \
                 opens the file."
            ),
            Self::ExtraOutput => "It prints more than the answer. Remove the debug lines, or send \
                 them to standard error, and print the number alone and once."
                .to_owned(),
        }
    }
}

/// What came of looking past the obstacles of `finding`.
pub(super) fn apart(finding: &Finding) -> Option<String> {
    let Apart { verdict, cases, untried, .. } = finding.apart.as_ref()?;
    let help = finding.obstacles.iter().map(|obstacle| match obstacle {
        Obstacle::InputFile(_) => "supplied the file",
        Obstacle::ExtraOutput => "took the last bare number as the answer",
    });
    let help = help.collect::<Vec<_>>().join(" and ");
    let outcome = match verdict {
        Judgement::Passed => format!("no case failed ({})", count(*cases, "case")),
        _ => format!("case {cases} failed too ({})", verdict.name()),
    };
    let left_out = match untried {
        0 => String::new(),
        _ => format!(" On {} it printed too much to be judged.", count(*untried, "more case")),
    };
    Some(format!("Then scn {help}: apart from that, {outcome}.{left_out}"))
}

/// The cause and the line, if the counterexample makes it crash.
pub(super) fn crash(finding: &Finding) -> Option<&str> {
    let (verdict, message) = finding.of_counterexample();
    message.filter(|_| verdict == Judgement::RuntimeError)
}

impl Condition {
    /// As in "It crashes only when N is 1."
    pub(super) fn claim(&self, finding: &Finding) -> String {
        let failure = match finding.of_counterexample().0 {
            Judgement::WrongAnswer => "Its answer is wrong",
            Judgement::RuntimeError => "It crashes",
            Judgement::TimeLimit => "It runs out of time",
            Judgement::MemoryLimit => "It runs out of memory",
            Judgement::OutputLimit => "It prints without end",
            Judgement::Passed | Judgement::CompileError | Judgement::Unstable => "It fails",
        };
        format!("{failure} {}.", self.sentence)
    }

    pub(super) fn evidence(&self) -> String {
        let Self { inside, outside, .. } = self;
        format!(
            "That happened on {} of {} fresh inputs of that kind, and on {} of {} others.",
            inside.failed, inside.tried, outside.failed, outside.tried
        )
    }
}

/// A mistake or an obstacle, and the programs that have it.
pub(super) struct Common<'a> {
    pub name: &'static str,
    pub message: String,
    pub programs: Vec<&'a Finding>,
}

/// The most common first.
pub(super) fn common(report: &Findings) -> Vec<Common<'_>> {
    let mut tally = BTreeMap::<_, Vec<_>>::new();
    for finding in report.findings() {
        let mistake = finding.mistake.map(|it| (it.name, it.message.to_owned()));
        for key in finding.obstacles.iter().map(|it| (it.name(), it.message())).chain(mistake) {
            tally.entry(key).or_default().push(finding);
        }
    }
    let entry = |((name, message), programs)| Common { name, message, programs };
    let mut common: Vec<_> = tally.into_iter().map(entry).collect();
    common.sort_by_key(|it| std::cmp::Reverse(it.programs.len()));
    common
}

/// The names of its obstacles and of its mistake.
pub(super) fn names(finding: &Finding) -> Vec<&'static str> {
    finding.obstacles.iter().map(Obstacle::name).chain(finding.mistake.map(|it| it.name)).collect()
}

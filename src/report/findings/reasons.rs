//! Why a program fails, in the words that every report uses.

use std::collections::BTreeMap;

use super::Findings;
use crate::model::Judgement;
use crate::powers::judge::Explanation;
use crate::search::finding::{Apart, Condition, Finding, Obstacle};
use crate::text::count;

impl Obstacle {
    /// What the obstacle is, and where it usually comes from.
    pub(in crate::report) fn message(&self) -> String {
        match self {
            Self::Header(name) => format!(
                "It includes `{name}`, which Visual Studio makes for a project and the judge does \
                 not have."
            ),
            Self::InputFile(name) => format!(
                "It reads `{name}`, but the input comes on standard input. The usual cause is a \
                 line that is left from testing."
            ),
            Self::ExtraOutput => "It prints more than the answer, which has to stand alone and \
                 once. Usual causes: debug lines, a prompt or a label, or a loop that goes on after \
                 it has printed."
                .to_owned(),
        }
    }
}

/// How the program did once scn had worked around its obstacles.
pub(in crate::report) fn past_obstacles(finding: &Finding) -> Option<String> {
    let Apart { verdict, cases, untried, .. } = finding.apart.as_ref()?;
    let help = finding.obstacles.iter().map(|obstacle| match obstacle {
        Obstacle::Header(_) => "left the header out",
        Obstacle::InputFile(_) => "supplied the file",
        Obstacle::ExtraOutput => "took the last number as the answer",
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

/// What each first move gives. It is shown for a wrong answer that no known mistake explains.
pub(in crate::report) fn single_moves(finding: &Finding) -> Option<Explanation> {
    let input = finding.counterexample.as_ref()?.input().filter(|it| it.size().area() > 1)?;
    let is_wanted = finding.mistake.is_none() && finding.last_verdict() == Judgement::WrongAnswer;
    let stills = Some(input.single_moves()).filter(|it| is_wanted && !it.is_empty())?;
    let story = "To compare with the program's own moves, a single move from the start gives";
    Some(Explanation { story: story.to_owned(), key: None, stills })
}

/// The cause and the line of the crash, if the program crashes on the counterexample.
pub(in crate::report) fn crash(finding: &Finding) -> Option<&str> {
    let (verdict, message) = finding.of_counterexample();
    message.filter(|_| verdict == Judgement::RuntimeError)
}

impl Condition {
    /// As in "It crashes only when N is 1."
    pub(in crate::report) fn claim(&self, finding: &Finding) -> String {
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

    /// The runs that back the claim.
    pub(in crate::report) fn evidence(&self) -> String {
        let Self { meeting, others, .. } = self;
        format!(
            "That happened on {} of {} inputs of that kind, and on {} of {} others.",
            meeting.failed, meeting.tried, others.failed, others.tried
        )
    }
}

/// The name and the message of each mistake and obstacle, with the programs that have it. The most
/// common comes first.
pub(in crate::report) fn common(report: &Findings) -> Vec<((&str, String), Vec<&str>)> {
    let mut programs = BTreeMap::<_, Vec<_>>::new();
    for finding in report.findings() {
        let mistake = finding.mistake.map(|it| (it.name, it.message.to_owned()));
        for key in finding.obstacles.iter().map(|it| (it.name(), it.message())).chain(mistake) {
            programs.entry(key).or_default().push(finding.subject.as_str());
        }
    }
    let mut common = Vec::from_iter(programs);
    common.sort_by_key(|(_, programs)| std::cmp::Reverse(programs.len()));
    common
}

/// The names of a program's obstacles and of its mistake.
pub(in crate::report) fn names(finding: &Finding) -> Vec<&'static str> {
    finding.obstacles.iter().map(Obstacle::name).chain(finding.mistake.map(|it| it.name)).collect()
}

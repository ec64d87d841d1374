//! What a verdict leaves unsaid: the cause of a crash, and the warning of a checked build.

use super::{Findings, reasons};
use crate::counterexample::{Finding, Judgement};
use crate::report::draw::{Screen, Tone};

pub(super) fn warning(screen: &mut Screen, finding: &Finding) {
    let Some(warning) = &finding.warning else { return };
    screen.end_line().spaces(2).line(Tone::Warning, "warning").spaces(4);
    let sense = match finding.verdict {
        Judgement::Passed => "On the input below the answer is right, but only by luck:",
        _ => "On the input above,",
    };
    let text = format!("{sense} {}.", warning.message);
    screen.wrapped(Tone::Plain, &text, 4, |screen| _ = screen.spaces(4));
    if finding.verdict == Judgement::Passed {
        // With no margin or frame, so that it can be copied as it stands.
        screen.end_line();
        warning.input.lines().for_each(|line| _ = screen.line(Tone::Plain, line));
    }
}

/// A paragraph for each program of which there is more to say than its row.
pub(super) fn below_table(screen: &mut Screen, report: &Findings) {
    for finding in report.findings() {
        let (verdict, message) = finding.of_counterexample();
        let crash = message.filter(|_| verdict == Judgement::RuntimeError).map(str::to_owned);
        let condition = finding.condition.as_ref();
        let condition =
            condition.map(|it| format!("{} {}.", reasons::failure(finding), it.sentence));
        let warning = finding.warning.as_ref().map(|it| format!("warning: {}", it.message));
        let remarks: Vec<_> =
            [reasons::apart(finding), crash, condition, warning].into_iter().flatten().collect();
        if !remarks.is_empty() {
            screen.end_line().line(Tone::Strong, &finding.subject);
        }
        for remark in remarks {
            screen.spaces(2).wrapped(Tone::Plain, &remark, 2, |screen| _ = screen.spaces(2));
        }
    }
}

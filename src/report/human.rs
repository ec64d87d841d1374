//! The report for a person at a terminal.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::draw::{self, Screen, Severity, Tone};
use crate::interpreter::Outcome;
use crate::runner::{Run, Tested};
use crate::text::count;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    /// Failures and the summary.
    Quiet,
    /// Also a line for each file, why scenarios were skipped, and the time.
    Normal,
    /// A line for each scenario.
    Verbose,
}

pub(crate) fn write(
    out: &mut dyn Write,
    run: &Run<'_>,
    mut screen: Screen,
    detail: Detail,
) -> io::Result<()> {
    let mut invalid = run.invalid.iter().peekable();
    let mut page = Page { screen: &mut screen, after_line: false };
    for results in run.results.chunk_by(|a, b| std::ptr::eq(a.case.file, b.case.file)) {
        let file = results[0].case.file;
        while let Some(broken) = invalid.next_if(|broken| broken.name < file.name) {
            draw::diagnostics(page.paragraph(), broken, Severity::Error);
        }
        if detail == Detail::Normal {
            page.sound_file(results);
        }
        for tested in results {
            page.scenario(tested, detail);
            out.write_all(page.screen.take().as_bytes())?;
        }
    }
    invalid.for_each(|broken| draw::diagnostics(page.paragraph(), broken, Severity::Error));
    page.closing(run, detail);
    out.write_all(screen.take().as_bytes())
}

/// Single lines stand together; anything longer has an empty line on both sides.
struct Page<'a> {
    screen: &'a mut Screen,
    after_line: bool,
}

impl Page<'_> {
    fn paragraph(&mut self) -> &mut Screen {
        if std::mem::take(&mut self.after_line) {
            self.screen.end_line();
        }
        self.screen
    }

    fn line(&mut self, tone: Tone, word: &str, subject: &str, remark: &str) {
        self.after_line = true;
        self.screen
            .put(tone, word)
            .spaces(6 - word.len())
            .put(Tone::Plain, subject)
            .spaces(1)
            .line(Tone::Faint, remark);
    }

    fn sound_file(&mut self, results: &[Tested<'_>]) {
        let ran =
            results.iter().filter(|tested| !matches!(tested.outcome, Outcome::Skipped(_))).count();
        if ran > 0 && !results.iter().any(|tested| tested.outcome.status().is_bad()) {
            self.line(Tone::Good, "ok", &results[0].case.file.name, &format!("({ran})"));
        }
    }

    fn scenario(&mut self, Tested { case, outcome }: &Tested<'_>, detail: Detail) {
        match outcome {
            Outcome::Failed(evidence) | Outcome::Error(evidence) => {
                let word = if matches!(outcome, Outcome::Failed(_)) { "FAIL" } else { "ERROR" };
                let screen =
                    self.paragraph().put(Tone::Bad, word).spaces(1).line(Tone::Strong, &case.id());
                draw::evidence(screen, case, evidence);
                screen.end_line();
            }
            _ if detail != Detail::Verbose => {}
            Outcome::Passed => self.line(Tone::Good, "ok", &case.id(), ""),
            Outcome::Skipped(reason) => {
                self.line(Tone::Warning, "skip", &case.id(), &format!("({reason})"))
            }
            Outcome::XFailed(_) => {
                let reason = case.scenario.xfail.as_ref().map_or("", |(_, reason)| reason);
                self.line(Tone::Warning, "xfail", &case.id(), &format!("({reason})"));
            }
        }
    }

    fn closing(&mut self, run: &Run<'_>, detail: Detail) {
        if detail == Detail::Normal {
            self.skip_reasons(run);
        }
        let summary = run.summary();
        let screen = self.paragraph();
        if detail != Detail::Quiet {
            screen.line(
                Tone::Faint,
                &format!(
                    "{} in {:.2} s",
                    count(run.results.len(), "scenario"),
                    run.elapsed.as_secs_f64()
                ),
            );
        }
        let tone = match summary.failed + summary.errors {
            0 if summary.passed > 0 => Tone::Good,
            0 => Tone::Warning,
            _ => Tone::Bad,
        };
        screen.line(tone, &summary.to_string());
    }

    fn skip_reasons(&mut self, run: &Run<'_>) {
        const MOST_REASONS: usize = 8;
        let mut counts = BTreeMap::new();
        for tested in &run.results {
            if let Outcome::Skipped(reason) = &tested.outcome {
                *counts.entry(reason).or_insert(0_usize) += 1;
            }
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|&(_, skipped)| std::cmp::Reverse(skipped));
        for (reason, skipped) in counts.iter().take(MOST_REASONS) {
            self.line(Tone::Warning, "skip", &count(*skipped, "scenario"), &format!("({reason})"));
        }
        let others: usize = counts.iter().skip(MOST_REASONS).map(|(_, skipped)| skipped).sum();
        if others > 0 {
            self.line(
                Tone::Warning,
                "skip",
                &count(others, "scenario"),
                "(for other reasons, which -v lists)",
            );
        }
    }
}

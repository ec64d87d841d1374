//! The report for a person at a terminal.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use super::MOST_DIAGNOSTICS;
use super::draw::{self, Screen, Severity, Tone};
use super::items::{GONE_ON_PURPOSE, Item, ItemStatus, TURNED, duration, items};
use crate::interpreter::{Counts, Outcome};
use crate::runner::{Case, Change, Run, Suite, Tested, Verdict, Warning};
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
    let mut items = items(run);
    // Against a baseline, what is new comes first and the rest is only counted.
    let by_file = !run.has_baseline;
    if !by_file {
        items.sort_by_key(|item| (item.status().min(ItemStatus::Known), !item.is_mended()));
    }
    let mut page = Page { screen: &mut screen, after_line: false };
    for items in items.chunk_by(|a, b| a.file() == b.file()) {
        if by_file && detail == Detail::Normal {
            page.passed_file(items);
        }
        for &item in items {
            page.item(item, detail);
            out.write_all(page.screen.take().as_bytes())?;
        }
    }
    page.closing(run, detail);
    out.write_all(screen.take().as_bytes())
}

/// Problems of the whole run go to standard error, as warnings do.
pub(crate) fn problems(screen: &mut Screen, run: &Run<'_>) {
    run.problems.iter().for_each(|problem| Severity::Error.say(screen, &problem.message));
}

pub(crate) fn warnings(screen: &mut Screen, warnings: &[Warning<'_>]) {
    for group in warnings.chunk_by(|a, b| a.file().is_some() && a.file() == b.file()) {
        for warning in group.iter().take(MOST_DIAGNOSTICS) {
            match warning {
                Warning::InFile(file, it) => {
                    draw::diagnostic(screen, &file.name, &file.source, it, Severity::Warning);
                    screen.end_line();
                }
                Warning::OfRun(message) => Severity::Warning.say(screen, message),
            }
        }
        if let Some(file) = group[0].file() {
            Severity::Warning.count_the_rest(screen, file, group.len());
        }
    }
}

/// What was tested. It is not wrapped, so that a command can be copied.
pub(crate) fn about(screen: &mut Screen, run: &Run<'_>) {
    run.about.iter().for_each(|about| _ = screen.line(Tone::Faint, &about.to_string()));
}

/// The report of `scn check`.
pub(crate) fn checked(screen: &mut Screen, suite: &Suite) {
    suite.invalid().for_each(|file| draw::errors(screen, file));
    let files = count(suite.files.len(), "file");
    let (scenarios, invalid) = (count(suite.cases().count(), "scenario"), suite.invalid().count());
    match suite.invalid().map(|file| file.errors.len()).sum::<usize>() {
        0 => screen.line(Tone::Good, &format!("no errors in {files}, with {scenarios}")),
        all => screen.line(Tone::Bad, &format!("{} in {invalid} of {files}", count(all, "error"))),
    };
}

/// The report of `scn export`, with the reason for each scenario that it skipped.
pub(crate) fn exported(
    screen: &mut Screen,
    written: usize,
    to: &Path,
    skipped: &[(Case<'_>, String)],
) {
    for (case, reason) in skipped {
        screen.put(Tone::Warning, "SKIP ").put(Tone::Plain, &case.id());
        screen.line(Tone::Faint, &format!(" ({reason})"));
    }
    let (cases, skipped) = (count(written, "case"), skipped.len());
    screen.line(Tone::Strong, &format!("{cases} written to {}, {skipped} skipped", to.display()));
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

    fn line(&mut self, tone: Tone, word: &str, subject: &str, remark: Option<&str>) {
        let remark = remark.map(|remark| format!("({remark})")).unwrap_or_default();
        self.after_line = true;
        self.screen.put(tone, word).spaces(6 - word.len());
        self.screen.put(Tone::Plain, subject).spaces(1).line(Tone::Faint, &remark);
    }

    fn passed_file(&mut self, items: &[Item<'_>]) {
        let passed = items.iter().filter(|item| item.status() == ItemStatus::Passed).count();
        let red = items.iter().any(|item| item.status().is_red());
        if let Some(file) = items[0].file().filter(|_| passed > 0 && !red) {
            self.line(Tone::Good, "ok", file, Some(&passed.to_string()));
            let mut played = Counts::default();
            items.iter().filter_map(|item| item.played()).for_each(|it| played.add(it));
            if played.cases > 0 {
                self.screen.paragraph(6, Tone::Faint, &played.to_string());
            }
        }
    }

    fn item(&mut self, item: Item<'_>, detail: Detail) {
        let tested @ Tested { case, outcome, change, .. } = match item {
            // Problems go to standard error.
            Item::Problem(_) => return,
            Item::Invalid(file) => return draw::errors(self.paragraph(), file),
            Item::Tested(tested) if item.status() != ItemStatus::Missing => tested,
            Item::Tested(_) | Item::Gone(_) => return self.missing(item),
        };
        let status = item.status();
        let (tone, word, remark) = match outcome {
            _ if status.is_red() => {
                let word = if status == ItemStatus::Error { "ERROR" } else { "FAIL" };
                draw::failure(self.heading(word, item), tested);
                self.screen.end_line();
                return;
            }
            _ if item.is_mended() && detail != Detail::Quiet => (Tone::Good, "ok", Some("mended")),
            _ if *change == Some(Change::NewlyXFailed) => {
                (Tone::Warning, "xfail", Some("new since the baseline"))
            }
            _ if detail != Detail::Verbose => return,
            Outcome::Passed { .. } | Outcome::Played(_) => {
                return self.line(Tone::Good, "ok", &case.id(), item.pass_note().as_deref());
            }
            Outcome::Skipped(reason, _) => (Tone::Warning, "skip", Some(reason.as_str())),
            Outcome::XFailed(_) => (Tone::Warning, "xfail", item.xfail()),
            Outcome::Failed(_) | Outcome::Error(_) => {
                (Tone::Warning, "known", Some("failed in the baseline too"))
            }
        };
        self.line(tone, word, &case.id(), remark);
    }

    fn heading(&mut self, word: &str, item: Item<'_>) -> &mut Screen {
        self.paragraph().put(Tone::Bad, word).spaces(1).line(Tone::Strong, &item.id())
    }

    fn missing(&mut self, item: Item<'_>) {
        let word = if matches!(item, Item::Gone(_)) { "GONE" } else { "SKIP" };
        self.heading(word, item).paragraph(5, Tone::Plain, &item.message()).end_line();
    }

    fn closing(&mut self, run: &Run<'_>, detail: Detail) {
        for old in run.gone_on_purpose.iter().filter(|_| detail != Detail::Quiet) {
            self.line(Tone::Warning, "gone", &old.id, Some(GONE_ON_PURPOSE));
        }
        if detail == Detail::Normal {
            if let turned @ 1.. = run.results.iter().filter(|it| it.outcome.is_turned()).count() {
                self.line(Tone::Good, "ok", &count(turned, "scenario"), Some(TURNED));
            }
            self.skip_reasons(run);
        }
        let screen = self.paragraph();
        if let Some(changes) = run.changes() {
            screen.paragraph(0, Tone::Plain, &changes);
        }
        if detail != Detail::Quiet {
            about(screen, run);
            screen.line(Tone::Faint, &duration(run));
        }
        let tone = if run.verdict() == Verdict::Success { Tone::Good } else { Tone::Bad };
        screen.line(tone, &run.summary().to_string());
    }

    fn skip_reasons(&mut self, run: &Run<'_>) {
        const MOST_REASONS: usize = 8;
        let mut counts = BTreeMap::new();
        for tested in run.results.iter().filter(|tested| tested.change.is_none()) {
            if let Outcome::Skipped(reason, _) = &tested.outcome {
                *counts.entry(reason).or_insert(0_usize) += 1;
            }
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|&(_, skipped)| std::cmp::Reverse(skipped));
        for (reason, skipped) in counts.iter().take(MOST_REASONS) {
            self.line(Tone::Warning, "skip", &count(*skipped, "scenario"), Some(reason));
        }
        let others: usize = counts.iter().skip(MOST_REASONS).map(|(_, skipped)| skipped).sum();
        if others > 0 {
            let remark = Some("for other reasons, which -v lists");
            self.line(Tone::Warning, "skip", &count(others, "scenario"), remark);
        }
    }
}

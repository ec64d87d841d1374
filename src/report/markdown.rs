//! Markdown, for a job's summary or a comment on a pull request.

use std::io::{self, Write};

use super::findings::cards::Cards;
use super::items::{GONE_ON_PURPOSE, Item, ItemStatus, items, red_items};
use crate::runner::{Change, Run, Verdict};
use crate::text::{count, printable};

/// GitHub drops a step's summary of more than 1 MiB. This leaves room for the closing note.
const LARGEST: u64 = (1 << 20) - 1024;

/// `earlier` is how many bytes the page has already.
pub(crate) fn write(out: &mut dyn Write, run: &Run<'_>, earlier: u64) -> io::Result<()> {
    let verdict = match run.verdict() {
        Verdict::Success => "✅ scn passed",
        Verdict::Failure => "❌ scn failed",
        Verdict::Trouble => "❌ scn has errors",
    };
    let mut page = format!("## {verdict}\n\n**{}**\n", run.summary());
    page.extend(run.about.iter().map(|about| format!("\n{}\n", code(&about.to_string()))));
    page.extend(run.changes().map(|changes| format!("\n{changes}\n")));

    let (red, lines) = (red_items(run), lists(run));
    let total = red.len() + lines.len();
    fill(out, page, (total, red.into_iter().map(section).chain(lines)), earlier)
}

/// The report of `stress` or `mutants`.
pub(crate) fn cards(out: &mut dyn Write, report: &Cards<'_>, earlier: u64) -> io::Result<()> {
    let mut page = format!("## {} {}\n", if report.passed { "✅" } else { "❌" }, report.heading());
    page.extend(report.remarks.iter().map(|remark| format!("\n{}\n", code(remark))));
    let sections = report.cards.iter().map(|card| {
        let blocks = [Some(&*card.text), card.scenario].into_iter().flatten().map(block);
        format!("\n### {}\n{}", code(&card.title), String::from_iter(blocks))
    });
    fill(out, page, (report.cards.len(), sections), earlier)
}

/// Writes `page`, with as many of all the `entries` as have room.
fn fill(
    out: &mut dyn Write,
    mut page: String,
    (total, entries): (usize, impl Iterator<Item = String>),
    earlier: u64,
) -> io::Result<()> {
    page.insert_str(0, if earlier > 0 { "\n\n" } else { "" });
    for (index, entry) in entries.enumerate() {
        if earlier + (page.len() + entry.len()) as u64 > LARGEST {
            page += &format!(
                "\n**Cut short** to stay within 1 MiB, with {} left out. The log has them.\n",
                count(total - index, "more item")
            );
            break;
        }
        page += &entry;
    }
    out.write_all(page.as_bytes())
}

fn section(item: Item<'_>) -> String {
    let word = match item.status() {
        ItemStatus::Error => "Error",
        ItemStatus::Missing => "Missing",
        _ => "Failed",
    };
    format!("\n### {word}: {}\n{}", code(&item.id()), block(&item.details()))
}

fn block(lines: &str) -> String {
    let fence = fence(lines, 3);
    format!("\n{fence}text\n{}\n{fence}\n", lines.trim_end())
}

/// A line for each scenario that is worth a mention. The first of a list carries its heading.
fn lists(run: &Run<'_>) -> Vec<String> {
    let gone = run.gone_on_purpose.iter().map(|old| format!("{} {GONE_ON_PURPOSE}", code(&old.id)));
    let mended = run.changed(Change::Mended).map(|tested| code(&tested.case.id()));
    let skipped = items(run).into_iter().filter(|item| item.status() == ItemStatus::Skipped);
    let skipped = skipped.map(|item| format!("{}: {}", code(&item.id()), code(&item.message())));
    let played = items(run).into_iter().filter_map(|it| Some((it.played()?, it.id())));
    let played = played.map(|(counts, id)| format!("{}: {}", code(&id), code(&counts.to_string())));
    let turned = items(run).into_iter().filter(|it| it.is_turned()).map(|it| code(&it.id()));
    let xfailed = run.changed(Change::NewlyXFailed).map(|tested| code(&tested.case.id()));
    let warnings = run.warnings.iter().map(|warning| code(&warning.to_string()));
    [
        list("Warnings", warnings),
        list("Gone on purpose", gone),
        list("Newly xfailed", xfailed),
        list("Mended", mended),
        list("Skipped", skipped),
        list("Random play", played),
        list("Turned clockwise to fit", turned),
    ]
    .concat()
}

fn list(title: &str, entries: impl Iterator<Item = String>) -> Vec<String> {
    let mut heading = format!("\n### {title}\n\n");
    let lines = entries.map(|entry| format!("{}- {entry}\n", std::mem::take(&mut heading)));
    lines.collect()
}

/// In a code span nothing is markup, a link or a mention.
fn code(text: &str) -> String {
    let fence = fence(text, 1);
    format!("{fence} {} {fence}", printable(text))
}

/// More backticks than `text` has in a row.
fn fence(text: &str, at_least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(at_least.max(longest + 1))
}

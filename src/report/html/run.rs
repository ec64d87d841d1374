//! The page of a run. Its script adds the filter and the replays.

use std::io::{self, Write};

use maud::{Markup, Render, html};

use super::failure;
use super::page::{self, block, section, sentence, text};
use crate::hash::stable_hash;
use crate::report::items::{GONE_ON_PURPOSE, Item, ItemStatus, duration, items};
use crate::runner::{Change, Run, Tested, Verdict};

/// How many frames before a failure the replay shows.
pub(crate) const FRAMES: usize = 120;

/// The bytes for failures in full, for a list of scenarios, and for a list of remarks.
const ROOM_FOR_CARDS: usize = 2 << 20;
const ROOM_FOR_ROWS: usize = 1 << 20;
const ROOM_FOR_REMARKS: usize = 1 << 17;
/// How many failures are unfolded at first.
const OPEN: usize = 10;

pub(crate) fn write(out: &mut dyn Write, run: &Run<'_>) -> io::Result<()> {
    let mut items = items(run);
    items.sort_by_key(|&item| (item.status(), style(item).class));
    let (bad, others) = items.split_at(items.partition_point(|&item| is_bad(item)));
    let warnings =
        run.warnings.iter().map(|it| html! { p.skipped { (sentence(&it.to_string())) } });
    let gone = run.gone_on_purpose.iter().map(|old| {
        html! {
            .entry.row data-status="gone" {
                span.name { (text(&old.id)) } span.faint { (GONE_ON_PURPOSE) }
            }
        }
    });
    let body = html! {
        (header(run, &items))
        main {
            p #lost .skipped role="status" hidden {
                "The failure that this link names is not in this report. It may be mended, renamed or gone."
            }
            (section("Warnings", list(ROOM_FOR_REMARKS, warnings)))
            (section("Failures and errors", failures(bad)))
            (section("Gone on purpose", list(ROOM_FOR_REMARKS, gone)))
            (section("Passed and skipped", list(ROOM_FOR_ROWS, others.iter().copied().map(row))))
        }
    };
    let script = concat!(include_str!("player.js"), include_str!("report.js"));
    page::write(out, &format!("{} - scn", run.summary()), "", script, body)
}

fn is_bad(item: Item<'_>) -> bool {
    item.status() <= ItemStatus::Known
}

fn header(run: &Run<'_>, items: &[Item<'_>]) -> Markup {
    const LABEL: &str = "Filter by name, place or tag";
    let (class, verdict) = match run.verdict() {
        Verdict::Success => ("passed", "This run passed"),
        Verdict::Failure => ("failed", "This run failed"),
        Verdict::Trouble => ("error", "This run has errors"),
    };
    let groups = items.chunk_by(|&a, &b| style(a).class == style(b).class);
    let groups: Vec<_> = groups.map(|group| (style(group[0]), group.len())).collect();
    // The summary counts all passes as one, and all skips too.
    let has = |class| groups.iter().any(|(style, _)| style.class == class);
    let label = |style: &StatusStyle| match style.class {
        "passed" if has("mended") || has("newly-xfailed") => "Other passes",
        "skipped" if has("newly-skipped") => "Other skips",
        _ => style.group,
    };
    html! {
        header {
            h1 class=(class) { (verdict) }
            p #summary {
                (run.summary()) " " span.faint { "· " (duration(run)) }
                @if let Some(about) = &run.about {
                    br; span.faint { (sentence(&about.to_string())) }
                }
                @if let Some(changes) = run.changes() { br; (changes) }
            }
            .bar aria-hidden="true" {
                @for (style, number) in &groups {
                    span class=(style.class) style={ "flex-grow:" (number) } {}
                }
            }
            #filter role="search" hidden {
                input type="search" autocomplete="off" aria-label=(LABEL)
                    placeholder=(LABEL);
                @for (style, number) in &groups {
                    label {
                        input type="checkbox" autocomplete="off" value=(style.class) checked;
                        " " (label(style)) " " b { (number) }
                    }
                }
                output.faint {}
            }
        }
    }
}

/// Takes from `entries` until they fill `room` bytes.
fn fill(room: usize, entries: &mut impl Iterator<Item = Markup>) -> Markup {
    let mut taken = Markup::default();
    while taken.0.len() < room
        && let Some(entry) = entries.next()
    {
        entry.render_to(&mut taken.0);
    }
    taken
}

/// The entries that have room, and a count of the rest.
fn list(room: usize, mut entries: impl ExactSizeIterator<Item = Markup>) -> Markup {
    html! {
        (fill(room, &mut entries))
        @if let left @ 1.. = entries.len() {
            p.left-out { (left) " more are not listed. The JSON report has them all." }
        }
    }
}

fn failures(bad: &[Item<'_>]) -> Markup {
    let mut cards = bad.iter().enumerate().map(|(index, &item)| card(item, index < OPEN));
    html! {
        (fill(ROOM_FOR_CARDS, &mut cards))
        @if let rest @ [_, ..] = &bad[bad.len() - cards.len()..] {
            p.faint { "To keep this file small, the rest are brief." }
            (list(ROOM_FOR_ROWS, rest.iter().copied().map(row)))
        }
    }
}

fn card(item: Item<'_>, is_early: bool) -> Markup {
    let inside = match item {
        Item::Tested(Tested { case, outcome, .. }) if let Some(evidence) = outcome.evidence() => {
            failure::inside(case, evidence)
        }
        Item::Invalid(_) => html! { pre tabindex="0" { (block(&item.details())) } },
        _ => sentence(&item.message()),
    };
    html! {
        details.entry.card id=[anchor(item)] data-status=(style(item).class)
            data-words=(keywords(item)) open[is_early && item.status().is_red()] {
            summary { (title(item)) }
            .inside { (inside) }
        }
    }
}

/// A scenario on one line, with a remark below it if it did not simply pass.
fn row(item: Item<'_>) -> Markup {
    let remark = item.xfail().map_or_else(|| item.message(), str::to_owned);
    html! {
        .entry.row id=[anchor(item)] data-status=(style(item).class) data-words=(keywords(item)) {
            (title(item))
            @if !remark.is_empty() { span.remark { (sentence(&remark)) } }
            @if let Some(note) = item.pass_note() { span.remark { (text(&note)) } }
        }
    }
}

fn title(item: Item<'_>) -> Markup {
    let StatusStyle { class, badge, .. } = style(item);
    let name = if matches!(item, Item::Invalid(_)) { "an invalid file" } else { item.name() };
    html! {
        b.badge.(class) { (badge) }
        span.name { (text(name)) }
        span.place {
            (text(item.file().unwrap_or_default()))
            @if let Some(line) = item.line() { ":" (line) }
        }
        @if let Some(anchor) = anchor(item) {
            a.link href={ "#" (anchor) } aria-label="Link to this entry" { "#" }
        }
    }
}

/// A bad item's anchor is the same from run to run, so that a link outlives its report.
fn anchor(item: Item<'_>) -> Option<String> {
    let problem = if let Item::Problem(problem) = item { problem.message.as_str() } else { "" };
    is_bad(item).then(|| format!("s{:010x}", stable_hash(&(item.id() + problem)) >> 24))
}

/// The words that the filter matches, besides the id.
fn keywords(item: Item<'_>) -> String {
    let Item::Tested(Tested { case, .. }) = item else { return String::new() };
    let (game, tags) = (case.scenario.game(), case.scenario.tags.join(" "));
    text(&format!("{}:{} {game} {tags}", case.file.name, case.line()))
}

struct StatusStyle {
    class: &'static str,
    /// Starts with a symbol, so that it can be told apart without colour.
    badge: &'static str,
    group: &'static str,
}

/// Under a baseline, the badges use the words of the summary.
fn style(item: Item<'_>) -> StatusStyle {
    let change = if let Item::Tested(tested) = item { tested.change } else { None };
    let (class, badge, group) = match item.status() {
        // The summary counts only scenarios and files.
        ItemStatus::Error if matches!(item, Item::Problem(_)) => {
            ("run-error", "! error", "Errors of the run")
        }
        ItemStatus::Failed if matches!(item, Item::Problem(_)) => {
            ("run-failed", "✕ fail", "Failures of the run")
        }
        ItemStatus::Error => ("error", "! error", "Errors"),
        ItemStatus::Failed if change == Some(Change::Regressed) => {
            ("regressed", "✕ regressed", "Regressed")
        }
        ItemStatus::Failed => ("failed", "✕ fail", "Failed"),
        ItemStatus::Missing if matches!(item, Item::Gone(_)) => ("gone", "? gone", "Gone"),
        ItemStatus::Missing => ("newly-skipped", "? newly skipped", "Newly skipped"),
        ItemStatus::Known => ("known", "✕ known", "Known failures"),
        ItemStatus::Passed if item.is_mended() => ("mended", "✓ mended", "Mended"),
        ItemStatus::Passed if change == Some(Change::NewlyXFailed) => {
            ("newly-xfailed", "! newly xfailed", "Newly xfailed")
        }
        ItemStatus::Passed if item.xfail().is_some() => ("passed", "✓ xfail", "Passed"),
        ItemStatus::Skipped => ("skipped", "– skip", "Skipped"),
        ItemStatus::Passed => ("passed", "✓ ok", "Passed"),
    };
    StatusStyle { class, badge, group }
}

//! The HTML report: one file that needs no network. All that it says is in the markup, so it reads
//! well where scripts are forbidden; the script adds the filter and the replays.

mod failure;
mod listing;
pub(crate) mod markup;
mod replay;

use std::io::{self, Write};

use super::items::{GONE_ON_PURPOSE, Item, ItemStatus, gone_on_purpose, items};
use crate::hash::stable_hash;
use crate::interpreter::Outcome;
use crate::runner::{Change, Run, Tested, Verdict};
use crate::text::count;
use markup::{Html, block, sentence, text};

/// How many frames before a failure the replay shows.
pub(crate) const FRAMES: usize = 120;

/// The bytes for failures in full, for further ones as a line each, and for all other scenarios.
const ROOM_FOR_CARDS: usize = 2 << 20;
const ROOM_FOR_FAILURES: usize = 1 << 20;
const ROOM_FOR_OTHERS: usize = 1 << 20;
/// The failures that are unfolded at first.
const OPEN: usize = 10;

pub(crate) fn write(out: &mut dyn Write, run: &Run<'_>) -> io::Result<()> {
    let (painters, styles): (String, String) =
        crate::games::ALL.iter().filter_map(|game| game.painter()).map(<(_, _)>::from).unzip();
    let mut html = Html::default();
    write!(
        html,
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{} - scn</title>
<style>
{}{styles}</style>
</head>
<body>
"#,
        run.summary(),
        include_str!("report.css")
    );
    let mut items = items(run);
    items.sort_by_key(|&item| (item.status(), style(item).class));
    header(&mut html, run, &items);
    writeln!(html, "<main>");
    section(&mut html, "Warnings", &run.warnings, |html, warnings| {
        html.within(ROOM_FOR_OTHERS / 8, warnings, |html, _, warning| {
            writeln!(html, r#"<p class="skipped">{}</p>"#, sentence(&warning.to_string()));
        })
        .len()
    });
    let (bad, others) =
        items.split_at(items.partition_point(|item| item.status() <= ItemStatus::Known));
    failures(&mut html, bad);
    let gone: Vec<_> = gone_on_purpose(run).collect();
    section(&mut html, "Gone on purpose", &gone, |html, gone| {
        html.within(ROOM_FOR_OTHERS / 8, gone, |html, _, old| {
            let entry = r#"<div class="entry row" data-status="gone">"#;
            let name = format!(r#"<span class="name">{}</span>"#, text(&old.id()));
            writeln!(html, r#"{entry}{name}<span class="faint">{GONE_ON_PURPOSE}</span></div>"#);
        })
        .len()
    });
    section(&mut html, "Passed and skipped", others, |html, others| {
        html.within(ROOM_FOR_OTHERS, others, |html, _, &item| row(html, item)).len()
    });
    let scripts =
        [include_str!("board.js"), &painters, include_str!("player.js"), include_str!("report.js")]
            .concat();
    write!(html, "</main>\n<script>\n{scripts}</script>\n</body>\n</html>\n");
    out.write_all(html.as_bytes())
}

fn header(html: &mut Html, run: &Run<'_>, items: &[Item<'_>]) {
    let (class, verdict) = match run.verdict() {
        Verdict::Success => ("passed", "This run passed"),
        Verdict::Failure => ("failed", "This run failed"),
        Verdict::Trouble => ("error", "This run has errors"),
    };
    let (scenarios, seconds) = (count(run.results.len(), "scenario"), run.elapsed.as_secs_f64());
    writeln!(html, r#"<header><h1 class="{class}">{verdict}</h1>"#);
    let time = format!(r#"<span class="faint">· {scenarios} in {seconds:.2} s</span>"#);
    writeln!(html, r#"<p id="summary">{} {time}"#, run.summary());
    if let Some(about) = &run.about {
        writeln!(html, r#"<br><span class="faint">{}</span>"#, sentence(&about.to_string()));
    }
    if let Some(changes) = run.changes() {
        writeln!(html, "<br>{changes}");
    }

    let groups = items.chunk_by(|&a, &b| style(a).class == style(b).class);
    let groups = groups.map(|group| (style(group[0]), group.len()));
    write!(html, r#"</p><div class="bar" aria-hidden="true">"#);
    for (StatusStyle { class, .. }, number) in groups.clone() {
        write!(html, r#"<span class="{class}" style="flex-grow:{number}"></span>"#);
    }
    writeln!(html, r#"</div><div id="filter" role="search" hidden>"#);
    let label = "Filter by name, place or tag";
    writeln!(
        html,
        r#"<input type="search" autocomplete="off" aria-label="{label}" placeholder="{label} ( / )">"#
    );
    for (StatusStyle { class, group, .. }, number) in groups {
        let input =
            format!(r#"<input type="checkbox" autocomplete="off" value="{class}" checked>"#);
        writeln!(html, "<label>{input} {group} <b>{number}</b></label>");
    }
    writeln!(html, r#"<output class="faint"></output></div></header>"#);
}

/// `list` writes as many of `entries` as it has room for, and returns how many are left.
fn section<T>(
    html: &mut Html,
    title: &str,
    entries: &[T],
    list: impl FnOnce(&mut Html, &[T]) -> usize,
) {
    if entries.is_empty() {
        return;
    }
    writeln!(html, "<section><h2>{title}</h2>");
    let left = list(html, entries);
    if left > 0 {
        let note = format!("{left} more are not listed. The JSON report has them all.");
        write!(html, r#"<p class="left-out">{note}</p>"#);
    }
    writeln!(html, "</section>");
}

fn failures(html: &mut Html, bad: &[Item<'_>]) {
    section(html, "Failures and errors", bad, |html, bad| {
        let rest = html.within(ROOM_FOR_CARDS, bad, |html, index, &item| card(html, item, index));
        if !rest.is_empty() {
            writeln!(html, r#"<p class="faint">To keep this file small, the rest are brief.</p>"#);
        }
        html.within(ROOM_FOR_FAILURES, rest, |html, _, &item| row(html, item)).len()
    });
}

fn card(html: &mut Html, item: Item<'_>, index: usize) {
    let open = if index < OPEN && item.status().is_red() { " open" } else { "" };
    write!(html, r#"<details class="entry card" {}{open}><summary>"#, attributes(item));
    title(html, item);
    write!(html, r#"</summary><div class="inside">"#);
    match item {
        Item::Tested(Tested { case, outcome, .. }) if let Some(evidence) = outcome.evidence() => {
            failure::write(html, case, evidence)
        }
        Item::Invalid(_) => write!(html, "<pre>{}</pre>", block(&item.details())),
        _ => write!(html, "{}", sentence(&item.message())),
    }
    writeln!(html, "</div></details>");
}

/// A scenario on one line, with a remark below it if it did not simply pass.
fn row(html: &mut Html, item: Item<'_>) {
    write!(html, r#"<div class="entry row" {}>"#, attributes(item));
    title(html, item);
    let remark = xfail(item).map_or_else(|| item.message(), str::to_owned);
    if !remark.is_empty() {
        write!(html, r#"<span class="remark">{}</span>"#, sentence(&remark));
    }
    writeln!(html, "</div>");
}

fn title(html: &mut Html, item: Item<'_>) {
    let StatusStyle { class, badge, .. } = style(item);
    let badge = if xfail(item).is_some() { "✓ xfail" } else { badge };
    let name = if matches!(item, Item::Invalid(_)) { "an invalid file" } else { item.name() };
    let (name, file) = (text(name), text(item.file().unwrap_or_default()));
    let line = item.line().map(|line| format!(":{line}")).unwrap_or_default();
    write!(html, r#"<b class="badge {class}">{badge}</b><span class="name">{name}</span>"#);
    write!(html, r#"<span class="place">{file}{line}</span>"#);
    if item.status() <= ItemStatus::Known {
        write!(
            html,
            r##"<a class="link" href="#{}" aria-label="Link to this entry">#</a>"##,
            anchor(item)
        );
    }
}

/// The same from run to run, so that a link outlives its report.
fn anchor(item: Item<'_>) -> String {
    let problem = if let Item::Problem(problem) = item { problem.message.as_str() } else { "" };
    format!("s{:010x}", stable_hash(&format!("{}{problem}", item.id())) >> 24)
}

/// The attributes that the filter matches, besides the id.
fn attributes(item: Item<'_>) -> String {
    let words = match item {
        Item::Tested(Tested { case, .. }) => {
            format!(
                "{}:{} {} {}",
                case.file.name,
                case.line(),
                case.scenario.game(),
                case.scenario.tags.join(" ")
            )
        }
        _ => String::new(),
    };
    let id = (item.status() <= ItemStatus::Known).then(|| format!(r#"id="{}" "#, anchor(item)));
    format!(
        r#"{}data-status="{}" data-words="{}""#,
        id.unwrap_or_default(),
        style(item).class,
        text(&words)
    )
}

/// The reason given by an `xfail` scenario that did fail.
fn xfail(item: Item<'_>) -> Option<&str> {
    let Item::Tested(Tested { case, outcome: Outcome::XFailed(_), .. }) = item else { return None };
    case.scenario.xfail.as_ref().map(|(_, reason)| reason.as_str())
}

struct StatusStyle {
    class: &'static str,
    /// Starts with a symbol, so that it can be told apart without colour.
    badge: &'static str,
    group: &'static str,
}

/// Under a baseline, the words are those of the summary.
fn style(item: Item<'_>) -> StatusStyle {
    let change = if let Item::Tested(tested) = item { tested.change } else { None };
    let (class, badge, group) = match item.status() {
        ItemStatus::Error => ("error", "! error", "Errors"),
        ItemStatus::Failed if change == Some(Change::Regressed) => {
            ("regressed", "✕ regressed", "Regressed")
        }
        ItemStatus::Failed => ("failed", "✕ fail", "Failed"),
        ItemStatus::Missing if matches!(item, Item::Gone(_)) => ("gone", "? gone", "Gone"),
        ItemStatus::Missing => ("newly-skipped", "? newly skipped", "Newly skipped"),
        ItemStatus::Known => ("known", "✕ known", "Known failures"),
        ItemStatus::Passed if item.is_mended() => ("mended", "✓ mended", "Mended"),
        ItemStatus::Skipped => ("skipped", "– skip", "Skipped"),
        ItemStatus::Passed => ("passed", "✓ ok", "Passed"),
    };
    StatusStyle { class, badge, group }
}

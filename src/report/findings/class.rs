//! One page for a class: who failed on what, the common mistakes, and each one's replay.

use std::fmt::Write as _;
use std::io::{self, Write};

use serde_json::json;

use super::reasons::{self, Common};
use super::{Findings, NOT_JUDGED, Row};
use crate::model::Cell;
use crate::model::judge::{Explanation, Still};
use crate::report::html::markup::{Html, block, escape, sentence, text};
use crate::search::finding::{Counterexample, Replay};
use crate::search::{Finding, Judgement};
use crate::text::count;

/// How many pictures a replay has, and the most rows and columns in one.
const STILLS: usize = 8;
const WINDOW: usize = 20;

pub(crate) fn write(out: &mut dyn Write, report: &Findings) -> io::Result<()> {
    let (painters, styles): (String, String) =
        crate::games::ALL.iter().filter_map(|game| game.painter()).map(<(_, _)>::from).unzip();
    let styles = [include_str!("../../report/html/report.css"), &styles, include_str!("class.css")];
    let scripts = [include_str!("../../report/html/board.js"), &painters, include_str!("class.js")];
    let (summary, seed) = (report.summary(), report.seed);
    let mut html = Html::default();
    write!(
        html,
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{summary} - scn judge</title>
<style>
{}</style>
</head>
<body>
<header><h1>{summary}</h1>
<p class="faint">Seed {seed}. A program passed if none of its cases failed, which is no proof.</p></header>
<main>
"#,
        styles.concat()
    );
    table(&mut html, report);
    common(&mut html, &reasons::common(report));
    writeln!(html, "<section><h2>Each program</h2>");
    for row in &report.rows {
        let (subject, address) = (text(row.subject()), address(row.subject()));
        write!(html, r#"<article class="card" id="{address}"><h3>{} "#, verdict(row));
        writeln!(html, r##"<a href="#{address}">{subject}</a></h3>"##);
        match row {
            Row::Judged(finding) => details(&mut html, finding),
            Row::NotJudged { why, .. } => writeln!(html, "<p>{}</p>", sentence(why)),
        }
        writeln!(html, "</article>");
    }
    write!(html, "</section></main>\n<script>\n{}</script>\n</body>\n</html>\n", scripts.concat());
    out.write_all(html.as_bytes())
}

/// The path itself, so that a link outlasts changes to the class.
fn address(subject: &str) -> String {
    let mut address = String::new();
    for byte in subject.bytes() {
        match byte.is_ascii_alphanumeric() || b"/._-".contains(&byte) {
            true => address.push(byte.into()),
            false => _ = write!(address, "%{byte:02X}"),
        }
    }
    address
}

fn link(subject: &str) -> String {
    format!(r##"<a href="#{}">{}</a>"##, address(subject), text(subject))
}

fn verdict(row: &Row) -> String {
    let (class, name) = match row {
        Row::NotJudged { .. } => ("error", NOT_JUDGED),
        Row::Judged(it) if it.verdict == Judgement::Passed => ("passed", it.verdict.name()),
        Row::Judged(it) => ("failed", it.verdict.name()),
    };
    format!(r#"<b class="{class}">{name}</b>"#)
}

fn table(html: &mut Html, report: &Findings) {
    write!(html, r#"<div class="table"><table><thead><tr>"#);
    writeln!(html, "<th>Program</th><th>Verdict</th><th>Cases</th><th>Why</th></tr></thead>");
    for row in &report.rows {
        let (cases, why) = match row {
            Row::NotJudged { subject, why } => {
                let without_name = why.strip_prefix(&format!("{subject}: "));
                ("-".to_owned(), without_name.unwrap_or(why).to_owned())
            }
            Row::Judged(finding) => {
                let mut why: Vec<&str> = reasons::names(finding);
                why.extend(finding.warning.as_ref().map(|_| "has a warning"));
                why.extend(finding.condition.as_ref().map(|it| it.sentence.as_str()));
                if why.is_empty() {
                    why.extend(reasons::crash(finding));
                }
                (finding.cases.to_string(), why.join(", "))
            }
        };
        let (program, verdict, why) = (link(row.subject()), verdict(row), sentence(&why));
        writeln!(
            html,
            "<tr><td>{program}</td><td>{verdict}</td><td>{cases}</td><td>{why}</td></tr>"
        );
    }
    writeln!(html, "</table></div>");
}

fn common(html: &mut Html, common: &[Common<'_>]) {
    if common.is_empty() {
        return;
    }
    writeln!(html, "<section><h2>Common mistakes</h2>");
    for Common { name, message, programs } in common {
        let links: Vec<_> = programs.iter().map(|finding| link(&finding.subject)).collect();
        let programs = count(links.len(), "program");
        writeln!(html, r#"<h3>{name} <span class="faint">({programs})</span></h3>"#);
        writeln!(html, "<p>{}<br>{}</p>", sentence(message), links.join(", "));
    }
    writeln!(html, "</section>");
}

fn details(html: &mut Html, finding: &Finding) {
    let mut note = |title: &str, words: &str| {
        writeln!(html, "<p><b>{}</b> {}</p>", text(title), sentence(words));
    };
    if finding.verdict == Judgement::Passed {
        note("", &format!("None of {} failed.", count(finding.cases, "case")));
    }
    finding
        .obstacles
        .iter()
        .for_each(|it| note(&format!("In the way ({}).", it.name()), &it.message()));
    reasons::apart(finding).inspect(|apart| note("", apart));
    finding.mistake.inspect(|it| note(&format!("Likely mistake ({}).", it.name), it.message));
    if let Some(condition) = &finding.condition {
        note(&condition.claim(finding), &condition.evidence());
    }
    if let Some(warning) = &finding.warning {
        note("Warning:", &format!("on the input below {}.", warning.message));
        // Otherwise that is the counterexample.
        if finding.last_verdict() == Judgement::Passed {
            writeln!(html, "<pre>{}</pre>", block(&warning.input));
        }
    }
    finding
        .of_counterexample()
        .1
        .inspect(|message| writeln!(html, "<pre>{}</pre>", block(message)));
    finding.counterexample.as_ref().inspect(|example| counterexample(html, example));
}

fn counterexample(html: &mut Html, example: &Counterexample) {
    let Replay::Program { input, depth, answer, stderr } = &example.replay else { return };
    write!(html, r#"<div class="boards">"#);
    let actual = if example.actual.is_empty() { "(nothing)" } else { &example.actual };
    // Not as a `block`, which would cut the longest inputs short.
    let mut parts = vec![("input", escape(&input.text()))];
    parts.extend([("right answer", block(&example.expected)), ("it printed", block(actual))]);
    parts.extend((!stderr.is_empty()).then(|| ("standard error", block(stderr))));
    for (title, lines) in parts {
        write!(html, "<figure><figcaption>{title}</figcaption><pre>{lines}</pre></figure>");
    }
    let Explanation { story, stills, .. } = input.explain(*depth, *answer, STILLS);
    write!(html, r#"</div><p>{}:</p><div class="boards">"#, sentence(&story));
    stills.iter().for_each(|it| still(html, &input.game().name, it));
    writeln!(html, r#"</div><p class="faint">Saved as <code>{}</code></p>"#, text(&example.path));
}

fn still(html: &mut Html, game: &str, Still { title, picture, marked }: &Still) {
    let size = picture.size();
    let focus = picture.player().or(marked.first().copied()).unwrap_or(Cell::new(1, 1));
    let in_view = |at: usize, length: usize| {
        let first = at.saturating_sub(WINDOW / 2).clamp(1, length.saturating_sub(WINDOW) + 1);
        first..=length.min(first + WINDOW - 1)
    };
    let (rows, cols) = (in_view(focus.row, size.rows), in_view(focus.col, size.cols));
    let line = |row| {
        let marks = cols.clone().map(|col| picture.mark(Cell { row, col }).to_string());
        marks.collect::<Vec<_>>().join(" ")
    };
    let lines: Vec<_> = rows.clone().map(line).collect();
    let corner = [rows.start(), cols.start()];
    let data = json!({
        "game": game,
        "board": { "size": [size.rows, size.cols], "corner": corner, "cells": lines.join("/") },
        "marked": marked.iter().map(|cell| [cell.row, cell.col]).collect::<Vec<_>>(),
    });
    let (data, lines) = (escape(&data.to_string()), block(&lines.join("\n")));
    write!(html, "<figure><figcaption>{}</figcaption>", text(title));
    write!(html, r#"<pre data-still="{data}">{lines}</pre></figure>"#);
}

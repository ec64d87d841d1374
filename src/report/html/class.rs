//! The page of a class: who failed on what, the common mistakes, and each program's replay.

use std::io::{self, Write};

use maud::{Markup, html};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::json;

use super::page::{self, block, section, sentence, text};
use crate::model::{Cell, Judgement};
use crate::powers::judge::{Explanation, Still};
use crate::report::draw::boards::around;
use crate::report::findings::{Findings, Row, reasons};
use crate::search::finding::{Counterexample, Finding, Replay};
use crate::text::{count, shorten};

/// How many pictures a replay has, and the most rows and columns in one.
const STILLS: usize = 8;
const WINDOW: usize = 20;

pub(crate) fn write(out: &mut dyn Write, report: &Findings, game: &str) -> io::Result<()> {
    let heading = format!("Solutions to {game}: {}", report.summary());
    let body = html! {
        header {
            h1 { (heading) }
            p.faint {
                "Seed " (report.seed) ". "
                "A program passed if none of its cases failed, which is no proof."
            }
        }
        main {
            .table {
                table {
                    thead { tr { th { "Program" } th { "Verdict" } th { "Cases" } th { "Why" } } }
                    @for row in &report.rows {
                        tr {
                            td { (link(row.subject())) }
                            td { (verdict(row)) }
                            td { (row.cases()) }
                            td { (why(row)) }
                        }
                    }
                }
            }
            (section("Common mistakes", common_mistakes(report)))
            (section("Each program", html! { @for row in &report.rows { (card(row)) } }))
        }
    };
    let title = format!("{heading} - scn judge");
    page::write(out, &title, include_str!("class.css"), include_str!("class.js"), body)
}

/// A program's anchor is its path, so that a link outlasts changes to the class.
fn anchor(subject: &str) -> String {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'_').remove(b'-');
    utf8_percent_encode(subject, ESCAPED).to_string()
}

fn link(subject: &str) -> Markup {
    html! { a href={ "#" (anchor(subject)) } { (text(subject)) } }
}

fn verdict(row: &Row) -> Markup {
    let class = match row.finding().map(|finding| finding.verdict) {
        None => "error",
        Some(Judgement::Passed) => "passed",
        Some(_) => "failed",
    };
    html! { b class=(class) { (row.verdict()) } }
}

/// The reasons for a verdict, short enough for the table.
fn why(row: &Row) -> Markup {
    match row {
        Row::NotJudged { subject, why } => {
            sentence(why.strip_prefix(&format!("{subject}: ")).unwrap_or(why))
        }
        Row::Judged(finding) => {
            let mut why: Vec<&str> = reasons::names(finding);
            why.extend(finding.warning.as_ref().map(|_| "has a warning"));
            why.extend(finding.condition.as_ref().map(|it| it.sentence.as_str()));
            let lead = if why.is_empty() { symptom(finding) } else { why.join(", ") };
            html! { (sentence(&lead)) @for fact in &finding.facts { br; (sentence(fact)) } }
        }
    }
}

/// What was seen, where no cause is known.
fn symptom(finding: &Finding) -> String {
    const LONGEST: usize = 20;
    match (finding.of_counterexample().1, &finding.counterexample) {
        (Some(message), _) => {
            let error = message.lines().find(|line| line.to_lowercase().contains("error:"));
            let line = error.or(message.lines().next()).unwrap_or_default();
            line.trim_start_matches(&finding.subject).trim_start_matches(':').to_owned()
        }
        (None, Some(Counterexample { expected, actual, .. })) => {
            let printed = if actual.is_empty() { "nothing" } else { &shorten(actual, LONGEST) };
            format!("it printed {printed} where the answer is {expected}")
        }
        (None, None) => "no case failed".to_owned(),
    }
}

fn common_mistakes(report: &Findings) -> Markup {
    html! {
        @for ((name, message), programs) in reasons::common(report) {
            h3 { (name) " " span.faint { "(" (count(programs.len(), "program")) ")" } }
            p {
                (sentence(&message)) br;
                @for (index, program) in programs.iter().enumerate() {
                    @if index > 0 { ", " } (link(program))
                }
            }
        }
    }
}

fn card(row: &Row) -> Markup {
    html! {
        article.card id=(anchor(row.subject())) {
            h3 { (verdict(row)) " " (link(row.subject())) }
            @match row {
                Row::Judged(finding) => (details(finding)),
                Row::NotJudged { why, .. } => p { (sentence(why)) },
            }
        }
    }
}

fn details(finding: &Finding) -> Markup {
    let note = |title: &str, words: &str| html! { p { b { (text(title)) } " " (sentence(words)) } };
    html! {
        @if finding.verdict == Judgement::Passed {
            p { "None of " (count(finding.cases, "case")) " failed." }
        }
        @for it in &finding.obstacles {
            (note(&format!("In the way ({}).", it.name()), &it.message()))
        }
        @if let Some(result) = reasons::past_obstacles(finding) { p { (sentence(&result)) } }
        @if let Some(it) = finding.mistake {
            (note(&format!("Likely mistake ({}).", it.name), it.message))
        }
        @if let Some(it) = &finding.condition { (note(&it.claim(finding), &it.evidence())) }
        @for fact in &finding.facts { p { (sentence(fact)) } }
        @if let Some(warning) = &finding.warning {
            (note("Warning:", &format!("on the input below {}.", warning.message)))
            // For a program that failed, the counterexample is that input.
            @if finding.last_verdict() == Judgement::Passed { pre { (block(&warning.input)) } }
        }
        @if let (_, Some(message)) = finding.of_counterexample() { pre { (block(message)) } }
        @if let Some(example) = &finding.counterexample { (counterexample(finding, example)) }
    }
}

fn counterexample(
    finding: &Finding,
    Counterexample { expected, actual, path, replay, .. }: &Counterexample,
) -> Markup {
    let Replay::Program { input, depth, answer, stderr } = replay else { return html! {} };
    let figure = |title: &str, lines| html! { figure { figcaption { (title) } pre { (lines) } } };
    let replays = [Some(input.explain(*depth, *answer, STILLS)), reasons::single_moves(finding)];
    html! {
        .boards {
            // A `block` would cut the longest inputs short.
            (figure("input", html! { (input.text()) }))
            (figure("right answer", block(expected)))
            (figure("it printed", block(if actual.is_empty() { "(nothing)" } else { actual })))
            @if !stderr.is_empty() { (figure("standard error", block(stderr))) }
        }
        @for Explanation { story, stills, .. } in replays.iter().flatten() {
            p { (sentence(story)) ":" }
            .boards { @for it in stills { (still(&input.game().name, it)) } }
        }
        p.faint { "Saved as " code { (text(path)) } }
    }
}

/// A picture as text, cropped around the player. The script draws a board in its place.
fn still(game: &str, Still { title, picture, marked }: &Still) -> Markup {
    let size = picture.size();
    let focus = picture.player().or(marked.first().copied()).unwrap_or(Cell::new(1, 1));
    let (rows, cols) = (around(focus.row, size.rows, WINDOW), around(focus.col, size.cols, WINDOW));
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
    html! {
        figure {
            figcaption { (text(title)) }
            pre data-still=(data) { (block(&lines.join("\n"))) }
            @if size.rows.max(size.cols) > WINDOW {
                p.faint.cut {
                    "Cut to rows " (rows.start()) "–" (rows.end()) " and columns " (cols.start()) "–"
                    (cols.end()) " of " (size)
                }
            }
        }
    }
}

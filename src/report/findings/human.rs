//! The report for a terminal: the details of one program or engine, or the table of a class.

use super::{Findings, Rerun, Row, reasons};
use crate::model::Judgement;
use crate::powers::judge::{Explanation, Still};
use crate::process::for_shell;
use crate::report::draw::boards::{self, Panel};
use crate::report::draw::{self, Screen, Tone};
use crate::runner::Case;
use crate::search::finding::{Counterexample, Finding, Replay, Warning};
use crate::text::{count, printable, width};

/// How many pictures a replay has.
const STILLS: usize = 4;
const NO_PROOF: &str = "That is no proof: `--cases` tries more, and `--seed` others.";

pub(crate) fn details(screen: &mut Screen, report: &Findings) {
    for (index, finding) in report.findings().enumerate() {
        one_finding(if index > 0 { screen.end_line() } else { &mut *screen }, finding, report);
    }
}

pub(super) fn one_finding(screen: &mut Screen, finding: &Finding, report: &Findings) {
    let Findings { seed, rerun, .. } = report;
    let Finding { subject, verdict, cases, .. } = finding;
    let (tone, heading) = match verdict {
        Judgement::Passed if !report.problems.is_empty() => (Tone::Bad, "INCOMPLETE".to_owned()),
        _ => (tone(*verdict), verdict.to_string().to_uppercase()),
    };
    let remark = match verdict {
        Judgement::Passed => format!("({}, seed {seed})", count(*cases, "case")),
        Judgement::CompileError if finding.apart.is_none() => String::new(),
        Judgement::CompileError => format!("(seed {seed})"),
        _ => format!("(case {cases}, seed {seed})"),
    };
    screen.put(tone, &heading).spaces(1).put(Tone::Strong, subject);
    screen.spaces(1).line(Tone::Faint, &remark);
    for obstacle in &finding.obstacles {
        note(screen, "in the way", obstacle.name(), &obstacle.message());
    }
    reasons::past_obstacles(finding).inspect(|result| paragraph(screen, Tone::Plain, result));
    match (&finding.counterexample, &finding.message) {
        (Some(example), _) => counterexample(screen, finding, example, rerun),
        (None, Some(errors)) if *verdict == Judgement::CompileError => {
            quoted(screen, "the compiler says", errors);
            finding.facts.iter().for_each(|fact| paragraph(screen, Tone::Warning, fact));
        }
        (None, Some(message)) if *verdict != Judgement::Passed => {
            let (sentence, boards) = message.split_once('\n').unwrap_or((message, ""));
            paragraph(screen, Tone::Bad, sentence);
            screen.lines(2, Tone::Plain, boards);
        }
        (None, caveat) => {
            paragraph(screen, Tone::Plain, &format!("No case failed. {NO_PROOF}"));
            caveat.iter().for_each(|caveat| paragraph(screen, Tone::Warning, caveat));
        }
    }
    if let Some(found) = &finding.warning {
        warning(screen, found, finding.last_verdict());
    }
    if finding.skipped > 0 {
        let cases = count(finding.skipped, "more case");
        paragraph(
            screen,
            Tone::Warning,
            &format!("The engine turned down {cases} as unsupported."),
        );
    }
}

fn tone(verdict: Judgement) -> Tone {
    if verdict == Judgement::Passed { Tone::Good } else { Tone::Bad }
}

fn paragraph(screen: &mut Screen, tone: Tone, text: &str) {
    screen.end_line().paragraph(2, tone, text);
}

fn note(screen: &mut Screen, title: &str, name: &str, text: &str) {
    screen.end_line().spaces(2).put(Tone::Warning, title).spaces(1);
    screen.line(Tone::Faint, &format!("({name})"));
    screen.paragraph(4, Tone::Plain, text);
}

fn quoted(screen: &mut Screen, title: &str, text: &str) {
    screen.end_line().spaces(2).line(Tone::Strong, title).lines(4, Tone::Plain, text);
}

fn warning(screen: &mut Screen, Warning { message, input }: &Warning, verdict: Judgement) {
    screen.end_line().spaces(2).line(Tone::Warning, "warning");
    if verdict == Judgement::Passed {
        let text = format!("On the input below the answer is right, but only by luck: {message}.");
        screen.paragraph(4, Tone::Plain, &text);
        screen.end_line().lines(0, Tone::Plain, input);
    } else {
        screen.paragraph(4, Tone::Plain, &format!("On the input above, {message}."));
    }
}

fn counterexample(screen: &mut Screen, finding: &Finding, example: &Counterexample, rerun: &Rerun) {
    let flag = match &example.replay {
        Replay::Program { input, depth, answer, stderr } => {
            let (verdict, message) = finding.of_counterexample();
            message.inspect(|message| paragraph(screen, Tone::Bad, message));
            // An input has no margin, so that it can be copied as it stands.
            screen.end_line().spaces(2).line(Tone::Strong, "input");
            screen.lines(0, Tone::Plain, &input.text());
            answers(screen, example);
            if !stderr.is_empty() {
                quoted(screen, "standard error", stderr);
            }
            if !verdict.depends_on_load() {
                explanation(screen.end_line(), input.explain(*depth, *answer, STILLS));
            }
            // `--program` only ever asks for as many moves as the judge allows.
            Some("--program").filter(|_| depth.is_none())
        }
        Replay::Engine { file, evidence } => {
            if finding.verdict == Judgement::Unstable {
                paragraph(screen, Tone::Bad, "Two runs of the same game differ. In one of them:");
            }
            draw::evidence(screen, &Case { file, scenario: &file.scenarios[0] }, evidence, false);
            // One engine alone does not show a failure that needs both.
            Some("--engine").filter(|_| evidence.disagreement.is_none())
        }
    };
    if let Some(mistake) = finding.mistake {
        note(screen, "likely mistake", mistake.name, mistake.message);
    }
    if let Some(condition) = &finding.condition {
        paragraph(screen, Tone::Warning, &condition.claim(finding));
        screen.paragraph(4, Tone::Plain, &condition.evidence());
    }
    if !finding.facts.is_empty() {
        paragraph(screen, Tone::Warning, &finding.facts.join(" "));
    }
    reasons::single_moves(finding).into_iter().for_each(|it| explanation(screen.end_line(), it));
    screen.end_line().spaces(2).put(Tone::Strong, "saved as ").line(Tone::Plain, &example.path);
    if let Some(flag) = flag {
        let mut words = vec!["scn", "run", &example.path];
        if !rerun.engine_is_a_setting {
            words.extend([flag, &finding.subject]);
        }
        let command = for_shell(&words);
        screen.spaces(2).put(Tone::Strong, "to rerun ").put(Tone::Plain, &command);
        screen.spaces(1).line(Tone::Plain, &rerun.flags.join(" "));
    }
}

fn explanation(screen: &mut Screen, Explanation { story, key, stills }: Explanation) {
    let key = key.map(|key| format!(" ({key})")).unwrap_or_default();
    screen.paragraph(2, Tone::Plain, &format!("{story}{key}:"));
    let panels = stills
        .iter()
        .map(|Still { title, picture, marked }| Panel { marked, ..Panel::plain(title, picture) });
    let focus =
        stills.iter().rev().flat_map(|it| it.marked.iter().copied().chain(it.picture.player()));
    boards::draw(screen.end_line(), &panels.collect::<Vec<_>>(), &focus.collect::<Vec<_>>());
}

fn answers(screen: &mut Screen, Counterexample { expected, actual, .. }: &Counterexample) {
    screen.end_line().spaces(2).put(Tone::Strong, "right answer  ").line(Tone::Good, expected);
    screen.spaces(2).put(Tone::Strong, "it printed    ");
    if actual.is_empty() {
        screen.line(Tone::Faint, "nothing");
    }
    for (index, line) in actual.lines().enumerate() {
        screen.spaces(if index == 0 { 0 } else { 16 }).line(Tone::Bad, line);
    }
}

pub(crate) fn table(screen: &mut Screen, report: &Findings) {
    let titles = ["program", "verdict", "cases", "mistake", "counterexample"].map(str::to_owned);
    let mut lines = vec![(Tone::Strong, titles)];
    lines.extend(report.rows.iter().map(cells));
    let widths: [usize; 5] = std::array::from_fn(|column| {
        lines.iter().map(|(_, cells)| width(&cells[column])).max().unwrap_or(0)
    });
    for (index, (verdict_tone, cells)) in lines.iter().enumerate() {
        for (column, (cell, room)) in cells.iter().zip(widths).enumerate() {
            let tone = if index == 0 || column == 1 { *verdict_tone } else { Tone::Plain };
            screen.put(tone, cell).spaces(room - width(cell) + 2);
        }
        screen.end_line();
    }

    for ((name, message), programs) in reasons::common(report) {
        screen.end_line().put(Tone::Warning, name).spaces(1);
        screen.line(Tone::Faint, &format!("({})", count(programs.len(), "program")));
        screen.paragraph(2, Tone::Plain, &message);
    }
    report.findings().for_each(|finding| remarks(screen, finding));

    screen.end_line();
    if report.rows.iter().any(Row::passed) {
        let note = format!("A program passed if none of its cases failed. {NO_PROOF}");
        screen.paragraph(0, Tone::Faint, &note);
    }
    let tone = if report.rows.iter().all(Row::passed) { Tone::Good } else { Tone::Bad };
    screen.put(tone, &report.summary());
    screen.spaces(1).line(Tone::Faint, &format!("(seed {})", report.seed));
}

/// Lists the findings about a program that its row has no column for.
fn remarks(screen: &mut Screen, finding: &Finding) {
    let crash = reasons::crash(finding).map(str::to_owned);
    let condition = finding.condition.as_ref().map(|it| it.claim(finding));
    let warning = finding.warning.as_ref().map(|it| format!("warning: {}", it.message));
    let facts = Some(finding.facts.join(" ")).filter(|it| !it.is_empty());
    let remarks = [reasons::past_obstacles(finding), crash, condition, facts, warning];
    if remarks.iter().any(Option::is_some) {
        screen.end_line().line(Tone::Strong, &finding.subject);
    }
    remarks.iter().flatten().for_each(|remark| _ = screen.paragraph(2, Tone::Plain, remark));
}

/// A row of the table, and the tone of its verdict.
fn cells(row: &Row) -> (Tone, [String; 5]) {
    let finding = row.finding();
    let names = finding.map(|it| reasons::names(it).join(", ")).filter(|it| !it.is_empty());
    let saved = finding.and_then(|it| it.counterexample.as_ref()).map_or("-", |it| &it.path);
    let cells =
        [row.subject(), row.verdict(), &row.cases(), names.as_deref().unwrap_or("-"), saved];
    (finding.map_or(Tone::Warning, |it| tone(it.verdict)), cells.map(|it| printable(it).into()))
}

//! For a person at a terminal: all about one subject, or a table of many.

use super::reasons::{self, Common};
use super::{Findings, NOT_JUDGED, Rerun, Row};
use crate::model::judge::{Explanation, Still};
use crate::process::for_shell;
use crate::report::draw::boards::{self, Panel};
use crate::report::draw::{self, Screen, Tone};
use crate::runner::Case;
use crate::search::finding::{Counterexample, Replay, Warning};
use crate::search::{Finding, Judgement};
use crate::text::{count, printable, width};

/// How many pictures a replay has.
const STILLS: usize = 4;
const NO_PROOF: &str = "That is no proof: `--cases` tries more, and `--seed` others.";

pub(crate) fn details(screen: &mut Screen, report: &Findings) {
    for (index, finding) in report.findings().enumerate() {
        single(if index > 0 { screen.end_line() } else { &mut *screen }, finding, report);
    }
}

fn single(screen: &mut Screen, finding: &Finding, Findings { seed, rerun, .. }: &Findings) {
    let Finding { subject, verdict, cases, .. } = finding;
    let heading = verdict.name().replace('-', " ").to_uppercase();
    let remark = match verdict {
        Judgement::Passed => format!("({}, seed {seed})", count(*cases, "case")),
        Judgement::CompileError => String::new(),
        _ => format!("(case {cases}, seed {seed})"),
    };
    screen.put(tone(*verdict), &heading).spaces(1).put(Tone::Strong, subject);
    screen.spaces(1).line(Tone::Faint, &remark);
    for obstacle in &finding.obstacles {
        note(screen, "in the way", obstacle.name(), &obstacle.message());
    }
    reasons::apart(finding).inspect(|apart| paragraph(screen, Tone::Plain, apart));
    match (&finding.counterexample, &finding.message) {
        (Some(example), _) => counterexample(screen, finding, example, rerun),
        (None, Some(errors)) if *verdict == Judgement::CompileError => {
            quoted(screen, "the compiler says", errors)
        }
        (None, Some(message)) if *verdict != Judgement::Passed => {
            let (sentence, boards) = message.split_once('\n').unwrap_or((message, ""));
            paragraph(screen, Tone::Bad, sentence);
            boards.lines().for_each(|line| _ = screen.spaces(2).line(Tone::Plain, line));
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
        let skipped = count(finding.skipped, "more case");
        paragraph(
            screen,
            Tone::Warning,
            &format!("The engine turned down {skipped} as unsupported."),
        );
    }
}

fn tone(verdict: Judgement) -> Tone {
    if verdict == Judgement::Passed { Tone::Good } else { Tone::Bad }
}

fn indented(screen: &mut Screen, margin: usize, tone: Tone, text: &str) {
    screen.spaces(margin).wrapped(tone, text, margin, |screen| _ = screen.spaces(margin));
}

fn paragraph(screen: &mut Screen, tone: Tone, text: &str) {
    indented(screen.end_line(), 2, tone, text);
}

fn note(screen: &mut Screen, title: &str, name: &str, text: &str) {
    screen.end_line().spaces(2).put(Tone::Warning, title).spaces(1);
    screen.line(Tone::Faint, &format!("({name})"));
    indented(screen, 4, Tone::Plain, text);
}

fn quoted(screen: &mut Screen, title: &str, text: &str) {
    screen.end_line().spaces(2).line(Tone::Strong, title);
    text.lines().for_each(|line| _ = screen.spaces(4).line(Tone::Plain, line));
}

/// With no margin or frame, so that it can be copied as it stands.
fn for_copying(screen: &mut Screen, input: &str) {
    input.lines().for_each(|line| _ = screen.line(Tone::Plain, line));
}

fn warning(screen: &mut Screen, Warning { message, input }: &Warning, verdict: Judgement) {
    screen.end_line().spaces(2).line(Tone::Warning, "warning");
    if verdict == Judgement::Passed {
        let text = format!("On the input below the answer is right, but only by luck: {message}.");
        indented(screen, 4, Tone::Plain, &text);
        for_copying(screen.end_line(), input);
    } else {
        indented(screen, 4, Tone::Plain, &format!("On the input above, {message}."));
    }
}

fn counterexample(screen: &mut Screen, finding: &Finding, example: &Counterexample, rerun: &Rerun) {
    let flag = match &example.replay {
        Replay::Program { input, depth, answer, stderr } => {
            let (verdict, message) = finding.of_counterexample();
            message.inspect(|message| paragraph(screen, Tone::Bad, message));
            screen.end_line().spaces(2).line(Tone::Strong, "input");
            for_copying(screen, &input.text());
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
            Some("--engine")
        }
    };
    if let Some(mistake) = finding.mistake {
        note(screen, "likely mistake", mistake.name, mistake.message);
    }
    if let Some(condition) = &finding.condition {
        paragraph(screen, Tone::Warning, &condition.claim(finding));
        indented(screen, 4, Tone::Plain, &condition.evidence());
    }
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
    indented(screen, 2, Tone::Plain, &format!("{story}{key}:"));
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

    for Common { name, message, programs } in reasons::common(report) {
        screen.end_line().put(Tone::Warning, name).spaces(1);
        screen.line(Tone::Faint, &format!("({})", count(programs.len(), "program")));
        indented(screen, 2, Tone::Plain, &message);
    }
    report.findings().for_each(|finding| remarks(screen, finding));

    let passed = report.passed();
    screen.end_line();
    if passed > 0 {
        let note = format!("A program passed if none of its cases failed. {NO_PROOF}");
        screen.wrapped(Tone::Faint, &note, 0, |_| {});
    }
    let summary = report.summary();
    screen.put(if passed == report.rows.len() { Tone::Good } else { Tone::Bad }, &summary);
    screen.spaces(1).line(Tone::Faint, &format!("(seed {})", report.seed));
}

/// What there is to say of a program besides its row, if anything.
fn remarks(screen: &mut Screen, finding: &Finding) {
    let crash = reasons::crash(finding).map(str::to_owned);
    let condition = finding.condition.as_ref().map(|it| it.claim(finding));
    let warning = finding.warning.as_ref().map(|it| format!("warning: {}", it.message));
    let remarks = [reasons::apart(finding), crash, condition, warning];
    if remarks.iter().any(Option::is_some) {
        screen.end_line().line(Tone::Strong, &finding.subject);
    }
    remarks.iter().flatten().for_each(|remark| indented(screen, 2, Tone::Plain, remark));
}

fn cells(row: &Row) -> (Tone, [String; 5]) {
    let shown = |cells: [&str; 5]| cells.map(|cell| printable(cell).into_owned());
    match row {
        Row::NotJudged { subject, .. } => {
            (Tone::Warning, shown([subject, NOT_JUDGED, "-", "-", "-"]))
        }
        Row::Judged(finding) => {
            let names = reasons::names(finding).join(", ");
            let cells = shown([
                &finding.subject,
                finding.verdict.name(),
                &finding.cases.to_string(),
                if names.is_empty() { "-" } else { &names },
                finding.counterexample.as_ref().map_or("-", |example| &example.path),
            ]);
            (tone(finding.verdict), cells)
        }
    }
}

//! The report of `scn mutants`: which mistakes a suite caught, and which it missed.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::VERSION;
use super::cards::{Card, Cards};
use crate::report::draw::{Screen, Tone};
use crate::report::json::write_pretty;
use crate::search::mutants::{Mutant, MutantResult};
use crate::text::all_of;

fn with_status<'a>(mutants: &'a [Mutant], status: &str) -> Vec<&'a Mutant> {
    mutants.iter().filter(|it| it.result.status() == status).collect()
}

/// How many there are of each status that these mutants can have.
fn counts(mutants: &[Mutant]) -> Vec<(&'static str, usize)> {
    let rest: &[_] = match mutants.iter().any(|it| it.place.is_some()) {
        true => &["alike", "unviable"],
        false if with_status(mutants, "impossible").is_empty() => &[],
        false => &["impossible"],
    };
    ["caught", "missed"]
        .iter()
        .chain(rest)
        .map(|&it| (it, with_status(mutants, it).len()))
        .collect()
}

fn summary(mutants: &[Mutant]) -> String {
    let counts = counts(mutants).into_iter().filter(|it| it.0 != "impossible");
    Vec::from_iter(counts.map(|(status, number)| format!("{number} {status}"))).join(", ")
}

/// What is wrong in a mutant.
fn flaw(screen: &mut Screen, mutant: &Mutant) {
    match mutant.place.as_ref().map(|it| &it.lines) {
        Some([old, new]) => {
            screen.lines(2, Tone::Good, &format!("- {old}"));
            screen.lines(2, Tone::Bad, &format!("+ {new}"))
        }
        None => screen.paragraph(2, Tone::Plain, &mutant.message),
    };
}

pub(crate) fn cards(mutants: &[Mutant]) -> Cards<'_> {
    let misses = with_status(mutants, "missed");
    let cards = misses.iter().map(|it| Card {
        title: format!("missed: {}", it.title()),
        text: Screen::plain(|screen| flaw(screen, it)),
        scenario: it.result.remedy(),
        replay: None,
    });
    let alike: String = with_status(mutants, "alike").iter().map(|it| it.title() + "\n").collect();
    let alike = Card { title: ALIKE.to_owned(), text: alike, ..Card::default() };
    Cards {
        command: "scn mutants",
        passed: misses.is_empty(),
        remarks: vec![summary(mutants)],
        cards: cards.chain([alike]).filter(|it| !it.text.is_empty()).collect(),
    }
}

const ALIKE: &str = "The search found no game in which these changes make a difference";

pub(crate) fn human(screen: &mut Screen, mutants: &[Mutant]) {
    for mutant in mutants {
        let Some(scenario) = mutant.result.remedy() else { continue };
        flaw(screen.put(Tone::Bad, "MISSED").spaces(1).line(Tone::Strong, &mutant.title()), mutant);
        screen.end_line().lines(2, Tone::Plain, scenario).end_line();
    }
    if let alike @ [_, ..] = &with_status(mutants, "alike")[..] {
        screen.line(Tone::Strong, &format!("{ALIKE}:"));
        alike.iter().for_each(|it| _ = screen.lines(2, Tone::Faint, &it.title()));
        screen.end_line();
    }
    if let left_out @ [_, ..] = &with_status(mutants, "impossible")[..] {
        let names = all_of(left_out.iter().map(|it| it.title()));
        let note =
            format!("Left out, as no engine that keeps to `[plays]` can show them: {names}.");
        screen.paragraph(0, Tone::Faint, &note);
    }
    let tone = if with_status(mutants, "missed").is_empty() { Tone::Good } else { Tone::Bad };
    screen.line(tone, &summary(mutants));
}

#[derive(Serialize)]
struct Json<'a> {
    version: u64,
    #[serde(serialize_with = "as_object")]
    summary: Vec<(&'static str, usize)>,
    mistakes: Vec<Entry<'a>>,
}

fn as_object<S: Serializer>(counts: &[(&str, usize)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(counts.iter().copied())
}

#[derive(Serialize)]
struct Entry<'a> {
    game: &'a str,
    mistake: &'a str,
    message: &'a str,
    status: &'a str,
    caught_by: Option<&'a str>,
    scenario: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
}

pub(crate) fn json(out: &mut dyn Write, mutants: &[Mutant]) -> io::Result<()> {
    let mistakes = mutants.iter().map(|Mutant { game, name, message, place, result }| Entry {
        game,
        mistake: name,
        message,
        status: result.status(),
        caught_by: if let MutantResult::Caught(id) = result { Some(id) } else { None },
        scenario: result.remedy(),
        file: place.as_ref().map(|it| &*it.file),
        line: place.as_ref().map(|it| it.line),
    });
    let report = Json { version: VERSION, summary: counts(mutants), mistakes: mistakes.collect() };
    write_pretty(out, &report)
}

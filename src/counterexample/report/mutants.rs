//! What a suite caught and what it missed.

use std::io::{self, Write};

use serde::Serialize;

use super::VERSION;
use crate::counterexample::mutants::{Mutant, MutantResult};
use crate::report::draw::{Screen, Tone};
use crate::report::json::write_pretty;

#[derive(Serialize)]
pub(crate) struct Summary {
    pub caught: usize,
    pub missed: usize,
}

impl Summary {
    pub(crate) fn of(mutants: &[Mutant]) -> Self {
        let caught = mutants
            .iter()
            .filter(|mutant| matches!(mutant.result, MutantResult::Caught(_)))
            .count();
        Self { caught, missed: mutants.len() - caught }
    }
}

pub(crate) fn human(screen: &mut Screen, mutants: &[Mutant]) {
    for Mutant { game, mistake, result } in mutants {
        let MutantResult::Missed(scenario) = result else { continue };
        screen.put(Tone::Bad, "MISSED").spaces(1).put(Tone::Strong, mistake.name).spaces(1);
        screen.line(Tone::Faint, &format!("({game})")).spaces(2);
        screen.wrapped(Tone::Plain, mistake.message, 2, |screen| _ = screen.spaces(2));
        screen.end_line();
        scenario.lines().for_each(|line| _ = screen.spaces(2).line(Tone::Plain, line));
        screen.end_line();
    }
    let Summary { caught, missed } = Summary::of(mutants);
    let tone = if missed == 0 { Tone::Good } else { Tone::Bad };
    screen.line(tone, &format!("{caught} caught, {missed} missed"));
}

#[derive(Serialize)]
struct Json<'a> {
    version: u64,
    summary: Summary,
    mistakes: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    game: &'a str,
    mistake: &'a str,
    message: &'a str,
    status: &'a str,
    caught_by: Option<&'a str>,
    scenario: Option<&'a str>,
}

pub(crate) fn json(out: &mut dyn Write, mutants: &[Mutant]) -> io::Result<()> {
    let mistakes = mutants.iter().map(|Mutant { game, mistake, result }| {
        let (status, caught_by, scenario) = match result {
            MutantResult::Caught(id) => ("caught", Some(id.as_str()), None),
            MutantResult::Missed(text) => ("missed", None, Some(text.as_str())),
        };
        Entry { game, mistake: mistake.name, message: mistake.message, status, caught_by, scenario }
    });
    let summary = Summary::of(mutants);
    write_pretty(out, &Json { version: VERSION, summary, mistakes: mistakes.collect() })
}

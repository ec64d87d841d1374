//! The report of `scn mutants`: which known mistakes a suite caught, and which it missed.

use std::io::{self, Write};

use serde::Serialize;

use super::VERSION;
use crate::report::draw::{Screen, Tone};
use crate::report::json::write_pretty;
use crate::search::mutants::{Mutant, MutantResult};
use crate::text::all_of;

#[derive(Serialize)]
pub(crate) struct Summary {
    pub caught: usize,
    pub missed: usize,
    #[serde(skip_serializing_if = "is_zero")]
    pub impossible: usize,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

impl Summary {
    pub(crate) fn of(mutants: &[Mutant]) -> Self {
        let number_of =
            |is: fn(&MutantResult) -> bool| mutants.iter().filter(|it| is(&it.result)).count();
        Self {
            caught: number_of(|result| matches!(result, MutantResult::Caught(_))),
            missed: number_of(|result| matches!(result, MutantResult::Missed(_))),
            impossible: number_of(|result| matches!(result, MutantResult::Impossible)),
        }
    }
}

pub(crate) fn human(screen: &mut Screen, mutants: &[Mutant]) {
    for Mutant { game, mistake, result } in mutants {
        let MutantResult::Missed(scenario) = result else { continue };
        screen.put(Tone::Bad, "MISSED").spaces(1).put(Tone::Strong, mistake.name).spaces(1);
        screen.line(Tone::Faint, &format!("({game})"));
        screen.paragraph(2, Tone::Plain, mistake.message).end_line();
        screen.lines(2, Tone::Plain, scenario).end_line();
    }
    let Summary { caught, missed, impossible } = Summary::of(mutants);
    if impossible > 0 {
        let left_out = mutants.iter().filter(|it| matches!(it.result, MutantResult::Impossible));
        let names = all_of(left_out.map(|it| format!("{} ({})", it.mistake.name, it.game)));
        let note =
            format!("Left out, as no engine that keeps to `[plays]` can show them: {names}.");
        screen.paragraph(0, Tone::Faint, &note);
    }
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
            MutantResult::Impossible => ("impossible", None, None),
        };
        Entry { game, mistake: mistake.name, message: mistake.message, status, caught_by, scenario }
    });
    let summary = Summary::of(mutants);
    write_pretty(out, &Json { version: VERSION, summary, mistakes: mistakes.collect() })
}

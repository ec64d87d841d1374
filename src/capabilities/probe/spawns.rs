//! Finds whether an engine spawns, and which of the known chances it spawns by.

use super::found::{Found, Line, Note};
use super::trials::Trials;
use crate::engine::Case;
use crate::model::{Mark, Rule, Spawns};
use crate::powers::probe::Prober;
use crate::powers::real_loop::SPAWNS_WITHOUT_CHANCES;
use crate::text::{all_of, count};

type Chances = &'static [(u64, f64)];

/// A count is taken to fit a chance if it lies within this many standard deviations of its mean.
const DEVIATIONS: f64 = 4.5;

pub(super) fn find(
    trials: &Trials<'_>,
    games: &[Case],
    rules: &[Rule],
    prober: &dyn Prober,
    found: &mut Found,
) {
    let (mut marks, mut ticks) = (Vec::new(), 0);
    let played = games.iter().try_for_each(|game| {
        let (moments, result) = trials.watch(game, rules);
        marks.extend(moments.iter().filter_map(|it| Some(it.game.spawned.first()?.1)));
        ticks += moments.len().saturating_sub(1);
        result
    });
    let broke_off = played.err().map(|departure| departure.told("a game that calls for spawns"));
    if ticks == 0 {
        return found.remarks.extend(broke_off);
    }
    let seen =
        format!("it spawned on {} of {} that called for it", marks.len(), count(ticks, "tick"));
    if marks.len() < ticks {
        found.remarks.extend(broke_off);
        return found.remarks.push(format!("{seen}, so `spawns` is left out"));
    }
    // An engine that broke off keeps the key, since `stress` needs it to meet the same fault.
    let known = prober.chances();
    let (value, mut notes) = match known.first() {
        Some(usual) if ticks >= SPAWNS_WITHOUT_CHANCES => fitting_chances(&marks, usual, known),
        _ if prober.spawns_are_uniform() => {
            let advice = "`stress` tests that any free cell is as likely; write `true` if yours favours some";
            (format!("\"{}\"", Spawns::UNIFORM), vec![seen, advice.to_owned()])
        }
        _ => (true.to_string(), vec![seen]),
    };
    notes.extend(broke_off);
    found.lines.push(Line::new("spawns", value, notes));
}

/// The known chances that fit these spawns best, as TOML, and the evidence for them.
fn fitting_chances(marks: &[Mark], usual: &Chances, known: &[Chances]) -> (String, Vec<Note>) {
    let times = |number| marks.iter().filter(|&&mark| mark == Mark::Number(number)).count();
    let misfit = |chances: &Chances| {
        let deviations = |&(number, chance): &(u64, f64)| {
            let mean = chance * marks.len() as f64;
            (times(number) as f64 - mean).abs() / (mean * (1.0 - chance)).sqrt().max(0.1)
        };
        chances.iter().map(deviations).fold(0.0, f64::max)
    };
    let best = known.iter().min_by(|a, b| misfit(a).total_cmp(&misfit(b)));
    let best = best.filter(|chances| misfit(chances) < DEVIATIONS);
    let counts =
        all_of(usual.iter().map(|&(it, _)| format!("{it} came {}", count(times(it), "time"))));
    let mut notes = vec![format!("in {}, {counts}", count(marks.len(), "spawn"))];
    if best.is_none() {
        notes.push("no known chances give that, so these are the usual ones".to_owned());
    }
    let entry = |(number, chance): &(u64, f64)| format!("{number} = {chance:?}");
    let entries: Vec<_> = best.unwrap_or(usual).iter().map(entry).collect();
    (format!("{{ {} }}", entries.join(", ")), notes)
}

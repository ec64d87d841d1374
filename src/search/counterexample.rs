//! Writes a game that failed as a plain scenario.

use crate::check::{Scenario, Step, StepKind};
use crate::interpreter::{Disagreement, Evidence};
use crate::model::{Cell, Difference, Mark, Observation, Picture};
use crate::{games, printer};

/// Writes `scenario`, which has failed with this `evidence`, so that it fails by itself. If two
/// engines disagreed, the text ends at that step, and expects what the right engine showed.
pub(super) fn text(scenario: &Scenario, evidence: &Evidence, name: &str) -> String {
    let Some(disagreement) = &evidence.disagreement else {
        return printer::scenario(scenario, name, "");
    };
    let mut played: Vec<_> = evidence.log.iter().flat_map(|log| log.steps.clone()).collect();
    // The engine will spawn again by itself, so the `place` steps that record its spawns go.
    played.retain(|step| !step.spawned);
    let chance = scenario.setup.chance();
    let ticks = played.iter().filter(|it| it.action.is_tick()).count();
    // `expect refused` is a check by itself, and an engine need not show its game with a refusal.
    let is_refusal =
        disagreement.difference.is_none() && played.last().is_some_and(|it| it.refused);
    // Two engines of a built-in game may open and spawn differently from one seed.
    let depends_on_seed =
        !scenario.game().is_declared() && (chance.opens || (chance.spawns && ticks > 1));
    let checks =
        if is_refusal || depends_on_seed { String::new() } else { checks(scenario, disagreement) };
    let steps =
        played.into_iter().map(|it| Step { span: scenario.head, kind: StepKind::Drawn(it.into()) });
    let plain = Scenario { steps: steps.collect(), watches: Vec::new(), ..scenario.clone() };
    printer::scenario(&plain, name, &checks)
}

/// The checks that hold in the expected game, whatever is spawned in its last tick.
fn checks(scenario: &Scenario, Disagreement { expected, difference }: &Disagreement) -> String {
    let game = scenario.game();
    let real_loop = games::named(&game.name).and_then(|game| game.real_loop());
    if difference.is_none() && real_loop.is_some_and(|it| it.may_end(&expected.picture)) {
        return String::new();
    }
    let spawning = real_loop.filter(|_| scenario.setup.chance().spawns);
    let mut text = match spawning {
        Some(_) => printer::expect_picture(game, &with_any_spawn(expected)),
        None => printer::expect_picture(game, &expected.picture),
    };
    if *difference == Some(Difference::Body) {
        text += &format!("expect body {}\n", Cell::list(expected.picture.body()));
    }
    for (name, value) in &expected.readings {
        let differs = matches!(difference, Some(Difference::Reading(it) | Difference::Answer(it)) if it == name);
        let is_usual = game.is_usually_checked(name, expected.ending.is_some());
        if (differs || is_usual)
            && !spawning.is_some_and(|it| it.left_to_chance().contains(&&**name))
        {
            text += &printer::expect_reading(name, value);
        }
    }
    text
}

/// The expected picture, with `?` on every cell on which something may have been spawned.
fn with_any_spawn(expected: &Observation) -> Picture {
    let (picture, any) = (&expected.picture, |cell| (cell, Mark::Any));
    let spawned = expected.spawned.iter().map(|&(cell, _)| any(cell));
    let marks = spawned.chain(picture.marks()).chain(picture.size().cells().map(any));
    Picture::new(picture.size(), marks)
}

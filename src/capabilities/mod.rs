//! What an engine plays: reads the `[plays.GAME]` tables, and fits scenarios to them.

mod fit;
mod own_rules;
#[cfg(feature = "cli")]
pub(crate) mod probe;
pub(crate) mod rank;
mod rehearsal;
mod symmetry;
mod table;
mod transformed;
mod variant;

pub(crate) use fit::fit;
pub(crate) use fit::fit_turned;
pub(crate) use own_rules::OwnRules;
pub(crate) use table::Tables;
pub(crate) use variant::add_help;

use crate::check::Scenario;
use crate::interpreter::Outcome;
use crate::model::{Capabilities, Limits, Orientation};
impl Tables {
    /// [`play_within_capabilities`], with the table of the scenario's game.
    pub(crate) fn play(
        &self,
        scenario: &Scenario,
        limits: Limits,
        under_test: bool,
        play: impl FnMut(&Scenario) -> Outcome,
    ) -> Outcome {
        play_within_capabilities(self.of(scenario.game()), scenario, limits, under_test, play)
    }
}

/// Has `play` play `scenario` as the table says, or skips it. On code that is `under_test`, a
/// failure that a known rule explains gets a hint.
pub(crate) fn play_within_capabilities(
    plays: Option<&Capabilities>,
    scenario: &Scenario,
    limits: Limits,
    under_test: bool,
    mut play: impl FnMut(&Scenario) -> Outcome,
) -> Outcome {
    if scenario.random.is_none() || scenario.skip.is_some() {
        return play_once(plays, scenario, limits, under_test, play);
    }
    crate::search::random::play(scenario, plays, limits, &mut |case, hints| {
        play_once(plays, case, limits, under_test && hints, &mut play)
    })
}

/// Of a random scenario it plays the case in hand.
pub(crate) fn play_once(
    plays: Option<&Capabilities>,
    scenario: &Scenario,
    limits: Limits,
    under_test: bool,
    mut play: impl FnMut(&Scenario) -> Outcome,
) -> Outcome {
    let mut once = |orientation| {
        let fitted = fit_turned(scenario, plays, orientation, limits)?;
        let mut outcome = play(&fitted.scenario);
        if under_test {
            variant::add_hint(scenario, plays, limits, &mut outcome);
        }
        fitted.redraw(&mut outcome);
        Ok(outcome)
    };
    let played = match scenario.symmetric {
        true => symmetry::play(scenario, once),
        false => once(Orientation::default()),
    };
    played.unwrap_or_else(|why| Outcome::Skipped(why.to_string()))
}

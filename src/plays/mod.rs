//! What an engine plays: reads the `[plays.GAME]` tables, and fits scenarios to them.

mod fit;
#[cfg(feature = "cli")]
mod own_rules;
mod rehearsal;
mod table;
mod transformed;
mod variant;

pub(crate) use fit::fit;
#[cfg(feature = "cli")]
pub(crate) use own_rules::OwnRules;
pub(crate) use table::Tables;
pub(crate) use variant::{add_help, add_hint};

use crate::check::Scenario;
use crate::interpreter::Outcome;
use crate::model::Limits;

impl Tables {
    /// Has `play` play `scenario` as its game's table says, or skips it. On code that is
    /// `under_test`, a failure that a known rule explains gets a hint.
    pub(crate) fn play(
        &self,
        scenario: &Scenario,
        limits: Limits,
        under_test: bool,
        play: impl FnOnce(&Scenario) -> Outcome,
    ) -> Outcome {
        let plays = self.of(scenario.game());
        let fitted = match fit(scenario, plays, limits) {
            Ok(fitted) => fitted,
            Err(why) => return Outcome::Skipped(why.to_string()),
        };
        let mut outcome = play(&fitted.scenario);
        if under_test {
            add_hint(scenario, plays, limits, &mut outcome);
        }
        fitted.redraw(&mut outcome);
        outcome
    }
}

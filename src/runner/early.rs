//! Plays a short scenario as soon as it is checked, so that the steps of a large file are never all in memory.

use std::time::Duration;

use crate::capabilities::Tables;
use crate::check::Scenario;
use crate::engine::Backend;
use crate::interpreter::{Interpreter, Outcome};
use crate::model::Limits;

/// The run plays a scenario again later if it exceeds these limits, or does not pass.
const SHORT: Limits = Limits { steps: 1000, time: Duration::from_millis(1) };
const MOST_CELLS: usize = 4096;

/// Plays `scenario` on the built-in engine, and drops its steps if it passes. `limits` are those of the
/// run.
pub(crate) fn play_early(scenario: &mut Scenario, plays: &Tables, limits: Limits) {
    let is_one_plain_game = !scenario.symmetric.is_on()
        && !scenario.depends_on_seed()
        && plays.of(scenario.game()).is_none()
        && scenario.setup.size().area() <= MOST_CELLS;
    let limits = Limits { steps: limits.steps.min(SHORT.steps), time: limits.time.min(SHORT.time) };
    if is_one_plain_game
        && matches!(
            Interpreter::new(Backend::BuiltIn, limits).play(scenario),
            Outcome::Passed { .. }
        )
    {
        (scenario.steps, scenario.watches, scenario.has_passed) = (Vec::new(), Vec::new(), true);
    }
}

//! How `play` chooses its actions.

use super::Session;
use crate::model::rng::CaseRng;
use crate::model::{Action, Playable};

/// A steering lasts for one `play`, and looks at the game that is under test.
pub(crate) trait Steering {
    /// The next action, or None to end the `play`. `left` is how many ticks remain, this one
    /// included.
    fn choose(&mut self, rng: &mut CaseRng, game: &Session<'_>, left: u64) -> Option<Action>;

    /// How many refusals in a row end the `play`, in a game that refuses random actions.
    fn patience(&self) -> usize {
        0
    }
}

/// What a `play` asks of its actions.
#[derive(Clone, Copy)]
pub(crate) struct Course<'a> {
    pub ticks: u64,
    /// The `play` has an `until`, so the game should not be lost early.
    pub has_goal: bool,
    /// The game should last as long as it can, so that the engine spawns many times.
    pub is_long: bool,
    pub playable: &'a Playable,
}

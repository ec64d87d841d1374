//! What was played in a game that chance had a part in.

use crate::model::{Picture, Played};

/// Enough to play a case again with nothing left to chance.
#[derive(Clone, Debug, Default)]
pub(crate) struct Log {
    /// The board with which the engine opened, if it was asked to.
    pub opening: Option<Picture>,
    /// Every action that was sent, each followed by the spawns that stayed.
    pub steps: Vec<Played>,
    /// How often a `play` was reached.
    pub plays: usize,
    /// Whether the case ended in an action of the last `play`.
    pub cut_short: bool,
}

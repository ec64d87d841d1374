//! How a game generates random cases for an engine.

use crate::engine::Case;
use crate::model::rng::CaseRng;
use crate::model::{Playable, Size};

pub(crate) trait Generator: Sync {
    /// A game of about `length` steps on a board of this `size`.
    fn case(&self, rng: &mut CaseRng, size: Size, length: usize, playable: &Playable) -> Case;
}

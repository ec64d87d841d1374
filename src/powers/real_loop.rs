//! The games that are generated for an engine, also with its own opening and spawns.

use std::sync::Arc;

use crate::engine::{Case, Setup};
use crate::model::rng::CaseRng;
use crate::model::{Cell, Mark, Picture, Playable, Size, Sizes};

/// How many spawns tell a chance of one in ten from one in twenty. `probe` and `stress` both go this
/// far, so that `stress` meets any fault that the probe has seen.
pub(crate) const SPAWNS_FOR_CHANCES: usize = 3000;

/// How many spawns are tested if the table gives no chances. That is enough to show an engine that
/// favours the first or the last free cells.
pub(crate) const SPAWNS_WITHOUT_CHANCES: usize = 1000;

pub(crate) trait RealLoop: Sync {
    /// A game of about `length` steps on a board of this `size`, whose spawns are written out.
    fn case(&self, rng: &mut CaseRng, size: Size, length: usize, playable: &Playable) -> Case;

    /// The starts of games to play to their end, the shortest first.
    fn whole_games(&self, rng: &mut CaseRng, playable: &Playable) -> Vec<Arc<dyn Setup>>;

    /// The start of a game that spawns many times if its spawns are taken back.
    fn endless_game(&self, playable: &Playable) -> Option<Arc<dyn Setup>>;

    /// Whether an engine may end the game at this position, although the rules go on.
    fn may_end(&self, _position: &Picture) -> bool {
        false
    }

    /// The readings that a spawn can change.
    fn left_to_chance(&self) -> &'static [&'static str];

    /// The conditions that hold in every new game.
    fn opening(&self) -> &'static [&'static str];

    /// The board of the built-in engine's new game.
    fn usual_size(&self) -> Size;

    /// A new game like that of the built-in engine. None if the board is too small for one.
    fn new_game(&self, rng: &mut CaseRng, size: Size, playable: &Playable) -> Option<Picture>;

    /// What the built-in engine would spawn in the tick from `before` to `after`.
    fn spawn(&self, rng: &mut CaseRng, before: &Picture, after: &Picture) -> Option<(Cell, Mark)>;
}

/// The boards to play on: the engine's own, or squares with the `usual` sides if it plays any.
pub(crate) fn sizes(playable: &Playable, usual: &[usize]) -> Vec<Size> {
    /// Every reply holds the whole board.
    const MOST_CELLS: usize = 10_000;
    let sizes = match (playable.size, &playable.table.sizes) {
        (Some(size), _) => vec![size],
        (None, Sizes::Listed(sizes)) => sizes.clone(),
        (None, Sizes::Any | Sizes::Squares) => usual.iter().copied().map(Size::square).collect(),
    };
    sizes.into_iter().filter(|size| (2..=MOST_CELLS).contains(&size.area())).collect()
}

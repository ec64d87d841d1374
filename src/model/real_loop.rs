//! The optional power of a game to be played with the engine's own spawns.

use std::sync::Arc;

use super::rng::CaseRng;
use super::script::{Range, Start};
use super::{Action, Cell, Mark, Picture, Session, Setup, Size, Sizes};

/// How many spawns tell a chance of one in ten from one in twenty. `probe` and `stress` both go this
/// far, so that `stress` meets any fault that the probe has seen.
pub(crate) const SPAWNS_FOR_CHANCES: usize = 3000;

/// How many spawns are tested if the table gives no chances. That is plenty for the claim that no
/// end of the free cells is favoured. Fewer do not tell one chance from another.
pub(crate) const SPAWNS_WITHOUT_CHANCES: usize = 1000;

pub(crate) trait RealLoop: Sync {
    /// Games to play to their end, the shortest first.
    fn whole_games(&self, rng: &mut CaseRng, range: &Range) -> Vec<WholeGame>;

    /// A game that spawns many times if its spawns are taken back.
    fn endless_game(&self, range: &Range) -> Option<Start>;

    /// The steps up to and with the next tick. There are none once the game has run its course.
    fn steer(&self, rng: &mut CaseRng, game: &dyn Session) -> Vec<Action>;

    /// Whether every engine that spawns does so in the tick from `before` to `game`.
    fn must_spawn(&self, setup: &dyn Setup, before: &Picture, game: &dyn Session) -> bool;

    /// Whether an engine may end the game here, although the rules go on.
    fn may_end(&self, _game: &dyn Session) -> bool {
        false
    }

    /// The readings that a spawn can change.
    fn left_to_chance(&self) -> &'static [&'static str];

    /// The conditions that hold in every new game.
    fn opening(&self) -> &'static [&'static str];

    /// The board of the built-in engine's new game.
    fn usual_size(&self) -> Size;

    /// A new game like that of the built-in engine. None if the board is too small for one.
    fn new_game(&self, rng: &mut CaseRng, size: Size, range: &Range) -> Option<Picture>;

    /// What the built-in engine would spawn in the tick from `before` to `after`.
    fn spawn(&self, rng: &mut CaseRng, before: &Picture, after: &Picture) -> Option<(Cell, Mark)>;

    /// The readings that a recording checks beside the picture, before or after the game has `ended`.
    fn recorded(&self, ended: bool) -> &'static [&'static str];
}

/// One position, for the built-in engine that is told of each spawn and for the one that spawns.
pub(crate) struct WholeGame {
    pub plain: Start,
    pub spawning: Arc<dyn Setup>,
}

/// The boards to play on: the engine's own, or `usual` if it plays them all. Those are square.
pub(crate) fn sizes(range: &Range, usual: &[usize]) -> Vec<Size> {
    /// Every reply holds the whole board.
    const MOST_CELLS: usize = 10_000;
    let sizes = match (range.size, &range.plays.sizes) {
        (Some(size), _) => vec![size],
        (None, Sizes::Listed(sizes)) => sizes.clone(),
        (None, Sizes::Any | Sizes::Squares) => usual.iter().copied().map(Size::square).collect(),
    };
    sizes.into_iter().filter(|size| (2..=MOST_CELLS).contains(&size.area())).collect()
}

//! The keys of `[plays.2048]` that bound a game.

use crate::model::{Bound, LimitSpec, Mark};

pub(super) const ALL: &[LimitSpec] = &[MAX_TILE, LimitSpec::PLACE, LimitSpec::MAX_TICKS];

pub(super) const MAX_TILE: LimitSpec = LimitSpec {
    key: "max-tile",
    bound: Bound::AtMost,
    excess: "it has a tile that is too large for the engine",
    measure: |game, _| match game.picture().marks().iter().map(|&(_, mark)| mark).max() {
        Some(Mark::Number(tile)) => tile,
        _ => 0,
    },
};

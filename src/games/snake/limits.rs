//! The keys of `[plays.snake]` that bound a game.

use super::map::{APPLE, WALL};
use crate::model::{Action, Bound, Capabilities, Demand, LimitSpec};

pub(super) const ALL: &[LimitSpec] =
    &[MIN_LENGTH, MAX_APPLES, WALLS, REVERSE, LimitSpec::PLACE, LimitSpec::MAX_TICKS];

pub(super) const MIN_LENGTH: LimitSpec = LimitSpec {
    key: "min-length",
    bound: Bound::AtLeast,
    excess: "its snake is too short for the engine",
    measure: |game| game.picture.body().len() as u64,
};

pub(super) const MAX_APPLES: LimitSpec = LimitSpec {
    key: "max-apples",
    bound: Bound::AtMost,
    excess: "it has too many apples for the engine",
    measure: |game| game.picture.count(APPLE) as u64,
};

pub(super) const WALLS: LimitSpec = LimitSpec {
    key: "walls",
    bound: Bound::Switch,
    excess: "it has walls, and the engine has none",
    measure: |game| game.picture.count(WALL) as u64,
};

pub(super) const REVERSE: LimitSpec = LimitSpec {
    key: "reverse",
    bound: Bound::Switch,
    excess: "its snake faces its neck, which the engine can't be told",
    measure: |game| reverses(game).into(),
};

/// The length of the shortest snake that the engine plays.
pub(super) fn min_length(table: &Capabilities) -> usize {
    table.limit(&MIN_LENGTH).map_or(1, |least| least as usize)
}

fn reverses(Demand { picture, next, .. }: Demand<'_>) -> bool {
    let heading = match next {
        Some(&Action::Move(direction)) => Some(direction),
        Some(Action::Tick) => picture.pose().map(|pose| pose.heading),
        _ => return false,
    };
    let [head, neck, ..] = *picture.body() else { return false };
    heading.is_some() && picture.size().way(head, neck, true) == heading
}

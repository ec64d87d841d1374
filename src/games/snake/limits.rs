//! The keys of `[plays.snake]` that bound a game.

use super::map::{APPLE, WALL};
use crate::model::{Action, Bound, LimitSpec, Mark, Session};

pub(super) const ALL: &[LimitSpec] =
    &[MIN_LENGTH, MAX_APPLES, WALLS, REVERSE, LimitSpec::PLACE, LimitSpec::MAX_TICKS];

pub(super) const MIN_LENGTH: LimitSpec = LimitSpec {
    key: "min-length",
    bound: Bound::AtLeast,
    excess: "its snake is too short for the engine",
    measure: |game, _| game.body().len() as u64,
};

pub(super) const MAX_APPLES: LimitSpec = LimitSpec {
    key: "max-apples",
    bound: Bound::AtMost,
    excess: "it has too many apples for the engine",
    measure: |game, _| count(game, APPLE),
};

pub(super) const WALLS: LimitSpec = LimitSpec {
    key: "walls",
    bound: Bound::Switch,
    excess: "it has walls, and the engine has none",
    measure: |game, _| count(game, WALL),
};

pub(super) const REVERSE: LimitSpec = LimitSpec {
    key: "reverse",
    bound: Bound::Switch,
    excess: "its snake faces its neck, which the engine can't be told",
    measure: |game, next| next.is_some_and(|next| reverses(game, next)).into(),
};

fn count(game: &dyn Session, wanted: Mark) -> u64 {
    game.picture().marks().iter().filter(|&&(_, mark)| mark == wanted).count() as u64
}

fn reverses(game: &dyn Session, next: &Action) -> bool {
    let heading = match *next {
        Action::Move(direction) => Some(direction),
        Action::Tick => game.heading(),
        _ => return false,
    };
    let [head, neck, ..] = game.body()[..] else { return false };
    heading.is_some() && game.picture().size().way(head, neck, true) == heading
}

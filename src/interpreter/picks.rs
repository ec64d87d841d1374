//! What chance made of one case of a random scenario.

use crate::model::rng::CaseRng;
use crate::model::{Action, Cell, Direction, GameSpec, Mark, Picture, Size, Type, Value};

/// Enough to play a case again with nothing left to chance.
#[derive(Clone, Debug, Default)]
pub(crate) struct Picks {
    /// The board with which the engine opened, if it was asked to.
    pub opening: Option<Picture>,
    /// For each time that a `play` was reached.
    pub plays: Vec<Vec<Pick>>,
    /// Whether the case ended in a tick of the last of them.
    pub cut_short: bool,
}

/// A game may have millions, so all but a move are boxed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Pick {
    Move(Direction),
    Spawn(Box<(Cell, Mark)>),
    Call(Box<PickedCall>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PickedCall {
    /// Into [`GameSpec::actions`].
    pub action: usize,
    pub args: Vec<Value>,
    pub refused: bool,
}

impl Picks {
    #[inline(always)]
    pub(super) fn push(&mut self, pick: Pick) {
        if let Some(latest) = self.plays.last_mut() {
            latest.push(pick);
        }
    }
}

impl Pick {
    pub(crate) fn of(action: Action) -> Option<Self> {
        match action {
            Action::Move(way) => Some(Self::Move(way)),
            Action::Place(mark, cell) => Some(Self::Spawn(Box::new((cell, mark)))),
            Action::Tick | Action::Turn(_) => None,
        }
    }

    pub(crate) fn action(&self) -> Option<Action> {
        match self {
            Self::Move(way) => Some(Action::Move(*way)),
            Self::Spawn(spawn) => Some(Action::Place(spawn.1, spawn.0)),
            Self::Call(_) => None,
        }
    }
}

impl PickedCall {
    /// One of the actions of a declared game. None if `play` can draw none of them.
    pub(super) fn draw(rng: &mut CaseRng, game: &GameSpec, size: Size) -> Option<Self> {
        /// An action without arguments, such as a restart, tends to undo the others' work.
        const COMMON: usize = 8;
        let drawable = game.actions.iter().enumerate().filter(|(_, it)| it.can_be_drawn());
        let lots = drawable.flat_map(|(index, it)| {
            let is_rare = it.takes.is_empty() && !it.name.eq_ignore_ascii_case("tick");
            std::iter::repeat_n(index, if is_rare { 1 } else { COMMON })
        });
        let last = lots.clone().count().checked_sub(1)?;
        let action = lots.clone().nth(rng.within(0..=last))?;
        let args = game.actions[action].takes.iter().map(|taken| match taken {
            Type::Direction => Value::Direction(rng.pick(&Direction::ALL)),
            Type::Cell => {
                Value::Cell(Cell::new(rng.within(1..=size.rows), rng.within(1..=size.cols)))
            }
            _ => Value::Truth(rng.percent(50)),
        });
        Some(Self { action, args: args.collect(), refused: false })
    }
}

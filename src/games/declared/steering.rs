//! Draws the actions of a declared game for `play`.

use std::sync::Arc;

use crate::engine::{Session, Steering};
use crate::model::rng::CaseRng;
use crate::model::{Action, Cell, Direction, GameSpec, Size, Type, Value};

pub(super) struct RandomActions {
    game: Arc<GameSpec>,
    /// The index of each action that can be drawn, as often as it is likely.
    lots: Vec<usize>,
    /// The board's size at the tick that goes with it. An action may change the size.
    board: Option<(u64, Size)>,
}

impl RandomActions {
    pub(super) fn new(game: Arc<GameSpec>) -> Self {
        /// An action without arguments, such as a restart, tends to undo the others' work.
        const COMMON: usize = 8;
        let drawable = game.actions.iter().enumerate().filter(|(_, it)| it.can_be_drawn());
        let lots = drawable.flat_map(|(index, it)| {
            let is_rare = it.takes.is_empty() && !it.name.eq_ignore_ascii_case("tick");
            std::iter::repeat_n(index, if is_rare { 1 } else { COMMON })
        });
        Self { lots: lots.collect(), game, board: None }
    }
}

impl Steering for RandomActions {
    fn choose(&mut self, rng: &mut CaseRng, game: &Session<'_>, _left: u64) -> Option<Action> {
        self.board.take_if(|(tick, _)| *tick != game.time());
        let (_, size) = *self.board.get_or_insert_with(|| (game.time(), game.picture().size()));
        let index = (!self.lots.is_empty()).then(|| rng.pick(&self.lots))?;
        let action = &self.game.actions[index];
        let draw = |taken: &Type| match taken {
            Type::Direction => Value::Direction(rng.pick(&Direction::ALL)),
            Type::Cell => {
                Value::Cell(Cell::new(rng.within(1..=size.rows), rng.within(1..=size.cols)))
            }
            _ => Value::Truth(rng.percent(50)),
        };
        let args: Vec<_> = action.takes.iter().map(draw).collect();
        Some(match args[..] {
            [Value::Direction(way)] if self.game.is_move(index) => Action::Move(way),
            _ => Action::declared(&action.name, args),
        })
    }

    fn patience(&self) -> usize {
        /// An action that is allowed on one cell alone is then missed once in 20,000 ticks.
        const TRIES_FOR_EACH_CELL: usize = 10;
        const TRIES: usize = 100;
        let takes_a_cell = self.game.actions.iter().any(|it| it.takes.contains(&Type::Cell));
        let cells = self.board.filter(|_| takes_a_cell).map_or(0, |(_, size)| size.area());
        TRIES + TRIES_FOR_EACH_CELL * cells
    }
}

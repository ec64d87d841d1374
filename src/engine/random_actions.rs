//! Draws actions with no knowledge of the rules: for a declared game, and for `play … of`.

use std::sync::Arc;

use super::{Session, Steering};
use crate::model::rng::CaseRng;
use crate::model::{Action, Cell, Choice, Direction, GameSpec, Size, Type, Value};

pub(crate) struct RandomActions {
    game: Arc<GameSpec>,
    /// Each choice that can be drawn, as often as it is likely.
    lots: Vec<Choice>,
    /// The board's size at the tick that goes with it. An action may change the size.
    board: Option<(u64, Size)>,
}

impl RandomActions {
    /// Without `choices` it draws from all the actions that are declared.
    pub(crate) fn new(game: Arc<GameSpec>, choices: &[Choice]) -> Self {
        /// An action without arguments, such as a restart, tends to undo the others' work.
        const COMMON: usize = 8;
        let drawable = game.actions.iter().enumerate().filter(|(_, it)| it.can_be_drawn());
        let all = drawable.flat_map(|(index, it)| {
            let is_rare = it.takes.is_empty() && !it.name.eq_ignore_ascii_case("tick");
            std::iter::repeat_n(Choice::Any(index), if is_rare { 1 } else { COMMON })
        });
        let lots = if choices.is_empty() { all.collect() } else { choices.to_vec() };
        Self { lots, game, board: None }
    }
}

impl Steering for RandomActions {
    fn choose(&mut self, rng: &mut CaseRng, game: &Session<'_>, _left: u64) -> Option<Action> {
        self.board.take_if(|(tick, _)| *tick != game.time());
        let (_, size) = *self.board.get_or_insert_with(|| (game.time(), game.picture().size()));
        let index = match &self.lots[rng.within(0..=self.lots.len().checked_sub(1)?)] {
            Choice::Exactly(action) => return Some(action.clone()),
            &Choice::Any(index) => index,
        };
        let action = &self.game.actions[index];
        let draw = |taken: &Type| match *taken {
            Type::Direction => Value::Direction(rng.pick(&Direction::ALL)),
            Type::Cell => {
                Value::Cell(Cell::new(rng.within(1..=size.rows), rng.within(1..=size.cols)))
            }
            Type::Range(least, most) => Value::Number(rng.between(least, most)),
            _ => Value::Truth(rng.percent(50)),
        };
        let args: Vec<_> = action.takes.iter().map(draw).collect();
        Some(match args[..] {
            [Value::Direction(way)] if self.game.is_move(index) => Action::Move(way),
            _ => Action::declared(&action.name, args),
        })
    }

    fn patience(&self) -> usize {
        /// An action that is allowed in one form alone is then missed once in 20,000 ticks.
        const TRIES_FOR_EACH_FORM: usize = 10;
        const TRIES: usize = 100;
        /// A wide range would have an engine that takes nothing asked for ever.
        const WIDEST_RANGE: u64 = 1000;
        let forms = |taken: &Type| match *taken {
            Type::Cell => self.board.map_or(0, |(_, size)| size.area()),
            Type::Range(least, most) => most.abs_diff(least).min(WIDEST_RANGE) as usize + 1,
            _ => 0,
        };
        let takes = self.game.actions.iter().flat_map(|action| &action.takes);
        TRIES + TRIES_FOR_EACH_FORM * takes.map(forms).max().unwrap_or(0)
    }
}

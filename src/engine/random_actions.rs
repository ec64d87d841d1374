//! Draws actions with no knowledge of the rules: for a declared game, and for `play … of`.

use std::sync::Arc;

use super::{Session, Steering};
use crate::model::rng::CaseRng;
use crate::model::{Action, Cell, Choice, DeclaredAction, Direction, GameSpec, Size, Type, Value};

/// An action without arguments, such as a restart, tends to undo the others' work. So the others
/// are this many times as likely.
const COMMON: usize = 8;

pub(crate) struct RandomActions {
    game: Arc<GameSpec>,
    choices: Vec<Choice>,
    /// The choices that can be drawn. A likelier choice is listed more often.
    weighted: Vec<Choice>,
    /// A tick, and the board's size at that tick. An action may change the size.
    board: Option<(u64, Size)>,
}

fn is_rare(name: &str, arguments: usize) -> bool {
    arguments == 0 && !name.eq_ignore_ascii_case("tick")
}

/// An argument of a type that can be drawn, for a board of this `size`.
pub(crate) fn draw_value(rng: &mut CaseRng, taken: Type, size: Size) -> Value {
    match taken {
        Type::Direction => Value::Direction(rng.pick(&Direction::ALL)),
        Type::Cell => Value::Cell(Cell::new(rng.within(1..=size.rows), rng.within(1..=size.cols))),
        Type::Range(least, most) => Value::Number(rng.between(least, most)),
        _ => Value::Truth(rng.percent(50)),
    }
}

impl RandomActions {
    /// Without `choices`, all declared actions are drawn.
    pub(crate) fn new(game: Arc<GameSpec>, choices: &[Choice]) -> Self {
        let all = game.actions.iter().enumerate().flat_map(|(index, it)| {
            let times = if is_rare(&it.name, it.takes.len()) { 1 } else { COMMON };
            std::iter::repeat_n(Choice::Any(index), times)
        });
        let mut weighted: Vec<_> =
            if choices.is_empty() { all.collect() } else { choices.to_vec() };
        weighted
            .retain(|it| !matches!(it, &Choice::Any(index) if !game.actions[index].can_be_drawn()));
        Self { weighted, choices: choices.to_vec(), game, board: None }
    }

    /// Any action, whether or not the engine lists it.
    pub(crate) fn draw(&mut self, rng: &mut CaseRng, game: &Session<'_>) -> Option<Action> {
        self.board.take_if(|(tick, _)| *tick != game.time());
        let (_, size) = *self.board.get_or_insert_with(|| (game.time(), game.picture().size()));
        let index = match &self.weighted[rng.within(0..=self.weighted.len().checked_sub(1)?)] {
            Choice::Exactly(action) => return Some(action.clone()),
            &Choice::Any(index) => index,
        };
        let draw = |&taken: &Type| draw_value(rng, taken, size);
        Some(self.game.step(index, self.game.actions[index].takes.iter().map(draw).collect()))
    }

    /// One of the actions that the engine lists.
    fn among(&self, rng: &mut CaseRng, mut legal: Vec<DeclaredAction>) -> Option<Action> {
        let is_chosen =
            |call: &DeclaredAction| self.choices.iter().any(|it| self.game.is_among(call, it));
        legal.retain(|call| self.choices.is_empty() || is_chosen(call));
        loop {
            let DeclaredAction { name, args } = &legal[rng.within(0..=legal.len().checked_sub(1)?)];
            if !self.choices.is_empty() || !is_rare(name, args.len()) || rng.within(1..=COMMON) == 1
            {
                return Some(self.game.step(self.game.action(name)?, args.clone()));
            }
        }
    }
}

impl Steering for RandomActions {
    fn choose(&mut self, rng: &mut CaseRng, game: &Session<'_>, _left: u64) -> Option<Action> {
        if let Some(legal) = game.legal() {
            return self.among(rng, legal);
        }
        self.draw(rng, game)
    }

    fn patience(&self) -> usize {
        /// If just one value of an argument is allowed, it is then missed once in 20,000 ticks.
        const TRIES_FOR_EACH_FORM: usize = 10;
        const TRIES: usize = 100;
        /// Without this limit, an engine that refuses everything would be asked almost endlessly.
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

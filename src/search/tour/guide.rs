//! Draws the actions of one game. Each game has habits of its own, since a rare event needs the
//! same few actions in the same place for a while.

use std::sync::Arc;

use crate::engine::{RandomActions, Session, Steering};
use crate::model::rng::CaseRng;
use crate::model::{Action, Cell, Choice, GameSpec, Observation, Picture, Value};

/// An action that is taken uses up as much of a game's length as this many refusals.
const REFUSALS: usize = 4;

pub(super) struct Guide {
    rng: CaseRng,
    actions: RandomActions,
    /// What is left of the game's length, counted in refusals.
    left: usize,
    /// How far a cell lies from the last one at most. None for anywhere.
    reach: Option<usize>,
    /// How often, in percent, the last action is played again.
    repeats: usize,
    focus: Option<Cell>,
    /// The actions that were refused in this position.
    refused: Vec<Action>,
    /// How many actions may follow the end of the game.
    pub past_end: usize,
    pub most_ticks: u64,
}

impl Guide {
    /// `known` are the suite's actions whose arguments can't be drawn.
    pub(super) fn new(mut rng: CaseRng, game: &Arc<GameSpec>, known: &[Action]) -> Self {
        const TO_THE_END: usize = 300;
        let length = if rng.percent(2) { TO_THE_END } else { rng.pick(&[3, 6, 10, 20]) };
        let mut choices = Vec::new();
        for (index, action) in game.actions.iter().enumerate() {
            let is_its = |it: &&Action| matches!(it, Action::Do(call) if call.name == action.name);
            let known: Vec<_> = known.iter().filter(is_its).collect();
            // An action without arguments, such as a restart, tends to undo the others' work.
            let weights = if action.takes.is_empty() { [0, 0, 1, 3] } else { [0, 3, 6, 6] };
            for _ in 0..rng.pick(&weights) {
                choices.push(Choice::Any(index));
                if !known.is_empty() {
                    choices.push(Choice::Exactly(rng.pick(&known).clone()));
                }
            }
        }
        Self {
            actions: RandomActions::new(game.clone(), &choices),
            left: length * REFUSALS,
            reach: rng.pick(&[None, Some(1), Some(1), Some(2)]),
            repeats: rng.pick(&[0, 0, 25, 60]),
            focus: None,
            refused: Vec::new(),
            past_end: 0,
            most_ticks: u64::MAX,
            rng,
        }
    }

    /// The action to play `now`. The `last` one comes with the game before it.
    pub(super) fn next(
        &mut self,
        game: &Session<'_>,
        now: &Observation,
        last: Option<(&Observation, &Action)>,
    ) -> Option<Action> {
        /// If this many draws give only refused actions, the engine seems to refuse everything.
        const DRAWS: usize = 20;
        match last {
            Some((before, action)) if before.tick == now.tick => self.refused.push(action.clone()),
            Some((before, _)) => {
                self.refused.clear();
                let changed = now.picture.differences(&before.picture);
                self.focus = (!changed.is_empty()).then(|| self.rng.pick(&changed)).or(self.focus);
            }
            None => {}
        }
        self.left = self.left.checked_sub(if self.refused.is_empty() { REFUSALS } else { 1 })?;
        if now.reading("over") == Some(&Value::Truth(true)) {
            self.past_end = self.past_end.checked_sub(1)?;
        }
        if now.tick >= self.most_ticks {
            return None;
        }
        (0..DRAWS).find_map(|_| {
            let again = last.filter(|_| self.rng.percent(self.repeats)).map(|it| it.1.clone());
            again.or_else(|| self.draw(game, &now.picture)).filter(|it| !self.refused.contains(it))
        })
    }

    fn draw(&mut self, game: &Session<'_>, picture: &Picture) -> Option<Action> {
        // An engine may take an action that it does not list.
        let listed = game.lists_legal() && self.rng.percent(80);
        let chosen = listed.then(|| self.actions.choose(&mut self.rng, game, 0)).flatten();
        let drawn = chosen.clone().or_else(|| self.actions.draw(&mut self.rng, game))?;
        let (Action::Do(call), Some(reach)) = (&drawn, self.reach) else { return Some(drawn) };
        let (mut near, mut focus) = (call.clone(), self.focus.filter(|_| self.rng.percent(70)));
        for arg in &mut near.args {
            let Value::Cell(cell) = arg else { continue };
            let taken = picture.marks().nth(self.rng.within(0..=picture.marks().len()));
            // A cell that has just changed is the likeliest to have a rule of its own.
            let reach = if self.rng.percent(20) { 0 } else { reach };
            let beside = focus.map(|it| cell_near(&mut self.rng, it, reach, picture));
            *cell = beside.or(taken.map(|it| it.0)).unwrap_or(*cell);
            focus = Some(*cell);
        }
        let is_legal = || game.legal().is_some_and(|legal| legal.contains(&near));
        Some(if chosen.is_none() || is_legal() { Action::Do(near) } else { drawn })
    }
}

pub(super) fn cell_near(rng: &mut CaseRng, cell: Cell, reach: usize, picture: &Picture) -> Cell {
    let mut near =
        |at: usize, side| (at + rng.within(0..=2 * reach)).saturating_sub(reach).clamp(1, side);
    Cell::new(near(cell.row, picture.size().rows), near(cell.col, picture.size().cols))
}

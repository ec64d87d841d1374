//! The record of a judge's input that was played to its end by the right rules.

use std::collections::HashMap;

use super::rules::View;
use super::state::SnakeGame;
use super::{Death, Fate, Setup};
use crate::model::{Cell, Direction};

/// A second that the snake survived.
pub(super) struct Second {
    pub time: u64,
    pub heading: Direction,
    pub head: Cell,
    pub ate: bool,
    /// For how many seconds the cell had been free, if the snake had been there before.
    pub free_for: Option<u64>,
}

pub(super) struct Replay {
    pub seconds: Vec<Second>,
    /// The second of the crash, and the snake's heading in it.
    pub end: u64,
    pub heading: Direction,
    /// The cell of its body that the snake ran into, and how far that was from the tail.
    pub bite: Option<(Cell, u64)>,
}

impl Replay {
    pub(super) fn of(setup: &Setup) -> Self {
        let (mut game, mut seconds) = (SnakeGame::built_in(setup), Vec::new());
        let mut left_at = HashMap::new();
        loop {
            let (heading, before) = (game.heading, game.view().ends());
            if !matches!(game.tick(), Ok(true)) {
                let bitten = matches!(game.fate(), Fate::Dead(Some(Death::Body)));
                let target = setup.size.next(before.head, heading, false).filter(|_| bitten);
                let from_tail = game.body().iter().rev().position(|&cell| Some(cell) == target);
                let bite = target.zip(from_tail.map(|cells| cells as u64));
                return Self { seconds, end: game.time, heading, bite };
            }
            let (time, after) = (game.time, game.view().ends());
            let (head, ate) = (after.head, after.length > before.length);
            let free_for = left_at.get(&head).map(|left| time - left);
            seconds.push(Second { time, heading, head, ate, free_for });
            if !ate {
                left_at.insert(before.tail, time);
            }
        }
    }

    /// Where the head was at each time, from 0 on.
    pub(super) fn trail(&self) -> Vec<Cell> {
        [Setup::START].into_iter().chain(self.seconds.iter().map(|it| it.head)).collect()
    }
}

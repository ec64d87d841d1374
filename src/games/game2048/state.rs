//! The readings of 2048, worked out from any engine's board.

use super::rules::Shown;
use super::{Board, Setup, largest, search, tiles};
use crate::engine::{Connection, Driver, GameState};
use crate::model::ReadingKind::{AtCell, Plain, Search};
use crate::model::Type::{Number, Truth};
use crate::model::{
    Action, Budget, Cell, EngineValue, Fault, Mark, Picture, Reading, ReadingRow, Value,
};

/// The built-in search must not earn a pass for a user's engine.
pub(super) const NO_SEARCH: Fault =
    Fault::Untried("`best` and 2048's `answer` need a search, which an engine does not offer");

type Read = fn(&Tiles<'_>, &Reading) -> Result<Value, Fault>;

#[rustfmt::skip]
pub(super) const READINGS: &[ReadingRow<Read>] = &[
    ("score", Plain, Number, "The first score plus every tile that merges have made.",
        |game, _| Value::number(game.driver.state().score.ok_or_else(|| Fault::left_out("score"))?)),
    ("max", Plain, Number, "The largest tile, or 0 on an empty board.",
        |game, _| Value::number(largest(&game.board))),
    ("sum", Plain, Number, "All tiles added up.",
        |game, _| Value::number(game.board.cells().iter().copied().fold(0, u64::saturating_add))),
    ("tiles", Plain, Number, "How many tiles there are.",
        |game, _| Value::number(game.tiles)),
    ("tile", AtCell, Number, "The tile at this row and column, or 0.",
        |game, reading| Value::number(game.tile(reading.cell)?)),
    ("moved", Plain, Truth, "Whether the last tick changed the board.",
        |game, _| Ok(Value::Truth(game.moved))),
    ("merges", Plain, Number, "How many merges the last move made.",
        |game, _| game.merges.map(Value::Number).ok_or_else(|| Fault::unknown_after_do("merges"))),
    ("over", Plain, Truth, "Whether the board is full with no equal neighbours, or `rule win` is met.",
        |game, _| game.driver.state().over.map(Value::Truth).ok_or_else(|| Fault::left_out("over"))),
    ("spawned", Plain, Number, "How many tiles the last move spawned: none without `rule spawn`.",
        |game, _| match game.merges {
            None if game.setup.chance.spawns => Err(Fault::unknown_after_do("spawned")),
            _ => Value::number(game.spawns_kept()),
        }),
    ("best", Search, Number, "The largest tile within this many more moves.",
        |_, _| Err(NO_SEARCH)),
];

/// A game of 2048 in progress.
pub(super) struct Tiles<'a> {
    setup: &'a Setup,
    driver: Box<dyn Driver<State = Shown> + 'a>,
    searches: bool,
    /// A copy of the engine's board, by which a change is noticed.
    board: Board,
    /// How many tiles are on the board.
    tiles: usize,
    time: u64,
    moved: bool,
    /// None after a `do`.
    merges: Option<i64>,
}

impl<'a> Tiles<'a> {
    pub(super) fn new(
        setup: &'a Setup,
        driver: Box<dyn Driver<State = Shown> + 'a>,
        searches: bool,
    ) -> Self {
        let board = driver.state().board.clone();
        let tiles = tiles(&board).count();
        Self { setup, driver, searches, board, tiles, time: 0, moved: false, merges: Some(0) }
    }

    /// Returns whether the board changed. The board is copied after a refusal too, so that a check
    /// sees what a half-done step left.
    fn step(&mut self, action: &Action) -> Result<bool, Fault> {
        let answer = self.driver.step(action);
        let (mut changes, mut tiles) = (0, 0);
        for (known, &tile) in
            self.board.cells_mut().iter_mut().zip(self.driver.state().board.cells())
        {
            changes |= std::mem::replace(known, tile) ^ tile;
            tiles += usize::from(tile != 0);
        }
        self.tiles = tiles;
        answer.map(|()| changes != 0)
    }

    /// Under `board new` the checker can't know which cells there are.
    fn tile(&self, cell: Cell) -> Result<u64, Fault> {
        Fault::unless_on_board(cell, self.board.size()).map(|()| self.board[cell])
    }

    fn spawns_kept(&self) -> usize {
        if self.setup.chance.spawns { self.driver.spawned().len() } else { 0 }
    }
}

impl GameState for Tiles<'_> {
    fn time(&self) -> u64 {
        self.time
    }

    fn apply(&mut self, action: &Action) -> Result<bool, Fault> {
        match *action {
            Action::Move(_) => {
                let before = self.tiles as i64;
                self.time += 1;
                self.moved = self.step(action)?;
                self.merges = Some(before + self.spawns_kept() as i64 - self.tiles as i64);
            }
            Action::Place(_, cell) => match self.tile(cell)? {
                0 => _ = self.step(action)?,
                tile => return Err(Fault::NotAllowed(format!("{cell} is taken by a {tile}"))),
            },
            Action::Do(_) => {
                self.moved = self.step(action)?;
                (self.time, self.merges) = (self.time + 1, None);
            }
            Action::Tick | Action::Turn(_) => return Err(Fault::no_such_step()),
        }
        Ok(true)
    }

    fn offer(&mut self, action: &Action) -> Result<(), Fault> {
        self.step(action).map(drop)
    }

    fn read(&self, reading: &Reading) -> Result<Value, Fault> {
        let (.., read) = READINGS[usize::from(reading.index)];
        read(self, reading)
    }

    fn search(&self, moves: u32, budget: &Budget) -> Result<Value, Fault> {
        if !self.searches {
            return Err(NO_SEARCH);
        }
        let moves = if self.setup.is_frozen(&self.board) { 0 } else { moves };
        let best = budget.within_time(|late| search::best(&self.board, moves, late))?;
        // A move at most doubles the largest tile, so a game freezes on the smallest winning tile.
        let freezing = self.setup.win.filter(|_| self.setup.win_freezes && moves > 0);
        if freezing.is_some_and(|win| largest(&self.board) >= win) {
            return Err(Fault::Untried(
                "under `win-exact` and `win-freezes`, `best` needs a board with no tile past the winning one",
            ));
        }
        Value::number(freezing.map_or(best, |win| best.min(win.next_power_of_two())))
    }

    fn reply_field(&self, name: &str) -> Option<EngineValue> {
        match name {
            "score" => self.driver.state().score.map(EngineValue::from),
            "over" => self.driver.state().over.map(EngineValue::from),
            _ => None,
        }
    }

    fn picture(&self) -> Picture {
        super::picture(&self.board)
    }

    fn is_taken(&self, cell: Cell) -> bool {
        self.board[cell] != 0
    }

    fn spawned(&self) -> &[(Cell, Mark)] {
        self.driver.spawned()
    }

    fn connection(&self) -> Option<&dyn Connection> {
        self.driver.connection()
    }
}

//! The readings of 2048, worked out from any engine's board.

use super::{Board, Engine, Setup, search};
use crate::model::ReadingKind::{AtCell, Plain, Search};
use crate::model::Type::{Number, Truth};
use crate::model::{
    self, Action, Budget, Cell, Direction, EngineError, EngineValue, Fault, Mark, Picture, Reading,
    ReadingRow, Session, Size, Type, Value, reported,
};

/// Our search must not earn a pass for a user's engine.
pub(super) const NO_SEARCH: Fault =
    Fault::Untried("`best` and 2048's `answer` need a search, which an engine does not offer");

type Read = fn(&Playing<'_>, &Reading, &Budget) -> Result<Value, Fault>;

#[rustfmt::skip]
pub(super) const READINGS: &[ReadingRow<Read>] = &[
    ("score", Plain, Number, "The first score plus every tile that merges have made.",
        |game, _, _| Value::number(game.engine.score().ok_or(Fault::Untried("the engine does not report `score`"))?)),
    ("max", Plain, Number, "The largest tile, or 0 on an empty board.",
        |game, _, _| Value::number(game.board.cells().iter().copied().fold(0, u64::max))),
    ("sum", Plain, Number, "All tiles added up.",
        |game, _, _| Value::number(game.board.cells().iter().copied().fold(0, u64::saturating_add))),
    ("tiles", Plain, Number, "How many tiles there are.",
        |game, _, _| Value::number(game.tiles)),
    ("tile", AtCell, Number, "The tile at this row and column, or 0.",
        |game, reading, _| Value::number(game.tile(reading.cell)?)),
    ("moved", Plain, Truth, "Whether the last tick changed the board.",
        |game, _, _| Ok(Value::Truth(game.moved))),
    ("merges", Plain, Number, "How many merges the last move made.",
        |game, _, _| game.merges.map(Value::Number).ok_or_else(|| Fault::unknown_after_do("merges"))),
    ("over", Plain, Truth, "Whether the board is full with no equal neighbours, or `rule win` is met.",
        |game, _, _| game.engine.over().map(Value::Truth).ok_or(Fault::Untried("the engine does not report `over`"))),
    ("spawned", Plain, Number, "How many tiles the last move spawned: none without `rule spawn`.",
        |game, _, _| match game.merges {
            None if game.setup.chance.spawns => Err(Fault::unknown_after_do("spawned")),
            _ => Value::number(game.spawns_kept()),
        }),
    ("best", Search, Number, "The largest tile within this many more moves.",
        |game, reading, budget| game.best(reading.moves, budget)),
];

pub(super) struct Playing<'a> {
    setup: &'a Setup,
    engine: Box<dyn Engine + 'a>,
    searches: bool,
    /// The engine's board, as of its last step.
    board: Board,
    /// How many are on it.
    tiles: usize,
    time: u64,
    moved: bool,
    /// None after a `do`.
    merges: Option<i64>,
}

impl<'a> Playing<'a> {
    pub(super) fn new(
        setup: &'a Setup,
        engine: Box<dyn Engine + 'a>,
        size: Size,
        searches: bool,
    ) -> Self {
        let board = Board::filled(size, 0);
        let mut game = Self {
            setup,
            engine,
            searches,
            board,
            tiles: 0,
            time: 0,
            moved: false,
            merges: Some(0),
        };
        game.copy_board();
        game
    }

    /// Returns whether the engine's board had changed.
    fn copy_board(&mut self) -> bool {
        let (cols, engine) = (self.board.size().cols, &*self.engine);
        let (mut cell, mut changes, mut tiles) = (Cell::new(1, 1), 0, 0);
        for known in self.board.cells_mut() {
            let tile = engine.tile(cell);
            changes |= std::mem::replace(known, tile) ^ tile;
            tiles += usize::from(tile != 0);
            cell = if cell.col < cols {
                Cell { col: cell.col + 1, ..cell }
            } else {
                Cell::new(cell.row + 1, 1)
            };
        }
        self.tiles = tiles;
        changes != 0
    }

    /// The same after a refusal too, so that a check sees what a half-done step left.
    fn look_after(&mut self, answer: Result<(), EngineError>) -> Result<bool, Fault> {
        let is_sound = answer.as_ref().err().is_none_or(|error| error.refusal.is_some());
        let changed = is_sound && self.copy_board();
        Ok(answer.map(|()| changed)?)
    }

    /// Under `board new` the checker can't know which cells there are.
    fn tile(&self, cell: Cell) -> Result<u64, Fault> {
        Fault::unless_on_board(cell, self.board.size()).map(|()| self.board[cell])
    }

    fn spawns_kept(&self) -> usize {
        if self.setup.chance.spawns { self.engine.spawned().len() } else { 0 }
    }

    fn best(&self, moves: u32, budget: &Budget) -> Result<Value, Fault> {
        if !self.searches {
            return Err(NO_SEARCH);
        }
        let moves = if self.setup.is_frozen(&self.board) { 0 } else { moves };
        let best = budget.within_time(|late| search::best(&self.board, moves, late))?;
        // A move at most doubles the largest tile, so a game freezes on the least one that wins.
        let freezing = self.setup.win.filter(|_| self.setup.win_freezes && moves > 0);
        Value::number(freezing.map_or(best, |win| best.min(win.next_power_of_two())))
    }

    fn slide(&mut self, direction: Direction) -> Result<(), Fault> {
        let before = self.tiles as i64;
        self.time += 1;
        self.engine.slide(direction)?;
        self.moved = self.copy_board();
        self.merges = Some(before + self.spawns_kept() as i64 - self.tiles as i64);
        Ok(())
    }

    fn place(&mut self, tile: u64, cell: Cell) -> Result<(), Fault> {
        if self.tile(cell)? != 0 {
            return Err(Fault::Refused(format!("{cell} is taken by a {}", self.board[cell])));
        }
        self.engine.place(cell, tile)?;
        self.copy_board();
        Ok(())
    }
}

impl Session for Playing<'_> {
    fn time(&self) -> u64 {
        self.time
    }

    fn apply(&mut self, action: &Action) -> Result<bool, Fault> {
        match *action {
            Action::Move(direction) => self.slide(direction)?,
            Action::Place(Mark::Number(tile), cell) => self.place(tile, cell)?,
            _ => return Err(action.not_offered(model::Setup::game(self.setup))),
        }
        Ok(true)
    }

    fn read(&self, reading: &Reading, budget: &Budget) -> Result<Value, Fault> {
        let (.., read) = READINGS[usize::from(reading.index)];
        read(self, reading, budget)
    }

    fn offer(&mut self, action: &Action) -> Result<(), Fault> {
        let answer = match *action {
            Action::Move(direction) => self.engine.slide(direction),
            Action::Place(Mark::Number(tile), cell) => self.engine.place(cell, tile),
            _ => return Err(action.not_offered(model::Setup::game(self.setup))),
        };
        self.look_after(answer).map(drop)
    }

    fn perform(&mut self, action: &str, args: &[Value]) -> Result<bool, Fault> {
        let answer = self.engine.perform(action, &EngineValue::of_each(args));
        self.moved = self.look_after(answer)?;
        (self.time, self.merges) = (self.time + 1, None);
        Ok(true)
    }

    fn value(&self, name: &str, wanted: Type) -> Result<Value, Fault> {
        let usual = || match name {
            "score" => self.engine.score().map(EngineValue::from),
            "over" => self.engine.over().map(EngineValue::from),
            _ => None,
        };
        reported(name, self.engine.value(name).or_else(usual), wanted)
    }

    fn picture(&self) -> Picture {
        super::picture(&self.board)
    }

    fn spawned(&self) -> Vec<(Cell, Mark)> {
        self.engine.spawned().into_iter().map(|(cell, tile)| (cell, Mark::Number(tile))).collect()
    }
}

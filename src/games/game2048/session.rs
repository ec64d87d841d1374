//! The readings of 2048, worked out from any engine's board.

use super::{Board, Engine, Setup};
use crate::games::snake::Turn;
use crate::games::{
    Budget, Cell, Direction, Engines, Entry, Fault, Mark, Picture, Play, Reading, Type, Value,
};

#[rustfmt::skip]
pub(crate) const READINGS: &[Entry] = &[
    Entry::new("score", Reading::Score, Type::Number, "The first score plus every tile that merges have made."),
    Entry::new("max", Reading::Max, Type::Number, "The largest tile, or 0 on an empty board."),
    Entry::new("sum", Reading::Sum, Type::Number, "All tiles added up."),
    Entry::new("tiles", Reading::Tiles, Type::Number, "How many tiles there are."),
    Entry::new("tile", Reading::Tile(Cell::new(1, 1)), Type::Number, "The tile at this row and column, or 0."),
    Entry::new("moved", Reading::Moved, Type::Truth, "Whether the last move changed the board."),
    Entry::new("merges", Reading::Merges, Type::Number, "How many merges the last move made."),
    Entry::new("over", Reading::Over, Type::Truth, "Whether the board is full with no equal neighbours, or `rule win` is met."),
    Entry::new("best", Reading::Best(5), Type::Number, "The largest tile within this many more moves."),
    Entry::new("answer", Reading::Answer, Type::Number, "The judge's answer: `best(5)` of the set-up board."),
    Entry::new("time", Reading::Time, Type::Number, "How many ticks have been played."),
];

pub(crate) struct Session<'a> {
    engines: &'a dyn Engines,
    engine: Box<dyn Engine + 'a>,
    /// The engine's board, as of its last step.
    board: Board,
    direction: Direction,
    time: u64,
    moved: bool,
    merges: i64,
}

impl<'a> Session<'a> {
    pub(crate) fn start(setup: &Setup, engines: &'a dyn Engines) -> Result<Self, Fault> {
        let mut session = Self {
            engines,
            engine: engines.game2048(setup)?,
            board: setup.board.clone(),
            direction: Direction::Left,
            time: 0,
            moved: false,
            merges: 0,
        };
        session.copy_board();
        Ok(session)
    }

    /// Returns whether the engine's board had changed.
    fn copy_board(&mut self) -> bool {
        let mut changed = false;
        for (cell, known) in self.board.size().cells().zip(self.board.cells_mut()) {
            let tile = self.engine.tile(cell);
            changed |= std::mem::replace(known, tile) != tile;
        }
        changed
    }

    fn tiles(&self) -> impl Iterator<Item = u64> {
        self.board.cells().iter().copied().filter(|&tile| tile != 0)
    }
}

impl Play for Session<'_> {
    fn time(&self) -> u64 {
        self.time
    }

    fn face(&mut self, direction: Direction) {
        self.direction = direction;
    }

    fn turn(&mut self, turn: Turn) {
        self.direction = turn.applied_to(self.direction);
    }

    fn tick(&mut self) -> Result<bool, Fault> {
        let before = self.tiles().count() as i64;
        self.time += 1;
        self.engine.slide(self.direction)?;
        self.moved = self.copy_board();
        self.merges = before - self.tiles().count() as i64;
        Ok(true)
    }

    fn place(&mut self, piece: Mark, cell: Cell) -> Result<(), Fault> {
        let Mark::Tile(tile) = piece else { unreachable!("2048 has no {piece:?}") };
        if self.board[cell] != 0 {
            return Err(Fault::Refused(format!("{cell} is taken by a {}", self.board[cell])));
        }
        self.engine.place(cell, tile)?;
        self.copy_board();
        Ok(())
    }

    fn read(&self, reading: Reading, budget: &Budget) -> Result<Value, Fault> {
        match reading {
            Reading::Time => Value::number(self.time),
            Reading::Score => Value::number(
                self.engine.score().ok_or(Fault::Untried("the engine does not report `score`"))?,
            ),
            Reading::Over => self
                .engine
                .over()
                .map(Value::Truth)
                .ok_or(Fault::Untried("the engine does not report `over`")),
            Reading::Max => Value::number(self.tiles().max().unwrap_or(0)),
            Reading::Sum => Value::number(self.tiles().fold(0, u64::saturating_add)),
            Reading::Tiles => Value::number(self.tiles().count()),
            Reading::Tile(cell) => Value::number(self.board[cell]),
            Reading::Moved => Ok(Value::Truth(self.moved)),
            Reading::Merges => Ok(Value::Number(self.merges)),
            Reading::Best(moves) => Value::number(self.engines.best(&self.board, moves, budget)?),
            other => unreachable!("2048 has no {other:?}"),
        }
    }

    fn picture(&self) -> Picture {
        super::picture(&self.board)
    }
}

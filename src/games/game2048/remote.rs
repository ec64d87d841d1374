//! A game of 2048 in another process.

use serde::{Deserialize, Serialize};

use super::{Board, Engine, Setup};
use crate::model::protocol::{self, Channel, Pair, Request, pair};
use crate::model::{Cell, Direction, EngineError, Size};
use crate::text::count;

#[derive(Serialize)]
struct Start<'a> {
    board: Vec<&'a [u64]>,
    score: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    win: Option<u64>,
}

#[derive(Deserialize)]
struct BoardReply {
    board: Vec<Vec<u64>>,
    /// `Some(None)` for a `null`, which is how JavaScript writes NaN.
    #[serde(default, deserialize_with = "present")]
    score: Option<Option<u64>>,
    over: Option<bool>,
    spawned: Option<Vec<Pair>>,
}

fn present<'de, D: serde::Deserializer<'de>>(field: D) -> Result<Option<Option<u64>>, D::Error> {
    Option::deserialize(field).map(Some)
}

pub(super) struct Remote<'a> {
    engine: &'a dyn Channel,
    state: State,
}

/// A reply that fits the board.
struct State {
    board: Board,
    score: Option<u64>,
    over: Option<bool>,
    /// None if the engine does not spawn.
    spawned: Option<Vec<Cell>>,
}

impl State {
    fn read(reply: BoardReply, size: Size, last_score: Option<u64>) -> Result<Self, EngineError> {
        let BoardReply { board, score, over, spawned } = reply;
        if score == Some(None) && last_score.is_some() {
            return Err(EngineError::broken(
                "the engine's `score` was a number, and is now null (or NaN)",
            ));
        }
        let score = score.flatten();
        if board.len() != size.rows || board.iter().any(|row| row.len() != size.cols) {
            let (rows, cells) = (count(size.rows, "row"), count(size.cols, "cell"));
            return Err(EngineError::broken(format!(
                "the engine's `board` is not {rows} of {cells}"
            )));
        }
        let spawned = spawned.map(|pairs| protocol::cells("spawned", &pairs, size)).transpose()?;
        Ok(Self { board: Board::from_cells(size, board.concat()), score, over, spawned })
    }

    /// The cell that was filled after the move from `before`, if the rules allow what was spawned.
    fn legal_spawn(&self, before: &Board) -> Result<Option<Cell>, EngineError> {
        let illegal = |what| Err(EngineError::new(format!("the engine spawned {what}")));
        let Some(spawned) = &self.spawned else { return Ok(None) };
        let mut slid = self.board.clone();
        spawned.iter().for_each(|&cell| slid[cell] = 0);
        match (slid != *before, &spawned[..]) {
            (false, []) => Ok(None),
            (false, [cell, ..]) => {
                illegal(format!("a tile at {cell} after a move that changed nothing"))
            }
            (true, &[cell]) if matches!(self.board[cell], 2 | 4) => Ok(Some(cell)),
            (true, &[cell]) => illegal(format!("a {} at {cell}, not a 2 or a 4", self.board[cell])),
            (true, _) => illegal(format!(
                "{} tiles after a move that changed the board, not one",
                spawned.len()
            )),
        }
    }
}

impl<'a> Remote<'a> {
    pub(super) fn start(engine: &'a dyn Channel, setup: &Setup) -> Result<Self, EngineError> {
        let Setup { board, score, win } = setup;
        let start = Start { board: board.rows().collect(), score: *score, win: *win };
        let state = engine.start("2048", start, |reply| {
            let state = State::read(reply, board.size(), None)?;
            match state.board == *board {
                true => Ok(state),
                false => Err(EngineError::broken(
                    "the engine's reply to `start` is not the board that it got",
                )),
            }
        })?;
        Ok(Self { engine, state })
    }

    /// Has the engine put `tile` on `cell`, and nothing else.
    fn set(&mut self, request: &Request, cell: Cell, tile: u64) -> Result<(), EngineError> {
        let (size, score) = (self.state.board.size(), self.state.score);
        self.state = self.engine.ask(request, |reply| {
            let state = State::read(reply, size, score)?;
            match state.board[cell] {
                found if found == tile => Ok(state),
                found => {
                    Err(EngineError::new(format!("the engine has {found} at {cell}, not {tile}")))
                }
            }
        })?;
        Ok(())
    }
}

impl Engine for Remote<'_> {
    fn slide(&mut self, direction: Direction) -> Result<(), EngineError> {
        let (before, score) = (&self.state.board, self.state.score);
        let spawned;
        (spawned, self.state) =
            self.engine.ask(&Request::Move { direction: direction.name() }, |reply| {
                let state = State::read(reply, before.size(), score)?;
                Ok((state.legal_spawn(before)?, state))
            })?;
        spawned.map_or(Ok(()), |cell| self.set(&Request::Remove { cell: pair(cell) }, cell, 0))
    }

    fn place(&mut self, cell: Cell, tile: u64) -> Result<(), EngineError> {
        self.set(&Request::Place { cell: pair(cell), tile: Some(tile) }, cell, tile)
    }

    fn tile(&self, cell: Cell) -> u64 {
        self.state.board[cell]
    }

    fn score(&self) -> Option<u64> {
        self.state.score
    }

    fn over(&self) -> Option<bool> {
        self.state.over
    }
}

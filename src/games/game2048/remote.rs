//! A game of 2048 in another process.

use serde::{Deserialize, Serialize};

use super::spawn::{self, Move};
use super::{Board, Engine, Setup, rules};
use crate::model::protocol::{self, Channel, Pair, Reported, Request, Whole, pair};
use crate::model::{Cell, Direction, EngineError, EngineValue, FirstValues, Size, still_given};
use crate::text::count;

#[derive(Serialize)]
struct Start<'a> {
    board: Vec<&'a [u64]>,
    score: u64,
    #[serde(flatten)]
    terms: Terms,
}

/// What both `start` and `new` carry.
#[derive(Serialize)]
struct Terms {
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    win: Option<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rules: Vec<String>,
    #[serde(skip_serializing_if = "FirstValues::is_empty")]
    values: FirstValues,
}

#[derive(Deserialize)]
struct BoardReply {
    board: Vec<Vec<Whole<u64>>>,
    score: Option<Whole<u64>>,
    over: Option<bool>,
    spawned: Option<Vec<Pair>>,
    #[serde(default)]
    values: Reported,
}

pub(super) struct Remote<'a> {
    engine: &'a dyn Channel,
    setup: &'a Setup,
    state: State,
    /// Whether the engine spawns, once a reply in this game has shown it.
    spawns: Option<bool>,
    /// What the latest move spawned.
    latest: Option<(Cell, u64)>,
}

/// A reply that fits the board.
struct State {
    board: Board,
    score: Option<u64>,
    over: Option<bool>,
    spawned: Option<Vec<Cell>>,
    values: Reported,
}

impl State {
    fn read(reply: BoardReply, size: Size) -> Result<Self, EngineError> {
        let BoardReply { board, score, over, spawned, values } = reply;
        if board.len() != size.rows || board.iter().any(|row| row.len() != size.cols) {
            let (rows, cells) = (count(size.rows, "row"), count(size.cols, "cell"));
            return Err(EngineError::broken(format!(
                "the engine's `board` is not {rows} of {cells}"
            )));
        }
        let board = Board::from_cells(size, board.iter().flatten().map(|tile| tile.0).collect());
        let spawned = spawned.map(|pairs| protocol::cells("spawned", &pairs, size)).transpose()?;
        Ok(Self { board, score: score.map(|score| score.0), over, spawned, values })
    }

    /// Reads the reply that follows this one.
    fn next(&self, reply: BoardReply) -> Result<Self, EngineError> {
        let next = Self::read(reply, self.board.size())?;
        still_given("score", self.score.is_some(), next.score.is_some())?;
        still_given("over", self.over.is_some(), next.over.is_some())?;
        Ok(next)
    }

    fn must_have(&self, tile: u64, cell: Cell) -> Result<(), EngineError> {
        match self.board[cell] {
            found if found == tile => Ok(()),
            found => Err(EngineError::new(format!("the engine has {found} at {cell}, not {tile}"))),
        }
    }
}

impl<'a> Remote<'a> {
    pub(super) fn start(engine: &'a dyn Channel, setup: &'a Setup) -> Result<Self, EngineError> {
        let Setup { board, score, win, chance, .. } = setup;
        let rules = setup.switches().iter().map(ToString::to_string).collect();
        let seed = chance.plays_a_part().then(|| chance.engine_seed());
        let terms = Terms { seed, win: *win, rules, values: setup.values.clone() };
        let state = if chance.opens {
            engine.open("2048", terms, |reply: BoardReply| {
                let row = |row: &Vec<Whole<u64>>| row.iter().map(|tile| tile.0).collect();
                let size = spawn::opened(&Vec::from_iter(reply.board.iter().map(row)))?.size();
                State::read(reply, size)
            })?
        } else {
            let start = Start { board: board.rows().collect(), score: *score, terms };
            engine.start("2048", start, |reply| match State::read(reply, board.size())? {
                state if state.board == *board => Ok(state),
                _ => Err(EngineError::broken(
                    "the engine's reply to `start` is not the board that it got",
                )),
            })?
        };
        let spawns = state.spawned.is_some().then_some(true);
        Ok(Self { engine, setup, state, spawns, latest: None })
    }

    pub(super) fn size(&self) -> Size {
        self.state.board.size()
    }

    /// The cell that the move to `next` filled, if the rules allow what was spawned.
    fn legal_spawn(&self, next: &State) -> Result<Option<Cell>, EngineError> {
        let (before, after) = (&self.state.board, &next.board);
        // A board that a move has changed, with nothing spawned on it, is over only by a win.
        let wins = self.setup.is_won(after) || next.over == Some(true);
        let Some(spawned) = &next.spawned else {
            let why = match (self.spawns, self.engine.must_spawn()) {
                _ if before == after || wins => return Ok(None),
                (Some(true), _) => "the engine gave `spawned` earlier in this game, but not",
                (_, true) => "the engine's table has `spawns`, but it gave no `spawned`",
                _ => return Ok(None),
            };
            return Err(EngineError::new(format!(
                "{why} after this move, which changed the board"
            )));
        };
        match (Move { before, after, spawned, wins }).legal_spawn()? {
            Some(cell) if self.spawns == Some(false) => Err(EngineError::new(format!(
                "the engine spawned a tile at {cell}, \
                 but none after an earlier move that changed the board"
            ))),
            cell => Ok(cell),
        }
    }

    /// A scenario can't know the board with the spawned tile on it, so its `over` is held to the rules.
    fn check_over(&self, next: &State, spawned: Cell) -> Result<(), EngineError> {
        let position = Setup { board: next.board.clone(), ..self.setup.clone() };
        match next.over.zip(rules::State::new(&position).over()) {
            Some((given, right)) if given != right => Err(EngineError::new(format!(
                "the engine's `over` is {given}, expected {right}, \
                 with the tile that it spawned at {spawned}"
            ))),
            _ => Ok(()),
        }
    }

    /// Lets checks see what a refused step left, if the reply shows that.
    fn note_refusal(&mut self, error: EngineError) -> EngineError {
        protocol::game_in_refusal(error, "board", |reply| {
            let mut left = State::read(reply, self.size())?;
            left.values.fill_from(&self.state.values);
            let (score, over) = (left.score.or(self.state.score), left.over.or(self.state.over));
            self.state = State { score, over, ..left };
            Ok(())
        })
    }

    /// Has the engine take back the tile that it spawned, and change nothing else.
    fn take_back(&mut self, cell: Cell) -> Result<(), EngineError> {
        let next = self.engine.ask(&Request::Remove { cell: pair(cell) }, |reply| {
            let mut next = self.state.next(reply)?;
            next.values.fill_from(&self.state.values);
            next.must_have(0, cell)?;
            let scores = self.state.score.zip(next.score);
            let mut slid = self.state.board.clone();
            slid[cell] = 0;
            match next.board == slid && scores.is_none_or(|(a, b)| a == b) {
                true => Ok(next),
                false => Err(EngineError::new(format!(
                    "the engine changed more than the tile at {cell} in a `remove`"
                ))),
            }
        });
        self.state = next.map_err(EngineError::after_step)?;
        Ok(())
    }
}

impl Engine for Remote<'_> {
    fn slide(&mut self, direction: Direction) -> Result<(), EngineError> {
        let request = Request::Move { direction: direction.name() };
        let (spawned, next) = self
            .engine
            .ask(&request, |reply| {
                let next = self.state.next(reply)?;
                let spawned = self.legal_spawn(&next)?;
                spawned.map_or(Ok(()), |cell| self.check_over(&next, cell))?;
                Ok((spawned, next))
            })
            .map_err(|error| self.note_refusal(error))?;
        if next.spawned.is_some() || next.board != self.state.board {
            self.spawns.get_or_insert(next.spawned.is_some());
        }
        self.latest = spawned.map(|cell| (cell, next.board[cell]));
        self.state = next;
        spawned.filter(|_| !self.setup.chance.spawns).map_or(Ok(()), |cell| self.take_back(cell))
    }

    fn place(&mut self, cell: Cell, tile: u64) -> Result<(), EngineError> {
        let request = Request::Place { cell: pair(cell), tile: Some(tile) };
        self.state = self
            .engine
            .ask(&request, |reply| {
                let next = self.state.next(reply)?;
                next.must_have(tile, cell).map(|()| next)
            })
            .map_err(|error| self.note_refusal(error))?;
        Ok(())
    }

    /// No rule says what an action may spawn.
    fn perform(&mut self, action: &str, args: &[EngineValue]) -> Result<(), EngineError> {
        self.state = self
            .engine
            .perform(action, args, |reply| self.state.next(reply))
            .map_err(|error| self.note_refusal(error))?;
        self.latest = None;
        let spawned = self.state.spawned.take().filter(|_| !self.setup.chance.spawns);
        spawned.into_iter().flatten().try_for_each(|cell| self.take_back(cell))
    }

    fn value(&self, name: &str) -> Option<EngineValue> {
        self.state.values.get(name)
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

    fn spawned(&self) -> Vec<(Cell, u64)> {
        self.latest.into_iter().collect()
    }
}

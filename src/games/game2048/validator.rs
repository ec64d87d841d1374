//! Checks the replies of a user's engine for 2048.

use super::codec::Reply;
use super::rules::Shown;
use super::{Board, Setup, spawn};
use crate::engine::{self, Request, Validator, still_given};
use crate::model::{Action, Cell, EngineError, Mark, Size};
use crate::text::count;

pub(super) struct Validator2048 {
    setup: Setup,
    must_spawn: bool,
    shown: Shown,
    /// Whether the engine spawns, once a reply in this game has shown it.
    spawns: Option<bool>,
}

/// What `reply` shows of a board of this size, and its `spawned`.
fn read(reply: Reply, size: Size) -> Result<(Shown, Option<Vec<Cell>>), EngineError> {
    let Reply { board, score, over, spawned } = reply;
    if board.len() != size.rows || board.iter().any(|row| row.len() != size.cols) {
        let (rows, cells) = (count(size.rows, "row"), count(size.cols, "cell"));
        return Err(EngineError::broken(format!("the engine's `board` is not {rows} of {cells}")));
    }
    let board = Board::from_cells(size, board.iter().flatten().map(|tile| tile.0).collect());
    let spawned = spawned.map(|pairs| engine::cells("spawned", &pairs, size)).transpose()?;
    Ok((Shown { board, score: score.map(|score| score.0), over }, spawned))
}

fn illegal<T>(message: String) -> Result<T, EngineError> {
    Err(EngineError::illegal(message))
}

fn must_have(next: &Shown, tile: u64, cell: Cell) -> Result<(), EngineError> {
    match next.board[cell] {
        found if found == tile => Ok(()),
        found => illegal(format!("the engine has {found} at {cell}, not {tile}")),
    }
}

impl Validator for Validator2048 {
    type Setup = Setup;
    type State = Shown;

    fn start(setup: &Setup, reply: Reply, must_spawn: bool) -> Result<Self, EngineError> {
        let mut setup = setup.clone();
        if setup.chance.opens {
            let rows = reply.board.iter().map(|row| row.iter().map(|tile| tile.0).collect());
            setup.board = spawn::opened(&Vec::from_iter(rows))?;
        }
        let (shown, spawned) = read(reply, setup.size())?;
        if shown.board != setup.board {
            return Err(EngineError::broken(
                "the engine's reply to `start` is not the board that it got",
            ));
        }
        Ok(Self { setup, must_spawn, shown, spawns: spawned.map(|_| true) })
    }

    fn accept(
        &mut self,
        request: Request<'_>,
        reply: Reply,
    ) -> Result<Vec<(Cell, Mark)>, EngineError> {
        let (next, mut spawned) = read(reply, self.setup.size())?;
        still_given("score", self.shown.score, next.score)?;
        still_given("over", self.shown.over, next.over)?;
        match request {
            Request::Act(Action::Move(_)) => {
                self.check_move(&next, spawned.as_deref()).map_err(EngineError::of_spawn)?
            }
            Request::Act(&Action::Place(Mark::Number(tile), cell)) => {
                // After `board new`, `expect refused` may send a cell that is not on the board.
                if next.board.size().contains(cell) {
                    must_have(&next, tile, cell)?;
                }
                spawned = None;
            }
            // No rule says what a declared action may spawn.
            Request::Act(_) => {}
            Request::Remove(cell) => self.check_removal(&next, cell)?,
        }
        self.shown = next;
        let with_tile = |cell| (cell, Mark::Number(self.shown.board[cell]));
        Ok(spawned.into_iter().flatten().map(with_tile).collect())
    }

    fn accept_refusal(&mut self, reply: Reply) -> Result<(), EngineError> {
        let (Shown { board, score, over }, _) = read(reply, self.setup.size())?;
        self.shown =
            Shown { board, score: score.or(self.shown.score), over: over.or(self.shown.over) };
        Ok(())
    }

    fn state(&self) -> &Shown {
        &self.shown
    }
}

impl Validator2048 {
    fn check_move(&mut self, next: &Shown, spawned: Option<&[Cell]>) -> Result<(), EngineError> {
        let mut slid = next.board.clone();
        spawned.into_iter().flatten().for_each(|&cell| slid[cell] = 0);
        let changed = slid != self.shown.board;
        // Some games stop at a win, before they spawn. Nothing else ends a game with a free cell.
        let is_due = changed && !self.setup.is_won(&next.board) && next.over != Some(true);
        let missing = |why| illegal(format!("{why} after this move, which changed the board"));
        let wrong = |what| illegal(format!("the engine spawned {what}"));
        match spawned {
            None if is_due && self.spawns == Some(true) => {
                missing("the engine gave `spawned` earlier in this game, but not")
            }
            None if is_due && self.must_spawn => {
                missing("the engine's table has `spawns`, but it gave no `spawned`")
            }
            None => Ok(()),
            Some([]) if !is_due => Ok(()),
            Some([cell, ..]) if !changed => {
                wrong(format!("a tile at {cell} after a move that changed nothing"))
            }
            Some(&[cell]) if !matches!(next.board[cell], 2 | 4) => {
                wrong(format!("a {} at {cell}, not a 2 or a 4", next.board[cell]))
            }
            Some(&[cell]) if self.spawns == Some(false) => wrong(format!(
                "a tile at {cell}, but none after an earlier move that changed the board"
            )),
            Some(&[cell]) => self.check_over(next, cell),
            Some(cells) => {
                wrong(format!("{} tiles after a move that changed the board, not one", cells.len()))
            }
        }?;
        if spawned.is_some() || changed {
            self.spawns.get_or_insert(spawned.is_some());
        }
        Ok(())
    }

    /// A scenario can't know the board with the spawned tile on it, so `over` is checked here.
    fn check_over(&self, next: &Shown, spawned: Cell) -> Result<(), EngineError> {
        match (next.over, self.setup.is_over(&next.board)) {
            (Some(given), right) if given != right => illegal(format!(
                "the engine's `over` is {given}, expected {right}, \
                 with the tile that it spawned at {spawned}"
            )),
            _ => Ok(()),
        }
    }

    /// A `remove` takes the tile on `cell`, and changes nothing else.
    fn check_removal(&self, next: &Shown, cell: Cell) -> Result<(), EngineError> {
        must_have(next, 0, cell)?;
        let mut slid = self.shown.board.clone();
        slid[cell] = 0;
        match next.board == slid && self.shown.score.is_none_or(|it| Some(it) == next.score) {
            true => Ok(()),
            false => {
                illegal(format!("the engine changed more than the tile at {cell} in a `remove`"))
            }
        }
    }
}

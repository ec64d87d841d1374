//! The depth-first walk over moves.
//!
//! It passes over a board only if [`may_make`] rules out a new best, or if the same board, perhaps
//! mirrored or transposed, is searched elsewhere with at least as many moves left.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::RangeInclusive;

use super::bound::may_make;
use super::lanes::{LANES, Lanes};
use super::level::Level;
use super::seen::{self, Seen};
use super::tiles::{End, Tiles};
use crate::games::game2048::Board;

/// With fewer moves left, a board is searched again faster than it is looked up.
const MOVES_WORTH_REMEMBERING: u32 = 6;

/// A board takes a few microseconds at most.
const BOARDS_BETWEEN_POLLS: u32 = 128;

/// The highest level that `moves` moves can give, clamped to `wanted`, or `None` when out of time.
/// No tile on the board may be above the start of `wanted`.
pub(super) fn highest(
    lanes: impl Lanes,
    board: &Board,
    moves: u32,
    wanted: RangeInclusive<Level>,
    out_of_time: &dyn Fn() -> bool,
) -> Option<Level> {
    let mut walk = Walk {
        lanes,
        best: *wanted.start(),
        ceiling: *wanted.end(),
        seen: Seen::new(seen::MAX_WORDS),
        boards: 0,
        out_of_time,
    };
    let size = board.size();
    let outcome = if size.rows.max(size.cols) <= LANES {
        walk.start::<LANES>(board, moves)
    } else {
        walk.start::<{ 2 * LANES }>(board, moves)
    };
    match outcome {
        Break(Stop::OutOfTime) => None,
        Break(Stop::AtCeiling) | Continue(()) => Some(walk.best),
    }
}

enum Stop {
    AtCeiling,
    OutOfTime,
}

struct Walk<'a, L> {
    lanes: L,
    /// The level to beat. No board so far had a higher one.
    best: Level,
    /// No higher level is possible, or wanted.
    ceiling: Level,
    seen: Seen,
    /// Counts toward the next poll.
    boards: u32,
    out_of_time: &'a dyn Fn() -> bool,
}

impl<L: Lanes> Walk<'_, L> {
    fn start<const N: usize>(&mut self, board: &Board, moves: u32) -> ControlFlow<Stop> {
        self.poll()?;
        let tiles = Tiles::<N>::new(board);
        let possible = |&goal: &Level| may_make(self.lanes, &tiles, goal, moves);
        let goals = (self.best + 1..=self.ceiling).take_while(possible);
        self.ceiling = goals.last().unwrap_or(self.best);
        self.stop_at_ceiling()?;
        // As after a merge, both axes are open.
        self.visit(&tiles, moves, true)
    }

    /// Tries every move that may lead to a higher level. There is at least one move left.
    fn visit<const N: usize>(
        &mut self,
        tiles: &Tiles<N>,
        moves: u32,
        just_merged: bool,
    ) -> ControlFlow<Stop> {
        self.poll()?;
        let mut turned = Tiles::empty();
        tiles.transpose(self.lanes, &mut turned);
        if moves >= MOVES_WORTH_REMEMBERING {
            // The smaller of the two stands for both, since they have the same future.
            let key = if tiles.rows() < turned.rows() { tiles } else { &turned };
            if !self.seen.admit(key, moves) {
                return Continue(());
            }
        }
        self.move_both_ways(&turned, moves - 1)?;
        // After a move with no merge, another on the same axis has none either. It gives
        // this board or the one that the opposite move gave, only a move later.
        if just_merged {
            self.move_both_ways(tiles, moves - 1)?;
        }
        Continue(())
    }

    /// Moves up, then down. A run of equal tiles holds as many pairs from either end, so both
    /// moves give the same set of tiles, and half of one move is enough to judge them both.
    fn move_both_ways<const N: usize>(
        &mut self,
        tiles: &Tiles<N>,
        moves_after: u32,
    ) -> ControlFlow<Stop> {
        let lanes = self.lanes;
        let mut next = Tiles::empty();
        let merged = tiles.merge(lanes, End::Top, &mut next);
        // One move raises the highest level by one at most.
        if merged && next.count(lanes, self.best + 1) > 0 {
            self.best += 1;
            self.stop_at_ceiling()?;
        }
        if !may_make(lanes, &next, self.best + 1, moves_after) {
            return Continue(());
        }
        next.pack(lanes);
        let changed = merged || next.rows() != tiles.rows();
        if changed {
            self.visit(&next, moves_after, merged)?;
        }
        tiles.merge(lanes, End::Bottom, &mut next);
        next.pack(lanes);
        self.visit(&next, moves_after, merged)
    }

    fn stop_at_ceiling(&self) -> ControlFlow<Stop> {
        if self.best == self.ceiling { Break(Stop::AtCeiling) } else { Continue(()) }
    }

    fn poll(&mut self) -> ControlFlow<Stop> {
        if self.boards.is_multiple_of(BOARDS_BETWEEN_POLLS) && (self.out_of_time)() {
            return Break(Stop::OutOfTime);
        }
        self.boards = self.boards.wrapping_add(1);
        Continue(())
    }
}

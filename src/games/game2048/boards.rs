//! Boards of 2048 on which few lists of moves give the judge's answer.
//!
//! On a random board many lists give the answer, and a wrong solution finds one of them anyway.
//! These boards are changed, a cell at a time, until few lists are left.

use std::ops::RangeInclusive;

use super::palette::Palette;
use super::slide::slide;
use super::{Board, largest, moved, search};
use crate::model::rng::CaseRng;
use crate::model::{Cell, Direction, Size};

/// The judge's bounds.
pub(super) const SIDES: RangeInclusive<usize> = 1..=20;
pub(super) const LARGEST_TILE: u64 = 1024;
const LONGEST_SIDE: usize = *SIDES.end();
/// The largest tile of an input is 2 to this power.
const TOP_LEVEL: usize = LARGEST_TILE.ilog2() as usize;
/// How many changes are tried on one board.
const ROUNDS: usize = 40;
/// More winning lists than this are not told apart.
const MOST_WAYS: usize = 24;

/// What every list of moves that gives the answer should have.
#[derive(Clone, Copy)]
enum Need {
    Nothing,
    /// This direction as the move with this number.
    Move(usize, Direction),
    Repeat,
    Reversal,
    /// A move that merges twice in one line.
    TwoMerges,
    /// A move after which a line has equal neighbours, which had to wait for the next move.
    DelayedMerge,
}

/// The case with this `number` among the generated ones. Early ones are small.
pub(super) fn small(rng: &mut CaseRng, number: usize, depth: u32) -> Board {
    let sides: &[usize] =
        if number < 40 { &[3, 3, 3, 4, 4, 2] } else { &[2, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 6, 7] };
    let size = Size::square(rng.pick(sides));
    let palette = Palette::new(rng, size.rows);
    let board = palette.board(rng, size);
    let need = match number % 8 {
        0 | 1 => Need::Move(rng.within(0..=depth as usize - 1), rng.pick(&Direction::ALL)),
        2 => rng.pick(&[Need::Repeat, Need::Reversal]),
        3 => Need::TwoMerges,
        4 => Need::DelayedMerge,
        5 => Need::Nothing,
        6 => return near_miss(rng, board, &palette, depth),
        _ if rng.percent(50) => return settled(rng, board),
        _ => return board,
    };
    improve(rng, board, &palette, |board| slack(board, depth, need))
}

/// A board at or near the largest size, on which the last rows and columns matter.
pub(super) fn large(rng: &mut CaseRng, depth: u32) -> Board {
    let side = if rng.percent(60) { LONGEST_SIDE } else { rng.within(8..=LONGEST_SIDE) };
    let size = Size::square(side);
    if rng.percent(35) {
        return Palette::new(rng, side).board(rng, size);
    }
    // Empty lines between those of a small board leave its winning lists of moves much as they were.
    let number = rng.within(0..=5);
    let small = self::small(rng, number, depth);
    let [rows, cols] = [(); 2].map(|()| {
        let mut lines: Vec<_> = (1..side).collect();
        rng.shuffle(&mut lines);
        lines.truncate(small.size().rows - 1);
        lines.push(side);
        lines.sort_unstable();
        lines
    });
    let mut board = Board::filled(size, 0);
    for cell in small.size().cells() {
        board[Cell::new(rows[cell.row - 1], cols[cell.col - 1])] = small[cell];
    }
    board
}

impl Palette {
    fn new(rng: &mut CaseRng, side: usize) -> Self {
        let kinds = rng.within(2..=(side + 2).min(TOP_LEVEL));
        let highest = if rng.percent(70) { kinds } else { rng.pick(&[kinds + 1, 7, 10, 10]) };
        let highest = highest.clamp(kinds, TOP_LEVEL);
        Self { lowest: highest + 1 - kinds, highest, filled: rng.pick(&[30, 50, 70, 85, 100]) }
    }
}

/// Changes one cell after another, and keeps each change that does not raise the `cost`.
fn improve<C: Ord>(
    rng: &mut CaseRng,
    mut board: Board,
    palette: &Palette,
    cost: impl Fn(&Board) -> C,
) -> Board {
    let mut lowest = cost(&board);
    for _ in 0..ROUNDS {
        let mut changed = board.clone();
        changed.cells_mut()[rng.within(0..=board.size().area() - 1)] = palette.cell(rng);
        if changed == board || largest(&changed) == 0 {
            continue;
        }
        let cost = cost(&changed);
        if cost <= lowest {
            (board, lowest) = (changed, cost);
        }
    }
    board
}

/// A board on which one more move would give more, so that a solution that gains anything by a
/// wrong move prints too much.
fn near_miss(rng: &mut CaseRng, board: Board, palette: &Palette, depth: u32) -> Board {
    improve(rng, board, palette, |board| {
        let answer = best(board, depth);
        let gains = |direction| best(&moved(board, direction), depth) > answer;
        std::cmp::Reverse(Direction::ALL.into_iter().filter(|&direction| gains(direction)).count())
    })
}

/// A board that few moves change, or none, or whose largest tile takes no part.
fn settled(rng: &mut CaseRng, mut board: Board) -> Board {
    let area = board.size().area();
    if rng.percent(40) {
        board.cells_mut()[rng.within(0..=area - 1)] = 1 << TOP_LEVEL;
        return board;
    }
    for cell in board.size().cells() {
        board[cell] = 2 << (2 * rng.within(0..=2) + (cell.row + cell.col) % 2);
    }
    for _ in 0..rng.within(0..=2) {
        board.cells_mut()[rng.within(0..=area - 1)] = rng.pick(&[0, 2, 4, 32, 64]);
    }
    board
}

/// How easily a wrong solution is right on this board: how many moves are to spare, how many ways
/// to the answer lack `need`, and how many ways there are.
fn slack(board: &Board, depth: u32, need: Need) -> (u32, usize, usize) {
    let answer = best(board, depth);
    let to_spare = (0..depth).rev().take_while(|&fewer| best(board, fewer) == answer).count();
    if to_spare > 0 {
        return (to_spare as u32, 0, 0);
    }
    let mut ways = Vec::new();
    collect_ways(board, depth, answer, &mut Vec::new(), &mut ways);
    (0, ways.iter().filter(|way| !need.is_met(board, way)).count(), ways.len())
}

fn collect_ways(
    board: &Board,
    moves: u32,
    answer: u64,
    way: &mut Vec<Direction>,
    ways: &mut Vec<Vec<Direction>>,
) {
    if moves == 0 {
        return ways.push(way.clone());
    }
    for direction in Direction::ALL {
        let next = moved(board, direction);
        if ways.len() < MOST_WAYS && next != *board && best(&next, moves - 1) == answer {
            way.push(direction);
            collect_ways(&next, moves - 1, answer, way, ways);
            way.pop();
        }
    }
}

impl Need {
    fn is_met(self, board: &Board, way: &[Direction]) -> bool {
        let mut board = board.clone();
        let mut some_line = |test: fn(&[u64], &[u64]) -> bool| {
            way.iter().any(|&direction| {
                let before = lines(&board, direction);
                slide(&mut board, direction);
                before.iter().zip(lines(&board, direction)).any(|(old, new)| test(old, &new))
            })
        };
        match self {
            Self::Nothing => true,
            Self::Move(number, direction) => way[number] == direction,
            Self::Repeat => way.windows(2).any(|pair| pair[0] == pair[1]),
            Self::Reversal => way.windows(2).any(|pair| pair[0] == pair[1].opposite()),
            Self::TwoMerges => some_line(|old, new| old.len() >= new.len() + 2),
            Self::DelayedMerge => some_line(|_, new| new.windows(2).any(|pair| pair[0] == pair[1])),
        }
    }
}

/// The tiles of each line along which `direction` moves.
pub(super) fn lines(board: &Board, direction: Direction) -> Vec<Vec<u64>> {
    let mut lines = vec![Vec::new(); board.size().rows];
    for cell in board.size().cells().filter(|&cell| board[cell] != 0) {
        let across = matches!(direction, Direction::Left | Direction::Right);
        lines[if across { cell.row } else { cell.col } - 1].push(board[cell]);
    }
    lines
}

pub(super) fn best(board: &Board, depth: u32) -> u64 {
    search::best(board, depth, &|| false).expect("a search with no deadline ends")
}

//! Boards of 2048 whose answer hangs by a thread.
//!
//! On a random board many lists of moves give the answer, and a wrong solution finds one of them
//! anyway. These are bred, a cell at a time, until few lists do.

use crate::games::game2048::{Board, bounds, search, slide};
use crate::games::{Direction, Size};
use crate::hunt::dice::Dice;

const LONGEST_SIDE: usize = *bounds::SIDES.end();
/// The largest tile of an input is 2 to this power.
const TOP_LEVEL: usize = bounds::LARGEST_TILE.ilog2() as usize;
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
    Restraint,
}

/// The case with this `number` among the generated ones. Early ones are small.
pub(super) fn telling(dice: &mut Dice, number: usize, depth: u32) -> Board {
    let sides: &[usize] =
        if number < 40 { &[3, 3, 3, 4, 4, 2] } else { &[2, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 6, 7] };
    let size = Size::square(dice.pick(sides));
    let palette = Palette::new(dice, size.rows);
    let board = palette.board(dice, size);
    let need = match number % 8 {
        0 | 1 => Need::Move(dice.within(0..=depth as usize - 1), dice.pick(&Direction::ALL)),
        2 => dice.pick(&[Need::Repeat, Need::Reversal]),
        3 => Need::TwoMerges,
        4 => Need::Restraint,
        5 => Need::Nothing,
        6 => return near_miss(dice, board, &palette, depth),
        _ if dice.percent(50) => return settled(dice, board),
        _ => return board,
    };
    breed(dice, board, &palette, |board| slack(board, depth, need))
}

/// A board at or near the largest size, on which the last rows and columns matter.
pub(super) fn large(dice: &mut Dice, depth: u32) -> Board {
    let side = if dice.percent(60) { LONGEST_SIDE } else { dice.within(8..=LONGEST_SIDE) };
    let size = Size::square(side);
    if dice.percent(35) {
        return Palette::new(dice, side).board(dice, size);
    }
    // Empty lines between those of a small board keep most of what makes it telling.
    let number = dice.within(0..=5);
    let small = telling(dice, number, depth);
    let [rows, cols] = [(); 2].map(|()| {
        let mut lines: Vec<_> = (1..side).collect();
        dice.shuffle(&mut lines);
        lines.truncate(small.size().rows - 1);
        lines.push(side);
        lines.sort_unstable();
        lines
    });
    let mut board = Board::filled(size, 0);
    for cell in small.size().cells() {
        board.cells_mut()[(rows[cell.row - 1] - 1) * side + cols[cell.col - 1] - 1] = small[cell];
    }
    board
}

/// A few neighbouring tiles, so that they meet their equals often.
pub(super) struct Palette {
    pub lowest: usize,
    pub highest: usize,
    /// The percentage of cells that hold a tile.
    pub filled: usize,
}

impl Palette {
    fn new(dice: &mut Dice, side: usize) -> Self {
        let kinds = dice.within(2..=(side + 2).min(TOP_LEVEL));
        let highest = if dice.percent(70) { kinds } else { dice.pick(&[kinds + 1, 7, 10, 10]) };
        let highest = highest.clamp(kinds, TOP_LEVEL);
        Self { lowest: highest + 1 - kinds, highest, filled: dice.pick(&[30, 50, 70, 85, 100]) }
    }

    pub(super) fn tile(&self, dice: &mut Dice) -> u64 {
        1 << dice.within(self.lowest..=self.highest)
    }

    fn cell(&self, dice: &mut Dice) -> u64 {
        if dice.percent(self.filled) { self.tile(dice) } else { 0 }
    }

    /// With at least one tile.
    pub(super) fn board(&self, dice: &mut Dice, size: Size) -> Board {
        let mut cells: Vec<_> = size.cells().map(|_| self.cell(dice)).collect();
        cells[dice.within(0..=size.area() - 1)] = self.tile(dice);
        Board::from_cells(size, cells)
    }
}

/// Changes one cell after another, and keeps each change that does not raise the `cost`.
fn breed<C: Ord>(
    dice: &mut Dice,
    mut board: Board,
    palette: &Palette,
    cost: impl Fn(&Board) -> C,
) -> Board {
    let mut lowest = cost(&board);
    for _ in 0..ROUNDS {
        let mut changed = board.clone();
        changed.cells_mut()[dice.within(0..=board.size().area() - 1)] = palette.cell(dice);
        if changed == board || changed.cells().iter().all(|&tile| tile == 0) {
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
fn near_miss(dice: &mut Dice, board: Board, palette: &Palette, depth: u32) -> Board {
    breed(dice, board, palette, |board| {
        let answer = best(board, depth);
        let gains = |direction| best(&moved(board, direction), depth) > answer;
        std::cmp::Reverse(Direction::ALL.into_iter().filter(|&direction| gains(direction)).count())
    })
}

/// A board that few moves change, or none, or whose largest tile takes no part.
fn settled(dice: &mut Dice, mut board: Board) -> Board {
    let area = board.size().area();
    if dice.percent(40) {
        board.cells_mut()[dice.within(0..=area - 1)] = 1 << TOP_LEVEL;
        return board;
    }
    for cell in board.size().cells() {
        board[cell] = 2 << (2 * dice.within(0..=2) + (cell.row + cell.col) % 2);
    }
    for _ in 0..dice.within(0..=2) {
        board.cells_mut()[dice.within(0..=area - 1)] = dice.pick(&[0, 2, 4, 32, 64]);
    }
    board
}

/// How much room a board leaves for a wrong solution to be right: whether some way to the answer
/// lacks `need`, how many moves are to spare, and how many ways there are.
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
            Self::Restraint => some_line(|_, new| new.windows(2).any(|pair| pair[0] == pair[1])),
        }
    }
}

/// The tiles of each line along which `direction` moves.
fn lines(board: &Board, direction: Direction) -> Vec<Vec<u64>> {
    let mut lines = vec![Vec::new(); board.size().rows];
    for cell in board.size().cells().filter(|&cell| board[cell] != 0) {
        let across = matches!(direction, Direction::Left | Direction::Right);
        lines[if across { cell.row } else { cell.col } - 1].push(board[cell]);
    }
    lines
}

fn moved(board: &Board, direction: Direction) -> Board {
    let mut next = board.clone();
    slide(&mut next, direction);
    next
}

pub(in crate::hunt) fn best(board: &Board, depth: u32) -> u64 {
    search::best(board, depth, &|| false).expect("a search with no deadline ends")
}

//! Facts about a board of the judge's problem, and about the moves that its answer needs.

use std::collections::HashSet;

use super::boards::{LARGEST_TILE, SIDES, best, lines};
use super::input::MOVES;
use super::{Board, largest, moved, tiles};
use crate::model::Cell;
use crate::model::Direction::{self, Down, Left, Right, Up};
use crate::powers::judge::Fact::{self, Flag, Number};

/// A move that changed the board.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Move {
    way: Direction,
    merges: bool,
    raises_largest: bool,
    merges_twice_in_a_line: bool,
    merges_in_first_line: bool,
    merges_in_last_line: bool,
    /// Whether a line had three equal tiles in a row, so that it matters which two merge.
    picks_from_three: bool,
    leaves_equal_neighbours: bool,
}

impl Move {
    fn new(before: &Board, way: Direction, after: &Board) -> Self {
        let (old, new) = (lines(before, way), lines(after, way));
        let merges: Vec<_> = old.iter().zip(&new).map(|(old, new)| old.len() - new.len()).collect();
        Self {
            way,
            merges: merges.iter().any(|&merges| merges > 0),
            raises_largest: largest(after) > largest(before),
            merges_twice_in_a_line: merges.iter().any(|&merges| merges > 1),
            merges_in_first_line: merges[0] > 0,
            merges_in_last_line: merges[merges.len() - 1] > 0,
            picks_from_three: has_run(&old, 3),
            leaves_equal_neighbours: has_run(&new, 2),
        }
    }
}

fn has_run(lines: &[Vec<u64>], length: usize) -> bool {
    lines.iter().any(|line| line.chunk_by(u64::eq).any(|run| run.len() >= length))
}

/// Whether the next move can merge two tiles.
fn merges_at_once(board: &Board) -> bool {
    [Left, Up].into_iter().any(|way| has_run(&lines(board, way), 2))
}

fn goes(moves: &[Move], ways: &[Direction]) -> bool {
    moves.iter().any(|it| ways.contains(&it.way))
}

fn in_a_row(moves: &[Move], length: usize, test: fn(&Move) -> bool) -> bool {
    moves.windows(length).any(|run| run.iter().all(test))
}

fn directions(moves: &[Move]) -> usize {
    Direction::ALL.into_iter().filter(|&way| goes(moves, &[way])).count()
}

type Need = (&'static str, fn(&[Move]) -> bool);

/// Properties of a list of one move or more. A list keeps its properties when moves are added.
#[rustfmt::skip]
const NEEDS: [Need; 32] = [
    ("the answer needs a move left", |moves| goes(moves, &[Left])),
    ("the answer needs a move right", |moves| goes(moves, &[Right])),
    ("the answer needs a move up", |moves| goes(moves, &[Up])),
    ("the answer needs a move down", |moves| goes(moves, &[Down])),
    ("the answer needs a move left or right", |moves| goes(moves, &[Left, Right])),
    ("the answer needs a move up or down", |moves| goes(moves, &[Up, Down])),
    ("the answer needs a move right or down", |moves| goes(moves, &[Right, Down])),
    ("the answer needs a move left or up", |moves| goes(moves, &[Left, Up])),
    ("the first move has to be left", |moves| moves[0].way == Left),
    ("the first move has to be right", |moves| moves[0].way == Right),
    ("the first move has to be up", |moves| moves[0].way == Up),
    ("the first move has to be down", |moves| moves[0].way == Down),
    ("the first move has to be left or right", |moves| goes(&moves[..1], &[Left, Right])),
    ("the first move has to be up or down", |moves| goes(&moves[..1], &[Up, Down])),
    ("the answer needs moves in two directions or more", |moves| directions(moves) >= 2),
    ("the answer needs moves in three directions or more", |moves| directions(moves) >= 3),
    ("the answer needs some direction twice", |moves| directions(moves) < moves.len()),
    ("the answer needs the same move twice in a row", |moves| moves.windows(2).any(|it| it[0].way == it[1].way)),
    ("the answer needs the same move three times in a row", |moves| moves.windows(3).any(|it| directions(it) == 1)),
    ("the answer needs a move and then its opposite", |moves| moves.windows(2).any(|it| it[0].way == it[1].way.opposite())),
    ("the answer needs two moves in a row along one axis", |moves| moves.windows(2).any(|it| goes(&it[..1], &[it[1].way, it[1].way.opposite()]))),
    ("the answer needs a move without a merge", |moves| in_a_row(moves, 1, |it| !it.merges)),
    ("the answer needs a first move without a merge", |moves| !moves[0].merges),
    ("the answer needs two moves in a row without a merge", |moves| in_a_row(moves, 2, |it| !it.merges)),
    ("the answer needs three moves in a row without a merge", |moves| in_a_row(moves, 3, |it| !it.merges)),
    ("the answer needs a move that does not raise the largest tile", |moves| in_a_row(moves, 1, |it| !it.raises_largest)),
    ("the answer needs two moves in a row that do not raise the largest tile", |moves| in_a_row(moves, 2, |it| !it.raises_largest)),
    ("the answer needs a move that merges twice in one line", |moves| moves.iter().any(|it| it.merges_twice_in_a_line)),
    ("the answer needs a move of a line with three equal tiles in a row", |moves| moves.iter().any(|it| it.picks_from_three)),
    ("the answer needs a move that leaves equal tiles side by side in its line", |moves| moves.iter().any(|it| it.leaves_equal_neighbours)),
    ("the answer needs a merge along the first row or column", |moves| moves.iter().any(|it| it.merges_in_first_line)),
    ("the answer needs a merge along the last row or column", |moves| moves.iter().any(|it| it.merges_in_last_line)),
];

/// Goes through the lists of moves that give the answer, to find the properties that all of them
/// have.
struct Needs {
    answer: u64,
    /// For each of `NEEDS`, whether every list so far has it.
    common: [bool; NEEDS.len()],
    /// A board, the moves left, the last two moves, and the properties of the list.
    seen: HashSet<(Board, u32, Vec<Move>, [bool; NEEDS.len()])>,
}

impl Needs {
    fn search(&mut self, board: &Board, left: u32, moves: &mut Vec<Move>) {
        let has = NEEDS.map(|(_, test)| !moves.is_empty() && test(moves));
        if largest(board) == self.answer {
            return self.common.iter_mut().zip(has).for_each(|(common, has)| *common &= has);
        }
        let tells_nothing = self.common.iter().zip(has).all(|(&common, has)| has || !common);
        let recent = moves[moves.len().saturating_sub(2)..].to_vec();
        if tells_nothing || !self.seen.insert((board.clone(), left, recent, has)) {
            return;
        }
        for way in Direction::ALL {
            let next = moved(board, way);
            if next != *board && best(&next, left - 1) == self.answer {
                moves.push(Move::new(board, way, &next));
                self.search(&next, left - 1, moves);
                moves.pop();
            }
        }
    }
}

#[rustfmt::skip]
pub(super) fn of(board: &Board, depth: u32) -> Vec<Fact> {
    let (answer, top, side) = (best(board, depth), largest(board), board.size().rows);
    let mut needs = Needs { answer, common: [true; NEEDS.len()], seen: HashSet::new() };
    needs.search(board, depth, &mut Vec::new());
    let fewest_moves = (0..depth).find(|&moves| best(board, moves) == answer).unwrap_or(depth);
    let tiles = tiles(board).count() as u64;
    let empty = board.cells().len() as u64 - tiles;
    let tops: Vec<_> = board.size().cells().filter(|&cell| board[cell] == top).collect();
    let top_only = |test: &dyn Fn(&Cell) -> bool| tops.iter().all(test);
    let first_moves = Direction::ALL.map(|way| moved(board, way));
    let stuck = first_moves.iter().filter(|&next| next == board).count();
    let mut facts = vec![
        Flag("N is 1", side == 1),
        Flag("N is 20", side == *SIDES.end()),
        Flag("the answer is 32768, the largest there can be", depth == MOVES && answer == LARGEST_TILE << MOVES),
        Flag("no move changes the board", stuck == Direction::ALL.len()),
        Flag("some first move changes nothing", stuck > 0),
        Flag("no tiles can ever merge", !can_merge(board, depth)),
        Flag("no first move merges anything", !merges_at_once(board)),
        Flag("the answer is on the board from the start", answer == top),
        Flag("the answer is larger than every tile at the start", answer > top),
        Flag("the answer needs every move that is allowed", fewest_moves == depth),
        Flag("one more move would give a larger answer", best(board, depth + 1) > answer),
        Flag("the board is full", empty == 0),
        Flag("the board has an empty cell", empty > 0),
        Flag("the board has a single tile", tiles == 1),
        Flag("the board has an empty row or column", [Left, Up].iter().any(|&way| lines(board, way).contains(&Vec::new()))),
        Flag("the largest tile is there only once", tops.len() == 1),
        Flag("the largest tile is not at (1,1)", top_only(&|at| *at != Cell::new(1, 1))),
        Flag("the largest tile is not in the first row", top_only(&|at| at.row > 1)),
        Flag("the largest tile is not in the first column", top_only(&|at| at.col > 1)),
        Flag("the largest tile is only in the last row or column", top_only(&|at| at.row == side || at.col == side)),
        Flag("the largest tile is only in the first row or column", top_only(&|at| at.row == 1 || at.col == 1)),
        Flag("N is odd", side % 2 == 1),
        Flag("N is even", side % 2 == 0),
    ];
    facts.extend(NEEDS.iter().zip(needs.common).map(|(&(words, _), holds)| Flag(words, holds)));
    facts.extend([
        Number("N is {}", side as u64),
        Number("the answer needs {} move(s)", fewest_moves.into()),
        Number("the answer is {}", answer),
        Number("the largest tile at the start is {}", top),
        Number("the largest tile doubles {} time(s)", (answer / top).ilog2().into()),
        Number("the board has {} tile(s)", tiles),
    ]);
    facts
}

fn can_merge(board: &Board, depth: u32) -> bool {
    let mut level = HashSet::from([board.clone()]);
    (0..depth).any(|_| {
        let found = level.iter().any(merges_at_once);
        level = level.iter().flat_map(|it| Direction::ALL.map(|way| moved(it, way))).collect();
        found
    })
}

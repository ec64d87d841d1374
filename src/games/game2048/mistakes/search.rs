//! Wrong ways to search for the largest tile.

use std::collections::HashSet;

use crate::games::game2048::{Board, boards, largest};
use crate::model::Direction;

/// A search that would visit more cells than this is given up. Five moves never come near it.
const MOST_CELLS: usize = 4_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SearchFlaw {
    /// This many moves more than it should.
    Deeper(i32),
    Without(Direction),
    Only(Direction),
    NoRepeat,
    NoReversal,
    OpensLeftOrUp,
    /// A branch ends at a move that merges nothing.
    NeedsMerge,
    /// A branch ends at a move that does not raise the largest tile.
    NeedsRecord,
    /// Only tiles that a merge has made are noted.
    MergedOnly,
    /// Moves that change nothing are skipped, and only the last level is read.
    LeavesOnly,
    /// All branches play on one board, trying the directions in this order.
    SharedBoard([Direction; 4]),
    /// All levels save the board in one place, so only the last level gets its own back.
    SharedBackup([Direction; 4]),
    /// A board that was met before is not searched again, even with more moves left. Boards are
    /// remembered only while at least this many moves are left.
    SeenAtAnyDepth([Direction; 4], u32),
    /// Each of the four moves starts from what the move before it left, in this order.
    SiblingsShare([Direction; 4]),
}

/// The search of a solution that has `flaw`, and that moves by `slide`.
pub(super) fn best(
    board: &Board,
    depth: u32,
    flaw: Option<SearchFlaw>,
    slide: &dyn Fn(&mut Board, Direction),
) -> Option<u64> {
    let mut cells_left = MOST_CELLS;
    let mut moved = |board: &Board, direction| {
        cells_left = cells_left.checked_sub(board.cells().len())?;
        let mut next = board.clone();
        slide(&mut next, direction);
        Some(next)
    };
    let (depth, order) = match flaw {
        Some(SearchFlaw::SharedBoard(order)) => {
            return one_long_game(&mut board.clone(), depth, 0, order, &mut moved);
        }
        Some(SearchFlaw::SharedBackup(order)) => {
            return one_long_game(&mut board.clone(), depth, 1, order, &mut moved);
        }
        Some(SearchFlaw::SeenAtAnyDepth(order, least)) => {
            return each_board_once(board, depth, (order, least), &mut HashSet::new(), &mut moved);
        }
        Some(SearchFlaw::SiblingsShare(order)) => (depth, order),
        Some(SearchFlaw::Deeper(more)) => {
            return Some(boards::best(board, depth.saturating_add_signed(more)));
        }
        _ => (depth, Direction::ALL),
    };
    let minds_last_move = matches!(flaw, Some(SearchFlaw::NoRepeat | SearchFlaw::NoReversal));
    let mut answer = if flaw == Some(SearchFlaw::MergedOnly) { 0 } else { largest(board) };
    let mut level = HashSet::from([(board.clone(), None)]);
    for played in 0..depth {
        let mut next_level = HashSet::new();
        for (mut board, last) in level {
            for direction in order {
                let next = moved(&board, direction)?;
                let follows = match flaw {
                    Some(SearchFlaw::Without(missing)) => direction != missing,
                    Some(SearchFlaw::Only(way)) => direction == way,
                    Some(SearchFlaw::NoRepeat) => last != Some(direction),
                    Some(SearchFlaw::NoReversal) => last != Some(direction.opposite()),
                    Some(SearchFlaw::OpensLeftOrUp) => {
                        played > 0 || matches!(direction, Direction::Left | Direction::Up)
                    }
                    Some(SearchFlaw::NeedsMerge) => made(&board, &next) > 0,
                    Some(SearchFlaw::NeedsRecord) => largest(&next) > largest(&board),
                    Some(SearchFlaw::LeavesOnly) => next != board,
                    _ => true,
                };
                if !follows {
                    continue;
                }
                answer = answer.max(match flaw {
                    Some(SearchFlaw::MergedOnly) => made(&board, &next),
                    _ => largest(&next),
                });
                if let Some(SearchFlaw::SiblingsShare(_)) = flaw {
                    board.clone_from(&next);
                }
                next_level.insert((next, Some(direction).filter(|_| minds_last_move)));
            }
        }
        level = next_level;
    }
    if flaw == Some(SearchFlaw::LeavesOnly) {
        answer = level.iter().map(|(board, _)| largest(board)).max().unwrap_or(0);
    }
    Some(answer)
}

/// A search that takes back the moves of its last `restoring` levels only.
fn one_long_game(
    board: &mut Board,
    depth: u32,
    restoring: u32,
    order: [Direction; 4],
    moved: &mut dyn FnMut(&Board, Direction) -> Option<Board>,
) -> Option<u64> {
    let mut answer = largest(board);
    for direction in order.into_iter().filter(|_| depth > 0) {
        let mut next = moved(board, direction)?;
        answer = answer.max(one_long_game(&mut next, depth - 1, restoring, order, moved)?);
        if depth > restoring {
            *board = next;
        }
    }
    Some(answer)
}

fn each_board_once(
    board: &Board,
    depth: u32,
    form @ (order, least): ([Direction; 4], u32),
    seen: &mut HashSet<Board>,
    moved: &mut dyn FnMut(&Board, Direction) -> Option<Board>,
) -> Option<u64> {
    if depth >= least {
        seen.insert(board.clone());
    }
    let mut answer = largest(board);
    for direction in order.into_iter().filter(|_| depth > 0) {
        let next = moved(board, direction)?;
        if !seen.contains(&next) {
            answer = answer.max(each_board_once(&next, depth - 1, form, seen, moved)?);
        }
    }
    Some(answer)
}

/// The largest tile that a merge made on the way from `before` to `after`, or 0. It is the largest
/// of which there are more now.
fn made(before: &Board, after: &Board) -> u64 {
    let [before, after] = [before, after].map(|board| {
        let mut tiles = board.cells().to_vec();
        tiles.sort_unstable();
        tiles
    });
    before.into_iter().zip(after).rfind(|(old, new)| old != new).map_or(0, |(_, new)| new)
}

//! The catalogue of known mistakes in 2048.

mod lines;
mod search;

use std::sync::LazyLock;

use super::{Board, slide};
use crate::engine::Mistake;
use crate::model::Direction::{self, Down, Left, Right, Up};
use search::SearchFlaw as Search;

#[derive(Clone, Copy)]
enum Flaw {
    /// Moves in these directions do this to each line.
    Slide(lines::Slide, &'static [Direction]),
    Search(Search),
}

static CATALOGUE: LazyLock<Vec<(Mistake, Flaw)>> =
    LazyLock::new(|| Mistake::number(catalogue(), |flaw| matches!(flaw, Flaw::Slide(..))));

pub(super) fn all() -> Vec<&'static Mistake> {
    CATALOGUE.iter().map(|(mistake, _)| mistake).collect()
}

/// What a solution with this mistake prints. None if working that out would take too long.
pub(super) fn answer(mistake: &Mistake, board: &Board, depth: u32) -> Option<u64> {
    let flaw = CATALOGUE[mistake.index].1;
    let search = if let Flaw::Search(search) = flaw { Some(search) } else { None };
    search::best(board, depth, search, &|board, way| flaw.slide(board, way))
}

impl Flaw {
    fn slide(self, board: &mut Board, way: Direction) {
        match self {
            Self::Slide(slide, ways) if ways.contains(&way) => lines::apply(slide, board, way),
            _ => _ = slide::slide(board, way),
        }
    }
}

#[rustfmt::skip]
fn catalogue() -> Vec<(&'static str, &'static str, Flaw)> {
    let slide = |name, slide, message| (name, message, Flaw::Slide(slide, &Direction::ALL));
    let far_end = |name, ways, message| (name, message, Flaw::Slide(lines::pair_from_far_end, ways));
    let search = |name, flaw, message| (name, message, Flaw::Search(flaw));
    let mut mistakes = vec![
        slide("merges-with-next-tile", lines::merge_with_next,
            "A tile that a merge has just made merges with the next tile too: moved left, 2 2 4 becomes 8 instead of 4 4."),
        slide("merges-with-previous-tile", lines::merge_with_previous,
            "A tile that a merge has just made slides on and merges again: moved left, 4 2 2 becomes 8 instead of 4 4."),
        slide("merges-cascade", lines::cascade,
            "A new tile goes on merging, on both sides, for as long as it can: moved left, both 2 2 4 and 4 2 2 become 8 instead of 4 4."),
        slide("merges-again-from-far-end", lines::merge_again_from_far_end,
            "Pairs form from the far end, and a new tile merges again: moved left, 4 2 2 becomes 8, and 2 2 2 becomes 2 4."),
        slide("move-repeats", lines::repeat_until_still,
            "A move goes on merging until nothing changes: 2 2 2 2 becomes 8 instead of 4 4."),
        slide("merges-across-tiles", lines::merge_across_tiles,
            "Equal tiles merge although another tile lies between them: moved left, 2 4 2 becomes 4 4."),
        slide("merges-before-sliding", lines::merge_before_sliding,
            "Only tiles that touch before the move merge: moved left, 2 0 2 becomes 2 2 instead of 4."),
        slide("one-merge-a-line", lines::merge_once,
            "Only one pair in a line merges: moved left, 2 2 4 4 becomes 4 4 4 instead of 4 8."),
        slide("skips-after-merge", lines::skip_after_merge,
            "The tile right after a merged pair can't start a pair of its own: moved left, 2 2 4 4 becomes 4 4 4 instead of 4 8."),
        slide("gap-after-merge", lines::leave_gap,
            "Nothing slides after merging: moved left, 2 2 8 becomes 4 0 8 instead of 4 8 0."),
        slide("slides-one-cell", lines::shift_one_cell,
            "A move shifts each tile by one cell at most, instead of as far as it goes."),
        far_end("pairs-from-far-end", &Direction::ALL,
            "Pairs form from the far end instead of from the wall that the tiles move toward: moved left, 2 2 2 becomes 2 4 instead of 4 2."),
        far_end("pairs-from-top-left", &[Right, Down],
            "Pairs form from the top left, whichever way a line moves: moved right, 2 2 2 becomes 4 2 instead of 2 4."),
        far_end("left-pairs-from-far-end", &[Left],
            "The move left pairs tiles from the far end, but those nearest the left wall merge first. The usual cause is a loop that runs the wrong way."),
        far_end("right-pairs-from-far-end", &[Right],
            "The move right pairs tiles from the far end, but those nearest the right wall merge first. The usual cause is a loop that runs the wrong way."),
        far_end("up-pairs-from-far-end", &[Up],
            "The move up pairs tiles from the far end, but those nearest the top wall merge first. The usual cause is a loop that runs the wrong way."),
        far_end("down-pairs-from-far-end", &[Down],
            "The move down pairs tiles from the far end, but those nearest the bottom wall merge first. The usual cause is a loop that runs the wrong way."),
        search("one-move-too-few", Search::Deeper(-1),
            "It answers as if one move fewer were allowed, as four instead of five. Usual causes: the depth is counted from 1, or the board is read before the last move."),
        search("one-move-too-many", Search::Deeper(1),
            "It answers as if one more move were allowed, as six instead of five. Usual causes: the depth is checked with `>`, or only after the next move is made."),
        search("too-few-moves", Search::Deeper(-2),
            "The search stops two moves early, as after three moves instead of five."),
        search("too-few-moves", Search::Deeper(-3),
            "The search stops three moves early, as after two moves instead of five."),
        search("too-few-moves", Search::Deeper(-4),
            "The search stops four moves early, as after one move instead of five."),
        search("no-move-counts", Search::Deeper(i32::MIN),
            "It prints the largest tile of the input. Usual causes: no move is made, no tiles ever merge, or the moves are made on a copy that is never read."),
        // Hardly any small board gains from still more moves, so the depth can't be told.
        search("too-many-moves", Search::Deeper(2),
            "The search goes two or more moves too deep, as to seven or ten moves instead of five."),
        search("never-left", Search::Without(Left),
            "It answers as if there were no move left. Usual causes: that move is left out, does nothing, spoils the board, or is a copy of another."),
        search("never-right", Search::Without(Right),
            "It answers as if there were no move right. Usual causes: that move is left out, does nothing, spoils the board, or is a copy of another."),
        search("never-up", Search::Without(Up),
            "It answers as if there were no move up. Usual causes: that move is left out, does nothing, spoils the board, or is a copy of another."),
        search("never-down", Search::Without(Down),
            "It answers as if there were no move down. Usual causes: that move is left out, does nothing, spoils the board, or is a copy of another."),
        search("no-repeated-move", Search::NoRepeat,
            "The search never moves the same way twice in a row, but the second move can merge what the first one made."),
        search("no-reversed-move", Search::NoReversal,
            "The search never follows a move with its opposite, but the way back can merge tiles and line up others."),
        search("opens-left-or-up", Search::OpensLeftOrUp,
            "Only left and up count as the first move, as if the board were symmetric."),
        search("prunes-without-merge", Search::NeedsMerge,
            "A branch is dropped when its move merges nothing, but such a move can prepare a merge."),
        search("prunes-without-record", Search::NeedsRecord,
            "A branch is dropped when its move does not raise the largest tile, but such a move can prepare a merge."),
        search("only-merged-tiles-count", Search::MergedOnly,
            "Only tiles that a merge has made count, but the answer may be a tile that never merged. The usual cause is a maximum that is updated only at a merge."),
        search("stuck-board-is-not-read", Search::LeavesOnly,
            "A board that no move changes gets the answer 0. The usual cause is a search that skips such moves, and reads the board only after the last one."),
    ];
    let lost = |ways, message| ("wall-tile-lost", message, Flaw::Slide(lines::lose_wall_tile, ways));
    mistakes.extend([
        lost(&[Left, Up], "The moves left and up lose a tile that already lies at their wall: moved left, 2 2 4 becomes 2 4. The usual cause is a loop that leaves out index 0."),
        lost(&[Right, Down], "The moves right and down lose a tile that already lies at their wall: moved right, 4 2 2 becomes 4 2. The usual cause is a loop that leaves out the last index."),
    ]);
    mistakes.extend(Direction::ALL.map(|way| search("one-branch-counts", Search::Only(way),
        "Only one list of moves counts, which goes the same way every time. Usual causes: each branch overwrites the answer in place of keeping the larger, the loop over the directions returns in its first round, or all four moves do the same.")));
    // Either way the search is one long game, and hardly any answer tells the two apart.
    let forms = orders().flat_map(|order| [Search::SharedBoard(order), Search::SharedBackup(order)]);
    mistakes.extend(forms.map(|form| search("board-not-restored", form,
        "The search does not get its board back after a branch. Usual causes: all branches play on one board, a copy shares its rows with the original, or all levels save the board in the same place.")));
    mistakes.extend(orders().map(|order| search("board-restored-too-late", Search::SiblingsShare(order),
        "Each of the four moves starts from what the move before it left. Usual causes: the board is restored or copied once for all four, or a move changes the board that it is given.")));
    let forms = orders().flat_map(|order| [0, 1].map(|least| Search::SeenAtAnyDepth(order, least)));
    mistakes.extend(forms.map(|form| search("seen-boards-ignore-depth", form,
        "A board that the search has met before is skipped, even when more moves are left this time. The usual cause is a set of seen boards that does not hold their depth.")));
    mistakes
}

/// Every order in which a loop can try the four directions.
fn orders() -> impl Iterator<Item = [Direction; 4]> {
    let lists = (0..256).map(|code| [0, 2, 4, 6].map(|shift| Direction::ALL[code >> shift & 3]));
    lists.filter(|list| Direction::ALL.iter().all(|direction| list.contains(direction)))
}

/// The move of an engine with this mistake, and no other. The function returns the move's points.
pub(super) fn wrong_slide(mistake: &Mistake) -> impl Fn(&mut Board, Direction) -> u64 + use<> {
    let flaw = CATALOGUE[mistake.index].1;
    move |board, direction| {
        let before = worth(board);
        flaw.slide(board, direction);
        // A tile that is lost costs no points.
        worth(board).wrapping_sub(before).cast_signed().max(0).cast_unsigned()
    }
}

/// Every merge raises this sum by the tile that it makes. So the change of the sum gives the points
/// of any kind of slide.
fn worth(board: &Board) -> u64 {
    let of_tile = |&tile: &u64| tile.wrapping_mul(tile.checked_ilog2().unwrap_or(0).into());
    board.cells().iter().map(of_tile).fold(0, u64::wrapping_add)
}

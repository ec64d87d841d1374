//! Seeded comparisons with the plain rule and the plain search.

use std::cell::Cell;

use fastrand::Rng;

use super::bound::may_make;
use super::lanes::{Lanes, Portable};
use super::level::{SATURATED, level_of, tile_of};
use super::seen::Seen;
use super::tiles::{End, Tiles};
use super::{best, plain, shortest_way, top, walk};
use crate::games::game2048::{Board, slide::slide};
use crate::model::{Direction, Size};

/// The sides on and around the edges of a word, a square and a vector.
const EDGE_SIDES: [usize; 13] = [1, 2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 49, 64];

fn never() -> bool {
    false
}

fn board_of(rows: usize, cols: usize, cells: &[u64]) -> Board {
    Board::from_cells(Size { rows, cols }, cells.to_vec())
}

/// From empty to full, with one kind of tile or many, and now and then the largest ones.
fn random_board(rng: &mut Rng, rows: usize, cols: usize) -> Board {
    let percent_full = rng.choice([3, 25, 50, 80, 100, 100]).unwrap();
    let kinds = rng.choice([1, 2, 3, 4, 6, 10]).unwrap();
    let lowest = rng.choice([1, 1, 1, 30, 64 - kinds]).unwrap();
    let cells = (0..rows * cols)
        .map(|_| u64::from(rng.u8(..100) < percent_full) << (lowest + rng.u8(..kinds)));
    Board::from_cells(Size { rows, cols }, cells.collect())
}

fn small_boards(seed: u64, count: usize, longest_side: usize) -> impl Iterator<Item = Board> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(move |_| {
        let (rows, cols) = (rng.usize(1..=longest_side), rng.usize(1..=longest_side));
        random_board(&mut rng, rows, cols)
    })
}

/// Each edge side as a height, as a width and as both.
fn edge_boards(seed: u64) -> impl Iterator<Item = Board> {
    let mut rng = Rng::with_seed(seed);
    let sizes = EDGE_SIDES.into_iter().flat_map(|side| [(side, 3), (3, side), (side, side)]);
    sizes.map(move |(rows, cols)| random_board(&mut rng, rows, cols))
}

fn after(board: &Board, moves: &[Direction]) -> Board {
    let mut board = board.clone();
    for &direction in moves {
        slide(&mut board, direction);
    }
    board
}

fn assert_every_path_finds(expected: u64, board: &Board, depth: u32) {
    let portable = walk::highest(Portable, board, depth, top(board)..=SATURATED, &never);
    assert_eq!(portable.map(tile_of), Some(expected), "{depth} {board:?}");
    assert_eq!(best(board, depth, &never), Some(expected), "{depth} {board:?}");
}

#[test]
fn equals_the_plain_search_on_small_boards() {
    for (board, depth) in small_boards(1, 300, 5).zip((0..=4).cycle()) {
        assert_every_path_finds(plain::best(&board, depth), &board, depth);
    }
}

#[test]
fn equals_the_plain_search_at_the_edges_of_the_lanes() {
    for board in edge_boards(2) {
        let depth = if board.cells().len() < 200 { 3 } else { 2 };
        assert_every_path_finds(plain::best(&board, depth), &board, depth);
    }
}

/// The table of seen boards starts at depths that the plain search is too slow for, so this
/// compares with the set of all boards that the plain rule reaches.
#[test]
fn equals_the_plain_rule_deep_down() {
    for board in small_boards(3, 150, 4) {
        let mut reached = vec![board.clone()];
        let mut tried = 0;
        for depth in 1..=10 {
            for from in std::mem::replace(&mut tried, reached.len())..tried {
                for direction in Direction::ALL {
                    let next = after(&reached[from], &[direction]);
                    if !reached.contains(&next) {
                        reached.push(next);
                    }
                }
            }
            let expected = reached.iter().map(top).max().unwrap();
            assert_every_path_finds(tile_of(expected), &board, depth);
        }
    }
}

fn assert_slides_by_the_rule<const N: usize>(lanes: impl Lanes, board: &Board) {
    let upright = Tiles::<N>::new(board);
    let mut turned = Tiles::empty();
    upright.transpose(lanes, &mut turned);
    let (rows, cols) = (upright.rows().len(), upright.width());
    for direction in Direction::ALL {
        let (tiles, toward) = match direction {
            Direction::Up => (&upright, End::Top),
            Direction::Down => (&upright, End::Bottom),
            Direction::Left => (&turned, End::Top),
            Direction::Right => (&turned, End::Bottom),
        };
        let mut moved = Tiles::empty();
        let merged = tiles.merge(lanes, toward, &mut moved);
        moved.pack(lanes);

        let mut expected = board.clone();
        assert_eq!(merged, slide(&mut expected, direction) > 0);
        assert_ne!(moved.rows().last(), Some(&[0; N]), "not cropped");
        for (at, &tile) in expected.cells().iter().enumerate() {
            let (row, col) = (at / cols, at % cols);
            let (from_wall, lane) = match direction {
                Direction::Up => (row, col),
                Direction::Down => (rows - 1 - row, col),
                Direction::Left => (col, row),
                Direction::Right => (cols - 1 - col, row),
            };
            let level = moved.rows().get(from_wall).map_or(0, |row| row[lane]);
            assert_eq!(level, level_of(tile), "{direction:?} {board:?}");
        }
    }
}

fn assert_all_slide_by_the_rule(lanes: impl Lanes) {
    for board in edge_boards(4).chain(small_boards(5, 50, 12)) {
        match board.size().rows.max(board.size().cols) {
            ..=32 => assert_slides_by_the_rule::<32>(lanes, &board),
            _ => assert_slides_by_the_rule::<64>(lanes, &board),
        }
    }
}

#[test]
fn portable_lanes_slide_by_the_rule() {
    assert_all_slide_by_the_rule(Portable);
}

#[test]
#[cfg(target_arch = "x86_64")]
fn avx2_lanes_slide_by_the_rule() {
    if let Some(avx2) = super::avx2::Avx2::detect() {
        assert_all_slide_by_the_rule(avx2);
    }
}

#[test]
fn the_bound_never_undercuts() {
    for (board, depth) in small_boards(6, 300, 5).zip((1..=4).cycle()) {
        let tiles = Tiles::<32>::new(&board);
        for goal in top(&board) + 1..=level_of(plain::best(&board, depth)) {
            assert!(may_make(Portable, &tiles, goal, depth), "{depth} {board:?}");
        }
    }
}

#[test]
fn the_way_reaches_the_tile_and_none_is_shorter() {
    for board in small_boards(7, 100, 4) {
        let tile = best(&board, 5, &never).unwrap();
        let way = shortest_way(&board, tile, 5, &never).unwrap();
        assert_eq!(plain::best(&after(&board, &way), 0), tile, "{board:?}");
        if let Some(fewer) = way.len().checked_sub(1) {
            assert!(plain::best(&board, fewer as u32) < tile, "{board:?}");
        }
    }
}

#[test]
fn an_empty_board_gives_zero_and_a_huge_tile_saturates() {
    assert_every_path_finds(0, &board_of(2, 2, &[0; 4]), 32);
    assert_every_path_finds(1 << 63, &board_of(1, 2, &[1 << 62; 2]), 32);
    assert_every_path_finds(u64::MAX, &board_of(2, 2, &[1 << 63; 4]), 32);
}

#[test]
fn a_board_is_admitted_again_only_with_more_moves_or_once_forgotten() {
    let wide = Tiles::<32>::new(&board_of(1, 2, &[2, 4]));
    let tall = Tiles::<32>::new(&board_of(2, 1, &[2, 4]));
    let mut seen = Seen::new(1 << 12);
    assert!(seen.admit(&wide, 5));
    assert!(seen.admit(&tall, 5));
    assert!(!seen.admit(&wide, 5));
    assert!(seen.admit(&wide, 6));
    let mut admit_others = |numbers: std::ops::Range<u64>| {
        for n in numbers {
            let other = board_of(1, 3, &[2, 2 << (n / 32), 2 << (n % 32)]);
            assert!(seen.admit(&Tiles::<32>::new(&other), 5));
        }
        seen.admit(&wide, 6)
    };
    assert!(!admit_others(0..200), "lost while the table grew");
    assert!(admit_others(200..400), "kept past the cap");
}

#[test]
fn stops_at_the_first_poll_that_is_out_of_time() {
    let mut rng = Rng::with_seed(8);
    let cells: Vec<u64> = (0..64 * 64).map(|_| 1 << rng.u8(1..=10)).collect();
    let board = board_of(64, 64, &cells);
    for last_poll in 1..=2 {
        let polls = Cell::new(0);
        let out_of_time = || {
            polls.set(polls.get() + 1);
            polls.get() >= last_poll
        };
        assert_eq!(best(&board, 32, &out_of_time), None);
        assert_eq!(polls.replace(0), last_poll);
        assert_eq!(shortest_way(&board, 1 << 20, 32, &out_of_time), None);
        assert_eq!(polls.get(), last_poll);
    }
}

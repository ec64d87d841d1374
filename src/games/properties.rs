//! Seeded property tests of the rules. The search has its own.

use std::collections::HashSet;

use fastrand::Rng;

use super::game2048::{Board, slide};
use super::snake::{self, Fate, Rules, Tick, View, map};
use crate::model::{Cell, Direction, Size};

const CASES: u64 = 2000;

/// A failure names its seed, since the test harness shows what a failed test has printed.
fn for_each_seed(mut property: impl FnMut(&mut Rng)) {
    for seed in 0..CASES {
        println!("seed {seed}");
        property(&mut Rng::with_seed(seed));
    }
}

fn any_size(rng: &mut Rng) -> Size {
    Size { rows: rng.usize(1..=7), cols: rng.usize(1..=7) }
}

fn any_direction(rng: &mut Rng) -> Direction {
    Direction::ALL[rng.usize(..4)]
}

/// With few kinds of tile, so that many merge.
fn any_board(rng: &mut Rng) -> Board {
    let size = any_size(rng);
    Board::from_cells(size, size.cells().map(|_| [0, 2, 2, 4, 8][rng.usize(..5)]).collect())
}

fn moved(mut board: Board, direction: Direction) -> (Board, u64) {
    let points = slide(&mut board, direction);
    (board, points)
}

#[test]
fn a_move_keeps_the_sum() {
    let sum = |board: &Board| board.cells().iter().sum::<u64>();
    for_each_seed(|rng| {
        let board = any_board(rng);
        assert_eq!(sum(&moved(board.clone(), any_direction(rng)).0), sum(&board));
    });
}

/// Every merge that went into a tile of 2^k, from 2s, has scored: (k - 1) * 2^k in all.
#[test]
fn a_move_scores_the_tiles_that_it_makes() {
    let worth = |board: &Board| {
        let tiles = board.cells().iter().filter(|&&tile| tile > 0);
        tiles.map(|&tile| u64::from(tile.ilog2() - 1) * tile).sum::<u64>()
    };
    for_each_seed(|rng| {
        let board = any_board(rng);
        let (after, points) = moved(board.clone(), any_direction(rng));
        assert_eq!(points, worth(&after) - worth(&board));
    });
}

#[test]
fn mirrored_boards_give_mirrored_results() {
    use Direction::{Down, Left, Right, Up};
    fn view(size: Size, tile: impl Fn(Cell) -> u64) -> Board {
        Board::from_cells(size, size.cells().map(tile).collect())
    }
    let sideways: fn(&Board) -> Board =
        |board| view(board.size(), |at| board[Cell::new(at.row, board.size().cols + 1 - at.col)]);
    let diagonally: fn(&Board) -> Board = |board| {
        let Size { rows, cols } = board.size();
        view(Size { rows: cols, cols: rows }, |at| board[Cell::new(at.col, at.row)])
    };
    let mirrors = [
        (sideways, [(Left, Right), (Up, Up), (Down, Down)]),
        (diagonally, [(Left, Up), (Right, Down), (Up, Left)]),
    ];
    for_each_seed(|rng| {
        let board = any_board(rng);
        for (mirror, ways) in mirrors {
            for (way, mirrored_way) in ways {
                let (after, points) = moved(board.clone(), way);
                assert_eq!(moved(mirror(&board), mirrored_way), (mirror(&after), points));
            }
        }
    });
}

fn any_snake_game(rng: &mut Rng) -> snake::Setup {
    let size = any_size(rng);
    let rules = Rules {
        wrap: rng.bool(),
        tail_follow: rng.bool(),
        no_reverse: rng.bool(),
        ..Rules::default()
    };
    let mut setup = snake::Setup { rules, ..snake::Setup::new(size) };
    for cell in size.cells().skip(1) {
        match rng.u8(..12) {
            0 => setup.walls.push(cell),
            1..=5 => setup.apples.push(cell),
            _ => {}
        }
    }
    setup
}

/// Plays up to 60 ticks that the snake survives, and looks at the game after each.
fn steer(setup: &snake::Setup, rng: &mut Rng, mut look: impl FnMut(&snake::State)) {
    let mut state = snake::State::new(setup);
    for _ in 0..60 {
        let mut next = state.clone();
        match next.tick(any_direction(rng)) {
            Fate::Alive => state = next,
            Fate::Dead(_) => assert_eq!(next.body(), state.body(), "a dead snake stays put"),
        }
        look(&state);
    }
}

#[test]
fn a_snake_is_as_long_as_it_began_plus_what_it_ate() {
    let mut longest = 0;
    for_each_seed(|rng| {
        let setup = any_snake_game(rng);
        let mut visited = HashSet::new();
        steer(&setup, rng, |state| {
            visited.insert(state.segment(0));
            let eaten = setup.apples.iter().filter(|apple| visited.contains(apple)).count();
            assert_eq!(state.length(), setup.body.len() + eaten);
            assert_eq!(state.apple_count(), setup.apples.len() - eaten);
            longest = longest.max(state.length());
        });
    });
    assert!(longest > 12, "the games are too short to show anything");
}

#[test]
fn a_drawn_map_reads_back_as_the_same_snake() {
    for_each_seed(|rng| {
        let setup = any_snake_game(rng);
        steer(&setup, rng, |state| {
            let picture = map::draw(&setup, &state.body(), &state.apples());
            let read = map::read(&picture, setup.rules).unwrap();
            assert_eq!((read.body, read.apples), (state.body(), state.apples()), "\n{picture}");
            assert_eq!(read.walls, setup.walls);
        });
    });
}

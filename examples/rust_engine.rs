//! Runs the bundled suite on a 2048 engine written in Rust, each scenario as a test of its own:
//! `cargo test --example rust_engine`.

use std::process::ExitCode;

use scn_runner::game2048::{Engine, Setup};
use scn_runner::{Cell, Direction, EngineError, Runner};

const LONGEST_SIDE: usize = 32;

struct Game {
    rows: Vec<Vec<u64>>,
    score: u64,
    goal: Option<u64>,
    stops_at_goal: bool,
    only_the_goal_wins: bool,
}

impl Game {
    fn start(setup: &Setup) -> Result<Self, EngineError> {
        if setup.size().rows.max(setup.size().cols) > LONGEST_SIDE {
            return Err(EngineError::unsupported("this board is too large"));
        }
        let rows = setup.rows().map(<[u64]>::to_vec).collect();
        Ok(Self {
            rows,
            score: setup.score,
            goal: setup.win,
            stops_at_goal: setup.win_freezes,
            only_the_goal_wins: setup.win_exact,
        })
    }

    /// The cells of each row or column, beginning at the wall that the tiles slide to.
    fn lines(&self, direction: Direction) -> Vec<Vec<(usize, usize)>> {
        let (rows, cols) = (0..self.rows.len(), 0..self.rows[0].len());
        let mut lines: Vec<Vec<_>> = match direction {
            Direction::Left | Direction::Right => {
                rows.map(|row| cols.clone().map(|col| (row, col)).collect()).collect()
            }
            Direction::Up | Direction::Down => {
                cols.map(|col| rows.clone().map(|row| (row, col)).collect()).collect()
            }
        };
        if matches!(direction, Direction::Right | Direction::Down) {
            lines.iter_mut().for_each(|line| line.reverse());
        }
        lines
    }

    fn is_won(&self) -> bool {
        let wins = |tile, goal| tile == goal || (tile > goal && !self.only_the_goal_wins);
        self.goal.is_some_and(|goal| self.rows.iter().flatten().any(|&tile| wins(tile, goal)))
    }
}

impl Engine for Game {
    fn slide(&mut self, direction: Direction) -> Result<(), EngineError> {
        if self.stops_at_goal && self.is_won() {
            return Ok(());
        }
        for line in self.lines(direction) {
            let tiles: Vec<_> = line.iter().map(|&(row, col)| self.rows[row][col]).collect();
            let mut tiles = tiles.into_iter().filter(|&tile| tile != 0).peekable();
            for (row, col) in line {
                let tile = tiles.next().unwrap_or(0);
                let twin = tiles.next_if_eq(&tile).unwrap_or(0);
                self.rows[row][col] = tile + twin;
                self.score += 2 * twin;
            }
        }
        Ok(())
    }

    fn place(&mut self, cell: Cell, tile: u64) -> Result<(), EngineError> {
        self.rows[cell.row - 1][cell.col - 1] = tile;
        Ok(())
    }

    fn opening(seed: u32) -> Result<Vec<Vec<u64>>, EngineError> {
        let mut rows = vec![vec![0; 4]; 4];
        (rows[0][seed as usize % 4], rows[3][seed as usize / 4 % 4]) = (2, 2);
        Ok(rows)
    }

    fn tile(&self, cell: Cell) -> u64 {
        self.rows[cell.row - 1][cell.col - 1]
    }

    fn score(&self) -> Option<u64> {
        Some(self.score)
    }

    fn over(&self) -> Option<bool> {
        let lines = [self.lines(Direction::Left), self.lines(Direction::Up)].concat();
        let mut neighbours = lines.iter().flat_map(|line| line.windows(2));
        let can_merge =
            neighbours.any(|it| self.rows[it[0].0][it[0].1] == self.rows[it[1].0][it[1].1]);
        Some(self.is_won() || !(can_merge || self.rows.concat().contains(&0)))
    }
}

fn main() -> ExitCode {
    Runner::new("scenarios/2048").game2048(Game::start).test_main()
}

//! Runs the bundled suite on a 2048 engine written in Rust, each scenario as a test of its own:
//! `cargo test --example rust_engine`.

use std::process::ExitCode;

use scn_runner::game2048::{Engine, Setup};
use scn_runner::{Cell, Direction, EngineError, Runner};

/// Like many real engines, this one plays 4 x 4 only.
struct Game {
    cells: [[u64; 4]; 4],
    score: u64,
}

impl Game {
    fn start(setup: &Setup) -> Result<Self, EngineError> {
        if setup.win_freezes {
            return Err(EngineError::unsupported("this engine plays on after a win"));
        }
        let rows: Option<Vec<[u64; 4]>> = setup.rows().map(|row| row.try_into().ok()).collect();
        match rows.and_then(|rows| rows.try_into().ok()) {
            Some(cells) => Ok(Self { cells, score: setup.score }),
            None => Err(EngineError::unsupported("this engine plays 4 x 4 only")),
        }
    }
}

impl Engine for Game {
    fn slide(&mut self, direction: Direction) -> Result<(), EngineError> {
        for line in 0..4 {
            let from_wall = [0, 1, 2, 3].map(|step| match direction {
                Direction::Left => (line, step),
                Direction::Right => (line, 3 - step),
                Direction::Up => (step, line),
                Direction::Down => (3 - step, line),
            });
            let tiles = from_wall.map(|(row, col)| self.cells[row][col]);
            let mut tiles = tiles.into_iter().filter(|&tile| tile != 0).peekable();
            for (row, col) in from_wall {
                let tile = tiles.next().unwrap_or(0);
                let twin = tiles.next_if_eq(&tile).unwrap_or(0);
                self.cells[row][col] = tile + twin;
                self.score += 2 * twin;
            }
        }
        Ok(())
    }

    fn place(&mut self, cell: Cell, tile: u64) -> Result<(), EngineError> {
        self.cells[cell.row - 1][cell.col - 1] = tile;
        Ok(())
    }

    fn tile(&self, cell: Cell) -> u64 {
        self.cells[cell.row - 1][cell.col - 1]
    }

    fn score(&self) -> Option<u64> {
        Some(self.score)
    }
}

fn main() -> ExitCode {
    Runner::new("scenarios/2048").game2048(Game::start).test_main()
}

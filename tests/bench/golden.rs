//! The goldenscript crate, driving the built-in engine of 2048.

use std::error::Error;

use goldenscript::{Command, Context};

use crate::model::{Direction, Grid, Size};
use crate::slide;

const SIZE: Size = Size::square(4);

enum Step {
    Board(Vec<u64>),
    Move(Direction),
    Show,
    Score,
}

impl TryFrom<&Command> for Step {
    type Error = Box<dyn Error>;

    fn try_from(command: &Command) -> Result<Self, Self::Error> {
        let mut args = command.consume_args();
        Ok(match command.name.as_str() {
            "board" => Self::Board(
                std::iter::from_fn(|| args.next_pos()).map(str::parse).collect::<Result<_, _>>()?,
            ),
            "move" => Self::Move(args.next_pos().and_then(Direction::named).ok_or("no direction")?),
            "show" => Self::Show,
            "score" => Self::Score,
            _ => return Err("unknown command".into()),
        })
    }
}

struct Game {
    board: Grid<u64>,
    score: u64,
}

impl goldenscript::Runner for Game {
    type Command = Step;

    fn run(&mut self, step: &Step, _: &Context) -> Result<String, Box<dyn Error>> {
        match step {
            Step::Board(tiles) => {
                *self = Self { board: Grid::from_cells(SIZE, tiles.clone()), score: 0 }
            }
            Step::Move(direction) => self.score += slide(&mut self.board, *direction),
            Step::Show => return Ok(draw(&self.board)),
            Step::Score => return Ok(self.score.to_string()),
        }
        Ok(String::new())
    }
}

/// Four lines of four numbers.
pub fn draw(board: &Grid<u64>) -> String {
    use std::fmt::Write;
    SIZE.cells().fold(String::with_capacity(64), |mut text, cell| {
        _ = write!(text, "{}{}", board[cell], if cell.col == SIZE.cols { '\n' } else { ' ' });
        text
    })
}

/// Compares in memory, which spares goldenscript the file that it would otherwise write.
pub fn run(script: &str) {
    let script = std::fs::read_to_string(script).unwrap();
    let mut game = Game { board: Grid::filled(SIZE, 0), score: 0 };
    assert!(goldenscript::generate(&mut game, &script).unwrap() == script);
}

//! A game for an engine to play. It is run as a scenario that expects what the built-in engine does.

use std::fmt::Write;

use crate::games::snake::{self, Rules};
use crate::games::{
    Budget, BuiltIn, Cell, Direction, Limits, Mark, Picture, Play, Reading, Setup, Value, game2048,
};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Script {
    pub setup: Setup,
    pub steps: Vec<Step>,
    /// If not, only the end is checked, which is easier to read.
    pub checks_every_step: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    Move(Direction),
    Place(Mark, Cell),
}

impl Step {
    /// None if the rules don't allow it.
    pub(super) fn play(self, game: &mut dyn Play) -> Option<()> {
        game.ensure_playable().ok()?;
        match self {
            Self::Move(direction) => {
                game.face(direction);
                game.tick().ok().map(drop)
            }
            Self::Place(piece, cell) => game.place(piece, cell).ok(),
        }
    }
}

pub(super) fn start(setup: &Setup) -> Box<dyn Play + '_> {
    setup.start(&BuiltIn).expect("our engines play any set-up")
}

pub(super) fn read(game: &dyn Play, reading: Reading) -> Value {
    game.read(reading, &Budget::new(Limits::default())).expect("our engines offer every reading")
}

impl Script {
    /// The game after this many steps. None if one of them is not allowed.
    pub(super) fn played(&self, steps: usize) -> Option<Box<dyn Play + '_>> {
        let mut game = start(&self.setup);
        self.steps[..steps].iter().try_for_each(|step| step.play(&mut *game))?;
        Some(game)
    }

    /// A set-up that begins where the game is after this many steps, if it goes on.
    pub(super) fn after(&self, steps: usize) -> Option<Setup> {
        let game = self.played(steps).filter(|game| game.ensure_playable().is_ok())?;
        let picture = game.picture();
        Some(match &self.setup {
            Setup::Game2048(setup) => {
                let tiles = picture.size().cells().map(|cell| match picture.mark(cell) {
                    Mark::Tile(tile) => tile,
                    _ => 0,
                });
                let board = game2048::Board::from_cells(picture.size(), tiles.collect());
                let Value::Number(score) = read(&*game, Reading::Score) else { return None };
                Setup::Game2048(game2048::Setup { board, score: score as u64, win: setup.win })
            }
            Setup::Snake(setup) => Setup::Snake(snake::map::read(&picture, setup.rules).ok()?),
        })
    }

    /// As a scenario. The steps are allowed.
    pub(super) fn text(&self, name: &str) -> String {
        let mut game = start(&self.setup);
        let mut text = format!("scenario \"{name}\" {{\n  game {}\n", self.setup.game());
        match &self.setup {
            Setup::Game2048(setup) => {
                setup.win.inspect(|tile| _ = writeln!(text, "  rule win {tile}"));
                block(&mut text, "board", &game.picture());
                if setup.score > 0 {
                    _ = writeln!(text, "  score {}", setup.score);
                }
            }
            Setup::Snake(snake::Setup { rules, .. }) => {
                let is_on = |name: &&str| { *rules }.switch(name).is_some_and(|on| *on);
                Rules::NAMES.into_iter().filter(is_on).for_each(|name| {
                    _ = writeln!(text, "  rule {name}");
                });
                block(&mut text, "map", &game.picture());
            }
        }
        text.push('\n');
        for step in &self.steps {
            if self.checks_every_step {
                self.checks(&mut text, &*game);
            }
            step.play(&mut *game);
            _ = match step {
                Step::Move(direction) => writeln!(text, "  move {direction}"),
                Step::Place(Mark::Apple, cell) => writeln!(text, "  place apple at {cell}"),
                Step::Place(tile, cell) => writeln!(text, "  place {tile} at {cell}"),
            };
        }
        self.checks(&mut text, &*game);
        text + "}\n"
    }

    /// What an engine may leave out has a line of its own, so that the rest is tried all the same.
    fn checks(&self, text: &mut String, game: &dyn Play) {
        let (keyword, readings): (_, &[_]) = match self.setup {
            Setup::Game2048(_) => ("expect board", &[Reading::Score, Reading::Over]),
            Setup::Snake(_) if game.ensure_playable().is_ok() => {
                ("expect map", &[Reading::Alive, Reading::Length, Reading::Apples])
            }
            Setup::Snake(_) => ("expect map", &[Reading::Alive, Reading::Death]),
        };
        block(text, keyword, &game.picture());
        for &reading in readings {
            let name = self.setup.game().spell(reading);
            _ = match read(game, reading) {
                Value::Truth(true) => writeln!(text, "  expect {name}"),
                Value::Truth(false) => writeln!(text, "  expect not {name}"),
                value => writeln!(text, "  expect {name} == {value}"),
            };
        }
    }
}

pub(super) fn block(text: &mut String, keyword: &str, picture: &Picture) {
    let size = picture.size();
    let mut widths = vec![1; size.cols];
    for (cell, mark) in picture.marks() {
        widths[cell.col - 1] = mark.width().max(widths[cell.col - 1]);
    }
    _ = writeln!(text, "  {keyword} {{");
    for row in 1..=size.rows {
        text.push_str("   ");
        picture.row(row).zip(&widths).for_each(|(mark, width)| _ = write!(text, " {mark:>width$}"));
        text.push('\n');
    }
    text.push_str("  }\n");
}

//! Games of 2048 for `stress`, played on the built-in engine while they are made.

use std::sync::Arc;

use super::{RandomMoves, palette};
use crate::games::game2048::{Board, Setup};
use crate::model::rng::CaseRng;
use crate::model::script::{self, Generator, Range, Script};
use crate::model::steering::Steering;
use crate::model::{Action, Cell, Mark, Session, Size};

impl Generator for RandomMoves {
    fn script(&self, rng: &mut CaseRng, size: Size, length: usize, range: &Range) -> Script {
        let rules = Setup::new(Board::filled(size, 0)).with_rules(&range.rules);
        let palette = palette(rng, rules.win, range);
        let score = if rng.percent(20) { 4 * rng.within(1..=5000) as u64 } else { 0 };
        let setup = Arc::new(Setup { board: palette.board(rng, size), score, ..rules });

        let (mut game, mut steps) = (script::start(&*setup), Vec::new());
        let spawning = rng.pick(&[0, 50, 100, 100]);
        while steps.len() < length {
            let way = Self.choose(rng, &*game, (length - steps.len()) as u64);
            let step = script::play(&mut *game, Action::Move(way));
            if !range.holds(&*game) {
                break;
            }
            steps.extend(step);
            if let Some(cell) = empty_cell(rng, &*game).filter(|_| rng.percent(spawning)) {
                let place = Action::Place(Mark::Number(palette.tile(rng)), cell);
                steps.extend(script::play(&mut *game, place));
            }
        }
        Script::new(setup.clone(), steps)
    }
}

fn empty_cell(rng: &mut CaseRng, game: &dyn Session) -> Option<Cell> {
    let picture = game.picture();
    let empty: Vec<_> =
        picture.size().cells().filter(|&cell| picture.mark(cell) == Mark::Empty).collect();
    (!empty.is_empty()).then(|| rng.pick(&empty))
}

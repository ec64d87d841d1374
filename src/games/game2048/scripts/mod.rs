//! Games of 2048 for an engine, played on the built-in one while they are made.

mod real_loop;

pub(super) use real_loop::RandomPlay;

use std::sync::Arc;

use super::boards::Palette;
use super::{Setup, board_of, shrink};
use crate::model::rng::CaseRng;
use crate::model::script::{self, Generator, Range, Script, ScriptSetup, Start};
use crate::model::shrink::Crop;
use crate::model::{Action, Cell, Direction, Mark, Session, Size, Value};

pub(super) struct RandomMoves;

impl Generator for RandomMoves {
    fn script(&self, rng: &mut CaseRng, size: Size, length: usize, range: &Range) -> Script {
        let rules = Setup::new(super::Board::filled(size, 0)).with_rules(&range.rules);
        // One level is left for merges to reach. A winning tile should come within reach too.
        let top = (range.max_tile.ilog2() as usize - 1).max(1);
        let below_win = rules.win.map_or(top, |win| (win.ilog2() as usize - 1).clamp(1, top));
        let anywhere = rng.within(1..=top);
        let highest = rng.pick(&[2, 3, 3, 4, 6, anywhere, below_win]).min(top);
        let lowest = highest.saturating_sub(rng.within(1..=5)).max(1);
        let palette = Palette { lowest, highest, filled: rng.pick(&[20, 50, 80, 100, 100]) };
        let score = if rng.percent(20) { 4 * rng.within(1..=5000) as u64 } else { 0 };
        let setup = Arc::new(Setup { board: palette.board(rng, size), score, ..rules });

        let (mut game, mut steps) = (script::start(&*setup), Vec::new());
        let spawning = rng.pick(&[0, 50, 100, 100]);
        while steps.len() < length {
            let step = script::play(&mut *game, Action::Move(rng.pick(&Direction::ALL)));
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

impl ScriptSetup for Setup {
    fn extras(&self) -> Vec<String> {
        (self.score > 0).then(|| format!("score {}", self.score)).into_iter().collect()
    }

    fn compared(&self, _ended: bool) -> &'static [&'static str] {
        &["score", "over"]
    }

    fn load(&self) -> [u64; 2] {
        let [tiles, sum] = shrink::load(&self.board);
        [tiles, sum + self.score]
    }

    fn lighter(&self) -> Vec<Start> {
        let setups =
            shrink::lighter(&self.board).into_iter().map(|board| Self { board, ..self.clone() });
        let all = setups.chain([Self { score: 0, ..self.clone() }]);
        all.map(|setup| Arc::new(setup) as Start).collect()
    }

    fn cropped(&self, crop: &Crop<'_>) -> Option<Start> {
        Some(Arc::new(Self { board: crop.grid(&self.board), ..self.clone() }))
    }

    fn resumed(&self, game: &dyn Session) -> Option<Start> {
        let Value::Number(score) = script::read(self, game, "score")? else { return None };
        Some(Arc::new(Self {
            board: board_of(&game.picture()),
            score: score as u64,
            ..self.clone()
        }))
    }
}

//! Random games of 2048, and simpler ones like them.

mod generator;
mod real_loop;

pub(super) use real_loop::RandomPlay;

use std::sync::Arc;

use super::palette::Palette;
use super::{Setup, board_of, picture, shrink};
use crate::model::rng::CaseRng;
use crate::model::script::{self, Range, ScriptSetup, Start};
use crate::model::shrink::Crop;
use crate::model::steering::Steering;
use crate::model::{Direction, Session, Value};

pub(super) struct RandomMoves;

impl Steering for RandomMoves {
    fn choose(&mut self, rng: &mut CaseRng, _game: &dyn Session, _left: u64) -> Direction {
        rng.pick(&Direction::ALL)
    }
}

/// The tiles of one game, in which `win` is the winning one.
pub(super) fn palette(rng: &mut CaseRng, win: Option<u64>, range: &Range) -> Palette {
    // One level is left for merges to reach. A winning tile should come within reach too.
    let top = (range.max_tile.ilog2() as usize - 1).max(1);
    let below_win = win.map_or(top, |win| (win.ilog2() as usize - 1).clamp(1, top));
    let anywhere = rng.within(1..=top);
    let highest = rng.pick(&[2, 3, 3, 4, 6, anywhere, below_win]).min(top);
    let lowest = highest.saturating_sub(rng.within(1..=5)).max(1);
    Palette { lowest, highest, filled: rng.pick(&[20, 50, 80, 100, 100]) }
}

impl ScriptSetup for Setup {
    fn lines(&self) -> String {
        let score = (self.score > 0).then(|| format!("score {}\n", self.score));
        script::block("board", &picture(&self.board)) + &score.unwrap_or_default()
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

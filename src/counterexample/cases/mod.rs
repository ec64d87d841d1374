//! The inputs that a solution is tried on, most telling first.

mod boards;
mod games;
pub(super) mod scripts;
mod walk;

pub(super) use boards::best;

use super::dice::CaseRng;
use crate::check::File;
use crate::games::{Game, Setup, game2048};
use crate::judge::cases::check_bounds;
use crate::syntax::Source;

/// The default number of cases. The edges of the bounds are the last of these.
pub(crate) const USUAL_CASES: usize = 300;
/// How many random cases at the largest size come before the bundled extremes.
const LARGE: usize = 8;
/// In a longer run, one case in this many is large.
const LARGE_EVERY: usize = 25;

/// An endless list of cases, of which a longer run only tries more.
pub(super) struct Plan {
    game: Game,
    seed: u64,
    depth: u32,
    traps: Vec<Setup>,
    extremes: Vec<Setup>,
}

impl Plan {
    pub(super) fn new(game: Game, seed: u64, depth: u32) -> Self {
        let [traps, extremes] = match game {
            Game::Game2048 => [
                include_str!("../../../scenarios/2048/traps.scn"),
                include_str!("../../../scenarios/2048/extremes.scn"),
            ],
            Game::Snake => [
                include_str!("../../../scenarios/snake/traps.scn"),
                include_str!("../../../scenarios/snake/extremes.scn"),
            ],
        }
        .map(|text| {
            let file = File::check(String::new(), None, Source::new(text));
            // The suite also looks just past the bounds, where a solution need not work.
            let setups = file.scenarios.into_iter().map(|scenario| scenario.setup);
            setups.filter(|setup| check_bounds(setup).is_ok()).collect()
        });
        Self { game, seed, depth, traps, extremes }
    }

    pub(super) fn case(&self, index: usize) -> Setup {
        let first_extreme = USUAL_CASES - self.extremes.len();
        let extreme = index.checked_sub(first_extreme).and_then(|at| self.extremes.get(at));
        if let Some(bundled) = self.traps.get(index).or(extreme) {
            return bundled.clone();
        }
        let large = match index < first_extreme {
            true => index >= first_extreme - LARGE,
            false => index.is_multiple_of(LARGE_EVERY),
        };
        let (rng, number) = (&mut CaseRng::for_case(self.seed, index), index - self.traps.len());
        let board = |board| Setup::Game2048(game2048::Setup::new(board));
        match (self.game, large) {
            (Game::Game2048, false) => board(boards::telling(rng, number, self.depth)),
            (Game::Game2048, true) => board(boards::large(rng, self.depth)),
            (Game::Snake, false) => Setup::Snake(games::telling(rng, number)),
            (Game::Snake, true) => Setup::Snake(games::large(rng)),
        }
    }
}

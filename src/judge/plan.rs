//! The inputs that a solution is tried on, those most likely to fail first.

use crate::games;
use crate::model::rng::CaseRng;
use crate::powers::judge::{Input, Judge};
use crate::search::USUAL_CASES;

/// How many random cases at the largest size come before the bundled extremes.
const LARGE: usize = 8;
/// In a longer run, one case in this many is large.
const LARGE_EVERY: usize = 25;

/// An endless list of cases. A longer run tries the same ones, and then more.
///
/// The bundled traps come first, then generated cases that grow, and the bundled extremes end a run
/// of the usual length.
pub(crate) struct Plan {
    judge: &'static dyn Judge,
    seed: u64,
    depth: Option<u32>,
    /// The problem's own.
    pub(crate) samples: Vec<Input>,
    traps: Vec<Input>,
    extremes: Vec<Input>,
}

impl Plan {
    pub(crate) fn new(judge: &'static dyn Judge, seed: u64, depth: Option<u32>) -> Self {
        let [mut samples, traps, extremes] = judge.bundled().map(|text| {
            let scenarios = games::check_text(text).scenarios;
            let inputs =
                scenarios.into_iter().filter_map(|scenario| games::judge_input(&*scenario.setup));
            // The suite also looks just past the bounds, where a solution need not work.
            inputs.filter(|input| input.check_bounds().is_ok()).collect::<Vec<_>>()
        });
        samples.dedup();
        Self { judge, seed, depth, samples, traps, extremes }
    }

    pub(crate) fn bundled(&self) -> impl Iterator<Item = &Input> {
        self.traps.iter().chain(&self.extremes)
    }

    /// Random numbers that no case draws. The first case is a trap, which leaves its stream unused.
    pub(crate) fn spare_rng(&self) -> CaseRng {
        CaseRng::for_case(self.seed, 0)
    }

    pub(crate) fn case(&self, index: usize) -> Input {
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
        if large {
            self.judge.large_case(rng, self.depth)
        } else {
            self.judge.case(rng, number, self.depth)
        }
    }
}

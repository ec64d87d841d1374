//! What a set-up leaves to the engine's own game loop.

use super::rng::CaseRng;
use super::{Cell, Rule, RuleSpec, Size, Transform};

/// This rule tells scn not to take spawns back. It is never sent to an engine.
pub(crate) const SPAWN: RuleSpec =
    RuleSpec::switch("spawn", "What the engine spawns stays on the board.");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Chance {
    /// The engine makes the first position. The set-up then holds the built-in engine's opening.
    pub opens: bool,
    /// What the engine spawns stays on the board.
    pub spawns: bool,
    pub seed: u64,
}

impl Chance {
    /// An engine gets a seed up to this one unchanged. A larger seed is folded into 31 bits.
    pub(crate) const LARGEST_SEED: u64 = 0x7fff_ffff;

    pub(crate) fn new(opens: bool, rules: &[Rule]) -> Self {
        Self { opens, spawns: SPAWN.is_in(rules), seed: 0 }
    }

    pub(crate) fn plays_a_part(self) -> bool {
        self.opens || self.spawns
    }

    /// An engine's own opening can't be moved, and on a larger board the engine would spawn
    /// elsewhere.
    pub(crate) fn allows(self, transform: &Transform) -> bool {
        !self.opens && (!self.spawns || transform.from.area() == transform.to.area())
    }

    /// The seed of the scenario with this id: its FNV-1a hash, short enough for any reader of JSON.
    pub(crate) fn seed_of(id: &str) -> u64 {
        in_31_bits(crate::hash::stable_hash(id)).into()
    }

    /// The seed as a user's engine gets it. Every language can hold 31 bits.
    pub(crate) fn engine_seed(self) -> u32 {
        in_31_bits(self.seed)
    }

    /// The random numbers for the opening of a built-in engine.
    pub(crate) fn opening_rng(self) -> CaseRng {
        CaseRng::for_case(self.seed, 0)
    }

    /// The random numbers for the spawns of a built-in engine. None without `rule spawn`.
    pub(crate) fn spawning_rng(self) -> Option<CaseRng> {
        self.spawns.then(|| CaseRng::for_case(self.seed, 1))
    }
}

fn in_31_bits(seed: u64) -> u32 {
    ((seed ^ seed >> 32) & Chance::LARGEST_SEED) as u32
}

/// Picks a cell that is not `taken`, each with the same chance. The taken cells are distinct, in
/// reading order, and on the board.
pub(crate) fn free_cell(
    rng: &mut CaseRng,
    size: Size,
    taken: impl ExactSizeIterator<Item = Cell>,
) -> Option<Cell> {
    let last = (size.area() - taken.len()).checked_sub(1)?;
    let place = |cell: Cell| (cell.row - 1) * size.cols + cell.col - 1;
    let at = taken.fold(rng.within(0..=last), |at, cell| at + usize::from(place(cell) <= at));
    Some(Cell::new(at / size.cols + 1, at % size.cols + 1))
}

//! Random choices that are the same on every machine.

use std::ops::RangeInclusive;

use rand_core::Rng;
use rand_pcg::Pcg64;

pub(crate) struct CaseRng(Pcg64);

impl CaseRng {
    /// Each case has a stream of its own, so it does not matter which thread makes it, or when.
    pub(crate) fn for_case(seed: u64, index: usize) -> Self {
        // Streams that start from one state begin alike, so the state depends on the case too.
        let mut mixer = Pcg64::new(seed.into(), index as u128);
        let state = u128::from(mixer.next_u64()) << 64 | u128::from(mixer.next_u64());
        Self(Pcg64::new(state, index as u128))
    }

    pub(crate) fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        let choices = (range.end() - range.start()) as u128 + 1;
        range.start() + ((u128::from(self.0.next_u64()) * choices) >> 64) as usize
    }

    /// `least` is no more than `most`.
    pub(crate) fn between(&mut self, least: i64, most: i64) -> i64 {
        least.wrapping_add(self.within(0..=most.abs_diff(least) as usize) as i64)
    }

    pub(crate) fn percent(&mut self, chance: usize) -> bool {
        self.within(1..=100) <= chance
    }

    /// `choices` is not empty.
    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.within(0..=choices.len() - 1)]
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.within(0..=last));
        }
    }

    pub(crate) fn shuffled<T, const N: usize>(&mut self, mut items: [T; N]) -> [T; N] {
        self.shuffle(&mut items);
        items
    }
}

//! What a search knows of its kind of case, without the code under test.

use crate::engine::Mistake;
use crate::model::shrink::Weight;

/// The default number of cases.
pub(crate) const USUAL_CASES: usize = 300;

pub(crate) trait Simplify {
    type Input: Clone + PartialEq;

    fn weight(&self, input: &Self::Input) -> Weight;

    /// Inputs that are like `input` but simpler, the boldest changes first.
    fn simpler(&self, input: &Self::Input) -> Vec<Self::Input>;

    /// How many tries of a shrinking an attempt on `input` counts for.
    fn cost(&self, _input: &Self::Input) -> usize {
        1
    }
}

/// Inputs on which the behaviour of right code is known, and that of code with a known mistake.
pub(crate) trait InputSpace: Simplify<Input: Send + Sync> + Sync {
    /// What code did with an input, as far as that is compared.
    type Behaviour: PartialEq + Send + Sync;

    /// The mistakes that such inputs can show.
    fn mistakes(&self) -> Vec<&'static Mistake>;

    /// An index gives the same input for the same seed, in whichever order it is asked for.
    fn case(&self, index: usize) -> Self::Input;

    /// Whether even slow code is soon done with `input`.
    fn is_quick(&self, _input: &Self::Input) -> bool {
        true
    }

    /// How right code behaves.
    fn right(&self, input: &Self::Input) -> Self::Behaviour;

    /// How code with this mistake behaves, if that can be told.
    fn predict(&self, mistake: &Mistake, input: &Self::Input) -> Option<Self::Behaviour>;

    fn exposes(&self, mistake: &Mistake, input: &Self::Input) -> bool {
        self.predict(mistake, input).is_some_and(|behaviour| behaviour != self.right(input))
    }
}

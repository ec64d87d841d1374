//! What a search knows about its inputs, and what the code under test can do with one.

use crate::engine::Mistake;
use crate::model::shrink::Weight;

/// The default number of cases.
pub(crate) const USUAL_CASES: usize = 300;

/// What the code under test did with one input.
pub(crate) enum Attempt<Failure> {
    Passed,
    /// The input was not played, for this reason.
    Skipped(String),
    Failed(Failure),
    /// The search can't go on, for this reason.
    Aborted(String),
}

impl<Failure> Attempt<Failure> {
    pub(crate) fn failure(self) -> Option<Failure> {
        if let Self::Failed(failure) = self { Some(failure) } else { None }
    }

    /// Whether a search stops here, so that later inputs need not be tried yet.
    pub(super) fn stops(&self) -> bool {
        matches!(self, Self::Failed(_) | Self::Aborted(_))
    }
}

pub(crate) trait Simplify {
    type Input: Clone + PartialEq;

    fn weight(&self, input: &Self::Input) -> Weight;

    /// Inputs that are like `input` but simpler, the boldest changes first.
    fn simpler(&self, input: &Self::Input) -> Vec<Self::Input>;

    /// How many of the shrinker's tries it costs to run `input`.
    fn cost(&self, _input: &Self::Input) -> usize {
        1
    }
}

/// Inputs on which the behaviour of right code is known, and that of code with a known mistake.
pub(crate) trait InputSpace: Simplify<Input: Send + Sync> + Sync {
    /// The part of a run's result that is compared.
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

    /// How code with this mistake behaves, if that can be worked out.
    fn predict(&self, mistake: &Mistake, input: &Self::Input) -> Option<Self::Behaviour>;

    fn exposes(&self, mistake: &Mistake, input: &Self::Input) -> bool {
        self.predict(mistake, input).is_some_and(|behaviour| behaviour != self.right(input))
    }
}

//! Looks for an input on which someone's code is wrong, makes it small, and names the mistake.
//!
//! The inputs are [`judge_inputs`] for a solution, or [`engine_games`] for an engine. One [`search`]
//! serves both. It tries cases until one fails, asks [`diagnose`] which known mistake behaves alike,
//! and has [`shrink`] look for a smaller input. The result is a [`finding`], which each
//! [`report`] reads.
//!
//! The commands start in [`solution`] (`scn judge`), [`stress`] and [`mutants`].

mod diagnose;
pub(crate) mod engine_games;
pub(crate) mod finding;
pub(crate) mod mutants;
pub(crate) mod random;
#[allow(clippy::module_inception)]
pub(crate) mod search;
mod shrink;
#[cfg(feature = "cli")]
pub(crate) mod stress;
mod symptom;
#[cfg(test)]
mod tests;

pub(crate) use crate::model::Judgement;
pub(crate) use finding::Finding;
pub(crate) use search::{Effort, RunLock};

use crate::model::Mistake;
use crate::model::shrink::Weight;

/// The default number of cases.
pub(crate) const USUAL_CASES: usize = 300;

/// The first line of a saved counterexample.
pub(crate) const SAVED: &str =
    "# Saved by scn, which may replace this file while this line is here.\n";

/// Why code could not be judged.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NotJudged {
    #[error("{0}")]
    Unrunnable(String),
    #[error(
        "no case ran, since the engine turned down every one ({0}); `--size`, `--max-tile` and \
         `--rule` say what it plays, or `scn probe` finds that out"
    )]
    AllDeclined(String),
}

/// A kind of input, and all that can be known of it without the code under test.
pub(crate) trait InputSpace: Sync {
    type Input: Clone + PartialEq + Send + Sync;
    /// What code did with an input, as far as that is compared.
    type Behaviour: PartialEq + Send + Sync;

    /// The mistakes that such inputs can show.
    fn mistakes(&self) -> Vec<&'static Mistake>;

    /// The same for the same seed, in whichever order it is asked for.
    fn case(&self, index: usize) -> Self::Input;

    fn weight(&self, input: &Self::Input) -> Weight;

    /// Whether even slow code is soon done with it.
    fn is_quick(&self, _input: &Self::Input) -> bool {
        true
    }

    /// Legal inputs that are like `input` but simpler, the boldest changes first.
    fn simpler(&self, input: &Self::Input) -> Vec<Self::Input>;

    /// How right code behaves.
    fn right(&self, input: &Self::Input) -> Self::Behaviour;

    /// How code with this mistake behaves, if that can be told.
    fn predict(&self, mistake: &Mistake, input: &Self::Input) -> Option<Self::Behaviour>;

    fn exposes(&self, mistake: &Mistake, input: &Self::Input) -> bool {
        self.predict(mistake, input).is_some_and(|behaviour| behaviour != self.right(input))
    }
}

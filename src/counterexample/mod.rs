//! Looks for an input on which someone's code is wrong, makes it small, and names the mistake.
//!
//! A [`Field`] has the inputs: [`problem`] those of the judge, [`arena`] scripts for an engine.
//! One [`chase`] serves both. It tries [`cases`] until one fails, asks [`diagnose`] which of the
//! [`mistakes`] behaves alike, and has [`shrink`] look for a smaller input.

pub(crate) mod arena;
mod cases;
mod chase;
mod diagnose;
mod dice;
mod finding;
mod mistakes;
pub(crate) mod mutants;
pub(crate) mod problem;
pub(crate) mod report;
mod script;
mod shrink;
#[cfg(test)]
mod tests;

pub(crate) use cases::USUAL_CASES;
pub(crate) use chase::{Effort, RunLock};
pub(crate) use finding::{Finding, Verdict};
use mistakes::Mistake;

/// The first line of a saved counterexample.
pub(crate) const SAVED: &str =
    "# Saved by scn, which may replace this file while this line is here.\n";

/// How large an input is. Its first number counts most.
type Weight = [u64; 4];

/// A kind of input, and all that can be known of it without the code under test.
trait Field: Sync {
    type Input: Clone + PartialEq + Send + Sync;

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
    fn right(&self, input: &Self::Input) -> String;

    /// How code with this mistake behaves, if that can be told.
    fn predict(&self, mistake: &Mistake, input: &Self::Input) -> Option<String>;

    fn exposes(&self, mistake: &Mistake, input: &Self::Input) -> bool {
        self.predict(mistake, input).is_some_and(|behaviour| behaviour != self.right(input))
    }
}

//! A game as a judge's problem.
//!
//! A `depth` is how many moves a search may make. None means as many as the judge allows.

use std::any::Any;
use std::sync::Arc;

use crate::engine::{Mistake, Setup};
use crate::model::input::Remark;
use crate::model::rng::CaseRng;
use crate::model::shrink::Weight;
use crate::model::{Budget, Cell, Direction, Fault, Picture};

pub(crate) type Input = Arc<dyn JudgeInput>;

pub(crate) trait Judge: Sync {
    /// Reads an input in the judge's format, with warnings about the values that it ignored.
    fn read(&self, text: &str) -> Result<(Input, Vec<Remark>), Remark>;

    /// A set-up of the game as an input. The input may be out of bounds.
    fn input(&self, setup: &dyn Any) -> Option<Input>;

    /// The number by which the judge knows the problem. The number also serves as a name of the
    /// game.
    fn number(&self) -> &'static str;

    fn memory_mib(&self) -> u64;

    /// How many moves the judge allows, if the problem is a search.
    fn depth(&self) -> Option<u32> {
        None
    }

    /// The texts of three scenario files: the samples, known traps, and cases at the bounds.
    fn bundled(&self) -> [&'static str; 3];

    /// The generated case with this `number`. Early ones are small.
    fn case(&self, rng: &mut CaseRng, number: usize, depth: Option<u32>) -> Input;

    /// A generated case at or near the largest size.
    fn large_case(&self, rng: &mut CaseRng, depth: Option<u32>) -> Input;

    /// Whether an input in the judge's layout could begin with these lines.
    fn opens_with(&self, lines: [&str; 3]) -> bool;

    /// Whether a line of one value could be the end of an input that begins with `text`.
    fn may_end_in_one_value(&self, _text: &str) -> bool {
        true
    }
}

pub(crate) trait JudgeInput: Setup {
    /// Says why the judge would never give this input.
    fn check_bounds(&self) -> Result<(), OutOfBounds>;

    /// The input in the judge's exact layout.
    fn text(&self) -> String;

    fn solve(&self, depth: Option<u32>, budget: &mut Budget) -> Result<u64, Fault>;

    /// A shortest list of moves that gives `answer`. Empty unless the problem is a search.
    fn way(&self, _answer: u64, _depth: Option<u32>, _: &Budget) -> Result<Vec<Direction>, Fault> {
        Ok(Vec::new())
    }

    /// What a solution with this mistake prints. None if working that out would take too long.
    fn wrong_answer(&self, mistake: &Mistake, depth: Option<u32>) -> Option<u64>;

    fn weight(&self) -> Weight;

    /// Whether even slow code solves this input quickly.
    fn is_quick(&self) -> bool;

    /// Inputs like this one but simpler, the largest changes first. Some may be out of bounds.
    fn simpler(&self) -> Vec<Input>;

    /// This input with one random change. It may be out of bounds.
    fn varied(&self, rng: &mut CaseRng) -> Input;

    /// Facts about this input and its correct game. Every input has the same facts in the same
    /// order. If two facts explain a failure equally well, the report gives the earlier one.
    fn facts(&self, depth: Option<u32>) -> Vec<Fact>;

    /// Explains the right answer to the author of a program that `printed` another one. Of a long
    /// game, only the `last` few pictures are given.
    fn explain(&self, depth: Option<u32>, printed: Option<u64>, last: usize) -> Explanation;

    /// A sentence on why no way of playing could give the `printed` answer, if the reason is
    /// simple.
    fn why_impossible(&self, _printed: u64) -> Option<String> {
        None
    }

    /// What each first move leads to. Empty unless the problem is a search.
    fn single_moves(&self) -> Vec<Still> {
        Vec::new()
    }
}

impl PartialEq for dyn JudgeInput {
    fn eq(&self, other: &Self) -> bool {
        self.equals(other)
    }
}

/// Holds the bound that is broken, as in "boards are square".
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the judge's {0}")]
pub(crate) struct OutOfBounds(pub String);

pub(crate) struct Explanation {
    /// A sentence that introduces the pictures. It has no final punctuation.
    pub story: String,
    /// What the letters mean, where the pictures are drawn as text.
    pub key: Option<&'static str>,
    pub stills: Vec<Still>,
}

pub(crate) struct Still {
    pub title: String,
    pub picture: Picture,
    pub marked: Vec<Cell>,
}

/// A property of an input. Its text follows the words "only when".
#[derive(Clone, Copy)]
pub(crate) enum Fact {
    Flag(&'static str, bool),
    /// In the text, `{}` stands for a bound such as "at least 3", and `(s)` for a plural ending.
    Number(&'static str, u64),
}

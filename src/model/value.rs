//! The values that a condition works with.

use std::borrow::Cow;
use std::fmt;

use super::{Cell, Direction, Fault};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Number,
    Truth,
    Cell,
    Direction,
    Word(&'static Words),
}

/// A type of a game's own, whose values are written as bare words.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Words {
    /// What messages call such a value, with its article.
    pub what: &'static str,
    pub all: &'static [&'static str],
}

impl Type {
    /// Its values that are written as a word.
    pub(crate) fn named_values(self) -> Vec<(&'static str, Value)> {
        match self {
            Self::Number | Self::Cell => Vec::new(),
            Self::Truth => vec![("true", Value::Truth(true)), ("false", Value::Truth(false))],
            Self::Direction => Direction::ALL.map(|way| (way.name(), Value::Direction(way))).into(),
            Self::Word(words) => words.all.iter().map(|&word| (word, Value::word(word))).collect(),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Number => "a number",
            Self::Truth => "true or false",
            Self::Cell => "a cell",
            Self::Direction => "a direction",
            Self::Word(words) => words.what,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Number(i64),
    Truth(bool),
    Cell(Cell),
    Direction(Direction),
    Word(Cow<'static, str>),
}

impl Value {
    pub(crate) fn number(number: impl TryInto<i64> + fmt::Display + Copy) -> Result<Self, Fault> {
        let overflow = |_| {
            Fault::Error(format!("overflow: a reading is {number}, past the limit of {}", i64::MAX))
        };
        number.try_into().map(Self::Number).map_err(overflow)
    }

    pub(crate) fn word(word: &'static str) -> Self {
        Self::Word(Cow::Borrowed(word))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Truth(truth) => truth.fmt(f),
            Self::Cell(cell) => cell.fmt(f),
            Self::Direction(direction) => direction.fmt(f),
            Self::Word(word) => word.fmt(f),
        }
    }
}

//! What a condition can ask of a game, and the values that it gets.

use std::fmt;

use super::snake::Death;
use super::{Cell, Direction, Fault};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    Time,
    Over,
    Answer,
    Score,
    Max,
    Sum,
    Tiles,
    Tile(Cell),
    Moved,
    Merges,
    Best(u32),
    Length,
    Eaten,
    Apples,
    Head,
    Tail,
    Heading,
    Alive,
    Death,
}

/// A line in a game's list of readings.
#[derive(Debug)]
pub(crate) struct Entry {
    pub name: &'static str,
    /// With an example for its argument, if it takes one.
    pub reading: Reading,
    pub gives: Type,
    pub meaning: &'static str,
}

impl Entry {
    pub(super) const fn new(
        name: &'static str,
        reading: Reading,
        gives: Type,
        meaning: &'static str,
    ) -> Self {
        Self { name, reading, gives, meaning }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Number,
    Truth,
    Cell,
    Direction,
    Death,
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Number => "a number",
            Self::Truth => "true or false",
            Self::Cell => "a cell",
            Self::Direction => "a direction",
            Self::Death => "a cause of death",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Number(i64),
    Truth(bool),
    Cell(Cell),
    Direction(Direction),
    Death(Option<Death>),
}

impl Value {
    /// The values that are written as a word.
    pub(crate) const NAMED: [(&str, Self); 9] = [
        ("true", Self::Truth(true)),
        ("false", Self::Truth(false)),
        ("up", Self::Direction(Direction::Up)),
        ("down", Self::Direction(Direction::Down)),
        ("left", Self::Direction(Direction::Left)),
        ("right", Self::Direction(Direction::Right)),
        ("none", Self::Death(None)),
        ("wall", Self::Death(Some(Death::Wall))),
        ("self", Self::Death(Some(Death::Body))),
    ];

    pub(crate) fn number(number: impl TryInto<i64>) -> Result<Self, Fault> {
        let overflow = |_| Fault::Error("overflow: a reading does not fit in 64 bits".to_owned());
        number.try_into().map(Self::Number).map_err(overflow)
    }

    /// A number that tells the values of one type apart. A number is its own key.
    pub(crate) fn key(&self) -> i64 {
        match *self {
            Self::Number(number) => number,
            Self::Truth(truth) => truth.into(),
            // A faulty engine may name any cell, but one that is this far off equals none on the board.
            Self::Cell(Cell { row, col }) => {
                ((row.min(1 << 30) as i64) << 32) | col.min(1 << 30) as i64
            }
            Self::Direction(direction) => direction as i64,
            Self::Death(cause) => cause.map_or(-1, |cause| cause as i64),
        }
    }

    pub(crate) fn type_of(self) -> Type {
        match self {
            Self::Number(_) => Type::Number,
            Self::Truth(_) => Type::Truth,
            Self::Cell(_) => Type::Cell,
            Self::Direction(_) => Type::Direction,
            Self::Death(_) => Type::Death,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Truth(truth) => truth.fmt(f),
            Self::Cell(cell) => cell.fmt(f),
            Self::Direction(direction) => direction.fmt(f),
            Self::Death(None) => f.write_str("none"),
            Self::Death(Some(Death::Wall)) => f.write_str("wall"),
            Self::Death(Some(Death::Body)) => f.write_str("self"),
        }
    }
}

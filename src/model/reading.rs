//! What a condition can ask of a game.

use super::{Cell, Type};

/// The most moves that a search may be asked for.
pub(crate) const DEEPEST_SEARCH: u32 = 32;

/// A row of a game's table of readings: name, kind, type, meaning, and how the game reads it.
pub(crate) type ReadingRow<Key> = (&'static str, ReadingKind, Type, &'static str, Key);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ReadingKind {
    Plain,
    /// The reading takes a cell.
    AtCell,
    /// The reading takes a number of moves, and may take long.
    Search,
    /// A file declares the reading, and the engine reports it.
    Declared,
    /// A declared reading with arguments. scn has to ask the engine for it.
    Question,
    /// The actions that the engine lists.
    Legal,
    /// The judge's answer to the set-up. The interpreter provides this one, and those below.
    Answer,
    Time,
    Row,
    Col,
    Symbol,
    /// `symbol` where a number is wanted of a board.
    Tile,
    /// The reading takes a symbol, a number or a list.
    Count,
}

impl ReadingKind {
    pub(crate) fn takes_cell(self) -> bool {
        matches!(self, Self::AtCell | Self::Row | Self::Col | Self::Symbol | Self::Tile)
    }

    pub(crate) fn takes_argument(self) -> bool {
        self.takes_cell() || matches!(self, Self::Search | Self::Count | Self::Question)
    }

    /// Whether only a user's engine has the reading.
    pub(crate) fn is_declared(self) -> bool {
        matches!(self, Self::Declared | Self::Question)
    }
}

/// A reading as a scenario asks for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reading {
    /// The index in `GameSpec::readings`.
    pub index: u16,
    pub kind: ReadingKind,
    /// The argument, for a game's own readings that take one.
    pub cell: Cell,
    pub moves: u32,
}

#[rustfmt::skip]
pub(super) const OF_EVERY_GAME: [(&str, ReadingKind, Type, &str); 5] = [
    ("time", ReadingKind::Time, Type::Number, "How many ticks have been played."),
    ("row", ReadingKind::Row, Type::Number, "The row of a cell, such as one that a reading gives."),
    ("col", ReadingKind::Col, Type::Number, "The column of a cell, such as one that a reading gives."),
    ("symbol", ReadingKind::Symbol, Type::Text, "The text that a picture shows at this cell. A layer may come first."),
    ("count", ReadingKind::Count, Type::Number, "How many cells show this symbol or number, or how many items a list has. A layer may come first."),
];

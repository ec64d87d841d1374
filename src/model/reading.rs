//! What a condition can ask of a game.

use super::{Cell, Mark, Type};

/// The most moves that a search may be asked for.
pub(crate) const DEEPEST_SEARCH: u32 = 32;

#[derive(Clone, Debug)]
pub(crate) struct ReadingSpec {
    pub name: String,
    pub kind: ReadingKind,
    pub gives: Type,
    pub meaning: &'static str,
}

/// A game's table of readings has a row of this shape for each, and last in it the game's own key.
pub(crate) type ReadingRow<Key> = (&'static str, ReadingKind, Type, &'static str, Key);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ReadingKind {
    Plain,
    /// It takes a cell.
    AtCell,
    /// It takes a number of moves, and may take long.
    Search,
    /// It takes what a cell may show.
    Count,
    /// A file declares it, and the engine reports it.
    Declared,
    /// The judge's answer to the set-up. The interpreter provides this one, and those below.
    Answer,
    Time,
    Row,
    Col,
    Symbol,
}

impl ReadingKind {
    pub(crate) fn takes_cell(self) -> bool {
        matches!(self, Self::AtCell | Self::Row | Self::Col | Self::Symbol)
    }

    pub(crate) fn takes_argument(self) -> bool {
        self.takes_cell() || matches!(self, Self::Search | Self::Count)
    }
}

/// A reading as a scenario asks for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reading {
    /// Into [`GameSpec::readings`].
    pub index: u16,
    pub kind: ReadingKind,
    /// The argument, for the kinds that take one.
    pub cell: Cell,
    pub moves: u32,
    pub mark: Mark,
    /// What takes the place of `cell`. The interpreter looks it up before it asks a game.
    pub cell_source: Option<CellSource>,
}

/// The reading with this index, whose type is a cell: as it is, or in `prev`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CellSource {
    Now(u16),
    Before(u16),
}

#[rustfmt::skip]
const OF_EVERY_GAME: [(&str, ReadingKind, Type, &str); 4] = [
    ("time", ReadingKind::Time, Type::Number, "How many ticks have been played."),
    ("row", ReadingKind::Row, Type::Number, "The row of a cell, such as one that a reading gives."),
    ("col", ReadingKind::Col, Type::Number, "The column of a cell, such as one that a reading gives."),
    ("symbol", ReadingKind::Symbol, Type::Text, "The text that a picture shows at this cell."),
];

impl ReadingSpec {
    /// A game's own `rows`, then `answer` if the game says what that means, then those of all games.
    pub(crate) fn list<Key>(rows: &[ReadingRow<Key>], answer: Option<&'static str>) -> Vec<Self> {
        let own = rows.iter().map(|&(name, kind, gives, meaning, _)| (name, kind, gives, meaning));
        let answer = answer.map(|meaning| ("answer", ReadingKind::Answer, Type::Number, meaning));
        let all = own.chain(answer).chain(OF_EVERY_GAME);
        all.map(|(name, kind, gives, meaning)| Self { name: name.to_owned(), kind, gives, meaning })
            .collect()
    }
}

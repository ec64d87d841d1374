//! What a condition can ask of a game.

use std::sync::Arc;

use super::{Cell, GameSpec, Type};

/// The most moves that a search may be asked for.
pub(crate) const DEEPEST_SEARCH: u32 = 32;

#[derive(Clone, Debug)]
pub(crate) struct ReadingSpec {
    pub name: String,
    pub kind: ReadingKind,
    pub gives: Type,
    pub meaning: &'static str,
    /// The types of the arguments of a question.
    pub takes: Vec<Type>,
    /// What describes the pictures of a layer, as those of a game of its own.
    pub layer: Option<Arc<GameSpec>>,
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
    /// A file declares it, and the engine reports it.
    Declared,
    /// The same, but it has arguments, and the engine is asked for it.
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
    /// It takes what a cell may show, or a list.
    Count,
}

impl ReadingKind {
    pub(crate) fn takes_cell(self) -> bool {
        matches!(self, Self::AtCell | Self::Row | Self::Col | Self::Symbol | Self::Tile)
    }

    pub(crate) fn takes_argument(self) -> bool {
        self.takes_cell() || matches!(self, Self::Search | Self::Count | Self::Question)
    }

    /// Whether only a user's engine has it.
    pub(crate) fn is_declared(self) -> bool {
        matches!(self, Self::Declared | Self::Question)
    }
}

/// A reading as a scenario asks for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reading {
    /// Into [`GameSpec::readings`].
    pub index: u16,
    pub kind: ReadingKind,
    /// The argument, for a game's own readings that take one.
    pub cell: Cell,
    pub moves: u32,
}

#[rustfmt::skip]
const OF_EVERY_GAME: [(&str, ReadingKind, Type, &str); 5] = [
    ("time", ReadingKind::Time, Type::Number, "How many ticks have been played."),
    ("row", ReadingKind::Row, Type::Number, "The row of a cell, such as one that a reading gives."),
    ("col", ReadingKind::Col, Type::Number, "The column of a cell, such as one that a reading gives."),
    ("symbol", ReadingKind::Symbol, Type::Text, "The text that a picture shows at this cell. A layer may come first."),
    ("count", ReadingKind::Count, Type::Number, "How many cells show this symbol or number, or how many items a list has. A layer may come first."),
];

impl ReadingSpec {
    pub(crate) const LEGAL: &str = "legal";

    /// A game's own `rows`, then `answer` if the game says what that means, then those of all games.
    pub(crate) fn list<Key>(rows: &[ReadingRow<Key>], answer: Option<&'static str>) -> Vec<Self> {
        let own = rows.iter().map(|&(name, kind, gives, meaning, _)| (name, kind, gives, meaning));
        let answer = answer.map(|meaning| ("answer", ReadingKind::Answer, Type::Number, meaning));
        let all = own.chain(answer).chain(OF_EVERY_GAME);
        all.map(|(name, kind, gives, meaning)| Self::new(name, kind, gives, meaning)).collect()
    }

    pub(crate) fn new(name: &str, kind: ReadingKind, gives: Type, meaning: &'static str) -> Self {
        Self { name: name.to_owned(), kind, gives, meaning, takes: Vec::new(), layer: None }
    }

    /// Whether `set` can give it a value.
    pub(crate) fn can_be_set(&self) -> bool {
        self.kind == ReadingKind::Declared && self.layer.is_none()
    }

    /// The line that declares it.
    pub(crate) fn declaration(&self) -> String {
        match &self.layer {
            Some(layer) => format!("layer {}: {}", self.name, layer.cells.declared()),
            None => format!(
                "reading {}: {}",
                signature(&self.name, &self.takes),
                self.gives.declared_name()
            ),
        }
    }
}

/// A name with the types of its arguments, as it is declared.
pub(super) fn signature(name: &str, takes: &[Type]) -> String {
    let takes: Vec<_> = takes.iter().map(|it| it.declared_name()).collect();
    if takes.is_empty() { name.to_owned() } else { format!("{name}({})", takes.join(", ")) }
}

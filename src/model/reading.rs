//! What a condition can ask of a game.

use super::{Cell, Cells, GameSpec, Mark, Type};

/// The most moves that a search may be asked for.
pub(crate) const DEEPEST_SEARCH: u32 = 32;

#[derive(Clone, Debug)]
pub(crate) struct ReadingSpec {
    pub name: String,
    pub kind: ReadingKind,
    pub gives: Type,
    pub meaning: &'static str,
}

/// A game's table of readings has a row of this shape for each, with the code that reads it last.
pub(crate) type ReadingRow<Read> = (&'static str, ReadingKind, Type, &'static str, Read);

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
    pub(crate) fn list<Read>(rows: &[ReadingRow<Read>], answer: Option<&'static str>) -> Vec<Self> {
        let own = rows.iter().map(|&(name, kind, gives, meaning, _)| (name, kind, gives, meaning));
        let answer = answer.map(|meaning| ("answer", ReadingKind::Answer, Type::Number, meaning));
        let all = own.chain(answer).chain(OF_EVERY_GAME);
        all.map(|(name, kind, gives, meaning)| Self { name: name.to_owned(), kind, gives, meaning })
            .collect()
    }
}

impl GameSpec {
    /// The reading with this index, and an example for its argument if it takes one.
    pub(crate) fn reading_at(&self, index: u16) -> Reading {
        let kind = self.readings[usize::from(index)].kind;
        let mark = match &self.cells {
            Cells::Characters(listed) => listed.chars().last().and_then(|it| self.symbol(it)),
            _ => None,
        };
        let mark = mark.unwrap_or(Mark::Number(3));
        Reading { index, kind, cell: Cell::new(1, 1), moves: 5, mark, cell_source: None }
    }

    pub(crate) fn each_reading(&self) -> impl Iterator<Item = (&ReadingSpec, Reading)> {
        self.readings.iter().zip(0..).map(|(spec, index)| (spec, self.reading_at(index)))
    }

    pub(crate) fn reading(&self, name: &str) -> Option<(&ReadingSpec, Reading)> {
        self.reading_as_used(name, false)
    }

    /// A declared reading may share its name with one that takes an argument.
    pub(crate) fn reading_as_used(
        &self,
        name: &str,
        has_argument: bool,
    ) -> Option<(&ReadingSpec, Reading)> {
        let all = self.readings.iter().zip(0..);
        let mut named = all.filter(|(spec, _)| spec.name.eq_ignore_ascii_case(name));
        let first = named.next()?;
        let fits = first.0.kind.takes_argument() == has_argument;
        let (spec, index) = if fits { first } else { named.next().unwrap_or(first) };
        Some((spec, self.reading_at(index)))
    }

    /// `reading` as a scenario writes it.
    pub(crate) fn spell(&self, reading: Reading) -> String {
        let name_of = |index: u16| &self.readings[usize::from(index)].name;
        let name = name_of(reading.index);
        match (reading.kind, reading.cell_source) {
            (_, Some(CellSource::Now(index))) => format!("{name}({})", name_of(index)),
            (_, Some(CellSource::Before(index))) => format!("{name}(prev({}))", name_of(index)),
            (kind, _) if kind.takes_cell() => format!("{name}{}", reading.cell),
            (ReadingKind::Search, _) => format!("{name}({})", reading.moves),
            (ReadingKind::Count, _) => match self.cells {
                Cells::Integers => format!("{name}({})", reading.mark.integer()),
                _ => format!("{name}({})", super::Value::Text(reading.mark.to_string().into())),
            },
            _ => name.clone(),
        }
    }
}

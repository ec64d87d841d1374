//! A game as data: what the checker, the messages and the editor know of it.

use std::fmt;

use super::{Cell, Mark, MarkRules, Type};

/// The most moves that a search may be asked for.
pub(crate) const DEEPEST_SEARCH: u32 = 32;

#[derive(Debug)]
pub(crate) struct GameSpec {
    pub name: String,
    pub cells: Cells,
    pub marks: &'static MarkRules,
    pub longest_side: usize,
    /// The statements that give the board. A set-up has exactly one of them.
    pub boards: &'static [&'static str],
    /// The other set-up statements that may stand once, and those that may be repeated.
    pub single_extras: &'static [&'static str],
    pub repeated_extras: &'static [&'static str],
    /// The statements that change the game.
    pub steps: &'static [&'static str],
    pub readings: Vec<ReadingSpec>,
    pub rules: Vec<RuleSpec>,
}

/// What a cell of a picture may hold.
#[derive(Debug)]
pub(crate) enum Cells {
    /// Pictures are `board`s. The function reads a number of at most this size, and 0 for no number.
    Numbers { read: fn(&str, u64) -> Result<u64, BadNumber>, largest: u64 },
    /// Pictures are `map`s. Letter case does not matter, and the first symbol is the empty cell.
    Symbols(Vec<Symbols>),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum BadNumber {
    #[error("{typed} is past the limit for a tile, 2^{}", largest.ilog2())]
    TooLarge { typed: String, largest: u64 },
    #[error("{typed} is not a tile: {rule}")]
    Illegal { typed: String, rule: &'static str },
}

/// The symbols that stand for one kind of thing.
#[derive(Debug)]
pub(crate) struct Symbols {
    pub letters: String,
    pub meaning: &'static str,
    /// Whether `place` takes it, with `meaning` as its name.
    pub placeable: bool,
}

#[derive(Debug)]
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
    /// The judge's answer to the set-up. The interpreter provides this one, and the next.
    Answer,
    Time,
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
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct RuleSpec {
    pub name: &'static str,
    pub number: Option<RuleNumber>,
    pub meaning: &'static str,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct RuleNumber {
    /// What messages call it, with its article.
    pub what: &'static str,
    pub least: u64,
    pub most: u64,
    pub example: u64,
}

/// A rule that is in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rule {
    pub name: &'static str,
    pub number: Option<u64>,
}

impl GameSpec {
    /// Whether `keyword`, in lower case, is one of its set-up statements or steps.
    pub(crate) fn has(&self, keyword: &str) -> bool {
        let lists = [self.boards, self.single_extras, self.repeated_extras, self.steps];
        lists.iter().any(|list| list.contains(&keyword))
    }

    /// The keyword that draws a picture of this game.
    pub(crate) fn picture_keyword(&self) -> &'static str {
        match self.cells {
            Cells::Numbers { .. } => "board",
            Cells::Symbols(_) => "map",
        }
    }

    pub(crate) fn symbols(&self) -> &[Symbols] {
        match &self.cells {
            Cells::Symbols(symbols) => symbols,
            Cells::Numbers { .. } => &[],
        }
    }

    /// What `letter` stands for in a map.
    pub(crate) fn symbol(&self, letter: char) -> Option<Mark> {
        let mut known = self.symbols().iter().flat_map(|symbols| symbols.letters.chars()).zip(0..);
        let (letter, index) = known.find(|(known, _)| known.eq_ignore_ascii_case(&letter))?;
        Some(if index == 0 { Mark::Empty } else { Mark::Symbol(letter) })
    }

    /// What `place` takes by name.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = (&'static str, Mark)> {
        let placeable = self.symbols().iter().filter(|symbols| symbols.placeable);
        placeable.filter_map(|it| Some((it.meaning, Mark::Symbol(it.letters.chars().next()?))))
    }

    /// The symbols with their meanings, as a list in words.
    pub(crate) fn legend(&self) -> String {
        let entry = |symbols: &Symbols| {
            let letters: Vec<_> = symbols.letters.chars().map(String::from).collect();
            format!("`{}` {}", letters.join(" "), symbols.meaning)
        };
        let mut entries: Vec<_> = self.symbols().iter().map(entry).collect();
        if let [_, .., last] = &mut entries[..] {
            last.insert_str(0, "or ");
        }
        entries.join(", ")
    }

    /// Every reading, with an example for its argument if it takes one.
    pub(crate) fn each_reading(&self) -> impl Iterator<Item = (&ReadingSpec, Reading)> {
        let example = |kind, index| Reading { index, kind, cell: Cell::new(1, 1), moves: 5 };
        self.readings.iter().zip(0..).map(move |(spec, index)| (spec, example(spec.kind, index)))
    }

    pub(crate) fn reading(&self, name: &str) -> Option<(&ReadingSpec, Reading)> {
        self.each_reading().find(|(spec, _)| spec.name.eq_ignore_ascii_case(name))
    }

    /// `reading` as a scenario writes it.
    pub(crate) fn spell(&self, reading: Reading) -> String {
        let name = &self.readings[usize::from(reading.index)].name;
        match reading.kind {
            ReadingKind::AtCell => format!("{name}{}", reading.cell),
            ReadingKind::Search => format!("{name}({})", reading.moves),
            ReadingKind::Plain | ReadingKind::Answer | ReadingKind::Time => name.clone(),
        }
    }

    pub(crate) fn rule(&self, name: &str) -> Option<&RuleSpec> {
        self.rules.iter().find(|rule| rule.name.eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for GameSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl ReadingSpec {
    /// A game's own `rows`, then `answer` if the game says what that means, then `time`.
    pub(crate) fn list<Read>(rows: &[ReadingRow<Read>], answer: Option<&'static str>) -> Vec<Self> {
        let own = rows.iter().map(|&(name, kind, gives, meaning, _)| (name, kind, gives, meaning));
        let answer = answer.map(|meaning| ("answer", ReadingKind::Answer, Type::Number, meaning));
        let time = ("time", ReadingKind::Time, Type::Number, "How many ticks have been played.");
        let all = own.chain(answer).chain([time]);
        all.map(|(name, kind, gives, meaning)| Self {
            name: String::from(name),
            kind,
            gives,
            meaning,
        })
        .collect()
    }
}

impl RuleSpec {
    /// A rule that takes no number.
    pub(crate) const fn switch(name: &'static str, meaning: &'static str) -> Self {
        Self { name, number: None, meaning }
    }

    pub(crate) fn is_in(&self, in_force: &[Rule]) -> bool {
        in_force.iter().any(|rule| rule.name == self.name)
    }

    /// The number that it was given last.
    pub(crate) fn number_in(&self, in_force: &[Rule]) -> Option<u64> {
        in_force.iter().rfind(|rule| rule.name == self.name)?.number
    }

    pub(crate) fn example(&self) -> Rule {
        Rule { name: self.name, number: self.number.map(|number| number.example) }
    }
}

/// As it stands after `rule`.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        self.number.iter().try_for_each(|number| write!(f, " {number}"))
    }
}

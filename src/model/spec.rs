//! A game as data: what the checker, the messages and the editor know of it.

use std::fmt;

use super::{Cell, CellSource, Mark, MarkRules, Reading, ReadingKind, ReadingSpec, Type, Value};

/// The most cells in a picture of a declared game, whose sides have no limit of their own.
pub(crate) const MOST_CELLS: usize = 1 << 22;

#[derive(Clone, Debug)]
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
    /// The actions that a file declares.
    pub actions: Vec<ActionSpec>,
    pub rules: Vec<RuleSpec>,
    /// The readings that a written-out game checks beside the picture, before and after its end.
    pub usual_checks: [&'static [&'static str]; 2],
}

/// What a cell of a picture may hold.
#[derive(Clone, Debug)]
pub(crate) enum Cells {
    /// Pictures are `board`s. The function reads a number of at most this size, and 0 for no number.
    Numbers { read: fn(&str, u64) -> Result<u64, BadNumber>, largest: u64 },
    /// Pictures are `map`s. Letter case does not matter, and the first symbol is the empty cell.
    Symbols(Vec<Symbols>),
    /// A declared game whose pictures are `map`s of just these characters, the empty cell first.
    /// Whichever that is, `.` is [`Mark::Empty`], so that every mark shows as it is written.
    Characters(String),
    /// A declared game whose pictures are `board`s of any whole numbers.
    Integers,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum BadNumber {
    #[error("{typed} is past the limit for a tile, 2^{}", largest.ilog2())]
    TooLarge { typed: String, largest: u64 },
    #[error("{typed} is not a tile: {rule}")]
    Illegal { typed: String, rule: &'static str },
}

/// The symbols that stand for one kind of thing.
#[derive(Clone, Debug)]
pub(crate) struct Symbols {
    pub letters: String,
    pub meaning: &'static str,
    /// Whether `place` takes it, with `meaning` as its name.
    pub placeable: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct ActionSpec {
    pub name: String,
    pub takes: Vec<Type>,
}

impl ActionSpec {
    /// Whether `play` can make up the arguments of this action.
    pub(crate) fn can_be_drawn(&self) -> bool {
        self.takes.iter().all(|it| it.can_be_drawn())
    }
}

/// An action displays as its declaration.
impl fmt::Display for ActionSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let takes: Vec<_> = self.takes.iter().map(|it| it.declared_name()).collect();
        match takes.is_empty() {
            true => write!(f, "action {}", self.name),
            false => write!(f, "action {}({})", self.name, takes.join(", ")),
        }
    }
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
            Cells::Numbers { .. } | Cells::Integers => "board",
            Cells::Symbols(_) | Cells::Characters(_) => "map",
        }
    }

    /// Whether a file declares the game with `symbols`.
    pub(crate) fn is_declared(&self) -> bool {
        matches!(self.cells, Cells::Characters(_) | Cells::Integers)
    }

    /// Whether the step `move` of a declared game stands for the action with this index.
    pub(crate) fn is_move(&self, action: usize) -> bool {
        self.has("move") && self.actions[action].name.eq_ignore_ascii_case("move")
    }

    /// The `action` and `reading` lines that give it what a file has declared.
    pub(crate) fn declaring_lines(&self) -> String {
        let readings = self.readings.iter().filter(|it| it.kind == ReadingKind::Declared);
        let readings =
            readings.map(|it| format!("reading {}: {}\n", it.name, it.gives.declared_name()));
        self.actions.iter().map(|action| format!("{action}\n")).chain(readings).collect()
    }

    /// Whether a scenario that scn writes checks this reading, in a game that has `ended` or not.
    pub(crate) fn is_usually_checked(&self, name: &str, ended: bool) -> bool {
        self.usual_checks[usize::from(ended)].contains(&name)
            || self.reading(name).is_some_and(|(spec, _)| spec.kind == ReadingKind::Declared)
    }

    /// Why a declared game is not played on a built-in engine.
    pub(crate) fn lacks_engine(&self) -> String {
        format!("{self} is a declared game, so it needs your own engine (`--engine`)")
    }

    pub(crate) fn symbols(&self) -> &[Symbols] {
        match &self.cells {
            Cells::Symbols(symbols) => symbols,
            _ => &[],
        }
    }

    /// What `letter` stands for in a map.
    pub(crate) fn symbol(&self, letter: char) -> Option<Mark> {
        if let Cells::Characters(listed) = &self.cells {
            let mark = if letter == '.' { Mark::Empty } else { Mark::Symbol(letter) };
            return listed.contains(letter).then_some(mark);
        }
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
        if let Cells::Characters(listed) = &self.cells {
            let each: Vec<_> = listed.chars().map(String::from).collect();
            return format!("one of `{}`, or add it to `symbols`", each.join(" "));
        }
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

    pub(crate) fn rule(&self, name: &str) -> Option<&RuleSpec> {
        self.rules.iter().find(|rule| rule.name.eq_ignore_ascii_case(name))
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
                _ => format!("{name}({})", Value::Text(reading.mark.to_string().into())),
            },
            _ => name.clone(),
        }
    }
}

impl fmt::Display for GameSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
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

    /// The number that this rule was given last.
    pub(crate) fn number_in(&self, in_force: &[Rule]) -> Option<u64> {
        in_force.iter().rfind(|rule| rule.name == self.name)?.number
    }

    pub(crate) fn example(&self) -> Rule {
        Rule { name: self.name, number: self.number.map(|number| number.example) }
    }
}

/// A rule displays as it stands after `rule`.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        self.number.iter().try_for_each(|number| write!(f, " {number}"))
    }
}

//! A game as data: what the checker, the messages and the editor know of it.

use std::fmt;
use std::ops::Index;
use std::sync::Arc;

use super::reading::OF_EVERY_GAME;
use super::{
    Action, Alphabet, Cell, Choice, DeclaredAction, Mark, MarkRules, Notation, Reading,
    ReadingKind, ReadingRow, Type, Value,
};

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
    /// The options that a file declares. `set` gives them, and no check reads them.
    pub options: Vec<ReadingSpec>,
    pub rules: Vec<RuleSpec>,
    /// The readings that a written-out game checks beside the picture, before and after its end.
    pub usual_checks: [&'static [&'static str]; 2],
}

/// What a cell of a picture may hold.
#[derive(Clone, Debug)]
pub(crate) enum Cells {
    /// Pictures are `board`s. `read` parses a cell of at most `largest`, and gives 0 for an empty
    /// one.
    Numbers { read: fn(&str, u64) -> Result<u64, BadNumber>, largest: u64 },
    /// Pictures are `map`s. Letter case does not matter, and the first symbol is the empty cell.
    Symbols(Vec<Symbols>),
    /// A declared game whose pictures are `map`s of just these characters.
    Characters(Arc<Alphabet>),
    /// A declared game whose pictures are `map`s of words, with spaces between them.
    Words(Arc<Alphabet>),
    /// A declared game whose pictures are `board`s of any whole numbers.
    Integers,
}

impl Cells {
    pub(crate) fn notation(&self) -> Notation {
        match self {
            Self::Numbers { .. } | Self::Integers => Notation::Numbers,
            Self::Symbols(_) | Self::Characters(_) => Notation::Characters,
            Self::Words(_) => Notation::Words,
        }
    }

    pub(crate) fn alphabet(&self) -> Option<&Alphabet> {
        if let Self::Characters(all) | Self::Words(all) = self { Some(all) } else { None }
    }

    /// What an empty cell shows.
    pub(crate) fn empty(&self) -> Mark {
        self.alphabet().and_then(|all| all.listed.first().copied()).unwrap_or(Mark::Empty)
    }

    /// What stands after `symbols`, or after the name of a layer.
    pub(crate) fn declared(&self) -> String {
        match self {
            Self::Characters(all) => Value::Text(all.joined("").into()).to_string(),
            Self::Words(all) if all.listed.is_empty() => "words".to_owned(),
            Self::Words(all) => format!("words {}", Value::Text(all.joined(" ").into())),
            _ => "numbers".to_owned(),
        }
    }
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
    /// Whether `place` takes this thing, by the name in `meaning`.
    pub placeable: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct ReadingSpec {
    pub name: String,
    pub kind: ReadingKind,
    pub gives: Type,
    pub meaning: &'static str,
    /// The types of the arguments of a question.
    pub takes: Vec<Type>,
    /// If the reading is a layer: the description of its cells.
    pub layer: Option<Arc<GameSpec>>,
}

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

    /// Whether `set` can give this reading a value.
    pub(crate) fn can_be_set(&self) -> bool {
        self.kind == ReadingKind::Declared && self.layer.is_none()
    }

    /// The line that declares this reading.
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
fn signature(name: &str, takes: &[Type]) -> String {
    let takes: Vec<_> = takes.iter().map(|it| it.declared_name()).collect();
    if takes.is_empty() { name.to_owned() } else { format!("{name}({})", takes.join(", ")) }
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
        write!(f, "action {}", signature(&self.name, &self.takes))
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
    /// What messages call the number, with its article.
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
    /// Whether `keyword`, in lower case, is one of the game's set-up statements or steps.
    pub(crate) fn has(&self, keyword: &str) -> bool {
        let lists = [self.boards, self.single_extras, self.repeated_extras, self.steps];
        lists.iter().any(|list| list.contains(&keyword))
    }

    /// The keyword that draws a picture of this game.
    pub(crate) fn picture_keyword(&self) -> &'static str {
        self.cells.notation().keyword()
    }

    /// Whether a file declares the game with `symbols`.
    pub(crate) fn is_declared(&self) -> bool {
        matches!(self.cells, Cells::Characters(_) | Cells::Words(_) | Cells::Integers)
    }

    /// Whether the step `move` of a declared game stands for the action with this index.
    pub(crate) fn is_move(&self, action: usize) -> bool {
        self.has("move") && self.actions[action].name.eq_ignore_ascii_case("move")
    }

    /// The index of the declared action with this name.
    pub(crate) fn action(&self, name: &str) -> Option<usize> {
        self.actions.iter().position(|action| action.name.eq_ignore_ascii_case(name))
    }

    /// The step that performs the declared action with this index.
    pub(crate) fn step(&self, action: usize, args: Vec<Value>) -> Action {
        match args[..] {
            [Value::Direction(way)] if self.is_move(action) => Action::Move(way),
            _ => Action::declared(&self.actions[action].name, args),
        }
    }

    /// In a declared game the steps `move` and `tick` stand for the actions of those names.
    pub(crate) fn as_declared(&self, step: &Action) -> Option<DeclaredAction> {
        let (name, args) = match *step {
            Action::Do(ref call) => return Some((**call).clone()),
            Action::Move(direction) => ("move", vec![Value::Direction(direction)]),
            Action::Tick => ("tick", Vec::new()),
            Action::Turn(_) | Action::Place(..) => return None,
        };
        Some(DeclaredAction { name: self.actions[self.action(name)?].name.clone(), args })
    }

    /// Whether `choice` may draw `call`.
    pub(crate) fn is_among(&self, call: &DeclaredAction, choice: &Choice) -> bool {
        match choice {
            &Choice::Any(index) => self.actions[index].name == call.name,
            Choice::Exactly(step) => self.as_declared(step).as_ref() == Some(call),
        }
    }

    /// The description of the layer with this index. Without an index, that of the game itself.
    pub(crate) fn layer(&self, index: Option<u16>) -> &Self {
        index.and_then(|index| self.readings[usize::from(index)].layer.as_deref()).unwrap_or(self)
    }

    /// The declarations of the game's options, actions and readings, as a file writes them.
    pub(crate) fn declaring_lines(&self) -> String {
        let option = |it: &ReadingSpec| format!("option {}: {}", it.name, it.gives.declared_name());
        let readings = self.readings.iter().filter(|it| it.kind.is_declared());
        let lines = (self.options.iter().map(option))
            .chain(self.actions.iter().map(ActionSpec::to_string))
            .chain(readings.map(ReadingSpec::declaration));
        lines.map(|line| line + "\n").collect()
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

    /// What `typed` stands for in a map.
    pub(crate) fn mark(&self, typed: &str) -> Option<Mark> {
        if let Some(alphabet) = self.cells.alphabet() {
            return alphabet.mark(typed);
        }
        let letter: char = typed.parse().ok()?;
        let mut known = self.symbols().iter().flat_map(|symbols| symbols.letters.chars()).zip(0..);
        let (letter, index) = known.find(|(known, _)| known.eq_ignore_ascii_case(&letter))?;
        Some(if index == 0 { Mark::Empty } else { Mark::Symbol(letter) })
    }

    /// Whether the game lists `typed` as a symbol. A game that accepts every word lists none.
    pub(crate) fn lists(&self, typed: &str) -> bool {
        self.cells.alphabet().is_none_or(|it| !it.listed.is_empty()) && self.mark(typed).is_some()
    }

    /// What `place` takes by name.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = (&'static str, Mark)> {
        let placeable = self.symbols().iter().filter(|symbols| symbols.placeable);
        placeable.filter_map(|it| Some((it.meaning, Mark::Symbol(it.letters.chars().next()?))))
    }

    /// The symbols with their meanings, as a list in words.
    pub(crate) fn legend(&self) -> String {
        if let Some(alphabet) = self.cells.alphabet() {
            // No statement gives a layer's board.
            return alphabet.legend(if self.boards.is_empty() { "layer" } else { "symbols" });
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

    /// The reading with this index, and an example for its argument if it takes one.
    pub(crate) fn reading_at(&self, index: u16) -> Reading {
        let kind = self.readings[usize::from(index)].kind;
        Reading { index, kind, cell: Cell::new(1, 1), moves: 5 }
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
        let name = &self.readings[usize::from(reading.index)].name;
        match reading.kind {
            kind if kind.takes_cell() => format!("{name}{}", reading.cell),
            ReadingKind::Search => format!("{name}({})", reading.moves),
            _ => name.clone(),
        }
    }
}

impl Index<Reading> for GameSpec {
    type Output = ReadingSpec;

    fn index(&self, reading: Reading) -> &ReadingSpec {
        &self.readings[usize::from(reading.index)]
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

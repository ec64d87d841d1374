//! Reads a header's `symbols`, `reading` and `action` lines into descriptions of the file's games.

use std::sync::Arc;

use super::placement::given_twice;
use super::{Checked, Game, Games};
use crate::model::{ActionSpec, Cells, GameSpec, ReadingKind, ReadingSpec, Type};
use crate::syntax::tree::{Kind, Statement};
use crate::syntax::{Diagnostic, Source, Span, unquote};
use crate::text::{either, is_blank, look_up, printable, quote, width};

/// The most readings, and the most actions, that a file may declare.
const MOST: usize = 1000;

/// Words that mean something else in a check.
const RESERVED: [&str; 14] = [
    "true", "false", "up", "down", "left", "right", "not", "and", "or", "prev", "board", "map",
    "body", "refused",
];

/// A game as one file knows it: with the readings and actions that the file declares.
#[derive(Clone)]
pub(crate) struct FileGame {
    pub game: &'static dyn Game,
    pub spec: Arc<GameSpec>,
}

impl std::fmt::Debug for FileGame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.spec.fmt(f)
    }
}

/// Each declaration comes with the place of its name.
#[derive(Debug, Default)]
pub(crate) struct Declarations {
    /// The built-in games, and then the one that `symbols` declares.
    pub games: Vec<FileGame>,
    /// The `symbols` statement.
    pub symbols: Option<Span>,
    pub readings: Vec<(Span, ReadingSpec)>,
    pub actions: Vec<(Span, ActionSpec)>,
    /// One of them has an error, so checking scenarios against them would only add false errors.
    pub faulty: bool,
}

impl Declarations {
    /// `declared` plays any game that `symbols` declares.
    pub(super) fn read(
        source: &Source,
        header: &[Statement],
        built_in: Games,
        declared: &'static dyn Game,
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let (mut all, mut own, known) = (Self::default(), None, errors.len());
        for statement in header {
            let read = match &statement.kind {
                &Kind::Reading(name, gives) => all.add_reading(source, name, gives),
                Kind::Action(name, takes) => all.add_action(source, *name, takes),
                &Kind::Symbols(listed) => match all.symbols.replace(statement.span) {
                    Some(first) => Err(given_twice(source, statement, first)),
                    None => cells(source, listed).and_then(|cells| {
                        own = Some((own_name(source, header, statement, built_in)?, cells));
                        Ok(())
                    }),
                },
                _ => Ok(()),
            };
            errors.extend(read.err());
        }
        all.faulty = errors.len() > known;
        let own = own.map(|(name, cells)| (declared, all.own_game(declared.spec(), name, cells)));
        let specs = built_in.iter().map(|&game| (game, game.spec().clone())).chain(own);
        all.games = specs.map(|(game, spec)| FileGame { game, spec: all.extend(spec) }).collect();
        all
    }

    pub(crate) fn game(&self, name: &str) -> Option<&FileGame> {
        self.games.iter().find(|game| game.spec.name.eq_ignore_ascii_case(name))
    }

    fn add_reading(&mut self, source: &Source, name: Span, gives: Span) -> Checked<()> {
        let typed = &source[name];
        if RESERVED.iter().any(|word| word.eq_ignore_ascii_case(typed)) {
            let message = format!("{} has a meaning in checks already", quote(typed));
            return Err(Diagnostic::new(name, message).advise("give the reading another name"));
        }
        is_new(source, name, "reading", &self.readings)?;
        if source[gives].contains("..") {
            return Err(
                Diagnostic::new(gives, "only an argument can be a range").replace_with("number")
            );
        }
        let spec = ReadingSpec {
            name: typed.to_owned(),
            kind: ReadingKind::Declared,
            gives: type_named(source, gives)?,
            meaning: "The engine reports it.",
        };
        self.readings.push((name, spec));
        Ok(())
    }

    fn add_action(&mut self, source: &Source, name: Span, takes: &[Span]) -> Checked<()> {
        is_new(source, name, "action", &self.actions)?;
        let takes = takes.iter().map(|&it| type_named(source, it)).collect::<Checked<_>>()?;
        self.actions.push((name, ActionSpec { name: source[name].to_owned(), takes }));
        Ok(())
    }

    /// `template` has what all declared games share.
    fn own_game(&self, template: &GameSpec, name: String, cells: Cells) -> GameSpec {
        let has = |name: &str, takes: &[Type]| {
            let mut actions = self.actions.iter();
            actions.any(|(_, it)| it.name.eq_ignore_ascii_case(name) && it.takes == takes)
        };
        let steps: &[_] = match (has("move", &[Type::Direction]), has("tick", &[])) {
            (true, true) => &["do", "move", "tick", "run"],
            (true, false) => &["do", "move"],
            (false, true) => &["do", "tick", "run"],
            (false, false) => &["do"],
        };
        let boards: &[_] = if matches!(cells, Cells::Integers) { &["board"] } else { &["map"] };
        GameSpec { name, cells, boards, steps, ..template.clone() }
    }

    /// A declared reading takes the place of the game's own, unless that one takes an argument.
    fn extend(&self, mut spec: GameSpec) -> Arc<GameSpec> {
        let own = spec.readings.len();
        for (_, reading) in &self.readings {
            let same = |it: &&mut ReadingSpec| {
                !it.kind.takes_argument() && it.name.eq_ignore_ascii_case(&reading.name)
            };
            match spec.readings[..own].iter_mut().find(same) {
                Some(replaced) => *replaced = reading.clone(),
                None => spec.readings.push(reading.clone()),
            }
        }
        spec.actions = self.actions.iter().map(|(_, action)| action.clone()).collect();
        Arc::new(spec)
    }
}

fn is_new<T>(source: &Source, name: Span, what: &str, known: &[(Span, T)]) -> Checked<()> {
    let typed = &source[name];
    if known.len() == MOST {
        return Err(Diagnostic::new(name, format!("this is past the limit of {MOST} {what}s")));
    }
    match known.iter().find(|(first, _)| source[*first].eq_ignore_ascii_case(typed)) {
        Some(&(first, _)) => {
            Err(Diagnostic::new(name, format!("the {what} {} is declared twice", quote(typed)))
                .also(first, "first declared here"))
        }
        None => Ok(()),
    }
}

fn type_named(source: &Source, span: Span) -> Checked<Type> {
    let (typed, names) = (&source[span], Type::DECLARED.map(|(name, _)| name));
    if let Some((least, most)) = typed.split_once("..") {
        return match [least, most].map(|end| end.trim_matches(is_blank).parse()) {
            [Ok(least), Ok(most)] if least <= most => Ok(Type::Range(least, most)),
            [Ok(least), Ok(most)] => Err(Diagnostic::new(span, "this range holds no number")
                .replace_with(format!("{most}..{least}"))),
            _ => Err(Diagnostic::new(span, "the ends of a range are whole numbers of 64 bits")),
        };
    }
    look_up(typed, &Type::DECLARED).ok_or_else(|| {
        Diagnostic::new(span, format!("unknown type {}", quote(typed)))
            .suggest(typed, names)
            .advise(format!("write {}", either(names.map(quote))))
    })
}

/// The name that the header's `game` gives to the game of these `symbols`.
fn own_name(
    source: &Source,
    header: &[Statement],
    symbols: &Statement,
    built_in: Games,
) -> Checked<String> {
    let named = header.iter().find_map(|statement| match statement.kind {
        Kind::Game(name) => Some(name),
        _ => None,
    });
    let Some(name) = named else {
        return Err(Diagnostic::new(
            symbols.keyword,
            "`symbols` declares a game, which has no name",
        )
        .advise("add `game NAME` to the header"));
    };
    match built_in.iter().find(|game| game.spec().name.eq_ignore_ascii_case(&source[name])) {
        Some(game) => {
            let message = format!("`symbols` declares a new game, but {} is built in", game.spec());
            Err(Diagnostic::new(symbols.keyword, message)
                .also(name, "named here")
                .advise("give your game another name, or leave this line out"))
        }
        None => Ok(source[name].to_ascii_lowercase()),
    }
}

/// `string` is None for `symbols numbers`.
fn cells(source: &Source, string: Option<Span>) -> Checked<Cells> {
    let Some(string) = string else { return Ok(Cells::Integers) };
    let listed = unquote(&source[string]);
    let mut seen = std::collections::HashSet::new();
    for symbol in listed.chars() {
        let text = symbol.to_string();
        let complaint = match symbol {
            _ if is_blank(symbol) => "a space can't be a symbol: it sets cells apart".to_owned(),
            '?' => "`?` can't be a symbol: in a check it matches any cell".to_owned(),
            '/' => "`/` can't be a symbol: it ends a row".to_owned(),
            '{' | '}' => format!("`{symbol}` can't be a symbol: braces enclose a map"),
            _ if printable(&text) != text || width(&text) == 0 => {
                format!("U+{:04X} can't be a symbol: it does not show", u32::from(symbol))
            }
            _ if !seen.insert(symbol) => format!("the symbol `{symbol}` is listed twice"),
            _ => continue,
        };
        let inside = source[string].char_indices().skip(1).filter(|&(_, c)| c == symbol);
        let at = inside.take(1 + usize::from(seen.contains(&symbol))).last();
        let span = at.map_or(string, |(at, _)| string.part(at..at + symbol.len_utf8()));
        return Err(Diagnostic::new(span, complaint));
    }
    if listed.is_empty() {
        return Err(Diagnostic::new(string, "a game needs at least one symbol")
            .advise("list a character for each kind of cell, the empty one first"));
    }
    Ok(Cells::Characters(listed))
}

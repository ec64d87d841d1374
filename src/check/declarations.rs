//! Reads a header's declarations into descriptions of the file's games.

use std::sync::Arc;

use super::placement::given_twice;
use super::{Checked, Game, Games};
use crate::model::{ActionSpec, Alphabet, Cells, GameSpec, ReadingKind, ReadingSpec, Type};
use crate::syntax::tree::{Kind, Statement, Symbols};
use crate::syntax::{Diagnostic, Source, Span, unquote};
use crate::text::{either, is_blank, is_space, look_up, quote, symbols};

/// The most readings with layers, the most options, and the most actions, that a file may declare.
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
    /// With the layers.
    pub readings: Vec<(Span, ReadingSpec)>,
    pub options: Vec<(Span, ReadingSpec)>,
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
                Kind::Reading(name, takes, gives) => all.add_reading(source, *name, takes, *gives),
                &Kind::Layer(name, listed) => all.add_layer(source, name, listed, declared.spec()),
                &Kind::Option(name, takes) => all.add_option(source, name, takes),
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
        errors.extend(all.shared_names());
        all.faulty = errors.len() > known;
        let own = own.map(|(name, cells)| (declared, all.own_game(declared.spec(), name, cells)));
        let specs = built_in.iter().map(|&game| (game, game.spec().clone())).chain(own);
        all.games = specs.map(|(game, spec)| FileGame { game, spec: all.extend(spec) }).collect();
        all
    }

    pub(crate) fn game(&self, name: &str) -> Option<&FileGame> {
        self.games.iter().find(|game| game.spec.name.eq_ignore_ascii_case(name))
    }

    fn add_reading(
        &mut self,
        source: &Source,
        name: Span,
        takes: &[Span],
        gives: Span,
    ) -> Checked<()> {
        is_free(source, name, "reading")?;
        is_new(source, name, "reading", &self.readings)?;
        let takes: Vec<_> =
            takes.iter().map(|&it| type_named(source, it)).collect::<Checked<_>>()?;
        let (kind, meaning) = match takes.is_empty() {
            true => (ReadingKind::Declared, "The engine reports it."),
            false => (ReadingKind::Question, "The engine is asked for it."),
        };
        let spec = ReadingSpec::new(&source[name], kind, value_type(source, gives)?, meaning);
        self.readings.push((name, ReadingSpec { takes, ..spec }));
        Ok(())
    }

    /// `template` has what all declared games share.
    fn add_layer(
        &mut self,
        source: &Source,
        name: Span,
        listed: Symbols,
        template: &GameSpec,
    ) -> Checked<()> {
        let typed = &source[name];
        is_free(source, name, "layer")?;
        if ["at", "in", "new", "random"].iter().any(|word| word.eq_ignore_ascii_case(typed)) {
            let message = format!("{} has a meaning after `board` and `map` already", quote(typed));
            return Err(Diagnostic::new(name, message).advise("give the layer another name"));
        }
        is_new(source, name, "name", &self.readings)?;
        let layer = GameSpec {
            name: format!("the layer `{typed}`"),
            cells: cells(source, listed)?,
            ..template.clone()
        };
        let spec = ReadingSpec::new(
            typed,
            ReadingKind::Declared,
            Type::Picture(None),
            "The engine reports this layer.",
        );
        self.readings.push((name, ReadingSpec { layer: Some(Arc::new(layer)), ..spec }));
        Ok(())
    }

    fn add_option(&mut self, source: &Source, name: Span, takes: Span) -> Checked<()> {
        is_new(source, name, "option", &self.options)?;
        let (takes, meaning) = (value_type(source, takes)?, "The engine gets it at the start.");
        self.options
            .push((name, ReadingSpec::new(&source[name], ReadingKind::Declared, takes, meaning)));
        Ok(())
    }

    /// An error for each name that `set` could take for an option or for a reading.
    fn shared_names(&self) -> impl Iterator<Item = Diagnostic> {
        self.options.iter().filter_map(|(name, option)| {
            let mut readings = self.readings.iter().filter(|it| it.1.can_be_set());
            let (other, _) = readings.find(|it| it.1.name.eq_ignore_ascii_case(&option.name))?;
            let message = format!("{} is an option and a reading", quote(&option.name));
            let advice = "`set` gives a reading its first value too, so the reading alone will do";
            Some(Diagnostic::new(*name, message).also(*other, "the reading").advise(advice))
        })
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
        let boards: &[_] =
            if matches!(cells, Cells::Integers) { &["board", "size"] } else { &["map", "size"] };
        GameSpec { name, cells, boards, steps, ..template.clone() }
    }

    /// A declared reading takes the place of the game's own, unless only one of them takes an argument.
    fn extend(&self, mut spec: GameSpec) -> Arc<GameSpec> {
        let own = spec.readings.len();
        for (_, reading) in &self.readings {
            let same = |it: &&mut ReadingSpec| {
                it.kind.takes_argument() == reading.kind.takes_argument()
                    && it.name.eq_ignore_ascii_case(&reading.name)
            };
            match spec.readings[..own].iter_mut().find(same) {
                Some(replaced) => *replaced = reading.clone(),
                None => spec.readings.push(reading.clone()),
            }
        }
        spec.options = self.options.iter().map(|(_, option)| option.clone()).collect();
        spec.actions = self.actions.iter().map(|(_, action)| action.clone()).collect();
        Arc::new(spec)
    }
}

/// Fails if a check would take the `name` of this kind of thing for something else.
pub(super) fn is_free(source: &Source, name: Span, what: &str) -> Checked<()> {
    if RESERVED.iter().any(|word| word.eq_ignore_ascii_case(&source[name])) {
        let message = format!("{} has a meaning in checks already", quote(&source[name]));
        return Err(Diagnostic::new(name, message).advise(format!("give the {what} another name")));
    }
    Ok(())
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

/// Any type but a range.
fn value_type(source: &Source, span: Span) -> Checked<Type> {
    match type_named(source, span)? {
        Type::Range(..) => {
            Err(Diagnostic::new(span, "only an argument can be a range").replace_with("number"))
        }
        other => Ok(other),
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
    let last = typed.rsplit(is_space).next().unwrap_or_default();
    if last != typed {
        let item = type_named(source, span.part(typed.len() - last.len()..typed.len()))?.as_item();
        let is_set = typed.starts_with(['s', 'S']);
        return Ok(item.filter(|_| is_set).map_or(Type::List(item), Type::Set));
    }
    look_up(typed, &Type::DECLARED).ok_or_else(|| {
        Diagnostic::new(span, format!("unknown type {}", quote(typed)))
            .suggest(typed, names)
            .advise(format!(
                "write {}; `list of` or `set of` may come first",
                either(names.map(quote))
            ))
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

fn cells(source: &Source, listed: Symbols) -> Checked<Cells> {
    Ok(match listed {
        Symbols::Numbers => Cells::Integers,
        Symbols::Words(None) => Cells::Words(Arc::default()),
        Symbols::Characters(string) => {
            Cells::Characters(alphabet(source, string, symbols(&unquote(&source[string])))?)
        }
        Symbols::Words(Some(string)) => {
            let words = unquote(&source[string]);
            Cells::Words(alphabet(
                source,
                string,
                words.split(is_blank).filter(|it| !it.is_empty()),
            )?)
        }
    })
}

/// The `symbols` that are written in `string`.
fn alphabet<'a>(
    source: &Source,
    string: Span,
    symbols: impl Iterator<Item = &'a str>,
) -> Checked<Arc<Alphabet>> {
    let (mut alphabet, written) = (Alphabet::default(), &source[string]);
    let mut done = written.ceil_char_boundary(1);
    for symbol in symbols {
        // One with an escape in it is written in another way.
        let start = written[done..].find(symbol).map(|at| done + at);
        done = start.map_or(done, |start| start + symbol.len());
        let place = start.map_or(string, |start| string.part(start..done));
        alphabet.add(symbol).map_err(|complaint| Diagnostic::new(place, complaint))?;
    }
    if alphabet.listed.is_empty() {
        return Err(Diagnostic::new(string, "a game needs at least one symbol")
            .advise("list a character for each kind of cell, the empty one first"));
    }
    Ok(Arc::new(alphabet))
}

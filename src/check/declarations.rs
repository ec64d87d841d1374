//! Reads a header's declarations into descriptions of the file's games.

use std::sync::Arc;

use super::{Checked, Game, Games};
use crate::model::{ActionSpec, Alphabet, Cells, GameSpec, ReadingKind, ReadingSpec, Type};
use crate::syntax::tree::{Kind, Statement, Symbols, game_name};
use crate::syntax::{Diagnostic, Source, Span, unquote};
use crate::text::{either, is_blank, is_space, look_up, quote, symbols};

/// The most options, and the most actions, that a file may declare. Readings and layers share one
/// such limit.
const MOST: usize = 1000;

/// Words that mean something else in a check.
const RESERVED: [&str; 14] = [
    "true", "false", "up", "down", "left", "right", "not", "and", "or", "prev", "board", "map",
    "body", "refused",
];

/// A game as one file knows it: with the readings and actions that the file declares.
pub(crate) struct FileGame {
    pub game: &'static dyn Game,
    pub spec: Arc<GameSpec>,
}

/// Each declaration comes with the place of its name.
#[derive(Default)]
pub(crate) struct Declarations {
    /// The built-in games, and then the one that `symbols` declares.
    pub games: Vec<FileGame>,
    /// The `symbols` statement.
    pub symbols: Option<Span>,
    /// The readings and the layers.
    pub readings: Vec<(Span, ReadingSpec)>,
    pub options: Vec<(Span, ReadingSpec)>,
    pub actions: Vec<(Span, ActionSpec)>,
    /// Whether a declaration has an error. Checking the scenarios would then only add false errors.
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
            let read = match statement.kind {
                Kind::Reading(name, ref takes, gives) => {
                    let spec = reading(source, name, takes, gives);
                    declare(source, name, "reading", spec, &mut all.readings)
                }
                Kind::Layer(name, listed) => {
                    let spec = layer(source, name, listed, declared.spec());
                    declare(source, name, "name", spec, &mut all.readings)
                }
                Kind::Option(name, takes) => {
                    declare(source, name, "option", option(source, name, takes), &mut all.options)
                }
                Kind::Action(name, ref takes) => {
                    declare(source, name, "action", action(source, name, takes), &mut all.actions)
                }
                Kind::Symbols(listed) => match all.symbols.replace(statement.span) {
                    Some(first) => Err(statement.given_twice(first)),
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

/// Adds `spec` to the `known` declarations of its kind, which messages call `what`.
fn declare<T>(
    source: &Source,
    name: Span,
    what: &str,
    spec: Checked<T>,
    known: &mut Vec<(Span, T)>,
) -> Checked<()> {
    let typed = &source[name];
    if known.len() == MOST {
        return Err(Diagnostic::past_limit(name, "this", MOST, &format!("{what}s")));
    }
    if let Some(&(first, _)) = known.iter().find(|it| source[it.0].eq_ignore_ascii_case(typed)) {
        let message = format!("the {what} {} is declared twice", quote(typed));
        return Err(Diagnostic::new(name, message).also(first, "first declared here"));
    }
    known.push((name, spec?));
    Ok(())
}

fn reading(source: &Source, name: Span, takes: &[Span], gives: Span) -> Checked<ReadingSpec> {
    refuse_reserved(source, name, "reading")?;
    let takes: Vec<_> = takes.iter().map(|&it| type_named(source, it)).collect::<Checked<_>>()?;
    let (kind, meaning) = match takes.is_empty() {
        true => (ReadingKind::Declared, "The engine reports it."),
        false => (ReadingKind::Question, "The engine is asked for it."),
    };
    let spec = ReadingSpec::new(&source[name], kind, value_type(source, gives)?, meaning);
    Ok(ReadingSpec { takes, ..spec })
}

/// `template` has what all declared games share.
fn layer(source: &Source, name: Span, of: Symbols, template: &GameSpec) -> Checked<ReadingSpec> {
    let typed = &source[name];
    refuse_reserved(source, name, "layer")?;
    if ["at", "in", "new", "random"].iter().any(|word| word.eq_ignore_ascii_case(typed)) {
        let error = source.error(name, "has a meaning after `board` and `map` already");
        return Err(error.advise("give the layer another name"));
    }
    let (name, cells) = (format!("the layer `{typed}`"), cells(source, of)?);
    let layer = Some(Arc::new(GameSpec { name, cells, ..template.clone() }));
    let meaning = "The engine reports this layer.";
    let spec = ReadingSpec::new(typed, ReadingKind::Declared, Type::Picture(None), meaning);
    Ok(ReadingSpec { layer, ..spec })
}

fn option(source: &Source, name: Span, takes: Span) -> Checked<ReadingSpec> {
    let (takes, meaning) = (value_type(source, takes)?, "The engine gets it at the start.");
    Ok(ReadingSpec::new(&source[name], ReadingKind::Declared, takes, meaning))
}

fn action(source: &Source, name: Span, takes: &[Span]) -> Checked<ActionSpec> {
    let takes = takes.iter().map(|&it| type_named(source, it)).collect::<Checked<_>>()?;
    Ok(ActionSpec { name: source[name].to_owned(), takes })
}

/// Fails if `name` means something else in a check. The advice calls its owner `what`.
pub(super) fn refuse_reserved(source: &Source, name: Span, what: &str) -> Checked<()> {
    if RESERVED.iter().any(|word| word.eq_ignore_ascii_case(&source[name])) {
        let error = source.error(name, "has a meaning in checks already");
        return Err(error.advise(format!("give the {what} another name")));
    }
    Ok(())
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
    let Some(name) = game_name(header) else {
        let error = symbols.error("declares a game, which has no name");
        return Err(error.advise("add `game NAME` to the header"));
    };
    match built_in.iter().find(|game| game.spec().name.eq_ignore_ascii_case(&source[name])) {
        Some(game) => Err(symbols
            .error(&format!("declares a new game, but {} is built in", game.spec()))
            .also(name, "named here")
            .advise("give your game another name, or leave this line out")),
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
            let listed = unquote(&source[string]);
            let words = listed.split(is_blank).filter(|word| !word.is_empty());
            Cells::Words(alphabet(source, string, words)?)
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
        // A symbol that is written with an escape may not be found.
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

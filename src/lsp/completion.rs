//! The words that fit the place and the game.

use gen_lsp_types::{self as lsp, CompletionItemKind as Kind};

use super::cursor::Cursor;
use super::document::Document;
use super::meaning;
use crate::model::{Direction, ReadingSpec, Type};
use crate::runner::is_scenario_file;
use crate::syntax::keywords::{self, KEYWORDS, Keyword, Place};
use crate::syntax::{Block, Role, Span, unquote};
use crate::text::{is_line_end, is_space};

struct Offer {
    word: String,
    kind: Kind,
    /// An example, a type or a place.
    detail: Option<String>,
    meaning: Option<&'static str>,
}

impl Offer {
    fn plain(kind: Kind, word: impl Into<String>) -> Self {
        Self { word: word.into(), kind, detail: None, meaning: None }
    }

    fn detailed(kind: Kind, word: &str, detail: impl ToString) -> Self {
        Self { detail: Some(detail.to_string()), ..Self::plain(kind, word) }
    }

    fn keyword(keyword: &Keyword) -> Self {
        let offer = Self::detailed(Kind::Keyword, keyword.name, keyword.example);
        Self { meaning: Some(keyword.meaning), ..offer }
    }

    fn inner_word(word: &str) -> Self {
        Self { meaning: meaning::of_inner_word(word), ..Self::plain(Kind::Keyword, word) }
    }

    fn all<'a>(kind: Kind, words: impl IntoIterator<Item = &'a str>) -> Vec<Self> {
        words.into_iter().map(|word| Self::plain(kind, word)).collect()
    }
}

pub(super) fn answer(
    document: &Document,
    params: lsp::CompletionParams,
) -> Vec<lsp::CompletionItem> {
    let position = params.text_document_position_params.position;
    let cursor = Cursor::at(document, document.offset(position));
    let (site, mut replaced) = (&cursor.site, cursor.word);
    let offers = match (site.role, site.block) {
        (Some(Role::Comment), _) | (_, Block::Table) => Vec::new(),
        (Some(Role::Path), _) => paths(document, &cursor, &mut replaced).unwrap_or_default(),
        _ if document.source[cursor.word].starts_with('$') => columns(document, &cursor),
        _ if site.starts_statement() => statements(&cursor),
        (Some(role), _) => names(document, &cursor, role),
        (None, _) => {
            let fitting = site.fixed_words().into_iter().filter(|word| cursor.allows(word));
            fitting.map(Offer::inner_word).collect()
        }
    };
    let item = |(rank, Offer { word, kind, detail, meaning })| lsp::CompletionItem {
        text_edit: Some(document.edit(replaced, &word).into()),
        label: word,
        kind: Some(kind),
        detail,
        documentation: meaning.map(|text| document.client.documentation(text)),
        sort_text: Some(format!("{rank:04}")),
        ..lsp::CompletionItem::default()
    };
    offers.into_iter().enumerate().map(item).collect()
}

fn statements(cursor: &Cursor<'_>) -> Vec<Offer> {
    let fits = |place: Place| match (cursor.site.block, place) {
        (Block::None, _) if cursor.part.is_some() => place == Place::Top,
        (Block::None, _) => place == Place::Top || place.fits_header(),
        (Block::Repeat, _) => place == Place::Step,
        (_, Place::Top | Place::Header) => false,
        (_, Place::Shared | Place::Opening) => !cursor.site.playing,
        _ => true,
    };
    let fitting = KEYWORDS.iter().filter(|it| fits(it.place) && cursor.allows(it.name));
    fitting.map(Offer::keyword).collect()
}

fn names(document: &Document, cursor: &Cursor<'_>, role: Role) -> Vec<Offer> {
    let (header, games) = (document.header(), cursor.games.iter());
    let values = |words: Vec<&str>| Offer::all(Kind::Value, words);
    match role {
        Role::Game => values(header.declarations.games.iter().map(|it| &*it.spec.name).collect()),
        Role::Rule => values(games.flat_map(|game| &game.rules).map(|rule| rule.name).collect()),
        Role::Piece => values(games.flat_map(|game| game.pieces()).map(|it| it.0).collect()),
        Role::Direction => values(Direction::ALL.map(Direction::name).into()),
        Role::Side => values(vec!["left", "right"]),
        Role::Type => Offer::all(
            Kind::Class,
            Type::DECLARED.map(|(name, _)| name).into_iter().chain(["list of", "set of"]),
        ),
        Role::Setup if cursor.is_in("given") => {
            let offer = |name: Span| {
                let place = header.source.line_in_words(name);
                Offer::detailed(Kind::Module, &header.source[name], place)
            };
            header.setups.all.iter().map(|setup| offer(setup.name)).collect()
        }
        Role::Action if !cursor.is_in("action") => {
            let actions = header.declarations.actions.iter();
            actions.map(|(_, it)| Offer::detailed(Kind::Function, &it.name, it)).collect()
        }
        Role::Reading if cursor.is_in("set") => {
            let options = header.declarations.options.iter();
            let options =
                options.map(|(_, it)| Offer::detailed(Kind::Property, &it.name, it.gives));
            options.chain(readings(cursor, ReadingSpec::can_be_set)).collect()
        }
        Role::Layer => {
            let mut offers = readings(cursor, |it| {
                it.layer.as_ref().is_some_and(|it| it.picture_keyword() == cursor.word_before())
            });
            let is_set_up = cursor.is_in("board") || cursor.is_in("map");
            let words = ["at", "new", "random"].into_iter().take(if is_set_up { 3 } else { 1 });
            offers.extend(words.map(Offer::inner_word));
            offers
        }
        Role::Value => match &cursor.site.argument {
            Some((name, index)) => argument(document, cursor, name, *index).unwrap_or_default(),
            None => condition(document, cursor),
        },
        Role::Board | Role::Map => in_picture(document, cursor),
        _ => Vec::new(),
    }
}

/// Offers statements if a line starts with a word that is no cell: the `}` is not typed yet.
fn in_picture(document: &Document, cursor: &Cursor<'_>) -> Vec<Offer> {
    let is_cell = |c: char| {
        c.is_ascii_digit() || cursor.games.iter().any(|game| game.lists(c.encode_utf8(&mut [0; 4])))
    };
    let starts_line = cursor.site.before.trim_end_matches(is_space).ends_with(is_line_end);
    if !starts_line || document.source[cursor.word].chars().all(is_cell) {
        return Vec::new();
    }
    statements(cursor)
}

/// A value of the reading that a `set` names, or of the action that a `do` names.
fn argument(
    document: &Document,
    cursor: &Cursor<'_>,
    name: &str,
    index: usize,
) -> Option<Vec<Offer>> {
    let (game, sets) = (cursor.games.first()?, cursor.is_in("set"));
    let mut settable = game.options.iter().chain(&game.readings);
    let wanted = match sets {
        true => settable.find(|it| it.name.eq_ignore_ascii_case(name))?.gives,
        false => *game.actions[game.action(name)?].takes.get(index)?,
    };
    let mut offers = Offer::all(Kind::Value, wanted.named_values().into_iter().map(|it| it.0));
    offers.extend(readings(cursor, |it| {
        !sets && it.gives == wanted.of_values() && !it.kind.takes_argument()
    }));
    offers.extend(columns(document, cursor));
    Some(offers)
}

fn condition(document: &Document, cursor: &Cursor<'_>) -> Vec<Offer> {
    let before = cursor.site.before.trim_end_matches(is_space).to_lowercase();
    let last = cursor.word_before();
    let earlier = cursor.games.iter().find_map(|game| game.reading(&last)).map(|it| it.0);
    if last == "prev" {
        return readings(cursor, |_| true);
    }
    if before.ends_with('(') && earlier.is_some_and(|reading| reading.kind.takes_cell()) {
        return readings(cursor, |reading| reading.gives == Type::Cell);
    }
    // On the right of a comparison only values of the same type fit.
    let (compares, after_word) =
        (before.ends_with("==") || before.ends_with("!="), before.ends_with(&last));
    let wanted = match compares {
        true => earlier.map(|reading| reading.gives),
        false => (!after_word && !before.ends_with('(')).then_some(Type::Number),
    };
    let named = wanted.into_iter().flat_map(Type::named_values);
    let mut offers = Offer::all(Kind::Value, named.map(|(word, _)| word));
    if after_word && last == "expect" {
        let drawn = ["board", "map", "body"].into_iter().filter(|word| cursor.allows(word));
        offers.extend(drawn.filter_map(keywords::find).map(Offer::keyword));
        offers.extend(cursor.is_in("expect").then(|| Offer::inner_word("refused")));
    }
    offers
        .extend(readings(cursor, |it| wanted.is_none_or(|wanted| wanted.compares_with(it.gives))));
    offers
        .extend(Offer::all(Kind::Variable, cursor.kept.iter().map(|&name| &document.source[name])));
    offers.extend(columns(document, cursor));
    offers.push(Offer::inner_word("prev"));
    offers.extend((!compares && wanted.is_none()).then(|| Offer::inner_word("not")));
    offers
}

fn readings(cursor: &Cursor<'_>, fits: impl Fn(&ReadingSpec) -> bool) -> Vec<Offer> {
    let mut offers: Vec<Offer> = Vec::new();
    for entry in cursor.games.iter().flat_map(|game| &game.readings) {
        if fits(entry) && offers.iter().all(|offer| offer.word != entry.name) {
            let offer = Offer::detailed(Kind::Property, &entry.name, entry.gives);
            offers.push(Offer { meaning: Some(entry.meaning), ..offer });
        }
    }
    offers
}

/// The names in the scenario's first table row, which an open brace above may hide from the parser.
fn columns(document: &Document, cursor: &Cursor<'_>) -> Vec<Offer> {
    let text = cursor.part.map_or("", |part| &document.source[part]);
    let mut lines = text.split(|c| is_line_end(c) || c == '{');
    let row = lines.find_map(|line| line.trim_start_matches(is_space).strip_prefix('|'));
    let cells = row.and_then(|row| row.rsplit_once('|')).map_or("", |(cells, _)| cells);
    let names = cells.split('|').map(|name| name.trim_matches(is_space));
    let offer = |name| Offer::plain(Kind::Variable, format!("${name}"));
    names.filter(|name| !name.is_empty()).map(offer).collect()
}

/// The scenario files and folders in the folder that a `use` names so far. They take the place of
/// the path's last name, to which `replaced` is set.
fn paths(document: &Document, cursor: &Cursor<'_>, replaced: &mut Span) -> Option<Vec<Offer>> {
    const EDGES: [char; 6] = ['/', '"', '“', '”', '\n', '\r'];
    let (text, own) = (document.source.text(), document.path()?);
    let start = text[..cursor.offset].trim_end_matches(|c| !EDGES.contains(&c));
    let rest = text[cursor.offset..].trim_start_matches(|c| !EDGES.contains(&c));
    *replaced = Span::new(start.len()..text.len() - rest.len());
    let string = start.rsplit(is_line_end).next()?;
    let folder = unquote(&format!("{}\"", &string[string.find(['"', '“', '”'])?..]));

    let entries = own.with_file_name("").join(folder).read_dir().ok()?;
    let name = |entry: std::fs::DirEntry| {
        let (path, name) = (entry.path(), entry.file_name().into_string().ok()?);
        match path.is_dir() {
            true => (!name.starts_with('.')).then(|| name + "/"),
            false => (is_scenario_file(&path) && path != own).then_some(name),
        }
    };
    let mut names: Vec<_> = entries.flatten().filter_map(name).collect();
    names.sort();
    Some(Offer::all(Kind::File, names.iter().map(String::as_str)))
}

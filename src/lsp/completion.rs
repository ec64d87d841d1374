//! The words that fit the place and the game.

use gen_lsp_types::{self as lsp, CompletionItemKind as Kind};

use super::cursor::{Block, Cursor, Mode};
use super::document::Document;
use crate::games;
use crate::model::{Direction, Type};
use crate::syntax::keywords::{self, KEYWORDS, Keyword, Place};
use crate::text::{is_line_end, is_space};

struct Offer {
    word: String,
    kind: Kind,
    /// An example or a type, and what the word means.
    help: Option<(String, &'static str)>,
}

impl Offer {
    fn plain(kind: Kind, word: impl Into<String>) -> Self {
        Self { word: word.into(), kind, help: None }
    }

    fn keyword(keyword: &Keyword) -> Self {
        let help = Some((keyword.example.to_owned(), keyword.meaning));
        Self { help, ..Self::plain(Kind::Keyword, keyword.name) }
    }
}

pub(super) fn answer(
    document: &Document,
    params: lsp::CompletionParams,
) -> Vec<lsp::CompletionItem> {
    let position = params.text_document_position_params.position;
    let cursor = Cursor::at(document, document.offset(position));
    let names_column = document.source[cursor.word].starts_with('$');
    let offers = match (cursor.mode, cursor.block) {
        (Mode::Comment, _) | (_, Block::Table) => Vec::new(),
        _ if names_column => columns(document, &cursor),
        (Mode::Text(_), _) => Vec::new(),
        (_, Block::Board | Block::Map) => in_picture(document, &cursor),
        _ if cursor.starts_statement() => statements(&cursor),
        _ => arguments(document, &cursor),
    };
    let item = |(rank, Offer { word, kind, help })| {
        let (detail, meaning) = help.unzip();
        lsp::CompletionItem {
            text_edit: Some(document.edit(cursor.word, &word).into()),
            label: word,
            kind: Some(kind),
            detail,
            documentation: meaning.map(|text| document.client.markup(text.to_owned()).into()),
            sort_text: Some(format!("{rank:04}")),
            ..lsp::CompletionItem::default()
        }
    };
    offers.into_iter().enumerate().map(item).collect()
}

fn plays(cursor: &Cursor<'_>, keyword: &Keyword) -> bool {
    let is_shared = !games::ALL.iter().any(|game| game.spec().has(keyword.name));
    is_shared || cursor.games().any(|game| game.has(keyword.name))
}

fn statements(cursor: &Cursor<'_>) -> Vec<Offer> {
    let fits = |place| match (cursor.block, place) {
        (Block::Header, _) => {
            matches!(place, Place::Top | Place::Header | Place::Shared | Place::Anywhere)
        }
        (Block::Between, _) => place == Place::Top,
        (Block::Repeat, _) => place == Place::Step,
        (_, Place::Top | Place::Header) => false,
        (_, Place::Shared | Place::Opening) => !cursor.playing,
        _ => true,
    };
    let fitting = KEYWORDS.iter().filter(|keyword| fits(keyword.place) && plays(cursor, keyword));
    fitting.map(Offer::keyword).collect()
}

/// A word at the start of a line is no cell, so the picture's `}` is yet to be typed.
fn in_picture(document: &Document, cursor: &Cursor<'_>) -> Vec<Offer> {
    let typed = &document.source[cursor.word];
    let is_cell = |c: char| {
        c.is_ascii_digit() || c == '?' || cursor.games().any(|game| game.symbol(c).is_some())
    };
    if !cursor.starts_statement() || typed.chars().all(is_cell) {
        return Vec::new();
    }
    statements(&Cursor { block: Block::Scenario, ..*cursor })
}

fn arguments(document: &Document, cursor: &Cursor<'_>) -> Vec<Offer> {
    let Some(keyword) = cursor.keyword() else { return Vec::new() };
    let given = cursor.words().count() - 1;

    let (kind, words): (_, Vec<&str>) = match (keyword.name, given) {
        _ if cursor.in_condition() => return condition(document, cursor),
        ("game", 0) => (Kind::Value, games::ALL.iter().map(|game| &*game.spec().name).collect()),
        ("rule", _) => (
            Kind::Value,
            cursor.games().flat_map(|game| &game.rules).map(|rule| rule.name).collect(),
        ),
        ("move", _) | ("heading", 0) => (Kind::Value, Direction::ALL.map(Direction::name).into()),
        ("board" | "map", 0) => (Kind::Keyword, vec!["new"]),
        ("turn", 0) => (Kind::Value, vec!["left", "right"]),
        ("place", 0) => {
            (Kind::Value, cursor.games().flat_map(|game| game.pieces()).map(|it| it.0).collect())
        }
        ("place", 1) => (Kind::Keyword, vec!["at"]),
        ("run", 0) => (Kind::Keyword, vec!["until"]),
        ("at", 1) => (Kind::Keyword, vec!["expect"]),
        _ => return Vec::new(),
    };
    words.into_iter().map(|word| Offer::plain(kind, word)).collect()
}

fn condition(document: &Document, cursor: &Cursor<'_>) -> Vec<Offer> {
    let before = cursor.before.trim_end_matches(is_space).to_lowercase();
    let last = cursor.words().next_back().unwrap_or_default().to_lowercase();
    let leads = ["expect", "always", "never", "eventually", "until", "and", "or", "not"];
    let after_word = before.ends_with(&last);
    let words = |words: &[&str]| -> Vec<_> {
        words.iter().map(|&word| Offer::plain(Kind::Keyword, word)).collect()
    };
    if before.ends_with(')') || (after_word && !leads.contains(&&*last)) {
        return words(&["and", "or"]);
    }
    if last == "prev" {
        return readings(cursor, None);
    }
    // On the right of a comparison only values of the same type fit.
    let compares = before.ends_with("==") || before.ends_with("!=");
    let wanted = match compares {
        true => cursor.games().find_map(|game| Some(game.reading(&last)?.0.gives)),
        false => (!after_word && !before.ends_with('(')).then_some(Type::Number),
    };
    let named = wanted.into_iter().flat_map(Type::named_values);
    let mut offers: Vec<_> = named.map(|(word, _)| Offer::plain(Kind::Value, word)).collect();
    if after_word && last == "expect" {
        let drawn = ["board", "map", "body"].into_iter().filter_map(keywords::find);
        offers.extend(drawn.filter(|keyword| plays(cursor, keyword)).map(Offer::keyword));
    }
    offers.extend(readings(cursor, wanted));
    offers.extend(columns(document, cursor));
    offers.extend(words(if compares || wanted.is_some() { &["prev"] } else { &["prev", "not"] }));
    offers
}

fn readings(cursor: &Cursor<'_>, wanted: Option<Type>) -> Vec<Offer> {
    let mut offers: Vec<Offer> = Vec::new();
    for entry in cursor.games().flat_map(|game| &game.readings) {
        let fits = wanted.is_none_or(|wanted| wanted == entry.gives);
        if fits && offers.iter().all(|offer| offer.word != entry.name) {
            let help = Some((entry.gives.to_string(), entry.meaning));
            offers.push(Offer { help, ..Offer::plain(Kind::Property, &entry.name) });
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

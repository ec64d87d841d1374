//! Semantic tokens: colours for an editor that has no grammar of its own for scenarios.

use gen_lsp_types::SemanticTokenTypes as Colour;
use serde_json::{Value, json};

use super::document::Document;
use crate::check::File;
use crate::syntax::picture::{self, Style};
use crate::syntax::{self, Role, Source, Span, Token};

/// More than this only slows an editor down.
const MOST: usize = 200_000;

/// The colours that are used. A token names its colour by the index in this list.
pub(super) static LEGEND: [Colour; 9] = [
    Colour::Keyword,
    Colour::Comment,
    Colour::Number,
    Colour::String,
    Colour::Parameter,
    Colour::Property,
    Colour::Function,
    Colour::Type,
    Colour::EnumMember,
];

pub(super) fn answer(document: &Document, _: Value) -> Value {
    let (source, outline) = (&document.source, document.outline());
    let parts = [&outline.header].into_iter().chain(&outline.scenarios);
    let tokens = parts.flat_map(|&part| syntax::tokens(source, part));
    let coloured = tokens.flat_map(|token| colours(source, document.header(), token)).take(MOST);

    // Each place is counted from the start of the token before it.
    let (mut data, mut last, mut last_line) = (Vec::new(), 0, 1);
    let units = |span: Span| document.client.encoding.length(&source[span]);
    for (span, colour) in coloured {
        let line = source.line_of(span);
        let from = if line == last_line { last } else { source.line(line).start() };
        let column = units(Span::new(from..span.start()));
        let index = LEGEND.iter().position(|known| *known == colour).unwrap_or(0);
        data.extend([line - last_line, column, units(span), index, 0]);
        (last, last_line) = (span.start(), line);
    }
    json!({ "data": data })
}

/// A picture has a colour for each cell, and any other token at most one.
fn colours<'a>(
    source: &'a Source,
    header: &File,
    Token { span, role }: Token,
) -> Box<dyn Iterator<Item = (Span, Colour)> + 'a> {
    let is_reading =
        || header.declarations.games.iter().any(|it| it.spec.reading(&source[span]).is_some());
    let maps = || {
        let styles = header.declarations.games.iter().map(|game| Style::of(&game.spec));
        styles.rev().take(1).find(|style| style.is_declared()).unwrap_or(Style::Map)
    };
    let colour = match role {
        Role::Keyword => Some(Colour::Keyword),
        Role::Comment => Some(Colour::Comment),
        Role::Number => Some(Colour::Number),
        Role::Text | Role::Path => Some(Colour::String),
        Role::Column => Some(Colour::Parameter),
        Role::Reading | Role::Layer => Some(Colour::Property),
        Role::Value if is_reading() => Some(Colour::Property),
        Role::Action | Role::Setup => Some(Colour::Function),
        Role::Type | Role::Game => Some(Colour::Type),
        Role::Value | Role::Tag | Role::Rule | Role::Direction | Role::Side | Role::Piece => {
            Some(Colour::EnumMember)
        }
        Role::Board => return Box::new(picture(source, span, Style::Board)),
        Role::Map if picture::is_column(&source[source.trim(span)]) => Some(Colour::Parameter),
        Role::Map => return Box::new(picture(source, span, maps())),
        Role::TableCell => of_cell(&source[source.trim(span)]),
        Role::Unread => None,
    };
    Box::new(colour.map(|colour| (source.trim(span), colour)).into_iter())
}

fn picture(source: &Source, inside: Span, style: Style) -> impl Iterator<Item = (Span, Colour)> {
    picture::tokens(source, inside, style).filter_map(|token| match token {
        picture::Token::Cell(cell) => Some((cell, of_cell(&source[cell])?)),
        picture::Token::Comment(comment) => Some((comment, Colour::Comment)),
        picture::Token::Break => None,
    })
}

/// An empty cell stays plain, so that the others stand out.
fn of_cell(text: &str) -> Option<Colour> {
    match text {
        "" | "." => None,
        _ if text.parse::<i64>().is_ok() => Some(Colour::Number),
        _ if picture::is_column(text) => Some(Colour::Parameter),
        _ if text.chars().all(char::is_alphabetic) => Some(Colour::EnumMember),
        _ => Some(Colour::String),
    }
}

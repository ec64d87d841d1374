//! What each word of a text is, as the grammar reads it. Editors colour and complete by this.

use super::grammar::{Node, Rule};
use super::keywords;
use super::lines::{self, Lines};
use super::{Source, Span};
use crate::text::is_line_end;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Keyword,
    Comment,
    Number,
    Text,
    /// The string of a `use`.
    Path,
    Column,
    Game,
    Tag,
    Rule,
    Setup,
    /// The name after `set`, `let`, or a keyword that declares a value.
    Reading,
    /// The name after `board` or `map`.
    Layer,
    Action,
    Type,
    Direction,
    Side,
    /// What `place` takes by name.
    Piece,
    /// A word in a condition or an argument: a reading, or a value such as `left`.
    Value,
    /// All that stands between the braces of a `board` or an `input`.
    Board,
    /// All that stands between the braces of a `map`.
    Map,
    TableCell,
    /// A line that does not parse, after its keyword if it has one.
    Unread,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub span: Span,
    pub role: Role,
}

/// The tokens of a header or a scenario, in order. Signs and spaces are left out.
pub(crate) fn tokens(source: &Source, part: Span) -> Vec<Token> {
    if lines::check_part(source, part).is_err() {
        return Vec::new();
    }
    let mut reader = Reader { source, done: part.start(), found: Vec::new() };
    Lines::new(source, part).for_each(|line| reader.node(Rule::part, line));
    reader.up_to(part.end());
    reader.found
}

struct Reader<'a> {
    source: &'a Source,
    done: usize,
    found: Vec<Token>,
}

impl Reader<'_> {
    fn node(&mut self, parent: Rule, node: Node<'_>) {
        let (rule, mut span) = (node.rule(), node.span());
        let Some(role) = role(parent, rule) else {
            return node.children().for_each(|child| self.node(rule, child));
        };
        let keyword = keywords::leading(node.text()).filter(|_| role == Role::Unread);
        span = span.part(keyword.map_or(0, |it| it.name.len())..span.range().len());
        self.up_to(span.start());
        self.found.push(Token { span, role });
        self.done = span.end();
    }

    /// Adds the keywords and comments before `end`. The grammar has no match for a keyword.
    fn up_to(&mut self, end: usize) {
        let source = self.source;
        let rest = |from: usize| &source[Span::new(from..end)];
        while let Some(skipped) =
            rest(self.done).find(|c: char| c.is_ascii_alphabetic() || c == '#')
        {
            let start = self.done + skipped;
            let (role, length) = match rest(start) {
                text if text.starts_with('#') => (Role::Comment, text.find(is_line_end)),
                text => (Role::Keyword, text.find(|c: char| !c.is_ascii_alphabetic())),
            };
            self.done = length.map_or(end, |length| start + length);
            self.found.push(Token { span: Span::new(start..self.done), role });
        }
    }
}

/// None for a match that is made of smaller ones.
fn role(parent: Rule, rule: Rule) -> Option<Role> {
    Some(match (parent, rule) {
        (_, Rule::number | Rule::decimal) => Role::Number,
        (Rule::use_file, Rule::string) => Role::Path,
        (_, Rule::string) => Role::Text,
        (_, Rule::column) => Role::Column,
        (Rule::game, Rule::name) => Role::Game,
        (Rule::setup | Rule::given, Rule::name) => Role::Setup,
        (_, Rule::name) => Role::Tag,
        (_, Rule::rule_name) => Role::Rule,
        (Rule::new_action | Rule::perform | Rule::choice, Rule::own_name) => Role::Action,
        (_, Rule::own_name) => Role::Reading,
        (_, Rule::type_name) => Role::Type,
        (_, Rule::direction) => Role::Direction,
        (_, Rule::side) => Role::Side,
        (Rule::place, Rule::word) => Role::Piece,
        (_, Rule::layer) => Role::Layer,
        (_, Rule::word) => Role::Value,
        (_, Rule::inside) => Role::Board,
        (_, Rule::inside_map) => Role::Map,
        (_, Rule::row_cell) => Role::TableCell,
        (_, Rule::bad_line) => Role::Unread,
        _ => return None,
    })
}

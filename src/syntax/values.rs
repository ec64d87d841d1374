//! The values in a statement. A table's cell is read by the same rules, where it is used.

use super::grammar::{self, Node, Rule};
use super::tree::{Arg, Cell, List, Number, RuleItem, Size, TimedTurn, Word};
use super::{Diagnostic, Source, Span, bad_line, lines};
use crate::text::quote;

/// A value that may stand alone in a table's cell.
pub(crate) trait Fragment: Sized + Clone {
    const RULE: Rule;

    fn build(node: Node<'_>) -> Self;

    fn parse(source: &Source, span: Span) -> Result<Self, Diagnostic> {
        parse_whole(Self::RULE, source, span).map(Self::build)
    }
}

/// Matches `rule` against all of `span`.
pub(super) fn parse_whole(rule: Rule, source: &Source, span: Span) -> Result<Node<'_>, Diagnostic> {
    lines::check_cell(source, span)?;
    let node = grammar::parse(rule, source, span)
        .map_err(|stuck| bad_line::unexpected(source, span, &stuck))?
        .take_one();
    let rest = source.trim(Span::new(node.span().end()..span.end()));
    if rest.is_empty() {
        return Ok(node);
    }
    let message = format!("unexpected {} after {}", quote(&source[rest]), quote(node.text()));
    let foreign = bad_line::foreign_operator(source, span, rest.start());
    Err(foreign.unwrap_or_else(|| Diagnostic::new(rest, message)))
}

pub(super) fn arg<T: Fragment>(node: Node<'_>) -> Arg<T> {
    match node.rule() {
        Rule::column => Arg::Column(node.span()),
        _ => Arg::Given(T::build(node)),
    }
}

impl Fragment for Number {
    const RULE: Rule = Rule::number;

    fn build(node: Node<'_>) -> Self {
        Self(node.span())
    }
}

impl Fragment for Word {
    const RULE: Rule = Rule::direction;

    fn build(node: Node<'_>) -> Self {
        Self(node.span())
    }
}

impl Fragment for Cell {
    const RULE: Rule = Rule::cell;

    fn build(node: Node<'_>) -> Self {
        let (span, mut parts) = (node.span(), node.children());
        Self { span, row: arg(parts.take_one()), col: arg(parts.take_one()) }
    }
}

impl Fragment for Size {
    const RULE: Rule = Rule::size;

    fn build(node: Node<'_>) -> Self {
        let mut parts = node.children();
        Self { rows: arg(parts.take_one()), cols: parts.next().map(arg) }
    }
}

impl Fragment for TimedTurn {
    const RULE: Rule = Rule::timed_turn;

    fn build(node: Node<'_>) -> Self {
        let mut parts = node.children();
        Self { time: arg(parts.take_one()), side: arg(parts.take_one()) }
    }
}

impl<T: Fragment> Fragment for List<T> {
    const RULE: Rule = match T::RULE {
        Rule::direction => Rule::moves,
        Rule::cell => Rule::body,
        Rule::timed_turn => Rule::turns,
        _ => panic!("the grammar has no list of these"),
    };

    fn build(node: Node<'_>) -> Self {
        let (span, children) = (node.span(), node.children());
        // Most lists have one item, and `collect` would make room for four.
        let mut items = Vec::with_capacity(children.most());
        items.extend(children.map(arg));
        Self { span, items }
    }
}

impl Fragment for Vec<RuleItem> {
    const RULE: Rule = Rule::rules;

    fn build(node: Node<'_>) -> Self {
        let items = node.children().map(Node::children);
        items
            .map(|mut it| RuleItem { name: it.take_one().span(), number: it.next().map(arg) })
            .collect()
    }
}

/// The text of a string, without its quotes and escapes.
pub(crate) fn unquote(string: &str) -> String {
    let mut chars = string.chars();
    chars.next();
    chars.next_back();
    if !string.contains('\\') {
        return chars.as_str().to_owned();
    }
    let mut chars = chars.peekable();
    let mut text = String::new();
    while let Some(c) = chars.next() {
        text.push(chars.next_if(|next| c == '\\' && matches!(next, '"' | '\\')).unwrap_or(c));
    }
    text
}

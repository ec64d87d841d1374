//! The values in a statement. A table's cell is read by the same rules, where it is used.

use super::grammar::{self, Node, Nodes, Rule};
use super::tree::{Arg, Cell, List, Number, RuleItem, Size, TimedTurn, Word};
use super::{Diagnostic, Source, Span, bad_line, lines};
use crate::text::quote;

/// A value that may stand alone in a table's cell.
pub(crate) trait Fragment: Sized + Clone {
    const RULE: Rule;

    fn build(node: Node<'_>) -> Result<Self, Diagnostic>;

    /// Reads all of `span`.
    fn parse(source: &Source, span: Span) -> Result<Self, Diagnostic> {
        lines::check_cell(source, span)?;
        let node = grammar::parse(Self::RULE, source, span)
            .map_err(|stuck| bad_line::unexpected(source, span, &stuck))?
            .take_one();
        let rest = source.trim(Span::new(node.span().end()..span.end()));
        if rest.is_empty() {
            return Self::build(node);
        }
        let message = format!("unexpected {} after {}", quote(&source[rest]), quote(node.text()));
        let foreign = bad_line::foreign_operator(source, span, rest.start());
        Err(foreign.unwrap_or_else(|| Diagnostic::new(rest, message)))
    }
}

pub(super) fn arg<T: Fragment>(node: Node<'_>) -> Result<Arg<T>, Diagnostic> {
    match node.rule() {
        Rule::column => Ok(Arg::Column(node.span())),
        _ => T::build(node).map(Arg::Given),
    }
}

fn list<T: Fragment>(node: Node<'_>) -> Result<List<T>, Diagnostic> {
    let (span, children) = (node.span(), node.children());
    // Most lists have one item, and `collect` would make room for four.
    let mut items = Vec::with_capacity(children.most());
    for child in children {
        items.push(arg(child)?);
    }
    Ok(List { span, items })
}

impl Fragment for Number {
    const RULE: Rule = Rule::number;

    fn build(node: Node<'_>) -> Result<Self, Diagnostic> {
        Ok(Self(node.span()))
    }
}

impl Fragment for Word {
    const RULE: Rule = Rule::direction;

    fn build(node: Node<'_>) -> Result<Self, Diagnostic> {
        Ok(Self(node.span()))
    }
}

impl Fragment for Cell {
    const RULE: Rule = Rule::cell;

    fn build(node: Node<'_>) -> Result<Self, Diagnostic> {
        let (span, mut parts) = (node.span(), node.children());
        Ok(Self { span, row: arg(parts.take_one())?, col: arg(parts.take_one())? })
    }
}

impl Fragment for Size {
    const RULE: Rule = Rule::size;

    fn build(node: Node<'_>) -> Result<Self, Diagnostic> {
        let mut parts = node.children();
        Ok(Self { rows: arg(parts.take_one())?, cols: parts.next().map(arg).transpose()? })
    }
}

impl Fragment for TimedTurn {
    const RULE: Rule = Rule::timed_turn;

    fn build(node: Node<'_>) -> Result<Self, Diagnostic> {
        let mut parts = node.children();
        Ok(Self { time: arg(parts.take_one())?, side: arg(parts.take_one())? })
    }
}

impl Fragment for List<Word> {
    const RULE: Rule = Rule::moves;

    fn build(node: Node<'_>) -> Result<Self, Diagnostic> {
        list(node)
    }
}

impl Fragment for List<Cell> {
    const RULE: Rule = Rule::body;

    fn build(node: Node<'_>) -> Result<Self, Diagnostic> {
        list(node)
    }
}

impl Fragment for List<TimedTurn> {
    const RULE: Rule = Rule::turns;

    fn build(node: Node<'_>) -> Result<Self, Diagnostic> {
        list(node)
    }
}

impl Fragment for Vec<RuleItem> {
    const RULE: Rule = Rule::rules;

    fn build(node: Node<'_>) -> Result<Self, Diagnostic> {
        let item = |mut parts: Nodes<'_>| {
            Ok(RuleItem {
                name: parts.take_one().span(),
                number: parts.next().map(arg).transpose()?,
            })
        };
        node.children().map(Node::children).map(item).collect()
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

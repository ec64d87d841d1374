//! The spaces within a line. Nothing else about it changes.

use crate::syntax::tree::{Expr, ExprKind, Kind, Statement};
use crate::syntax::{Source, Span};
use crate::text::{is_blank, is_word_part, with_quoting};

/// Words, strings and lists: one space between items, and none within a cell.
pub(super) fn words(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len());
    let (mut apart, mut in_cell, mut in_string) = (false, false, false);
    for (_, c, quoted) in with_quoting(text) {
        let was_in_string = std::mem::replace(&mut in_string, quoted);
        if quoted && was_in_string {
            spaced.push(c);
            continue;
        }
        apart |= quoted || was_in_string;
        if is_blank(c) {
            apart = true;
            continue;
        }
        if (apart || c == '(') && !in_cell && c != ',' && !spaced.is_empty() {
            spaced.push(' ');
        }
        spaced.push(c);
        in_cell = c == '(' || (in_cell && c != ')');
        apart = matches!(c, ',' | ')');
    }
    spaced
}

/// A range has no spaces, and any other type one between its words.
pub(super) fn of_type(text: &str) -> String {
    if text.contains("..") { text.replace(is_blank, "") } else { words(text) }
}

/// As [`words`], but an argument that is more than a word or a cell is spaced as in a condition.
pub(super) fn with_arguments(source: &Source, statement: &Statement) -> String {
    let args = match &statement.step().kind {
        Kind::Do(_, args) => &args[..],
        Kind::Set(_, value) => std::slice::from_ref(value),
        _ => &[],
    };
    let is_simple = |arg: &Expr| match &arg.kind {
        ExprKind::Name(_, args) => args.iter().all(|it| matches!(it.kind, ExprKind::Cell(_))),
        ExprKind::Prev(inner) | ExprKind::Negate(inner) => parts(inner).is_empty(),
        _ => parts(arg).is_empty(),
    };
    let (mut spaced, mut done) = (String::new(), statement.span.start());
    let add_words = |spaced: &mut String, text: Span| {
        let words = words(&source[text]);
        let is_apart = !spaced.is_empty() && !words.is_empty() && !words.starts_with(',');
        spaced.extend([if is_apart { " " } else { "" }, &words]);
    };
    for arg in args.iter().filter(|arg| !is_simple(arg)) {
        add_words(&mut spaced, Span::new(done..arg.span.start()));
        spaced.push(' ');
        let start = spaced.len();
        condition(source, arg, &mut spaced);
        // The name and its parentheses may be two arguments.
        if let ExprKind::Name(name, _) = arg.kind
            && name.start() == arg.span.start()
            && source.text()[name.end()..].starts_with(is_blank)
        {
            spaced.insert(start + source[name].len(), ' ');
        }
        done = arg.span.end();
    }
    add_words(&mut spaced, Span::new(done..statement.span.end()));
    spaced
}

fn parts(expr: &Expr) -> &[Expr] {
    match &expr.kind {
        ExprKind::Binary(_, sides) | ExprKind::Pair(sides) => &sides[..],
        ExprKind::Not(inner) | ExprKind::Negate(inner) | ExprKind::Prev(inner) => {
            std::slice::from_ref(inner)
        }
        ExprKind::Name(_, items) | ExprKind::List(items) => items,
        _ => &[],
    }
}

/// One space on each side of an operator, and after `not` and a comma. None within a cell, inside
/// parentheses or after a sign.
pub(super) fn condition(source: &Source, expr: &Expr, spaced: &mut String) {
    let (text, mut done) = (|start, end| &source[Span::new(start..end)], expr.span.start());
    if let ExprKind::Picture(Some(layer)) = expr.kind {
        close_up(text(done, layer.start()), spaced);
        spaced.push(' ');
        done = layer.start();
    }
    for (index, part) in parts(expr).iter().enumerate() {
        let before = text(done, part.span.start());
        match (&expr.kind, index) {
            (ExprKind::Binary(..), 1) => spaced.extend([" ", &words(before), " "]),
            (_, 1..) => spaced.push_str(", "),
            _ => close_up(before, spaced),
        }
        if matches!(expr.kind, ExprKind::Not(_)) {
            spaced.push(' ');
        }
        condition(source, part, spaced);
        done = part.span.end();
    }
    close_up(text(done, expr.span.end()), spaced);
}

/// Drops the spaces outside strings, but for the one in `best $moves`.
fn close_up(text: &str, spaced: &mut String) {
    for (_, c, quoted) in with_quoting(text).filter(|&(_, c, quoted)| quoted || !is_blank(c)) {
        if c == '$' && !quoted && spaced.ends_with(is_word_part) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
}

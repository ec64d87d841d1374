//! The spaces within a line. Nothing else about it changes.

use crate::syntax::tree::{Expr, ExprKind};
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

/// One space on each side of an operator and after `not`, and none within parentheses or after a sign.
pub(super) fn condition(source: &Source, expr: &Expr, spaced: &mut String) {
    let (first, last) = match &expr.kind {
        ExprKind::Binary(_, sides) => (&sides[0], &sides[1]),
        ExprKind::Not(inner) | ExprKind::Negate(inner) => (&**inner, &**inner),
        _ => return close_up(&source[expr.span], spaced),
    };
    let text = |start, end| &source[Span::new(start..end)];
    close_up(text(expr.span.start(), first.span.start()), spaced);
    if let ExprKind::Binary(..) = expr.kind {
        condition(source, first, spaced);
        spaced.extend([" ", text(first.span.end(), last.span.start()).trim_matches(is_blank), " "]);
    } else if let ExprKind::Not(_) = expr.kind {
        spaced.push(' ');
    }
    condition(source, last, spaced);
    close_up(text(last.span.end(), expr.span.end()), spaced);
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

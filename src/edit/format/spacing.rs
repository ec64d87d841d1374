//! The spaces within a line. Nothing else about it changes.

use crate::text::is_blank;

/// Words and lists, without strings: one space between items, and none within a cell.
pub(super) fn words(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len());
    let (mut apart, mut in_cell) = (false, false);
    for c in text.chars() {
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

/// One space on each side of an operator, and none within parentheses or after a sign.
pub(super) fn condition(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len());
    let (mut joined, mut after_operand) = (true, false);
    for token in tokens(text) {
        let closes_up = matches!(token, ")" | ",") || (token == "(" && after_operand);
        if !joined && !closes_up {
            spaced.push(' ');
        }
        spaced.push_str(token);
        joined = matches!(token, "(" | ",") || (token == "-" && !after_operand);
        let is_connective =
            ["and", "or", "not"].iter().any(|word| word.eq_ignore_ascii_case(token));
        after_operand = token == ")" || !(token.starts_with(is_symbol) || is_connective);
    }
    spaced
}

fn is_symbol(c: char) -> bool {
    "=!<>+-*/%(),".contains(c)
}

fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_blank);
        let first = rest.chars().next()?;
        let goes_on = |c: char| match first {
            '0'..='9' => c.is_ascii_digit(),
            _ if is_symbol(first) => c == '=',
            _ => !is_symbol(c) && !is_blank(c) && c != '$',
        };
        let length = rest.len() - rest[first.len_utf8()..].trim_start_matches(goes_on).len();
        let token;
        (token, rest) = rest.split_at(length);
        Some(token)
    })
}

//! The spaces within a line. Nothing else about it changes.

use crate::text::{is_blank, with_quoting};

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
            _ if is_symbol(first) => c == '=',
            _ => !is_symbol(c) && !is_blank(c) && !matches!(c, '$' | '"' | '“' | '”'),
        };
        let length = match with_quoting(rest).find(|&(.., quoted)| !quoted) {
            Some((0, '0'..='9', _)) => number_length(rest),
            Some((0, ..)) => {
                rest.len() - rest[first.len_utf8()..].trim_start_matches(goes_on).len()
            }
            after_string => after_string.map_or(rest.len(), |(at, ..)| at),
        };
        let token;
        (token, rest) = rest.split_at(length);
        Some(token)
    })
}

/// Of the number that `text` starts with, which may have a fraction and an exponent.
fn number_length(text: &str) -> usize {
    let after_digits = |text: &str| text.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let mut left = after_digits(text);
    for lead in [".", "e", "E", "e-", "E-", "e+", "E+"] {
        let rest = text[text.len() - left..].strip_prefix(lead);
        left = rest.filter(|rest| after_digits(rest) < rest.len()).map_or(left, after_digits);
    }
    text.len() - left
}

//! Small helpers for text that users wrote or will read.

use std::borrow::Cow;
use std::fmt::Display;

use similar::DiffOp;
use similar::algorithms::{Capture, Compact, Replace, myers};
use unicode_normalization::{UnicodeNormalization, is_nfc};
use unicode_width::UnicodeWidthStr;

/// Whether `c` counts as a space within a line. The grammar's `space` lists the same characters.
#[inline]
pub(crate) fn is_space(c: char) -> bool {
    match c {
        ' ' | '\t' | '\u{200b}' | '\u{2060}' | '\u{feff}' => true,
        // The other space separators of Unicode.
        _ => matches!(
            c,
            '\u{a0}' | '\u{1680}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}'
        ),
    }
}

pub(crate) fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

pub(crate) fn is_blank(c: char) -> bool {
    is_space(c) || is_line_end(c)
}

/// Asks for a character to be drawn as an emoji. Keyboards differ in whether they type it.
pub(crate) const EMOJI_SELECTOR: char = '\u{fe0f}';

/// Whether `c` takes no room, and is a part of the character before it.
pub(crate) fn is_combining(c: char) -> bool {
    !c.is_ascii() && width(c.encode_utf8(&mut [0; 4])) == 0 && !is_space(c) && stand_in(c) == c
}

/// The character that `text` starts with, with all that is joined to it. Empty if `text` is.
pub(crate) fn leading_symbol(text: &str) -> &str {
    const JOINER: char = '\u{200d}';
    let mut pairs = text.chars().zip(text.char_indices().skip(1));
    let is_joined =
        |before, c| is_combining(c) || (before == JOINER && !char::is_ascii(&c) && !is_space(c));
    let next = pairs.find(|&(before, (_, c))| !is_joined(before, c));
    &text[..next.map_or(text.len(), |(_, (at, _))| at)]
}

/// Each [`leading_symbol`] of `text` in turn.
pub(crate) fn symbols(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let symbol;
        (symbol, text) = text.split_at(leading_symbol(text).len());
        (!symbol.is_empty()).then_some(symbol)
    })
}

pub(crate) fn is_word_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The letters, digits and underscores that `text` starts with.
pub(crate) fn leading_word(text: &str) -> &str {
    &text[..text.find(|c| !is_word_part(c)).unwrap_or(text.len())]
}

/// One line of a user's text, with a visible stand-in for every character that could steer a
/// terminal, start a new line or reorder the text around it.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if text.chars().all(|c| matches!(c, ' '..='~') || stand_in(c) == c) {
        return Cow::Borrowed(text);
    }
    Cow::Owned(text.chars().map(stand_in).collect())
}

fn stand_in(c: char) -> char {
    const CONTROL_PICTURES: u32 = 0x2400;
    match c {
        '\t' => ' ',
        '\0'..='\x1f' => char::from_u32(CONTROL_PICTURES + u32::from(c)).unwrap_or('\u{fffd}'),
        '\x7f'..='\u{9f}'
        | '\u{61c}'
        | '\u{200e}'..='\u{200f}'
        | '\u{2028}'..='\u{202e}'
        | '\u{2066}'..='\u{2069}'
        | '\u{fffe}'
        | '\u{ffff}' => '\u{fffd}',
        _ => c,
    }
}

/// `text` in Unicode NFC. Text is compared in this form, since some systems decompose it.
pub(crate) fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc(text) {
        text.into()
    } else {
        text.nfc().collect::<String>().into()
    }
}

/// The columns that `text` takes in a terminal.
pub(crate) fn width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.width() }
}

/// `line`, with `…` in place of what follows its first `longest` characters.
pub(crate) fn shorten(line: &str, longest: usize) -> Cow<'_, str> {
    line.char_indices()
        .nth(longest)
        .map_or(line.into(), |(end, _)| format!("{}…", &line[..end]).into())
}

/// `text` in backticks for a message: on one line, and cut short if it is long.
pub(crate) fn quote(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut words = text.split(is_blank).filter(|word| !word.is_empty());
    let first = words.next().unwrap_or_default().chars();
    let mut chars = first.chain(words.flat_map(|word| [' '].into_iter().chain(word.chars())));
    let shown: String = chars.by_ref().take(LONGEST).collect();
    let rest = if chars.next().is_some() { "…" } else { "" };
    format!("`{shown}{rest}`")
}

/// "1 row", "2 rows".
pub(crate) fn count<N: Display + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    let ending = if number == N::from(1) { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// "a", "a or b", "a, b or c".
pub(crate) fn either(choices: impl IntoIterator<Item = impl Display>) -> String {
    list(choices, "or")
}

/// "a", "a and b", "a, b and c".
pub(crate) fn all_of(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "and")
}

fn list(items: impl IntoIterator<Item = impl Display>, word: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.as_slice() {
        [most @ .., last] if !most.is_empty() => format!("{} {word} {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// The known word that `typed` is most likely a slip for.
pub(crate) fn closest<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    const LONGEST_WORD: usize = 64;
    if typed.len() > LONGEST_WORD {
        return None;
    }
    let typed = typed.to_lowercase();
    let allowed = match typed.chars().count() {
        0..=1 => 0,
        2..=3 => 1,
        _ => 2,
    };
    // A word that may only be unfinished is no slip for another: `rul` is not `run`.
    let (begun, others): (Vec<_>, Vec<_>) =
        known.into_iter().partition(|word| word.to_lowercase().starts_with(&typed));
    let candidates = if begun.is_empty() { others } else { begun };
    candidates
        .into_iter()
        .map(|word| (strsim::osa_distance(&typed, &word.to_lowercase()), word))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, word)| (distance, word.chars().next() != typed.chars().next()))
        .map(|(_, word)| word)
}

/// The changes that turn the `old` lines into the `new` ones.
///
/// Every diff goes through here. The shortcuts of `similar` would compile all its algorithms anew
/// for each caller, which makes the build much slower.
pub(crate) fn diff_lines(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    let mut changes = Compact::new(Replace::new(Capture::new()), old, new);
    let Ok(()) = myers::diff(&mut changes, old, 0..old.len(), new, 0..new.len());
    changes.into_inner().into_inner().into_ops()
}

/// The value that `word` names in `table`, in any letter case.
pub(crate) fn look_up<T: Copy>(word: &str, table: &[(&str, T)]) -> Option<T> {
    let named = table.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    named.map(|&(_, value)| value)
}

/// Why a file operation failed, without the system's error number.
pub(crate) fn cause(error: &std::io::Error) -> String {
    // Windows has several sentences for this one.
    if error.kind() == std::io::ErrorKind::NotFound && error.raw_os_error().is_some() {
        return "no such file or directory".to_owned();
    }
    let text = error.to_string();
    let words = text.split(" (os error").next().unwrap_or_default().trim_end_matches('.');
    let mut chars = words.chars();
    chars.next().into_iter().flat_map(char::to_lowercase).chain(chars).collect()
}

/// The characters of a statement with their offsets, and whether each is part of a string.
pub(crate) fn with_quoting(text: &str) -> impl Iterator<Item = (usize, char, bool)> {
    let (mut closer, mut escaped) = (None, false);
    text.char_indices().map(move |(at, c)| {
        let was_open = closer.is_some();
        closer = match (closer, c) {
            (None, '"') => Some('"'),
            (None, '“' | '”') => Some('”'),
            (Some(end), _) if c == end && !(escaped && c == '"') => None,
            _ => closer,
        };
        escaped = c == '\\' && !escaped;
        (at, c, was_open || closer.is_some())
    })
}

/// The offsets at which one of the `wanted` characters stands outside any string.
pub(crate) fn unquoted(text: &str, wanted: &[char]) -> impl Iterator<Item = usize> {
    with_quoting(text).filter(|(_, c, quoted)| !quoted && wanted.contains(c)).map(|(at, ..)| at)
}

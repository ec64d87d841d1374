//! The symbols of a declared game or of a layer.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use parking_lot::RwLock;

use super::Mark;
use crate::text::{EMOJI_SELECTOR, composed, is_blank, is_combining, printable, quote};

/// The most characters in a symbol.
const LONGEST_WORD: usize = 32;
/// The most symbols of several characters in one process. Their memory is never freed.
const MOST_WORDS: usize = 1 << 20;

static WORDS: RwLock<BTreeSet<&'static String>> = RwLock::new(BTreeSet::new());

/// How a picture is written, in a scenario and for an engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    Numbers,
    Characters,
    Words,
}

impl Notation {
    /// The keyword that draws such a picture.
    pub(crate) fn keyword(self) -> &'static str {
        if self == Self::Numbers { "board" } else { "map" }
    }
}

/// An alphabet that lists no symbols accepts every word.
#[derive(Debug, Default)]
pub(crate) struct Alphabet {
    /// The symbol of an empty cell comes first. Even if that is another symbol, `.` is
    /// [`Mark::Empty`], so that every mark shows as it is written.
    pub listed: Vec<Mark>,
    by_key: BTreeMap<String, Mark>,
}

impl Alphabet {
    /// Fails with the reason why `symbol` can't be added.
    pub(crate) fn add(&mut self, symbol: &str) -> Result<(), String> {
        let mark = Mark::of_symbol(symbol)?;
        if self.by_key.insert(key(symbol).into_owned(), mark).is_some() {
            return Err(format!("the symbol `{symbol}` is listed twice"));
        }
        self.listed.push(mark);
        Ok(())
    }

    /// The mark as it is declared, however `typed` spells it.
    pub(crate) fn mark(&self, typed: &str) -> Option<Mark> {
        match self.listed.is_empty() {
            true => Mark::of_symbol(&composed(typed)).ok(),
            false => self.by_key.get(&*key(typed)).copied(),
        }
    }

    /// The listed symbols, with `gap` between them.
    pub(crate) fn joined(&self, gap: &str) -> String {
        self.listed.iter().map(Mark::to_string).collect::<Vec<_>>().join(gap)
    }

    /// What may be written in a cell. `statement` is the keyword that declares the alphabet.
    pub(crate) fn legend(&self, statement: &str) -> String {
        match self.listed.is_empty() {
            true => format!(
                "a word of up to {LONGEST_WORD} characters that show, with no space, `/`, `{{` or `}}`, \
                 and at most {MOST_WORDS} different ones"
            ),
            false => format!("one of `{}`, or add it to `{statement}`", self.joined(" ")),
        }
    }
}

/// What all spellings of a symbol have in common.
fn key(symbol: &str) -> Cow<'_, str> {
    match symbol.is_ascii() || symbol.chars().nth(1).is_none() {
        true => symbol.into(),
        false => composed(&symbol.replace(EMOJI_SELECTOR, "")).into_owned().into(),
    }
}

impl Mark {
    /// The mark that shows as `symbol`, or the reason why no picture can hold it.
    pub(crate) fn of_symbol(symbol: &str) -> Result<Self, String> {
        let is_hidden = |&(at, c): &(usize, char)| {
            printable(&symbol[at..at + c.len_utf8()]).starts_with(|shown| shown != c)
                || (at == 0 && is_combining(c))
        };
        Err(if symbol.contains(is_blank) || symbol.is_empty() {
            "a space can't be a symbol: it sets cells apart".to_owned()
        } else if key(symbol) == "?" {
            "`?` can't be a symbol: in a check it matches any cell".to_owned()
        } else if symbol.contains('/') {
            "`/` can't be a symbol: it ends a row".to_owned()
        } else if let Some(brace) = symbol.chars().find(|c| "{}".contains(*c)) {
            format!("`{brace}` can't be a symbol: braces enclose a map")
        } else if let Some((_, hidden)) = symbol.char_indices().find(is_hidden) {
            format!("U+{:04X} can't be a symbol: it does not show", u32::from(hidden))
        } else if symbol.chars().nth(LONGEST_WORD).is_some() {
            format!("{} is past the limit of {LONGEST_WORD} characters for a symbol", quote(symbol))
        } else {
            return match symbol.parse() {
                Ok('.') => Ok(Self::Empty),
                Ok(single) => Ok(Self::Symbol(single)),
                Err(_) => interned(symbol.to_owned()).map(Self::Word),
            };
        })
    }
}

fn interned(word: String) -> Result<&'static String, String> {
    if let Some(known) = WORDS.read().get(&word) {
        return Ok(known);
    }
    let mut words = WORDS.write();
    if words.len() >= MOST_WORDS {
        return Err(format!("this is past the limit of {MOST_WORDS} different words"));
    }
    let word = Box::leak(Box::new(word));
    words.insert(word);
    Ok(word)
}

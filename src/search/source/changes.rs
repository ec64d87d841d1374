//! The changes that are made to a source file, one for each mutant.

use std::ops::Range;

use super::language::{Language, TEXT, is_word_part};

pub(crate) struct Change {
    /// In bytes.
    pub place: Range<usize>,
    pub new: String,
    /// The kind of change, as reports name it.
    pub kind: &'static str,
}

impl Change {
    pub(crate) fn applied_to(&self, source: &[u8]) -> Vec<u8> {
        [&source[..self.place.start], self.new.as_bytes(), &source[self.place.end..]].concat()
    }
}

/// A token, the kind of its change, and what takes its place. The token must stand between two values.
#[rustfmt::skip]
const OPERATORS: &[(&str, &str, &[&str])] = &[
    ("<", "comparison", &["<=", ">="]), ("<=", "comparison", &["<", ">"]),
    (">", "comparison", &[">=", "<="]), (">=", "comparison", &[">", "<"]),
    ("==", "comparison", &["!="]), ("!=", "comparison", &["=="]),
    ("===", "comparison", &["!=="]), ("!==", "comparison", &["==="]),
    ("..", "bound", &["..="]), ("..=", "bound", &[".."]),
    ("+", "arithmetic", &["-"]), ("-", "arithmetic", &["+"]), ("*", "arithmetic", &["+"]),
    ("/", "arithmetic", &["*"]), ("//", "arithmetic", &["*"]), ("%", "arithmetic", &["*"]),
    ("+=", "arithmetic", &["-="]), ("-=", "arithmetic", &["+="]), ("*=", "arithmetic", &["+="]),
    ("&&", "logic", &["||"]), ("||", "logic", &["&&"]), ("and", "logic", &["or"]), ("or", "logic", &["and"]),
];
/// Like [`OPERATORS`], for tokens that may stand anywhere.
#[rustfmt::skip]
const WORDS: &[(&str, &str, &[&str])] = &[
    ("++", "arithmetic", &["--"]), ("--", "arithmetic", &["++"]),
    ("true", "constant", &["false"]), ("false", "constant", &["true"]),
    ("True", "constant", &["False"]), ("False", "constant", &["True"]),
];
/// The other tokens of several signs, which must stay whole.
const WHOLE: &str = "<<= >>= >>> <=> ... << >> -> => <- ** /= %= |= &= ^= := :: ?. ??";
/// Words that are no value, and that start no statement which could be dropped.
const KEYWORDS: &str = "and assert async await case class const def defer do elif else except export fn for \
    from func function global if import in is lambda let match nonlocal not operator or package pass return \
    static_assert super switch try type typedef use var while with yield";

fn is_among(words: &str, token: &str) -> bool {
    words.split(' ').any(|word| word == token)
}

fn is_value_end(token: &str) -> bool {
    let is_last = |it| is_word_part(it) || matches!(it, b')' | b']' | b'}' | TEXT);
    token.bytes().next_back().is_some_and(is_last) && !is_among(KEYWORDS, token)
}

/// Each token with its start.
fn tokens(code: &str) -> Vec<(usize, &str)> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let rest @ [first, ..] = &code.as_bytes()[at..] {
        let run = |has: &dyn Fn(usize) -> bool| {
            (1..rest.len()).find(|&at| !has(at)).unwrap_or(rest.len())
        };
        let is_in_number = |at: usize| {
            let is_exponent =
                matches!(rest[at - 1..=at], [b'e' | b'E', b'-' | b'+']) && !rest.starts_with(b"0x");
            let goes_on = matches!(rest[at], b'.' | b'\'') || is_exponent;
            is_word_part(rest[at]) || (goes_on && rest.get(at + 1).is_some_and(u8::is_ascii_digit))
        };
        let signs = OPERATORS.iter().chain(WORDS).map(|it| it.0).chain(WHOLE.split(' '));
        let length = match *first {
            b'0'..=b'9' => run(&is_in_number),
            TEXT => run(&|at| rest[at] == TEXT),
            _ if is_word_part(*first) => run(&|at| is_word_part(rest[at])),
            _ => {
                signs.filter(|it| rest.starts_with(it.as_bytes())).map(str::len).max().unwrap_or(1)
            }
        };
        tokens.extend((!first.is_ascii_whitespace()).then(|| (at, &code[at..at + length])));
        at += length;
    }
    tokens
}

/// How many tokens the arguments of a type take, if these start with such a list, as in `<K, V>`.
fn type_arguments(tokens: &[(usize, &str)]) -> Option<usize> {
    const LONGEST: usize = 40;
    let mut depth = 0;
    for (index, &(_, token)) in tokens.iter().enumerate().take(LONGEST) {
        match token {
            "<" => depth += 1,
            ">" | ">>" | ">>>" => depth -= token.len() as i64,
            _ if is_word_part(token.as_bytes()[0]) || is_among(", . :: [ ] & ' * ? |", token) => {}
            _ => return None,
        }
        if depth <= 0 {
            return Some(index + 1);
        }
    }
    None
}

pub(crate) fn changes(language: Language, source: &[u8]) -> Vec<Change> {
    // Each byte becomes one ASCII character, so offsets hold in any encoding.
    let ascii = |byte: u8| char::from(if byte.is_ascii() { byte } else { b'_' });
    let code: String = language.code(source).into_iter().map(ascii).collect();
    let (tokens, is_python) = (tokens(&code), language == Language::Python);
    let mut changes = dropped_statements(language, &code, &tokens);
    let (mut types_end, mut open_loops) = (0, 0);
    for (index, &(at, token)) in tokens.iter().enumerate() {
        let [before, after] =
            [index.wrapping_sub(1), index + 1].map(|at| tokens.get(at).map_or("", |it| it.1));
        let is_spaced = |at: usize| code.as_bytes().get(at).is_none_or(u8::is_ascii_whitespace);
        let is_even = is_spaced(at.wrapping_sub(1)) == is_spaced(at + token.len());
        if token == "<" && !is_python && language != Language::JavaScript && !is_spaced(at + 1) {
            types_end = types_end.max(index + type_arguments(&tokens[index..]).unwrap_or(0));
        }
        let is_between = is_value_end(before) && index >= types_end && !is_among(") , ]", after);
        let in_table = |table: &[(&str, &'static str, &[&str])]| {
            let (_, kind, others) = table.iter().find(|it| it.0 == token)?;
            Some((*kind, others.iter().map(ToString::to_string).collect()))
        };
        let to = |kind, new: &str| Some((kind, vec![new.to_owned()]));
        let is_loop = token == "in" && open_loops > 0;
        open_loops += i32::from(token == "for") - i32::from(is_loop);
        let found = match (token, token.replace('_', "").parse::<u32>()) {
            // A `*` with a space on only one side makes a pointer.
            ("*", _) if !is_even => None,
            ("!", _) if !is_value_end(before) && !is_python => to("logic", ""),
            ("not", _) if is_python => to("logic", ""),
            ("in", _) if is_python && !is_loop && before != "not" => to("comparison", "not in"),
            ("is", _) if is_python && after != "not" => to("comparison", "is not"),
            ("min", _) if after == "(" => to("bound", "max"),
            ("max", _) if after == "(" => to("bound", "min"),
            (_, Ok(number))
                if before != "." && token.starts_with(|it: char| it.is_ascii_digit()) =>
            {
                let others = [Some(u64::from(number) + 1), u64::from(number).checked_sub(1)];
                Some(("constant", others.iter().flatten().map(u64::to_string).collect()))
            }
            _ if token.contains('.')
                && let Ok(decimal) = token.parse::<f64>() =>
            {
                to("constant", &format!("{:?}", decimal + 1.0))
            }
            _ => in_table(WORDS).or(in_table(OPERATORS).filter(|_| is_between)),
        };
        let (kind, others) = found.unwrap_or_default();
        for new in others {
            changes.push(Change { place: at..at + token.len(), new, kind });
        }
    }
    changes.sort_by_key(|change| change.place.start);
    changes
}

/// Drops each assignment, call and jump that stands in a block.
fn dropped_statements(language: Language, code: &str, tokens: &[(usize, &str)]) -> Vec<Change> {
    let is_python = language == Language::Python;
    let needs_semicolon = matches!(language, Language::Java | Language::C | Language::Rust);
    // The first token of the statement in progress, in each open bracket. It is None outside a block.
    let (mut changes, mut firsts) = (Vec::new(), vec![Some(0)]);
    for (index, &(at, token)) in tokens.iter().enumerate() {
        let end = at + token.len();
        let (next_at, next) = tokens.get(index + 1).copied().unwrap_or((code.len(), "}"));
        match token {
            "(" | "[" | "{" => firsts.push((token == "{" && !is_python).then_some(index + 1)),
            ")" | "]" | "}" if firsts.len() > 1 => _ = firsts.pop(),
            _ => {}
        }
        let is_top = firsts.len() == 1;
        let Some(Some(first)) = firsts.last_mut().filter(|it| **it <= Some(index)) else {
            continue;
        };
        let ends_line = code[end..next_at].contains('\n') || next == "}";
        let is_whole = !is_among("( [ { , = \\", token)
            && (is_value_end(token) || is_among("++ -- return pass", token));
        let goes_on = !is_python && !is_word_part(next.as_bytes()[0]) && !is_among("} ++ --", next);
        let ends = token == ";" || (ends_line && is_whole && !goes_on && !needs_semicolon);
        let opens_block = (token == ":" && ends_line) || (token == "}" && ends_line && !goes_on);
        if !ends && !opens_block {
            continue;
        }
        let statement = &tokens[std::mem::replace(first, index + 1)..=index];
        let (head, second) = (statement[0].1, statement.get(1).map_or(";", |it| it.1));
        let is_jump = is_among("break continue raise throw", head)
            || (head == "return" && (second == ";" || is_python));
        let acts =
            is_value_end(head) && is_among("= += -= *= /= %= |= &= ^= ++ -- ( [ . ->", second);
        let is_step = is_among("* ++ --", head) && !is_python;
        // Outside a function, dropping a line mostly leaves a name undefined.
        let is_indented = code[..statement[0].0].ends_with([' ', '\t']);
        if ends
            && (token != "}" || is_python)
            && (is_jump || acts || is_step)
            && (!is_top || (is_python && is_indented))
        {
            let new = if is_python { "pass" } else { ";" }.to_owned();
            changes.push(Change { place: statement[0].0..end, new, kind: "dropped-statement" });
        }
    }
    changes
}

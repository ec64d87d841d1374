//! The languages of `--source`, and where their comments and strings are.

use std::path::Path;

use memchr::memmem::find;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    Python,
    JavaScript,
    TypeScript,
    Java,
    /// And C++.
    C,
    Go,
    Rust,
}

/// What stands for each byte of a string.
pub(super) const TEXT: u8 = b'"';

pub(super) fn is_word_part(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

impl Language {
    pub(crate) const NAMES: &str = "Python, JavaScript, TypeScript, Java, C, C++, Go and Rust";

    pub(crate) fn of(path: &Path) -> Option<Self> {
        Some(match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "py" => Self::Python,
            "js" | "mjs" | "cjs" => Self::JavaScript,
            "ts" | "mts" | "cts" => Self::TypeScript,
            "java" => Self::Java,
            "c" | "h" | "cc" | "cpp" | "cxx" | "hh" | "hpp" | "hxx" => Self::C,
            "go" => Self::Go,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    /// Whether an import of `name` means one of the usual modules that come with the language.
    pub(crate) fn has_in_library(self, name: &str) -> bool {
        let names = match self {
            Self::Python => {
                "array bisect collections copy dataclasses enum functools heapq io itertools json \
                 logging math operator os pathlib queue random re string sys time types typing"
            }
            Self::JavaScript | Self::TypeScript => "assert crypto events fs os path readline util",
            Self::Java => "java javax",
            _ => "",
        };
        names.split(' ').any(|it| it == name)
    }

    /// `source` with spaces for its comments, and [`TEXT`] for its strings.
    pub(super) fn code(self, source: &[u8]) -> Vec<u8> {
        let mut code = Vec::with_capacity(source.len());
        while let rest @ [first, ..] = &source[code.len()..] {
            if let Some(length) = self.comment(rest, code.is_empty()) {
                code.extend(rest[..length].iter().map(|&it| if it == b'\n' { it } else { b' ' }));
            } else if let Some(length) = self.string(&code, rest) {
                code.resize(code.len() + length.min(rest.len()), TEXT);
            } else {
                code.push(*first);
            }
        }
        code
    }

    /// The length of the comment that `rest` starts with. A directive or an attribute counts as one.
    fn comment(self, rest: &[u8], is_first: bool) -> Option<usize> {
        let line = || find(rest, b"\n").unwrap_or(rest.len());
        match (self, rest) {
            (_, [0xEF, 0xBB, 0xBF, ..]) if is_first => Some(3),
            (Self::C, [b'#', name @ ..]) if name.trim_ascii_start().starts_with(b"define") => None,
            (Self::Python | Self::C, [b'#', ..]) | (_, [b'#', b'!', ..]) => Some(line()),
            (Self::Rust, [b'#', b'[', ..]) => Some(nested(rest, b"[", b"]")),
            (Self::Python, _) => None,
            (_, [b'/', b'/', ..]) => Some(line()),
            (Self::Rust, [b'/', b'*', ..]) => Some(nested(rest, b"/*", b"*/")),
            (_, [b'/', b'*', ..]) => Some(through(rest, 2, b"*/", false)),
            _ => None,
        }
    }

    /// The length of the string, character or pattern that `rest` starts with.
    fn string(self, before: &[u8], rest: &[u8]) -> Option<usize> {
        let word =
            || &before[before.iter().rposition(|&it| !is_word_part(it)).map_or(0, |at| at + 1)..];
        Some(match (self, rest) {
            (Self::Python | Self::Java, [b'"', b'"', b'"', ..])
            | (Self::Python, [b'\'', b'\'', b'\'', ..]) => through(rest, 3, &rest[..3], true),
            (Self::Rust, [b'"' | b'#', ..]) if matches!(word(), b"r" | b"br" | b"cr") => {
                let signs =
                    rest.iter().position(|&it| it != b'#').filter(|&at| rest[at] == b'"')?;
                through(rest, signs + 1, &[b"\"", &rest[..signs]].concat(), false)
            }
            (Self::C, [b'"', ..]) if matches!(word(), b"R" | b"LR" | b"uR" | b"UR" | b"u8R") => {
                let open = find(rest, b"(")?;
                through(rest, open, &[b")", &rest[1..open], b"\""].concat(), false)
            }
            // These quotes start no string: one is a lifetime, and the other stands between digits.
            (Self::Rust, [b'\'', b'_' | b'a'..=b'z' | b'A'..=b'Z', next, ..]) if *next != b'\'' => {
                return None;
            }
            (Self::C, [b'\'', ..]) if word().first().is_some_and(u8::is_ascii_digit) => {
                return None;
            }
            (Self::Python, [b'"' | b'\'', ..]) if matches!(word(), b"f" | b"F" | b"rf" | b"fr") => {
                self.template(rest, b"{")
            }
            (_, [b'"' | b'\'', ..]) => through(rest, 1, &rest[..1], true),
            (Self::Go, [b'`', ..]) => through(rest, 1, b"`", false),
            (_, [b'`', ..]) => self.template(rest, b"${"),
            (Self::JavaScript | Self::TypeScript, [b'/', ..]) => {
                return pattern(before.trim_ascii_end(), rest);
            }
            _ => return None,
        })
    }

    /// The length of a string that has code between `open` and `}`, which may hold strings in turn.
    fn template(self, rest: &[u8], open: &[u8]) -> usize {
        let (mut at, mut depth) = (1, 0_usize);
        while let Some(next @ [byte, ..]) = rest.get(at..) {
            at += match byte {
                b'\\' => 2,
                b'{' if depth == 0 && self == Self::Python && next.starts_with(b"{{") => 2,
                _ if depth == 0 && *byte == rest[0] => return at + 1,
                _ if next.starts_with(if depth == 0 { open } else { b"{" }) => {
                    depth += 1;
                    if depth == 1 { open.len() } else { 1 }
                }
                b'"' | b'\'' | b'`' if depth > 0 => through(next, 1, &next[..1], true),
                _ => {
                    depth = depth.saturating_sub(usize::from(*byte == b'}'));
                    1
                }
            };
        }
        rest.len()
    }
}

/// The length of `text` up to and with the first `end` from `at` on.
fn through(text: &[u8], mut at: usize, end: &[u8], has_escapes: bool) -> usize {
    while at < text.len() && !text[at..].starts_with(end) {
        at += if has_escapes && text[at] == b'\\' { 2 } else { 1 };
    }
    text.len().min(at + end.len())
}

fn nested(text: &[u8], open: &[u8], close: &[u8]) -> usize {
    let mut depth = 0;
    let closes = |&at: &usize| {
        depth += i64::from(text[at..].starts_with(open)) - i64::from(text[at..].starts_with(close));
        depth == 0 && text[at..].starts_with(close)
    };
    (0..text.len()).find(closes).map_or(text.len(), |at| at + close.len())
}

/// The length of a regular expression of JavaScript. After a value, a `/` divides.
fn pattern(before: &[u8], rest: &[u8]) -> Option<usize> {
    let is_value = |&it: &u8| is_word_part(it) || matches!(it, b')' | b']' | TEXT);
    if before.last().is_some_and(is_value) && !before.ends_with(b"return") {
        return None;
    }
    let mut at = 1;
    loop {
        at += match rest.get(at..)? {
            [] | [b'\n', ..] => return None,
            [b'/', ..] => return Some(at + 1),
            [b'\\', ..] => 2,
            class @ [b'[', ..] => through(class, 1, b"]", true),
            _ => 1,
        };
    }
}

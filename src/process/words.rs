//! Splits a command into words, and joins words into a command.
//!
//! The rules are those of a POSIX shell. On Windows a backslash is part of a path, and escapes nothing.

use std::borrow::Cow;

use shell_words::ParseError;

pub(super) fn split(text: &str) -> Result<Vec<String>, ParseError> {
    if cfg!(windows) { split_without_escapes(text) } else { shell_words::split(text) }
}

/// The inverse of [`split`].
pub(super) fn join(words: &[String]) -> String {
    if cfg!(windows) { joined(words, quote_without_escapes) } else { shell_words::join(words) }
}

/// A command for the user to paste into a shell.
pub(crate) fn for_shell(words: &[&str]) -> String {
    if cfg!(windows) { joined(words, quote_for_powershell) } else { shell_words::join(words) }
}

fn joined(words: &[impl AsRef<str>], quote: fn(&str) -> Cow<'_, str>) -> String {
    words.iter().map(|word| quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}

fn split_without_escapes(text: &str) -> Result<Vec<String>, ParseError> {
    let (mut words, mut word, mut open) = (Vec::new(), None::<String>, None);
    for c in text.chars() {
        match (open, c) {
            (None, _) if c.is_ascii_whitespace() => words.extend(word.take()),
            (None, '"' | '\'') => (open, _) = (Some(c), word.get_or_insert_default()),
            _ if open == Some(c) => open = None,
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    if open.is_some() { Err(ParseError) } else { Ok(words) }
}

/// Uses single quotes, since the whole command is put in double quotes for a shell.
fn quote_without_escapes(word: &str) -> Cow<'_, str> {
    let is_special = |c: char| c.is_ascii_whitespace() || matches!(c, '"' | '\'');
    match word.is_empty() || word.contains(is_special) {
        true => format!("'{}'", word.replace('\'', r#"'"'"'"#)).into(),
        false => word.into(),
    }
}

/// `cmd` reads the result in the same way, unless the word has `$`, `%`, a backtick or a curly quote.
fn quote_for_powershell(word: &str) -> Cow<'_, str> {
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || r"_-+./\:".contains(c)) {
        return word.into();
    }
    let mut quoted = String::from('"');
    for c in word.chars() {
        match c {
            '"' => quoted.push('"'),
            '$' | '`' | '“' | '”' | '„' => quoted.push('`'),
            _ => {}
        }
        quoted.push(c);
    }
    // To the program that is started, a backslash would escape the closing quote.
    let backslashes = &word[word.trim_end_matches('\\').len()..];
    format!("{quoted}{backslashes}\"").into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_windows_only_quotes_and_spaces_are_special() {
        let words = split_without_escapes(r#" .\bin\a.exe "C:\My Games\" '\\x\"y"' "" it"'"s #"#);
        assert_eq!(
            words.unwrap(),
            [r".\bin\a.exe", r"C:\My Games\", r#"\\x\"y""#, "", "it's", "#"]
        );
        assert_eq!(split_without_escapes(r#"a "b"#), Err(ParseError));
    }

    #[test]
    fn on_windows_joined_words_split_into_the_same() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut word = |length| (0..length).flat_map(|_| random.choice(*b"a \t\\\"'")).collect();
        for case in 0..500 {
            let words = [case % 7, case % 3].map(|it| String::from_utf8(word(it)).unwrap());
            let text = joined(&words, quote_without_escapes);
            assert_eq!(split_without_escapes(&text).unwrap(), words, "{text}");
        }
    }

    #[test]
    fn powershell_expands_nothing_in_a_word() {
        let words = [r".\a.py", "a b&c", "$(x)`”", r#"a"b"#, r"a b\", ""];
        let expected = r#".\a.py "a b&c" "`$(x)```”" "a""b" "a b\\" """#;
        assert_eq!(joined(&words, quote_for_powershell), expected);
    }
}

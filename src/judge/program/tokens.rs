//! Splits a source with C-like syntax into tokens, well enough to find its declarations.

pub(super) fn in_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$')
}

/// Words and single signs, without comments, strings and characters.
pub(super) fn tokens(text: &str) -> Vec<&str> {
    const PASSED_OVER: [(&str, &str); 6] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'"), ("`", "`")];
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        if let Some((open, close)) = PASSED_OVER.iter().find(|(open, _)| rest.starts_with(open)) {
            let mut inside = rest[open.len()..].chars();
            // A quote in a regular expression is never closed, and must not hide the lines after it.
            let is_on_one_line = matches!(*open, "'" | "\"");
            let ends =
                |rest: &str| rest.starts_with(close) || (is_on_one_line && rest.starts_with('\n'));
            while !ends(inside.as_str()) {
                match inside.next() {
                    Some('\\') if first != '/' => _ = inside.next(),
                    Some(_) => {}
                    None => return tokens,
                }
            }
            tokens.extend((is_on_one_line && inside.as_str().starts_with('\n')).then_some(";"));
            rest = &inside.as_str()[close.len()..];
        } else {
            let word = rest.find(|c| !in_word(c)).unwrap_or(rest.len());
            let token;
            (token, rest) = rest.split_at(word.max(first.len_utf8()));
            tokens.push(token);
        }
        rest = rest.trim_start();
    }
    tokens
}

//! Finds what a Java source must be called, and which of its classes starts the program.

use std::path::{Path, PathBuf};

use super::tokens::{in_word, tokens};

/// The file name that `javac` requires, and the name of the main class for `java`.
pub(super) fn names(text: &str) -> (String, String) {
    let tokens = tokens(text);
    let package: String = package(&tokens).flat_map(|part| [part, "."]).collect();
    let (mut public, mut mains) = (None, Vec::new());
    // For each open brace, the class that it belongs to, if it is the body of one.
    let mut open: Vec<Option<&str>> = Vec::new();
    // Where the declaration or statement in progress began.
    let mut start = 0;
    for (index, &token) in tokens.iter().enumerate() {
        let head = &tokens[start..index];
        match token {
            "{" => {
                let class = declared_class(head);
                if open.is_empty() && head.contains(&"public") {
                    public = public.or(class);
                }
                if head.windows(3).any(|words| words == ["void", "main", "("]) {
                    let classes: Vec<_> = open.iter().flatten().copied().collect();
                    let rank = (!head.contains(&"String"), !head.contains(&"static"));
                    mains.push((rank, classes.join("$")));
                }
                open.push(class);
            }
            "}" => _ = open.pop(),
            ";" => {}
            _ => continue,
        }
        start = index + 1;
    }
    let likeliest = mains
        .into_iter()
        .min_by_key(|(rank, class)| (*rank, class != "Main", Some(class.as_str()) != public));
    let class = likeliest.map(|(_, class)| class).filter(|class| !class.is_empty());
    let file = public.unwrap_or("Main");
    (format!("{file}.java"), format!("{package}{}", class.as_deref().unwrap_or(file)))
}

/// Where `javac` looks for a file of this text and name.
pub(super) fn place(text: &str, name: &Path) -> PathBuf {
    PathBuf::from_iter(package(&tokens(text))).join(name.file_name().unwrap_or_default())
}

fn package<'a>(tokens: &[&'a str]) -> impl Iterator<Item = &'a str> {
    let line = tokens.strip_prefix(&["package"]).unwrap_or_default().iter().copied();
    line.take_while(|&token| token != ";").filter(|token| token.starts_with(in_word))
}

pub(super) fn declared_class<'a>(head: &[&'a str]) -> Option<&'a str> {
    let declares = |pair: &&[&str]| {
        ["class", "interface", "enum", "record"].contains(&pair[0]) && pair[1].starts_with(in_word)
    };
    head.windows(2).find(declares).map(|pair| pair[1])
}

#[cfg(test)]
mod tests {
    use super::names;

    #[test]
    fn the_file_is_named_for_the_public_class_and_the_class_with_main_is_run() {
        let main = "public static void main(String[] args) throws Exception {}";
        for (text, file, class) in [
            ("class A { MAIN }", "Main.java", "A"),
            ("package a . b; class P {} public final class B { MAIN }", "B.java", "a.b.B"),
            ("public class A { } class B { MAIN }", "A.java", "B"),
            ("public class A { static class B<T> { MAIN } }", "A.java", "A$B"),
            ("public class A { static class B { } MAIN }", "A.java", "A"),
            ("class Old { MAIN } public class New { MAIN }", "New.java", "New"),
            ("class A { void main() {} } class B { MAIN }", "Main.java", "B"),
            ("// package x;\n/* public class X { */ public class 뱀 { MAIN }", "뱀.java", "뱀"),
            (r#"class A { char c = '}', q = '\''; String s = "\"}"; MAIN }"#, "Main.java", "A"),
            ("// C:\\\nclass A { MAIN }", "Main.java", "A"),
            ("@SuppressWarnings({\"a\"}) public class A { MAIN }", "A.java", "A"),
            ("} /* never closed", "Main.java", "Main"),
        ] {
            let found = names(&text.replace("MAIN", main));
            assert_eq!((found.0.as_str(), found.1.as_str()), (file, class), "{text}");
        }
    }
}

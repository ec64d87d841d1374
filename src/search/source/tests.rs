use super::Language::{self, C, Go, Java, JavaScript, Python, Rust, TypeScript};
use super::changes;

/// Each change as `OLD→NEW`.
fn all(language: Language, source: &str) -> String {
    let shown = |it: &super::Change| format!("{}→{}", &source[it.place.clone()], it.new);
    Vec::from_iter(changes(language, source.as_bytes()).iter().map(shown)).join(" | ")
}

#[test]
fn nothing_changes_in_a_comment_or_a_string() {
    for (language, noise) in [
        (Python, "# a < 1\n'''it's 1\n+ 2'''\n\"\\\" + 1\"\nf\"{d[\"1 + 1\"]} {{ 2\"\n"),
        (JavaScript, "// it's 1\n/* a < 1 */ let t = `${a + `1`} 2`, r = /[/'] + 1/;\n"),
        (Java, "String s = \"\"\"\n\" + 1\"\"\"; char c = '\"';\n"),
        (C, "#include <a/1.h>\nauto s = R\"x(\" + 1)\" )x\"; long n = 1'0;\n"),
        (Go, "var s = `\\` // 1\nvar c = '1'\n"),
        (
            Rust,
            "/* /* 1 */ + 2 */ #[cfg(a = 1)] const S: &'static str = r#\"\" + 1\"#; const C: char = '1';\n",
        ),
    ] {
        assert_eq!(all(language, &format!("{noise}a == b")), "==→!=", "{language:?}");
    }
}

#[test]
fn operators_change_only_between_values() {
    assert_eq!(all(Java, "Map<A, List<B>> m; boolean b = i<n;"), "<→<= | <→>=");
    assert_eq!(all(C, "int *p, q = -a->b * c;"), "*→+");
    assert_eq!(all(Rust, "fn f() -> Vec<u8> { g(|| t.0, a..b) }"), "..→..=");
    assert_eq!(all(TypeScript, "let f = (a: A) => !a.b && c!;"), "!→ | &&→||");
    assert_eq!(all(Python, "x = [a for a in b if a in c or 2]"), "in→not in | or→and | 2→3 | 2→1");
}

#[test]
fn whole_statements_are_dropped() {
    let python = "import a\nX = y\ndef f(\n  a=b,\n):\n  if a:\n    return\n  a.b(c,\n    d)\n";
    assert_eq!(all(Python, python), "return→pass | a.b(c,\n    d)→pass");
    let c = "void f() {\n  int a = b;\n  for (a = b; a; g()) {\n    g(a);\n  }\n  a = b;\n}\n";
    assert_eq!(all(C, c), "g(a);→; | a = b;→;");
    let go = "func f() {\n\ta := b\n\tif a {\n\t\tbreak\n\t}\n\ta.b = c\n}\n";
    assert_eq!(all(Go, go), "break→; | a.b = c→;");
    let script = "class A {\n  f() {\n    a\n      .b()\n    let c = { d: e }\n  }\n}\n";
    assert_eq!(all(JavaScript, script), "a\n      .b()→;");
}

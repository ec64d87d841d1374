//! The colours that the server gives, and those of the tree-sitter grammar.

use std::fs;

use serde_json::json;

use super::client::{Editor, items};
use crate::support::{Folder, have, project, run};

const TRICKY: &str = "game snake # 첫 줄
tags map, board # why
reading life2: number
symbols \".#\"
scenario \"🐍 # {\" { MAP # why
  { H # }
  input { 2 # }
  }
  do feed 1.5 # x
  at 2 expect map at (1,3) { # A }
  expect life2 == $n and heading == left
  examples {
    | n | m |
    | 1 | # | # }
  }
}
scenario “a # b” { size 4 }
";

struct Token {
    line: usize,
    /// In bytes.
    column: usize,
    text: String,
    kind: String,
}

fn tokens(text: &str) -> Vec<Token> {
    let mut editor = Editor::launch(Folder::new());
    let server = editor.initialize(json!({ "general": { "positionEncodings": ["utf-8"] } }));
    let legend = &server["semanticTokensProvider"]["legend"]["tokenTypes"];
    let data = items(&editor.about("semanticTokens/full", text)["data"]);
    let (lines, mut line, mut column) = (text.lines().collect::<Vec<_>>(), 0, 0);
    let token = |numbers: &[serde_json::Value]| {
        let [down, right, length, kind] =
            [0, 1, 2, 3].map(|at| numbers[at].as_u64().unwrap() as usize);
        (line, column) = (line + down, if down == 0 { column + right } else { right });
        let text = lines[line][column..column + length].to_owned();
        Token { line, column, text, kind: legend[kind].as_str().unwrap().to_owned() }
    };
    data.chunks(5).map(token).collect()
}

#[test]
fn each_word_has_the_colour_of_its_part() {
    let all = tokens(&format!("{TRICKY}scenario \"b\" {{\n  move (\n  mov left"));
    let of = |kind: &str| {
        let texts: Vec<_> = all.iter().filter(|it| it.kind == kind).map(|it| &*it.text).collect();
        texts.join("|")
    };
    assert_eq!(of("comment"), "# 첫 줄|# why|# why|# }|# x|# }");
    assert_eq!(of("string"), "\".#\"|\"🐍 # {\"|#|#|#|“a # b”|\"b\"");
    assert_eq!(of("number"), "2|1.5|2|1|3|1|4");
    assert_eq!(of("property"), "life2|life2|heading");
    assert_eq!([of("function"), of("parameter"), of("type")], ["feed", "$n", "snake|number"]);
    let keywords =
        "game|tags|reading|symbols|scenario|MAP|input|do|at|expect|map|at|expect|and|examples";
    assert_eq!(of("keyword"), format!("{keywords}|scenario|size|scenario|move"));
}

/// The server's colours come from the pest grammar.
#[test]
fn tree_sitter_reads_every_bundled_file_as_pest_does() {
    if !have(&["tree-sitter", "cc"]) {
        return;
    }
    let folder = Folder::new();
    for name in ["grammar.js", "highlights.scm"] {
        folder.write(name, fs::read(project(&format!("grammar/tree-sitter/{name}"))).unwrap());
    }
    let tree_sitter = |args: &[&str]| {
        let mut command = folder.command("tree-sitter");
        run(command.env("TREE_SITTER_LIBDIR", folder.path("lib")).args(args), "").exits(0).stdout
    };
    tree_sitter(&["generate", "--abi", "14", "--js-runtime", "native"]);

    let mut text = TRICKY.to_owned();
    for place in ["scenarios", "examples", "src"] {
        let all = ignore::Walk::new(project(place)).map(|entry| entry.unwrap().into_path());
        for path in all.filter(|path| path.extension().is_some_and(|it| it == "scn")) {
            text += &fs::read_to_string(path).unwrap();
        }
    }
    assert!(text.lines().count() > 1000);
    folder.write("all.scn", &text);
    tree_sitter(&["parse", "--quiet", "all.scn"]);

    // A capture is printed as `… - NAME, start: (LINE, COLUMN), end: …`.
    let printed = tree_sitter(&["query", "--captures", "highlights.scm", "all.scn"]);
    let captures = printed.lines().filter_map(|line| {
        let (name, rest) = line.split_once(" - ")?.1.split_once(", start: (")?;
        let (line, column) = rest.split_once(')')?.0.split_once(", ")?;
        Some(((line.parse::<usize>().ok()?, column.parse::<usize>().ok()?), name))
    });
    let mut captures: std::collections::BTreeMap<_, _> = captures.collect();
    for Token { line, column, text, kind } in tokens(&text) {
        let wanted = match &*kind {
            "keyword" | "comment" | "string" => Some(&*kind),
            "number" => Some("constant.numeric"),
            "parameter" => Some("variable.parameter"),
            _ => None,
        };
        let found = captures.remove(&(line, column)).filter(|&name| name != "constant");
        assert_eq!(found, wanted, "`{text}` in line {}", line + 1);
    }
    captures.retain(|_, name| *name != "constant");
    assert_eq!(captures.first_key_value(), None);
}

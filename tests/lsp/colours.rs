//! The colours that the server gives, and those of the tree-sitter grammar.

use serde_json::json;

use crate::client::{Editor, items};
use crate::support::Folder;

const TRICKY: &str = "game snake # 첫 줄
tags map, board # why
reading life2: number
symbols \".#\"
scenario \"🐍 # {\" { MAP # why
  { H # }
  input { 2 # }
  }
  do feed 1.5 # x
  at 2 expect map { # A }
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
    assert_eq!(of("number"), "2|1.5|2|1|4");
    assert_eq!(of("property"), "life2|life2|heading");
    assert_eq!([of("function"), of("parameter"), of("type")], ["feed", "$n", "snake|number"]);
    let keywords =
        "game|tags|reading|symbols|scenario|MAP|input|do|at|expect|map|expect|and|examples";
    assert_eq!(of("keyword"), format!("{keywords}|scenario|size|scenario|move"));
}

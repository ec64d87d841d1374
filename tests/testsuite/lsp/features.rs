//! What the server says of a text.

use std::fs;

use serde_json::{Value, json};

use super::client::{Editor, each, items};
use crate::support::{Folder, project};

/// `body` starts on line 4.
fn tiles(body: &str) -> String {
    format!("game 2048\nscenario \"a\" {{\n  board {{ 2 2 4 / . 8 . }}\n{body}")
}

/// `body` starts on line 4.
fn snake(body: &str) -> String {
    format!("game snake\nscenario \"a\" {{\n  map {{ H A . . # }}\n{body}")
}

const TABLE: &str = "game 2048
scenario \"$row\" {
  board { $row }
  move left
  expect score == $points
  examples {
    | row | points |
    | 2 2 | 4      |
    | 4 4 | 9      |
    | 8 8 | _      |
  }
}
";

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_marks(editor: &mut Editor, text: &str, expected: &[&str]) {
    let marks = editor.marks(text);
    let fits = |(mark, wanted): (&String, &&str)| {
        let (line, words) = wanted.split_once(' ').unwrap();
        mark.starts_with(line) && squeezed(mark).contains(words)
    };
    assert!(
        marks.len() == expected.len() && marks.iter().zip(expected).all(fits),
        "{text}\n{marks:#?}"
    );
}

#[test]
fn failures_are_marked_with_expected_and_actual() {
    let editor = &mut Editor::start();
    let text = tiles("move left\nexpect board { 4 . 4 / 8 . . }\nmove left\nexpect score == 5\n}");
    let boards = "5: expected actual 1 2 3 1 2 3 1 4 [.][4] 4 [4][.]";
    assert_marks(editor, &text, &[boards, "7: `score` is 12, expected 5"]);
    assert_marks(editor, TABLE, &["9: line 5: `score` is 8, expected 9", "10: `score` is 16"]);
    assert_marks(editor, &snake("tick 9\nexpect over\n}"), &["4: wall"]);
    assert_marks(editor, &snake("eventually length == 3\nrun\n}"), &["4: still false"]);
    assert_marks(
        editor,
        &format!("never moved\n{}", tiles("move left\n}")),
        &["3: line 1: `moved`"],
    );
    assert_marks(editor, &tiles("xfail \"x\"\nexpect over\n}"), &[]);
    assert_marks(editor, &tiles("xfail \"x\"\nexpect not over\n}"), &["4: out of date"]);
    assert_marks(editor, &tiles("skip \"x\"\nexpect over\n}"), &[]);
}

#[test]
fn a_half_typed_line_silences_only_what_it_could_change() {
    let editor = &mut Editor::start();
    let (wrong, other) =
        ("expect max == 1", "\nscenario \"b\" { board { 2 }\nexpect over == false }");
    for (body, expected) in [
        (format!("expect sc\n{wrong}\n}}"), &["4: unknown", "5: `max` is 8"][..]),
        (format!("exp\n{wrong}\n}}"), &["4: unknown", "5: `max` is 8"]),
        (
            format!("{wrong}\nmove lef\nexpect moved\n}}"),
            &["4: `max` is 8", "5: did you mean `left`?"],
        ),
        ("eventually moved\nexpect max == 8\nmove\n}".into(), &["6: expected"]),
        ("repeat 2 {\nmove up\nexpect time < 2\nmov\n}\n}".into(), &["7: unknown"]),
        ("score\nalways score == 4\n}".into(), &["4: expected"]),
        (
            format!("{wrong}\nexpect scoer == 0"),
            &["2: never closed", "4: is 8", "5: mean `score`?"],
        ),
        ("move lft\nexpect moved".into(), &["2: never closed", "4: did you mean `left`?"]),
        (format!("{wrong}\nexpect board {{\nmove left\n}}"), &["4: is 8", "5: never closed"]),
    ] {
        let text = tiles(&body) + other;
        let last = format!("{}: `over` is true", text.lines().count());
        assert_marks(editor, &text, &[expected, &[&*last]].concat());
    }
    let header = format!("always scoer > 0\n{}", tiles("expect max == 1\n}"));
    assert_marks(editor, &header, &["1: did you mean", "5: `max` is 8"]);
    for row in ["| 8 8", "| 8 8 |", "| 8 8 | |", "| 8 7 | 1 |"] {
        assert_marks(editor, &TABLE.replace("| 8 8 | _      |", row), &["9: expected 9", "10: "]);
    }
}

#[test]
fn the_bundled_scenarios_have_no_errors_and_no_failures() {
    let mut editor = Editor::start();
    for game in ["2048", "snake"] {
        for entry in fs::read_dir(project(&format!("scenarios/{game}"))).unwrap() {
            editor.write(&fs::read_to_string(entry.unwrap().path()).unwrap());
            let errors: Vec<_> =
                editor.diagnostics().into_iter().filter(|it| it["severity"] == 1).collect();
            assert_eq!(errors, [] as [Value; 0]);
        }
    }
}

#[test]
fn hover_shows_the_game_at_that_line() {
    let mut editor = Editor::start();
    let on_row = TABLE.replace("| 4 4", "| 4‸ 4");
    for (text, expected) in [
        (tiles("move ‸left\nmove left\nexpect over\n}"), "1 2 2 4 4 4 . 2 . 8 . 8 . . score 4,"),
        (tiles("move LL\nexpect ‸ over\nmove right\n}"), "1 8 . . 2 8 . . score 12,"),
        (tiles("expect over\nmove ‸left\n}"), "tick 1, after `move left` (line 5)"),
        (tiles("move left\n‸\nmove left"), "score 4,"),
        (tiles("move left\nexpect sc‸"), "score 4,"),
        (tiles("move lef\nexpect ‸ over\n}"), "played without line 4"),
        (tiles("move left\nexpect board {\n4 4‸ 4\n8 . .\n}\n}"), "1 4 4 [4] 4 4 [.]"),
        (tiles("skip \"x\"\nmove ‸left\nexpect over\n}"), "score 4,"),
        (tiles("always ‸ score < 4\nmove LL\n}"), "tick 1,"),
        (snake("eventually ‸ length == 2\nrun\n}"), "tick 1,"),
        (snake("repeat 2 {\ntick ‸\n}\nexpect alive\n}"), "tick 2,"),
        (snake("repeat 2 {\ntick ‸\n}\nexpect alive\n}"), "1 > H . . # . > H . #"),
        (tiles("repeat 2 {\nmove ‸RL\n}\nexpect over\n}"), "1 8 . . 8 . . 2 8 . . 8 . ."),
        (snake("run ‸\nexpect over\n}"), "1 H A . . # . . > H # length 2,"),
        (snake("tick 9\nexpect ‸ over\n}"), "line 4 fails:"),
        (on_row.clone(), "line 5 fails: `score` is 8, expected 9"),
        (on_row, "1 4 4 8 . score 8,"),
        (TABLE.replace("move left", "move ‸left"), "with the row on line 8"),
        (TABLE.replace("examples", "exam‸ples"), "Holds a table."),
        (tiles("expect board a‸t (1,2) { 2 }\n}"), "`at`: Names a cell"),
        (tiles("a‸t 0 expect over\n}"), "`at`: Tries an `expect`"),
        (tiles("expect ref‸used move up\n}"), "`refused`: Checks"),
        (tiles("always pr‸ev(max) > 0\n}"), "`prev`: Gives"),
        (tiles("sco‸re 4\nexpect over\n}"), "`score`: Sets the score"),
        (tiles("expect SCO‸RE == 4\n}"), "`score` is a number."),
        (snake("expect ‸over\n}"), "Whether it has died."),
    ] {
        let hover = editor.about("hover", &text);
        let shown = hover["contents"]["value"].as_str().unwrap_or_default();
        assert!(squeezed(shown).contains(expected), "{text}\n{shown}");
    }
    let known = editor.about("hover", &tiles("xfail \"x\"\nexpect ‸ over\n}")).to_string();
    assert!(known.contains("this check fails: `over` is false"), "{known}");
    assert_eq!(editor.about("hover", "# a mo‸ve\n"), Value::Null);
}

#[test]
fn the_hover_on_the_page_is_a_real_one() {
    let text = tiles("\nmove ‸left\nexpect moved\n}");
    let hover = Editor::start().about("hover", &text);
    let shown = hover["contents"]["value"].as_str().unwrap();
    assert!(
        fs::read_to_string(project("docs/guides/editors.md")).unwrap().contains(shown),
        "{shown}"
    );
}

#[test]
fn completion_fits_the_place_and_the_game() {
    let mut editor = Editor::start();
    let open_picture = TABLE.replace("expect score == $points", "expect board { $‸");
    for (text, offered, withheld) in [
        ("‸".to_owned(), "game tags rule always never scenario", "move board eventually"),
        ("game ‸".into(), "2048 snake", "move"),
        (tiles("‸"), "move score expect always examples", "tick map scenario turn"),
        (tiles("move up\nex‸\n}"), "expect place repeat", "score tags board"),
        (tiles("repeat 2 { ‸"), "move expect", "always examples"),
        (tiles("repeat 2 { move up }\n‸"), "always", "board"),
        (tiles("}\n‸"), "scenario", "move game"),
        (tiles("expect ‸"), "score best board not", "length map and left"),
        (tiles("expect score ‸"), "and or", "score"),
        (tiles("expect score > 1 and (m‸"), "max moved", "board"),
        (tiles("always score >= prev(‸"), "score", "not"),
        (tiles("expect board {\n4 4\nmo‸"), "move", "tick"),
        (snake("‸"), "tick turn run apples", "board score"),
        (snake("expect death == ‸"), "none wall self", "left true length"),
        (snake("run until ‸"), "length alive", "score map"),
        (snake("at 2 expect ‸"), "map body head", "board"),
        (snake("rule tail-‸"), "tail-follow wrap", "win"),
        (snake("turn ‸"), "left right", "up"),
        ("scenario \"}\" { game snake # }\n‸".into(), "size", "board scenario"),
        (TABLE.replace("$points", "$p‸"), "$row $points", "score"),
        (TABLE.replace("4      |", "4 | # }").replace("  }\n}", "}\n‸"), "expect", "scenario"),
        (tiles("place 2 ‸"), "at", "expect"),
        (snake("run ‸"), "until", "at"),
        (TABLE.replace("\"$row\"", "\"$‸\""), "$row", "move"),
        (open_picture, "$row $points", "move"),
    ] {
        let labels = each(&editor.about("completion", &text), "label");
        let has = |word| labels.iter().any(|label| label == word);
        assert!(offered.split(' ').all(has) && !withheld.split(' ').any(has), "{text}\n{labels:?}");
    }
    for quiet in
        [tiles("# mo‸"), tiles("skip \"mo‸"), snake("expect map {\nHA‸"), TABLE.replace("9", "‸")]
    {
        assert_eq!(editor.about("completion", &quiet), json!([]), "{quiet}");
    }
    let offers = editor.about("completion", &TABLE.replace("$points", "$p‸oi"));
    assert_eq!(editor.edited(&json!([offers[1]["textEdit"]])), TABLE);
}

/// The checker has the last word on where a statement may stand, and in which game.
#[test]
fn a_keyword_is_offered_just_where_the_checker_takes_it() {
    let mut editor = Editor::start();
    let mut all = items(&editor.about("completion", "scenario \"a\" {\n‸"));
    assert!(all.len() >= 27);
    all.retain(|keyword| keyword["label"] != "examples");
    for game in ["2048", "snake"] {
        for place in [
            "‸",
            "scenario \"a\" {\n‸\n}",
            "scenario \"a\" {\nmove up\n‸\n}",
            "scenario \"a\" {\nrepeat 2 {\n‸\n}\n}",
        ] {
            let text = format!("game {game}\n{place}");
            let offered = each(&editor.about("completion", &text), "label");
            for keyword in &all {
                let (word, example) =
                    (keyword["label"].as_str().unwrap(), keyword["detail"].as_str().unwrap());
                let close = if example.ends_with('{') { "}" } else { "" };
                let marks = editor.marks(&text.replace('‸', &format!("{example}{close}")));
                let refusals = ["belongs to", "can't stand", "must come"];
                let refused = refusals
                    .iter()
                    .any(|why| marks.concat().contains(&format!(": `{word}` {why}")));
                assert_eq!(
                    offered.iter().any(|it| it == word),
                    !refused,
                    "{word} in {text}\n{marks:?}"
                );
            }
        }
    }
}

#[test]
fn quick_fixes_make_the_edit_that_they_name() {
    let mut editor = Editor::start();
    let two = tiles("move left\nexpect ‸score == _\nexpect max == 1\n}");
    for (text, title, old, new) in [
        (two.clone(), "Fill in the blank: `4`", "_", "4"),
        (
            two,
            "Accept all 2 actual values in this scenario",
            "_\nexpect max == 1",
            "4\nexpect max == 8",
        ),
        (tiles("‸expect max == 1\nexpect sc"), "Accept the actual value: `8`", "== 1", "== 8"),
        (tiles("expect scoer == 0‸\n}"), "Change to `score`", "scoer", "score"),
        (snake("tick\nexpect body _‸\n}"), "Fill in the blank: `(1,2) (1,1)`", "_", "(1,2) (1,1)"),
        (TABLE.replace("| 4 4", "|‸ 4 4"), "Accept the actual value: `8`", "9", "8"),
    ] {
        let actions = items(&editor.about("codeAction", &text));
        let action = actions
            .iter()
            .find(|it| it["title"] == title)
            .unwrap_or_else(|| panic!("{actions:#?}"));
        assert_eq!(
            editor.edited(&action["edit"]["changes"][&editor.uri]),
            editor.text.replace(old, new)
        );
    }
    // The actual value is not known while a step above is half-typed.
    assert_eq!(editor.about("codeAction", &tiles("move lef\n‸expect score == _\n}")), json!([]));

    let mut editor = Editor::launch(Folder::new());
    let fixes = json!({ "codeActionLiteralSupport": {}, "disabledSupport": true });
    editor.initialize(json!({ "textDocument": { "codeAction": fixes } }));
    let actions = editor.about("codeAction", &tiles("‸always max == 1\n}"));
    assert_eq!(actions[0]["disabled"]["reason"], "`always` states a rule, not a value");
}

#[test]
fn formatting_is_that_of_scn_fmt() {
    let mut editor = Editor::start();
    let text = tiles("MOVE   left\nexpect score==4 }").replace('\n', "\r\n");
    editor.folder.write("a.scn", &text);
    editor.folder.scn(&["fmt", "a.scn"]).exits(0);
    let (edits, tidy) = (editor.about("formatting", &text), editor.folder.read("a.scn"));
    assert_ne!(text, tidy);
    assert_eq!(editor.edited(&edits), tidy);
    assert_eq!(editor.about("formatting", &tidy), json!([]));
    assert_eq!(editor.about("formatting", &tiles("expect  sc\n}")), Value::Null);
}

#[test]
fn the_outline_has_every_scenario_and_row() {
    let text = format!("{TABLE}scenario \"open\" {{\nscenario \"\" {{\n}}\nscenario\n");
    let outline = Editor::start().about("documentSymbol", &text);
    assert_eq!(each(&outline, "name"), ["$row", "open", "(no name)", "(no name)"]);
    assert_eq!(each(&outline[0]["children"], "name"), ["2 2", "4 4", "8 8"]);
    assert_eq!(outline[0]["range"]["end"], json!({ "line": 11, "character": 1 }));
}

/// Each start of a sound file, as if it were typed from the top.
#[test]
fn every_keystroke_gets_its_answers_and_no_false_failure() {
    let mut editor = Editor::start();
    let body =
        "apples (1,3) # 사과\nalways alive\nrepeat 2 {\ntick\n}\nexpect map { > > H . # }\n}\n";
    let text =
        snake(body) + "scenario “🐍 $n” {\nsize $n\nrun\nexpect over\nexamples {\n| n |\n| 2 |\n}}";
    for (end, _) in text.char_indices() {
        let position = editor.write(&text[..end]);
        for method in ["hover", "completion", "codeAction", "documentSymbol", "formatting"] {
            let answer = editor.ask(&format!("textDocument/{method}"), editor.at(&position));
            assert!(answer.is_ok(), "{method} at the end of\n{}", &text[..end]);
        }
        let said = each(&json!(editor.diagnostics()), "message").concat();
        assert!(
            !said.contains("at tick") && !said.contains("panicked"),
            "{}\n{said}",
            &text[..end]
        );
    }
}

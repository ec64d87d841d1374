//! The server marks and mends a check only if `scn run` is sure to find the same.

use serde_json::json;

use super::client::{Editor, each};

/// It holds only under `rule wrap`.
const WRAPS: &str = "scenario \"a\" {\nmap { . > H }\ntick\n‸expect head == (1,1) and alive\n}\n";

fn in_project(settings: &str) -> Editor {
    let mut editor = Editor::start();
    editor.folder.write("scn.toml", settings);
    editor.folder.write("deep/a.scn", "");
    editor.name("deep/a.scn");
    // Some editors write the address without its empty host.
    editor.uri = editor.uri.replacen("//", "", 1);
    editor
}

/// No mark and no fix at the cursor's line.
#[track_caller]
fn assert_no_advice(editor: &mut Editor, text: &str) {
    assert_eq!(editor.about("codeAction", text), json!([]), "{text}");
    let line = format!("{}: ", text.split('‸').next().unwrap().matches('\n').count() + 1);
    let marks = editor.marks(text);
    assert!(!marks.iter().any(|mark| mark.starts_with(&line)), "{text}\n{marks:?}");
}

#[test]
fn no_start_of_a_line_turns_a_right_check_red() {
    let editor = &mut in_project("");
    editor.folder.write("deep/wrap.scn", "rule wrap\n");
    let reads = "scenario \"a\" {\nmap { H }\n‸expect heads == 1\n}";
    for (line, text) in [
        ("rule wrap", format!("game snake\nLINE\n{WRAPS}")),
        ("use \"wrap.scn\"", format!("game snake\nLINE\n{WRAPS}")),
        ("tick", format!("game snake\nrule wrap\n{}", WRAPS.replace("tick", "LINE"))),
        (
            "apples (1,2)",
            "game snake\nscenario \"a\" {\nsize 3\nLINE\n‸expect apples == 1\n}".into(),
        ),
        ("reading heads: number", format!("game snake\nLINE\n{reads}")),
    ] {
        for end in 1..=line.len() {
            assert_no_advice(editor, &text.replace("LINE", &line[..end]));
        }
    }
    for line in ["rul wrap", "rule wra"] {
        editor.folder.write("deep/wrap.scn", line);
        let text = format!("game snake\nuse \"wrap.scn\"\n{WRAPS}");
        assert_no_advice(editor, &text);
        let hover = editor.about("hover", &text).to_string();
        assert!(hover.contains("not played here: line 1 of deep/wrap.scn has an error"), "{hover}");
    }
}

#[test]
fn a_scenario_is_played_under_the_rules_of_the_settings() {
    let text = format!("game snake\n{WRAPS}");
    assert_eq!(in_project("").marks(&text).len(), 1);
    let editor = &mut in_project("[plays.snake]\nrules = [\"wrap\"]\n");
    assert_no_advice(editor, &text);
    let wrong = text.replace("(1,1)", "(1,2)");
    assert_eq!(editor.marks(&wrong).len(), 1);
    assert_eq!(
        each(&editor.about("codeAction", &wrong), "title"),
        ["Accept the actual value: `(1,1)`"]
    );
}

#[test]
fn a_scenario_for_the_users_engine_is_not_judged_and_nothing_is_started() {
    let (editor, text) =
        (&mut in_project("engine = \"touch started\"\n"), format!("game snake\n{WRAPS}"));
    assert_no_advice(editor, &text);
    assert!(editor.about("hover", &text).to_string().contains("on the built-in engine"));
    assert!(editor.marks(&text.replace("alive", "alve"))[0].contains("did you mean `alive`?"));
    assert!(!editor.folder.path("started").exists());

    assert_no_advice(editor, &text);
    editor.folder.write("scn.toml", "");
    editor.published.clear();
    editor.tell("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    assert_eq!(editor.diagnostics().len(), 1);
}

#[test]
fn settings_that_cannot_be_read_stop_all_play_and_say_so() {
    let marks = in_project("\nengine = \n").marks(&format!("game snake\n{WRAPS}"));
    assert!(marks.len() == 1 && marks[0].contains("scn.toml:2: "), "{marks:?}");
}

#[test]
fn spawns_are_those_of_scn_run() {
    let text = "game 2048\nrule spawn\nscenario \"a\" {\nboard { 2 . . . / . . . . / . . . . / . . . . }\nmove RDLURD\n‸expect board { _ }\n}\n";
    let mut editor = in_project("");
    let fixes = editor.about("codeAction", text);
    editor.folder.write("deep/a.scn", editor.edited(&fixes[0]["edit"]["changes"][&editor.uri]));
    editor.folder.scn(&["run"]).exits(0).says("1 passed");

    let right = editor.folder.read("deep/a.scn").replace("expect", "‸expect");
    assert_no_advice(&mut editor, &right.replace("move", "expect sc\nmove"));
    assert_no_advice(&mut editor, &right.replace("\"a\"", "\"a"));
}

#[test]
fn the_seed_of_the_settings_counts() {
    let text = "game 2048\nscenario \"a\" {\nboard new\n‸expect board { _ }\n}\n";
    let mut editor = in_project("seed = 5\n");
    let fixes = editor.about("codeAction", text);
    editor.folder.write("deep/a.scn", editor.edited(&fixes[0]["edit"]["changes"][&editor.uri]));
    editor.folder.scn(&["run"]).exits(0).says("seed 5");
}

#[test]
fn a_hover_says_what_it_has_not_played() {
    for (settings, lines, said) in [
        ("", "cases 7\nboard random 4\n‸play 2\nexpect tiles > 0", "the first of 7 cases"),
        ("", "symmetric\nboard { 2 }\n‸expect over", "the first of 8 orientations"),
        ("", "xfail \"a\"\nboard { 2 }\n‸expect max == 4", "fails: `max` is 2, expected 4"),
        ("engine = \"none\"", "board { 2 }\n‸expect lives == 1", "only `scn run` starts"),
    ] {
        let text = format!("game 2048\nreading lives: number\nscenario \"a\" {{\n{lines}\n}}\n");
        let hover = in_project(settings).about("hover", &text).to_string();
        assert!(hover.contains(said), "{hover}");
    }
}

#[test]
fn an_unfinished_word_is_not_changed_to_another() {
    let editor = &mut in_project("");
    let mut fixes = |text: &str| each(&editor.about("codeAction", text), "title");
    assert_eq!(fixes("game snake\nrul‸ wrap\n"), ["Change to `rule`"]);
    let text = "game 2048\nreading pushes: number\nscenario \"a\" {\nboard { 2 }\nexpect pu‸\n}\n";
    assert_eq!(fixes(text), [""; 0]);
}

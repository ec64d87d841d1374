//! Documents that use other files.

use serde_json::json;

use super::client::{Editor, items};

const TEAM: &str =
    "game 2048\n\nsetup merged {\n  board { 2 2 }\n  move left\n  expect score == 4\n}\n";
const MAIN: &str =
    "use \"our team.scn\"\nscenario \"a\" {\n  given merged\n  move right\n  expect moved\n}\n";

fn beside(team: &str) -> Editor {
    let mut editor = Editor::start();
    editor.folder.write("our team.scn", team);
    editor.name("main.scn");
    editor
}

#[test]
fn what_is_wrong_in_a_used_file_is_marked_where_it_comes_in() {
    for (right, wrong, mark) in [
        ("== 4", "== 8", "3: line 6 of our team.scn: `score` is 4, expected 8"),
        ("score", "scor", "3: our team.scn:6: "),
        ("expect", "expcet", "1: our team.scn:6: unknown statement"),
    ] {
        let mut editor = beside(&TEAM.replace(right, wrong));
        let marks = editor.marks(MAIN);
        assert!(marks.len() == 1 && marks[0].starts_with(mark), "{marks:?}");
        let place = &editor.diagnostics()[0]["relatedInformation"][0]["location"];
        assert_eq!(place["uri"], editor.uri.replace("main.scn", "our%20team.scn"));
        assert!(editor.uri.starts_with("file:///"));
        assert_eq!(place["range"]["start"]["line"], 5);
        for at in (0..MAIN.len()).step_by(6) {
            let marked = format!("{}‸{}", &MAIN[..at], &MAIN[at..]);
            editor.about("hover", &marked);
            let actions = items(&editor.about("codeAction", &marked));
            assert!(actions.is_empty(), "a shared line is not to be rewritten: {actions:?}");
        }
    }
}

#[test]
fn hover_on_a_given_shows_the_game_after_its_steps() {
    let hover = beside(TEAM).about("hover", &MAIN.replace("merged", "mer‸ged"));
    let text = hover["contents"]["value"].as_str().unwrap();
    assert!(text.contains("tick 1, after `move left` (line 5 of our team.scn)"), "{text}");
}

#[test]
fn saving_a_used_file_checks_its_users_again() {
    let mut editor = beside(&TEAM.replace("== 4", "== 8"));
    assert_eq!(editor.marks(MAIN).len(), 1);
    editor.folder.write("our team.scn", TEAM);
    let uri = editor.uri.replace("main.scn", "our%20team.scn");
    let document = json!({ "uri": uri, "languageId": "scn", "version": 7, "text": TEAM });
    editor.tell("textDocument/didOpen", json!({ "textDocument": document }));
    editor.published.clear();
    editor.tell("textDocument/didSave", json!({ "textDocument": { "uri": uri } }));
    assert!(editor.diagnostics().is_empty());
}

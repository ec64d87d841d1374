//! How the server behaves toward an editor.

use lsp_server::Message;
use serde_json::{Value, json};

use super::client::{Editor, each};
use crate::support::Folder;

const WRONG: &str = "game 2048\nscenario \"a\" { board { 2 }\nexpect max == 4 }\n";

/// Scenarios that never end.
fn endless(count: usize) -> String {
    // With these, no build is quick enough to reach the limit of ticks before that of time.
    let watches = "always time >= eaten\n".repeat(10);
    let one = |n| format!("scenario \"{n}\" {{ game snake\nsize 3\nrule wrap\nrun\n{watches}}}\n");
    (0..count).map(one).collect()
}

#[test]
fn columns_are_counted_in_the_encoding_that_the_client_asks_for() {
    // Before `gmae` stand 14 ASCII characters, two Korean letters and an emoji.
    let text = "# 첫 줄\r\n\rscenario \"한글🐍\" { gmae 2048 }";
    for (offered, chosen, column) in [
        (json!(null), "utf-16", 14 + 2 + 2),
        (json!(["utf-8", "utf-16"]), "utf-8", 14 + 6 + 4),
        (json!(["ebcdic", "utf-32"]), "utf-32", 14 + 2 + 1),
    ] {
        let mut editor = Editor::launch(Folder::new());
        let server = editor.initialize(json!({ "general": { "positionEncodings": offered } }));
        assert_eq!(server["positionEncoding"], chosen);
        editor.write(text);
        let at = |character| json!({ "line": 2, "character": character });
        let word = json!({ "start": at(column), "end": at(column + 4) });
        assert_eq!(editor.diagnostics()[0]["range"], word);
        for inside in [column, column + 4] {
            let offers = editor.ask("textDocument/completion", editor.at(&at(inside))).unwrap();
            assert_eq!(offers[0]["textEdit"]["range"], word);
        }
        for anywhere in (0..40).map(at).chain([json!({ "line": 99, "character": 99 })]) {
            editor.ask("textDocument/hover", editor.at(&anywhere)).unwrap();
        }
    }
}

#[test]
fn a_request_out_of_place_gets_the_protocols_error() {
    let mut editor = Editor::launch(Folder::new());
    assert_eq!(editor.ask("textDocument/hover", json!({})), Err(-32002));
    editor.initialize(json!({}));
    assert_eq!(editor.ask("textDocument/rename", json!({})), Err(-32601));
    assert_eq!(editor.ask("no/such", Value::Null), Err(-32601));
    assert_eq!(editor.ask("textDocument/hover", json!([1])), Err(-32602));
    editor.tell("$/noSuchNote", json!({}));
    let unopened = editor.at(&json!({ "line": 0, "character": 0 }));
    assert_eq!(editor.ask("textDocument/hover", unopened.clone()), Ok(Value::Null));
    assert_eq!(editor.ask("shutdown", Value::Null), Ok(Value::Null));
    assert_eq!(editor.ask("textDocument/hover", unopened), Err(-32600));
    assert_eq!(editor.exit(), Some(0));
    assert_eq!(Editor::start().exit(), Some(1));
}

#[test]
fn after_an_unreadable_edit_the_old_text_is_not_formatted() {
    let mut editor = Editor::start();
    let position = editor.write(WRONG);
    editor.send_bytes(b"Content-Length: 3\r\n\r\n\"\xff\"");
    assert_eq!(editor.ask("textDocument/formatting", editor.at(&position)), Ok(Value::Null));
    assert_eq!(editor.marks(WRONG).len(), 1);
}

#[test]
fn an_empty_edit_or_a_bad_message_about_another_file_changes_nothing() {
    let mut editor = Editor::start();
    let position = editor.write(WRONG);
    let own = json!({ "uri": editor.uri, "version": 1 });
    editor.tell("textDocument/didChange", json!({ "textDocument": own, "contentChanges": [] }));
    editor.tell("textDocument/didOpen", json!({ "textDocument": { "uri": "untitled:b" } }));
    let half_a_pair = r#"{"jsonrpc":"2.0","method":"textDocument/didChange","params":{
        "contentChanges":[{"text":"\ud83d"}],"textDocument":{"uri":"untitled:b","version":2}}}"#;
    editor.send_bytes(
        format!("Content-Length: {}\r\n\r\n{half_a_pair}", half_a_pair.len()).as_bytes(),
    );
    assert!(editor.ask("textDocument/formatting", editor.at(&position)).unwrap().is_array());
}

#[test]
fn a_plain_client_gets_the_plain_forms() {
    let mut editor = Editor::launch(Folder::new());
    let hover = json!({ "hover": { "contentFormat": ["markdown"] } });
    editor.initialize(json!({ "workspace": { "applyEdit": true }, "textDocument": hover }));
    assert!(editor.about("completion", "‸")[0]["documentation"].is_string());

    let table = "game 2048\nscenario \"$n\" { board { $n }\nexpect over\nexamples {\n|n|\n|2|\n}}";
    let symbols = editor.about("documentSymbol", table);
    assert_eq!(each(&symbols, "name"), ["$n", "2"]);
    assert_eq!(symbols[1]["containerName"], "$n");
    assert_eq!(symbols[1]["location"]["range"]["start"]["line"], 5);

    let command = editor.about("codeAction", &WRONG.replace("max", "‸max"))[0].clone();
    editor.request("workspace/executeCommand", command);
    let asked = loop {
        if let Message::Request(request) = editor.receive() {
            break request;
        }
    };
    assert_eq!(asked.method, "workspace/applyEdit");
    let edits = &asked.params["edit"]["changes"][&editor.uri];
    assert_eq!(editor.edited(edits), WRONG.replace("== 4", "== 2"));
}

#[test]
fn closing_a_file_takes_its_marks_away() {
    let mut editor = Editor::start();
    assert_eq!(editor.marks(WRONG).len(), 1);
    editor.tell("textDocument/didClose", json!({ "textDocument": { "uri": editor.uri } }));
    editor.receive();
    assert_eq!(editor.published[1], json!({ "uri": editor.uri, "diagnostics": [] }));
}

#[test]
fn an_endless_game_is_stopped_with_a_note_and_no_error() {
    let mut editor = Editor::start();
    let hover = editor.about("hover", &endless(1).replace("run", "run ‸"));
    assert!(hover["contents"]["value"].as_str().unwrap().contains("lack of time"), "{hover}");
    let notes = editor.diagnostics();
    assert_eq!((notes.len(), &notes[0]["severity"]), (1, &json!(3)), "{notes:?}");
    let marks = editor.marks(&endless(3000)).concat();
    assert!(marks.contains("not played here"), "{marks}");
}

#[test]
fn outdated_and_cancelled_work_is_dropped() {
    let mut editor = Editor::start();
    editor.write(&endless(1000));
    // While these keep the server busy, the last request and its cancellation wait together.
    let run = editor.at(&json!({ "line": 3, "character": 0 }));
    let ids = [(); 5].map(|()| editor.request("textDocument/hover", run.clone()));
    editor.tell("$/cancelRequest", json!({ "id": ids[4] }));
    assert_eq!(editor.answer(ids[4]), Err(-32800));

    editor.write(&endless(1001));
    assert_eq!(editor.marks(WRONG).len(), 1);
    assert!(editor.published.iter().all(|news| news["version"] != 2));
}

#[test]
fn a_flood_of_problems_is_counted() {
    let marks = Editor::start().marks(&"nonsense\n".repeat(700));
    assert_eq!(marks.len(), 501);
    assert!(marks.concat().contains("200 more problems"));
}

#[test]
fn inputs_are_read_beside_the_file() {
    let folder = Folder::with(&[("한 글/case.in", "2\n2 2\n0 0\n")]);
    let mut editor = Editor::launch(folder);
    editor.initialize(json!({}));
    editor.name("한 글/a.scn");
    assert!(editor.uri.ends_with("/%ED%95%9C%20%EA%B8%80/a.scn"));
    let marks = editor.marks("game 2048\nscenario \"a\" {\ninput \"case.in\"\nexpect sum == 5\n}");
    assert!(marks[0].starts_with("4: `sum` is 4"), "{marks:?}");
}

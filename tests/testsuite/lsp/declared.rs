//! Names that a header declares, here or in a used file.

use serde_json::{Value, json};

use super::client::{Editor, each};

const TEAM: &str = "game sokoban
symbols \".#@$\"
reading pushes: number
reading player: cell
reading stuck: bool
action move(direction)
action throw(cell, direction)
setup one-box {
  map { @ $ . }
}
";

fn editor() -> Editor {
    let mut editor = Editor::start();
    editor.folder.write("shared/our team.scn", TEAM);
    editor.folder.write("shared/notes.txt", "");
    editor.name("main.scn");
    editor
}

fn scenario(body: &str) -> String {
    format!("use \"shared/our team.scn\"\naction undo\nscenario \"a\" {{\n{body}")
}

#[test]
fn declared_names_are_offered_where_they_fit() {
    let mut editor = editor();
    for (text, expected) in [
        (scenario("do ‸"), "undo move throw"),
        (scenario("expect refused \"no\" do u‸"), "undo move throw"),
        (scenario("expect refused ‸"), "do move"),
        (scenario("do throw ‸"), "player"),
        (scenario("do throw (1,2) ‸"), "up down left right"),
        (scenario("do undo ‸"), ""),
        (scenario("set ‸"), "pushes player stuck"),
        (scenario("set stuck ‸"), "true false"),
        (scenario("expect symbol(‸"), "player"),
        (scenario("given one-‸"), "one-box"),
        ("reading a: ‸".into(), "number decimal bool text cell direction list of set of"),
        ("action ‸".into(), ""),
        ("symbols ‸".into(), "numbers words"),
        (
            format!("layer fog: words\nlayer gold: numbers\n{}", scenario("map ‸")),
            "fog at new random",
        ),
        (format!("option lives: bool\n{}", scenario("set ‸")), "lives pushes player stuck"),
        (format!("option lives: bool\n{}", scenario("set lives ‸")), "true false"),
        (scenario("symmetric ‸"), "left-right rotations up-down"),
        ("use \"‸".into(), "shared/"),
        ("use \"shared/our t‸\"".into(), "our team.scn"),
    ] {
        let sorted = |words: &str| {
            let mut words: Vec<_> = words.split_whitespace().map(str::to_owned).collect();
            words.sort();
            words
        };
        let labels = each(&editor.about("completion", &text), "label");
        assert_eq!(sorted(&labels.join(" ")), sorted(expected), "{text}");
    }
    for (body, offered, withheld) in [
        ("‸", "map move do given", "board tick"),
        ("expect ‸", "pushes count map refused", "score"),
    ] {
        let labels = each(&editor.about("completion", &scenario(body)), "label");
        let has = |word| labels.iter().any(|label| label == word);
        assert!(offered.split(' ').all(has) && !withheld.split(' ').any(has), "{labels:?}");
    }
    for (typed, done) in [
        (scenario("given one-b‸x"), scenario("given one-box")),
        ("use \"shared/our t‸\"".into(), "use \"shared/our team.scn\"".into()),
    ] {
        let offers = editor.about("completion", &typed);
        assert_eq!(editor.edited(&json!([offers[0]["textEdit"]])), done);
    }
}

#[test]
fn a_name_leads_to_its_declaration_and_shows_it() {
    let (mut editor, team) = (editor(), "/shared/our%20team.scn");
    for (text, file, line, column, shown) in [
        (scenario("expect pus‸hes == 1"), team, 2, 8, "reading pushes: number"),
        (scenario("set ‸STUCK true"), team, 4, 8, "# line 5 of shared/our team.scn"),
        (scenario("expect row(pl‸ayer"), team, 3, 8, "reading player: cell"),
        (scenario("do throw‸"), team, 6, 7, "action throw(cell, direction)"),
        (scenario("mo‸ve left"), team, 5, 7, "action move(direction)"),
        (scenario("do un‸do"), "/main.scn", 1, 7, "action undo"),
        (scenario("game soko‸ban"), team, 1, 0, "symbols \".#@$\""),
        (scenario("given one-b‸ox"), team, 7, 6, "setup one-box {\n  map { @ $ . }\n}"),
        (scenario("").replace("shared", "sha‸red"), team, 0, 0, "actions: `move` and `throw`"),
    ] {
        let place = editor.about("definition", &text);
        assert!(place["uri"].as_str().is_some_and(|uri| uri.ends_with(file)), "{text}\n{place}");
        assert_eq!(place["range"]["start"], json!({ "line": line, "character": column }), "{text}");
        let hover = editor.about("hover", &text);
        assert!(hover["contents"]["value"].as_str().unwrap().contains(shown), "{text}\n{hover}");
    }
    for body in ["# pus‸hes", "skip \"un‸do\"", "expect ti‸me == 1", "given no‸ne", "‸"] {
        assert_eq!(editor.about("definition", &scenario(body)), Value::Null, "{body}");
    }
}

#[test]
fn a_declared_game_is_checked_but_not_played() {
    let (mut editor, text) =
        (editor(), scenario("given one-box\nmove ‸right\nexpect pushes == 1\n}"));
    assert_eq!(editor.marks(&text), [""; 0]);
    assert!(editor.about("hover", &text).to_string().contains("not played here"));
    assert!(editor.marks(&text.replace("pushes", "pushs"))[0].contains("did you mean `pushes`?"));
}

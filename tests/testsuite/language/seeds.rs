//! `seed`, ranges, and `play … of`.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{Folder, have};

/// Shows its seed as its only cell after a `new`, and logs every request.
const ECHO: &str = r#"import json, sys
for line in sys.stdin:
    open("log", "a").write(line)
    request = json.loads(line)
    if request["op"] != "do":
        grid = request.get("grid", [[request["seed"]]])
    print(json.dumps({"grid": grid, "over": False}), flush=True)
"#;
const HEADER: &str =
    "game echo\nsymbols numbers\naction drop(-1..2)\naction move(direction)\naction undo\n";

fn folder(scenarios: &str) -> Folder {
    let text = format!("{HEADER}{}\n", scenarios.replace("; ", "\n  "));
    Folder::with(&[("a.scn", &text), ("echo.py", ECHO), ("scn.toml", "engine = 'python3 echo.py'")])
}

fn requests(scenarios: &str, flags: &[&str]) -> Vec<Value> {
    let folder = folder(scenarios);
    folder.scn(&[&["run", "a.scn", "--jobs", "1"], flags].concat()).exits(0);
    folder.read("log").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_engine_gets_the_seed_that_is_written_and_else_0() {
    if !have(&["python3"]) {
        return;
    }
    let seeds = |header: &str, lines: &str| -> Vec<u64> {
        let text = format!("{header}\nscenario \"a\" {{; {lines}; expect not over }}");
        requests(&text, &["--seed", "5"]).iter().filter_map(|it| it["seed"].as_u64()).collect()
    };
    assert_eq!(seeds("", "board { 1 }"), [0]);
    assert_eq!(seeds("", "board new"), [5]);
    assert_eq!(seeds("seed 7", "board { 1 }"), [7]);
    assert_eq!(seeds("seed 7", "seed 2147483647; board new"), [2147483647]);
    for lines in ["board { 1 }; play 3 of undo", "board { 1 }", "board new"] {
        let seeds = seeds("seed 7", &format!("cases 3; {lines}"));
        assert_eq!((seeds[0], BTreeSet::from_iter(seeds).len()), (7, 3), "{lines}");
    }
}

#[test]
fn play_draws_all_that_it_is_offered_and_nothing_else() {
    if !have(&["python3"]) {
        return;
    }
    let drawn = |of: &str| {
        let text =
            format!("scenario \"a\" {{; cases 2; board {{ 1 }}; never over; play 60 {of} }}");
        let steps = requests(&text, &[]).into_iter().filter(|it| it["op"] == "do");
        let steps = steps.map(|it| format!("{}{}", it["action"], it["args"]).replace('"', ""));
        Vec::from_iter(BTreeSet::from_iter(steps)).join(" ")
    };
    assert_eq!(drawn("of drop"), "drop[-1] drop[0] drop[1] drop[2]");
    assert_eq!(drawn("of do drop 9, undo until time == 50"), "drop[9] undo[]");
    assert_eq!(drawn("of move left, up"), "move[left] move[up]");

    let sideways = "scenario \"a\" {\n game 2048\n board { 2 . . / . . . }\n always tile(2,1) + tile(2,3) == 0\n";
    let with =
        |play: &str| Folder::with(&[("a.scn", &format!("{sideways} {play}\n}}\n"))]).scn(&["run"]);
    with("play 20 of move left, move right").exits(0);
    with("play 20 of move").exits(1);
}

#[test]
fn what_update_wrote_survives_a_new_name() {
    if !have(&["python3"]) {
        return;
    }
    let folder = folder(
        "scenario \"old one\" {; board new; expect board { } }\n\
         scenario \"old rows\" {; board new; expect board { $seed }; examples {; | seed |; | _ |; | _ | } }",
    );
    folder.scn(&["run", "--update"]).exits(0).says("3 values");
    let text = folder.read("a.scn");
    assert!(text.contains("\"old rows\" {\n  seed $seed_\n  board new"), "{text}");
    folder.write("a.scn", text.replace("old", "new"));
    folder.scn(&["run", "--seed", "1"]).exits(0).says("3 passed");
}

#[test]
fn update_gives_each_row_of_a_table_inside_repeat_its_own_seed() {
    if !have(&["python3"]) {
        return;
    }
    let folder = folder(
        "scenario \"a\" {; board new; repeat 1 {; expect board { $n }; examples {; | n |; | _ |; | _ | } } }",
    );
    folder.scn(&["run", "--update"]).exits(0).says("2 passed");
}

#[test]
fn bad_seeds_ranges_and_choices_are_errors() {
    for (header, lines, message) in [
        ("seed 2147483648", "", "past the limit of 2147483647 for a seed"),
        ("", "seed 1; seed 2", "`seed` is given twice"),
        ("action put(3..1)", "", "did you mean `1..3`?"),
        ("reading lives: 1..3", "", "only an argument can be a range"),
        ("", "play 5 of drip", "did you mean `drop`?"),
        ("", "play 5 of drop time", "a value that is written out"),
        ("", "play 5 of move left right", "`move` takes 1 argument"),
    ] {
        let text = format!("{header}\nscenario \"a\" {{; board {{ 1 }}; {lines}; never over }}");
        folder(&text).scn(&["check"]).exits(2).says(message);
    }
}

//! `symmetric`, and parts of pictures.

use crate::support::{Folder, have};

/// Plays both games and a declared one, but does nothing when it is to go the way that it is given.
const LAME: &str = r#"
import json, sys
WAYS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
for line in sys.stdin:
    request = json.loads(line)
    game = request if request["op"] == "start" else game
    way = request.get("direction") or (request.get("args") or [None])[0]
    down, right = WAYS[way] if way and way != sys.argv[1] else (0, 0)
    if game["game"] == "snake":
        game["body"] = [[row + down, col + right] for row, col in game["body"]]
        reply = {"alive": True, "body": game["body"], "apples": []}
    else:
        key, empty = ("board", 0) if "board" in game else ("grid", ".")
        rows = [list(row) for row in game[key]]
        [(r, c)] = [(r, c) for r, row in enumerate(rows) for c, it in enumerate(row) if it != empty]
        piece, rows[r][c] = rows[r][c], empty
        rows[r + down][c + right] = piece
        game[key] = rows if key == "board" else ["".join(row) for row in rows]
        reply = {key: game[key]}
    print(json.dumps(reply), flush=True)
"#;

const STEPS: [(&str, &str); 3] = [
    ("game 2048", "board { . 2 }\nmove left\nexpect board { 2 . }"),
    ("game snake", "map { . H }\nmove left\nexpect head == (1,1) and heading == left"),
    (
        "game puck\nsymbols \".p\"\naction move(direction)",
        "map { . p }\nmove left\nexpect map { p . }",
    ),
];

fn file(header: &str, lines: &str) -> String {
    format!("{header}\nscenario \"a\" {{\n{lines}\n}}\n")
}

#[test]
fn an_engine_that_is_wrong_in_one_direction_is_caught_by_one_scenario() {
    if !have(&["python3"]) {
        return;
    }
    let folder = Folder::with(&[("lame.py", LAME)]);
    for (at, (header, lines)) in STEPS.iter().enumerate() {
        folder.write(&format!("{at}.scn"), file(&format!("{header}\nsymmetric"), lines));
    }
    let run = |way: &str| folder.scn(&["run", "--engine", &format!("python3 lame.py {way}")]);
    run("none").exits(0).says("3 passed");
    run("left").exits(1).says("3 failed").never_says("with the board");
    for (way, how) in [
        ("right", "mirrored left to right"),
        ("up", "mirrored in the diagonal"),
        ("down", "turned anticlockwise"),
    ] {
        let said = run(way).exits(1).says("0 passed, 3 failed");
        said.says(&format!("after moving {way} in `move left`"))
            .says(&format!("with the board {how}"));
    }
    // The column that the engine saw is drawn, and its tile has not moved up.
    let json =
        folder.scn(&["run", "0.scn", "--engine", "python3 lame.py up", "--format", "json"]).json();
    let failure = &json["scenarios"][0]["failures"][0];
    assert_eq!([&failure["expected"], &failure["actual"]], ["2\n.", ".\n2"]);
    folder
        .scn(&["trace", "0.scn", "--engine", "python3 lame.py up"])
        .says("with the board mirrored");

    folder
        .write("0.scn", file("game 2048", &format!("symmetric\nxfail \"no up\"\n{}", STEPS[0].1)));
    folder.scn(&["run", "0.scn", "--engine", "python3 lame.py up"]).exits(0);
    folder.scn(&["run", "0.scn"]).exits(1).says("out of date");
}

/// The rules know no up or down, so every bundled scenario holds in every orientation.
#[test]
fn the_bundled_scenarios_hold_in_every_orientation() {
    let folder = Folder::new();
    for name in [
        "2048/merging",
        "2048/placing",
        "snake/turning",
        "snake/walls",
        "snake/wrap",
        "snake/samples",
    ] {
        let path = format!("scenarios/{name}.scn");
        folder.copy(&path);
        folder
            .write(&path, format!("symmetric\n{}", folder.read(&path).replace("symmetric\n", "")));
    }
    folder.scn(&["run"]).exits(0).says("0 failed, 0 skipped");
}

#[test]
fn a_symmetric_scenario_is_fitted_and_counts_for_mutants() {
    let text =
        file("game 2048\nsymmetric", "board { 2 2 2 . }\nmove left\nexpect board { 4 2 . . }");
    let folder = Folder::with(&[("a.scn", &text), ("scn.toml", "[plays.2048]\nsize = \"4x4\"")]);
    folder.scn(&["run"]).exits(0).says("1 passed");
    let said = folder.scn(&["mutants"]).exits(1);
    ["left", "right", "up", "down"]
        .iter()
        .fold(said, |said, way| said.never_says(&format!("{way}-pairs-from-far-end")));
}

#[test]
fn a_part_is_set_up_compared_updated_and_formatted() {
    let text = |after: &str| {
        format!(
            "game 2048\n\nscenario \"a\" {{\n  size 3 x 4\n  board at (2,3) {{ 2 2 / . 4 }}\n  move left\n  expect board at (2,1) {{ {after} }}\n  expect tiles == 2 and tile(3,1) == 4\n}}\n"
        )
    };
    let folder = Folder::with(&[("a.scn", &text("8 ? / 4 2"))]);
    folder.scn(&["run"]).exits(1).says("2 cells differ");
    folder.scn(&["run", "--update"]).exits(0);
    assert_eq!(folder.read("a.scn"), text("4 ? / 4 ."));
    folder.write("a.scn", text("4 ? / 4 .").replace("at (2,1) {", "at(2, 1){"));
    folder.scn(&["fmt"]).exits(0);
    assert_eq!(folder.read("a.scn"), text("4 ? / 4 ."));

    let rows = "size 9\nmap at $at { > H }\ntick\nexpect map at $at { . > H }\nexamples {\n| at |\n| (1,1) |\n| (9,7) |\n}";
    folder.scn_with_input(&["run", "-"], file("game snake", rows)).exits(0).says("2 passed");
}

#[test]
fn a_part_that_has_no_place_is_an_error() {
    for (lines, error) in [
        ("board at (1,1) { 2 }\nexpect over", "needs a `size` around it"),
        (
            "size 2\nboard at (2,2) { 2 2 }\nexpect over",
            "reaches to (2,3), which is not on the 2 x 2 board",
        ),
        ("board { 2 }\nexpect board at (1,2) { 2 }", "(1,2) is not on the 1 x 1 board"),
        ("board { 2 }\nexpect board at (1,1) { }", "a part can't be blank"),
        ("size 65\nboard at (1,1) { 2 }\nexpect over", "past the limit of 64"),
    ] {
        Folder::new()
            .scn_with_input(&["check", "-"], file("game 2048", lines))
            .exits(2)
            .says(error);
    }
    let open = file("game 2048", "board { 2 2 }\nexpect board at (1,2) { ? }");
    Folder::new().scn_with_input(&["check", "--strict", "-"], open).exits(2).says("can't fail");
}

//! The engine's own readings and actions, and games that a file declares.
#![cfg(unix)]

use crate::support::{Folder, Output, SCN, have, run};
use serde_json::{Value, json};

const SNAKE: &str = "game snake\nreading health: number\nreading reward: decimal\n\
    reading mood: text\nreading aim: cell\naction undo\naction feed(number, cell, direction, text, bool, decimal)";
const TILES: &str = "game 2048\nreading best: number\nreading moved: bool\naction undo";
const BOXES: &str = "game boxes\nsymbols \".#@$oO,\"\naction move(direction)\naction restart\n\
    reading pushes: number\nreading player: cell\nreading note: text";
const THREES: &str = "game threes\nsymbols numbers\naction tick";

/// A file of one scenario, and an engine that gives these replies in turn and notes its requests.
pub fn project(header: &str, body: &str, replies: &[Value]) -> Folder {
    let replies: String = replies.iter().map(|reply| format!("{reply}\n")).collect();
    let engine = "while read -r line && read -r reply <&3; do\n\
        printf '%s\\n' \"$line\" >>requests; printf '%s\\n' \"$reply\"\ndone 3<replies";
    let scenario = format!("{header}\nscenario \"a\" {{\n{body}\n}}\n");
    Folder::with(&[("a.scn", &scenario), ("engine.sh", engine), ("replies", &replies)])
}

pub fn on_engine(folder: &Folder, args: &[&str]) -> Output {
    folder.scn(&[args, &["--engine", "sh engine.sh"]].concat())
}

pub fn play(header: &str, body: &str, replies: &[Value]) -> Output {
    on_engine(&project(header, body, replies), &["run"])
}

pub fn requests(folder: &Folder) -> Vec<Value> {
    folder.read("requests").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A lone head in this column of the first row.
fn snake(col: u32, values: Value) -> Value {
    json!({"alive": true, "body": [[1, col]], "apples": [], "values": values})
}

fn grid(rows: &[&str], values: Value) -> Value {
    json!({"grid": rows, "values": values, "over": false})
}

#[test]
fn set_and_do_are_sent_as_the_protocol_says() {
    let body = "map { H . }\nset health -7\nset aim (1,2)\ndo feed 3 head L \"a \\\"b\" true 0.5\n\
        expect health == 100 and time == 1 and prev(health) == -7";
    let replies =
        [snake(1, json!({"health": -7.0, "aim": [1, 2]})), snake(1, json!({"health": 100}))];
    let folder = project(SNAKE, body, &replies);
    on_engine(&folder, &["run"]).exits(0);
    let sent = requests(&folder);
    assert_eq!(sent[0]["values"], json!({"health": -7, "aim": [1, 2]}));
    let args = json!([3, [1, 1], "left", "a \"b", true, 0.5]);
    assert_eq!(sent[1], json!({"op": "do", "action": "feed", "args": args}));
}

#[test]
fn a_slip_with_text_or_a_range_gets_its_remedy() {
    for (check, remedy) in [
        ("note == X", "double quotes, as in `\"X\"`"),
        ("note == 'X'", "text goes in double quotes"),
        ("note == null", "is never null"),
        ("pushes in 0..1", "a check has no ranges"),
    ] {
        let folder = project(BOXES, &format!("map {{ @ }}\nexpect {check}"), &[]);
        folder.scn(&["check"]).exits(2).says(remedy);
    }
    let folder = project(BOXES, "map { @ }\nlet first = note\nexpect note == frist", &[]);
    folder.scn(&["check"]).exits(2).says("did you mean `first`?");
    let reply = grid(&["@"], json!({"note": null}));
    play(BOXES, "map { @ }\nexpect note == \"\"", &[reply]).exits(1).says("to stand for none");
}

#[test]
fn a_mirrored_failure_says_that_numbers_are_not_mirrored() {
    let header = "game four\nsymbols \".X\"\naction drop(1..2)";
    let body = "symmetric left-right\nmap { . . }\ndo drop 1\nexpect map { X . }";
    let replies = ["..", "X.", "..", "X."].map(|row| grid(&[row], json!({})));
    play(header, body, &replies).exits(1).says("not the number in `drop`");
}

#[test]
fn an_engine_that_ignores_set_fails() {
    let body = "map { H . }\nset health 7\nexpect alive";
    play(SNAKE, body, &[snake(1, json!({"health": 100}))]).exits(1).says("at 100, not 7");
    play(SNAKE, body, &[snake(1, json!(null))]).exits(1).says("`values` has no `health`");
}

#[test]
fn a_value_that_is_missing_or_of_another_type_fails_only_where_it_is_read() {
    for given in [json!({}), json!({"health": "7"}), json!({"health": 7.5}), json!([7])] {
        let replies = [snake(1, given)];
        play(SNAKE, "map { H . }\nxfail \"no\"\nexpect health == 7", &replies)
            .exits(1)
            .says("`health`");
        play(SNAKE, "map { H . }\nexpect alive", &replies).exits(0);
    }
}

#[test]
fn decimals_are_equal_within_one_part_in_a_billion() {
    for (reward, condition, status) in [
        (0.1 + 0.2, "reward == 0.3 and reward <= 0.3 and not (reward > 0.3)", 0),
        (1.000_000_000_5, "reward == 1", 0),
        (1.000_000_002, "reward == 1", 1),
        (2e-12, "reward == 1e-12", 1),
        (-0.5, "-reward * 3 + 1 == 2.5 and reward < 0", 0),
        (1.0, "reward / 0 == 1", 2),
    ] {
        let body = format!("map {{ H . }}\nexpect {condition}");
        play(SNAKE, &body, &[snake(1, json!({"reward": reward}))]).exits(status);
    }
}

#[test]
fn a_declared_reading_takes_the_place_of_the_games_own() {
    let replies = [
        json!({"board": [[0, 2]]}),
        json!({"board": [[2, 0]], "values": {"moved": false, "best": 9}}),
    ];
    play(TILES, "board { . 2 }\nmove left\nexpect moved", &replies).exits(1);
    play(TILES, "board { . 2 }\nmove left\nexpect best == 9", &replies).exits(0);
    project(TILES, "board { 2 2 }\nexpect best(1) == 4", &[]).scn(&["run"]).exits(0);
}

#[test]
fn a_value_of_a_move_outlasts_the_removal_of_its_spawn() {
    let replies = [
        json!({"board": [[0, 2]]}),
        json!({"board": [[2, 2]], "spawned": [[1, 2]], "values": {"moved": true, "best": 1}}),
        json!({"board": [[2, 0]], "values": {"best": 2}}),
    ];
    play(TILES, "board { . 2 }\nmove left\nexpect moved and best == 2", &replies).exits(0);
}

#[test]
fn a_built_in_engine_skips_what_needs_a_declaration() {
    for (header, body, reason) in [
        (SNAKE, "size 2\nexpect health == 1", "the reading `health` needs"),
        (SNAKE, "size 2\nset health 1\nexpect alive", "the reading `health` needs"),
        (SNAKE, "size 2\ndo undo\nexpect alive", "the action `undo` needs"),
        (SNAKE, "size 2\nexpect refused tick", "`expect refused` needs"),
        (SNAKE, "size 2\nrun\nexpect death == \"hunger\"", "such as `hunger` needs"),
        (BOXES, "map { @ }\nexpect time == 0", "boxes is a declared game"),
    ] {
        let report = project(header, body, &[]).scn(&["run", "--format", "json"]).exits(2).json();
        assert!(report["scenarios"][0]["reason"].as_str().unwrap().contains(reason), "{report}");
    }
    project(SNAKE, "size 2\nrun\nexpect death == \"wall\"", &[]).scn(&["run"]).exits(0);
}

#[test]
fn an_action_without_do_is_pointed_out() {
    let folder = project("use \"boxes.scn\"", "map { @ }\nrestart\nexpect moved", &[]);
    folder.write("boxes.scn", BOXES);
    folder.scn(&["check"]).exits(2).says("`do restart`");
}

#[test]
fn checks_see_the_game_that_comes_with_a_refusal() {
    let tiles = |tile: u32| json!({"board": [[tile, 0]], "values": {"best": tile}});
    let boxes = |row| grid(&[row], json!({"pushes": 0}));
    let snakes = || [snake(1, json!({})), snake(2, json!({}))];
    let cases = [
        (SNAKE, "map { H . }", "do undo", snakes()),
        (SNAKE, "map { H . }", "move down", snakes()),
        (SNAKE, "map { H . }", "place apple at (1,2)", snakes()),
        (TILES, "board { 2 . }", "do undo", [tiles(2), tiles(4)]),
        (TILES, "board { 2 . }", "move left", [tiles(2), tiles(4)]),
        (TILES, "board { 2 . }", "place 2 at (1,2)", [tiles(2), tiles(4)]),
        (BOXES, "map { @ . }", "do restart", [boxes("@."), boxes(".@")]),
    ];
    for (header, picture, step, [start, changed]) in cases {
        let body = format!("{picture}\nexpect refused {step}\nexpect {picture}");
        let empty = json!({"grid": [], "board": [], "alive": false, "body": null, "apples": []});
        for (mut left, status) in [(start.clone(), 0), (empty, 1), (changed, 1)] {
            left["error"] = json!("no");
            play(header, &body, &[start.clone(), left]).exits(status);
        }
    }
}

#[test]
fn a_refusal_cannot_hide_a_ruined_game_or_a_death() {
    let (head, tiles) = (snake(1, json!({})), json!({"board": [[2, 0]]}));
    let dead = json!({"alive": false, "death": "wall", "body": [[1, 1]]});
    for (header, picture, start, mut left, complaint) in [
        (BOXES, "map { @ . }", grid(&["@."], json!({})), json!({"grid": ["x."]}), "has `x`"),
        (TILES, "board { 2 . }", tiles.clone(), json!({"board": [[2]]}), "is not 1 row of 2"),
        (TILES, "board { 2 . }", tiles, json!({"board": [[null, 0]]}), "has the wrong shape"),
        (SNAKE, "map { H . }", head.clone(), snake(0, json!({})), "(1,0), which is off"),
        (SNAKE, "map { H . }", head, dead, "the snake has died"),
    ] {
        left["error"] = json!("no");
        let body = format!("{picture}\nexpect refused move left\nexpect over == false");
        play(header, &body, &[start, left]).exits(1).says(complaint);
    }
}

#[test]
fn a_row_may_be_a_list_of_symbols() {
    let body = "map { @ . / # $ }\nexpect symbol(2,2) == \"$\"";
    play(BOXES, body, &[json!({"grid": [["@", "."], ["#", "$"]]})]).exits(0);
    play(BOXES, body, &[json!({"grid": [["@.", ""], ["#", "$"]]})])
        .exits(1)
        .says("has `@.` at (1,1)");
}

#[test]
fn a_python_engine_gets_utf_8_in_any_locale() {
    if !have(&["python3"]) {
        return;
    }
    let folder = project("game bombs\nsymbols \".💣\"", "map { 💣 }\nexpect time == 0", &[]);
    folder.write("echo.py", "import json\nprint(json.dumps(json.loads(input())))");
    let mut command = folder.command(SCN);
    command.args(["run", "--engine", "python3 echo.py"]);
    command.envs([("LC_ALL", "C"), ("PYTHONUTF8", "0"), ("PYTHONCOERCECLOCALE", "0")]);
    run(&mut command, "").exits(0);
}

#[test]
fn xfail_does_not_excuse_an_engine_that_refuses_every_step_of_play() {
    let body = "xfail \"known\"\ncases 1\nmap { 💣 }\nplay 1\nexpect time == 7";
    let folder = project("game bombs\nsymbols \".💣\"\naction tick", body, &[]);
    for (error, status) in [("", 0), ("it has a bug", 1)] {
        let (start, step) = (json!({"grid": ["💣"]}), json!({"grid": ["💣"], "error": error}));
        let reply = format!("case $line in *start*) echo '{start}';; *) echo '{step}';; esac");
        folder.write("engine.sh", format!("while read -r line; do {reply}; done"));
        on_engine(&folder, &["run"]).exits(status);
    }
}

#[test]
fn only_the_table_excuses_an_engine_from_an_orientation() {
    let body = "symmetric\nmap { @ @ }\nexpect not over";
    let (wide, tall) = (grid(&["@@"], json!({})), json!({"unsupported": "too tall"}));
    let on_tall = |tall: Value| {
        let folder = project(BOXES, body, &[]);
        let engine = format!(
            "while read -r line; do case $line in *@@*) echo '{wide}';; *) echo '{tall}';; esac; done"
        );
        folder.write("engine.sh", engine);
        folder
    };
    for (tall, why) in [(tall, "too tall"), (json!({"grid": ["@", "@"]}), "not report `over`")] {
        let folder = on_tall(tall);
        on_engine(&folder, &["run"]).says("0 passed, 0 failed, 1 skipped").says(why);
        folder.write("scn.toml", "[plays.boxes]\nsize = \"1x2\"");
        on_engine(&folder, &["run"]).exits(0).says("1 passed");
    }
    on_engine(&on_tall(json!({"grid": ["@", "@"], "over": true})), &["run"]).exits(1);
}

#[test]
fn a_refusal_is_an_error_reply_and_takes_no_tick() {
    let body = "map { H . }\nexpect refused \"to undo\" do undo\nexpect refused move down\ntick\nexpect time == 1";
    let (start, no) = (snake(1, json!({})), json!({"error": "nothing to undo"}));
    let folder = project(SNAKE, body, &[start.clone(), no.clone(), no, snake(2, json!({}))]);
    on_engine(&folder, &["run"]).exits(0);
    assert_eq!(requests(&folder)[3]["direction"], "right");

    let body = "map { H . }\nexpect refused \"error\" do undo";
    let answer = |reply: Value| play(SNAKE, body, &[start.clone(), reply]).exits(1);
    answer(start.clone()).says("did not refuse");
    answer(json!({"error": "no"})).says("expected one that says `error`");
    answer(json!({"unsupported": "error"}));
    play(SNAKE, "map { H . }\nexpect refused do undo", &[start]).exits(1);
}

#[test]
fn a_broken_rule_or_a_failed_removal_is_no_refusal() {
    let (start, body) = (json!({"board": [[0, 2]]}), "board { . 2 }\nexpect refused move left");
    let spawn = |tile: u32| json!({"board": [[2, tile]], "spawned": [[1, 2]]});
    play(TILES, body, &[start.clone(), spawn(8)]).exits(1);
    play(TILES, body, &[start.clone(), spawn(2), json!({"error": "no"})]).exits(1);
    let taken = "board { . 2 }\nexpect refused place 2 at (1,2)";
    play(TILES, taken, &[start, json!({"error": "taken"})]).exits(0);
}

#[test]
fn after_a_do_what_cannot_be_worked_out_is_an_error() {
    let replies = [1, 1, 2].map(|col| snake(col, json!({})));
    for (steps, status) in [
        ("expect eaten == 0", 2),
        ("expect heading == right", 2),
        ("tick\nexpect eaten == 0", 2),
        ("tick\nexpect heading == right and length == 1", 0),
    ] {
        play(SNAKE, &format!("map {{ H . }}\ndo undo\n{steps}"), &replies).exits(status);
    }
    let board = json!({"board": [[0, 2]]});
    play(TILES, "board { . 2 }\ndo undo\nexpect merges == 0", &[board.clone(), board])
        .exits(2)
        .says("can't work out `merges`");
}

#[test]
fn an_action_may_follow_a_death_of_any_name() {
    let dead = json!({"alive": false, "death": "hunger"});
    let replies = [snake(1, json!({})), dead, snake(1, json!({})), snake(2, json!({}))];
    let body = "map { H . }\ntick\nexpect death == \"hunger\" and death != wall\ndo undo\ntick\nexpect alive";
    play(SNAKE, body, &replies).exits(0);
}

#[test]
fn every_game_has_row_col_and_symbol() {
    let body = "map { . . . / > H A }\ntick\nexpect row(head) == 2 and col(head) == 3 and col(1,2) == 2\n\
        expect symbol(head) == \"H\" and symbol(prev(head)) == \">\" and symbol(1,1) == \".\"\n\
        expect prev(symbol(2,3)) == \"A\" and prev(col(head)) == 2";
    project("game snake", body, &[]).scn(&["run"]).exits(0);
    project("game 2048", "board { 16 . }\nexpect symbol(1,1) == \"16\"", &[])
        .scn(&["run"])
        .exits(0);
}

#[test]
fn a_declared_game_is_played_by_its_grid() {
    let body = "map { # @ $ o , O }\nmove right\nexpect map { # . @ $ , ? }\n\
        expect moved and not over and count(\"$\") == 1 and count(\".\") == 1 and symbol(player) == \"@\"\n\
        do restart\nexpect map { o / O }";
    let replies = [
        grid(&["#@$o,O"], json!({})),
        grid(&["#.@$,O"], json!({"player": [1, 3]})),
        grid(&["o", "O"], json!({})),
    ];
    let folder = project(BOXES, body, &replies);
    on_engine(&folder, &["run", "--game", "Boxes"]).exits(0);
    let start =
        json!({"op": "start", "protocol": 1, "game": "boxes", "grid": ["#@$o,O"], "seed": 0});
    assert_eq!(
        requests(&folder)[..2],
        [start, json!({"op": "do", "action": "move", "args": ["right"]})]
    );
    play(BOXES, "map { o }\nexpect map { O }", &[grid(&["o"], json!({}))]).exits(1).says("[O]");
}

#[test]
fn a_board_holds_any_whole_numbers() {
    let replies = [json!({"grid": [[1, 0, -2]]}), json!({"grid": [[3.0, 0, 0]], "over": true})];
    let body = "board { 1 . -2 }\nexpect count(-2) == 1\nrun\nexpect board { 3 0 . }\nexpect count(0) == 2";
    let folder = project(THREES, body, &replies);
    on_engine(&folder, &["run"]).exits(0);
    assert_eq!(requests(&folder)[0]["grid"], json!([[1, 0, -2]]));
}

#[test]
fn a_dollar_names_a_column_only_if_the_table_has_it() {
    let body = "map { $start }\nexpect map { $o }\nexpect $check\n\
        examples {\n| start | check |\n| $ o | count(\"$\") == 1 |\n}";
    play(BOXES, body, &[grid(&["$o"], json!({}))]).exits(0);
}

#[test]
fn the_empty_cell_need_not_be_a_dot() {
    let header = "game maze\nsymbols \"_.界\"";
    let body = "map { _ . 界 _ }\nexpect count(\"_\") == 2 and symbol(1,2) == \".\"\nexpect map { _ . 界 _ }";
    play(header, body, &[json!({"grid": ["_.界_"]})]).exits(0);
}

#[test]
fn a_bad_grid_is_named_with_its_place() {
    for (rows, complaint) in [
        (json!(["@x"]), "has `x` at (1,2)"),
        (json!(["@.", "."]), "row 2 has 1 cell, but row 1 has 2"),
        (json!([]), "has no cell"),
        (json!([[0, 1]]), "each of which is a string"),
        (json!([".@"]), "not the grid that it got"),
    ] {
        play(BOXES, "map { @ . }\nexpect time == 0", &[json!({"grid": rows})])
            .exits(1)
            .says(complaint);
    }
}

#[test]
fn update_fills_in_what_the_engine_reports() {
    let body = "map { @ o $ }\nexpect refused do restart\nmove right\nexpect map { @ o $ }\n\
        expect note == \"($)\" and pushes == _ and player == _";
    let values = json!({"note": "a \"#\"", "pushes": -1, "player": [1, 2]});
    let replies = [grid(&["@o$"], json!({})), json!({"error": "no"}), grid(&[".O$"], values)];
    let folder = project(BOXES, body, &[replies.clone(), replies].concat());
    on_engine(&folder, &["run", "--update"]).exits(0);
    let filled =
        "expect map { . O $ }\nexpect note == \"a \\\"#\\\"\" and pushes == -1 and player == (1,2)";
    assert!(folder.read("a.scn").contains(filled), "{}", folder.read("a.scn"));

    let reply = grid(&["@"], json!({"note": "two\nlines"}));
    let folder = project(BOXES, "map { @ }\nexpect note == _", &[reply.clone(), reply]);
    on_engine(&folder, &["run", "--update"]).exits(1).says("can't be written");
}

#[test]
fn a_trace_shows_declared_readings_and_refusals() {
    let body = "map { @ # }\nexpect refused move right\ndo restart\nexpect count(\"#\") == 1";
    let at = |pushes: u32| grid(&["@#"], json!({"pushes": pushes}));
    on_engine(&project(BOXES, body, &[at(0), json!({"error": "no"}), at(2)]), &["trace", "a.scn"])
        .exits(0)
        .says("ok expect refused move right")
        .says("pushes 0 -> 2")
        .says("ok expect count(\"#\") == 1");
}

#[test]
fn fmt_keeps_symbols_texts_and_decimals() {
    let untidy = "game  g\nsymbols\".$#,o\"\nreading  r :decimal\nreading t:text\naction  a ( text,decimal )\n\
        action b()\nscenario \"a\" {\nmap {\n#$,\no$.\n}\nset t   \"a  #,(b\"\ndo a\"x  y\"  -1.5e-3 # why\n\
        expect refused\"no  #\"do b\nexpect r==1.5e-3 and\"a  =\"!=t and count( \"$\" )>-1\nexpect map {$o}\n}\n";
    let tidy = "game g\nsymbols \".$#,o\"\nreading r: decimal\nreading t: text\naction a(text, decimal)\n\
        action b\n\nscenario \"a\" {\n  map {\n    # $ ,\n    o $ .\n  }\n  set t \"a  #,(b\"\n  do a \"x  y\" -1.5e-3 # why\n  \
        expect refused \"no  #\" do b\n  expect r == 1.5e-3 and \"a  =\" != t and count(\"$\") > -1\n  expect map { $o }\n}\n";
    let folder = Folder::with(&[("a.scn", untidy)]);
    folder.scn(&["fmt"]).exits(0);
    assert_eq!(folder.read("a.scn"), tidy);
}

#[test]
fn a_scenario_with_declared_readings_is_fitted_but_not_one_with_an_action() {
    let reply = json!({"alive": true, "body": [[1, 1]], "apples": [], "values": {"health": 7}});
    for (steps, status) in [("expect health == 7", 0), ("do undo\nexpect alive", 2)] {
        let folder =
            project(SNAKE, &format!("map {{ H }}\n{steps}"), &[reply.clone(), reply.clone()]);
        folder.write("scn.toml", "[plays.snake]\nsize = \"3x3\"");
        on_engine(&folder, &["run"]).exits(status);
    }
}

#[test]
fn commands_that_need_the_rules_say_so() {
    let folder = project(BOXES, "map { @ }\nexpect time == 0", &[]);
    for args in [&["mutants"][..], &["solve", "boxes"], &["judge", "boxes", "engine.sh"]] {
        folder.scn(args).exits(2).says("needs a built-in game");
    }
    folder.scn(&["run", "--game", "boxs"]).exits(2).says("1 scenario of boxes");
    folder.scn(&["list", "--game", "boxes"]).exits(0).says("a.scn::a");
}

#[test]
fn any_step_of_a_declared_game_may_lead_to_a_larger_board() {
    let check = |step: &str| {
        let header = "game maze\nsymbols \".@\"\naction move(direction)\naction tick";
        let body = format!("map {{ @ }}\n{step}\nexpect symbol(2,2) == \"@\"");
        Folder::with(&[("a.scn", &format!("{header}\nscenario \"a\" {{\n{body}\n}}\n"))])
            .scn(&["check"])
    };
    for step in ["do tick", "move left", "tick", "run"] {
        check(step).exits(0);
    }
    check("expect not moved").exits(2).says("(2,2) is not on the 1 x 1 board");
}

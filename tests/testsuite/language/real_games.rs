//! Words, layers, options, questions, lists, kept values and legal actions.
#![cfg(unix)]

use serde_json::{Value, json};

use super::declarations::{on_engine, play, project, requests};
use crate::support::{Folder, have};

const MINES: &str = "game mines\nsymbols words \"# 0 F1 .\"\nlayer mines: numbers\nlayer view: \".o\"\n\
    option lives: number\noption level: text\naction open(cell)\naction push(number, cell)\naction say(text)\n\
    reading flagged: set of cell\nreading queue: list of number\nreading n: number\n\
    reading around(cell): number\nreading sum(number, number): number";

fn reply(values: Value) -> Value {
    json!({"grid": [["#", "F1"]], "values": values, "over": false})
}

fn listing(legal: Value) -> Value {
    json!({"grid": [["#", "F1"]], "over": false, "legal": legal})
}

#[test]
fn words_layers_options_and_questions_are_sent_as_the_protocol_says() {
    let body = "map { # F1 }\nboard mines { . 1 }\nmap view { o / . }\nset lives 3\nset queue [2, -1]\n\
        expect around(1,2) == 1 and sum(2,3) == 5 and around(1, n + 1) == 7 and time == 0";
    let values = json!({"mines": [[0, 1]], "view": ["o", "."], "queue": [2, -1]});
    let mut shown = values.clone();
    shown["n"] = json!(4);
    let replies = [reply(shown), json!({"value": 1}), json!({"value": 5}), json!({"value": 7})];
    let folder = project(MINES, body, &replies);
    on_engine(&folder, &["run"]).exits(0);
    let ask = |reading, args| json!({"op": "ask", "reading": reading, "args": args});
    let start = json!({"op": "start", "protocol": 1, "game": "mines", "seed": 0,
        "grid": [["#", "F1"]], "values": values, "options": {"lives": 3}});
    let asked =
        [ask("around", json!([[1, 2]])), ask("sum", json!([2, 3])), ask("around", json!([[1, 5]]))];
    assert_eq!(requests(&folder), [&[start][..], &asked].concat());
}

#[test]
fn an_argument_after_do_is_worked_out_and_a_plain_name_is_no_call() {
    let body = "map { # F1 }\nlet at = (1, n - 1)\ndo push n (1,2)\ndo push n (n * 2, col(at))\n\
        do push (n - 1) at\ndo push around (1,1) (1,1)\nrepeat 0 {\ndo open at\n}\nexpect time == 4";
    let mut replies = vec![reply(json!({"n": 3})); 5];
    replies.insert(4, json!({"value": 9}));
    let folder = project(MINES, body, &replies);
    on_engine(&folder, &["run"]).exits(0);
    let steps = requests(&folder).into_iter().filter(|it| it["op"] == "do");
    let args: Value = steps.map(|it| it["args"].clone()).collect();
    assert_eq!(args, json!([[3, [1, 2]], [3, [6, 2]], [2, [1, 2]], [9, [1, 1]]]));
}

#[test]
fn conditions_read_lists_sets_and_layers() {
    let values = json!({"flagged": [[1, 2], [1, 1]], "queue": [3, 1, 3], "mines": [[0, 1], [1, 5]], "view": ["o"]});
    let check = |check: &str| {
        play(MINES, &format!("map {{ # F1 }}\nexpect {check}"), &[reply(values.clone())])
    };
    check(
        "flagged == [(1,1), (1,2)] and queue == [3, 1, 3] and queue != [1, 3, 3] and count(queue) == 3 \
         and 1 in queue and 2 not in queue and \"F\" in symbol(1,2) and count(mines, 1) == 2 \
         and symbol(mines, (2,2)) == 5 and symbol(mines, (1,1)) == \".\" and count(view, \"o\") == 1 \
         and count(\"F1\") == 1 and board mines == prev(mines)",
    )
    .exits(0);
    check("board mines at (2,1) { 1 ? }").exits(0);
    check("queue == [3, 2, 3, 4]").exits(1).says("`queue` is [3, 1, 3]: missing [2, 4], extra [1]");
    check("queue == [1, 3, 3]").exits(1).says("the order differs");
    check("flagged == [(1,1)]").exits(1).says("extra [(1,2)]");
    check("board mines { . 1 / 1 4 }")
        .exits(1)
        .says("1 cell differs in `mines`")
        .says("[4]")
        .says("[5]");
    check("map view { o o }").exits(1).says("`view` is 1 x 1, expected 1 x 2");
}

#[test]
fn a_kept_picture_is_compared_cell_by_cell() {
    let replies = [reply(json!({})), json!({"grid": [["0", "F1"]], "error": "no"})];
    let body = "map { # F1 }\nlet before = map\nexpect refused do open (1,1)\nexpect map == before";
    play(MINES, body, &replies).exits(1).says("1 cell differs").says("[0]");
    play(MINES, body, &[reply(json!({})), json!({"error": "no"})])
        .exits(1)
        .says("can't be checked");
}

#[test]
fn a_wrong_reply_is_named_with_its_cause() {
    for (check, values, message) in [
        (
            "count(mines, 1) == 0",
            json!({"mines": [[0], [0, 1]]}),
            "`mines` is ragged: row 2 has 2 cells",
        ),
        (
            "count(mines, 1) == 0",
            json!({"mines": ["01"]}),
            "each of which is a list of whole numbers",
        ),
        (
            "map view { o }",
            json!({"view": ["x"]}),
            "has `x` at (1,1), but the symbols of the layer `view` are `.o`",
        ),
        (
            "queue == []",
            json!({"queue": [1, "2"]}),
            "has `\"2\"` as item 2, but it is declared as `list of number`",
        ),
        ("flagged == []", json!({"flagged": [[1, 1], [1, 1]]}), "has `(1,1)` twice"),
    ] {
        play(MINES, &format!("map {{ # F1 }}\nexpect {check}"), &[reply(values)])
            .exits(1)
            .says(message);
    }
    for (replies, message) in [
        (vec![json!({"grid": [["#", "F9"]]})], "has `F9` at (1,2)"),
        (vec![listing(json!([["jump"]]))], "`[\"jump\"]`, but no such action is declared"),
        (vec![listing(json!([["open", 3]]))], "it is declared as `action open(cell)`"),
        (vec![listing(json!(["open"]))], "each entry is a list"),
        (vec![reply(json!({})), json!({})], "reply to `ask` has no `value`"),
        (vec![reply(json!({})), json!({"value": "1"})], "but it is declared as `number`"),
    ] {
        play(MINES, "map { # F1 }\nexpect around(1,1) == 1", &replies).exits(1).says(message);
    }
    let ignored = [reply(json!({"mines": [[0, 0]]}))];
    play(MINES, "map { # F1 }\nboard mines { 1 . }\nnever over", &ignored)
        .exits(1)
        .says("does not show the layer");
}

#[test]
fn a_cell_just_off_the_board_is_mirrored_too() {
    let body = "symmetric left-right\nmap { # F1 }\nexpect around(1,0) == 0";
    let mirrored = json!({"grid": [["F1", "#"]], "over": false});
    let answer = json!({"value": 0});
    let folder = project(MINES, body, &[reply(json!({})), answer.clone(), mirrored, answer]);
    on_engine(&folder, &["run"]).exits(0);
    assert_eq!(requests(&folder)[3]["args"], json!([[1, 3]]));
}

#[test]
fn play_draws_only_what_is_listed_and_the_engine_must_take_it() {
    let legal = listing(json!([["say", "e4"], ["open", [1, 1]]]));
    let body = "cases 1\nmap { # F1 }\nexpect count(legal) == 2 and \"say e4\" in legal\nplay 9 of say\nexpect time == 2";
    let folder = project(MINES, body, &[legal.clone(), legal.clone(), listing(json!([]))]);
    on_engine(&folder, &["run"]).exits(0);
    assert_eq!(
        requests(&folder)[1..],
        vec![json!({"op": "do", "action": "say", "args": ["e4"]}); 2]
    );
    let idle = "cases 1\nmap { # F1 }\nnever over\nplay 9 of push";
    play(MINES, idle, std::slice::from_ref(&legal))
        .exits(2)
        .says("listed no action that `play` may draw");
    let later = "cases 1\nmap { # F1 }\nnever over\nplay 1 of say\nplay 9 of push";
    play(MINES, later, &[legal.clone(), legal.clone()]).exits(2).says("listed no action");
    let body = "map { # F1 }\nexpect refused do open (1,1)";
    play(MINES, body, &[legal, json!({"error": "no"})])
        .exits(1)
        .says("lists `open (1,1)` as legal");
}

#[test]
fn a_partial_symmetry_turns_layers_and_questions_in_just_its_ways() {
    if !have(&["python3"]) {
        return;
    }
    let echo = "import json, sys\nfor line in sys.stdin:\n    q = json.loads(line)\n    \
        game = q if q['op'] == 'start' else game\n    \
        r, c = q.get('args', [[1, 1]])[0]\n    \
        open('seen', 'a').write('' if q['op'] == 'ask' else '/'.join(q['grid']) + ' ')\n    \
        print(json.dumps({**game, 'value': game['values']['hid'][r - 1][c - 1]}), flush=True)\n";
    for (kind, seen) in [
        ("left-right", "ab/.. ba/.."),
        ("up-down", "ab/.. ../ab"),
        ("rotations", "ab/.. ../ba .a/.b b./a."),
    ] {
        let text = format!(
            "game g\nsymbols \".ab\"\nlayer hid: numbers\nlayer side: numbers\nreading at(cell): number\nsymmetric\n\
             scenario \"a\" {{\nsymmetric {kind}\nmap {{ a b / . . }}\nboard hid {{ 1 2 / 3 4 }}\nboard side {{ 5 6 7 }}\n\
             expect at(2,1) == 3\nexpect board hid {{ 1 2 / 3 4 }}\nexpect board side {{ 5 6 7 }}\n}}\n"
        );
        let folder = Folder::with(&[("a.scn", &text), ("echo.py", echo)]);
        folder.scn(&["run", "--engine", "python3 echo.py"]).exits(0);
        assert_eq!(folder.read("seen").trim_end(), seen);
    }
}

#[test]
fn update_trace_and_the_reports_have_layers_and_lists() {
    let replies = [reply(json!({"mines": [[0, 1], [10, 0]], "flagged": [[1, 2], [1, 1]]}))];
    let folder = project(
        MINES,
        "  map { # F1 }\n  expect board mines { }\n  expect flagged == _\n  expect map { }",
        &replies,
    );
    let run = |args: &[&str]| on_engine(&folder, args);
    run(&["trace"]).says("mines: 2 x 2").says("flagged [(1,1), (1,2)]");
    let report = run(&["run", "--format", "json", "--report", "html=a.html"]).exits(1).json();
    assert_eq!(report["scenarios"][0]["failures"][0]["actual"], ". 1\n10 .");
    assert!(folder.read("a.html").contains("1 1 0 10 "));
    folder.write("engine.sh", "while read -r line; do cat replies; done");
    run(&["run", "--update"]).exits(0);
    let filled = "board mines {\n     . 1\n    10 .\n  }\n  expect flagged == [(1,1), (1,2)]\n  expect map { # F1 }";
    assert!(folder.read("a.scn").contains(filled), "{}", folder.read("a.scn"));
}

#[test]
fn a_difference_in_a_layer_or_an_answer_gives_a_counterexample() {
    if !have(&["python3"]) {
        return;
    }
    for (right, wrong, message) in [
        (
            "{\"value\": game.around((row, col))}",
            "{\"value\": len(game.flags) > 1 and 9 or game.around((row, col))}",
            "on the other engine",
        ),
        ("int(cell in game.mines)", "int(cell in game.mines or len(game.flags) > 1)", "in `mines`"),
    ] {
        let folder = Folder::new();
        folder.copy("examples/minesweeper");
        let adapter = folder.read("examples/minesweeper/adapter.py");
        assert!(adapter.contains(right));
        folder.write("examples/minesweeper/wrong.py", adapter.replace(right, wrong));
        let lines =
            "size 3\nset mines 2\nlet least = 0\nalways around(1, 1 + 1) >= least\nplay 9 of flag";
        let header =
            folder.read("examples/minesweeper/scenarios/minesweeper.scn").replace("always", "# ");
        folder.write("a.scn", format!("{header}scenario \"a\" {{\n{lines}\n}}\n"));
        let [wrong, right] =
            ["wrong", "adapter"].map(|it| format!("python3 examples/minesweeper/{it}.py"));
        let both = ["run", "a.scn", "--engine", &wrong, "--against", &right, "--format", "json"];
        let found = folder.scn(&both).exits(1).says(message).json();
        let text = found["scenarios"][0]["counterexample"].as_str().unwrap();
        assert_eq!(text.matches("do flag").count(), 2, "{text}");
        folder.write("found.scn", text);
        folder.scn(&["fmt", "--check", "found.scn"]).exits(0);
        folder.scn(&["run", "found.scn", "--engine", &wrong]).exits(1);
        folder.scn(&["run", "found.scn", "--engine", &right]).exits(0);
    }
}

#[test]
fn what_can_not_be_meant_is_an_error_at_its_place() {
    let deep = format!("expect {}1{} == 1", "col(1, ".repeat(66), ")".repeat(66));
    for (header, lines, message) in [
        ("", "expect map { # F2 }", "`F2` is not a symbol of mines"),
        ("", "board mines { 1 / 1 1 }", "this row has 2 cells"),
        ("", "map mines { 1 }", "the layer `mines` is drawn with `board`"),
        ("", "expect board mine { 1 }", "did you mean `mines`?"),
        ("", "set mines 3", "a layer is drawn"),
        ("", "expect lives == 3", "`lives` is an option"),
        ("", "expect queue == [1, (1,1)]", "is a cell, but the first item is a number"),
        ("", "expect flagged == [1]", "a set of cell, so it can't be compared"),
        ("", "expect 1 in flagged", "so it can't be in `flagged`"),
        ("", "expect around(1, 2, 3) == 1", "`around` takes 1 argument, but is given 3"),
        ("", "expect count(view, \"x\") == 1", "is not a symbol of the layer `view`"),
        ("", "let n = 1", "`n` has a meaning in mines already"),
        ("", "let a = 1\nlet a = map", "`a` is a number, so it can't keep a picture"),
        ("", "do open (1,1)\nlet a = 1\nalways n == a", "when `a` has no value yet"),
        ("", "expect queue == [1, 2", "this `[` is never closed"),
        ("", "do push n + 1 (1,1)", "an argument with an operator goes in parentheses"),
        ("", "expect queue == [1 2]", "separated by commas"),
        ("", &deep, "nest past the limit of 64"),
        ("layer new: numbers", "", "has a meaning after `board` and `map`"),
        ("option n: number", "", "`n` is an option and a reading"),
        (
            "layer far: words \"a aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\"",
            "",
            "past the limit of 32 characters",
        ),
    ] {
        let body = format!("map {{ # F1 }}\n{lines}\nnever over");
        project(&format!("{MINES}\n{header}"), &body, &[]).scn(&["check"]).exits(2).says(message);
    }
    let unplayed = project(MINES, "map { # }\nrepeat 0 {\nexpect over\n}", &[]);
    unplayed.scn(&["check"]).exits(2).says("could never fail");
}

#[test]
fn a_written_item_that_could_never_match_is_refused() {
    let header = format!("{MINES}\naction pass\naction move(direction)");
    let check =
        |it: &str| project(&header, &format!("map {{ # F1 }}\nexpect {it}"), &[]).scn(&["check"]);
    for (condition, message) in [
        (r#""opne (1,1)" not in legal"#, "`opne (1,1)` can never be in `legal`"),
        (r#""Open (1,1)" not in legal"#, "can never be in `legal`"),
        (r#""open (1, 1)" not in prev(legal)"#, "write a cell like `(2,3)`"),
        (r#""push 1" not in legal"#, "`action push(number, cell)`"),
        (r#""say \"e4\"" not in legal"#, "text without quotes"),
        (r#"legal != ["pass", "pass 1"]"#, "`pass 1` can never"),
        (r#"symbol(1,1) not in ["0", "f1"]"#, "`\"f1\"` is not a symbol of mines"),
        (r#"symbol(1,1) not in [symbol(1,2), "f1"]"#, "`\"f1\"` is not a symbol of mines"),
    ] {
        check(condition).exits(2).says(message);
    }
    check(r#"legal == ["pass", "move left", "push -1 (1,2)", "say a b"]"#).exits(0);
    check(r#"symbol(1,1) in ["0", "F1"] or symbol(1,1) in "0F1""#).exits(0);
}

#[test]
fn a_question_must_not_change_the_board() {
    let body = "map { # F1 }\nexpect around(1,2) == 1";
    let answering =
        |grid| play(MINES, body, &[reply(json!({})), json!({"value": 1, "grid": grid})]);
    answering(json!([["#", "F1"]])).exits(0);
    answering(json!([])).exits(0);
    answering(json!([["#", "#"]])).exits(1).says("`grid` changed in its reply to `ask`");
}

#[test]
fn an_action_after_of_that_is_never_legal_gets_a_warning() {
    let replies = vec![listing(json!([["open", [1, 1]]])); 3];
    let drawing = |of| {
        play(MINES, &format!("cases 1\nmap {{ # F1 }}\nplay 2 of {of}\nexpect time == 2"), &replies)
    };
    drawing("open").exits(0).never_says("warning");
    drawing("open, say").exits(0).says("never listed `say` as legal");
}

#[test]
fn a_kept_list_of_legal_actions_is_checked_as_the_list_is() {
    let check = |body| {
        project(MINES, &format!("map {{ # }}\nlet all = legal\n{body}"), &[]).scn(&["check"])
    };
    check("expect \"open 1,1\" not in all").exits(2).says("can never be in `legal`");
    check("expect \"open (1,1)\" not in all").exits(0);
}

#[test]
fn a_check_of_a_later_tick_may_be_about_a_larger_board() {
    let body = "map { # }\nat 1 expect symbol(1,2) == \"F1\"\ndo open (1,1)";
    play(MINES, body, &[json!({"grid": [["#"]]}), reply(json!({}))]).exits(0);
}

#[test]
fn a_failure_after_a_refusal_names_the_refused_step() {
    let refusal = json!({"error": "no", "grid": [["#", "F1"]], "values": {"n": 2}});
    let body = "map { # F1 }\nexpect refused do open (1,1)\nexpect n == 1";
    (play(MINES, body, &[reply(json!({"n": 1})), refusal]).exits(1))
        .says("at tick 0, after `expect refused do open (1,1)`");
}

/// The engine counts `bump`, but with an argument it stops at 2.
#[test]
fn a_counterexample_keeps_the_steps_that_its_check_is_about() {
    let engine = r#"while read -r request; do case $request:$1:$n in
*start*) n=0;; *:stops:2) ;; *) n=$((n + 1));;
esac; echo "{\"grid\":[\".\"],\"values\":{\"n\":$n}}"; done"#;
    for body in [
        "play 4\nlet before = n\nplay 1\nexpect n > before",
        "play 5\nexpect n == 5",
        "play 5\nexpect n == time and time == 5",
    ] {
        let header = "game c\nsymbols \".\"\naction bump\nreading n: number";
        let folder = project(header, &format!("map {{ . }}\n{body}"), &[]);
        folder.write("engine.sh", engine);
        let report =
            folder.scn(&["run", "--engine=sh engine.sh stops", "--format=json"]).exits(1).json();
        folder.write("a.scn", report["scenarios"][0]["counterexample"].as_str().unwrap());
        folder.scn(&["run", "--engine=sh engine.sh stops"]).exits(1);
        on_engine(&folder, &["run"]).exits(0);
    }
}

#[test]
fn a_dead_snake_may_show_its_body_again_in_an_answer() {
    let replies = [
        json!({"alive": true, "body": [[1, 1]], "apples": []}),
        json!({"alive": false}),
        json!({"value": 1, "body": [[1, 1]]}),
    ];
    let body = "map { H }\nmove right\nexpect near(1,1) == 1";
    play("game snake\nreading near(cell): number", body, &replies).exits(0);
}

#[test]
fn prev_never_takes_the_old_value_of_a_name_for_its_new_one() {
    let run = |check: &str| {
        let steps = "board { 2 . }\nlet c = (1,1)\nmove right\nlet c = (1,2)";
        let text = format!("game 2048\nscenario \"a\" {{\n{steps}\n{check}\n}}");
        Folder::with(&[("a.scn", &text)]).scn(&["run"])
    };
    run("expect prev(tile(c)) == 2").exits(2).says("`c` got its value after the latest tick");
    run("expect symbol(prev(board), c) == 0").exits(0);
    run("move left\nlet c = (1,2)\nexpect prev(tile(c)) == 2").exits(0);
}

#[test]
fn symmetric_follows_a_grid_that_changes_its_size() {
    let mirrored = |expected: &str, grids: [&[&str]; 4]| {
        let body =
            format!("symmetric left-right\nmap {{ x . }}\ndo raise\nexpect map {{ {expected} }}");
        let replies = grids.map(|grid| json!({"grid": grid, "over": false}));
        play("game g\nsymbols \".x\"\naction raise", &body, &replies)
    };
    mirrored(". . / x .", [&["x."], &["..", "x."], &[".x"], &["..", ".x"]]).exits(0);
    mirrored("x .", [&["x."], &["x."], &[".x"], &[".x."]]).exits(1).says("1 x 3");
}

#[test]
fn a_counterexample_keeps_its_length_if_the_check_is_about_that() {
    // The faulty engine counts one too many at the second `b`.
    let engine = r#"while read -r request; do case $request:$1:$bs in
*start*) n=0 bs=0;; *'"b"'*:slips:1) n=$((n + 2)) bs=2;; *'"b"'*) n=$((n + 1)) bs=$((bs + 1));; *) n=$((n + 1));;
esac; echo "{\"grid\":[\".\"],\"values\":{\"n\":$n}}"; done"#;
    let header = "game c\nsymbols \".\"\naction a\naction b\nreading n: number";
    let folder = project(header, "seed 1\nmap { . }\nplay 20\nexpect n % 2 == 0", &[]);
    folder.write("engine.sh", engine);
    let report =
        folder.scn(&["run", "--engine=sh engine.sh slips", "--format=json"]).exits(1).json();
    folder.write("a.scn", report["scenarios"][0]["counterexample"].as_str().unwrap());
    folder.scn(&["run", "--engine=sh engine.sh slips"]).exits(1);
    on_engine(&folder, &["run"]).exits(0);
}

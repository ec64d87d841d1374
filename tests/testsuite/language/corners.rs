//! The corners of the language. The rules of the games are in `scenarios/`.

use crate::support::{Folder, Output};
use serde_json::{Value, json};

fn run(text: impl AsRef<[u8]>) -> Output {
    Folder::new().scn_with_input(&["run", "-", "--format", "json"], text)
}

/// A file whose line 2 is the first of `lines`. A `;` stands for a line end.
fn scenario(game: &str, lines: &str) -> String {
    format!("game {game}\nscenario \"a\" {{ {}\n}}", lines.replace(';', "\n"))
}

fn each(report: &Value, field: &str) -> Value {
    report["scenarios"].as_array().unwrap().iter().map(|one| one[field].clone()).collect()
}

#[track_caller]
fn passes(game: &str, lines: &str) {
    run(scenario(game, lines)).exits(0);
}

/// The failures are on these lines of `lines`, at this tick.
#[track_caller]
fn fails(game: &str, lines: &str, failing: &[u64], tick: u64) {
    let report = run(scenario(game, lines)).exits(1).json();
    let failures = report["scenarios"][0]["failures"].as_array().unwrap();
    let found: Vec<_> = failures.iter().map(|one| json!([one["line"], one["tick"]])).collect();
    assert_eq!(found, failing.iter().map(|line| json!([line + 1, tick])).collect::<Vec<_>>());
}

const SAMPLE: &str = "\
# 주석
scenario \"뱀이 사과를 먹는다\" {
  game snake
  tags 뱀, two-words
  map {
    > H A
    . . #
  }
  turns 1 D
  tick $ticks
  expect body (1,3) (1,2) (1,1)
  expect heading == down and alive
  examples {
    | ticks |
    | 1     |
  }
}
";

#[test]
fn a_file_means_the_same_however_it_is_saved() {
    let marked = format!("\u{feff}{SAMPLE}");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    let texts = [
        marked.clone(),
        SAMPLE.replace('\n', "\r\n"),
        SAMPLE.replace('\n', "\r"),
        SAMPLE.trim_end().to_owned(),
        SAMPLE.replace("  ", ""),
        SAMPLE.replace("  ", "\t\u{a0}\u{3000}\u{200b}"),
        SAMPLE.replace(" \"", " “").replace("\" ", "” "),
        SAMPLE.to_uppercase(),
    ];
    let encoded = [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
    let clean = run(SAMPLE).exits(0).json();
    for bytes in texts.map(String::into_bytes).into_iter().chain(encoded) {
        let output = run(bytes).exits(0);
        assert_eq!((&output.json()["scenarios"], &*output.stderr), (&clean["scenarios"], ""));
    }
    let legacy = run(encoding_rs::EUC_KR.encode(SAMPLE).0).exits(0).says("read as CP949");
    assert_eq!(legacy.json()["scenarios"], clean["scenarios"]);
}

#[test]
fn a_named_encoding_replaces_the_guess_and_leaves_utf_8_alone() {
    let text = "game 2048\nscenario \"뱀 → 벽\" { board { 2 }\nexpect max == 2 }";
    let folder = Folder::with(&[("new.scn", text)]);
    folder.write("old.scn", encoding_rs::EUC_KR.encode(text).0);
    folder.scn(&["list"]).exits(0).says("--encoding");
    let typed = folder.scn(&["--encoding", "CP949", "list"]);
    folder.write("scn.toml", "encoding = 'cp949'");
    for output in [typed, folder.scn(&["list"])] {
        assert_eq!(output.stdout, "new.scn::뱀 → 벽\nold.scn::뱀 → 벽\n");
        assert_eq!(output.stderr, "");
    }
    folder
        .scn(&["list", "--encoding=utf-8"])
        .exits(2)
        .says("line 2 holds bytes that are not UTF-8");
    folder.scn(&["list", "--encoding=korean?"]).exits(2).says("such as cp949");
}

#[test]
fn braces_may_stand_on_the_next_line_or_the_last() {
    run("game 2048\nscenario \"a\"\n# why\n{\nboard\n\n{\n2 2 }\nrepeat 2\n{\nmove left }\n\
         expect max == $m\nexamples\n{\n| m |\n| 4 | } }")
    .exits(0);
    passes("2048", "board{2 2};repeat 2{repeat 2{move L}};expect board{4 .}");
}

#[test]
fn a_hash_is_a_comment_a_wall_or_text() {
    passes("2048", "board { # {;2 2 # } / 4;# a line;. 4#;} # };expect sum == 8# no space");
    passes("snake", "input { 3 # size;0 0 };expect answer == 3");
    passes("snake", "map { # H # } # a comment;tick;expect death == wall");
    passes("snake", "map { $m };tick;expect over;examples {;| m |;# | . |;| H # | # note;}");
    let report =
        run("scenario \"# {1} \\\"a\\\" \\\\ \\n\" {\ngame 2048\nboard { 2 }\nexpect over }");
    assert_eq!(each(&report.exits(0).json(), "name"), json!(["# {1} \"a\" \\ \\n"]));
}

#[test]
fn lists_take_commas_spaces_both_or_neither() {
    passes(
        "snake",
        "size 4x7;rule wrap,no-reverse tail-follow,;body (1,2)(1,1);apples (1,3) , ( 1 , 4 ),;\
         turns 2D,3 l 4 right,;tick 4;expect head == (2,5) and heading == down and length == 4",
    );
    passes("2048", "board { 2,2, 0 / . .,4 };move left,U rd,;expect time == 4 and tile(2,3) == 8");
    passes("snake", "map { >H./..A };move RD;expect map { .>V / ..h }");
}

#[test]
fn a_column_may_stand_for_any_value() {
    passes(
        "2048",
        "board { $b };score $n;rule win $win;repeat $n { move $ways };place $tile at $cell;\
         at $n expect tile($n,$one) == $zero;expect tile$cell == $tile and tile($cell) == 2;\
         expect best($one) == 4 and prev($read) == 6 and over;expect board { $after };\
         examples {;\
         | b       | n | win | ways | tile | cell  | one | zero | read  | after     |;\
         | 2 2/. . | 2 | 4   | L, U | 2    | (2,2) | 1   | 0    | score | 4 . / ? 2 |;}",
    );
    passes(
        "snake",
        "size $size;body $body;apples $apples;walls $none;heading $way;turns $turns;\
         tick $n;turn $side;move $way;run until $goal;expect body $last;expect $goal;\
         examples {;\
         | size  | body        | apples | none | way  | turns | n | side | goal | last |;\
         | 3 x 4 | (1,2) (1,1) | (2,2)  |      | down | 1 L   | 1 | R    | over | (3,2)(2,2)(1,2) |;}",
    );
    passes(
        "snake",
        "size $n x $n;apples ($n,1) $none;turns $n D;expect answer == 2;\
         examples {;| n | none |;| 2 | |;}",
    );
    passes("snake", "input { $in };expect answer == 3;examples {;| in |;| 3 / 0 / 0 |;}");
}

#[test]
fn a_cell_in_a_condition_is_as_if_in_parentheses() {
    let table = "examples {;| sum | either |;| 1 + 1 | true or true |;}";
    passes("2048", &format!("board {{ 2 }};expect $sum * 2 == 4 and -$sum == -2;{table}"));
    fails("2048", &format!("board {{ 2 }};expect $either and false;{table}"), &[2], 0);
}

#[test]
fn a_table_may_stand_anywhere_and_look_like_markdown() {
    let table = "examples {;| N | note |;|:--|--:|;;| 2 | unused |;}";
    passes("2048", &format!("{table};board {{ $n }};expect max == $N"));
    passes("2048", &format!("board {{ $n }};repeat 2 {{;{table};expect max == $N;}}"));
}

#[test]
fn rows_are_named_by_their_columns_or_else_by_number() {
    let names = |name: &str, table: &str| {
        let text =
            format!("game 2048\nscenario \"{name}\" {{\nboard {{ 2 }}\nexpect over\n{table}}}");
        each(&run(text).exits(0).json(), "name")
    };
    let table = "examples {\n| a | ab |\n| 1 | x |\n| 2 | |\n}\n";
    assert_eq!(names("$A, $abc and $5", table), json!(["1, xc and $5", "2, c and $5"]));
    assert_eq!(names("$ 5", table), json!(["$ 5 [1]", "$ 5 [2]"]));
    assert_eq!(names("$a", ""), json!(["$a"]));
}

#[test]
fn the_header_applies_to_every_scenario() {
    let text = "game snake\ntags Header\nrule wrap\nnever length == 2\n\
        scenario \"a\" {\ngame snake\ntags own\nsize 2\ntick 5\n}\n\
        scenario \"b\" {\nsize 2\napples (1,2)\ntick\n}";
    let report = run(text).exits(1).json();
    assert_eq!(each(&report, "status"), json!(["passed", "failed"]));
    assert_eq!(each(&report, "tags"), json!([["header", "own"], ["header"]]));
    assert_eq!(report["scenarios"][1]["failures"][0]["line"], 4);
}

#[test]
fn operators_bind_and_round_as_stated() {
    let truths = [
        "1 + 2 * 3 == 7 and (1 + 2) * 3 == 9 and 8 - 3 - 2 == 3 and 16 / 4 / 2 == 2",
        "-7 / 2 == -3 and -7 % 2 == -1 and 7 % -2 == 1 and --1 == 1",
        "true or false and false",
        "not 1 == 2 and not not true",
        "not true or true",
        "(1 < 2) == true and (1,1) == (1,1) and up != down and none != self",
        "true or 1 / 0 == 0",
        "not (false and 1 / 0 == 0)",
        "9223372036854775807 > -9223372036854775807 - 1",
    ];
    passes("2048", &format!("board {{ 2 }};expect {}", truths.join(";expect ")));
    for sum in ["9223372036854775807 + 1", "-(-9223372036854775807 - 1)", "1 % 0"] {
        let report = run(scenario("2048", &format!("board {{ 2 }};expect {sum} == 0"))).exits(2);
        assert_eq!(each(&report.json(), "status"), json!(["error"]));
    }
}

#[test]
fn prev_is_the_reading_just_before_the_latest_tick() {
    passes(
        "2048",
        "board { 2 . . };place 2 at (1,3);expect prev(sum) == 4;move left;place 8 at (1,2);\
         expect prev(sum) == 4 and prev(max) == 2 and prev(time) == 0",
    );
    passes("snake", "size 3;turns 1 L;move down;expect prev(heading) == down and heading == right");
}

#[test]
fn watches_are_tried_after_the_set_up_and_each_tick_only() {
    fails("2048", "board { 2 2 };move left;always tiles == 1", &[3], 0);
    fails("snake", "size 2;always alive;run", &[2], 2);
    passes("2048", "board { 2 . };always tiles == 1;place 2 at (1,2);move left");
    passes("snake", "size 3;never heading == up;turn left;turn right;tick;at 0 expect time == 0");
    passes("snake", "size 3;eventually head == (1,2);run;at 1 expect map { .H. / ??? / ??? }");
}

#[test]
fn a_failure_ends_play_but_not_the_checks_of_its_moment() {
    let wrong = "expect max == 0";
    let lines = format!("board {{ 2 2 }};{wrong};expect max == 2;{wrong};move left;{wrong}");
    fails("2048", &lines, &[2, 4], 0);
    fails("2048", &format!("board {{ 2 2 }};repeat 2 {{;move L;{wrong};}};{wrong}"), &[4], 1);
    fails(
        "2048",
        &format!("board {{ 2 2 }};never moved;always max < 4;move LL;{wrong}"),
        &[2, 3],
        1,
    );
    fails("2048", "board { 2 2 };eventually over;at 9 expect over;move LL", &[2, 3], 2);
    fails("2048", &format!("board {{ 2 2 }};eventually over;move L;{wrong}"), &[4], 1);
}

#[test]
fn a_dead_snake_takes_no_step_but_run() {
    passes("snake", "size 1;run;run;run until over;expect time == 1");
    for step in ["tick", "move up", "turn left", "place apple at (2,2)", "run until length == 2"] {
        fails("snake", &format!("size 2;run;{step};expect over"), &[3], 2);
    }
    fails("snake", "size 2;tick 3;expect over", &[2], 2);
}

#[test]
fn a_blank_fails_and_shows_the_value() {
    let blanks = "expect length == _;expect alive and head == _;expect map { };expect body _";
    let report = run(scenario("snake", &format!("size 1 x 2;{blanks}"))).exits(1).json();
    let failures = report["scenarios"][0]["failures"].as_array().unwrap();
    let actual: Vec<_> = failures.iter().map(|failure| &failure["actual"]).collect();
    assert_eq!(actual, ["1", "(1,1)", "H .", "(1,1)"]);
}

#[test]
fn an_input_file_is_found_beside_its_scenario() {
    let text = scenario("snake", "input \"cases/a.in\";rule wrap;tick 5;expect length == 2");
    let files = [("deep/a.scn", &*text), ("deep/cases/a.in", "2\r\n1\r\n1 2\r\n0\r\n")];
    // The snake fills its row, so it meets its own tail.
    Folder::with(&files).scn(&["run"]).exits(1).says("died at tick 2");
}

/// Each pair of files is at a limit, and just past it.
#[test]
fn limits_are_where_the_manual_says() {
    let nested = |open: &str, inside: &str, close: &str, depth: usize| {
        format!("{}{inside}{}", open.repeat(depth), close.repeat(depth))
    };
    let board = |checks: String| scenario("2048", &format!("board {{ 2 }};{checks}"));
    let drawn = |rows: usize, cols: usize| vec!["2 ".repeat(cols); rows].join("/");
    let limits: [(usize, &dyn Fn(usize) -> String); 11] = [
        (64, &|n| board(nested("repeat 1 {;", "expect over", ";}", n))),
        (64, &|n| board(format!("expect {}", nested("(", "over", ")", n)))),
        (64, &|n| board(format!("expect {}1 != 0", "-".repeat(n)))),
        (1000, &|n| board(format!("expect {}1 > 0", "1 + ".repeat(n - 1)))),
        (32, &|n| board(format!("expect best({n}) == 2"))),
        (64, &|n| scenario("2048", &format!("board {{ {} }};expect max == 2", drawn(n, 64)))),
        (64, &|n| scenario("2048", &format!("input {{ {n} {} }};expect max == 2", drawn(n, n)))),
        (40, &|n| scenario("2048", &format!("board {{ {} }};expect over", 1_u64 << n))),
        (40, &|n| {
            scenario("2048", &format!("board {{ . }};place {} at (1,1);expect over", 1_u64 << n))
        }),
        (4096, &|n| scenario("snake", &format!("size 4096 x {n};expect answer == {n}"))),
        (4096, &|n| scenario("snake", &format!("map {{ H{} }};expect alive", ".".repeat(n - 1)))),
    ];
    for (limit, file) in limits {
        run(file(limit)).exits(0);
        run(file(limit + 1)).exits(2).says(&limit.to_string());
    }
}

#[test]
fn the_deepest_condition_in_the_deepest_repeat_can_fail_and_be_shown() {
    let sum = format!("{}{}max{}", "(".repeat(64), "$one + ".repeat(999), ")".repeat(64));
    let one = format!("{}1{}", "(".repeat(64), ")".repeat(64));
    let lines = format!(
        "board {{ 2 }};{}expect {sum} == 0{};examples {{;| one |;| {one} |;}}",
        "repeat 1 {;".repeat(64),
        ";}".repeat(64)
    );
    let output = Folder::new().scn_with_input(&["run", "-"], scenario("2048", &lines));
    output.exits(1).says("is 1001, expected 0");
}

//! `use`, `setup` and `given`.

use crate::support::{Folder, Output};
use serde_json::json;

const TEAM: &str = "\
game 2048
always max < 16

setup pair {
  board { 2 2 4 8 }
  score 10
}

setup merged {
  given pair
  move left
  expect score == 14
}
";

/// A scenario whose lines start on line 3.
fn using_team(lines: &str) -> Folder {
    let main = format!("use \"../lib/team.scn\"\nscenario \"a\" {{\n{lines}\n}}\n");
    Folder::with(&[("lib/team.scn", TEAM), ("tests/main.scn", &main)])
}

#[track_caller]
fn refused(text: &str, message: &str) -> Output {
    Folder::with(&[("a.scn", text)]).scn(&["check"]).exits(2).says(message)
}

#[test]
fn a_set_up_goes_on_with_its_steps_and_the_scenario_with_its_own() {
    let folder =
        using_team("given MERGED\nmove left\nexpect board { 8 8 . . }\nexpect score == 22");
    folder.scn(&["run"]).exits(0).says("1 passed");
    let trace = folder.scn(&["trace", "tests/main.scn"]).exits(0);
    trace.says("move left (line 11 of lib/team.scn)").says("move left (line 4)");
}

#[test]
fn a_file_that_is_reached_twice_counts_once_and_its_scenarios_stay_behind() {
    let failing = format!("{TEAM}scenario \"theirs\" {{\n given pair\n expect over\n}}\n");
    let folder = Folder::with(&[
        ("lib/team.scn", &failing),
        ("lib/more.scn", "use \"./team.scn\"\ntags shared\nsetup read { input \"one.in\" }\n"),
        ("lib/one.in", "1\n8\n"),
        (
            "a.scn",
            "use \"lib/more.scn\"\nuse \"lib/../lib/team.scn\"\n\
             scenario \"a\" {\n given read\n expect max == 8\n}\n",
        ),
    ]);
    let report = folder.scn(&["run", "a.scn", "--format", "json"]).exits(0).json();
    assert_eq!(report["scenarios"].as_array().unwrap().len(), 1);
    assert_eq!(report["scenarios"][0]["tags"], json!(["shared"]));
}

#[test]
fn a_set_up_takes_the_columns_of_a_table_and_may_stand_in_repeat() {
    let text = "game 2048\nsetup row { board { $row } }\nsetup sway { move left, right }\n\
        scenario \"$a\" {\n given row\n repeat 3 { given sway }\n expect time == 6 and max == 2 * $a\n\
        examples {\n | a | row |\n | 2 | 2 2 . |\n | 8 | . 8 8 |\n }\n}\n";
    Folder::with(&[("a.scn", text)]).scn(&["run"]).exits(0).says("2 passed");
}

#[test]
fn every_report_shows_a_failed_line_of_another_file_and_what_brought_it_in() {
    let folder = using_team("given merged\nexpect moved");
    folder.write("lib/team.scn", TEAM.replace("14", "15"));
    for format in ["human", "tap", "junit", "github"] {
        let output = folder.scn(&["run", "--format", format]).exits(1);
        output.says("lib/team.scn:12:3").says("expect score == 15").says("given merged");
    }
    folder.scn(&["run", "--format", "github"]).says("file=tests/main.scn,line=3,");
    folder.scn(&["run", "--report", "html=r.html", "--report", "markdown=r.md"]).exits(1);
    for (report, place) in [("r.html", "line 12 of lib/team.scn"), ("r.md", "lib/team.scn:12:3")] {
        let text = folder.read(report);
        assert!(
            [place, "expect score == 15", "given merged"].iter().all(|it| text.contains(it)),
            "{text}"
        );
    }
    let report = folder.scn(&["run", "--format", "json"]).json();
    let failure = &report["scenarios"][0]["failures"][0];
    assert_eq!(failure["line"], 3);
    assert_eq!(failure["origin"], json!({"file": "lib/team.scn", "line": 12, "column": 3}));
}

#[test]
fn a_watch_of_another_file_is_brought_in_by_its_use() {
    let folder = using_team("board { 8 8 }\nmove left");
    let output = folder.scn(&["run"]).exits(1).says("--> lib/team.scn:2:1");
    output.says("--> tests/main.scn:1:1").says("brought in here");
    let report = folder.scn(&["run", "--format", "json"]).json();
    assert_eq!(report["scenarios"][0]["failures"][0]["line"], 1);
}

#[test]
fn an_error_in_another_file_shows_both_files() {
    let folder = using_team("given merged");
    for (right, wrong, line) in [("move left", "mvoe left", 1), ("move left", "move lfet", 3)] {
        folder.write("lib/team.scn", TEAM.replace(right, wrong).replace('\n', "\r\n"));
        let output = folder.scn(&["check", "tests"]).exits(2).says("--> lib/team.scn:11:");
        output.says(wrong).says("use \"../lib/team.scn\"").never_says("no board");
        let report = folder.scn(&["run", "tests", "--format", "json"]).exits(2).json();
        let error = &report["errors"][0];
        assert_eq!((&error["file"], &error["line"]), (&json!("tests/main.scn"), &json!(line)));
        assert_eq!(error["origin"]["line"], 11);
    }
}

#[test]
fn a_use_that_leads_nowhere_or_in_a_circle_is_one_error() {
    let scenario = "scenario \"a\" {\n given pair\n expect over\n}\n";
    let output = refused(&format!("use \"no.scn\"\n{scenario}"), "no.scn: can't be read");
    output.says("a.scn:1:5").never_says("no set-up").never_says("names no game");
    refused("use \"a.scn\"\n", "circle: a.scn → a.scn");
    refused("use \".\"\n", "`.` is not a plain file");
    let folder = Folder::with(&[("a.scn", "use \"b/b.scn\""), ("b/b.scn", "use \"../a.scn\"")]);
    folder.scn(&["check", "a.scn"]).exits(2).says("a.scn → b/b.scn → a.scn").says("b/b.scn:1:5");
}

#[test]
fn misuse_of_set_ups_is_an_error_with_its_place() {
    using_team("given piar").scn(&["check"]).exits(2).says("main.scn:3:7").says("mean `pair`");
    using_team("given pair\ngiven pair").scn(&["check"]).exits(2).says("a second board");
    using_team("use \"a.scn\"").scn(&["check"]).exits(2).says("it belongs in the header");
    using_team("setup b { tick }").scn(&["check"]).exits(2).says("it belongs in the header");
    refused("setup a { tick }\nsetup A { tick }", "two set-ups are named `A`").says("a.scn:2:7");
    refused("setup a { given b }\nsetup b { given a }", "circle: `a` → `b` → `a`");
    refused("setup a { given b }", "no set-up is named `b`");
    refused("setup a { setup b { tick } }", "`setup` can't stand inside a block");
    refused("setup a { examples {\n| a |\n| 1 |\n} }", "a set-up can't hold a table");
    refused("setup a {\n tick\n", "this `{` is never closed").says("a.scn:1:9");
    refused("setup a { tick }\ngiven a", "`given` can't stand outside a scenario");
}

#[test]
fn uses_and_set_ups_count_toward_the_limits() {
    let chain = |length: usize, line: &str| {
        let setups = (1..length)
            .map(|n| format!("setup s{n} {{\n{}}}\n", line.replace('N', &(n - 1).to_string())));
        let setups: String = setups.collect();
        let last = length - 1;
        format!(
            "game 2048\nsetup s0 {{ move left }}\n{setups}\
             scenario \"a\" {{\n board {{ . 2 }}\n given s{last}\n expect moved\n}}\n"
        )
    };
    Folder::with(&[("a.scn", &chain(64, "given sN\n"))]).scn(&["run"]).exits(0);
    refused(&chain(65, "given sN\n"), "nest past the limit of 64");
    refused(&chain(34, "repeat 1 { given sN }\n"), "nest past the limit of 64");
    refused(&chain(60, "given sN\ngiven sN\n"), "past the limit of 256 MiB");

    let folder = Folder::with(&[("65.scn", "")]);
    (0..65).for_each(|n| folder.write(&format!("{n}.scn"), format!("use \"{}.scn\"", n + 1)));
    folder.scn(&["check", "1.scn"]).never_says("limit");
    folder.scn(&["check", "0.scn"]).exits(2).says("`use` nests past the limit of 64");
    std::fs::File::create(folder.path("65.scn")).unwrap().set_len(64 << 20).unwrap();
    folder.scn(&["check", "64.scn"]).exits(2).says("the file is past the limit of 64 MiB");
}

#[test]
fn update_mends_a_scenario_and_leaves_shared_lines_alone() {
    let folder = using_team("given merged\nexpect max == _");
    let stale = TEAM.replace("14", "15");
    folder.write("lib/team.scn", &stale);
    let before = folder.read("tests/main.scn");
    folder.scn(&["run", "--update"]).exits(1).says("left alone lib/team.scn:12:");
    assert_eq!(folder.read("lib/team.scn"), stale);
    assert_eq!(folder.read("tests/main.scn"), before.replace('_', "8"));

    let own =
        "game 2048\nsetup s {\n board { 2 }\n expect max == 4\n}\nscenario \"a\" { given s }\n";
    folder.write("own.scn", own);
    folder.scn(&["run", "own.scn", "--update"]).exits(1).says("left alone own.scn:4:");
    assert_eq!(folder.read("own.scn"), own);
}

#[test]
fn update_fills_a_cell_for_a_shared_check_but_not_one_that_a_set_up_plays_from() {
    let main = "use \"lib.scn\"\nscenario \"a\" {\n given s\n expect max == $points\n\
        examples {\n | points | score |\n | 2 | _ |\n }\n}\n";
    let lib = "game 2048\nsetup s {\n board { 2 2 }\n score $points\n move left\n expect score == $score\n}\n";
    let folder = Folder::with(&[("lib.scn", lib), ("a.scn", main)]);
    folder.scn(&["run", "--update"]).exits(1).says("another line uses the same column");
    assert_eq!(folder.read("a.scn"), main.replace('_', "6"));
}

#[test]
fn fmt_lays_out_the_file_and_nothing_that_it_uses() {
    let messy = "USE   \"a (1).scn\"  # why\nsetup  two-words\n{ board {2 2}\n given   b }\n";
    let used = "setup   b {move left}";
    let folder = Folder::with(&[("main.scn", messy), ("a (1).scn", used)]);
    folder.scn(&["fmt", "main.scn"]).exits(0);
    let tidy = "USE \"a (1).scn\" # why\nsetup two-words {\n  board { 2 2 }\n  given b\n}\n";
    assert_eq!((folder.read("main.scn"), folder.read("a (1).scn")), (tidy.into(), used.into()));
}

#[test]
fn a_report_never_overwrites_a_used_file() {
    let main = "use \"team.txt\"\nscenario \"a\" { given merged }\n";
    let folder = Folder::with(&[("team.txt", TEAM), ("a.scn", main)]);
    folder.scn(&["run", "--report", "json=team.txt"]).exits(2);
    assert_eq!(folder.read("team.txt"), TEAM);
}

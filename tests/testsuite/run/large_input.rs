//! Large input is run or refused. The sizes are such that a quadratic step would not finish.

use crate::support::{Folder, Output};

fn run(text: &str) -> Output {
    Folder::with(&[("a.scn", text)]).scn(&["run"])
}

fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

#[test]
fn a_long_scenario_loses_no_line_between_two_calls_of_the_parser() {
    // Seven lines to a round, so that each of them comes to stand at a cut.
    let round = "move left # here\n# a comment\nexpect board {\n2 .\n}\nrepeat 1 { move right }\n";
    let text = format!("game 2048\nscenario \"a\" {{\nboard {{ . 2 }}\n{}", round.repeat(100));
    run(&format!("{text}expect time == 200\n}}")).exits(0);
    run(&format!("{text}expect time == 200\nmove ?\n}}")).exits(2).says("a.scn:605:");
}

#[test]
fn a_scenario_of_too_many_words_is_refused() {
    let text = format!("game 2048\nscenario \"a\" {{\nexpect 1{}\n}}", "+1".repeat(4_200_000));
    run(&text).exits(2).says("a.scn:2:1").says("past the limit of 8388608 words");
}

#[test]
fn every_at_is_tried_at_its_own_tick() {
    let ats = each(40_000, |n| format!("at {0} expect time == {0}\n", 39_999 - n));
    let start = format!("game snake\nscenario \"a\" {{\nsize 5\nrule wrap\n{ats}");
    run(&format!("{start}tick 39998\n}}")).exits(1).says("tick 39999 never came");
}

#[test]
fn watches_of_one_tick_fail_in_the_order_of_the_text() {
    let watches = "at 1 expect max == 4\nalways time < 1\nat 1 expect max == 8";
    let text = format!("game 2048\nscenario \"a\" {{\nboard {{ 2 }}\n{watches}\nmove left\n}}");
    let shown = run(&text).exits(1).stdout;
    let places = ["expected 4", "expected less than 1", "expected 8"].map(|it| shown.find(it));
    assert!(places[0].is_some() && places.is_sorted(), "{shown}");
}

#[test]
fn many_tags_are_each_kept_once() {
    let tags = each(100_000, |n| format!(" t{}", n % 60_000));
    let text = format!(
        "game 2048\ntags{tags}\nscenario \"a\" {{ tags T7 own\nboard {{ 2 }}\nexpect max == 2 }}"
    );
    let report = Folder::with(&[("a.scn", &text)]).scn(&["run", "--format=json"]).exits(0).json();
    assert_eq!(report["scenarios"][0]["tags"].as_array().unwrap().len(), 60_001);
}

#[test]
fn each_of_many_columns_is_found() {
    let checks = each(20_000, |n| format!("expect max + {n} == $c{n}\n"));
    let (names, cells) =
        (each(20_000, |n| format!("c{n}|")), each(20_000, |n| format!("{}|", n + 2)));
    let table = format!("examples {{\n|{names}\n|{cells}\n}}");
    run(&format!("game 2048\nscenario \"a\" {{\nboard {{ 2 }}\n{checks}{table}\n}}")).exits(0);
}

#[test]
fn the_language_server_passes_over_a_message_that_is_too_long() {
    let serve = |input: &str| Folder::new().scn_with_input(&["lsp"], input).exits(1);
    serve("Content-Length: 99999999999999\r\n\r\n{}").says("could not read a message");
    serve(&"x".repeat(20_000)).says("could not read a message");
}

#[test]
fn a_header_or_a_scenario_that_would_be_copied_too_often_is_refused() {
    let watches = "always moved\n".repeat(4000);
    let scenarios = each(4000, |n| format!("scenario \"{n}\" {{ board {{ 2 }}\n}}\n"));
    run(&format!("game 2048\n{watches}{scenarios}")).exits(2).says("850 MiB");
    let table = format!("examples {{\n|n|\n{}}}", "|2|\n".repeat(4000));
    let text = format!("game 2048\nscenario \"a\" {{\nboard {{ $n }}\n{watches}{table}\n}}");
    run(&text).exits(2).says("850 MiB");
}

#[test]
fn each_of_many_apples_is_placed() {
    let places = each(40_000, |n| format!("place apple at ({},{})\n", n / 200 + 2, n % 200 + 1));
    let start = format!("game snake\nscenario \"a\" {{\nsize 201\nwalls (1,3)\n{places}");
    let checked = format!("{start}expect apples == 40000\nplace apple at (9,9)\n}}");
    run(&checked).exits(1).says("(9,9) is taken by an apple");
}

#[test]
fn each_of_many_columns_is_updated() {
    let checks = each(10_000, |n| format!("expect max == $c{n}\n"));
    let table = format!(
        "examples {{\n|{}\n|{}\n}}",
        each(10_000, |n| format!("c{n}|")),
        "4|".repeat(10_000)
    );
    let text = format!("game 2048\nscenario \"a\" {{\nboard {{ 2 }}\n{checks}{table}\n}}");
    let folder = Folder::with(&[("a.scn", &text)]);
    folder.scn(&["run", "--update", "-q"]).exits(0);
    assert!(!folder.read("a.scn").contains("|4"));
}

/// The run has this much address space.
#[cfg(target_os = "linux")]
fn within_mib(limit: usize, folder: &Folder, flags: &str) -> Output {
    let shell = format!("ulimit -c 0; ulimit -v {}; exec \"$0\" run -q -j1 {flags}", limit << 10);
    crate::support::run(folder.command("sh").args(["-c", &shell, crate::support::SCN]), "")
}

#[cfg(target_os = "linux")]
#[test]
fn files_share_the_text_of_a_file_that_they_use() {
    let comment = format!("# {}\n", "x".repeat(1 << 20));
    let library = format!("game 2048\n{comment}setup one {{ board {{ 2 }} }}\n");
    let folder = Folder::with(&[("lib.scn", &library)]);
    let user = "use \"lib.scn\"\nscenario \"a\" {\ngiven one\nexpect max == 2\n}\n";
    (0..300).for_each(|n| folder.write(&format!("{n}.scn"), user));
    within_mib(300, &folder, "").exits(0).says("300 passed");
}

#[cfg(target_os = "linux")]
#[test]
fn failures_on_a_large_grid_take_little_memory() {
    let row = "#".repeat(100);
    let reply = serde_json::json!({ "grid": vec![&row; 100] });
    let map = format!("{row}\n").repeat(100);
    let scenarios =
        each(300, |n| format!("scenario \"{n}\" {{\ngiven m\ntick\nexpect moved\n}}\n"));
    let text =
        format!("game g\nsymbols \".#\"\naction tick\nsetup m {{ map {{\n{map}}} }}\n{scenarios}");
    let engine = format!("while read -r request; do echo '{reply}'; done");
    let folder = Folder::with(&[("a.scn", &text), ("e.sh", &engine)]);
    within_mib(400, &folder, "--engine 'sh e.sh'").exits(1).says("300 failed");
}

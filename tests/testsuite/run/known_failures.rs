//! What an `xfail` and a baseline excuse, and what they don't.
#![cfg(unix)]

use crate::support::{Folder, Output};
use serde_json::json;

/// It loses the points of a merge, or does what its argument says.
const ENGINE: &str = r#"[ "$1" = dead ] && exit
while read -r request; do case $request:$1 in
*start*) echo '{"board":[[2,2]],"score":0}';;
*:error) echo '{"error":"KeyError"}';;
*:crash) exit 3;;
*:hang) read -r never;;
*:nonsense) echo '[]';;
*) echo '{"board":[[4,0]],"score":0}';;
esac; done"#;
const MISDEEDS: [&str; 5] = ["error", "crash", "hang", "nonsense", "dead"];

fn merge(first: &str, checks: &str) -> String {
    format!("game 2048\nscenario \"a\" {{\n{first}\nboard {{ 2 2 }}\nmove left\n{checks}\n}}\n")
}

fn on_engine(folder: &Folder, mode: &str, more: &[&str]) -> Output {
    folder.write("e.sh", ENGINE);
    let wait = if mode == "hang" { "0.3" } else { "60" };
    let engine = format!("sh e.sh {mode}");
    folder.scn(&[&["run", "--engine", &engine, "--reply-timeout", wait], more].concat())
}

fn changed(before: &str, after: &str) -> Folder {
    let folder = Folder::with(&[("a.scn", before)]);
    folder.scn(&["run", "--report", "json=base.json"]);
    folder.write("a.scn", after);
    folder
}

fn gate(folder: &Folder, more: &[&str]) -> Output {
    folder.scn(&[&["run", "--baseline", "base.json"], more].concat())
}

#[test]
fn only_a_failed_check_is_excused() {
    let xfail = Folder::with(&[("a.scn", &merge("xfail \"points\"", "expect score == 4"))]);
    on_engine(&xfail, "ok", &[]).exits(0);
    let known = Folder::with(&[("a.scn", &merge("", "expect score == 4"))]);
    on_engine(&known, "ok", &["--report", "json=base.json"]).exits(1);
    on_engine(&known, "ok", &["--baseline", "base.json"]).exits(0);
    for misdeed in MISDEEDS {
        on_engine(&xfail, misdeed, &[]).exits(1);
        on_engine(&known, misdeed, &["--baseline", "base.json"]).exits(1).says("1 regressed");
    }
}

#[test]
fn a_dead_engine_is_red_in_an_empty_shard_too() {
    let folder = Folder::with(&[("a.scn", &merge("", "expect max == 4"))]);
    for shard in ["1/2", "2/2"] {
        on_engine(&folder, "ok", &["--shard", shard]).exits(0);
        assert_ne!(on_engine(&folder, "dead", &["--shard", shard]).status, Some(0));
    }
}

#[test]
fn a_blank_is_never_excused() {
    for checks in [
        "expect score == _",
        "expect max == 8 and score == _",
        "expect board { }",
        "expect max == 8\nmove right\nrepeat 2 {\nexpect score == _\n}",
    ] {
        let folder = Folder::with(&[("a.scn", &merge("xfail \"later\"", checks))]);
        folder.scn(&["run"]).exits(1).says("blank").never_says("--update");
        let blank = merge("", checks);
        gate(&changed(&blank, &blank), &[]).exits(1);
    }
}

#[test]
fn a_scenario_that_leaves_the_run_by_its_tags_is_newly_skipped() {
    let suite = |tags: &str| {
        let other = "scenario \"b\" {\ntags smoke\nboard { 2 }\nexpect max == 2\n}\n";
        merge(tags, "expect max == 4") + other
    };
    for (after, filter) in [("tags smoke slow", ["--skip-tag", "slow"]), ("", ["--tag", "smoke"])] {
        let folder = changed(&suite("tags smoke"), &suite(after));
        gate(&folder, &filter).exits(1).says("SKIP a.scn::a").says("1 newly skipped");
        gate(&folder, &[&filter[..], &["-k", "::b"]].concat()).exits(0);
        gate(&changed(&suite(after), &suite(after)), &filter).exits(0);
    }
}

#[test]
fn a_new_xfail_is_listed() {
    let excused = merge("xfail \"later\"", "expect max == 8");
    let folder = changed(&merge("", "expect max == 4"), &excused);
    gate(&folder, &["-q", "--report", "markdown=r.md"])
        .exits(0)
        .says("xfail a.scn::a")
        .says("1 newly xfailed");
    assert!(folder.read("r.md").contains("a.scn::a"));
    assert_eq!(
        gate(&folder, &["--format", "json"]).json()["baseline"]["xfailed"],
        json!(["a.scn::a"])
    );
    gate(&changed(&excused, &excused), &[]).exits(0).never_says("xfail");
}

#[test]
fn a_numbered_row_goes_by_its_cells() {
    const PASSES: &str = "| 2 2 | 4 |";
    const KNOWN: &str = "| 4 4 | 9 |";
    let table = |rows: &[&str]| {
        let checks = format!("expect max == $m\nexamples {{\n| b | m |\n{}\n}}", rows.join("\n"));
        merge("", &checks).replace("{ 2 2 }", "{ $b }")
    };
    let now = |rows: &[&str]| gate(&changed(&table(&[PASSES, KNOWN]), &table(rows)), &[]);
    now(&[PASSES, "| 8 8 | 99 |", KNOWN]).exits(1).says("FAIL a.scn::a [2]").says("1 known");
    now(&["| 8 8 | 16 |", PASSES, "|4  4|9|"]).exits(0).says("0 mended, 1 known");
    now(&["| 2 2 . | 4 |", KNOWN]).exits(0);
    now(&[KNOWN]).exits(1).says("GONE a.scn::a [1]");
    let twins = table(&[PASSES, PASSES]);
    gate(&changed(&twins, &twins), &[]).exits(0);
}

#[test]
fn a_known_failure_goes_by_the_text_of_its_check() {
    let known = merge("", "expect max == 4\nexpect score == 5\nmove left\nexpect sum == 4");
    let now = |text: String| gate(&changed(&known, &text), &[]);
    now(format!("\n\n{}", known.replace("score == 5", "score==5"))).exits(0).says("1 known");
    now(known.replace("max == 4", "max == 8")).exits(1).says("record the baseline again");
    now(known.replace("== 5", "== 4").replace("sum == 4", "sum == 5")).exits(1).says("1 regressed");
}

#[test]
fn a_known_failure_does_not_excuse_an_earlier_check_that_reads_alike() {
    let known = merge("", "expect moved\nmove left\nexpect moved");
    gate(&changed(&known, &known), &[]).exits(0);
    gate(&changed(&known, &known.replace("{ 2 2 }", "{ 2 4 }")), &[]).exits(1);
}

#[test]
fn a_baseline_that_names_no_checks_excuses_any() {
    let folder = changed(&merge("", "expect score == 5"), &merge("", "expect max == 8"));
    gate(&folder, &[]).exits(1);
    folder.write("base.json", folder.read("base.json").replace("\"check\":", "\"other\":"));
    gate(&folder, &[]).exits(0).says("1 known");
}

#[test]
fn a_known_failure_excuses_no_skip_and_no_difference() {
    let known = merge("", "expect score == 5");
    let skipped = merge("skip \"later\"", "expect score == 5");
    gate(&changed(&known, &skipped), &["--allow-empty"]).exits(1).says("1 newly skipped");
    let folder = changed(&known, &known);
    folder.write("e.sh", ENGINE);
    gate(&folder, &["--against", "sh e.sh"]).exits(1).says("1 regressed");
}

/// A counter of moves, which misses those in the directions of its argument. `crash-up` ends it.
const COUNTER: &str = r#"while read -r request; do case $request in
*start*) n=0;;
*up*) case $1 in *crash-up*) exit 3;; *up*) ;; *) n=$((n + 1));; esac;;
*right*) case $1 in *right*) ;; *) n=$((n + 1));; esac;;
*) n=$((n + 1));;
esac; echo "{\"grid\":[\".\"],\"values\":{\"n\":$n}}"; done"#;

#[test]
fn a_known_failure_hides_no_other_orientation_or_case() {
    let header = "game c\nsymbols \".\"\naction move(direction)\nreading n: number\n";
    let run = |body: &str, before: &str, after: &str| {
        let scenario = format!("{header}scenario \"a\" {{\nmap {{ . }}\n{body}\n}}\n");
        let folder = Folder::with(&[("a.scn", &scenario), ("e.sh", COUNTER)]);
        let [before, after] = [before, after].map(|it| format!("--engine=sh e.sh {it}"));
        folder.scn(&["run", &before, "--report", "json=base.json"]).exits(1);
        gate(&folder, &[&before]).exits(0).says("1 known failure");
        gate(&folder, &[&after])
    };
    let turned = "symmetric rotations\nmove right\nexpect n == 1";
    run(turned, "right", "right,up")
        .exits(1)
        .says("expect n == 1, with the board turned anticlockwise");
    run(turned, "up", "right").exits(1).says("1 regressed");
    run(turned, "right,up", "up").exits(0);
    run(turned, "right", "right,crash-up").exits(1).says("nothing excuses");
    // Whichever direction the first case draws, the check fails there.
    let random = "play 1 of move right, move left, move down, move up\nexpect n == 2";
    run(random, "none", "crash-up").exits(1).says("1 regressed");
}

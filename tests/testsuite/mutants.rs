//! `scn mutants`

use crate::support::{Folder, project};
use serde_json::Value;

const WEAK: &str = r#"
scenario "slides" {
  game 2048
  board { . 2 }
  move left
  expect board { 2 . }
}
scenario "crawls" {
  game snake
  size 3
  tick
  expect head == (1,2)
}
"#;

fn report(folder: &Folder, args: &[&str], status: i32) -> Vec<Value> {
    let output = folder.scn(&[&["mutants", "--format", "json"], args].concat()).exits(status);
    output.json()["mistakes"].as_array().unwrap().clone()
}

fn entry<'a>(report: &'a [Value], name: &str) -> &'a Value {
    report.iter().find(|entry| entry["mistake"] == name).unwrap()
}

#[test]
fn the_bundled_suite_catches_every_mistake_and_so_do_its_traps_alone() {
    let suite = project("scenarios");
    Folder::new().scn(&["mutants", suite.to_str().unwrap()]).exits(0).says(", 0 missed");
    Folder::new().scn(&["mutants", suite.to_str().unwrap(), "--tag", "traps"]).exits(0);
}

#[test]
fn the_scenarios_that_it_offers_pass_and_close_every_gap() {
    let folder = Folder::with(&[("weak.scn", WEAK)]);
    let before = report(&folder, &[], 1);
    let offered: Vec<_> = before.iter().filter_map(|entry| entry["scenario"].as_str()).collect();
    assert_eq!(offered.len(), before.len(), "these two scenarios catch nothing");
    folder.write("offered.scn", offered.join("\n"));
    folder.scn(&["run"]).exits(0);
    folder.scn(&["mutants"]).exits(0).says(&format!("{} caught, 0 missed", before.len()));
}

#[test]
fn only_a_check_that_a_users_code_is_held_to_catches_a_mistake() {
    let suite = r#"
game 2048
scenario "stays apart" {
  board { 2 2 4 }
  move left
  expect board { 4 4 . }
}
scenario "no engine is asked this" {
  board { 4 2 2 }
  expect best(1) == 4
}
scenario "known to fail" {
  xfail "it is wrong"
  board { 4 2 2 }
  move left
  expect board { 8 . . }
}
"#;
    let folder = Folder::with(&[("a.scn", suite)]);
    let report = report(&folder, &[], 1);
    assert_eq!(entry(&report, "merges-with-next-tile")["caught_by"], "a.scn::stays apart");
    assert_eq!(entry(&report, "merges-with-previous-tile")["status"], "missed");
    assert!(report.iter().all(|entry| entry["game"] == "2048"));
}

#[test]
fn a_wrong_engine_is_right_about_the_optional_rules() {
    let suite = r#"
game snake
scenario "wraps and does not reverse" {
  rule wrap, no-reverse
  map { . > H }
  move right, left
  expect map { > H . }
}
scenario "follows its tail" {
  rule tail-follow
  map { > v / H < }
  move up
  expect alive
}
"#;
    let report = report(&Folder::with(&[("a.scn", suite)]), &[], 1);
    for name in ["tail-moves-first", "apple-stays", "right-wall-too-far", "grows-late"] {
        assert_eq!(entry(&report, name)["status"], "missed", "{name}");
    }
}

#[test]
fn a_suite_that_fails_or_is_empty_proves_nothing() {
    let folder = Folder::with(&[("a.scn", &WEAK.replace("{ 2 . }", "{ 4 . }"))]);
    let output = folder.scn(&["mutants", "--game", "2048"]).exits(2);
    output.says("a.scn::slides does not pass on the built-in engine").says("0 caught");
    folder.scn(&["mutants", "-k", "no such name"]).exits(2).says("no scenario ran");
    folder.write("a.scn", "scenario {");
    folder.scn(&["mutants"]).exits(2).says("a.scn:1");
}

#[test]
fn a_symmetric_scenario_that_fails_is_named_once() {
    let wrong = WEAK.replace("{ 2 . }", "{ 4 . }").replace("game 2048", "game 2048\n  symmetric");
    let output = Folder::with(&[("a.scn", &wrong)]).scn(&["mutants", "--game", "2048"]).exits(2);
    assert_eq!(output.stderr.matches("does not pass").count(), 1, "{}", output.stderr);
}

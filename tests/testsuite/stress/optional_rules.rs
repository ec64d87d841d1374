//! The optional rules of Snake under `scn stress`, against an engine that was written apart.

use crate::support::{Folder, Output, have, project};

fn stress(rules: &str, flags: &str) -> Output {
    let engine = format!("python3 '{}' {flags}", project("tests/rules/snake.py").display());
    let search = ["--seed", "1", "--cases", "60", "--reply-timeout", "30"];
    Folder::new()
        .scn(&[&["stress", "snake", "--engine", &engine, "--rule", rules], &search[..]].concat())
}

#[test]
fn an_engine_with_the_rules_passes() {
    if have(&["python3"]) {
        stress("grow 3, tail-follow, reverse-stalls", "").exits(0);
        stress("grow-late, grow 2, tail-free, no-reverse", "").exits(0);
        stress("grow-stacked, tail-free, wrap", "").exits(0);
        stress("no-u-turn, full-wins, wrap", "").exits(0);
        stress("no-u-turn, reverse-stalls, no-reverse", "").exits(0);
    }
}

#[test]
fn an_engine_that_ignores_a_rule_fails() {
    if have(&["python3"]) {
        for rule in
            ["grow 3", "grow-late", "grow-stacked", "tail-free", "reverse-stalls", "no-u-turn"]
        {
            stress(rule, "--ignore").exits(1).says("WRONG ANSWER");
        }
    }
}

#[test]
fn spawn_is_no_rule_of_an_engine() {
    stress("spawn", "").exits(2).says("`spawn` is a rule of a scenario");
}

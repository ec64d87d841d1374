//! An engine can't slip out of a check by what it leaves out, and is not blamed for a harmless form.
#![cfg(unix)]

use crate::support::{Folder, Output};

/// Plays `body` on an engine that gives these replies in turn.
fn play(body: &str, replies: &[&str], flags: &[&str]) -> (Output, Folder) {
    let engine: String = replies.iter().map(|it| format!("read -r _ && echo '{it}'\n")).collect();
    let scenario = format!("scenario \"a\" {{\n{body}\n}}\n");
    let folder = Folder::with(&[("a.scn", &scenario), ("engine.sh", &engine)]);
    (folder.scn(&[&["run", "--engine", "sh engine.sh"], flags].concat()), folder)
}

fn tiles(steps: &str, replies: &[&str]) -> Output {
    play(&format!("game 2048\nboard {{ . 2 }}\n{steps}\nexpect max > 0"), replies, &[]).0
}

const START: &str = r#"{"board":[[0,2]]}"#;
const LEFT: &str = r#"{"board":[[2,0]]}"#;
const LEFT_AND_SPAWN: &str = r#"{"board":[[2,2]],"spawned":[[1,2]]}"#;

#[test]
fn a_reading_that_was_given_may_not_vanish() {
    for (name, value) in [("score", "0"), ("over", "false")] {
        let start = format!(r#"{{"board":[[0,2]],"{name}":{value}}}"#);
        let lost = format!("gave `{name}` earlier in this game");
        for rest in [String::new(), format!(r#","{name}":null"#)] {
            let reply = |board| format!(r#"{{"board":[{board}]{rest}}}"#);
            tiles("move left", &[&start, &reply("[2,0]")]).exits(1).says(&lost);
            tiles("place 4 at (1,1)", &[&start, &reply("[4,2]")]).exits(1).says(&lost);
        }
    }
}

#[test]
fn a_skip_names_every_reading_that_was_left_out() {
    tiles("expect score == 0\nexpect not over", &[START]).exits(2).says("`score`").says("`over`");
}

#[test]
fn a_game_spawns_after_every_move_that_changes_the_board_or_after_none() {
    tiles("move LR", &[START, LEFT_AND_SPAWN, LEFT, START]).exits(1).says("gave `spawned` earlier");
    let late = r#"{"board":[[2,2]],"spawned":[[1,1]]}"#;
    tiles("move LR", &[START, LEFT, late]).exits(1).says("none after an earlier move");
    // An empty list may be left out.
    tiles("move RLL", &[START, START, LEFT_AND_SPAWN, LEFT, LEFT]).exits(0);
}

#[test]
fn over_must_be_right_with_the_spawned_tile_on_the_board() {
    for (tile, over, status) in [(2, false, 0), (2, true, 1), (4, true, 0), (4, false, 1)] {
        let spawn = format!(r#"{{"board":[[2,{tile}]],"over":{over},"spawned":[[1,2]]}}"#);
        tiles("move left", &[START, &spawn, r#"{"board":[[2,0]],"over":false}"#]).exits(status);
    }
}

#[test]
fn a_remove_does_not_mend_the_reply_before_it() {
    let wrong_tile = r#"{"board":[[4,2]],"spawned":[[1,2]]}"#;
    tiles("move left", &[START, wrong_tile, LEFT]).exits(1).says("changed more than the tile");
    let wrong_score = r#"{"board":[[2,2]],"score":2,"spawned":[[1,2]]}"#;
    tiles("move left", &[START, wrong_score, r#"{"board":[[2,0]],"score":0}"#]).exits(1);
}

#[test]
fn a_whole_number_may_have_a_fraction_of_zero() {
    let spawn = r#"{"board":[[2.0,2e0]],"score":4.0,"spawned":[[1.0,2.0]]}"#;
    let replies = [START, spawn, r#"{"board":[[2,-0.0]],"score":4}"#];
    tiles("move left\nexpect score == 4", &replies).exits(0);
    for score in ["4.5", "-4.0", "1e30"] {
        let reply = format!(r#"{{"board":[[2,0]],"score":{score}}}"#);
        tiles("move left", &[START, &reply]).exits(1).says("expected a whole number from 0 up");
    }
}

#[test]
fn an_error_is_placed_at_its_own_step() {
    let error = r#"{"error":"no"}"#;
    tiles("move left", &[START, error]).says("at tick 1, during `move left` (line 4)");
    tiles("move left\nmove up", &[START, LEFT, error]).says("at tick 2, during `move up` (line 5)");
}

#[test]
fn a_snake_that_spawns_may_not_stop() {
    let two_meals = |last: &str| {
        let replies = [
            r#"{"alive":true,"body":[[1,1]],"apples":[[1,2],[1,3]]}"#,
            r#"{"alive":true,"body":[[1,2],[1,1]],"apples":[[1,3],[1,5]],"spawned":[[1,5]]}"#,
            r#"{"alive":true,"body":[[1,2],[1,1]],"apples":[[1,3]]}"#,
            &format!(r#"{{"alive":true,"body":[[1,3],[1,2],[1,1]],{last}}}"#),
        ];
        play("game snake\nmap { H A A . . }\ntick 2\nexpect alive", &replies, &[]).0
    };
    two_meals(r#""apples":[],"spawned":[]"#).exits(1).says("not after the last apple");
    two_meals(r#""apples":[[1,5]]"#).exits(1).says("gave `spawned` earlier");
}

fn starves(death: &str, check: &str, flags: &[&str]) -> (Output, Folder) {
    let replies = [
        r#"{"alive":true,"body":[[1,1]],"apples":[]}"#,
        &format!(r#"{{"alive":false,"death":{death}}}"#),
    ];
    play(&format!("game snake\nsize 3\ntick\nexpect {check}"), &replies, flags)
}

#[test]
fn another_cause_of_death_matters_only_to_a_check_of_death() {
    for death in [r#""hunger""#, "3", r#""none""#, r#""""#] {
        starves(death, "not alive", &[]).0.exits(0);
    }
    starves(r#""hunger""#, "death != wall", &[]).0.exits(0);
    starves(r#""hunger""#, "death == wall", &[]).0.exits(1).says("`death` is \"hunger\"");
    starves(r#""none""#, "death == none", &[]).0.exits(1).says("but the snake is dead");
}

#[test]
fn update_writes_another_cause_of_death_as_text() {
    let (output, folder) = starves(r#""out of food }""#, "death == wall", &["--update"]);
    output.exits(0);
    assert!(folder.read("a.scn").contains(r#"death == "out of food }""#));
}

#[test]
fn a_map_shows_an_apple_that_is_left_under_the_snake() {
    let start = r#"{"alive":true,"body":[[1,1]],"apples":[[1,2]]}"#;
    for (apples, status) in [("", 0), ("[1,2]", 1), ("[1,1]", 1)] {
        let fed = format!(r#"{{"alive":true,"body":[[1,2],[1,1]],"apples":[{apples}]}}"#);
        let body = "game snake\nmap { H A }\ntick\nexpect map { > H }";
        play(body, &[start, &fed], &[]).0.exits(status);
    }
}

#[test]
fn an_engine_whose_table_has_spawns_may_not_do_without() {
    let hungry = r#"{"alive":true,"body":[[1,1]],"apples":[[1,2]]}"#;
    let fed = r#"{"alive":true,"body":[[1,2],[1,1]],"apples":[]}"#;
    for (game, lines, replies) in [
        ("2048", "board { . 2 }\nmove left", [START, LEFT]),
        ("snake", "map { H A . . . }\ntick", [hungry, fed]),
    ] {
        let (_, folder) = play(&format!("game {game}\n{lines}\nexpect time == 1"), &replies, &[]);
        let with = |spawns: bool| {
            folder.write("scn.toml", format!("[plays.{game}]\nspawns = {spawns}"));
            folder.scn(&["run", "--engine", "sh engine.sh"])
        };
        with(false).exits(0);
        with(true).exits(1).says("the engine's table has `spawns`");
    }
}

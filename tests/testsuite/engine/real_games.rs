//! The traits of real games, and the ways in which they fail to start.

use crate::support::{Folder, have, project};

const STRESS: [&str; 6] = ["stress", "snake", "--seed", "1", "--cases", "60"];

fn arcade(traits: &str) -> Option<Folder> {
    let settings =
        format!("engine = \"python3 tests/engines/arcade.py {traits}\"\nreply-timeout = 60\n");
    let folder = Folder::with(&[("scn.toml", &settings)]);
    folder.copy("tests/engines/arcade.py");
    have(&["python3"]).then_some(folder)
}

fn probed(traits: &str) -> Option<Folder> {
    arcade(traits).inspect(|folder| _ = folder.scn(&["probe", "snake", "--write"]).exits(0))
}

#[test]
fn a_snake_that_never_turns_back_and_wins_on_a_full_board_raises_no_false_alarm() {
    let Some(folder) = probed("") else { return };
    let table = folder.read("scn.toml");
    for line in ["\"no-u-turn\"", "\"full-wins\"", "spawns = \"uniform\""] {
        assert!(table.contains(line), "{table}");
    }
    folder.scn(&["run", project("scenarios/snake").to_str().unwrap()]).exits(0);
    folder.scn(&STRESS).exits(0).says("3000 spawns passed");
    folder.write("scn.toml", table.replace("\"uniform\"", "true"));
    folder.scn(&["probe", "snake"]).exits(0);
}

#[test]
fn a_row_that_gets_no_apple_is_found_and_one_seed_for_all_games_is_no_bias() {
    probed("6x8 never-on-top")
        .map(|it| it.scn(&STRESS).exits(1).says("0 of 3000 spawns were in row 1"));
    probed("seeded").map(|it| it.scn(&STRESS).exits(0));
}

#[test]
fn a_spawn_that_is_wrong_now_and_then_is_shrunk_to_one_tick_that_keeps_failing() {
    let Some(folder) = probed("6x8") else { return };
    folder.write("scn.toml", folder.read("scn.toml").replacen("6x8", "6x8 careless", 1));
    let found = folder
        .scn(&[&STRESS[..], &["--keep-going", "-j1", "--format", "json"]].concat())
        .exits(1)
        .json();
    assert_eq!(found["results"].as_array().unwrap().len(), 1, "{found:#}");
    assert!(!found.to_string().contains("unstable"), "{found:#}");
    assert_eq!(folder.read("scn-failures/snake-engine-1.scn").matches("move ").count(), 1);
    folder.scn(&["run", "scn-failures"]).exits(1).says("at tick 1").says("which is not free");
}

#[test]
fn a_loop_that_judges_before_it_moves_is_recognised() {
    let Some(folder) = arcade("6x8 late") else { return };
    folder.scn(&["probe", "snake", "--write"]).exits(1).says("one tick late");
    assert!(!folder.read("scn.toml").contains("[plays"));
}

#[test]
fn an_unusual_size_is_found_or_asked_for() {
    arcade("20x20 throws")
        .map(|it| it.scn(&["probe", "snake"]).exits(1).says("# size = \"20x20\""));
    let Some(folder) = arcade("5x70 throws") else { return };
    folder
        .scn(&["probe", "snake"])
        .exits(2)
        .says("`--size")
        .says("`unsupported`")
        .says("AssertionError");
    folder.scn(&["probe", "snake", "--size", "5x70"]).says("size = \"5x70\"");
    folder.scn(&["probe", "snake", "--size", "big"]).exits(2).says("ROWSxCOLUMNS");
}

#[test]
fn a_rehearsal_gives_up_on_a_game_that_goes_in_circles() {
    let scenario = |name, steps| format!("scenario \"{name}\" {{\nsize 3\n{steps}\n}}\n");
    let text = [
        scenario("a", "run\nexpect over"),
        scenario("b", "expect answer == 3"),
        scenario("c", "rule wrap\nrun until time == 500\nexpect alive"),
    ];
    let table = "[plays.snake]\nrules = [\"wrap\"]\n";
    let folder =
        Folder::with(&[("scn.toml", table), ("a.scn", &format!("game snake\n{}", text.concat()))]);
    let limits = ["run", "--max-steps", "1000000000000000", "--timeout", "1000000"];
    folder.scn(&limits).exits(0).says("1 passed, 0 failed, 2 skipped");
}

#[cfg(unix)]
#[test]
fn an_engine_that_does_not_start_is_told_why() {
    let folder = Folder::with(&[("crlf.sh", "#!/bin/sh\r\ncat\r\n"), ("lost.sh", "#!/no/shell\n")]);
    folder.write_script("banner.sh", "echo hello there; cat >/dev/null");
    let suite = project("scenarios/2048/merging.scn");
    for (engine, said) in [
        ("./crlf.sh", "has CRLF line ends"),
        ("./lost.sh", "names the interpreter `/no/shell`"),
        ("banner.sh", "write `./banner.sh`"),
        ("./banner.sh", "unanswered: the engine printed `hello there`"),
    ] {
        folder.make_executable(engine);
        folder.scn(&["run", suite.to_str().unwrap(), "--engine", engine]).exits(2).says(said);
    }
}

#[cfg(unix)]
#[test]
fn a_first_reply_may_take_longer() {
    let folder =
        Folder::with(&[("a.scn", "game 2048\nscenario \"x\" { board { 2 }\nexpect max == 2 }\n")]);
    folder.write_script("slow.sh", "sleep 3; read -r line; echo '{\"board\":[[2]]}'");
    folder.scn(&["run", "--engine", "./slow.sh", "--reply-timeout", "2"]).exits(0);
}

//! The `build` setting.
#![cfg(unix)]

use crate::support::{Folder, have};

const SCENARIO: &str =
    "game dot\nsymbols \".x\"\n\nscenario \"one\" {\n  map { x }\n  expect map { }\n}\n";

#[test]
fn the_engine_is_built_once_in_the_folder_of_the_settings() {
    if !have(&["sh"]) {
        return;
    }
    let folder = Folder::with(&[
        ("game/scn.toml", "engine = 'sh built'\nbuild = 'sh make'\n"),
        ("game/make", "cp source built; echo ran >>log"),
        ("game/source", r#"while read -r line; do echo '{"grid":["x"]}'; done"#),
        ("game/a.scn", SCENARIO),
    ]);
    let run = |more: &[&str]| folder.scn(&[&["run", "--config", "game/scn.toml"], more].concat());
    run(&["--update"]).exits(0).says("1 passed");
    assert_eq!(folder.read("game/log"), "ran\n");

    // The engine of the earlier build is still there, and must not be tested.
    folder.write("game/make", "echo 'line 3: no such type' >&2; exit 3");
    run(&[]).exits(2).says("the build `sh make` exited with status 3").says("no such type");
    run(&["--build", "no-such-compiler"]).exits(2).says("`no-such-compiler` was not found");
}

#[test]
fn a_build_without_an_engine_is_refused() {
    let scenario = "game 2048\nscenario \"one\" {\n  board { 2 }\n  expect max == 2\n}\n";
    let folder = Folder::with(&[("scn.toml", "build = 'make'\n"), ("a.scn", scenario)]);
    folder.scn(&["run"]).exits(2).says("no `engine` says how to start it");
    folder.scn(&["run", "--program", "absent.py"]).exits(2).says("absent.py").never_says("`build`");
}

#[test]
fn an_engine_that_takes_the_place_of_a_program_is_built() {
    let settings = "build = 'false'\nprogram = 'p.py'\n[profile.own]\nengine = 'cat'\n";
    let folder = Folder::with(&[("scn.toml", settings), ("a.scn", SCENARIO)]);
    for flag in ["--profile=own", "--engine=cat"] {
        folder.scn(&["run", flag]).exits(2).says("the build `false` exited");
    }
}

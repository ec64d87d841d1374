//! The bundled suite under the tables of the narrowest common engines.

use crate::support::{Folder, have};

const SNAKE: &str = "min-length = 3\nmax-apples = 1\nwalls = false\nreverse = false\nplace = false";
const TILES: &str =
    "size = \"4x4\"\nrules = [\"win 2048\", \"win-freezes\"]\nmax-tile = 2048\nplace = false";

fn with_table(game: &str, table: &str) -> Folder {
    let settings = format!("paths = [\"scenarios/{game}\"]\n[plays.{game}]\n{table}\n");
    let folder = Folder::with(&[("scn.toml", &settings)]);
    folder.copy(&format!("scenarios/{game}"));
    folder
}

fn snake(size: &str, rules: &str) -> Folder {
    with_table("snake", &format!("size = \"{size}\"\nrules = [{rules}]\n{SNAKE}"))
}

#[test]
fn at_least_eighty_scenarios_of_each_game_are_played() {
    for (folder, program, adapter) in [
        (snake("10x10", ""), "node", "javascript/adapter.mjs"),
        (with_table("2048", TILES), "python3", "python/adapter.py"),
    ] {
        if have(&[program]) {
            folder.copy("examples/engines");
            let engine = format!("{program} examples/engines/{adapter}");
            let report =
                folder.scn(&["run", "--engine", &engine, "--format", "json"]).exits(0).json();
            assert!(report["summary"]["passed"].as_u64() >= Some(80), "{}", report["summary"]);
        }
    }
}

#[test]
fn they_catch_every_mistake_that_such_an_engine_can_have() {
    // All the mistakes within a tick. Where the tail may be followed, two of them are none:
    // moving the tail first, and not marking its first cell.
    for (folder, caught) in [
        (snake("20x20", ""), 18),
        (snake("12x16", "\"tail-follow\", \"no-reverse\""), 16),
        (with_table("2048", TILES), 17),
    ] {
        let summary = &folder.scn(&["mutants", "--format", "json"]).exits(0).json()["summary"];
        assert!(summary["caught"].as_u64() >= Some(caught), "{summary}");
    }
}

//! `rule spawn`, `board new` and `map new`, on the built-in engines, adapters and Rust engines.
#![cfg(unix)]

use crate::support::{Folder, Output, have, project};
use scn_runner::{Cell, Direction, EngineError, Runner, Size, game2048, snake};
use serde_json::{Value, json};

const TILES: &str = r#"game 2048
rule spawn
always time == 0 or sum - prev(sum) == 2 * spawned or sum - prev(sum) == 4 * spawned
always time == 0 or tiles == prev(tiles) - merges + spawned
always moved == (spawned == 1)
scenario "opens" {
  board new
  expect tiles == 2 and sum <= 8 and score == 0 and spawned == 0
  repeat 20 { move LDRU }
}
scenario "merges, and then stays" {
  board { 8 8 . / 2 4 2 }
  move left
  expect merges == 1 and tiles == 5 and score == 16
}
scenario "locks" {
  board { . 8 / 16 32 }
  move left
  expect over
  move left
  expect spawned == 0
}
"#;

const SNAKES: &str = r#"game snake
rule spawn
always spawned == 0 or eaten == prev(eaten) + 1
scenario "opens" {
  map new
  expect length == 3 and apples == 1 and heading == right
  run
  expect death == wall and length == 3 + eaten
}
scenario "fills the board" {
  map { > > H A . / # # # # # }
  tick
  expect map { > > > H A / # # # # # }
  expect spawned == 1 and eaten == 1
  tick
  expect spawned == 0 and eaten == 2 and apples == 0
}
"#;

fn scenario(lines: &str) -> String {
    format!("scenario \"s\" {{\n{lines}\n}}\n")
}

/// Plays one scenario on an engine with these replies. Returns what it was asked, too.
fn answered(lines: &str, replies: &[&str]) -> (Output, Vec<Value>) {
    let turn = |reply| format!("read -r line; echo \"$line\" >> requests; echo '{reply}'\n");
    let engine: String = replies.iter().map(turn).collect();
    let folder = Folder::with(&[("a.scn", &scenario(lines)), ("engine.sh", &engine)]);
    let output = folder.scn(&["run", "--engine", "sh engine.sh", "--reply-timeout", "60"]);
    (output, folder.read("requests").lines().map(|it| serde_json::from_str(it).unwrap()).collect())
}

#[test]
fn the_built_in_engines_and_the_examples_play_their_own_loops() {
    let folder = Folder::with(&[("2048.scn", TILES), ("snake.scn", SNAKES)]);
    folder.scn(&["run"]).exits(0).says("5 passed");
    // An opening needs no fitting, whatever the engine's size and least length.
    folder.write("scn.toml", "[plays.snake]\nsize = [\"10x15\", \"2x5\"]\nmin-length = 3\n");
    for (program, adapter, file, summary) in [
        ("python3", "python/adapter.py", "2048.scn", "3 passed"),
        ("node", "javascript/adapter.mjs", "snake.scn", "2 passed"),
    ] {
        if have(&[program]) {
            let engine =
                format!("{program} '{}'", project("examples/engines").join(adapter).display());
            folder.scn(&["run", file, "--engine", &engine]).exits(0).says(summary);
        }
    }
}

#[test]
fn the_built_in_2048_spawns_a_4_once_in_ten_on_any_free_cell() {
    const GAMES: usize = 600;
    let rows: String = (0..GAMES).map(|row| format!("| {row} |\n")).collect();
    let held = |check: &str| {
        let lines = format!(
            "game 2048\nrule spawn\nboard {{ . . . 8 }}\nmove left\nexpect {check}\nexamples {{\n| n |\n{rows}}}"
        );
        let folder = Folder::with(&[("a.scn", &scenario(&lines))]);
        let passed =
            || folder.scn(&["run", "--format", "json"]).json()["summary"]["passed"].as_u64();
        assert_eq!(passed(), passed(), "a second run differs");
        passed().unwrap()
    };
    // Each range is four standard deviations either way.
    assert!((31..=89).contains(&held("sum == 12")));
    for col in [2, 4] {
        assert!((154..=246).contains(&held(&format!("tile(1,{col}) > 0"))), "column {col}");
    }
}

#[test]
fn a_spawn_stays_and_is_still_checked() {
    let lines = "game 2048\nrule spawn\nboard { . 2 }\nmove left\nexpect board { 2 ? }";
    let replies = |reply| [r#"{"board":[[0,2]]}"#, reply];
    let (output, requests) = answered(lines, &replies(r#"{"board":[[2,4]],"spawned":[[1,2]]}"#));
    output.exits(0);
    assert!(requests[0]["seed"].as_u64().unwrap() < 1 << 31);
    assert_eq!((&requests[0]["rules"], requests.len()), (&Value::Null, 2));
    let (output, _) = answered(lines, &replies(r#"{"board":[[2,8]],"spawned":[[1,2]]}"#));
    output.exits(1).says("spawned a 8 at (1,2)");
}

#[test]
fn a_winning_move_need_not_spawn_but_any_other_must() {
    let play = |rule: &str, over: bool| {
        let reply = format!(r#"{{"board":[[8,0]],"over":{over},"spawned":[]}}"#);
        let lines = format!("game 2048\nrule {rule}\nboard {{ 4 4 }}\nmove left\nexpect max == 8");
        answered(&lines, &[r#"{"board":[[4,4]],"over":false}"#, &reply])
    };
    let (output, requests) = play("win 8, win-freezes", true);
    output.exits(0);
    assert_eq!((&requests[0]["win"], &requests[0]["rules"]), (&json!(8), &json!(["win-freezes"])));
    play("win 16", false).0.exits(1).says("spawned 0 tiles");
}

#[test]
fn an_opening_is_the_engines_own_and_must_be_possible() {
    let snake = |checks: &str, fields: &str| {
        let reply = format!(r#"{{"alive":true,"rows":2,"cols":3,"heading":"up",{fields}}}"#);
        answered(&format!("game snake\nrule grow 3, wrap\nmap new\n{checks}"), &[&reply])
    };
    let stacked = r#""body":[[2,1],[2,1]],"apples":[[1,3]],"walls":[[2,2]]"#;
    let (output, requests) = snake("expect map { . . A / H # . }\nexpect heading == up", stacked);
    output.exits(0);
    assert_eq!(
        (&requests[0]["op"], &requests[0]["rules"]),
        (&json!("new"), &json!(["wrap", "grow 3"]))
    );
    snake("place apple at (9,9)\nexpect alive", stacked)
        .0
        .exits(1)
        .says("(9,9) is not on the 2 x 3");
    snake("expect alive", r#""body":[[1,1]],"apples":[[1,1]]"#)
        .0
        .exits(1)
        .says("two things at (1,1)");
    for (body, flaw) in
        [("[[1,1],[2,2]]", "a gap between (1,1) and (2,2)"), ("[[2,1],[1,1]]", "faces its neck")]
    {
        snake("expect alive", &format!(r#""body":{body},"apples":[]"#)).0.exits(1).says(flaw);
    }
    snake("expect alive", r#""body":[],"apples":[]"#).0.exits(1).says("has no snake");

    let tiles = |reply| answered("game 2048\nboard new\nexpect tile(1,5) == 2", &[reply]).0;
    tiles(r#"{"board":[[0,0,0,0,2]]}"#).exits(0);
    tiles(r#"{"board":[[0,2]]}"#).exits(1).says("(1,5) is not on the 1 x 2 board");
    tiles(r#"{"board":[]}"#).exits(1).says("not a rectangle");
    tiles(r#"{"board":[[2],[2,2]]}"#).exits(1).says("not a rectangle");
    tiles(r#"{"unsupported":"no"}"#).says("1 skipped");
}

#[test]
fn a_declared_game_opens_too() {
    let text = "game maze\nsymbols \".@\"\n".to_owned() + &scenario("map new\nexpect map { . @ }");
    let engine = r#"read -r line; echo "$line" > request; echo '{"grid":[".@"]}'"#;
    let folder = Folder::with(&[("a.scn", &text), ("engine.sh", engine)]);
    folder.scn(&["run", "--engine", "sh engine.sh", "--reply-timeout", "60"]).exits(0);
    let request: Value = serde_json::from_str(&folder.read("request")).unwrap();
    assert_eq!((&request["op"], &request["grid"]), (&json!("new"), &Value::Null));
    assert!(request["seed"].is_u64());
}

#[test]
fn mistakes_in_the_new_statements_are_named() {
    for (lines, message) in [
        ("game 2048\nboard new\nscore 4", "can't be added to `board new`"),
        ("game snake\nmap new\napples (1,1)", "can't be added to `map new`"),
        ("game snake\nboard new", "belongs to 2048"),
        ("game snake\nsize 3\nrule grow 0", "at least 1"),
        ("game snake\nsize 3\nrule grow 1001", "past the limit of 1000"),
        ("game snake\nsize 3\nbody (1,2) (1,1) (1,1)", "passes through (1,1) twice"),
        ("game snake\nsize 3\nrule grow-stacked\nbody (1,2) (1,2) (1,1)", "only its last cell"),
    ] {
        let text = scenario(&format!("{lines}\nexpect time == 0"));
        Folder::with(&[("a.scn", &text)]).scn(&["check"]).exits(2).says(message);
    }
}

#[test]
fn a_search_stops_at_a_freezing_win() {
    let lines = "game 2048\nrule win 6, win-freezes\nboard { 4 4 4 4 }\nexpect best(2) == 8\n\
                 move left\nexpect best(2) == 8 and answer == 16";
    Folder::with(&[("a.scn", &scenario(lines))]).scn(&["run"]).exits(0);
}

/// A row of two cells that can only be moved left, and spawns `TILE`.
struct Row<const TILE: u64> {
    cells: [u64; 2],
    spawns: bool,
}

impl<const TILE: u64> game2048::Engine for Row<TILE> {
    fn slide(&mut self, _: Direction) -> Result<(), EngineError> {
        self.cells = [self.cells[1], if self.spawns { TILE } else { 0 }];
        Ok(())
    }

    fn place(&mut self, _: Cell, _: u64) -> Result<(), EngineError> {
        Err(EngineError::unsupported("nothing is placed"))
    }

    fn tile(&self, cell: Cell) -> u64 {
        self.cells[cell.col - 1]
    }

    fn start_spawning(&mut self, _: u32) -> Result<(), EngineError> {
        self.spawns = true;
        Ok(())
    }

    fn spawned(&self) -> Vec<(Cell, u64)> {
        Vec::from_iter((self.cells[0] > 0).then_some((Cell::new(1, 2), TILE)))
    }

    fn opening(_: u32) -> Result<Vec<Vec<u64>>, EngineError> {
        Ok(vec![vec![0, 16]])
    }
}

/// A snake that only goes right. It has an opening, but does not spawn.
struct Crawler(Cell);

impl snake::Engine for Crawler {
    fn advance(&mut self, _: Direction) -> Result<snake::Fate, EngineError> {
        self.0.col += 1;
        Ok(snake::Fate::Alive)
    }

    fn place_apple(&mut self, _: Cell) -> Result<(), EngineError> {
        Err(EngineError::unsupported("nothing is placed"))
    }

    fn length(&self) -> usize {
        1
    }

    fn segment(&self, _: usize) -> Cell {
        self.0
    }

    fn apples(&self) -> Vec<Cell> {
        Vec::new()
    }

    fn opening(_: u32) -> Result<snake::Opening, EngineError> {
        let (size, body) = (Size { rows: 1, cols: 3 }, vec![Cell::new(1, 2)]);
        Ok(snake::Opening { size, body, heading: Direction::Right, apples: vec![], walls: vec![] })
    }
}

#[test]
fn rust_engines_open_and_spawn_through_provided_methods() {
    fn run<const TILE: u64>(folder: &Folder) -> Result<String, String> {
        let row = |setup: &game2048::Setup| {
            let cells = setup.rows().next().unwrap().try_into().unwrap();
            Ok(Row::<TILE> { cells, spawns: false })
        };
        let runner = Runner::new(folder.path("")).game2048(row);
        let result = runner.snake(|setup| Ok(Crawler(setup.body[0]))).run();
        result.map(|report| report.to_string()).map_err(|report| report.to_string())
    }
    let folder = Folder::with(&[
        (
            "a.scn",
            &scenario(
                "game 2048\nrule spawn\nboard new\nmove left\nexpect board { 16 ? }\nexpect spawned == 1",
            ),
        ),
        ("b.scn", &scenario("game snake\nmap new\ntick\nexpect map { . . H }")),
        ("c.scn", &scenario("game snake\nrule spawn\nsize 3\nexpect alive")),
    ]);
    assert!(run::<4>(&folder).unwrap_err().contains("the engine declined 1 scenario of snake"));
    folder.write("scn.toml", "max-skipped = 1");
    let report = run::<4>(&folder).unwrap();
    assert!(report.contains("2 passed, 0 failed, 1 skipped"), "{report}");
    let report = run::<8>(&folder).unwrap_err();
    assert!(report.contains("not a 2 or a 4"), "{report}");
}

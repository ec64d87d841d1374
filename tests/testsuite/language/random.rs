//! Random scenarios, and `--against`.

use crate::support::{Folder, have};
use scn_runner::{Cell, Direction, EngineError, Runner, game2048};
use serde_json::Value;

const ADAPTER: &str = "python3 examples/engines/python/adapter.py";
const SOKOBAN: &str = "python3 examples/sokoban/adapter.py";
const SOKOBAN_HEADER: &str = "game sokoban\nsymbols \".#@$*+o\"\naction move(direction)\n\
                              action undo\nreading pushes: number\n";

fn scenario(game: &str, lines: &str) -> String {
    format!("scenario \"it\" {{\n  game {game}\n  {}\n}}\n", lines.replace("; ", "\n  "))
}

fn folder(game: &str, lines: &str) -> Folder {
    Folder::with(&[("a.scn", &scenario(game, lines))])
}

/// With the example engines, and a copy of one in `wrong/` that has `right` replaced by `wrong`.
fn add_engines(folder: &Folder, example: &str, right: &str, wrong: &str) {
    folder.copy("examples/engines/python");
    folder.copy("examples/sokoban/game.py");
    folder.copy("examples/sokoban/adapter.py");
    let game = folder.read(&format!("examples/{example}/game.py"));
    assert!(game.contains(right));
    folder.write("wrong/game.py", game.replace(right, wrong));
    folder.write("wrong/adapter.py", folder.read(&format!("examples/{example}/adapter.py")));
}

fn result(folder: &Folder, file: &str, flags: &[&str], status: i32) -> Value {
    let args = [&["run", file, "--format", "json"], flags].concat();
    folder.scn(&args).exits(status).json()["scenarios"][0].take()
}

/// The counterexample of `a.scn` and its last tick. It is formatted, and fails alike by itself.
#[track_caller]
fn counterexample(folder: &Folder, flags: &[&str]) -> (String, u64) {
    let found = result(folder, "a.scn", flags, 1);
    let text = found["counterexample"].as_str().unwrap_or_else(|| panic!("{found}")).to_owned();
    assert!(!text.contains("random") && !text.contains("play "), "{text}");
    folder.write("plain.scn", &text);
    folder.scn(&["fmt", "--check", "plain.scn"]).exits(0);
    let again = result(folder, "plain.scn", flags, 1);
    assert_eq!(again["failures"][0]["tick"], found["failures"][0]["tick"], "{text}");
    (text, found["failures"][0]["tick"].as_u64().unwrap())
}

fn things_on_board(text: &str) -> usize {
    let (_, rest) = text.split_once("map {").or(text.split_once("board {")).unwrap();
    rest.split_once('}').unwrap().0.split_whitespace().filter(|&cell| cell != ".").count()
}

#[test]
fn two_meals_shrink_to_two_ticks_under_any_seed() {
    for (size, seed) in ["8 x 8", "8 x 8", "8 x 8", "20 x 20", "3 x 30"].into_iter().zip(0..) {
        let folder = folder("snake", &format!("map random {size}; never eaten == 2; play 80"));
        let (text, ticks) = counterexample(&folder, &["--seed", &seed.to_string()]);
        assert_eq!((ticks, things_on_board(&text)), (2, 3), "{text}");
    }
}

#[test]
fn every_report_has_the_counterexample_and_the_seed() {
    let folder = folder("2048", "board random 4 x 4; never merges == 2; play 20");
    let (text, ticks) = counterexample(&folder, &[]);
    assert_eq!((ticks, things_on_board(&text)), (1, 4), "{text}");
    let said = folder.scn(&["run", "a.scn"]).never_says("in `play 20`");
    said.says("at tick 1 of the counterexample, after moving");
    for format in ["human", "junit", "tap", "github", "markdown", "html"] {
        let report = format!("{format}=out");
        let flags = if format == "human" || format == "github" {
            ["--format", format]
        } else {
            ["--report", &report]
        };
        let output = folder.scn(&[&["run", "a.scn", "--seed", "77"], &flags[..]].concat()).exits(1);
        let shown = if flags[0] == "--format" { output.stdout } else { folder.read("out") };
        assert!(
            shown.contains("(counterexample)") && shown.contains("seed 77"),
            "{format}: {shown}"
        );
    }
}

#[test]
fn a_seed_decides_the_result_and_the_threads_do_not() {
    let folder = folder("snake", "map random 9 x 9; never eaten == 3 and row(head) == 2; play 60");
    let own = result(&folder, "a.scn", &["--jobs", "1"], 1);
    assert_eq!(own, result(&folder, "a.scn", &["--jobs", "4"], 1));
    assert_eq!(own, result(&folder, "a.scn", &["--seed", &own["seed"].to_string()], 1));
    // JavaScript would round a longer one.
    assert!(own["seed"].as_u64().is_some_and(|seed| seed < 1 << 53));
    assert_ne!(own["diff"], result(&folder, "a.scn", &["--seed", "1"], 1)["diff"]);

    let report = folder.scn(&["run", "--seed", "random", "--format", "json"]).exits(1).json();
    let seed = report["seed"].to_string();
    assert_eq!(report["scenarios"][0], result(&folder, "a.scn", &["--seed", &seed], 1));
    folder.scn(&["run", "--seed", "often"]).exits(2).says("or `random`");
}

#[test]
fn until_must_be_reached_and_ends_the_play() {
    let open = "size 8; apples (5,5) (2,7)";
    folder("snake", &format!("{open}; play 200 until eaten == 2; expect alive and length == 3"))
        .scn(&["run", "--strict"])
        .exits(0);
    folder("snake", "map random 6 x 6; play 100 until over; expect over").scn(&["run"]).exits(0);
    let (text, ticks) = counterexample(
        &folder("2048", "board { 2 2 / . . }; play 7 until max == 8; expect moved"),
        &[],
    );
    assert!(ticks == 7 && text.contains("expect max == 8"), "{text}");
}

#[test]
fn play_ends_with_the_game() {
    folder("snake", "size 1; play 9; play 9; expect time == 1").scn(&["run"]).exits(0);
    folder("2048", "rule spawn; board { 2 . }; play 999; expect over and time < 999")
        .scn(&["run"])
        .exits(0);
}

#[test]
fn a_random_scenario_without_a_tick_is_a_warning() {
    for lines in
        ["board { 2 4 }; play 5", "board random 2; play 5 until tiles > 0", "board random 2"]
    {
        let folder = folder("2048", &format!("{lines}; always sum > 0"));
        folder.scn(&["run"]).exits(0).says("no tick was played").says("1 passed");
        folder.scn(&["run", "--strict"]).exits(2);
    }
}

#[test]
fn mistakes_are_explained() {
    for (game, lines, message) in [
        ("2048", "board random 4; play 5; expect score == _", "each case has its own value"),
        ("snake", "size 4; play 5; expect map { }", "each case has its own value"),
        ("2048", "board random 4; score 4; expect over", "can't be added to `board random`"),
        ("snake", "map random 4; apples (1,1); expect over", "can't be added to `map random`"),
        ("snake", "map random 999; expect over", "past the limit of 256"),
        ("snake", "map random; expect over", "expected a number"),
        ("snake", "size 4; play 0; expect over", "must be at least 1"),
        ("snake", "size 4; cases 0; play 1; expect over", "must be at least 1"),
        ("snake", "size 4; cases 99999999999999999999; play 1; expect over", "past the limit"),
        ("snake", "size 4; cases 1; cases 2; play 1; expect over", "is given twice"),
    ] {
        folder(game, lines).scn(&["check"]).exits(2).says(message);
    }
    folder("snake", "size 4; cases 5; expect alive").scn(&["run"]).exits(0).says("played once");
    let declared = |lines: &str| format!("game g\nsymbols \".x\"\n{}", scenario("g", lines));
    for (lines, message) in
        [("map random 3", "can't be random"), ("map { x }; play 3", "finds no action")]
    {
        let text = declared(&format!("{lines}; expect over"));
        Folder::with(&[("a.scn", &text)]).scn(&["check"]).exits(2).says(message);
    }
}

#[test]
fn update_leaves_it_alone_and_fmt_tidies_it() {
    let folder =
        folder("2048", "cases   3; board  random  4 x  4; play  2  until  time>1; expect sum == 1");
    let before = folder.read("a.scn");
    folder.scn(&["run", "--update"]).exits(1).says("the scenario is random");
    assert_eq!(folder.read("a.scn"), before);
    folder.scn(&["fmt"]).exits(0);
    assert!(
        folder.read("a.scn").contains("cases 3\n  board random 4 x 4\n  play 2 until time > 1\n")
    );
}

#[test]
fn trace_shows_the_first_case_and_judges_all() {
    let folder = folder("2048", "board random 2 x 2; play 3; never max == 4 and merges == 2");
    folder.scn(&["trace", "--seed", "5"]).says("the first of 100 cases").says("seed 5").exits(1);
}

#[test]
fn xfail_holds_while_any_case_fails() {
    let lines = "xfail \"known\"; board random 4 x 4; play 9";
    folder("2048", &format!("{lines}; never merges == 3")).scn(&["run"]).exits(0);
    folder("2048", &format!("{lines}; never merges == 9"))
        .scn(&["run"])
        .exits(1)
        .says("out of date");
}

#[test]
fn a_counterexample_needs_no_table_no_set_up_and_no_header() {
    let text = "game snake\nrule wrap\nnever -(0 - eaten) * 2 == 1 + 1 and not (over or time < 3)\n\
        setup far {\n size 40\n heading down\n turns 1 L\n apples (2,3)\n}\n\
        scenario \"a \\\"b\\\" $n\" {\n given far\n tick\n expect map at (2,1) { H ? }\n\
        repeat $n {\n play 2\n expect alive\n }\n examples {\n | n |\n | 9 |\n }\n}\n";
    let (text, ticks) = counterexample(&Folder::with(&[("a.scn", text)]), &[]);
    assert!(ticks == 3 && text.contains("rule wrap") && text.contains("heading down"), "{text}");
}

#[test]
fn spawns_are_placed_unless_the_failure_needs_a_real_one() {
    let (text, ticks) =
        counterexample(&folder("2048", "rule spawn; board new; never max == 32; play 200"), &[]);
    assert!(ticks == 1 && !text.contains("spawn") && things_on_board(&text) == 2, "{text}");
    let lines = "rule spawn; board new; always sum <= prev(sum) + 2; play 200";
    let (text, ticks) = counterexample(&folder("2048", lines), &[]);
    assert!(ticks == 1 && text.contains("rule spawn") && things_on_board(&text) == 1, "{text}");
}

#[test]
fn cases_keep_to_the_table() {
    let watches = "always length >= 4 and apples <= 1 and time <= 12; never symbol(2,2) == \"#\"";
    let folder = folder("snake", &format!("cases 30; map random 5 x 5; {watches}; play 40"));
    folder.scn(&["run"]).exits(1);
    let table = "size = \"9x9\"\nmin-length = 4\nmax-apples = 1\nwalls = false\nreverse = false\nmax-ticks = 12";
    folder.write("scn.toml", format!("[plays.snake]\n{table}\n"));
    folder.scn(&["run", "--strict"]).exits(0).says("1 passed");
    folder.write("a.scn", scenario("snake", "map random 5 x 5; never eaten == 1; play 40"));
    assert_eq!(counterexample(&folder, &[]).1, 1);

    folder.write(
        "a.scn",
        scenario(
            "snake",
            "map random 5; always length - prev(length) == eaten - prev(eaten); play 9",
        ),
    );
    folder.write("scn.toml", "[plays.snake]\nrules = [\"grow-late\"]\n");
    folder
        .scn(&["run", "a.scn", "--allow-empty"])
        .exits(0)
        .says("does not hold under")
        .says("1 skipped");
}

#[test]
fn an_engines_fault_shrinks_to_a_game_that_the_rules_pass() {
    if !have(&["python3"]) {
        return;
    }
    // On an empty board this check would fail on any engine.
    let folder =
        folder("2048", "board random 4 x 4; play 9; expect sum == prev(sum) and tiles > 0");
    add_engines(
        &folder,
        "engines/python",
        "tile += waiting.pop(0)",
        "tile += waiting.pop(0) * (tile != 8)",
    );
    let (text, ticks) = counterexample(&folder, &["--engine", "python3 wrong/adapter.py"]);
    assert_eq!((ticks, things_on_board(&text)), (1, 2), "{text}");
    folder.scn(&["run", "plain.scn"]).exits(0);
}

#[test]
fn a_check_that_is_not_tried_in_some_case_skips_the_scenario() {
    if !have(&["python3"]) {
        return;
    }
    let folder =
        folder("2048", "cases 30; board random 2 x 2; play 1; expect tiles < 4 or best(1) > 0");
    folder.copy("examples/engines/python");
    assert_eq!(
        result(&folder, "a.scn", &["--engine", ADAPTER, "--allow-empty"], 0)["status"],
        "skipped"
    );
}

#[test]
fn an_engine_that_declines_all_but_a_few_cases_earns_no_pass() {
    if !have(&["python3"]) {
        return;
    }
    let folder = folder("2048", "cases 5; board random 2 x 2; expect sum < 1000000000");
    let picky = "import sys\nfor n, line in enumerate(sys.stdin):\n    \
                 print(line.strip() if eval(sys.argv[1]) else '{\"unsupported\": \"no\"}', flush=True)";
    folder.write("picky.py", picky);
    let on = |takes: &str| {
        let engine = format!("python3 picky.py {takes}");
        folder.scn(&["run", "--engine", &engine, "--jobs", "1"])
    };
    for takes in ["n<4", "n%3==0"] {
        on(takes).says("0 passed, 0 failed, 1 skipped").says("the engine declined 1 scenario");
    }
    on("True").exits(0).says("5 random cases with 0 ticks");
}

#[test]
fn a_declared_game_draws_its_actions_and_passes_over_refusals() {
    if !have(&["python3"]) {
        return;
    }
    let write = |folder: &Folder, lines| {
        folder.write("a.scn", SOKOBAN_HEADER.to_owned() + &scenario("sokoban", lines));
    };
    let folder = Folder::new();
    add_engines(&folder, "sokoban", "self.pushes += 1", "self.pushes += 1 + (down > 0)");
    write(&folder, "map { @ $ . . o / . $ . . o / . . . . . }; never pushes == 2; play 60");
    let (text, ticks) = counterexample(&folder, &["--engine", SOKOBAN]);
    assert!(ticks <= 3 && text.starts_with("game sokoban\nsymbols"), "{text}");

    // Nothing but an `undo` lowers `pushes`.
    write(&folder, "map { @ $ . / . . o }; always pushes >= prev(pushes); play 300");
    folder
        .scn(&["trace", "a.scn", "--engine", SOKOBAN, "--ticks", ".."])
        .says("play 300: undo")
        .says("at tick 2 of the counterexample, after `do undo`");

    // An `undo` may be refused, and a play that stopped at it would be short.
    write(&folder, "cases 40; map { @ . # $ o }; play 30; expect time == 30");
    folder.scn(&["run", "a.scn", "--engine", SOKOBAN, "--strict"]).exits(0).says("refused undo");

    write(&folder, "cases 20; map { @ . / $ . / . o }; always pushes >= 0; play 30");
    folder.scn(&["run", "a.scn", "--engine", SOKOBAN, "--against", SOKOBAN]).exits(0);
    let flags = ["--engine", "python3 wrong/adapter.py", "--against", SOKOBAN];
    assert_eq!(counterexample(&folder, &flags).1, 1);
    folder
        .scn(&[&["run", "a.scn"], &flags[..]].concat())
        .says("`pushes` is 2, but 1 on the other engine");
}

#[test]
fn the_other_engine_is_given_the_opening_and_the_spawns() {
    if !have(&["python3"]) {
        return;
    }
    let folder = folder("2048", "rule spawn; cases 3; board new; always tiles > 0; play 150");
    add_engines(
        &folder,
        "engines/python",
        "waiting[:1] == [tile]",
        "waiting[:1] == [tile] != [16]",
    );
    folder.scn(&["run", "a.scn", "--against", ADAPTER]).exits(0).says("against `python3");
    folder.scn(&["run", "a.scn", "--engine", ADAPTER, "--against", ADAPTER]).exits(0);
    let (text, ticks) = counterexample(&folder, &["--against", "python3 wrong/adapter.py"]);
    assert_eq!((ticks, things_on_board(&text)), (1, 2), "{text}");

    folder.write(
        "a.scn",
        scenario(
            "2048",
            "symmetric; rule spawn; board { 2 . . / . 4 . }; move RDLU; always tiles > 0",
        ),
    );
    folder.scn(&["run", "a.scn", "--against", ADAPTER]).exits(0);
    folder
        .write("a.scn", scenario("2048", "xfail \"no\"; board { 16 16 }; move left; expect over"));
    for command in ["run", "trace"] {
        let said =
            folder.scn(&[command, "a.scn", "--against", "python3 wrong/adapter.py"]).exits(1);
        said.says("2 cells differ").says("`expected` is that of `python3 wrong/adapter.py`");
    }
    folder.scn(&["run", "a.scn", "--against", "no-such-program"]).exits(2);
}

/// A row that is never moved, and loses its first tile on a move up.
struct Leaky(Vec<u64>);

impl game2048::Engine for Leaky {
    fn slide(&mut self, direction: Direction) -> Result<(), EngineError> {
        self.0[0] *= u64::from(direction != Direction::Up);
        Ok(())
    }

    fn place(&mut self, cell: Cell, tile: u64) -> Result<(), EngineError> {
        self.0[cell.col - 1] = tile;
        Ok(())
    }

    fn tile(&self, cell: Cell) -> u64 {
        self.0[cell.col - 1]
    }
}

#[test]
fn a_rust_engine_gets_a_counterexample() {
    let folder = folder("2048", "board random 1 x 3; always sum == prev(sum); play 20");
    let start = |setup: &game2048::Setup| Ok(Leaky(setup.rows().flatten().copied().collect()));
    let report = Runner::new(folder.path("a.scn")).game2048(start).run().unwrap_err().to_string();
    let words = report.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains("board { 2 . . } always sum == prev(sum) move up }"), "{report}");
}

//! `[plays.GAME]`: fitting, the test of rules, and limits.

use std::fmt::Write;

use crate::support::{Folder, Output};
use fastrand::Rng;
use scn_runner::{Cell, Direction, EngineError, Runner, Size, game2048};

fn under(table: &str, scenarios: &str) -> Folder {
    Folder::with(&[("scn.toml", table), ("a.scn", scenarios)])
}

fn scenario(game: &str, lines: &str) -> String {
    format!("scenario \"x\" {{\n  game {game}\n  {}\n}}\n", lines.replace("; ", "\n  "))
}

fn run(game: &str, keys: &str, lines: &str) -> Output {
    let folder = under(&format!("[plays.{game}]\n{keys}\n"), &scenario(game, lines));
    folder.scn(&["run", "--allow-empty"])
}

const WAYS: [&str; 4] = ["up", "down", "left", "right"];

fn any_snake(rng: &mut Rng, text: &mut String) {
    let (rows, cols) = (rng.usize(2..=5), rng.usize(3..=7));
    let (row, col) = (rng.usize(1..=rows), rng.usize(2..=cols));
    let rule = rng.choice(["", "", "rule wrap", "rule no-reverse", "rule grow 2"]).unwrap();
    _ = writeln!(text, "game snake\n{rule}\nsize {rows} x {cols}");
    _ = writeln!(text, "body ({row},{col}) ({row},{})", col - 1);
    _ = writeln!(text, "apples ({},{})", row % rows + 1, rng.usize(1..=cols));
    _ = writeln!(text, "turns 1 {}", rng.choice(["L", "D"]).unwrap());
    for _ in 0..rng.usize(1..=3) {
        let way = format!("move {}", rng.choice(WAYS).unwrap());
        _ = writeln!(text, "{}", rng.choice(["tick", "turn left", &way, &way]).unwrap());
    }
    text.push_str("expect map { _ }\nexpect body _\n");
    let readings = ["head", "tail", "heading", "death", "alive"];
    _ = writeln!(text, "expect {} == _", rng.choice(readings).unwrap());
}

fn any_2048(rng: &mut Rng, text: &mut String) {
    let (rows, cols) = (rng.usize(1..=4), rng.usize(1..=5));
    let mut row =
        |_| (0..cols).map(|_| rng.choice([". ", "2 ", "2 ", "4 ", "8 "]).unwrap()).collect();
    let board: Vec<String> = (0..rows).map(&mut row).collect();
    _ = writeln!(text, "game 2048\nboard {{ {} }}", board.join("/ "));
    (0..rng.usize(1..=2)).for_each(|_| _ = writeln!(text, "move {}", rng.choice(WAYS).unwrap()));
    let tile = format!("tile({rows},{})", rng.usize(1..=cols));
    let reading = rng.choice(["over", "moved", "score", &tile]).unwrap();
    _ = writeln!(text, "expect board {{ _ }}\nexpect {reading} == _");
}

fn results(folder: &Folder) -> Vec<(String, String)> {
    let report = folder.scn(&["run", "--format", "json"]).json();
    let result = |it: &serde_json::Value| (it["status"].as_str().unwrap().into(), it.to_string());
    report["scenarios"].as_array().unwrap().iter().map(result).collect()
}

/// The built-in engines fill in the checks, with no table. Under one they stand for a right engine.
#[test]
fn fitting_is_sound() {
    const CASES: usize = 400;
    let (mut rng, mut text) = (Rng::with_seed(14), String::new());
    for number in 0..CASES {
        _ = writeln!(text, "scenario \"{number}\" {{");
        if rng.bool() {
            any_snake(&mut rng, &mut text)
        } else {
            any_2048(&mut rng, &mut text)
        }
        text.push_str("expect time < 100\n}\n");
    }
    let folder = under("", &text);
    folder.scn(&["run", "--update"]);
    let (right, plain) = (folder.read("a.scn"), results(&folder));
    assert!(plain.iter().filter(|it| it.0 == "passed").count() > CASES * 3 / 4);

    let ruled = ["\nrules = [\"wrap\", \"grow-late\"]", "\nrules = [\"win 8\", \"win-freezes\"]"];
    for (size, rules) in [("9x9", [""; 2]), ("7x4", [""; 2]), ("square", [""; 2]), ("5x7", ruled)] {
        let table = |game, rules| format!("[plays.{game}]\nsize = \"{size}\"{rules}\n");
        folder.write("scn.toml", table("snake", rules[0]) + &table("2048", rules[1]));
        folder.write("a.scn", &right);
        let fitted = results(&folder);
        folder.write("a.scn", right.replace("time < 100", "time > 100"));
        let wrong = results(&folder);
        for ((plain, fitted), wrong) in plain.iter().zip(&fitted).zip(&wrong) {
            assert!(plain.0 != "passed" || fitted.0 != "failed", "{size}: {}", fitted.1);
            assert!(wrong.0 != "passed" && !wrong.1.contains("`rules = "), "{size}: {}", wrong.1);
            assert!(fitted.0 == "skipped" || wrong.0 == "failed", "{size}: {}", wrong.1);
        }
        let passed = fitted.iter().filter(|it| it.0 == "passed").count();
        assert!(passed > CASES / 3, "{size}: {passed}");
    }
}

#[test]
fn a_failure_is_drawn_on_the_engines_board_with_the_scenarios_part_marked() {
    run("2048", "size = \"3x4\"", "board { 2 2 }; move right; expect board { . 8 }")
        .exits(1)
        .says("1 - - 2 2 - - . [8] - - . [4] 2 - - - - - - - - - - - -")
        .says("(1,3) to (1,4) of the engine's 3 x 4");
}

#[test]
fn a_board_is_turned_only_if_it_must_be() {
    let lines = "map { > H . . }; move right; expect head == (1,4)";
    run("snake", "size = \"5x2\"", lines).exits(1).says("(1,3)").says("turned clockwise");
    run("snake", "size = \"5x5\"", lines).exits(1).says("(1,3)").never_says("turned");
}

#[test]
fn a_skip_names_its_key() {
    let snake = "map { . . A / > H . / # . A }; place apple at (1,1); turn left; turn left; tick; expect over";
    for key in [
        "min-length = 3",
        "max-apples = 2",
        "walls = false",
        "reverse = false",
        "place = false",
        "max-ticks = 0",
        "size = \"2x9\"",
        "rules = [\"no-reverse\"]",
    ] {
        run("snake", key, snake).says("1 skipped").says(&format!("`{key}`"));
    }
    let just_enough =
        "min-length = 2\nmax-apples = 3\nwalls = true\nmax-ticks = 1\nrules = [\"wrap\"]";
    run("snake", just_enough, snake).says("1 passed");
    let merge = "board { 8 8 }; move left; expect max == 16";
    run("2048", "max-tile = 8", merge).says("1 skipped").says("`max-tile = 8`");
    run("2048", "max-tile = 16", merge).says("1 passed");
    run("2048", "size = 4", "board { 2 4 }; expect over").says("1 skipped");
    run("snake", "max-ticks = 4", "size 5; expect answer == 5").says("1 skipped");
    run("snake", "size = 9", "size 5; expect answer == 5").says("1 passed");
}

#[test]
fn what_only_the_engine_knows_is_not_fitted_on_trust() {
    let run = |keys: &str, header: &str, lines: &str| {
        let text = format!("{header}\nscenario \"x\" {{\n{}\n}}\n", lines.replace("; ", "\n"));
        under(keys, &text).scn(&["run", "--allow-empty"])
    };
    let (table, header) = ("[plays.2048]\nsize = 4", "game 2048\nreading over: bool");
    run(table, header, "board { 2 4 }; expect over").says("`size = ");
    run(table, header, "board { 2 . }; expect not over").never_says("`size = ");
    let header = "game snake\nreading health: number";
    let lines = "size 5; run until health == 97; expect alive";
    run("[plays.snake]\nsize = 9", header, lines).says("`size = ");
    let (header, lines) =
        ("game maze\nsymbols \".@\"\naction tick", "map { @ }; tick 3; expect time == 3");
    run("[plays.maze]\nmax-ticks = 2", header, lines).says("`max-ticks = 2`");
}

#[test]
fn every_scenario_is_played_under_the_engines_rules() {
    let edge = |check| format!("map {{ . H }}; move right; expect {check}");
    run("snake", "rules = [\"wrap\"]", &edge("head == (1,1)")).exits(0).says("1 passed");
    run("snake", "rules = [\"wrap\"]", &edge("length == 2")).exits(1);
    run("snake", "rules = []", &format!("rule wrap; {}", edge("alive"))).says("1 skipped");
    run("snake", "rules = []", &format!("rule wrap; {}", edge("length == 1"))).says("1 passed");
}

#[test]
fn update_trace_and_mutants_obey_the_table() {
    let text = scenario("snake", "map { . H }; move right; expect head == _");
    let folder = under("[plays.snake]\nsize = \"6x2\"\nrules = [\"wrap\"]\n", &text);
    folder.scn(&["run", "--update"]).exits(0);
    assert_eq!(folder.read("a.scn"), text.replace('_', "(1,1)"));
    folder.scn(&["trace"]).exits(0).says("head (1,2) -> (1,1)");
    folder.write("scn.toml", "[plays.snake]\nmin-length = 3\nrules = [\"tail-follow\"]\n");
    folder.write("a.scn", scenario("snake", "map { > > H . }; tick; expect alive"));
    let report = folder.scn(&["mutants", "--format", "json"]).exits(1).json();
    let all = report["mistakes"].as_array().unwrap();
    let tail = all.iter().find(|it| it["mistake"] == "tail-moves-first").unwrap();
    assert_eq!(tail["status"], "impossible");
    folder.write("a.scn", all.iter().filter_map(|it| it["scenario"].as_str()).collect::<String>());
    folder.scn(&["run"]).exits(0).says(" 0 skipped");
}

#[test]
fn a_mistake_in_the_table_has_its_place() {
    let refused = |table: &str| under(table, "").scn(&["run"]).exits(2);
    refused("[plays.snake]\nmin-lenght = 3").says("scn.toml:2:1").says("`min-length`");
    refused("[plays.snake]\nmax-tile = 8").says("has no key `max-tile`");
    refused("[plays.snak]\nwalls = false").says("did you mean `snake`");
    refused("[plays.snake]\nsize = \"0x4\"").says("scn.toml:2:8").says("from 1 to");
    refused("[plays.snake]\nrules = [\"warp\"]").says("`wrap`");
    refused("[plays.2048]\nrules = [\"spawn\"]").says("`spawns`");
    refused("[plays.2048]\nspawns = { 2 = 0.9, 4 = 0.2 }").says("add up to 1.100");
    refused("[profile.ci.plays.2048]\nmax-tile = true").says("a whole number");
}

/// Plays only 4 x 4, never slides, and puts what it is given to place in the far corner too.
struct Still(Vec<Vec<u64>>);

impl game2048::Engine for Still {
    fn slide(&mut self, _: Direction) -> Result<(), EngineError> {
        Ok(())
    }

    fn place(&mut self, cell: Cell, tile: u64) -> Result<(), EngineError> {
        self.0[cell.row - 1][cell.col - 1] = tile;
        self.0[3][3] = tile;
        Ok(())
    }

    fn tile(&self, cell: Cell) -> u64 {
        self.0[cell.row - 1][cell.col - 1]
    }
}

#[test]
fn a_rust_engine_is_held_to_the_table_and_to_the_scenarios_part() {
    let on_still = |table, lines| {
        let folder = under(table, &scenario("2048", lines));
        let runner = Runner::new(folder.path("a.scn")).game2048(|setup| {
            assert_eq!(setup.size(), Size { rows: 4, cols: 4 });
            Ok(Still(setup.rows().map(<[u64]>::to_vec).collect()))
        });
        runner.run().map_err(|report| report.to_string())
    };
    let (table, stuck) =
        ("[plays.2048]\nsize = \"4x4\"", "board { 2 4 }; move right; expect board { 2 4 }");
    on_still(table, stuck).unwrap();
    let stray =
        on_still(table, "board { 2 . }; place 4 at (1,2); expect tile(1,1) == 2").unwrap_err();
    assert!(stray.contains("`4` at (4,4), outside the scenario's part"), "{stray}");
    let typo = on_still("[plays.2048]\nsize = true", stuck).unwrap_err();
    assert!(typo.contains("scn.toml:2: invalid value for `size`"), "{typo}");
}

#[test]
fn a_pass_says_if_its_board_was_turned_to_fit() {
    const TURNED: &str = "turned clockwise to fit";
    for (size, lines, is_turned) in [
        ("3x1", "move left; expect max == 4", true),
        ("3x1", "play 3; expect sum == 4", true),
        ("1x4", "move left; expect max == 4", false),
        ("3x3", "symmetric; move left; expect max == 4", false),
    ] {
        let text = scenario("2048", &format!("board {{ 2 2 . }}; {lines}"));
        let folder = under(&format!("[plays.2048]\nsize = '{size}'"), &text);
        let kinds = ["html", "junit", "tap", "markdown"];
        let reports = kinds.map(|kind| format!("--report={kind}={kind}"));
        let args: Vec<_> = ["run"].into_iter().chain(reports.iter().map(String::as_str)).collect();
        let shown =
            [&args[..], &["run", "-v"], &["trace"]].map(|it| folder.scn(it).exits(0).stdout);
        for text in shown.into_iter().chain(kinds.map(|kind| folder.read(kind))) {
            assert_eq!(text.to_lowercase().contains(TURNED), is_turned, "{size} {lines}\n{text}");
        }
        let report = folder.scn(&["run", "--format=json"]).json();
        assert_eq!(report["scenarios"][0]["turned"].as_bool(), is_turned.then_some(true));
    }
}

//! The Rust API, and its harness as `cargo test` and `cargo nextest` drive it.

use std::path::PathBuf;

use crate::support::{Folder, Output, have, project, run};
use scn_runner::snake::{self, Fate};
use scn_runner::{Cell, Direction, EngineError, Runner, game2048};

/// Knows only how to go right, and panics at the edge.
struct Naive {
    row: Vec<Cell>,
    at: usize,
}

impl snake::Engine for Naive {
    fn advance(&mut self, _: Direction) -> Result<Fate, EngineError> {
        assert!(self.at + 1 < self.row.len(), "off the edge");
        self.at += 1;
        Ok(Fate::Alive)
    }

    fn place_apple(&mut self, _: Cell) -> Result<(), EngineError> {
        Err(EngineError::new("no apples here"))
    }

    fn length(&self) -> usize {
        1
    }

    fn segment(&self, _: usize) -> Cell {
        self.row[self.at]
    }

    fn apples(&self) -> Vec<Cell> {
        Vec::new()
    }
}

fn on_naive(scenarios: &str) -> Result<String, String> {
    let folder = Folder::with(&[("a.scn", scenarios)]);
    let start = |setup: &snake::Setup| {
        Ok(Naive { row: (1..=setup.size.cols).map(|col| Cell::new(1, col)).collect(), at: 0 })
    };
    let result = Runner::new(folder.path("")).snake(start).run();
    result.map(|report| report.to_string()).map_err(|report| report.to_string())
}

fn snake_scenario(name: &str, lines: &str) -> String {
    format!("scenario \"{name}\" {{\ngame snake\nsize 3\n{lines}\n}}\n")
}

#[test]
fn a_panic_fails_its_scenario_at_its_step_even_under_xfail() {
    let scenarios = [
        snake_scenario("edge", "xfail \"x\"\nrun\nexpect over"),
        snake_scenario("fine", "tick\nexpect head == (1,2)"),
    ];
    let report = on_naive(&scenarios.concat()).unwrap_err();
    assert!(
        report.contains("a.scn:5:1") && report.contains("the engine panicked: off the edge"),
        "{report}"
    );
    assert!(report.ends_with("1 passed, 1 failed, 0 skipped\n"));
}

#[test]
fn the_built_in_engines_earn_no_pass() {
    let other_game = "scenario \"x\" {\ngame 2048\nboard { 2 }\nexpect max == 2\n}\n";
    assert!(on_naive(other_game).unwrap_err().contains("no engine was given for 2048"));
    assert!(
        on_naive(&snake_scenario("x", "expect answer == 3")).unwrap_err().contains("off the edge")
    );
    assert!(on_naive("").unwrap_err().contains("no scenario ran"));
    assert!(on_naive(&snake_scenario("x", "expect alive")).is_ok());
}

/// The example, which `cargo test` has built beside this test, run on the scenarios in `folder`.
fn harness(folder: &Folder, args: &[&str], nextest: bool) -> Output {
    static EXAMPLE: std::sync::OnceLock<PathBuf> = std::sync::OnceLock::new();
    let example = EXAMPLE.get_or_init(|| {
        let build = ["test", "--example", "rust_engine", "--no-run", "--message-format=json"];
        let messages = run(cargo().args(build), "").exits(0).stdout;
        let built =
            messages.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        built
            .filter(|message| message["target"]["name"] == "rust_engine")
            .find_map(|message| message["executable"].as_str().map(PathBuf::from))
            .unwrap()
    });
    let mut command = folder.command(example.to_str().unwrap());
    if nextest {
        command.env("NEXTEST", "1")
    } else {
        command.env_remove("NEXTEST")
    };
    run(command.args(args), "")
}

fn cargo() -> std::process::Command {
    let mut cargo = std::process::Command::new(env!("CARGO"));
    // Build scripts watch some of the variables that cargo sets for a test, and would run again.
    let for_this_test = std::env::vars().map(|(name, _)| name).filter(|name| {
        name.starts_with("CARGO_PKG_")
            || name.starts_with("CARGO_MANIFEST_")
            || name.starts_with("NEXTEST")
    });
    for_this_test.fold(&mut cargo, |cargo, name| cargo.env_remove(name)).current_dir(project(""));
    cargo
}

fn tiles(name: &str, lines: &str) -> String {
    format!(
        "scenario \"{name}\" {{\ngame 2048\nboard {{ 2 2 . . / . . . . / . . . . / . . . . }}\n{lines}\n}}\n"
    )
}

/// The example engine declines this board.
const LARGE: &str = "scenario \"large\" {\ngame 2048\nboard random 33 x 1\nexpect time == 0\n}\n";
const ACCEPTS: (&str, &str) = ("scn.toml", "max-skipped = 1");

#[test]
fn each_scenario_and_each_invalid_file_is_a_test() {
    let scenarios = [
        tiles("passes", "expect max == 2"),
        tiles("fails", "move left\nexpect score == 2"),
        tiles("skipped", "skip \"later\"\nexpect max == 2"),
        tiles("searches", "expect best(1) == 4"),
        LARGE.to_owned(),
    ];
    let folder = Folder::with(&[
        ("scenarios/2048/a.scn", &scenarios.concat()),
        ("scenarios/2048/b.scn", "mvoe"),
    ]);
    harness(&folder, &["large"], false).exits(101).says("declined 1 scenario").says("[plays.2048]");
    folder.write(ACCEPTS.0, ACCEPTS.1);
    harness(&folder, &[], false)
        .exits(101)
        .says("1 passed; 2 failed; 3 ignored")
        .says("unknown statement")
        .says("expect score == 2");
    harness(&folder, &["passes"], false)
        .exits(0)
        .says("1 passed; 0 failed; 0 ignored; 0 measured; 5 filtered out");
    let as_cargo_passes_them = [
        &["--no-capture", "passes", "searches"][..],
        &["-q", "--format", "terse", "--test-threads", "1", "a.scn::pa", "--", "a.scn::se"],
        &["-Z", "unstable-options", "--shuffle-seed", "7", "--report-time", "passes", "searches"],
        &["--skip", "fails", "--skip=::sk", "--skip", "large", "a.scn"],
    ];
    for args in as_cargo_passes_them {
        harness(&folder, args, false)
            .exits(0)
            .says("1 passed; 0 failed; 1 ignored; 0 measured; 4 filtered");
    }
    harness(&folder, &["--exact", "scenarios/2048/a.scn::passes", "scenarios/2048/b.scn"], false)
        .exits(101)
        .says("1 passed; 1 failed");
    let ignored =
        harness(&folder, &["--list", "--format", "terse", "--ignored"], true).exits(0).stdout;
    assert_eq!(
        ignored,
        ["skipped", "searches", "large"]
            .map(|name| format!("scenarios/2048/a.scn::{name}: test\n"))
            .concat()
    );
    harness(&folder, &["--exact", "scenarios/2048/a.scn::large", "--ignored"], true)
        .exits(101)
        .says("could not be tried");

    // The other file is not among the filtered out, so it was not parsed.
    harness(&folder, &["--exact", "scenarios/2048/b.scn"], true)
        .exits(101)
        .says("1 failed; 0 ignored; 0 measured; 0 filtered out");
}

#[test]
fn a_suite_in_which_nothing_runs_fails() {
    for text in ["", LARGE] {
        let folder = Folder::with(&[("scenarios/2048/a.scn", text), ACCEPTS]);
        assert_ne!(harness(&folder, &[], false).says("no scenario ran").status, Some(0));
        let name = "the suite has a scenario that runs";
        harness(&folder, &["--list", "--format", "terse"], true).says(&format!("{name}: test"));
        harness(&folder, &["--exact", name], true).exits(101).says("no scenario ran");
    }
    harness(&Folder::new(), &[], false).exits(101).says("can't be read");
}

#[test]
fn nextest_runs_a_partition_and_skips_what_cant_be_tried() {
    if have(&["cargo-nextest"]) {
        let nextest = |more: &[&str]| {
            run(cargo().args(["nextest", "run", "--example", "rust_engine"]).args(more), "")
        };
        nextest(&["--partition", "count:1/2", "merging.scn"]).exits(0).says("PASS");
        // These need a search, which no engine offers.
        nextest(&["traps.scn::", "--no-tests=pass"]).exits(0).says("0 tests run");
        nextest(&["traps.scn::", "--run-ignored=all", "--max-fail=1"])
            .says("0 passed")
            .says("could not be tried");
    }
}

#[test]
fn a_run_names_the_settings_that_it_read() {
    let scenario = "game snake\nscenario \"a\" {\nmap { H . }\ntick\nexpect alive\n}\n";
    let folder = Folder::with(&[("scn.toml", "max-skipped = 0"), ("a.scn", scenario)]);
    let start = || Naive { row: vec![Cell { row: 1, col: 1 }, Cell { row: 1, col: 2 }], at: 0 };
    let runner = Runner::new(folder.path("a.scn")).snake(move |_| Ok(start()));
    let report = runner.run().unwrap().to_string();
    assert!(report.contains("/scn.toml") && !report.contains("not read"), "{report}");

    folder.write("scn.toml", "\nmax-skipped = -1");
    let report = runner.run().unwrap_err().to_string();
    assert!(report.contains("scn.toml:2: invalid value for `max-skipped`"), "{report}");
}

#[test]
fn max_skipped_counts_the_skips_of_all_tests() {
    let scenarios = [&tiles("passes", "expect max == 2"), LARGE, &LARGE.replace("large", "too")];
    let folder = Folder::with(&[("scenarios/2048/a.scn", &scenarios.concat()), ACCEPTS]);
    harness(&folder, &[], false).exits(101).says("1 passed; 1 failed; 1 ignored");
    folder.write("scn.toml", "max-skipped = 2");
    harness(&folder, &[], false).exits(0);
}

#[test]
fn warnings_are_shown_and_strict_makes_them_red() {
    let folder = Folder::with(&[("scenarios/2048/a.scn", &tiles("idle", "expect max == max"))]);
    harness(&folder, &[], false).exits(0).says("can't fail");
    folder.write("scn.toml", "strict = true");
    harness(&folder, &[], false).exits(101).says("1 passed; 1 failed");
    harness(&folder, &["--exact", "the suite has no warning"], true).exits(101).says("can't fail");
    let report = Runner::new(folder.path("scenarios")).game2048(|_| Ok(Quits)).run().unwrap_err();
    assert!(report.to_string().contains("`--strict` allows none"), "{report}");

    folder.write("scenarios/2048/a.scn", "mvoe");
    harness(&folder, &["idle"], false).says("a.scn has errors, so no filter finds its scenarios");
}

/// A board with a 2 in its first two cells. Any move ends the program.
struct Quits;

impl game2048::Engine for Quits {
    fn slide(&mut self, _: Direction) -> Result<(), EngineError> {
        std::process::exit(0)
    }

    fn place(&mut self, _: Cell, _: u64) -> Result<(), EngineError> {
        Err(EngineError::new("no room"))
    }

    fn tile(&self, cell: Cell) -> u64 {
        if cell.row == 1 && cell.col <= 2 { 2 } else { 0 }
    }
}

/// The test starts itself once more, to have a process that may end.
#[test]
#[cfg(target_os = "linux")]
fn an_engine_that_exits_with_0_does_not_pass() {
    if std::env::var_os("IS_INNER_TEST").is_some() {
        _ = Runner::new("a.scn").game2048(|_| Ok(Quits)).run();
        return;
    }
    let folder = Folder::with(&[("a.scn", &tiles("moves", "move left\nexpect max == 4"))]);
    let mut itself = folder.command(std::env::current_exe().unwrap().to_str().unwrap());
    let output = run(itself.arg("an_engine_that_exits_with_0").env("IS_INNER_TEST", "1"), "");
    assert_ne!(output.says("the engine ended the process").status, Some(0));
}

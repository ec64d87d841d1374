//! The flags of `run`, `check` and `list`.

use crate::support::{Folder, SCN, project, run};
use serde_json::json;

const TILES: &str = "\
game 2048
tags tiles

scenario \"merges\" {
  tags smoke
  board { 2 2 }
  move left
  expect max == 4
}

scenario \"merges twice\" {
  board { 4 2 2 }
  move left
  expect board { 8 . . }
  expect score == 12
}

scenario \"slides $way\" {
  board { . 2 . }
  move $way
  expect moved
  examples {
    | way   |
    | left  |
    | right |
  }
}
";

const SNAKE: &str = "\
game snake

scenario \"crawls\" {
  tags Smoke, slow
  size 5
  tick 4
  expect alive
}

scenario \"flies\" {
  skip \"no wings\"
  size 5
  expect over
}

scenario \"swims\" {
  xfail \"no water\"
  size 5
  expect over
}
";

fn suite() -> Folder {
    Folder::with(&[("a/tiles.scn", TILES), ("b/snake.SCN", SNAKE), ("b/notes.txt", "no scenario")])
}

/// The names that `scn list` prints with these arguments.
#[track_caller]
fn listed(folder: &Folder, args: &[&str]) -> Vec<String> {
    let ids = folder.scn(&[&["list"], args].concat()).exits(0).stdout;
    ids.lines().map(|id| id.split_once("::").unwrap().1.to_owned()).collect()
}

#[test]
fn the_bundled_suite_passes() {
    let report = Folder::new()
        .scn(&["run", project("scenarios").to_str().unwrap(), "--format", "json"])
        .exits(0)
        .json();
    assert!(report["summary"]["passed"].as_u64().unwrap() >= 150);
}

#[test]
fn filters_and_tags_select() {
    let folder = suite();
    assert_eq!(listed(&folder, &["-k", "merge"]), ["merges", "merges twice"]);
    assert_eq!(listed(&folder, &["-k", "SCN::f"]), ["flies"]);
    assert_eq!(listed(&folder, &["--exact", "-k", "merges"]), ["merges"]);
    assert_eq!(listed(&folder, &["--exact", "-k", "a/tiles.scn::slides left"]), ["slides left"]);
    assert_eq!(listed(&folder, &["--tag", "SMOKE"]), ["merges", "crawls"]);
    assert_eq!(listed(&folder, &["--tag", "slow", "--tag", "tiles"]).len(), 5);
    assert_eq!(listed(&folder, &["--tag", "smoke", "--skip-tag", "slow"]), ["merges"]);
    assert_eq!(listed(&folder, &["--game", "snake"]), ["crawls", "flies", "swims"]);
    folder.scn(&["run", "--tag", "smoke"]).exits(0).says("2 passed, 0 failed, 0 skipped");
    folder.scn(&["list", "--exact", "-k", "merge"]).exits(2).says("leave none of 7 scenarios");
}

#[test]
fn a_shard_may_list_nothing() {
    let folder = suite();
    let shards = ["1/2", "2/2"].map(|shard| listed(&folder, &["-k", "flies", "--shard", shard]));
    assert_eq!(shards.concat(), ["flies"]);
}

#[test]
fn a_walk_passes_over_hidden_and_ignored_folders_unless_they_are_named() {
    for in_repository in [false, true] {
        let folder = Folder::with(&[
            (".gitignore", "build/\n"),
            ("a/build/tiles.scn", TILES),
            (".cache/tiles.scn", TILES),
            ("a/snake.scn", SNAKE),
        ]);
        if in_repository {
            folder.write(".git/HEAD", "");
            assert_eq!(listed(&folder, &["a"]).len(), 3);
        }
        assert_eq!(listed(&folder, &[]).len(), 3);
        assert_eq!(listed(&folder, &["a/build", ".cache"]).len(), 8);
    }
}

#[test]
fn a_named_file_needs_no_ending() {
    Folder::with(&[("snake.txt", SNAKE)]).scn(&["run", "snake.txt"]).exits(0).says("2 passed");
}

#[test]
fn the_last_line_is_the_summary_whatever_the_detail() {
    let folder = suite();
    let output = |flags: &[&str]| {
        let output = folder.scn(&[&["run"], flags].concat()).exits(1);
        assert!(output.stdout.ends_with("\n5 passed, 1 failed, 1 skipped\n"), "{}", output.stdout);
        output.says("FAIL a/tiles.scn::merges twice")
    };
    output(&[]).says("ok b/snake.SCN").says("no wings").never_says("crawls");
    output(&["-v"]).says("ok b/snake.SCN::crawls").says("xfail b/snake.SCN::swims (no water)");
    output(&["-q"]).never_says("snake.SCN").never_says("scenarios in");
}

#[test]
fn fail_fast_leaves_the_rest_out() {
    let folder = suite();
    folder.scn(&["run", "--fail-fast"]).exits(1).says("1 passed, 1 failed, 0 skipped");
    folder.write("a/broken.scn", "oops");
    folder.scn(&["run", "--fail-fast"]).exits(2).says("0 passed, 0 failed, 0 skipped, 1 error");
}

#[test]
fn the_json_report_has_its_promised_shape() {
    let folder = suite();
    folder.write("c.scn", "# 한글\nscenario \"한글\" 글 {\n}");
    let report = folder.scn(&["run", ".", "absent.scn", "--format", "json"]).exits(2).json();
    assert_eq!(report["version"], 1);
    assert_eq!(report["summary"], json!({"passed": 5, "failed": 1, "skipped": 1, "errors": 2}));
    let pick = |list: &serde_json::Value, fields: &[&str]| {
        let one = |item: &serde_json::Value| fields.iter().map(|&f| item[f].clone()).collect();
        list.as_array().unwrap().iter().map(one).collect::<Vec<serde_json::Value>>()
    };
    let (all, failed) = (&report["scenarios"], &report["scenarios"][1]);
    assert_eq!(
        pick(all, &["id", "file", "name", "game", "tags"])[0],
        json!(["a/tiles.scn::merges", "a/tiles.scn", "merges", "2048", ["tiles", "smoke"]])
    );
    assert_eq!(
        json!(pick(all, &["line", "status"])[1..]),
        json!([
            [11, "failed"],
            [24, "passed"],
            [25, "passed"],
            [3, "passed"],
            [10, "skipped"],
            [16, "xfailed"]
        ])
    );
    assert_eq!(
        pick(&failed["failures"], &["line", "tick", "expected", "actual"]),
        [json!([14, 1, "8 . .", "4 4 ."]), json!([15, 1, "12", "4"])]
    );
    assert_eq!(
        pick(&report["errors"], &["file", "line", "column"]),
        [json!(["absent.scn", null, null]), json!(["c.scn", 2, 15])]
    );
    let piped = folder.scn_with_input(&["run", "-", "--format", "json"], SNAKE).json();
    assert_eq!(piped["scenarios"][0]["id"], "<stdin>::crawls");
}

#[test]
fn max_steps_counts_ticks_rounds_and_the_game_of_answer() {
    let text = "scenario \"a\" {\ngame snake\nsize 9\nrepeat 2 { tick 2 }\nexpect answer == 9\n}";
    let run = |steps| Folder::new().scn_with_input(&["run", "-", "--max-steps", steps], text);
    run("15").exits(0);
    run("14").exits(2).says("limit of 14 ticks").says("1 error");
}

#[test]
fn the_time_limit_ends_endless_play_and_a_deep_search() {
    let tiles: String = (0..400_u32).map(|n| format!("{} ", 2 << (n * n % 97 % 4))).collect();
    let text = format!(
        "scenario \"plays\" {{\ngame snake\nsize 3\nrule wrap\nrun\nexpect over\n}}\n\
         scenario \"searches\" {{\ngame 2048\ninput {{ 20 {tiles} }}\nexpect best(32) > 0\n}}"
    );
    let args = ["run", "-", "--timeout", "0.05", "--max-steps", "99999999999"];
    let output = Folder::new().scn_with_input(&args, text).exits(2);
    assert_eq!(output.stdout.matches("time limit of 0.05 s").count(), 2, "{}", output.stdout);
}

#[test]
fn colour_follows_the_flag_and_then_the_environment() {
    let folder = suite();
    let coloured = |flag: &str, variables: &[&str]| {
        let mut command = folder.command(SCN);
        command.args(["run", "--color", flag]).envs(variables.iter().map(|name| (name, "1")));
        run(&mut command, "").exits(1).stdout.contains('\x1b')
    };
    assert!(!coloured("auto", &[]));
    assert!(coloured("auto", &["CLICOLOR_FORCE"]));
    assert!(!coloured("auto", &["CLICOLOR_FORCE", "NO_COLOR"]));
    assert!(coloured("always", &["NO_COLOR"]));
    assert!(!coloured("never", &["CLICOLOR_FORCE"]));
}

#[test]
fn a_name_is_no_command_to_githubs_runner() {
    let folder = Folder::with(&[("a.scn", &TILES.replace("twice", "##[error]"))]);
    let output = run(folder.command(SCN).arg("run").env("GITHUB_ACTIONS", "true"), "");
    output.exits(1).says("merges ## [error]").never_says("##[");
}

#[test]
fn check_runs_nothing_and_list_keeps_errors_out_of_its_output() {
    let folder = suite();
    folder.scn(&["check"]).exits(0).says("no errors in 2 files, with 7 scenarios");
    folder.write("c.scn", SNAKE.replace("expect over", "expect ovre"));
    folder.scn(&["check"]).exits(2).says("2 errors in 1 of 3 files");
    let list = folder.scn(&["list"]).exits(2).says("did you mean `over`");
    assert_eq!(list.stdout.lines().count(), 7);
    Folder::new().scn(&["check"]).exits(2).says("no .scn file was found");
}

#[test]
fn bad_usage_is_status_2() {
    for flag in ["--jobs=0", "--timeout=0", "--timeout=nan", "--max-steps=-1", "--format=x", "--x"]
    {
        suite().scn(&["run", flag]).exits(2);
    }
}

/// The commands in the groups of `scn --help`, sorted.
fn commands(overview: &str) -> Vec<&str> {
    let entries = overview.lines().take_while(|line| *line != "Options:");
    let names = entries.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let mut names = Vec::from_iter(names);
    names.sort_unstable();
    names
}

#[test]
fn the_help_has_every_command_in_one_group() {
    let folder = Folder::new();
    let script = folder.scn(&["completions", "bash"]).exits(0).stdout;
    let known =
        script.lines().filter_map(|line| line.trim().strip_prefix("scn,")?.strip_suffix(')'));
    let mut known = Vec::from_iter(known);
    known.sort_unstable();
    let overview =
        folder.scn(&["--help"]).exits(0).says("If you test your own game:\n  init").stdout;
    assert_eq!(commands(&overview), known);
}

#[test]
fn every_help_ends_with_examples() {
    let folder = Folder::new();
    let overview = folder.scn(&["--help"]).exits(0).stdout;
    let helps: Vec<_> =
        commands(&overview).iter().map(|name| folder.scn(&[name, "--help"]).stdout).collect();
    assert!(helps.len() >= 4);
    for help in helps.iter().chain([&overview]) {
        assert!(help.rsplit("\n\n").next().unwrap().starts_with("Examples:\n"), "{help}");
    }
}

//! Scenarios as tests of pytest and of Node.

use std::path::Path;
use std::process::Command;

use crate::support::{Folder, Output, SCN, have, project, run};

const SUITE: &str = "game 2048
scenario \"merges\" { board { 2 2 }\nmove left\nexpect max == 4 }
scenario \"later\" { skip \"not today\"\nboard { 2 }\nexpect max == 2 }
";
const WRONG: &str = "game 2048
scenario \"wrong [1]\" { board { 2 2 }\nmove left\nexpect max == 8 }
scenario \"wrong too\" { board { 2 2 }\nmove left\nexpect max == 16 }
";
const UNPLAYED: &str =
    "game maze\nsymbols \".@\"\nscenario \"x\" { map { @ }\nexpect count(\"@\") == 1 }\n";

fn suite() -> Folder {
    Folder::with(&[("scn.toml", "paths = [\"qa\"]\n"), ("qa/a.scn", SUITE)])
}

fn with_scn(command: &mut Command) -> Output {
    let path = std::env::var_os("PATH").unwrap();
    let folders = Path::new(SCN).parent().map(Path::to_owned).into_iter();
    run(
        command.env(
            "PATH",
            std::env::join_paths(folders.chain(std::env::split_paths(&path))).unwrap(),
        ),
        "",
    )
}

fn pytest(folder: &Folder, args: &[&str]) -> Output {
    let mut command = folder.command("python3");
    command.args(["-B", "-m", "pytest", "-p", "scn_runner.pytest_plugin", "-rs"]).args(args);
    with_scn(command.env("PYTHONPATH", project("src/python")))
}

#[test]
fn pytest_has_a_test_for_each_scenario() {
    if !have(&["python3", "import:pytest"]) {
        return;
    }
    let folder = suite();
    pytest(&folder, &[]).exits(0).says("1 passed, 1 skipped").says("not today");
    folder.write("qa/b.scn", WRONG);
    pytest(&folder, &["-x"]).exits(1).says("1 failed, 1 passed").says("`max` is 4");
    pytest(&folder, &["-k", "merges"]).exits(0).says("1 passed, 3 deselected");
    pytest(&folder, &["qa/b.scn::wrong [1]"]).exits(1).says("= 1 failed in");
    pytest(&folder, &["qa"]).exits(1).says("2 failed, 1 passed, 1 skipped");
    folder.write("pytest.ini", "[pytest]\ntestpaths = tests\n");
    folder.write("tests/test_it.py", "def test_it(): pass\n");
    pytest(&folder, &[]).exits(1).says("2 failed, 2 passed, 1 skipped");
}

#[test]
#[cfg(unix)]
fn pytest_runs_every_scenario_that_is_named() {
    if !have(&["python3", "import:pytest"]) {
        return;
    }
    let folder = suite();
    folder.write("other/b.scn", WRONG.replace("wrong too", "a\ttab and a space "));
    folder.write("scn.toml", "paths = [\"qa\"]\nreport = [\"junit=all.xml\"]\n");
    pytest(&folder, &["qa", "other/b.scn"]).exits(1).says("2 failed, 1 passed, 1 skipped");
    pytest(&folder, &[".", "qa/a.scn", "other/b.scn"])
        .exits(1)
        .says("2 failed, 1 passed, 1 skipped");
    assert_eq!(folder.read("all.xml").matches("<testcase ").count(), 4);
    std::os::unix::fs::symlink("other", folder.path("linked")).unwrap();
    folder.write("scn.toml", "paths = [\"linked\"]\n");
    pytest(&folder, &["linked"]).exits(1).says("= 2 failed in");
    pytest(&folder, &["-k", "space"]).exits(1).says("1 failed, 1 deselected").says("`max` is 4");
}

#[test]
fn pytest_gives_the_verdict_of_the_gate() {
    if !have(&["python3", "import:pytest"]) {
        return;
    }
    let folder = suite();
    folder.write("qa/b.scn", UNPLAYED);
    pytest(&folder, &[]).exits(1).says("1 failed, 1 passed");
    folder.write("qa/b.scn", "mvoe");
    pytest(&folder, &[]).exits(2).says("mvoe");
    folder.write("qa/b.scn", WRONG);
    folder.scn(&["run", "--report", "json=base.json"]).exits(1);
    folder.write("scn.toml", "baseline = \"base.json\"\n[profile.ci]\nmax-skipped = 0\n");
    pytest(&folder, &[]).exits(0).says("2 xfailed");
    pytest(&folder, &["--scn-profile", "ci"]).exits(1).says("gate is red").says("allows 0");
}

#[test]
fn the_recipe_for_node_gives_the_verdict_of_the_gate() {
    if !have(&["node"]) {
        return;
    }
    let page = std::fs::read_to_string(project("docs/reference/test-runners.md")).unwrap();
    let recipe = page.split("test_runners.rs").nth(1).and_then(|it| it.split("```").next());
    let folder = suite();
    folder.write("scenarios.test.mjs", recipe.unwrap());
    let node = || with_scn(folder.command("node").arg("scenarios.test.mjs"));
    node().exits(0).says("qa/a.scn::merges").says("not today");
    folder.write("qa/b.scn", WRONG);
    node().exits(1).says("`max` is 4");
    folder.write("qa/b.scn", UNPLAYED);
    node().exits(1).says("scn's gate");
}

//! A run says what it tested, and warns of what had no effect. `--strict` refuses any warning.

use crate::support::{Folder, Output, SCN, project, run};
use serde_json::json;

const SOUND: &str = "game 2048\nscenario \"good\" {\ntags smoke\nboard { 2 }\nexpect max == 2\n}\n";
const COMPOSED: &str = "뱀";
const DECOMPOSED: &str = "\u{1107}\u{1162}\u{11b7}";

/// The run passes with this warning, and is status 2 if strict.
#[track_caller]
fn warns(folder: &Folder, args: &[&str], warning: &str) {
    folder.scn(&[&["run"], args].concat()).exits(0).says("warning").says(warning);
    folder.scn(&[&["run", "--strict"], args].concat()).exits(2).says("`--strict` allows none");
}

#[track_caller]
fn is_silent(folder: &Folder, args: &[&str]) -> Output {
    folder.scn(&[&["run", "--strict"], args].concat()).exits(0).never_says("warning")
}

#[cfg(unix)]
#[test]
fn every_report_names_the_subject_and_the_settings() {
    let engine = "while read -r r; do echo '{\"board\":[[2]]}'; done";
    let folder = Folder::with(&[("a.scn", SOUND), ("e.sh", engine)]);
    folder.scn(&["run"]).exits(0).says("tested the built-in engines, with no settings file");
    folder.write("scn.toml", "[profile.mine]\nengine = 'sh e.sh'");
    let mine = |more: &[&str]| folder.scn(&[&["run", "--profile", "mine"], more].concat()).exits(0);
    for format in ["human", "json", "junit", "tap", "github"] {
        mine(&["-q", "--format", format]).says("sh e.sh").says("scn.toml").says("mine");
    }
    mine(&["--report", "markdown=r.md", "--report", "html=r.html"]);
    for report in ["r.md", "r.html"].map(|name| folder.read(name)) {
        assert!(report.contains("sh e.sh") && report.contains("scn.toml"), "{report}");
    }
    let subject = json!({ "kind": "engine", "command": "sh e.sh" });
    assert_eq!(mine(&["--format", "json"]).json()["subject"], subject);
    let idle = folder.scn(&["run", "--program", "p.py", "-k", "none", "--format", "json"]);
    assert_eq!(idle.json()["subject"], json!({ "kind": "program", "path": "p.py" }));
}

#[test]
fn settings_that_were_not_read_get_a_warning() {
    let folder =
        Folder::with(&[("qa/suite/a.scn", SOUND), ("qa/scn.toml", ""), ("qa/ci.toml", "")]);
    for path in [".", "qa", "qa/suite", "qa/suite/a.scn"] {
        warns(&folder, &[path], "qa/scn.toml was not read");
    }
    is_silent(&folder, &["qa", "--config", "qa/scn.toml"]);
    is_silent(&folder, &["qa", "--config", "qa/ci.toml"]);
}

#[test]
fn the_settings_cannot_name_both_an_engine_and_a_program() {
    let folder = Folder::with(&[("a.scn", SOUND)]);
    for table in ["", "[profile.ci]\n"] {
        folder.write("scn.toml", format!("{table}engine = 'e'\nprogram = 'p.py'"));
        folder.scn(&["run"]).exits(2).says("`program` cannot be used with `engine`");
    }
    folder.write("scn.toml", "engine = 'e'\n[profile.ci]\nprogram = 'p.py'");
    folder.scn(&["check", "--profile", "ci"]).exits(0);
}

#[test]
fn each_tag_filter_and_path_that_selects_nothing_is_named() {
    let folder =
        Folder::with(&[("s/a.scn", SOUND), ("none/notes", ""), ("bare/b.scn", "game 2048")]);
    let refuses = |args: &[&str], why: &str| {
        folder.scn(&[&["run"], args].concat()).exits(2).says(why).says("--allow-empty");
        warns(&folder, &[args, &["--allow-empty"]].concat(), why);
    };
    refuses(&["s", "--tag", "smoke,smoek"], "the tag `smoek`; did you mean `smoke`?");
    warns(&folder, &["s", "--skip-tag", "slow"], "no scenario has the tag `slow`");
    refuses(&["s", "-k", "good", "-k", "bad"], "the filter `bad` fits no scenario");
    refuses(&["s", "--exact", "-k", "good", "-k", "goo"], "the filter `goo`");
    for path in ["none", "bare", "bare/b.scn"] {
        warns(&folder, &["s", path], &format!("the path {path} holds no scenario"));
    }
    for shard in ["1/2", "2/2"] {
        is_silent(&folder, &["s", "s/a.scn", "--tag", "SMOKE", "-k", "good", "--shard", shard]);
    }
    folder.write("scn.toml", "skip-tag = ['slow']");
    is_silent(&folder, &["s/a.scn"]);
}

#[test]
fn a_misspelt_game_gets_a_warning() {
    let maze = "game maze\nsymbols \".@\"\nscenario \"a\" {\nmap { @ }\nexpect not moved\n}\n";
    let folder = Folder::with(&[("a.scn", SOUND), ("maze.scn", maze)]);
    warns(&folder, &["--game", "mace", "--allow-empty"], "the game `mace`; did you mean `maze`?");
    for (typed, meant) in [("2084", "2048"), ("mace", "maze")] {
        folder.write("scn.toml", format!("[plays.{typed}]\nsize = '4x4'"));
        warns(&folder, &["--max-skipped", "1"], &format!("did you mean `[plays.{meant}]`?"));
    }
    folder.write("scn.toml", "[plays.Maze]\n[plays.snake]\n[plays.mace]");
    is_silent(&folder, &["--max-skipped", "1"]);
    is_silent(&folder, &["a.scn"]);
}

#[test]
fn a_file_that_is_only_there_to_be_used_gets_no_warning() {
    let user = SOUND.replace("game 2048", "use \"lib/common.scn\"");
    let folder = Folder::with(&[("a.scn", &user), ("lib/common.scn", "game 2048\n")]);
    is_silent(&folder, &["a.scn", "lib"]);
    is_silent(&folder, &["a.scn", "lib/common.scn"]);
}

#[test]
fn an_ignored_scenario_file_gets_a_warning() {
    let folder = Folder::with(&[
        ("s/a.scn", SOUND),
        ("s/.gitignore", "build/\ntarget/\nlogs/\nold.scn"),
        ("s/.hidden/b.scn", SOUND),
        ("s/logs/today", ""),
        ("s/target/CACHEDIR.TAG", ""),
        ("s/target/copy.scn", SOUND),
    ]);
    is_silent(&folder, &["s"]);
    for file in ["s/build/deep/b.scn", "s/build/deep/c.scn", "s/old.scn"] {
        folder.write(file, SOUND);
    }
    warns(&folder, &["s"], "keeps s/build/deep/b.scn and 1 more file out of the run");
    warns(&folder, &["s"], "keeps s/old.scn out of the run");
    is_silent(&folder, &["s", "s/old.scn", "s/build/deep/b.scn", "s/build/deep/c.scn"]);
}

#[cfg(unix)]
#[test]
fn a_dangling_link_gets_a_warning() {
    let folder = Folder::with(&[("s/deep/a.scn", SOUND)]);
    let link = |target, name| std::os::unix::fs::symlink(target, folder.path(name)).unwrap();
    link("deep", "s/again");
    link("..", "s/deep/up");
    link("user@host.123", "s/.#a.scn");
    is_silent(&folder, &["s"]);
    link("../vendor/suite", "s/shared");
    warns(&folder, &["s"], "the link s/shared leads to ../vendor/suite");
}

fn with_checks(lines: &str) -> Folder {
    let text = format!("game 2048\nscenario \"a\" {{\nboard {{ 2 2 }}\nmove left\n{lines}\n}}\n");
    Folder::with(&[("a.scn", &text)])
}

#[test]
fn a_check_that_cannot_fail_gets_a_warning() {
    for (lines, warning) in [
        ("expect score == score\nexamples {\n| score |\n| 9 |\n}", "is written with `$`"),
        ("expect max == 4 and score <= score", "`score <= score` can't fail"),
        ("repeat 2 {\nexpect true\n}", "`true` can't fail"),
        ("expect 2 * 2 == 4", "`2 * 2 == 4` can't fail"),
        ("expect 0.5 * 3 > 1", "`0.5 * 3 > 1` can't fail"),
        ("expect max - max == 0", "can't fail"),
        ("always moved or not moved", "can't fail"),
        ("eventually max == 8 or true", "can't fail"),
        ("never max != max", "can't fail"),
        ("never moved and false", "can't fail"),
        ("at 1 expect not false", "can't fail"),
        ("expect board { ? ? }", "every cell is `?`"),
        ("expect $a == $b\nexamples {\n| a | b |\n| 1 | 1 |\n}", "can't fail"),
        ("expect $off or moved\nexamples {\n| off |\n| true |\n| false |\n}", "in this row"),
    ] {
        let folder = with_checks(lines);
        warns(&folder, &[], warning);
        folder.scn(&["check"]).exits(0).says(warning);
        folder.scn(&["check", "--strict"]).exits(2);
    }
}

#[test]
fn a_check_that_can_fail_gets_none() {
    for lines in [
        "expect board { ? . }",
        "expect tile(1,1) > tile(1,2) and max + 0 == 4",
        "expect moved or false",
        "never max == 8 and true",
        "expect score == $score\nexamples {\n| score |\n| 4 |\n}",
        "expect max == 4\nexpect $off or moved\nexamples {\n| off |\n| true |\n| false |\n}",
    ] {
        is_silent(&with_checks(lines), &[]);
    }
}

#[test]
fn warnings_are_in_the_reports_and_strict_makes_each_of_them_red() {
    let folder = with_checks("expect true");
    let reports = ["--report", "markdown=r.md", "--report", "html=r.html", "--format", "json"];
    let lax = folder
        .scn(&[&["run", "-k", "a", "-k", "<b>", "--allow-empty"][..], &reports].concat())
        .exits(0)
        .json();
    let filter =
        json!({ "file": null, "line": null, "message": "the filter `<b>` fits no scenario" });
    assert_eq!(lax["warnings"][0], filter);
    assert_eq!(
        [&lax["warnings"][1]["file"], &lax["warnings"][1]["line"]],
        [&json!("a.scn"), &json!(5)]
    );
    assert!(folder.read("r.md").contains("a.scn:5: `true`"));
    assert!(folder.read("r.html").contains("a.scn:5") && folder.read("r.html").contains("&lt;b"));

    folder.write("scn.toml", "strict = true\n[profile.lax]\nstrict = false");
    folder.scn(&["run", "--profile", "lax"]).exits(0);
    for (format, red) in [
        ("json", "\"success\": false"),
        ("junit", "<error"),
        ("tap", "not ok"),
        ("github", "::warning file=a.scn,line=5"),
    ] {
        folder.scn(&["run", "--format", format]).exits(2).says(red);
    }
    folder.scn(&["check", "--format", "json"]).exits(2).says("\"success\": false");
}

#[test]
fn composed_and_decomposed_names_are_the_same() {
    let named = |name: &str| {
        let text = SOUND.replace("good", name).replace("smoke", name);
        Folder::with(&[(&format!("{name}/{name}.scn"), &text)])
    };
    for (written, typed) in [(COMPOSED, DECOMPOSED), (DECOMPOSED, COMPOSED)] {
        let folder = named(written);
        is_silent(&folder, &["--tag", typed, "--exact", "-k", typed]).says("1 passed");
        let baseline = named(typed).scn(&["run", "--format", "json"]).stdout;
        folder.write("base.json", baseline);
        is_silent(&folder, &["--baseline", "base.json"]).says("0 gone");
        folder.write(&format!("{written}/{written}.scn"), SOUND);
        folder.scn(&["run", written, "--baseline", "base.json"]).says("1 gone");
    }
    let shard = |name| {
        let folder = named(name);
        (1..=7).find(|k| !folder.scn(&["list", "--shard", &format!("{k}/7")]).stdout.is_empty())
    };
    assert_eq!(shard(COMPOSED).unwrap(), shard(DECOMPOSED).unwrap());
    let both = [COMPOSED, DECOMPOSED].map(|name| SOUND.replace("good", name)).concat();
    let both = both.replace("}\ngame 2048", "}");
    Folder::with(&[("a.scn", &both)]).scn(&["check"]).exits(2).says("two scenarios are named");
}

#[test]
fn the_starters_and_this_project_are_strict_and_pass() {
    let folder = Folder::new();
    folder.scn(&["init"]).exits(0);
    folder.scn(&["run"]).exits(0);
    folder.scn(&["run", "--tag", "none", "--allow-empty"]).exits(2).says("`--strict`");
    let in_a_clone =
        |args: &[&str]| run(folder.command(SCN).current_dir(project("")).args(args), "");
    in_a_clone(&["run", "-q", "--strict"]).exits(0).never_says("warning");
}

#[test]
fn watches_that_no_scenario_gets_have_a_warning() {
    let folder = Folder::with(&[("a.scn", SOUND), ("rules.scn", "never max > 2\n")]);
    warns(&folder, &[], "the watches of rules.scn check nothing");
    folder.write("all.scn", "use \"rules.scn\"\n");
    warns(&folder, &[], "the watches of rules.scn check nothing");
    folder.write("a.scn", format!("use \"all.scn\"\n{SOUND}"));
    is_silent(&folder, &[]);
    folder.write("scn.toml", "paths = ['.']\n");
    folder.write("part/rules.scn", "never max > 2\n");
    folder.write("part/b.scn", SOUND);
    is_silent(&folder, &["part"]);
}

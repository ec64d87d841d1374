//! The build for Windows, run under Wine with engines and programs that are built for Windows too.
#![cfg(target_os = "linux")]

mod wine;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::support::{Folder, Output, run};
use serde_json::Value;
use wine::{Wine, windows_path};

const ONE_TILE: &str = "game 2048\nscenario \"a\" {\nboard { 2 }\nexpect answer == 2\n}\n";
const MERGE: &str = "game 2048\nscenario \"a\" {\nboard { 2 2 4 }\nmove left\nexpect max == 4\n}\n";
/// So that a busy machine fails no test.
const PATIENT: &str = "reply-timeout = 120\ntime-limit = 60\n";

fn folder_with(scenario: &str) -> Folder {
    Folder::with(&[("a.scn", scenario), ("scn.toml", PATIENT)])
}

fn bundled() -> Folder {
    let folder = Folder::with(&[("scn.toml", PATIENT)]);
    folder.copy("scenarios");
    folder
}

/// The id and the status of each scenario in a JSON report.
fn results(output: &Output) -> Vec<[Value; 2]> {
    let report = output.json();
    let scenarios = report["scenarios"].as_array().unwrap().iter();
    scenarios.map(|it| [it["id"].clone(), it["status"].clone()]).collect()
}

fn passed(output: &Output) -> usize {
    results(output).iter().filter(|[_, status]| status == "passed").count()
}

#[test]
fn the_bundled_suite_has_the_same_ids_and_results_as_on_linux() {
    let Some(wine) = Wine::get() else { return };
    let folder = Folder::new();
    wine.scn(&folder, &["init", "--suite", "2048", "--suite", "snake"]).exits(0);
    let args = ["run", "--format", "json"];
    let (windows, linux) = (wine.scn(&folder, &args).exits(0), folder.scn(&args).exits(0));
    assert!(passed(&linux) > 100);
    assert_eq!(results(&windows), results(&linux));
}

#[test]
fn paths_are_read_with_either_slash_and_shown_plainly() {
    let Some(wine) = Wine::get() else { return };
    let folder = folder_with(MERGE);
    folder.write("한 글/shared.scn", "game 2048\nsetup one {\nboard { 2 }\n}\n");
    let user = "game 2048\r\nuse \"../shared.scn\"\r\nscenario \"b\" {\r\ngiven one\r\nexpect max == 4\r\n}\r\n";
    folder.write("한 글/deep/b.scn", user);
    let reports = [r"--report=json=out\r.json", "--report=junit=NUL"];
    (wine.scn(&folder, &[&["run", "--strict", r".\한 글\deep"], &reports[..]].concat()).exits(1))
        .says("tested the built-in engines, with scn.toml")
        .says("FAIL 한 글/deep/b.scn::b");
    assert!(folder.read("out/r.json").contains("한 글/deep/b.scn::b"));
    wine.scn(&folder, &["run", "--update", "한 글/deep/b.scn"]).exits(0);
    assert_eq!(folder.read("한 글/deep/b.scn"), user.replace("== 4", "== 2"));
    wine.scn(&folder, &["run", "a.scn", "--report", "json=SCN.TOML"]).exits(2);
    assert_eq!(folder.read("scn.toml"), PATIENT);

    fs::write(wine.drive_c().join("other.scn"), ONE_TILE.replace("== 2", "== 4")).unwrap();
    wine.scn(&folder, &["run", r"C:\other.scn"]).exits(1).says("FAIL C:/other.scn::a");
}

#[test]
fn an_id_is_relative_also_where_the_path_is_past_260_characters() {
    let Some(wine) = Wine::get() else { return };
    let folder = folder_with(ONE_TILE);
    let name = format!("{0}/{0}/{0}/b.scn", "d".repeat(90));
    folder.write(&name, ONE_TILE);
    let report = wine.scn(&folder, &["run", "--format", "json"]).exits(0).json();
    assert_eq!(report["scenarios"][1]["id"], format!("{name}::a"));
}

#[test]
fn an_engine_at_a_path_with_backslashes_plays_the_bundled_suite() {
    let Some(wine) = Wine::get() else { return };
    let folder = bundled();
    wine.install("engine.exe", &folder, "bin/game.exe");
    let args = ["run", r"scenarios\2048", "--max-skipped=150", "--format", "json", "--engine"];
    let play = |engine| wine.scn(&folder, &[&args[..], &[engine]].concat());
    assert!(passed(&play(r".\bin\game.exe").exits(0)) > 40);
    play(r"bin\game greedy").exits(1).says("differ");
    play(r"bin\gone").exits(2).says("was not found");
}

#[test]
fn a_batch_file_is_found_on_the_path_as_npm_is() {
    let Some(wine) = Wine::get() else { return };
    let folder = folder_with(MERGE);
    wine.install("engine.exe", &folder, "game.exe");
    folder.write("node js/npm", "#!/bin/sh\n");
    folder.write("node js/npm.cmd", "@.\\game.exe %1\r\n");
    let play = |engine| {
        let mut command = wine.scn_command(&folder, &["run", "--engine", engine]);
        run(command.env("WINEPATH", windows_path(&folder.path("node js"))), "")
    };
    play("npm start").exits(0);
    play("npm greedy").exits(1).says("`max` is 8");
}

#[test]
fn python3_means_the_python_that_is_installed() {
    let Some(wine) = Wine::get() else { return };
    for installed in ["bin/python.exe", "bin/py.exe", "WindowsApps/python3.exe"] {
        let folder = folder_with(MERGE);
        wine.install("actor.exe", &folder, "WindowsApps/python3.exe");
        wine.install("actor.exe", &folder, "WindowsApps/python.exe");
        wine.install("engine.exe", &folder, installed);
        let path = ["WindowsApps", "bin"].map(|name| windows_path(&folder.path(name))).join(";");
        let mut command = wine.scn_command(&folder, &["run", "--engine", "python3 adapter.py"]);
        run(command.env("WINEPATH", path), "").exits(0);
    }
}

#[test]
fn the_command_to_rerun_works_in_cmd() {
    let Some(wine) = Wine::get() else { return };
    let folder = folder_with(MERGE);
    wine.install("engine.exe", &folder, "my game/a&b.exe");
    let engine = r#""my game\a&b.exe" greedy"#;
    let found = wine.scn(&folder, &["stress", "2048", "--seed", "1", "--engine", engine]).exits(1);
    let rerun = found.stdout.lines().find_map(|line| line.trim().strip_prefix("to rerun "));
    wine.paste(&folder, rerun.unwrap()).exits(1).says("0 passed, 1 failed");
}

#[test]
fn a_solution_is_run_and_judged() {
    let Some(wine) = Wine::get() else { return };
    let folder = bundled();
    wine.install("snake.exe", &folder, "right.exe");
    wine.install("wrong-snake.exe", &folder, "wrong.exe");
    let args = ["run", "--game=snake", "--tag=samples", "--program", r".\right.exe"];
    wine.scn(&folder, &args).exits(0).says("3 passed");
    (wine.scn(&folder, &["judge", "snake", "wrong.exe", "--seed=1"]).exits(1))
        .says("rows-and-columns-swapped");
}

/// Runs `actor.c` as a program or as an engine.
struct Actor {
    wine: &'static Wine,
    folder: Folder,
}

impl Actor {
    fn new() -> Option<Self> {
        let (wine, folder) = (Wine::get()?, folder_with(ONE_TILE));
        wine.install("actor.exe", &folder, "actor.exe");
        Some(Self { wine, folder })
    }

    fn command(&self, act: &str, flags: &[&str]) -> Command {
        self.told(act, self.wine.scn_command(&self.folder, &[&["run"], flags].concat()))
    }

    /// Has the actor that `command` starts do `act`.
    fn told(&self, act: &str, command: Command) -> Command {
        self.folder.write(
            "actor.exe.orders",
            format!("{act}\n{}\n", windows_path(&self.folder.path("held"))),
        );
        command
    }

    fn program(&self, act: &str, flags: &[&str]) -> Output {
        run(&mut self.command(act, &[&["--program", "actor.exe"], flags].concat()), "")
    }

    /// As a source that is "compiled" to a copy of the actor, and run with `arguments`.
    fn compiled(&self, source: &str, arguments: &str) -> Output {
        let language = format!(
            "[language.act]\nextensions = ['act']\ncompile = '.\\actor compile {{binary}}'\n\
             run = '{{binary}} {arguments}'\n"
        );
        self.folder.write("scn.toml", format!("{PATIENT}{language}"));
        self.folder.write("main.act", source);
        self.wine.scn(&self.folder, &["run", "--program", "main.act"])
    }

    #[track_caller]
    fn assert_holder_has_ended(&self) {
        let mut command = self.wine.command(&self.folder, &["actor.exe", "await-release"]);
        run(&mut command, "").exits(0);
    }

    fn folder_of_run(&self) -> PathBuf {
        let folder = self.folder.read("held.folder").replace('\\', "/");
        self.wine.drive_c().join(folder.strip_prefix("C:/").unwrap())
    }
}

#[test]
fn a_program_is_held_to_its_limits() {
    let Some(actor) = Actor::new() else { return };
    actor.program("nothing", &["--memory-limit=64"]).exits(0);
    actor.program("fill", &["--memory-limit=64"]).exits(1).says("needed more than 64 MiB");
    (actor.program("fill-in-two-children", &["--memory-limit=160"]).exits(1))
        .says("needed more than 160 MiB");
    actor.program("flood", &[]).exits(1).says("printed more than 1 MiB");
    // Wine counts no CPU time for a job, so there it is the clock that ends this one.
    actor.program("spin", &["--time-limit=0.1"]).exits(1).says("time limit");
}

#[test]
fn a_crash_is_named_and_the_last_words_are_kept() {
    let Some(actor) = Actor::new() else { return };
    actor.program("follow-null", &[]).exits(1).says("0xC0000005 (a bad index or pointer)");
    actor.program("complain", &[]).exits(1).says("exited with status 5").says("last words");
    actor.folder.write("a.scn", MERGE);
    let mut as_engine = actor.command("complain", &["--engine", r".\actor"]);
    run(&mut as_engine, "").exits(1).says("exited with status 5").says("last words");
}

#[test]
fn a_compiled_program_has_a_deep_stack() {
    let Some(actor) = Actor::new() else { return };
    actor.program("recurse", &[]).exits(1);
    actor.compiled("", "recurse").exits(0);
}

#[test]
fn a_source_can_read_dev_stdin() {
    let Some(actor) = Actor::new() else { return };
    for source in [r#""/dev/stdin""#, r#""./dev/stdin""#] {
        actor.compiled(source, "read-file-of-source {source}").exits(0);
    }
}

#[test]
fn a_detached_process_ends_with_a_program_or_an_engine() {
    let Some(actor) = Actor::new() else { return };
    actor.program("leave-holder", &[]).exits(0);
    actor.assert_holder_has_ended();
    assert!(!actor.folder_of_run().exists());
    actor.folder.write("a.scn", MERGE);
    run(&mut actor.command("leave-holder", &["--engine", r".\actor"]), "").exits(1);
    actor.assert_holder_has_ended();
}

#[test]
fn every_process_ends_when_scn_is_interrupted_or_killed() {
    // Wine makes Ctrl-C of SIGINT. A process that is killed can't remove its folder.
    for (signal, folder_stays) in [("-INT", false), ("-KILL", true)] {
        let Some(actor) = Actor::new() else { return };
        let bare = actor.wine.bare_scn_command(&actor.folder, &["run", "--program", "actor.exe"]);
        let mut command = actor.told("leave-holder-and-sleep", bare);
        let mut scn = command.stdin(Stdio::null()).stdout(Stdio::null()).spawn().unwrap();
        while !actor.folder.path("held").exists() {
            assert_eq!(scn.try_wait().unwrap(), None);
            std::thread::sleep(Duration::from_millis(10));
        }
        run(Command::new("sh").args(["-c", &format!("kill {signal} {}", scn.id())]), "").exits(0);
        assert!(!scn.wait().unwrap().success());
        actor.assert_holder_has_ended();
        assert_eq!(actor.folder_of_run().exists(), folder_stays, "{signal}");
        _ = fs::remove_dir_all(actor.folder_of_run());
    }
}

//! `scn run --watch`

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use crate::support::{Folder, SCN, have};

struct Watcher {
    child: Child,
    lines: Receiver<String>,
}

impl Watcher {
    fn start(folder: &Folder, args: &[&str]) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let mut command = folder.command(SCN);
        command.args(["run", "--watch"]).args(args).stdin(Stdio::null());
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = channel();
        let mut output = BufReader::new(reader).lines().map_while(Result::ok);
        std::thread::spawn(move || output.try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    /// The next run says all of `texts`.
    #[track_caller]
    fn runs(&self, texts: &[&str]) {
        let next = || self.lines.recv_timeout(Duration::from_secs(60)).expect("no run came");
        let run = std::iter::repeat_with(next).take_while(|line| !line.starts_with("watching"));
        let run = run.collect::<Vec<_>>().join("\n");
        texts.iter().for_each(|text| assert!(run.contains(text), "no {text:?} in:\n{run}"));
    }

    /// A slow machine can only make this pass.
    #[track_caller]
    fn rests(&self) {
        assert_eq!(self.lines.recv_timeout(Duration::from_secs(1)).ok(), None);
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn scenario(max: &str) -> String {
    format!("scenario \"a\" {{\n  game 2048\n  board {{ 2 }}\n  expect max == {max}\n}}\n")
}

/// As most editors save.
fn replace(folder: &Folder, name: &str, text: &str) {
    folder.write("draft~", text);
    fs::rename(folder.path("draft~"), folder.path(name)).unwrap();
}

#[test]
fn files_may_be_renamed_into_place_added_and_removed() {
    let folder = Folder::with(&[("a.scn", &scenario("2"))]);
    let watcher = Watcher::start(&folder, &[]);
    watcher.runs(&["1 passed, 0 failed"]);
    for (max, result) in [("4", "0 passed, 1 failed"), ("", "1 error"), ("2", "1 passed")] {
        replace(&folder, "a.scn", &scenario(max));
        watcher.runs(&["a.scn changed", result]);
    }
    fs::create_dir_all(folder.path("new/deep")).unwrap();
    replace(&folder, "new/deep/b.scn", &scenario("2"));
    watcher.runs(&["2 passed"]);
    fs::remove_dir_all(folder.path("new")).unwrap();
    watcher.runs(&["1 passed"]);
}

#[test]
fn inputs_and_settings_are_watched_also_before_they_exist() {
    let text = "scenario \"a\" {\n  game 2048\n  input \"../case.in\"\n  expect answer == 4\n}\n";
    let folder = Folder::with(&[("one/a.scn", text), (".two/b.scn", &scenario("2"))]);
    let watcher = Watcher::start(&folder, &[]);
    watcher.runs(&["1 error"]);
    replace(&folder, "case.in", "1\n4\n");
    watcher.runs(&["case.in changed", "1 passed"]);
    replace(&folder, "scn.toml", "paths = [");
    watcher.runs(&["scn.toml changed", "error"]);
    replace(&folder, "scn.toml", "paths = [\".two\"]");
    watcher.runs(&[".two/b.scn", "1 passed"]);
    replace(&folder, ".two/b.scn", &scenario("4"));
    watcher.runs(&["1 failed"]);
}

#[test]
fn used_files_are_watched_also_outside_the_suite_and_before_they_exist() {
    let text = "use \"../lib/team.scn\"\nscenario \"a\" {\n  given one\n  expect max == 2\n}\n";
    let folder = Folder::with(&[("suite/a.scn", text), ("lib/team.scn", "use \"boards.scn\"")]);
    let watcher = Watcher::start(&folder, &["suite"]);
    watcher.runs(&["1 error"]);
    for (tile, result) in [(2, "1 passed"), (4, "1 failed")] {
        replace(
            &folder,
            "lib/boards.scn",
            &format!("game 2048\nsetup one {{ board {{ {tile} }} }}"),
        );
        watcher.runs(&["boards.scn changed", result]);
    }
}

#[test]
fn the_source_of_the_program_is_watched_wherever_it_is_named() {
    if !have(&["python3"]) {
        return;
    }
    let text = "scenario \"a\" {\n  game 2048\n  input { 1 / 4 }\n  expect answer == 4\n}\n";
    let folder = Folder::with(&[("a.scn", text), ("a.py", "print(2)"), ("b.py", "print(8)")]);
    let watcher = Watcher::start(&folder, &["--program", "a.py"]);
    watcher.runs(&["1 failed"]);
    replace(&folder, "a.py", "print(4)");
    watcher.runs(&["a.py changed", "1 passed"]);
    drop(watcher);

    let watcher = Watcher::start(&folder, &[]);
    watcher.runs(&["1 passed"]);
    replace(&folder, "scn.toml", "program = \"b.py\"");
    watcher.runs(&["1 failed"]);
    replace(&folder, "b.py", "print(4)");
    watcher.runs(&["b.py changed", "1 passed"]);
}

#[test]
fn its_own_updates_and_reports_do_not_set_it_off() {
    let folder = Folder::with(&[("a.scn", &scenario("_"))]);
    let watcher = Watcher::start(&folder, &["--update", "--report", "html=r.html"]);
    watcher.runs(&["updated 1 value", "1 passed"]);
    folder.write("notes.txt", "not a scenario");
    watcher.rests();
    replace(&folder, "a.scn", &scenario("_"));
    watcher.runs(&["updated 1 value", "1 passed"]);
    watcher.rests();
    assert_eq!(folder.read("a.scn"), scenario("2"));
}

#[test]
fn standard_input_is_refused() {
    Folder::new().scn(&["run", "--watch", "-"]).exits(2).says("can't watch standard input");
}

#[test]
fn an_update_replaces_no_value_that_was_typed() {
    let folder = Folder::with(&[("a.scn", &scenario("8 and sum == _"))]);
    Watcher::start(&folder, &["--update"]).runs(&["only blanks are filled in", "1 failed"]);
    assert_eq!(folder.read("a.scn"), scenario("8 and sum == 2"));
}

//! What an engine, a program or a compiler starts ends with it, and counts toward its limits.
#![cfg(target_os = "linux")]

use std::path::Path;

use crate::support::{Folder, SCN, have, run};

const ONE_TILE: &str = "game 2048\nscenario \"a\" {\nboard { 2 }\nexpect answer == 2\n}\n";

/// Starts a process in a session of its own, from a parent that is gone at once, and with a child.
const DETACH: &str = r#"(env -i setsid sh -c 'sleep 300 & echo $$ $! > "$0.new"; mv "$0.new" "$0.pids"; wait' "$0" &) >/dev/null 2>&1 </dev/null
until [ -e "$0.pids" ]; do sleep 0.01; done"#;

const ENGINE: &str = r#"while read -r request; do echo '{"board":[[2]]}'; done"#;

fn with_script(body: &str) -> Folder {
    let folder = Folder::with(&[("a.scn", ONE_TILE)]);
    folder.write_script("code", body);
    folder
}

#[track_caller]
fn assert_all_ended(folder: &Folder) {
    let pids = folder.read("code.pids");
    assert_eq!(pids.split_whitespace().count(), 2);
    for pid in pids.split_whitespace() {
        assert!(!Path::new("/proc").join(pid).exists(), "process {pid} lives on");
    }
}

#[test]
fn a_detached_process_ends_with_a_program() {
    let folder = with_script(&format!("{DETACH}\necho 2"));
    folder.scn(&["run", "--program", "code"]).exits(0);
    assert_all_ended(&folder);
}

#[test]
fn a_detached_process_ends_with_an_engine() {
    let folder = with_script(&format!("{DETACH}\n{ENGINE}"));
    folder.write("a.scn", ONE_TILE.replace("answer", "max"));
    folder.scn(&["run", "--engine", "./code"]).exits(0);
    assert_all_ended(&folder);
}

#[test]
fn a_detached_process_ends_with_a_compiler() {
    let folder = with_script(DETACH);
    folder.write("a.c", "");
    folder.write("scn.toml", "[language.c]\ncompile = './code'\nrun = 'echo 2'");
    folder.scn(&["run", "--program", "a.c"]).exits(0);
    assert_all_ended(&folder);
}

#[test]
fn a_detached_process_ends_when_a_signal_ends_the_run() {
    let folder = with_script(&format!("{DETACH}\nkill -TERM $PPID; sleep 300"));
    assert_eq!(folder.scn(&["run", "--program", "code", "--time-limit=99"]).status, None);
    assert_all_ended(&folder);
}

#[test]
fn an_engine_and_its_child_end_when_scn_is_killed() {
    // `cat` ends once both have let go of the pipe.
    let folder =
        with_script("read -r start; exec 3>pipe; sleep 60 & kill -KILL $PPID; wait; touch lived");
    let shell = "mkfifo pipe; \"$0\" run --engine ./code & cat pipe";
    run(folder.command("sh").args(["-c", shell, SCN]), "").exits(0);
    assert!(!folder.path("lived").exists());
}

#[test]
fn a_child_that_scn_had_from_the_start_is_left_alone() {
    let folder = with_script("echo 2");
    let shell = "setsid sleep 300 >/dev/null 2>&1 & echo $! > pid; exec \"$0\" run --program code";
    run(folder.command("sh").args(["-c", shell, SCN]), "").exits(0);
    run(folder.command("sh").args(["-c", "kill $(cat pid)"]), "").exits(0);
}

#[test]
fn memory_is_that_of_all_processes_with_shared_pages_counted_once() {
    if !have(&["gcc"]) {
        return;
    }
    // Three detached grandchildren hold 24 MiB each: their own, or the same.
    let source = r#"#include <stdio.h>
        #include <unistd.h>
        volatile char room[24 << 20];
        void fill(void) { for (int at = 0; at < sizeof room; at += 4096) room[at] = 1; }
        int main(void) {
            SHARED;
            for (int n = 0; n < 3; n++)
                if (!fork()) { setsid(); if (!fork()) { OWN; pause(); } _exit(0); }
            sleep(SECONDS);
            puts("2");
        }"#;
    let judge = |source: String| {
        let folder = Folder::with(&[("a.scn", ONE_TILE), ("a.c", &source)]);
        folder.scn(&["run", "--program", "a.c", "--memory-limit=48", "--time-limit=30"])
    };
    judge(source.replace("OWN", "fill()").replace("SHARED", "").replace("SECONDS", "30"))
        .exits(1)
        .says("needed more than 48 MiB");
    judge(source.replace("OWN", "").replace("SHARED", "fill()").replace("SECONDS", "1")).exits(0);
}

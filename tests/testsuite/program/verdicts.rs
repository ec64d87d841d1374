//! `scn run --program`: each language, each verdict, and files as students save them.
//!
//! Most programs here print the largest tile of the input, which is the answer where nothing can
//! merge.
#![cfg(unix)]

use std::fs;

use crate::support::{Folder, Output, SCN, have, run};

const STUCK: &str = r#"game 2048
scenario "stuck" {
  board { 2 4 / 8 16 }
  expect answer == 16
}
"#;

const C: &str = r#"#include <stdio.h>
int main(void) {
    int n, tile, best = 0;
    scanf("%d", &n);
    while (scanf("%d", &tile) == 1) if (tile > best) best = tile;
    printf("%d\n", best);
}"#;

const CPP: &str = "#include <iostream>
int main() {
    int n, tile, best = 0;
    for (std::cin >> n; std::cin >> tile;) best = std::max(best, tile);
    std::cout << best;
}";

const JAVA: &str = "public class Main {
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        int best = 0;
        for (in.nextInt(); in.hasNextInt();) best = Math.max(best, in.nextInt());
        System.out.println(best);
    }
}";

const PYTHON: &str = "import sys\nprint(max(map(int, sys.stdin.read().split()[1:])))";

const JAVASCRIPT: &str = r#"const text = require("fs").readFileSync("/dev/stdin").toString();
console.log(Math.max(...text.trim().split(/\s+/).slice(1)));"#;

const RUST: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let tiles = text.split_whitespace().skip(1).map(|tile| tile.parse::<u32>().unwrap());
    println!("{}", tiles.max().unwrap());
}"#;

/// Runs a program on `STUCK`, and checks that nothing is left beside it or in the temporary folder.
fn judge(name: &str, source: impl AsRef<[u8]>, flags: &[&str]) -> Output {
    let folder = Folder::with(&[("a.scn", STUCK)]);
    folder.write(name, source);
    if !name.contains('.') {
        folder.make_executable(name);
    }
    fs::create_dir(folder.path("tmp")).unwrap();
    let mut command = folder.command(SCN);
    command.args(["run", "--program", name]).args(flags).env("TMPDIR", folder.path("tmp"));
    let output = run(&mut command, "");
    let entries = |name| fs::read_dir(folder.path(name)).unwrap().count();
    assert_eq!((entries(""), entries("tmp")), (3, 0), "files were left behind");
    output
}

fn script(body: &str, flags: &[&str]) -> Output {
    judge("solve", format!("#!/bin/sh\n{body}\n"), flags)
}

fn with_script(scenarios: &str, body: &str) -> Folder {
    let folder = Folder::with(&[("a.scn", scenarios)]);
    folder.write_script("solve", body);
    folder
}

#[track_caller]
fn passes(name: &str, source: impl AsRef<[u8]>) {
    judge(name, source, &[]).exits(0).says("1 passed, 0 failed, 0 skipped");
}

fn cp949(text: &str) -> Vec<u8> {
    encoding_rs::EUC_KR.encode(text).0.into_owned()
}

#[test]
fn c_and_cpp() {
    if have(&["gcc", "g++"]) {
        passes("a.c", C);
        passes("풀이 1.CPP", cp949(&format!("// 가장 큰 블록\r\n{CPP}")));
        passes("cpp-in-disguise.c", CPP);
    }
}

#[test]
fn java_in_any_class_and_package() {
    if have(&["javac", "java"]) {
        passes("Main.java", format!("\u{feff}{JAVA}"));
        let korean = format!("package 백준.week1; // 풀이\n{}", JAVA.replace("Main", "뱀"));
        passes("다른 이름.java", cp949(&korean));
    }
}

#[test]
fn python_in_any_encoding_and_under_any_name() {
    if have(&["python3"]) {
        passes("queue.py", format!("from queue import Queue\n{PYTHON}"));
        passes("뱀.py", cp949(&format!("# -*- coding: cp949 -*-\n이름 = '뱀'\n{PYTHON}")));
        let utf16 = format!("\u{feff}{PYTHON}");
        passes("a.py", utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
        let mixed = ["# 가장 큰 블록을 찾는다 ".as_bytes(), b"\xb0\n", PYTHON.as_bytes()].concat();
        passes("a.py", mixed);
    }
}

#[test]
fn javascript_as_a_script_or_a_module() {
    if have(&["node"]) {
        passes("a.js", JAVASCRIPT);
        passes(
            "a.js",
            format!("import fs from 'fs';\n{}", JAVASCRIPT.replace("require(\"fs\")", "fs")),
        );
    }
}

#[test]
fn rust() {
    if have(&["rustc"]) {
        passes("12100 (easy).rs", RUST);
    }
}

#[test]
fn a_program_gets_the_exact_layout_and_need_not_read_it() {
    let snake = "game snake\nscenario \"a\" {\nsize 3\napples (2,3)\nturns 1 right, 2 L\nexpect answer == 4\n}";
    for (scenario, input) in [(STUCK, "2\n2 4\n8 16\n"), (snake, "3\n1\n2 3\n2\n1 D\n2 L\n")] {
        let folder = with_script(scenario, "cat > \"$0.seen\"");
        folder.scn(&["run", "--program", "solve"]).exits(1).says("printed nothing");
        assert_eq!(folder.read("solve.seen"), input);
    }
    script("echo scribble > notes; printf '16  \\r\\n\\n'", &[]).exits(0);
}

#[test]
fn a_wrong_answer_and_a_debug_line_fail() {
    script("echo 8", &[]).exits(1).says("`answer` is 8, expected 16");
    script("echo depth=5; echo 16", &[]).exits(1).says("printed 2 lines").says("+ depth=5 16");
    script("echo ' 16'", &[]).exits(1).says("printed a space first");
    script("echo 016", &[]).exits(1).says("- 16 + 016");
    script("head -c 3000000 /dev/zero >&2; echo 16", &[]).exits(0);
}

#[test]
fn time_limits() {
    let flags = ["--time-limit", "0.1"];
    script("while :; do :; done", &flags).exits(1).says("more than 0.1 s of CPU time");
    script("echo 16; sleep 100", &flags).exits(1).says("time limit: the program had not ended");
    if have(&["python3"]) {
        judge("a.py", "while True: pass", &flags).exits(1).says("more than 2.3 s of CPU time");
    }
}

#[test]
fn output_limit() {
    script("yes 16", &[]).exits(1).says("output limit");
}

#[test]
#[cfg(target_os = "linux")]
fn memory_limits() {
    if !have(&["gcc", "python3", "javac", "node"]) {
        return;
    }
    let c = "#include <stdlib.h>\nint main() { for (;;) *(volatile char *) malloc(2048) = 1; }";
    let java = "class Main { public static void main(String[] a) {
        var all = new java.util.ArrayList<int[]>(); for (;;) all.add(new int[99999]); } }";
    for (name, source, mib) in [
        ("a.c", c, 32),
        ("a.java", java, 80),
        ("a.py", "all = []\nwhile True: all.append([1] * 99999)", 96),
        ("a.js", "for (const all = []; ; ) all.push(Array(9999).fill(1.5));", 96),
    ] {
        judge(name, source, &["--memory-limit", "32"])
            .exits(1)
            .says(&format!("memory limit: the program needed more than {mib} MiB"));
    }
}

#[test]
fn memory_that_is_not_touched_is_free_and_the_stack_is_deep() {
    if have(&["gcc"]) {
        let source = "#include <stdio.h>\nvolatile char big[900 << 20];
            int down(int n) { volatile char room[1000]; room[0] = big[n]; return n ? down(n - 1) + room[0] : 16; }
            int main() { printf(\"%d\", down(20000)); }";
        passes("a.c", source);
    }
}

#[test]
fn runtime_errors_say_how_and_point_at_the_users_file() {
    script("echo 16; echo oops >&2; exit 3", &[])
        .exits(1)
        .says("runtime error: the program exited with status 3")
        .says("standard error oops");
    script("kill -SEGV $$", &[]).exits(1).says("was ended by SIGSEGV");
    if have(&["python3"]) {
        judge("mine.py", "\n[][0]", &[]).exits(1).says("\"mine.py\", line 2").says("IndexError");
    }
}

#[test]
fn a_program_that_reads_a_file_is_told_so() {
    if !have(&["gcc", "python3", "javac", "node"]) {
        return;
    }
    let c = C.replace("int n,", "freopen(\"input.txt\", \"r\", stdin); int n,");
    let java = JAVA
        .replace("args)", "args) throws Exception")
        .replace("System.in", "new java.io.File(\"input.txt\")");
    for (name, source) in [
        ("a.c", c.clone()),
        ("a.java", java),
        ("a.py", PYTHON.replace("sys.stdin", "open('input.txt')")),
        ("a.js", JAVASCRIPT.replace("/dev/stdin", "input.txt")),
    ] {
        judge(name, source, &[]).exits(1).says("opens `input.txt`").never_says("runtime error");
    }
    passes(
        "a.c",
        c.replace("freopen", "\n#ifndef ONLINE_JUDGE\nfreopen")
            .replace("stdin);", "stdin);\n#endif\n"),
    );
    passes("a.js", JAVASCRIPT.replace("\"/dev/stdin\"", "true ? '/dev/stdin' : 'input.txt'"));
    judge("a.py", "def never_called(): open('input.txt')", &[]).exits(1).never_says("opens");
}

#[test]
fn what_cannot_be_run_is_status_2() {
    judge("a.txt", "16", &[]).exits(2).says("no executable, and no .c, .cpp");
    judge("solve", "#!/no/such/shell", &[]).exits(2).says("solve");
    let folder = Folder::with(&[("a.scn", STUCK), ("a.cpp", CPP)]);
    folder.scn(&["run", "--program", "b.cpp"]).exits(2).says("b.cpp: can't be read");
    run(folder.command(SCN).args(["run", "--program", "a.cpp"]).env("PATH", "/none"), "")
        .exits(2)
        .says("`g++` was not found");
    if have(&["gcc"]) {
        judge("a.c", "\nint main() { oops }", &[]).exits(2).says("does not compile").says("a.c:2:");
    }
}

#[test]
fn scenarios_that_the_judge_would_not_give_are_skipped() {
    let turns = (1..=101).map(|time| format!("{time} L ")).collect::<String>();
    let apples =
        (0..101).map(|at| format!("({},{})", at / 20 + 2, at % 20 + 1)).collect::<String>();
    for (game, setup, reason) in [
        ("2048", "board { 2 2 }", "square"),
        ("2048", &format!("input {{ 21 {} }}", "2 ".repeat(441)), "up to 20 x 20"),
        ("2048", "board { 2048 }", "up to 1024"),
        ("2048", "board { . }", "at least one tile"),
        ("snake", "size 1\nturns 1 L", "from 2 to 100"),
        ("snake", "size 101\nturns 1 L", "from 2 to 100"),
        ("snake", "size 4", "turns, not 0"),
        ("snake", &format!("size 4\nturns {turns}"), "turns, not 101"),
        ("snake", "size 4\nturns 10001 L", "by time 10000"),
        ("snake", &format!("size 20\nturns 1 L\napples {apples}"), "up to 100 apples"),
        ("snake", "size 4\nturns 1 L\nwalls (2,2)", "no walls"),
        ("snake", "size 4\nturns 1 L\nheading down", "facing right"),
        ("snake", "size 4\nturns 1 L\nbody (1,2) (1,1)", "one cell"),
        ("snake", "size 4\nturns 1 L\nrule tail-follow", "no `rule`"),
        ("snake", "size 4\nturns 1 L\nskip \"not today\"", "not today"),
    ] {
        let text = format!("game {game}\nscenario \"a\" {{\n{setup}\nexpect answer > 0\n}}");
        let output = with_script(&text, "echo 1").scn(&["run", "--program", "solve"]);
        output.exits(2).says("0 passed, 0 failed, 1 skipped").says(reason);
    }
}

#[test]
fn only_checks_of_the_answer_are_tried() {
    let statuses = |body: &str, scenarios: &[&str]| {
        let text = scenarios.iter().enumerate().map(|(number, lines)| {
            format!("scenario \"{number}\" {{\ngame 2048\nboard {{ 2 }}\n{lines}\n}}\n")
        });
        let folder = with_script(&text.collect::<String>(), body);
        let report = folder.scn(&["run", "--program", "solve", "--format", "json"]).json();
        let all = report["scenarios"].as_array().unwrap().iter();
        all.map(|it| it["status"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    let scenarios = [
        "expect answer == 2\nexpect max == 4",
        "expect answer == max",
        "xfail \"a\"\nexpect answer == 4",
        "xfail \"a\"\nexpect answer == 2",
        "xfail \"a\"\nexpect answer == 2\nexpect max == 4",
    ];
    assert_eq!(statuses("echo 2", &scenarios), "passed skipped xfailed failed skipped");
    assert_eq!(statuses("exit 1", &scenarios), "failed skipped failed failed failed");
}

#[test]
fn one_game_must_be_picked() {
    let folder = with_script(STUCK, "echo 16");
    folder.copy("scenarios/snake/samples.scn");
    folder.scn(&["run", "--program", "solve"]).exits(2).says("--game");
    folder.scn(&["run", "--program", "solve", "--game", "2048"]).exits(0);
    folder.scn(&["run", "--program", "solve", "--engine", "cat"]).exits(2).says("cannot be used");
}

#[test]
fn the_settings_change_a_language_and_it_is_compiled_once() {
    let twice = format!("{STUCK}{}", STUCK.replace("stuck", "again").replace("game 2048", ""));
    let folder = with_script(&twice, "echo once >> \"$0.log\"; cp \"$1\" \"$2\"");
    folder.write("deep/a.c", "echo 16");
    let settings = "paths = ['a.scn']\n[language.c]\ncompile = './solve {source} {binary}'\nrun = 'sh {binary}'";
    folder.write("scn.toml", settings);
    let mut command = folder.command(SCN);
    run(command.current_dir(folder.path("deep")).args(["run", "--program", "a.c"]), "")
        .exits(0)
        .says("2 passed");
    assert_eq!(folder.read("solve.log"), "once\n");

    for (settings, error) in [
        ("[language.pyhton]", "did you mean `python`"),
        ("[language.c]\nbuild = 'cc'", "unknown field `build`"),
        ("[language.c]\nrun = '{exe}'", "unknown placeholder `{exe}`"),
        ("[language.c]\nrun = ''", "the command is empty"),
    ] {
        folder.write("scn.toml", settings);
        folder.scn(&["run"]).exits(2).says(error).says("scn.toml:");
    }
}

#[cfg(target_os = "linux")]
fn eventually(what: &str, holds: impl Fn() -> bool) {
    let pause = |_: &u32| std::thread::sleep(std::time::Duration::from_millis(20));
    assert!((0..1500).inspect(pause).any(|_| holds()), "{what}");
}

/// Whether the process that wrote its id to `file` is still there, and more than a zombie.
#[cfg(target_os = "linux")]
fn is_running(folder: &Folder, file: &str) -> bool {
    let state = fs::read_to_string(format!("/proc/{}/stat", folder.read(file).trim()));
    state.is_ok_and(|state| !state.contains(") Z "))
}

#[test]
#[cfg(target_os = "linux")]
fn what_a_program_started_ends_with_it() {
    let folder = with_script(STUCK, "sleep 300 & echo $! > \"$0.pid\"; echo 16");
    folder.scn(&["run", "--program", "solve"]).exits(0);
    eventually("the sleeper lives on", || !is_running(&folder, "solve.pid"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_ends_the_children_and_then_the_run() {
    use std::os::unix::process::ExitStatusExt;

    for (signal, flag) in [(2, "--program"), (15, "--engine"), (1, "--program")] {
        let body = "sleep 300 & echo $! > \"$0.new\"; mv \"$0.new\" \"$0.pid\"; wait";
        let folder = with_script(STUCK, body);
        fs::create_dir(folder.path("tmp")).unwrap();
        // A shell starts its background jobs with SIGINT ignored, and these tests may be one.
        let mut command = folder.command("env");
        command.args(["--default-signal", SCN, "run", flag, "./solve"]);
        command.args(["--time-limit=99", "--reply-timeout=99"]).env("TMPDIR", folder.path("tmp"));
        let mut scn = command.stdout(std::process::Stdio::null()).spawn().unwrap();
        eventually("the program never started", || folder.path("solve.pid").exists());
        let kill = format!("kill -{signal} {}", scn.id());
        run(folder.command("sh").args(["-c", &kill]), "").exits(0);
        assert_eq!(scn.wait().unwrap().signal(), Some(signal));
        eventually("the sleeper lives on", || !is_running(&folder, "solve.pid"));
        assert_eq!(fs::read_dir(folder.path("tmp")).unwrap().count(), 0);
    }
}

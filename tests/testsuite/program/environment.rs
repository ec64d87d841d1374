//! A solution is judged on its own merits, whatever the machine; and a crash is explained.
#![cfg(unix)]

use crate::support::{Folder, Output, SCN, have, run, skip};

const ONE_TILE: &str = "game 2048\nscenario \"a\" {\nboard { 2 }\nexpect answer == 2\n}\n";

fn with(name: &str, source: &str) -> Folder {
    Folder::with(&[("a.scn", ONE_TILE), (name, source)])
}

fn test(name: &str, source: &str) -> Output {
    with(name, source).scn(&["run", "--program", name])
}

/// On macOS `g++` is Clang, whose library and sanitizer word a crash in their own way.
fn have_gcc() -> bool {
    if !have(&["g++"]) {
        return false;
    }
    let is_clang = run(Folder::new().command("g++").arg("--version"), "").stdout.contains("clang");
    if is_clang {
        skip("GCC");
    }
    !is_clang
}

/// Runs scn with the folder's `bin` first on the path.
fn with_own_tools(folder: &Folder, args: &[&str]) -> Output {
    let path = format!("{}:{}", folder.path("bin").display(), std::env::var("PATH").unwrap());
    run(folder.command(SCN).args(args).env("PATH", path), "")
}

#[test]
fn the_environment_changes_no_verdict() {
    if !have(&["node", "python3"]) {
        return;
    }
    for (name, source, settings) in [
        ("a.js", "console.log(process.env.LOCAL ? 0 : 2)", ""),
        ("a.js", "console.log(2)", "[language.javascript]\nrun = 'node {source}'"),
        ("a.py", "x = 0\nassert (x := 2)\nprint(x)", ""),
    ] {
        let folder = with(name, source);
        folder.write("scn.toml", settings);
        let mut command = folder.command(SCN);
        command.args(["run", "--program", name]).envs([
            ("FORCE_COLOR", "1"),
            ("NODE_OPTIONS", "--no-such-flag"),
            ("PYTHONOPTIMIZE", "1"),
            ("PYTHONIOENCODING", "utf-16"),
            ("LOCAL", "1"),
        ]);
        run(&mut command, "").exits(0);
    }
}

#[test]
fn a_broken_compiler_or_runtime_is_no_verdict() {
    if !have(&["javac"]) {
        return;
    }
    let java = "class Main { public static void main(String[] a) { System.out.println(2); } }";
    for (tool, name, source) in [
        ("python3", "a.py", "print(2)"),
        ("g++", "a.cpp", "int main() {}"),
        ("java", "a.java", java),
    ] {
        let folder = with(name, source);
        folder.write_script(&format!("bin/{tool}"), "echo 'not installed' >&2; exit 49");
        with_own_tools(&folder, &["judge", "2048", name, "--cases=1"])
            .exits(2)
            .says("fails even on a trivial program")
            .says("not installed");
    }
}

#[test]
fn node_finds_its_input_as_on_the_judge() {
    if !have(&["node"]) {
        return;
    }
    let reading = |path| format!("console.log(require('fs').readFileSync({path}, 'utf8')[2]);");
    test("a.js", &reading("'./dev/stdin'")).exits(0);
    test(
        "a.js",
        "require('fs').createReadStream('dev/stdin').on('data', it => console.log(`${it}`[2]))",
    )
    .exits(0);

    let folder = with("a.js", &reading("process.platform == 'linux' ? '/dev/stdin' : 'input.txt'"));
    // A Node that takes itself for one on macOS before anything else is loaded.
    folder.write("mac.cjs", "Object.defineProperty(process, 'platform', { value: 'darwin' });");
    let (mac, path) = (folder.path("mac.cjs"), std::env::var("PATH").unwrap());
    let body = format!(
        "PATH='{path}' NODE_OPTIONS=\"-r {} $NODE_OPTIONS\" exec node \"$@\"",
        mac.display()
    );
    folder.write_script("bin/node", &body);
    with_own_tools(&folder, &["run", "--program", "a.js"]).exits(0);
}

#[test]
fn only_a_declaration_makes_javascript_a_module() {
    if !have(&["node"]) {
        return;
    }
    let script = "/*\nimport sys\n*/ const a = `\nimport x`, b = { import: /import x/ }; b.import;";
    test("a.js", &format!("{script}\nrequire('fs'); console.log(2)")).exits(0);
    test("a.js", "const a = /'/;\n  import * as fs from 'fs'; console.log(2)").exits(0);
}

#[test]
fn the_header_of_everything_is_supplied_where_it_is_missing() {
    if !have(&["g++"]) {
        return;
    }
    let source = "#include <bits/stdc++.h>\nint main() { std::printf(\"%d\", TWO); }";
    let folder = with("a.cpp", source);
    // A library that has this one header.
    folder.write(
        "lib/cstdio",
        "#define TWO 2\nnamespace std { extern \"C\" int printf(const char *, ...); }",
    );
    let flags = format!("-nostdinc -idirafter {}", folder.path("lib").display());
    folder.write(
        "scn.toml",
        format!("[language.cpp]\ncompile = 'g++ {flags} -o {{binary}} {{source}}'"),
    );
    folder.scn(&["run", "--program", "a.cpp"]).exits(0);
}

#[test]
fn an_error_is_neither_turned_off_nor_buried_by_warnings() {
    if have(&["g++"]) {
        let warnings: String = (0..20).map(|n| format!("int f{n}() {{}}\n")).collect();
        test("a.cpp", &format!("{warnings}int a[] = {{1.5}};\nint main() {{}}"))
            .exits(2)
            .says("a.cpp:21:")
            .says("narrowing");
    }
}

#[test]
fn a_file_is_blamed_only_if_the_program_depends_on_it() {
    if !have(&["gcc"]) {
        return;
    }
    for opening in [
        "#ifndef ONLINE_JUDGE\nfreopen(\"input.txt\", \"r\", stdin);\n#endif",
        "#ifdef LOCAL\nfreopen(\"/home/me/input.txt\", \"r\", stdin);\n#endif",
        "/*\nfreopen(\"input.txt\", \"r\", stdin);\n*/",
        "if (fopen(\"input.txt\", \"r\"))\nfreopen(\"input.txt\", \"r\", stdin);\n",
    ] {
        test(
            "a.c",
            &format!("#include <stdio.h>\nint main() {{\n{opening}\n*(volatile int *) 0 = 1; }}"),
        )
        .exits(1)
        .says("SIGSEGV")
        .never_says("opens");
    }
}

#[test]
fn a_crash_has_its_cause_and_line_in_every_format() {
    if !have_gcc() || !have(&["python3", "node", "javac", "rustc"]) {
        return;
    }
    let java = "class Main { public static void main(String[] a) {\na[3] = \"\"; } }";
    let cpp = "#include <vector>\nint main() { std::vector<int>().at(3); }";
    for (name, source, expected) in [
        ("a.py", "def f():\n  [][0]\nf()", "at line 2: IndexError: list index out of range"),
        ("a.js", "let a;\na.b", "at line 2: TypeError: Cannot read"),
        ("a.java", java, "at line 2: java.lang.ArrayIndexOutOfBoundsException"),
        ("a.rs", "fn main() {\nvec![1][3]; }", "at line 2: index out of bounds"),
        ("a.cpp", cpp, "std::out_of_range"),
        ("a.c", "int main() {\nreturn *(volatile int *) 0; }", "at line 2: a bad index or pointer"),
    ] {
        test(name, source).exits(1).says(expected);
    }
    let folder = Folder::with(&[
        ("class/a.py", "\n{}[7]"),
        ("class/b.c", "int main() {\n\nreturn *(volatile int *) 0; }"),
    ]);
    for format in ["human", "json", "csv"] {
        let output = folder.scn(&["judge", "snake", "class", "--seed=1", "--format", format]);
        output.exits(1).says("at line 2: KeyError: 7").says("at line 3: a bad index");
    }
}

/// Right for Snake, but for what stands in place of `EXTRA`.
const SNAKE: &str = r#"#include <cstdio>
#include <vector>
int apple[102][102], entered[102][102], turn[10200];
int main() {
    int side, count, row, column; char way;
    for (scanf("%d %d", &side, &count); count--; apple[row][column] = 1) scanf("%d %d", &row, &column);
    for (scanf("%d", &count); count--; turn[row] = way) scanf("%d %c", &row, &way);
    EXTRA
    int time = 1, length = 1, down = 0, right = 1;
    for (entered[row = 1][column = 1] = 1;; time++) {
        row += down, column += right;
        if (row < 1 || column < 1 || row > side || column > side) break;
        if (entered[row][column] && entered[row][column] > time - length) break;
        entered[row][column] = time + 1, length += apple[row][column], apple[row][column] = 0;
        int was = down, sign = turn[time] == 'D' ? 1 : -1;
        if (turn[time]) down = sign * right, right = -sign * was;
    }
    printf("%d\n", time);
}"#;

#[test]
fn luck_is_a_warning_with_its_input_and_no_verdict() {
    if !have_gcc() {
        return;
    }
    let container = "std::vector<int> all(side); volatile int unused = all[side];";
    let array = "volatile int at = 102, unused = apple[0][at];";
    let folder = Folder::new();
    for (name, extra) in [("a.cpp", container), ("b.cpp", array), ("c.cpp", "")] {
        folder.write(name, SNAKE.replace("EXTRA", extra));
    }
    let judge =
        |args: &[&str]| folder.scn(&[&["judge", "snake", "--seed=1", "--cases=12"], args].concat());
    let report = judge(&["a.cpp", "b.cpp", "c.cpp", "--format=json"]).exits(0).json();
    let warning = |index: usize| &report["results"][index]["warning"];
    assert_eq!(
        warning(0)["message"],
        "a checked build stops at line 8: an index is outside its container"
    );
    assert!(warning(1)["message"].as_str().unwrap().contains("line 8: index 102 out of bounds"));
    assert!(warning(2).is_null());
    judge(&["a.cpp"])
        .exits(0)
        .says("PASSED")
        .says("warning")
        .says(warning(0)["input"].as_str().unwrap());
}

#[test]
fn the_checked_build_meets_the_largest_board() {
    if have_gcc() {
        let extra = "static volatile int rows[100]; rows[side] = 0;";
        let folder = with("a.cpp", &SNAKE.replace("EXTRA", extra));
        folder.scn(&["judge", "snake", "a.cpp"]).exits(0).says("index 100 out of bounds");
    }
}

#[test]
fn the_checked_build_has_every_header_that_the_usual_one_has() {
    if !have_gcc() {
        return;
    }
    let source = SNAKE.replace("<cstdio>", "<bits/stdc++.h>");
    for extra in ["std::deque<int> all(side);", "std::mt19937 rng; std::vector<int> all(side);"] {
        let extra = format!("{extra} volatile int unused = all[side];");
        (with("a.cpp", &source.replace("EXTRA", &extra)))
            .scn(&["judge", "snake", "a.cpp", "--cases=1"])
            .exits(0)
            .says("at line 8");
    }
}

#[test]
fn the_checked_build_looks_past_an_obstacle_too() {
    if !have_gcc() {
        return;
    }
    let with_file = |extra| {
        let opens = "int main() { freopen(\"input.txt\", \"r\", stdin);";
        SNAKE.replace("EXTRA", extra).replace("int main() {", opens)
    };
    let folder = Folder::with(&[
        ("a.cpp", &with_file("volatile int at = 102, unused = apple[0][at];")),
        ("b.cpp", &with_file("*(volatile int *) 8 = 0;")),
    ]);
    let args = ["judge", "snake", "a.cpp", "b.cpp", "--seed=1", "--cases=12", "--format=json"];
    let report = folder.scn(&args).exits(1).json();
    let says = |path, words| report.pointer(path).unwrap().as_str().unwrap().contains(words);
    assert!(says("/results/0/warning/message", "line 8: index 102 out of bounds"), "{report}");
    assert!(says("/results/1/apart_from_obstacles/message", "at line 8"), "{report}");
}

#[test]
fn the_settings_add_a_language() {
    let folder = with("a.SH", "echo 2");
    folder.write(
        "scn.toml",
        "[language.shell]\nextensions = ['.sh']\nrun = 'sh {source}'\nlimits-of = 'java'",
    );
    folder.scn(&["run", "--program", "a.SH"]).exits(0);
    folder.write("class/b.sh", "exit 3");
    folder.scn(&["judge", "2048", "class"]).exits(1).says("class/b.sh runtime-error");
    folder.write("b.sh", "while :; do :; done");
    folder
        .scn(&["run", "--program", "b.sh", "--time-limit=0.1"])
        .exits(1)
        .says("1.2 s of CPU time");

    folder.write("a.py", "echo 2");
    folder.write("scn.toml", "[language.other]\nextensions = ['py']\nrun = 'sh {source}'");
    folder.scn(&["run", "--program", "a.py"]).exits(0);

    let table = |name| {
        format!("[language.{name}]\nextensions = ['sh']\nrun = 'false'\ntrivial = 'echo 1'\n")
    };
    for (settings, error) in [
        (table("a"), "toolchain for a fails even on a trivial program"),
        (table("a") + &table("b"), "`a` has this extension too"),
        (table("a").replace("'sh'", "'*.sh'"), "`*.sh` is not an extension"),
        (table("a") + "limits-of = 'jvm'", "unknown language `jvm`"),
        ("[language.a]\nextensions = ['sh']".to_owned(), "needs a `compile` or a `run` command"),
        ("[language.kotlin]\nrun = 'a'".to_owned(), "give the `extensions`"),
    ] {
        folder.write("scn.toml", settings);
        folder.scn(&["run", "--program", "b.sh"]).exits(2).says(error);
    }
}

//! A class as it is downloaded: each student has one row, and it is true.

use std::io::{Cursor, Write};

use crate::support::{Folder, Output, have, project};
use zip::write::{SimpleFileOptions, ZipWriter};

/// The answer to the first case of 2048, which is all that these tests try.
fn answer() -> String {
    let traps = std::fs::read_to_string(project("scenarios/2048/traps.scn")).unwrap();
    traps.split("expect answer == ").nth(1).unwrap().lines().next().unwrap().to_owned()
}

fn right() -> String {
    format!("print({})\n", answer())
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn replaced(bytes: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    while let Some(at) = memchr::memmem::find(&bytes, old) {
        bytes.splice(at..at + old.len(), new.iter().copied());
    }
    bytes
}

fn judge(folder: &Folder, path: &str) -> Output {
    folder.scn(&["judge", "2048", path, "--cases=1", "--seed=1", "--format=csv"])
}

/// The subject and the verdict of each row.
fn rows(output: &Output) -> Vec<String> {
    let mut table = csv::Reader::from_reader(output.stdout.as_bytes());
    table.records().map(Result::unwrap).map(|row| format!("{} {}", &row[0], &row[1])).collect()
}

#[test]
fn a_download_from_moodle_gives_each_student_one_row() {
    if !have(&["python3"]) {
        return;
    }
    let right = right();
    let right = right.as_bytes();
    let own = zip(&[("work\\main.py", right), ("__MACOSX/work/._main.py", b"x")]);
    let class = zip(&[
        ("week/A_1_assignsubmission_file/main.py (1)", right),
        ("week/A_1_assignsubmission_onlinetext/onlinetext.html", b"Here it is."),
        ("week/B_2_assignsubmission_file/work.zip", &own),
        ("week/C_3_assignsubmission_file/main.py.txt", right),
        ("week/D_4_assignsubmission_file/work.7z", b"7z"),
        ("week/E_5_assignsubmission_file/work.zip", b"no zip"),
        ("week/F_6_assignsubmission_file/venv/lib/six.py", right),
        ("week/G_7_assignsubmission_file/main.py", right),
        ("week/G_7_assignsubmission_file/main(1).py", b"print(0)"),
    ]);
    let folder = Folder::new();
    folder.write("all.zip", class);
    let output = judge(&folder, "all.zip").exits(2);
    let expected = [
        "A_1_assignsubmission_file/main.py (1) passed",
        "B_2_assignsubmission_file/work.zip/work/main.py passed",
        "C_3_assignsubmission_file/main.py.txt passed",
        "D_4_assignsubmission_file/work.7z not-judged",
        "E_5_assignsubmission_file/work.zip not-judged",
        "F_6_assignsubmission_file not-judged",
        "G_7_assignsubmission_file not-judged",
    ];
    assert_eq!(rows(&output), expected.map(|it| format!("all.zip/week/{it}")));
    let output = output.says("has to be unpacked").says("this zip can't be unpacked");
    output.says("unclear which file starts the program: `main(1).py` or `main.py`");
}

#[test]
fn the_row_of_a_failure_names_the_sources_that_were_not_judged() {
    if !have(&["python3"]) {
        return;
    }
    let right = right();
    let files =
        [("all/kim/main.py", "print(0)"), ("all/kim/2.py", &right), ("all/lee/a.py", &right)];
    let folder = Folder::with(&files);
    let output = judge(&folder, "all").exits(1);
    assert!(output.stdout.contains("Also handed in, but not judged: `2.py`."), "{}", output.stdout);
    folder.scn(&["judge", "2048", "all/lee", "scn-failures", "--cases=1"]).exits(0);
}

#[test]
fn no_student_is_lost_among_sections_or_loose_files() {
    if !have(&["python3"]) {
        return;
    }
    let right = right();
    let folder = Folder::with(&[
        ("sections/a/1/main.py", &right),
        ("sections/a/2/snake.py", &right),
        ("sections/a/3/answer.pdf", ""),
        ("sections/b/4/main.py", &right),
        ("sections/b/5/main.py", &right),
        ("flat/kim.txt", "n = int(input())"),
        ("flat/lee.py", &format!("import queue\nqueue.Queue()\n{right}")),
        ("flat/notes.txt", "Due on Monday."),
        ("flat/park.py", "import queue_2"),
        ("flat/queue.py", &right),
        ("flat/queue_2.py (1)", &right),
    ]);
    let expected = [
        "a/1/main.py passed",
        "a/2/snake.py passed",
        "a/3 not-judged",
        "b/4/main.py passed",
        "b/5/main.py passed",
    ];
    let output =
        judge(&folder, "sections").says("each folder in sections/b is taken for a student");
    assert_eq!(rows(&output), expected.map(|it| format!("sections/{it}")));
    let output =
        judge(&folder, "flat").says("flat/notes.txt is left out").says("a module of park.py");
    let expected = [
        "kim.txt not-judged",
        "lee.py passed",
        "park.py passed",
        "queue.py passed",
        "queue_2.py (1) not-judged",
    ];
    assert_eq!(rows(&output), expected.map(|it| format!("flat/{it}")));
}

#[test]
fn the_only_student_of_a_class_gets_one_row() {
    if !have(&["python3"]) {
        return;
    }
    let right = right();
    let folder = Folder::with(&[
        ("draft/kim/main.py", &right),
        ("draft/kim/old.py", "print(0)"),
        ("tested/kim/play.py", &right),
        ("tested/kim/test_play.py", "import play\nprint('ok')"),
        ("parts/kim/src/play.py", &right),
        ("parts/kim/tests/test_play.py", "print('ok')"),
        ("contest/kim/contest.py", &format!("import rules\n{right}")),
        ("contest/kim/rules.py", ""),
        ("two/week/kim.py", &right),
        ("two/week/lee.py", &right),
    ]);
    judge(&folder, "draft").says("draft/kim/old.py is left out");
    for (class, entry) in [
        ("draft", "main.py"),
        ("tested", "play.py"),
        ("parts", "src/play.py"),
        ("contest", "contest.py"),
    ] {
        assert_eq!(rows(&judge(&folder, class)), [format!("{class}/kim/{entry} passed")]);
    }
    assert_eq!(rows(&judge(&folder, "two")), ["two/week/kim.py passed", "two/week/lee.py passed"]);
}

#[test]
fn in_a_flat_download_nobody_is_judged_with_the_module_of_another() {
    if !have(&["python3"]) {
        return;
    }
    let right = right();
    let folder = Folder::with(&[
        ("moodle/A_1_assignsubmission_file_main.py", "import rules"),
        ("moodle/A_1_assignsubmission_file_rules.py", &right),
        ("moodle/B_2_assignsubmission_file_main.py", "import rules"),
        ("moodle/B_2_assignsubmission_file_rules.py", "print(0)"),
        ("flat/kim.py", "import rules"),
        ("flat/lee.py", "import rules"),
        ("flat/rules.py", &right),
        ("flat/rules(1).py", "print(0)"),
    ]);
    let expected = [
        "moodle/A_1_assignsubmission_file_main.py passed",
        "moodle/B_2_assignsubmission_file_main.py wrong-answer",
    ];
    assert_eq!(rows(&judge(&folder, "moodle")), expected);
    let output = judge(&folder, "flat").exits(2).says("unclear whether rules(1).py is its module");
    assert_eq!(rows(&output)[..2], ["flat/kim.py not-judged", "flat/lee.py not-judged"]);
}

#[test]
fn a_project_runs_with_its_own_modules_in_every_language() {
    if !have(&["gcc", "javac", "python3", "node", "rustc"]) {
        return;
    }
    let files = [
        ("c/include/rules.h", "int best(void);"),
        ("c/src/play.c", "#include \"rules.h\"\nint main() { printf(\"%d\", best()); }"),
        ("c/src/rules.c", "#include \"rules.h\"\nint best(void) { return ANSWER; }"),
        (
            "java/src/app/Play.java",
            "package app;\nimport game.Rules;\nclass Play { public static void main(String[] a) { System.out.println(Rules.BEST); } }",
        ),
        (
            "java/src/game/Rules.java",
            "package game; public class Rules { public static int BEST = ANSWER; }",
        ),
        ("js/index.js", "console.log(require('./lib/rules').best)"),
        ("js/lib/rules.js", "exports.best = ANSWER"),
        ("js/node_modules/left/main.js", "console.log(0)"),
        ("py/env/bin/activate_this.py", "print(0)"),
        ("py/env/pyvenv.cfg", ""),
        ("py/game/best.py", "BEST = ANSWER"),
        ("py/game/rules.py", "from .best import BEST"),
        ("py/play.py", "from game import rules\nprint(rules.BEST)"),
        ("py/test_play.py", "import play"),
        ("rs/src/main.rs", "mod rules;\nfn main() { println!(\"{}\", rules::BEST); }"),
        ("rs/src/rules.rs", "pub const BEST: u32 = ANSWER;"),
    ];
    let (folder, answer) = (Folder::new(), answer());
    for (name, text) in files {
        folder.write(&format!("class/{name}"), text.replace("ANSWER", &answer));
    }
    let output = judge(&folder, "class").exits(0).says("class/py/test_play.py is left out");
    let entries =
        ["c/src/play.c", "java/src/app/Play.java", "js/index.js", "py/play.py", "rs/src/main.rs"];
    assert_eq!(rows(&output), entries.map(|it| format!("class/{it} passed")));
    for path in ["class/js", "class/js/index.js"] {
        assert_eq!(rows(&judge(&folder, path)), ["class/js/index.js passed"]);
    }
}

#[test]
fn korean_names_are_read_without_a_flag() {
    if !have(&["python3"]) {
        return;
    }
    let right = right();
    let class = zip(&[("AAAAAA/main.py", right.as_bytes()), ("BBBBBB/main.py", right.as_bytes())]);
    let class = replaced(&class, b"AAAAAA", b"\xb1\xe8\xb9\xce\xbc\xf6");
    let folder = Folder::new();
    folder.write("a.zip", replaced(&class, b"BBBBBB", b"\xc0\xcc\xbf\xb5\xc8\xf1"));
    assert_eq!(
        rows(&judge(&folder, "a.zip")),
        ["a.zip/김민수/main.py passed", "a.zip/이영희/main.py passed"]
    );
}

#[test]
fn a_bad_zip_writes_nothing_elsewhere_and_costs_only_its_own_row() {
    if !have(&["python3"]) {
        return;
    }
    let (folder, right) = (Folder::new(), right());
    let outside = folder.path("escaped.py").display().to_string();
    folder.write("class/a.zip", zip(&[(&format!("../../../../..{outside}"), right.as_bytes())]));
    // Its headers claim 2 GiB, and then 1 byte, in place of 70,000 bytes.
    let large = zip(&[("main.py", &[b'\n'; 70_000])]);
    for (name, size) in [("class/b.zip", 1_u32 << 31), ("class/c.zip", 1)] {
        folder.write(name, replaced(&large, &70_000_u32.to_le_bytes(), &size.to_le_bytes()));
    }
    folder.write("class/d.zip", (0..9).fold(Vec::new(), |inner, _| zip(&[("z.zip", &inner)])));
    folder.write("class/e.py", right);
    let output = judge(&folder, "class").exits(2).says("it holds more than 511 MiB");
    let passed: Vec<_> = rows(&output).iter().map(|it| it.ends_with(" passed")).collect();
    assert_eq!(passed, [true, false, false, false, true]);
    assert!(!folder.path("escaped.py").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_outside_the_class_is_read_for_a_student() {
    if !have(&["python3", "gcc"]) {
        return;
    }
    let folder = Folder::with(&[
        ("private/key.h", "the secret key"),
        ("class/2/main.py", "import rules"),
        ("class/3/main.c", "#include \"../../private/key.h\"\nint main() {}"),
        ("class/4/main.py", &right()),
    ]);
    for (link, target) in [
        ("1.py", "private/key.h"),
        ("2/rules.py", "private/key.h"),
        ("5", "private"),
        ("6.py", "class/4/main.py"),
    ] {
        std::os::unix::fs::symlink(folder.path(target), folder.path("class").join(link)).unwrap();
    }
    let output = judge(&folder, "class").says("is not followed").never_says("secret");
    let expected = [
        "1.py not-judged",
        "2/main.py runtime-error",
        "3/main.c compile-error",
        "4/main.py passed",
        "5 not-judged",
        "6.py passed",
    ];
    assert_eq!(rows(&output), expected.map(|it| format!("class/{it}")));
}

#[test]
fn the_page_names_the_game_and_gives_a_reason_for_every_verdict() {
    if !have(&["gcc"]) {
        return;
    }
    let source = std::fs::read_to_string(project("tests/mistakes/snake.c")).unwrap();
    let source = format!("#define MISTAKE \"\"\n{source}");
    let folder = Folder::with(&[
        ("class/a.c", &source),
        ("class/b.c", "int main() { return x; }"),
        ("class/c.c", "int main() { for (;;) {} }"),
        ("class/d.c", "int main() {}"),
        ("class/e.c", &source.replace("    printf(", "    time += n > 20;\n    printf(")),
    ]);
    let args = ["judge", "snake", "class", "--seed=1", "--time-limit=0.1", "--report=html=a.html"];
    folder.scn(&args).exits(1);
    let page = folder.read("a.html");
    for words in [
        "<h1>Solutions to snake: 1 passed, 4 failed</h1>",
        "<td>no case failed",
        "<td>1:21: error:",
        "<td>time limit: the program used more than 0.1 s",
        "<td>it printed nothing where the answer is",
        " of 21 x 21</p>",
    ] {
        assert!(page.contains(words), "{words}: {page}");
    }
}

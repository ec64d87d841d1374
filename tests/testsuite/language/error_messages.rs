//! Every error message, as the user sees it. After a change, `SNAPSHOTS=overwrite` rewrites the
//! `.txt` files in `tests/errors/`, and their diff is there to be read.

use std::fs;

use crate::support::{Folder, project};
use snapbox::{Data, assert_data_eq};

#[track_caller]
fn assert_snapshot(folder: &Folder, args: &[&str], name: &str) {
    let output = folder.scn(args).exits(2);
    let snapshot = Data::read_from(&project(&format!("tests/errors/{name}.txt")), None);
    assert_data_eq!(output.stderr + &output.stdout, snapshot.raw());
}

#[test]
fn each_fixture_gets_its_errors() {
    let folder = Folder::new();
    let files = fs::read_dir(project("tests/errors")).unwrap().map(|entry| entry.unwrap());
    let copy = |file: fs::DirEntry| {
        let name = file.file_name().into_string().unwrap();
        folder.write(&name, fs::read(file.path()).unwrap());
        name.strip_suffix(".scn").map(str::to_owned)
    };
    let fixtures: Vec<_> = files.filter_map(copy).collect();
    assert!(!fixtures.is_empty());
    for name in fixtures {
        assert_snapshot(&folder, &["check", &format!("{name}.scn")], &name);
    }
}

#[test]
fn errors_about_limits() {
    let scenario = |body: String| format!("game 2048\nscenario \"a\" {{\n{body}\n}}\n");
    let checks = |lines: String| scenario(format!("board {{ 2 }}\n{lines}"));
    let table = |uses: usize, cell: String, rows: usize| {
        let rows = format!("| {cell} |\n").repeat(rows);
        checks(format!("expect {}0 > 0\nexamples {{\n| x |\n{rows}}}", "$x + ".repeat(uses)))
    };
    let files = [
        ("board", scenario(format!("board {{ {} }}\nexpect over", "2 ".repeat(65)))),
        ("cells", table(2, "1 + ".repeat(600) + "1", 1)),
        ("operators", checks(format!("expect {}1 > 0", "1 + ".repeat(1000)))),
        ("parentheses", checks(format!("expect {}over{}", "(".repeat(65), ")".repeat(65)))),
        ("repeat", checks("repeat 2 {\n".repeat(65) + "expect over\n" + &"}\n".repeat(65))),
        ("table", table(900, "0".repeat(1000), 400)),
    ];
    let folder = Folder::new();
    files.iter().for_each(|(name, text)| folder.write(&format!("{name}.scn"), text));
    assert_snapshot(&folder, &["check"], "limits");
}

#[test]
fn errors_about_whole_files() {
    let folder = Folder::new();
    let utf16: Vec<u8> = "game 2048\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    folder.write("utf-16-without-bom.scn", utf16);
    folder.write("utf-32.scn", b"\xff\xfe\0\0g\0\0\0");
    folder.write("damaged.scn", ["\u{feff}# 한글로 쓴 주석\n# ".as_bytes(), b"\xff\n"].concat());
    folder.write("cp949.scn", encoding_rs::EUC_KR.encode("# 한글로 쓴 주석입니다\n").0);
    fs::File::create(folder.path("large.scn")).unwrap().set_len((64 << 20) + 1).unwrap();
    assert_snapshot(&folder, &["check", ".", "missing.scn"], "whole-files");
}

#[test]
fn twenty_errors_are_shown_and_the_rest_are_counted() {
    let folder = Folder::with(&[("many.scn", &"oops\n".repeat(500))]);
    let output = folder.scn(&["check"]).exits(2).says("many.scn has 480 more errors");
    assert_eq!(output.stdout.matches("unknown statement `oops`").count(), 20);
}

/// Takes each character out of a sound file in turn. One slip must not set off a cascade.
#[test]
fn one_missing_character_gives_two_errors_at_most() {
    let sound = "\
scenario \"a\" {
  game 2048
  board {
    2 2
    . 4
  }
  repeat 2 {
    move $way
    expect board { ? ? / ? ? }
  }
  expect tile(1,1) >= prev(score) or over
  examples {
    | way  |
    | left |
    | up   |
  }
}

scenario \"b\" {
  game snake
  map {
    > H .
    . . #
  }
  tick
  expect map {
    . > H
    . . #
  }
  expect alive
}
";
    let folder = Folder::with(&[("sound.scn", sound)]);
    folder.scn(&["check"]).exits(0);
    for at in 0..sound.len() {
        folder.write(&format!("{at}.scn"), [&sound[..at], &sound[at + 1..]].concat());
    }
    let report = folder.scn(&["check", "--format", "json"]).exits(2).json();
    for errors in report["errors"].as_array().unwrap().chunk_by(|a, b| a["file"] == b["file"]) {
        assert!(errors.len() <= 2, "{errors:#?}");
    }
}

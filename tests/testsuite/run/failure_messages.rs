//! Failures, as the user sees them. After a change, `SNAPSHOTS=overwrite` rewrites the `.txt` files
//! in `tests/failures/` and the README's picture, and their diff is there to be read.

use std::fs;

use crate::support::{Folder, SCN, project, run};
use snapbox::data::DataFormat;
use snapbox::{Data, assert_data_eq};
use unicode_width::UnicodeWidthStr;

const FIXTURES: [&str; 3] = ["pictures", "conditions", "snake"];

fn fixture(name: &str) -> String {
    fs::read_to_string(project(&format!("tests/failures/{name}.scn"))).unwrap()
}

/// What a terminal of this width gets when `text` is run as the file `name`.
fn shown(name: &str, text: &str, columns: usize, color: &str) -> String {
    let folder = Folder::with(&[(&format!("{name}.scn"), text)]);
    let mut command = folder.command(SCN);
    command.args(["run", "-q", "--color", color]).env("COLUMNS", columns.to_string());
    let output = run(&mut command, "");
    assert_eq!(output.stderr.lines().count(), 1, "more than what was tested: {}", output.stderr);
    output.stdout
}

#[track_caller]
fn assert_snapshot(name: &str, text: &str, columns: usize) {
    let snapshot = Data::read_from(&project(&format!("tests/failures/{name}-{columns}.txt")), None);
    assert_data_eq!(shown(name, text, columns, "never"), snapshot.raw());
}

fn picture(side: usize, cell: impl Fn(usize, usize) -> String) -> String {
    let row = |row| (1..=side).map(|col| cell(row, col)).collect::<Vec<_>>().join(" ");
    format!("{{\n{}\n}}", (1..=side).map(row).collect::<Vec<_>>().join("\n"))
}

/// On the 20 x 20 board no two neighbours are equal, but for one pair in row 12.
fn large_boards() -> String {
    let tile = |row: usize, col: usize| (2 << ((row * 3 + col) % 10)).to_string();
    let board = picture(20, |row, col| tile(row, if (row, col) == (12, 20) { 19 } else { col }));
    let empty = picture(20, |_, _| ".".to_owned());
    let map = |marks: &[(usize, usize, &str)]| {
        let mark = |at| marks.iter().find(|mark| (mark.0, mark.1) == at).map_or(".", |mark| mark.2);
        picture(100, |row, col| mark((row, col)).to_owned())
    };
    let before = map(&[(4, 4, "A"), (61, 97, ">"), (61, 98, "H"), (61, 99, "A")]);
    let after = map(&[(61, 99, ">"), (61, 100, "H")]);
    format!(
        "scenario \"큰 판에서 두 칸이 다르다\" {{
  game 2048\n  board {board}\n  move left\n  expect board {board}\n}}
scenario \"every cell differs\" {{\n  game 2048\n  board {board}\n  expect board {empty}\n}}
scenario \"멀리 떨어진 두 곳이 다르다\" {{
  game snake\n  map {before}\n  tick 2\n  expect map {after}\n}}
scenario \"a far wall\" {{\n  game snake\n  size 100\n  always alive\n  run\n}}\n"
    )
}

#[test]
fn small_boards() {
    FIXTURES.iter().for_each(|name| assert_snapshot(name, &fixture(name), 80));
    assert_snapshot("pictures", &fixture("pictures"), 60);
}

#[test]
fn large_boards_are_cropped_around_the_differences() {
    [60, 80, 160]
        .into_iter()
        .for_each(|columns| assert_snapshot("large", &large_boards(), columns));
}

#[test]
fn nothing_but_a_name_is_wider_than_the_terminal() {
    for text in FIXTURES.map(fixture).into_iter().chain([large_boards()]) {
        for columns in [40, 47, 60, 80, 160] {
            let shown = shown("a", &text, columns, "never");
            let mut lines = shown.lines().filter(|line| !line.contains("a.scn::"));
            assert_eq!(lines.find(|line| line.width() > columns), None, "at {columns}");
        }
    }
}

#[test]
fn colour_says_nothing_that_the_text_does_not() {
    for text in FIXTURES.map(fixture) {
        let coloured = shown("a", &text, 80, "always");
        assert!(coloured.contains("\x1b[91m"));
        let stripped = anstream::adapter::strip_str(&coloured).to_string();
        let lines: Vec<_> = stripped.lines().map(str::trim_end).collect();
        assert_eq!(lines, shown("a", &text, 80, "never").lines().collect::<Vec<_>>());
    }
}

#[test]
fn other_reports_get_it_all_in_one_sentence() {
    let folder = Folder::new();
    FIXTURES.iter().for_each(|name| folder.write(&format!("{name}.scn"), fixture(name)));
    let report = folder.scn(&["run", "--format", "json"]).json();
    let scenarios = report["scenarios"].as_array().unwrap();
    let failures = scenarios.iter().flat_map(|scenario| scenario["failures"].as_array().unwrap());
    let sentences: String =
        failures.map(|failure| format!("{}\n", failure["message"].as_str().unwrap())).collect();
    let snapshot = Data::read_from(&project("tests/failures/sentences.txt"), None);
    assert_data_eq!(sentences, snapshot.raw());
}

#[test]
fn the_picture_in_the_readme_is_real_output() {
    let picture = Data::read_from(&project("docs/failure.svg"), Some(DataFormat::TermSvg));
    assert_data_eq!(shown("merge", &fixture("merge"), 80, "always"), picture.raw());
}

//! Pictures as people paste them, and levels in files of their own.
#![cfg(unix)]

use serde_json::json;

use super::declarations::{on_engine, project, requests};
use crate::support::Folder;

const BOXES: &str = "game boxes\nsymbols \"-#@$.\"";

/// The grid with which the engine is started.
fn sent(folder: &Folder) -> serde_json::Value {
    on_engine(folder, &["run"]);
    requests(folder)[0]["grid"].take()
}

fn with(header: &str, lines: &str) -> Folder {
    project(header, &format!("{lines}\nexpect time == 0"), &[json!({})])
}

#[test]
fn a_level_keeps_its_spaces_however_it_is_saved() {
    for level in
        ["  ###\n#@ $.\n##\n", "\u{feff}\r\n  ###\r\n#@ $.\r\n##\r\n\r\n", "  ###\r#@\u{a0}$.\r##"]
    {
        let folder = with(BOXES, "map \"level.xsb\"");
        folder.write("level.xsb", level);
        assert_eq!(sent(&folder), json!(["--###", "#@-$.", "##---"]), "{level:?}");
    }
    let folder = with(BOXES, "map \"level.xsb\"");
    folder.write("level.xsb", "  ###\n#@ $.\n##   \n");
    folder.scn(&["check"]).exits(0).never_says("warning");
    folder.write("level.xsb", "  ###\n#@ $. \n## \n");
    assert_eq!(sent(&folder), json!(["--###", "#@-$.", "##---"]));
    folder.scn(&["check"]).says("line 2: the level has 5 columns");
    for (level, message) in [
        ("##\n#x", "level.xsb, line 2: `x` in column 2"),
        ("#\t#", "a tab"),
        ("\n", "holds no level"),
    ] {
        let folder = with(BOXES, "map \"level.xsb\"");
        folder.write("level.xsb", level);
        folder.scn(&["check"]).exits(2).says(message);
    }
}

#[test]
fn rows_that_are_lined_up_with_a_wide_symbol_get_no_warning() {
    let folder = with("game faces\nsymbols \".😀\"", "map {\n. .  .\n. . 😀\n}");
    folder.scn(&["check"]).exits(0).never_says("warning");
}

#[test]
fn an_update_writes_no_cells_that_read_as_a_column() {
    let body = "map { $ o }\nexpect map {..}";
    let folder = project("game boxes\nsymbols \".$o\"", body, &vec![json!({"grid": ["$o"]}); 4]);
    on_engine(&folder, &["run", "--update"]).exits(0);
    assert!(folder.read("a.scn").contains("expect map {$ o}"));
}

#[test]
fn the_rest_of_a_board_has_the_first_symbol() {
    assert_eq!(sent(&with(BOXES, "size 2 x 3")), json!(["---", "---"]));
    assert_eq!(sent(&with(BOXES, "size 2 x 3\nmap at (2,2) { @ . }")), json!(["---", "-@."]));
    with(BOXES, "size 3000").scn(&["check"]).exits(2).says("past the limit of 4194304 cells");
}

#[test]
fn spaces_that_stand_for_cells_are_never_dropped_in_silence() {
    let check = |rows: &str| with(BOXES, &format!("map {{\n{rows}\n}}")).scn(&["check"]);
    for squeezed in ["#@ $.\n# #$.", "#@ $.#", "  ##\n@$", "#  @\n# $"] {
        check(squeezed).exits(0).says("a space is no cell").says("write `-` for an empty one");
    }
    check("#####\n#@ $#").exits(2).says("spaces only set cells apart");
    for plain in ["#@$\n#.#", "# @ $\n  # . #", "#@ $.\n## #."] {
        check(plain).exits(0).never_says("space");
    }
    let folder = with(BOXES, "map {\n #@ $.\n# #$.\n}");
    folder.scn(&["fmt"]).exits(0);
    assert!(folder.read("a.scn").contains("map {\n     #@ $.\n    # #$.\n  }"));
}

#[test]
fn a_mark_joins_its_character_and_the_engine_gets_a_symbol_as_declared() {
    let header = "game e\nsymbols \"⬜❤\u{fe0f}1\u{fe0f}\u{20e3}👩\u{200d}🌾\"";
    let typed = "map { ⬜\u{fe0f}❤1\u{20e3} 👩\u{200d}🌾 }\nexpect count(\"❤\") == 1";
    let folder = project(header, typed, &[json!({"grid": ["⬜❤1\u{fe0f}\u{20e3}👩\u{200d}🌾"]})]);
    on_engine(&folder, &["run", "--strict"]).exits(0);
    assert_eq!(requests(&folder)[0]["grid"], json!(["⬜❤\u{fe0f}1\u{fe0f}\u{20e3}👩\u{200d}🌾"]));
}

#[test]
fn a_board_from_a_failure_is_told_what_to_drop() {
    for (header, picture, advice) in [
        (
            "game 2048",
            "board {\n   1  2\n1 [4][4]\n2  8  .\n}",
            "drop the numbers of the rows and columns, and the brackets",
        ),
        ("game 2048", "board { [4] . }", "drop the brackets"),
        (
            "game g\nsymbols numbers",
            "board {\n  4 5\n7 1 .\n8 . 1\n}",
            "drop the numbers of the rows and columns",
        ),
        (BOXES, "map {\n  1 2\n1 # @\n}", "drop the numbers of the rows and columns"),
    ] {
        with(header, picture).scn(&["check"]).exits(2).says(advice);
    }
}

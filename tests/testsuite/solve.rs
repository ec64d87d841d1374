//! `scn solve`

use crate::support::{Folder, Output};

/// The judge's samples.
const BOARD: &str = "3\n2 2 2\n4 4 4\n8 8 8\n";
const SNAKES: [(&str, &str); 3] = [
    ("6\n3\n3 4\n2 5\n5 3\n3\n3 D\n15 L\n17 D\n", "9\n"),
    ("10\n4\n1 2\n1 3\n1 4\n1 5\n4\n8 D\n10 D\n11 D\n13 L\n", "21\n"),
    ("10\n5\n1 5\n1 3\n1 2\n1 6\n1 7\n4\n8 D\n10 D\n11 D\n13 L\n", "13\n"),
];

fn solve(args: &[&str], input: impl AsRef<[u8]>) -> Output {
    Folder::new().scn_with_input(&[&["solve"], args].concat(), input)
}

#[test]
fn prints_the_answer_alone() {
    let output = solve(&["2048"], BOARD).exits(0);
    assert_eq!((&*output.stdout, &*output.stderr), ("16\n", ""));
    for (input, answer) in SNAKES {
        assert_eq!(solve(&["snake"], input).exits(0).stdout, answer);
    }
}

#[test]
fn reads_a_file_or_a_dash() {
    let folder = Folder::with(&[("case.in", BOARD)]);
    assert_eq!(folder.scn(&["solve", "2048", "case.in"]).exits(0).stdout, "16\n");
    assert_eq!(solve(&["2048", "-"], BOARD).exits(0).stdout, "16\n");
    folder.scn(&["solve", "2048", "absent.in"]).exits(2).says("absent.in: can't be read");
}

#[test]
fn only_the_order_of_the_values_counts() {
    let (input, answer) = SNAKES[0];
    let utf16 = format!("\u{feff}{input}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        input.replace('\n', " \r\n\r\n"),
        input.replace('\n', "\r"),
        input.replace('\n', " / ").replace(" D", "d"),
        input.replace(' ', ",\u{a0}"),
        format!("\u{feff}{}", input.trim_end()),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(solve(&["snake"], bytes).exits(0).stdout, answer);
    }
}

#[test]
fn each_move_of_depth_doubles_a_full_board_once() {
    let board = format!("4 {}", "2 ".repeat(16));
    for (depth, tile) in [("0", "2\n"), ("1", "4\n"), ("3", "16\n"), ("4", "32\n"), ("32", "32\n")]
    {
        assert_eq!(solve(&["2048", "--depth", depth], &board).exits(0).stdout, tile);
    }
    solve(&["2048", "--depth", "33"], &board).exits(2).says("32");
}

#[test]
fn the_moves_get_there_and_no_fewer_do() {
    for board in [BOARD, "2 / 2 0 / 0 2", "3 / 2 0 2 / 0 0 4 / 8 0 0"] {
        let output = solve(&["2048", "--moves"], board).exits(0).stdout;
        let [tile, moves] = output.lines().collect::<Vec<_>>()[..] else { panic!("{output}") };
        let fewer = moves.split(' ').count() - 1;
        let scenario = format!(
            "scenario \"a\" {{\ngame 2048\ninput {{ {board} }}\n\
             expect best({fewer}) < {tile}\nmove {moves}\nexpect max == {tile}\n}}"
        );
        Folder::new().scn_with_input(&["run", "-"], scenario).exits(0);
    }
    assert_eq!(solve(&["2048", "--moves"], "1 8").exits(0).stdout, "8\n\n");
}

#[test]
fn a_bad_input_gets_its_place_and_no_answer() {
    let output = solve(&["2048"], "2\n2 2\n2 3\n").exits(2).says("<stdin>:3:3").says("not a tile");
    assert_eq!(output.stdout, "");
    solve(&["2048"], "").exits(2).says("the input ends before the size N");
    solve(&["snake"], "3 0 1 1 D 2 D").exits(2).says("goes on with `2` after its 1 turn");
    solve(&["snake", "--moves"], SNAKES[0].0).exits(2).says("for 2048 only");
}

#[test]
fn warnings_stay_out_of_the_answer() {
    let output = solve(&["snake"], "3 / 3 / 1 1 / 1 2 / 1 2 / 0").exits(0);
    assert_eq!(output.says("does not count").says("counts once").stdout, "3\n");
}

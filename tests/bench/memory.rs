//! The peak memory of runs on large files.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::iter::{once, repeat_n};
use std::path::Path;

use fastrand::Rng;

use crate::golden::draw;
use crate::measure::Job;
use crate::model::Direction;
use crate::slide;
use crate::suites::{indented, random_board};

pub fn peaks(folder: &Path) {
    peak(folder, "100,000 scenarios of three moves", (0..100_000).map(three_moves));

    let start = "scenario \"s\" {\ngame 2048\nboard { 2 2 }\n";
    let moves = repeat_n("move left\n", 1_000_000);
    peak(
        folder,
        "1,000,000 `move` lines",
        once(start).chain(moves).chain(["expect max == 4\n}\n"]),
    );

    let row = "A".repeat(2000) + "\n";
    let start = format!("scenario \"s\" {{\ngame snake\nmap {{\nH{}", &row[1..]);
    let end = "}\ntick\nexpect apples == 3999998\n}\n";
    let map = once(&*start).chain(repeat_n(&*row, 1999)).chain([end]);
    peak(folder, "a 2,000 x 2,000 map of apples", map);
}

/// The text comes in pieces, since a child's peak is at least that of the process that starts it.
fn peak(folder: &Path, what: &str, text: impl Iterator<Item = impl AsRef<str>>) {
    let mut file = BufWriter::new(File::create(folder.join("large.scn")).unwrap());
    text.for_each(|piece| file.write_all(piece.as_ref().as_bytes()).unwrap());
    file.flush().unwrap();
    let cost = Job::scn("run -q large.scn").once(folder);
    println!("  {what:<44} {:>9} MiB in {:.2} s", cost.peak_mib, cost.seconds);
}

/// The board and the score are checked after each move.
fn three_moves(number: u64) -> String {
    let mut rng = Rng::with_seed(number);
    let (mut game, mut score) = (random_board(&mut rng), 0);
    let board = indented(&draw(&game));
    let mut text = format!("scenario \"case {number}\" {{\n  game 2048\n  board {{\n{board}  }}\n");
    for _ in 0..3 {
        let direction = Direction::ALL[rng.usize(..4)];
        score += slide(&mut game, direction);
        let board = indented(&draw(&game));
        text += &format!(
            "  move {direction}\n  expect board {{\n{board}  }}\n  expect score == {score}\n"
        );
    }
    text + "}\n"
}

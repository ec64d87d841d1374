//! Running suites.

use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use fastrand::Rng;

use crate::golden::draw;
use crate::measure::{Job, compare, side_by_side};
use crate::model::{Direction, Grid, Size};
use crate::slide;

const ROUNDS: usize = 21;

pub fn random_board(rng: &mut Rng) -> Grid<u64> {
    let tiles = (0..16).map(|_| [0, 0, 2, 2, 4, 8, 16][rng.usize(..7)]).collect();
    Grid::from_cells(Size::square(4), tiles)
}

pub fn indented(board: &str) -> String {
    board.lines().map(|row| format!("    {row}\n")).collect()
}

/// A small scenario: a 4 x 4 board, one move, then the board and the score.
pub struct Small {
    before: String,
    direction: Direction,
    after: String,
    score: u64,
}

impl Small {
    pub fn number(seed: usize) -> Self {
        let mut rng = Rng::with_seed(seed as u64);
        let mut game = random_board(&mut rng);
        let (before, direction) = (draw(&game), Direction::ALL[rng.usize(..4)]);
        let score = slide(&mut game, direction);
        Self { before, direction, after: draw(&game), score }
    }

    fn spoilt(self) -> Self {
        Self { after: format!("64 {}", self.after.split_once(' ').unwrap().1), ..self }
    }

    fn scenario(&self, number: usize) -> String {
        let Self { direction, score, .. } = self;
        let [before, after] = [&self.before, &self.after].map(|board| indented(board));
        format!(
            "scenario \"case {number}\" {{\n  board {{\n{before}  }}\n  move {direction}\n  \
             expect board {{\n{after}  }}\n  expect score == {score}\n}}\n\n"
        )
    }

    fn golden_block(&self, number: usize) -> String {
        let Self { direction, after, score, .. } = self;
        let before = self.before.trim_end().replace('\n', " ");
        format!(
            "# case {number}\nboard {before}\nmove {direction}\nshow\nscore\n---\n{after}{score}\n"
        )
    }
}

/// Writes `count` scenarios into `files` files in the folder `name`.
pub fn write_suite(
    folder: &Path,
    name: &str,
    count: usize,
    files: usize,
    make: fn(usize) -> Small,
) {
    fs::create_dir_all(folder.join(name)).unwrap();
    for file in 0..files {
        let mut out =
            BufWriter::new(File::create(folder.join(format!("{name}/{file}.scn"))).unwrap());
        writeln!(out, "game 2048").unwrap();
        (file..count)
            .step_by(files)
            .for_each(|number| out.write_all(make(number).scenario(number).as_bytes()).unwrap());
    }
}

pub fn beside_goldenscript(folder: &Path) {
    write_suite(folder, "small", 10_000, 1, Small::number);
    let blocks: Vec<_> =
        (0..10_000).map(|number| Small::number(number).golden_block(number)).collect();
    fs::write(folder.join("script"), blocks.join("\n")).unwrap();
    let [ours, theirs] = side_by_side(
        folder,
        ROUNDS,
        [Job::scn("run -q -j1 small"), Job::this_program("--as-goldenscript script")],
    );
    assert!(ours.output.ends_with("10000 passed, 0 failed, 0 skipped\n"));
    compare("10,000 on one thread: scn / goldenscript", &ours, &theirs);
}

pub fn threads(folder: &Path) {
    for files in [1, 100] {
        let name = format!("threads-{files}");
        write_suite(folder, &name, 10_000, files, Small::number);
        let [one, two] = side_by_side(
            folder,
            ROUNDS,
            [1, 2].map(|jobs| Job::scn(&format!("run -q -j{jobs} {name}"))),
        );
        compare(&format!("10,000 in {files} file(s): one thread / two"), &one, &two);
    }
}

pub fn scale(folder: &Path) {
    for (few, many) in [(1, 1), (100, 1000)] {
        write_suite(folder, &format!("few-{few}"), 10_000, few, Small::number);
        write_suite(folder, &format!("many-{many}"), 100_000, many, Small::number);
        let jobs = [format!("run -q many-{many}"), format!("run -q few-{few}")]
            .map(|args| Job::scn(&args));
        let [large, small] = side_by_side(folder, 9, jobs);
        compare(&format!("100,000 in {many} file(s) / 10,000"), &large, &small);
        println!("  at its peak the larger takes {} MiB", large.peak_mib);
    }
}

pub fn failures(folder: &Path) {
    write_suite(folder, "passing", 10_000, 1, Small::number);
    write_suite(folder, "failing", 10_000, 1, |number| Small::number(number).spoilt());
    let [failing, passing] =
        side_by_side(folder, 9, [Job::scn("run failing").failing(), Job::scn("run passing")]);
    assert!(failing.output.ends_with("0 passed, 10000 failed, 0 skipped\n"));
    compare("10,000 failing, diffs printed / passing", &failing, &passing);
}

/// A snake on a wrapping board that moves down a row before it would meet its own track, and so
/// covers the board again and again until it bites itself. The time until it is grown is left out.
pub fn snake(folder: &Path) {
    const SIDE: usize = 2000;
    const TICKS: usize = 40_000_000;
    let mut turns = String::new();
    (1..TICKS / SIDE).for_each(|row| _ = write!(turns, " {} R {} L", row * SIDE - 1, row * SIDE));
    (TICKS - 3..TICKS).for_each(|time| _ = write!(turns, " {time} R"));
    for length in [5, 1000, 1_000_000] {
        // The first cells of its track hold the apples that give it its length.
        let mut apples = String::new();
        (1..length).for_each(|time| {
            _ = write!(apples, " ({},{})", time / SIDE + 1, (time - time / SIDE) % SIDE + 1)
        });
        for (name, step, end) in
            [("long", "run".to_owned(), TICKS), ("grown", format!("tick {length}"), length)]
        {
            let text = format!(
                "scenario \"s\" {{\ngame snake\nsize {SIDE}\nrule wrap\napples{apples}\nturns{turns}\n\
                 always length <= {length}\n{step}\nexpect length == {length} and time == {end}\n}}\n"
            );
            fs::write(folder.join(format!("{name}.scn")), text).unwrap();
        }
        let jobs =
            ["long", "grown"].map(|name| Job::scn(&format!("run --max-steps {TICKS} {name}.scn")));
        let [long, grown] = side_by_side(folder, 3, jobs);
        let rate = (TICKS - length) as f64 / (long.seconds - grown.seconds) / 1e6;
        println!("  `run` with one `always`, length {length}: {rate:.0} million ticks a second");
    }
}

/// These games can't end, so the number of ticks is known.
pub fn random_play(folder: &Path) {
    const CASES: usize = 2000;
    const TICKS: usize = 1000;
    for (game, lines) in [
        ("2048", "board { 2 2 4 . / 8 . 4 2 / . 16 2 2 / 4 . 8 2 }\nalways sum == prev(sum)"),
        ("snake", "size 20\nrule wrap\napples (5,5) (9,12)\nrule no-reverse\nalways length <= 3"),
    ] {
        let text = format!(
            "scenario \"s\" {{\ngame {game}\ncases {CASES}\n{lines}\nplay {TICKS}\nexpect time == {TICKS}\n}}\n"
        );
        fs::write(folder.join("random.scn"), text).unwrap();
        let [cost] = side_by_side(folder, 5, [Job::scn("run -q -j1 random.scn")]);
        let rate = (CASES * TICKS) as f64 / cost.seconds / 1e6;
        println!("  `play` with one `always`, {game}: {rate:.1} million ticks a second");
    }
}

//! The search for `best(k)`.

use std::fs;
use std::path::Path;

use fastrand::Rng;

use crate::measure::{Job, compare, side_by_side};
use crate::model::{Grid, Size};

/// A name, the percentage of cells that hold a tile, and the largest exponent.
const KINDS: [(&str, u32, u32); 4] =
    [("dense", 100, 10), ("small tiles", 100, 3), ("half full", 50, 10), ("sparse", 10, 10)];

fn write_board(folder: &Path, side: usize, (_, filled, largest): (&str, u32, u32), seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let tile = |_| if rng.u32(..100) < filled { 1_u32 << rng.u32(1..=largest) } else { 0 };
    let tiles: Vec<_> = (0..side * side).map(tile).map(|tile| tile.to_string()).collect();
    fs::write(folder.join("input"), format!("{side}\n{}\n", tiles.join(" "))).unwrap();
}

pub fn plain(depth: &str) {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|word| word.parse::<u64>().unwrap());
    let board = Grid::from_cells(Size::square(numbers.next().unwrap() as usize), numbers.collect());
    println!("{}", crate::plain::best(&board, depth.parse().unwrap()));
}

pub fn large_boards(folder: &Path, rival: Option<&Path>) {
    // At twelve moves the plain search would take a minute a board.
    let depth = if rival.is_some() { 12 } else { 8 };
    let other = || match rival {
        Some(program) => Job::new(program.canonicalize().unwrap(), &depth.to_string()),
        None => Job::this_program(&format!("--as-plain-search {depth}")),
    };
    let mut ratios = Vec::new();
    for (kind, seed) in KINDS.into_iter().flat_map(|kind| (1..=3).map(move |seed| (kind, seed))) {
        write_board(folder, 20, kind, seed);
        let [theirs, ours] =
            side_by_side(folder, 3, [other(), Job::scn(&format!("solve 2048 --depth {depth}"))]);
        assert_eq!(theirs.output.trim(), ours.output.trim());
        ratios.push(compare(
            &format!("depth {depth}, {} {seed}: other / scn", kind.0),
            &theirs,
            &ours,
        ));
    }
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    println!(
        "  geometric mean {mean:.1}, least {:.1}",
        ratios.into_iter().fold(f64::MAX, f64::min)
    );
}

pub fn deep(folder: &Path) {
    for side in 4..=8 {
        let boards = KINDS.into_iter().flat_map(|kind| (1..=50).map(move |seed| (kind, seed)));
        let times = boards.map(|(kind, seed)| {
            write_board(folder, side, kind, seed);
            side_by_side(folder, 1, [Job::scn("solve 2048 --depth 20")])[0].seconds
        });
        println!(
            "  depth 20 on {side} x {side}: the slowest of 200 boards takes {:.3} s",
            times.fold(0.0, f64::max)
        );
    }
}

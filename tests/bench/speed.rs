//! All benchmarks: `cargo bench`. Words after `--` choose some by name, and `--against PROGRAM`
//! compares the search with another program, which is run as `PROGRAM DEPTH < INPUT`.
//!
//! Each figure compares whole processes that take turns, so that both meet the same machine.

// The plain search and the slide are no public items, so they are compiled in with what they need.
#[allow(dead_code)]
#[path = "../../src/model/grid.rs"]
mod model;
#[path = "../../src/games/game2048/search/plain.rs"]
mod plain;
#[path = "../../src/games/game2048/slide.rs"]
mod rules;
#[allow(dead_code)]
#[path = "../../src/text.rs"]
mod text;

mod engine;
mod golden;
mod measure;
mod memory;
mod search;
mod suites;

use std::path::PathBuf;

use rules::slide;

/// The rivals in this program get the allocator that scn has.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        // This program is its own rival, too.
        ["--as-goldenscript", script] => golden::run(script),
        ["--as-plain-search", depth] => search::plain(depth),
        ref words => benchmarks(words),
    }
}

fn benchmarks(words: &[&str]) {
    let (names, rival) = match words.iter().position(|&word| word == "--against") {
        Some(at) => ([&words[..at], &words[at + 2..]].concat(), Some(PathBuf::from(words[at + 1]))),
        None => (words.to_vec(), None),
    };
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    let all: [(&str, &dyn Fn()); 10] = [
        ("search", &|| search::large_boards(folder, rival.as_deref())),
        ("deep", &|| search::deep(folder)),
        ("goldenscript", &|| suites::beside_goldenscript(folder)),
        ("threads", &|| suites::threads(folder)),
        ("scale", &|| suites::scale(folder)),
        ("failures", &|| suites::failures(folder)),
        ("snake", &|| suites::snake(folder)),
        ("random", &|| suites::random_play(folder)),
        ("engine", &|| engine::beside_the_engine_alone(folder)),
        ("memory", &|| memory::peaks(folder)),
    ];
    for (name, benchmark) in all.iter().filter(|(name, _)| names.is_empty() || names.contains(name))
    {
        println!("\n{name}");
        benchmark();
    }
}

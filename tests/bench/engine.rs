//! What scn adds to the time of an engine in another process.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::measure::{Job, compare, side_by_side};
use crate::suites::{Small, write_suite};

const ADAPTER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/engines/python/adapter.py");

pub fn beside_a_bare_loop(folder: &Path) {
    write_suite(folder, "played", 10_000, 1, Small::number);
    let run = |engine: &str| Job::scn("run -q -j1 played --engine").with(engine);
    run(&format!("sh -c 'tee requests | python3 \"$0\"' '{ADAPTER}'")).once(folder);
    let jobs = [run(&format!("python3 '{ADAPTER}'")), Job::this_program("--as-bare-loop requests")];
    let [ours, bare] = side_by_side(folder, 9, jobs);
    compare("10,000 on the Python 2048: scn / a bare loop", &ours, &bare);
}

/// Sends each request, and waits for its reply without looking at it.
pub fn bare_loop(requests: &str) {
    let mut command = Command::new("python3");
    command.arg(ADAPTER).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut engine = command.spawn().unwrap();
    let mut replies = BufReader::new(engine.stdout.take().unwrap());
    for request in fs::read_to_string(requests).unwrap().split_inclusive('\n') {
        engine.stdin.as_mut().unwrap().write_all(request.as_bytes()).unwrap();
        assert!(replies.skip_until(b'\n').unwrap() > 0);
    }
    assert!(engine.wait().unwrap().success());
}

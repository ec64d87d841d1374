//! What scn adds to the time of an engine in another process.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use crate::measure::{Job, compare, side_by_side};

const SCENARIOS: usize = 10_000;
const SOKOBAN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/sokoban/adapter.py");

/// It only walks, which is all that the suite asks for.
const TRIVIAL: &str = r#"
let row;
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { grid, args } = JSON.parse(line);
  row = grid ? grid[0] : args[0] === "right" ? row.replace("@.", ".@") : row.replace(".@", "@.");
  console.log(JSON.stringify({ grid: [row], values: { pushes: 0 }, over: false }));
});
"#;

pub fn beside_the_engine_alone(folder: &Path) {
    let mut suite =
        "game sokoban\nsymbols \".#@$o*+\"\naction move(direction)\nreading pushes: number\n"
            .to_owned();
    for number in 0..SCENARIOS {
        let steps = "move right, right, left, right, right, left, left, right";
        let checks = "expect map { . . @ . # $ o }\nexpect pushes == 0";
        _ = writeln!(
            suite,
            "scenario \"{number}\" {{\nmap {{ @ . . . # $ o }}\n{steps}\n{checks}\n}}"
        );
    }
    fs::write(folder.join("walks.scn"), suite).unwrap();
    fs::write(folder.join("trivial.cjs"), TRIVIAL).unwrap();
    let run = |engine: &str| Job::scn("run -q -j1 walks.scn --engine").with(engine);
    for (name, program, script) in [
        ("the example Sokoban", "python3", SOKOBAN),
        ("a trivial engine in Node", "node", "trivial.cjs"),
    ] {
        run(&format!("sh -c 'tee requests | {program} \"$0\"' '{script}'")).once(folder);
        let alone =
            Job::new("sh", "-c").with("exec \"$0\" \"$1\" <requests").with(program).with(script);
        let [ours, alone] = side_by_side(folder, 9, [run(&format!("{program} '{script}'")), alone]);
        compare(&format!("{name}: scn / alone"), &ours, &alone);
    }
}

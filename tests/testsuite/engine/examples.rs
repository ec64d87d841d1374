//! The example games, and the adapters that `scn init` writes.

use crate::support::{Folder, have};

/// Makes each of `slips` in turn in the game at `path`, and expects `args` to fail that scenario.
fn catches(folder: &Folder, path: &str, args: &[&str], slips: &[(&str, &str, &str)]) {
    folder.scn(args).exits(0).says("0 failed, 0 skipped");
    let game = folder.read(path);
    for (right, wrong, scenario) in slips {
        assert!(game.contains(right), "{right}");
        folder.write(path, game.replace(right, wrong));
        // Python knows a changed file by its size and the second in which it was saved.
        _ = std::fs::remove_dir_all(folder.path(path).with_file_name("__pycache__"));
        folder.scn(args).exits(1).says(&format!("::{scenario}"));
    }
}

#[test]
fn the_suite_of_sokoban_passes_and_catches_its_slips() {
    if !have(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    folder.copy("examples/sokoban");
    folder.scn(&["fmt", "--check", "examples"]).exits(0);
    let args = ["run", "--strict", "--config", "examples/sokoban/scn.toml"];
    let slips = [
        (" or beyond in self.boxes", "", "a box stays put before another box"),
        ("self.boxes <= self.goals", "bool(self.boxes & self.goals)", "every box must be on"),
        ("self.pushes = self.history.pop()", "_ = self.history.pop()", "undo takes back a push"),
    ];
    catches(&folder, "examples/sokoban/game.py", &args, &slips);
}

#[test]
fn the_suites_of_minesweeper_and_reversi_pass_and_catch_their_slips() {
    if !have(&["python3"]) {
        return;
    }
    let mines = [
        ("self.flags.pop(cell, None)\n", "pass\n", "a certain flag protects its cell"),
        (">= self.lives", "> self.lives", "a game ends with its last life"),
        ("random.Random(seed)", "random.Random(seed + 1)", "the same seed deals"),
    ];
    let reversi = [
        ("if self.board.get((r, c)) == player:", "if line:", "a disc turns over every line"),
        (
            "not self.moves(\"X\") and not",
            "not self.moves(\"X\") or not",
            "a player without a move",
        ),
    ];
    for (game, slips) in [("minesweeper", &mines[..]), ("reversi", &reversi)] {
        let (folder, config) = (Folder::new(), format!("examples/{game}/scn.toml"));
        folder.copy(&format!("examples/{game}"));
        folder.scn(&["fmt", "--check", "examples"]).exits(0);
        let args = ["run", "--strict", "--config", &config];
        let itself = format!("python3 examples/{game}/adapter.py");
        folder.scn(&[&args[..], &["--against", &itself]].concat()).exits(0);
        catches(&folder, &format!("examples/{game}/game.py"), &args, slips);
    }
}

#[test]
fn the_python_2048_undoes_and_keeps_its_best_score() {
    if !have(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    folder.copy("examples/engines/python");
    let args = ["run", "--engine", "python3 examples/engines/python/adapter.py"];
    let slips = [
        ("max(self.best_score, self.score)", "self.score", "a best score of 500 becomes 500"),
        ("self.score = self.history.pop()", "_ = self.history.pop()", "undo takes back the move"),
    ];
    catches(&folder, "examples/engines/python/game.py", &args, &slips);
}

/// For each game, what a user might write in place of the line that says "fill in".
struct Language {
    name: &'static str,
    program: &'static str,
    file: &'static str,
    /// A game, its one-line move, and words from the name of a scenario for which that is enough.
    moves: [(&'static str, &'static str, &'static str); 3],
}

fn goes_from_red_to_green(language: &Language) {
    if !have(&[language.program]) {
        return;
    }
    for (game, code, scenario) in language.moves {
        let folder = Folder::new();
        folder.scn(&["init", "--adapter", language.name, "--game", game]).exits(0).says("FILL IN");
        folder.scn(&["fmt", "--check"]).exits(0);
        folder.scn(&["run"]).exits(1).says(&format!("() in {}", language.file)).says("0 skipped");

        let adapter = folder.read(language.file);
        let gap = adapter.lines().find(|line| line.contains("fill in ")).unwrap();
        folder.write(language.file, adapter.replace(gap.trim(), code));
        folder.scn(&["run", "--strict", "-k", scenario]).exits(0).says("0 failed, 0 skipped");
    }
}

#[test]
fn a_python_adapter_says_what_to_fill_in_and_then_passes() {
    let moves = [
        (
            "2048",
            "print('moved'); self.score = 16; \
             self.board = [[4, 4, 0, 0], [0] * 4, [8, 0, 0, 0], [0, 0, 0, 2]]; return [(4, 4)]",
            "a row of four",
        ),
        (
            "Snake",
            "self.body.insert(0, self.apples.pop()); self.place([2, 1]); return [[2, 1]]",
            "an apple",
        ),
        (
            "미로-2",
            "self.steps += '@.' in self.grid[0]; self.grid[0] = self.grid[0].replace('@.', '.@')",
            "the",
        ),
    ];
    goes_from_red_to_green(&Language {
        name: "python",
        program: "python3",
        file: "adapter.py",
        moves,
    });
}

#[test]
fn a_javascript_adapter_says_what_to_fill_in_and_then_passes() {
    let moves = [
        (
            "2048",
            "console.log('moved'); this.score = 16; \
             this.board = [[4, 4, 0, 0], [0, 0, 0, 0], [8, 0, 0, 0], [0, 0, 0, 2]]; return [[4, 4]];",
            "a row of four",
        ),
        (
            "snake",
            "this.body.unshift(this.apples.pop()); this.place([2, 1]); return [[2, 1]];",
            "an apple",
        ),
        (
            "maze",
            "this.steps += this.grid[0].includes('@.'); this.grid[0] = this.grid[0].replace('@.', '.@');",
            "the",
        ),
    ];
    goes_from_red_to_green(&Language {
        name: "javascript",
        program: "node",
        file: "adapter.mjs",
        moves,
    });
}

#[test]
fn init_takes_the_game_of_its_suite_and_refuses_what_could_not_run() {
    let folder = Folder::with(&[("scn.toml", "game = \"2048\"\n")]);
    let output = folder.scn(&["init", "--adapter", "python", "--suite", "snake"]).exits(0);
    output.says("scenarios/snake/traps.scn").says("Have `engine = ");
    assert!(folder.read("adapter.py").contains("your Snake"));
    assert_eq!(folder.read("scn.toml"), "game = \"2048\"\n");
    folder.scn(&["init", "plain"]).exits(0);
    folder.scn(&["init", "new", "--adapter", "python"]).exits(0).says("my-game.scn");

    let init =
        |args: &[&str]| folder.scn(&[&["init", "bad", "--adapter", "python"], args].concat());
    init(&["--game", "maze", "--suite", "snake"]).exits(2).says("can't play the suite of snake");
    for name in ["../maze", "a b", "a\"b", ""] {
        init(&["--game", name]).exits(2).says("can't name a game");
    }
    assert!(!folder.path("bad").exists());
}

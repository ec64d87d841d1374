//! `scn stress` and `scn mutants --source` on a user's own game: the example Sokoban.
#![cfg(unix)]

use crate::support::{Folder, Output, have, project, run};

/// The suite has no two boxes in a row, and never restarts.
const SUITE: &str = r##"game sokoban
symbols ".#@$*+o"
action move(direction)
action undo
action restart
reading pushes: number
always count("$") + count("*") == prev(count("$")) + prev(count("*"))

scenario "a push" {
  map { # # # # # # # / # . @ $ . o # / # # # # # # # }
  move right
  expect pushes == 1
}
"##;
const TWO_BOXES: &str = " or beyond in self.boxes";
const STEP: &str = "self.pushes += 1";

struct Game(Folder);

impl Game {
    /// The project is the folder `game` of a repository, and has a package that git does not track.
    fn new() -> Option<Self> {
        have(&["python3", "git"]).then(|| {
            let game = Self(Folder::with(&[
                ("game/scn.toml", "engine = 'python3 adapter.py'\npaths = ['scenarios']\n"),
                ("game/scenarios/a.scn", SUITE),
                ("game/node_modules/helper/helper.py", ""),
                ("game/tool.py", "print(1)\n"),
            ]));
            let read = |name: &str| std::fs::read_to_string(project("examples/sokoban").join(name));
            let import = "import sys\n\nsys.path.append('node_modules/helper')\nimport helper\n";
            game.0.write(
                "game/adapter.py",
                read("adapter.py").unwrap().replace("import sys\n", import),
            );
            game.0.write("game/game.py", read("game.py").unwrap());
            game.shell("git init -q; git add game/*.* game/scenarios");
            game.commit();
            game
        })
    }

    fn shell(&self, script: &str) -> Output {
        run(self.0.command("sh").args(["-ec", script]), "").exits(0)
    }

    fn commit(&self) {
        self.shell("git -c user.name=a -c user.email=a@example.invalid commit -qam change");
    }

    fn edit(&self, name: &str, old: &str, new: &str) {
        let (name, text) = (format!("game/{name}"), self.0.read(&format!("game/{name}")));
        assert!(text.contains(old), "{name} lacks {old}");
        self.0.write(&name, text.replace(old, new));
        self.shell("rm -rf game/__pycache__");
    }

    fn scn(&self, words: &str) -> Output {
        let words = Vec::from_iter(words.split(' ').chain(["--config", "game/scn.toml"]));
        self.0.scn(&words)
    }

    fn stress(&self, flags: &str) -> Output {
        self.scn(format!("stress --seed 1 --cases 400 {flags}").trim_end())
    }
}

const SAVED: &str = "scn-failures/sokoban-engine-1.scn";

#[test]
fn a_right_engine_passes_and_a_pass_says_what_was_played() {
    let Some(game) = Game::new() else { return };
    game.edit("scenarios/a.scn", "action undo", "action undo\naction fly\naction say(text)");
    let pass = game.stress("sokoban --format json").exits(0);
    let message = pass.json()["results"][0]["message"].to_string();
    assert!(
        message.contains("played 400 games") && message.contains("never accepted `fly`."),
        "{message}"
    );
    assert!(message.contains("arguments for `say`."), "{message}");
    game.stress("chess").exits(2).says("no scenario plays `chess`");
}

#[test]
fn a_crash_or_a_broken_watch_is_saved_as_a_scenario() {
    let restart = "while self.history:";
    for (new, verdict) in [
        ("while 1 / (len(self.history) - 2) and self.history:", "RUNTIME ERROR"),
        (
            "if self.pushes == 1 and self.player == (1, 1):\n            self.boxes = set()\n        while False:",
            "WRONG ANSWER",
        ),
    ] {
        let Some(game) = Game::new() else { return };
        game.edit("game.py", restart, new);
        let found = game.stress("").exits(1).says(verdict);
        assert_eq!(found.stdout.contains("`expect refused`"), verdict == "RUNTIME ERROR");
        game.scn(&format!("run {SAVED}")).exits(1);
        game.edit("game.py", new, restart);
        game.scn(&format!("run {SAVED}")).exits(0);
    }
}

#[test]
fn a_difference_that_no_check_can_show_says_that_it_needs_both_engines() {
    let Some(game) = Game::new() else { return };
    let reading = r#""pushes": "#;
    game.edit("adapter.py", reading, r#""pushes": None, "other": "#);
    game.commit();
    game.edit("adapter.py", r#""pushes": None, "other": "#, reading);
    game.stress("--since HEAD")
        .exits(1)
        .says("is `null`")
        .says("this failure needs both engines")
        .never_says("to rerun");
}

#[test]
fn chance_that_does_not_come_from_the_seed_is_unstable() {
    let Some(game) = Game::new() else { return };
    game.edit("game.py", STEP, "self.pushes += __import__('random').randrange(1000)");
    game.stress("").exits(1).says("UNSTABLE");
}

#[test]
fn a_difference_in_a_varied_position_is_shrunk_and_has_the_old_values() {
    let Some(game) = Game::new() else { return };
    game.edit("game.py", TWO_BOXES, "");
    // The suite's own position can't show it.
    game.stress("").exits(0);
    game.stress("--since HEAD --report markdown=r.md --report html=r.html -j 1").exits(1);
    let saved = game.0.read(SAVED);
    assert_eq!(
        saved.lines().filter(|it| it.starts_with("  move") || it.starts_with("  do")).count(),
        1,
        "{saved}"
    );
    assert!(saved.contains("  move right\n") || saved.contains("  move left\n"), "{saved}");
    assert!(
        game.0.read("r.md").starts_with("## ❌ scn stress failed")
            && game.0.read("r.md").contains(&saved)
    );
    assert!(game.0.read("r.html").contains("data-replay"));
    game.stress("--since HEAD -j 3").exits(1);
    assert_eq!(game.0.read(SAVED), saved);

    game.scn(&format!("run {SAVED}")).exits(1);
    game.shell("cp -r game new; git checkout -q game/game.py; rm -rf game/__pycache__");
    game.scn(&format!("run {SAVED}")).exits(0);
    game.stress("--against=python3\tnew/adapter.py").exits(2).says("starts no game");
    game.shell("cp -r game/node_modules .");
    game.stress("--engine=python3\tnew/adapter.py --against=python3\tgame/adapter.py").exits(1);
}

#[test]
fn a_refactoring_is_quiet_and_a_change_elsewhere_is_named() {
    let Some(game) = Game::new() else { return };
    game.edit("tool.py", "1", "2");
    game.stress("--since HEAD").exits(0).says("does not reach the engine");
    game.edit("game.py", STEP, "self.pushes = 1 + self.pushes");
    game.stress("--since HEAD").exits(0).never_says("does not reach");
    game.stress("--since gone --report markdown=r.md").exits(2).says("git fetch");
    assert!(game.0.read("r.md").contains("scn stress failed"));
}

#[test]
fn a_game_is_never_compared_with_itself() {
    let Some(game) = Game::new() else { return };
    let home = game.0.path("game").display().to_string();
    let refused = |remedy: &str| {
        game.stress("--since HEAD").exits(2).says(remedy);
        game.scn("mutants --source game/game.py").exits(2).says("does not reach the engine");
    };
    // As an editable install does.
    game.0.write(
        "game/node_modules/helper/helper.py",
        format!("import sys\nsys.path.insert(0, {home:?})"),
    );
    game.edit("game.py", STEP, "self.pushes += 1 + (self.pushes > 0)");
    refused("editable install");

    game.0.write("game/node_modules/helper/helper.py", "");
    game.edit("scn.toml", "'python3 adapter.py'", &format!("'env -C {home} python3 adapter.py'"));
    refused("relative path");

    // As a binary does that is not built again.
    game.shell("echo built >.gitignore; cd game; mkdir built; cp adapter.py game.py built");
    game.0.write("game/scn.toml", "engine = 'python3 built/adapter.py'\npaths = ['scenarios']\n");
    refused("set `build`");
    game.edit(
        "scn.toml",
        "paths",
        "build = 'sh -c \"mkdir -p built; cp adapter.py game.py built\"'\npaths",
    );
    game.stress("--since HEAD").exits(1).says("pushes");
}

#[test]
fn a_package_behind_another_module_must_come_from_the_copy_too() {
    let Some(game) = Game::new() else { return };
    let helper = "game/node_modules/helper/helper.py";
    let finds = |folder: &str| format!("import sys\nsys.path.insert(0, {folder:?})");
    game.0.write(helper, finds("src"));
    game.0.write(
        "game/src/rules/__init__.py",
        "STEP = int(open(__path__[0] + '/step.txt').read())\n",
    );
    game.0.write("game/src/rules/step.txt", "1");
    game.0.write("game/tests/rules/check.py", "");
    game.0.write("game/game.py", "import rules\n".to_owned() + &game.0.read("game/game.py"));
    game.edit("game.py", STEP, "self.pushes += rules.STEP");
    game.shell("git add game/src game/tests");
    game.commit();
    game.0.write("game/tests/rules/check.py", "print(1)");
    game.stress("--since HEAD").exits(0);
    game.0.write("game/src/rules/step.txt", "2");
    game.stress("--since HEAD").exits(1).says("pushes");
    // As an editable install does.
    game.0.write(helper, finds(&game.0.path("game/src").display().to_string()));
    game.stress("--since HEAD").exits(2).says("step.txt does not reach the engine");
}

#[test]
fn an_absolute_link_leads_to_the_copy() {
    let Some(game) = Game::new() else { return };
    game.shell(
        "cd game; git mv game.py real.py; ln -s \"$(pwd -P)/real.py\" game.py; git add game.py",
    );
    game.commit();
    game.edit("real.py", STEP, "self.pushes += 2");
    game.stress("--since HEAD").exits(1).says("pushes");
}

#[test]
fn a_built_in_game_is_held_to_a_second_engine_too() {
    if !have(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    folder.copy("examples/engines/python");
    let right = "python3 examples/engines/python/adapter.py";
    for name in ["adapter.py", "game.py"] {
        let text = folder.read(&format!("examples/engines/python/{name}"));
        folder.write(name, text.replace("if waiting[:1]", "while waiting[:1]"));
    }
    let stress = |other| {
        folder.scn(&[
            "stress",
            "2048",
            "--seed=1",
            "--cases=10",
            "--engine",
            right,
            "--against",
            other,
        ])
    };
    stress(right).exits(0);
    stress("python3 adapter.py").exits(1).says("the engines differ");
    // Most games on so large a board are small ones that are fitted to it.
    folder.write("scn.toml", "[plays.2048]\nsize = '8x8'\n");
    stress(right).exits(0);
    stress("python3 adapter.py").exits(1).says("the engines differ");
}

#[test]
fn the_written_scenarios_catch_every_mutant_that_was_missed() {
    let Some(game) = Game::new() else { return };
    let rules = "def pushed(pushes):\n    \"a < b\"\n    while pushes < 0:  # 1\n        pass\n    if pushes == 1:\n        return 5\n    return pushes + 1\n";
    game.0.write("game/rules.py", rules);
    game.edit("game.py", STEP, "self.pushes = __import__('rules').pushed(self.pushes)");
    let mutants =
        |flags: &str| game.scn(&format!("mutants --source game/rules.py --cases 100 {flags}"));

    let report = mutants("--format json --write game/scenarios/more.scn --report html=r.html")
        .exits(1)
        .json();
    let status = |line: u64, message: &str| {
        let mut all = report["mistakes"].as_array().unwrap().iter();
        let found = all
            .find(|it| it["file"] == "rules.py" && it["line"] == line && it["message"] == message);
        found.unwrap_or_else(|| panic!("{message}: {report}"))["status"].as_str().unwrap()
    };
    assert_eq!(status(7, "`+` becomes `-`"), "caught");
    assert_eq!(status(3, "`<` becomes `<=`"), "caught", "it hangs");
    assert_eq!(status(6, "`5` becomes `6`"), "missed");
    assert!(game.0.read("r.html").contains("rules.py:6"));
    assert_eq!(game.0.read("game/rules.py"), rules);

    game.scn("run --strict").exits(0);
    let written = game.0.read("game/scenarios/more.scn");
    mutants("--write game/scenarios/more.scn").exits(0).says(" 0 missed");
    assert_eq!(game.0.read("game/scenarios/more.scn"), written);
}

const MINES: &str = r##"game mines
symbols "#."
layer mines: numbers
action open(cell)
reading around(cell): number

scenario "a safe cell" {
  map { # # # }
  board mines { 1 . . }
  do open (1,3)
  expect map { # # . }
}
"##;
const MINES_ENGINE: &str = r##"import json, sys
for line in sys.stdin:
    request, reply = json.loads(line), {}
    if request["op"] == "ask":
        print(json.dumps({"value": len([mine for mine in mines if mine])}), flush=True)
        continue
    if request["op"] == "start":
        row, mines = list(request["grid"][0]), request["values"]["mines"][0]
    elif row[col := request["args"][0][1] - 1] == "#":
        row[col] = "."
    else:
        reply["error"] = "it is open"
    legal = [["open", [1, col + 1]] for col in range(3) if row[col] == "#"]
    print(json.dumps(reply | {"grid": ["".join(row)], "values": {"mines": [mines]}, "legal": legal}), flush=True)
"##;

#[test]
fn the_search_uses_layers_questions_and_legal_actions() {
    if !have(&["python3"]) {
        return;
    }
    let folder = Folder::with(&[("a.scn", MINES), ("right.py", MINES_ENGINE)]);
    let stress = |old: &str, new: &str, more: &[&str]| {
        folder.write("wrong.py", MINES_ENGINE.replace(old, new));
        let words =
            ["stress", "mines", "a.scn", "--seed=1", "--cases=300", "--engine=python3 wrong.py"];
        folder.scn(&[&words, more].concat()).exits(1)
    };
    stress(" if row[col] == \"#\"]", "]", &[]).says("as legal");
    // It takes a second mine, and a question.
    stress(
        "len([mine for mine in mines if mine])",
        "int(any(mines))",
        &["--against=python3 right.py"],
    );
    assert!(folder.read("scn-failures/mines-engine-1.scn").contains("expect around("));
    folder.scn(&["run", "scn-failures", "--engine=python3 right.py"]).exits(0);
    folder.scn(&["run", "scn-failures", "--engine=python3 wrong.py"]).exits(1);

    // A question that crashes is saved in a form that a right engine passes without a warning.
    stress("len([mine for mine in mines if mine])", "1 / 0", &["--against=python3 right.py"])
        .says("RUNTIME ERROR");
    folder.scn(&["run", "scn-failures", "--strict", "--engine=python3 right.py"]).exits(0);
    folder.scn(&["run", "scn-failures", "--engine=python3 wrong.py"]).exits(1);
}

#[test]
#[cfg(target_os = "linux")]
fn each_mutant_of_a_compiled_engine_is_built_and_one_that_eats_memory_is_ended() {
    if !have(&["gcc"]) {
        return;
    }
    let main = r#"#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "rules.h"
int main(void) {
  char line[999];
  while (fgets(line, sizeof line, stdin)) {
    if (greedy && strstr(line, "wait")) memset(malloc(1500 << 20), 1, 1500 << 20);
    puts("{\"grid\":[[0]]}");
    fflush(stdout);
  }
}
"#;
    let folder = Folder::with(&[
        ("main.c", main),
        (
            "rules.h",
            "int greedy = 0;\nchar *name = \"ab\" + sizeof(char);\nlong length(char *a, char *b) { return a - b; }\n",
        ),
        ("scn.toml", "build = 'gcc main.c -o game'\nengine = './game'\nreply-timeout = 60\n"),
        (
            "a.scn",
            "game dot\nsymbols numbers\naction wait\n\nscenario \"one\" {\n  board { . }\n  do wait\n  expect board { . }\n}\n",
        ),
    ]);
    let report =
        folder.scn(&["mutants", "--source=rules.h", "--cases=5", "--format=json"]).exits(0).json();
    let statuses =
        Vec::from_iter(report["mistakes"].as_array().unwrap().iter().map(|it| &it["status"]));
    assert_eq!(statuses, ["caught", "alike", "unviable"], "{report}");
    assert!(!folder.path("game").exists());
}

#[test]
fn a_search_with_a_refused_flag_leaves_no_green_report() {
    let Some(game) = Game::new() else { return };
    let reports = ["--report=json=a.json", "--report=markdown=a.md"];
    let stress =
        |cases| game.0.scn(&[&["stress", "--config=game/scn.toml", cases], &reports[..]].concat());
    stress("--cases=3").exits(0);
    stress("--cases=many").exits(2);
    assert!(game.0.read("a.json").contains("\"problems\": [\n"));
    assert!(game.0.read("a.md").starts_with("## ❌"));
}

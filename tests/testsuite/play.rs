//! `scn play`, driven in a pseudo-terminal.
#![cfg(unix)]

use std::fs;

use crate::support::terminal::Terminal;
use crate::support::{Folder, have, run};

const PAIR: &str =
    "game 2048\n\nscenario \"pair\" {\n  board { 2 2 4 . }\n  score 10\n  expect sum == 8\n}\n";
const FROM_PAIR: &str = "2048 --from pair --no-spawns --out a.scn";
/// What `move left` makes of that, by the rules.
const MERGED: &str = "scenario \"merged\" {
  board { 2 2 4 . }
  score 10
  move left
  expect board { 4 4 . . }
  expect score == 14
  expect not over
}
";
const PYTHON: &str = "--engine 'python3 examples/engines/python/adapter.py'";

fn with_examples() -> Folder {
    let folder = Folder::with(&[("a.scn", PAIR)]);
    folder.copy("examples/engines");
    folder
}

#[track_caller]
fn save(terminal: &Terminal, name: &str) {
    terminal.press("Enter").write(name).press("Enter").ends(0).shows(&format!("::{name}"));
}

/// The file is formatted, and all of its scenarios pass with no warning.
#[track_caller]
fn passes(folder: &Folder, file: &str, flags: &[&str]) {
    folder.scn(&["fmt", "--check", file]).exits(0);
    folder.scn(&[&["run", file, "--strict", "--max-skipped", "0"], flags].concat()).exits(0);
}

#[track_caller]
fn refused(folder: &Folder, args: &str, message: &str) {
    Terminal::start(folder, &format!("scn play {args}")).ends(2).shows(message);
}

#[test]
fn without_a_terminal_it_is_an_error() {
    let folder = Folder::new();
    folder.scn(&["play", "2048"]).exits(2).says("needs a terminal");
    assert!(!folder.path("recorded-2048.scn").exists());
}

#[test]
fn steps_are_recorded_taken_back_and_checked() {
    if !have(&["tmux"]) {
        return;
    }
    let folder = Folder::with(&[("a.scn", PAIR)]);
    let terminal = Terminal::play(&folder, FROM_PAIR);
    terminal.press("u").shows("nothing to take back");
    terminal
        .press("Right c a")
        .shows("score 22")
        .press("u BSpace u Left c c")
        .shows("check already");
    terminal.press("Enter pair Enter").shows("has a scenario named `pair` already");
    terminal.press("BSpace BSpace BSpace BSpace merged Enter").ends(0).shows("saved a.scn::merged");
    assert_eq!(folder.read("a.scn"), format!("{PAIR}\n{MERGED}"));
}

#[test]
fn every_spawn_is_a_place_line_on_either_engine() {
    if !have(&["tmux", "python3"]) {
        return;
    }
    let folder = with_examples();
    for (engine, name) in [("", "built in"), (PYTHON, "own")] {
        let terminal = Terminal::play(&folder, &format!("2048 --seed 1 --out new/b.scn {engine}"));
        terminal.press("Left Up Right Down w a s d").shows("tick 8");
        terminal.press(":").write("expect tiles > 2").press("Enter c");
        save(&terminal, name);
    }
    let text = folder.read("new/b.scn");
    assert!(text.matches("  place ").count() >= 12 && !text.contains("spawn"), "{text}");
    passes(&folder, "new/b.scn", &[]);
    passes(&folder, "new/b.scn", &["--engine", "python3 examples/engines/python/adapter.py"]);
}

#[test]
fn a_snake_eats_dies_and_is_taken_back() {
    if !have(&["tmux"]) {
        return;
    }
    let start = "scenario \"s\" {\n  game snake\n  rule no-reverse\n  map { H A . }\n  expect not alive\n}\n";
    let folder = Folder::with(&[("a.scn", start)]);
    let terminal = Terminal::play(&folder, "snake --from a.scn::s --out b.scn");
    terminal.press("Up").shows("the snake died at tick 1").press("Down").shows("not recorded");
    terminal.press("u Space").shows("length 2").press("Up");
    save(&terminal, "meal");
    let text = folder.read("b.scn");
    let steps = "  rule no-reverse\n  map { H A . }\n  tick\n  place apple at (1,";
    assert!(text.contains(steps) && text.contains("expect death == wall"), "{text}");
    passes(&folder, "b.scn", &[]);
}

#[test]
fn a_declared_game_has_its_actions_on_a_menu() {
    if !have(&["tmux", "python3"]) {
        return;
    }
    let folder = Folder::new();
    folder.copy("examples/sokoban");
    let config = "examples/sokoban/scn.toml";
    let terminal = Terminal::play(&folder, &format!("sokoban --config {config}"));
    terminal.press("m").shows("2 restart").press("1").shows("recorded as `expect refused`");
    terminal.press("Right Right").shows("pushes 2").press("m Down Enter").shows("pushes 0");
    save(&terminal, "first level");
    let terminal = Terminal::play(
        &folder,
        &format!("sokoban --config {config} --from 'undo takes back a push'"),
    );
    terminal.press("d d").shows("the game is over");
    save(&terminal, "solved");
    let terminal = Terminal::play(&folder, &format!("sokoban --config {config}"));
    terminal.press("Up m 1 m 1").shows("recorded as `expect refused`");
    save(&terminal, "ends in a refusal");
    let file = "examples/sokoban/scenarios/recorded-sokoban.scn";
    let text = folder.read(file);
    assert!(text.starts_with("use \"sokoban.scn\"\n\nscenario"), "{text}");
    for part in [
        "expect refused \"nothing to undo\" do undo\n  move right, right\n  do restart\n",
        "set pushes 10\n",
        "\"nothing to undo\" do undo\n  expect map {",
        "expect over\n  expect pushes == 12\n  expect player == (2,5)\n",
    ] {
        assert!(text.contains(part), "no {part:?} in {text}");
    }
    passes(&folder, file, &["--config", config]);
}

/// Its `put` takes arguments. It dies of a 13, and `roll` gives another number each time.
const COUNTER: &str = r#"
import json, sys
rolls = 0
for line in sys.stdin:
    request = json.loads(line)
    if request["op"] == "start":
        grid = request["grid"]
    elif request["action"] == "roll":
        rolls += 1
        grid[0][0] = rolls
    else:
        (row, col), number = request["args"]
        assert number != 13, "unlucky"
        grid[row - 1][col - 1] = number
    print(json.dumps({"grid": grid}), flush=True)
"#;

fn counter() -> Folder {
    let header = "game counter\nsymbols numbers\naction put(cell, number)\naction roll\nalways count(7) == 0\n";
    Folder::with(&[
        ("a.scn", &format!("{header}\nscenario \"s\" {{\n  board {{ . . }}\n}}\n")),
        ("counter.py", COUNTER),
        ("scn.toml", "engine = 'python3 counter.py'"),
    ])
}

#[test]
fn a_step_that_fails_or_crashes_is_not_recorded_and_play_goes_on() {
    if !have(&["tmux", "python3"]) {
        return;
    }
    let folder = counter();
    refused(&folder, "counter", "start with `--from ID`");
    let terminal = Terminal::play(&folder, "counter --from s --out a.scn");
    terminal.press("m").shows("CELL NUMBER").press("1 Right Right").shows(" [.]");
    terminal.press("Enter").shows("do put (1,2) █NUMBER").press("Enter").shows("not recorded");
    terminal.write(" 7").press("Enter").shows("`always count(7) == 0` fails");
    terminal
        .press("BSpace 13 Enter")
        .shows("exited with status 1")
        .shows("AssertionError: unlucky");
    terminal.press("BSpace Enter").shows("tick 1");
    terminal.press("m 2 m 2").shows("in another way this time").press("u");
    save(&terminal, "put");
    assert!(folder.read("a.scn").ends_with("  do put (1,2) 1\n  expect board { . 1 }\n}\n"));
    passes(&folder, "a.scn", &[]);
}

#[test]
fn only_legal_actions_are_offered_and_a_check_has_what_changed() {
    if !have(&["tmux", "python3"]) {
        return;
    }
    let folder = Folder::new();
    folder.copy("examples/reversi");
    let config = "examples/reversi/scn.toml";
    let terminal = Terminal::play(&folder, &format!("reversi --config {config} --seed 3"));
    assert!(
        !terminal.press("m").wait("the menu", |screen| screen.contains("1 put")).contains("pass")
    );
    terminal
        .press("1")
        .shows("do put (2,3)")
        .press("Up Enter")
        .shows("`do put (1,3)` is not legal");
    terminal.press("Tab Tab").shows("do put (3,2)").press("Enter").shows("tick    1");
    terminal.press("c").shows("added a check").press("Escape").shows("enter save");
    save(&terminal, "opening");
    let file = "examples/reversi/scenarios/recorded-reversi.scn";
    let text = folder.read(file);
    assert!(text.contains("  do put (3,2)\n") && text.contains("    . X X X . .\n"), "{text}");
    assert!(text.ends_with("  }\n  expect player == \"O\"\n}\n"), "{text}");
    passes(&folder, file, &["--config", config]);
}

#[test]
fn an_opening_is_recorded_with_its_seed() {
    if !have(&["tmux", "python3"]) {
        return;
    }
    let folder = counter();
    let opens = |with: &str| {
        let engine = "import json, sys\nfor count, line in enumerate(sys.stdin):\n    \
            print(json.dumps({'grid': [[WITH]]}), flush=True)\n";
        folder.write("counter.py", engine.replace("WITH", with));
    };
    folder.write("scn.toml", "engine = 'python3 counter.py'\nseed = 3");
    opens("count + 100");
    refused(&folder, "counter", "another game each time for the same seed");
    opens("json.loads(line)['seed']");
    save(Terminal::play(&folder, "counter --out a.scn --seed 55").shows("enter save"), "new");
    assert!(folder.read("a.scn").contains("seed 55\n  board new\n  expect board { 55 }"));
    passes(&folder, "a.scn", &["-k", "new"]);
}

#[test]
fn quitting_asks_before_it_loses_a_recording() {
    if !have(&["tmux"]) {
        return;
    }
    let folder = Folder::with(&[("a.scn", PAIR)]);
    Terminal::play(&folder, FROM_PAIR).press("q").ends(0).shows("nothing was saved");
    let terminal = Terminal::play(&folder, FROM_PAIR);
    terminal.press("a q").shows("Save the recording first?").press("Escape").shows("q quit");
    terminal.press("C-c").shows("Save the recording first?").press("n").ends(0);
    Terminal::play(&folder, FROM_PAIR).press("a C-c C-c").ends(0).shows("score 10 move left");
    assert_eq!(folder.read("a.scn"), PAIR);
    Terminal::play(&folder, FROM_PAIR).press("a C-c y merged Enter").ends(0);
    assert_eq!(folder.read("a.scn"), format!("{PAIR}\n{MERGED}"));
}

#[test]
fn a_signal_restores_the_terminal_and_prints_the_recording() {
    if !have(&["tmux", "python3"]) {
        return;
    }
    let folder = with_examples();
    for (engine, signal, status) in [("", "-TERM", 143), (PYTHON, "-TERM", 143), ("", "-HUP", 129)]
    {
        let terminal = Terminal::play(&folder, &format!("{FROM_PAIR} {engine}"));
        terminal.press("a").shows("tick 1");
        run(folder.command("sh").args(["-c", &format!("kill {signal} $(cat pid)")]), "").exits(0);
        terminal.ends(status).shows("move left expect board { 4 4 . . }");
    }
    assert_eq!(folder.read("a.scn"), PAIR);
}

#[test]
fn the_file_keeps_its_bytes_its_encoding_and_its_line_ends() {
    if !have(&["tmux"]) {
        return;
    }
    let utf16 =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    // The Korean word for "snake", in CP949.
    let cp949 = |text: &str| [b"# \xb9\xec\r\n", text.as_bytes()].concat();
    let plain = |text: &str| text.as_bytes().to_vec();
    let untidy =
        "GAME   2048\nscenario \"pair\" {\nboard {2 2 4 .}\nscore 10\nexpect sum==8 } # end";
    let crlf = |text: &str| text.replace('\n', "\r\n");
    type Encode<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let cases: [(Encode<'_>, _, _); 3] = [
        (&utf16, crlf(PAIR), crlf(&format!("\n{MERGED}"))),
        (&cp949, crlf(PAIR), crlf(&format!("\n{MERGED}"))),
        (&plain, untidy.to_owned(), format!("\n\n{MERGED}")),
    ];
    for (encode, old, added) in cases {
        let folder = Folder::new();
        folder.write("a.scn", encode(&old));
        save(
            Terminal::play(&folder, &format!("{FROM_PAIR} --encoding cp949")).press("a"),
            "merged",
        );
        assert_eq!(fs::read(folder.path("a.scn")).unwrap(), encode(&(old + &added)));
    }
}

#[test]
fn a_save_that_fails_can_be_tried_again() {
    if !have(&["tmux"]) {
        return;
    }
    let folder = Folder::with(&[("a.scn", PAIR)]);
    let terminal = Terminal::play(&folder, FROM_PAIR);
    folder.write("a.scn", format!("{PAIR}scenario"));
    terminal.press("a Enter merged Enter").shows("has an error: a.scn:8:");
    folder.write("a.scn", format!("always score < 12\n{PAIR}"));
    terminal.press("Enter").shows("`always score < 12` fails");
    folder.write("a.scn", format!("# edited\n{PAIR}"));
    terminal.press("Enter").ends(0);
    assert_eq!(folder.read("a.scn"), format!("# edited\n{PAIR}\n{MERGED}"));
}

#[test]
fn a_file_that_does_not_suit_is_refused_before_the_game() {
    if !have(&["tmux"]) {
        return;
    }
    let folder = Folder::with(&[("a.scn", PAIR)]);
    for (text, flags, message) in [
        ("game snake\n", "", "the header of b.scn is for snake"),
        ("game 2048\nrule win 8\n", "--from pair", "has `rule win 8`"),
        ("rule spawn\n", "", "would not be exact"),
        ("nonsense\n", "", "has an error: b.scn:1:"),
        (PAIR, "--name pair", "named `pair` already"),
        (PAIR, "--from pair", "a.scn::pair and b.scn::pair"),
        ("", "--from none", "no scenario of 2048 has the id"),
    ] {
        folder.write("b.scn", text);
        refused(&folder, &format!("2048 --out b.scn {flags}"), message);
        assert_eq!(folder.read("b.scn"), text);
    }
    folder.write(
        "b.scn",
        "game 2048\nscenario \"b\" {\nboard { 2 }\nplace 2 at (1,1)\nexpect over\n}\n",
    );
    refused(&folder, "2048 --from b", "can't be played to its end: (1,1) is taken");
    refused(&folder, "chess", "no file declares a game `chess`");
    refused(&folder, "2048 --out .", "is not a plain file");
    refused(&folder, "2048 --engine ./none", "the engine can't be started");
}

#[test]
fn the_header_and_the_engines_table_count() {
    if !have(&["tmux"]) {
        return;
    }
    let table = "[plays.snake]\nsize = '3x5'\nrules = ['wrap']\nmin-length = 4\nreverse = false\n";
    let folder = Folder::with(&[("scn.toml", table), ("a.scn", "tags played\n")]);
    let terminal = Terminal::play(&folder, "snake --out a.scn --no-spawns");
    terminal.shows("length 4").press("Left").shows("`reverse = false`");
    save(terminal.press("Up Up Right").shows("tick 3").shows("alive true"), "round");
    assert!(folder.read("a.scn").contains("{\n  game snake\n  rule wrap\n  map {"));
    fs::remove_file(folder.path("scn.toml")).unwrap();
    passes(&folder, "a.scn", &[]);

    folder.write("b.scn", "game snake\nrule wrap\n");
    let terminal = Terminal::play(&folder, "snake --out b.scn --size 2x4 --rule wrap");
    save(terminal.press("Up Right Right").shows("tick 3"), "round");
    assert_eq!(folder.read("b.scn").matches("rule wrap").count(), 1);
}

#[test]
fn a_small_terminal_follows_the_player_and_keeps_the_keys() {
    if !have(&["tmux"]) {
        return;
    }
    let terminal = Terminal::play(&Folder::new(), "snake --size 64");
    for [cols, rows] in [["1", "1"], ["3", "30"], ["40", "12"]] {
        terminal.tmux(&["resize-window", "-x", cols, "-y", rows]);
        terminal.press("Right");
    }
    terminal.shows("tick 3").shows("> > H").shows("u back").shows("q quit");
}

#[test]
fn a_start_keeps_the_layer_that_its_picture_needs_and_random_play_is_refused() {
    if !have(&["tmux", "python3"]) {
        return;
    }
    let folder = Folder::new();
    folder.copy("examples/minesweeper");
    let settings = ["--config", "examples/minesweeper/scn.toml"];
    let from = "minesweeper --from 'a zero opens all around it' --out a.scn";
    let terminal = Terminal::play(&folder, &format!("{from} {}", settings.join(" ")));
    terminal.press(":").write("play 2 of flag").press("Enter").shows("a recording can't hold it");
    terminal.press("Escape").shows("q quit").press(":").write("do flag (1,5) 1").press("Enter");
    save(&terminal, "flagged");
    assert!(folder.read("a.scn").contains("board mines {"));
    passes(&folder, "a.scn", &settings);
}

//! `scn stress`, on the example engines with a slip put into them.

use std::fs;

use crate::support::{Folder, Output, SCN, have, project, run};
use serde_json::Value;

struct Engine {
    game: &'static str,
    command: &'static str,
    folder: Folder,
}

impl Engine {
    /// Each of `slips` replaces some text of the game or its adapter.
    fn of(game: &'static str, slips: &[(&str, &str)]) -> Option<Self> {
        let (language, command, files) = match game {
            "2048" => ("python", "python3 adapter.py", ["adapter.py", "game.py"]),
            _ => ("javascript", "node adapter.mjs", ["adapter.mjs", "game.mjs"]),
        };
        let path = |name| project(&format!("examples/engines/{language}/{name}"));
        let mut texts = files.map(|name| fs::read_to_string(path(name)).unwrap());
        for (right, wrong) in slips {
            let text = texts.iter_mut().find(|text| text.contains(right)).expect(right);
            *text = text.replace(right, wrong);
        }
        let folder = Folder::with(&[(files[0], &texts[0]), (files[1], &texts[1])]);
        have(&[command.split(' ').next()?]).then_some(Self { game, command, folder })
    }

    fn stress(&self, args: &[&str]) -> Output {
        let start = ["stress", self.game, "--engine", self.command, "--seed", "1", "--cases", "80"];
        self.folder.scn(&[&start, args].concat())
    }

    /// The result, and the saved scenario, which passes on our engine and fails on this one.
    fn caught(&self, args: &[&str]) -> (Value, String) {
        let report = self.stress(&[&["--format", "json"], args].concat()).exits(1).json();
        let result = report["results"][0].clone();
        assert_eq!(result["subject"], self.command);
        assert_eq!(result["counterexample"]["input"], Value::Null);
        let path = result["counterexample"]["scenario"].as_str().unwrap();
        self.folder.scn(&["run", path]).exits(0);
        self.folder.scn(&["run", path, "--engine", self.command, "--reply-timeout", "2"]).exits(1);
        let scenario = self.folder.read(path);
        (result, scenario)
    }
}

fn moves(scenario: &str) -> usize {
    let lines = scenario.lines().filter(|line| line.starts_with("  move "));
    lines.map(|line| line.split(',').count()).sum()
}

#[test]
fn right_engines_pass_although_they_spawn_at_random() {
    for engine in ["2048", "snake"].into_iter().filter_map(|game| Engine::of(game, &[])) {
        engine.stress(&[]).exits(0).says("PASSED").says("80 cases").says("no proof");
    }
}

#[test]
fn a_reading_that_is_left_out_is_not_compared_and_so_no_pass() {
    let Some(engine) = Engine::of("2048", &[(", score=game.score, over=game.is_over()", "")])
    else {
        return;
    };
    engine
        .stress(&["--rule", "win 16"])
        .exits(1)
        .says("INCOMPLETE")
        .says("80 cases")
        .says("report `score`")
        .says("report `over`");
    let Some(engine) = Engine::of("snake", &[(", death: game.death", "")]) else { return };
    engine.stress(&[]).exits(1).says("`lacks = [\"death\"]`");
}

#[test]
fn a_long_snake_that_passes_through_itself_is_found() {
    let slip = ("this.snake.some(at(head))", "this.snake.length < 32 && this.snake.some(at(head))");
    let Some(engine) = Engine::of("snake", &[slip]) else { return };
    assert_eq!(moves(&engine.caught(&["--size", "12x16"]).1), 1);
}

#[test]
fn a_second_merge_is_shrunk_to_one_move_and_named() {
    let slip = ("if waiting[:1] == [tile]:", "while waiting[:1] == [tile]:");
    let Some(engine) = Engine::of("2048", &[slip]) else { return };
    let (result, scenario) = engine.caught(&[]);
    assert_eq!(result["verdict"], "wrong-answer");
    assert_eq!(result["diagnosis"]["mistake"], "merges-with-next-tile");
    assert_eq!(moves(&scenario), 1, "{scenario}");
    let tiles = result["counterexample"]["expected"].as_str().unwrap().split_whitespace();
    assert_eq!(tiles.filter(|&tile| tile != ".").collect::<Vec<_>>(), ["4", "4"]);
    engine.stress(&[]).exits(1).says("expected").says("--engine 'python3 adapter.py'");
}

#[test]
fn a_tail_that_leaves_early_is_named_unless_that_is_the_rule() {
    let follows = "(this.snake.length > 2 ? this.snake.slice(0, -1) : this.snake).some(at(head))";
    let any_rule = ("request.rules.length > 0", "false");
    let early = ("this.snake.some(at(head))", "this.snake.slice(0, -1).some(at(head))");
    let Some(engine) = Engine::of("snake", &[early]) else { return };
    let (result, scenario) = engine.caught(&[]);
    assert_eq!(result["diagnosis"]["mistake"], "tail-moves-first");
    assert_eq!(moves(&scenario), 1, "{scenario}");

    let engine = Engine::of("snake", &[(early.0, follows), any_rule]).unwrap();
    engine.stress(&["--rule", "tail-follow"]).exits(0);
    assert!(engine.caught(&["--rule", "tail-follow,wrap"]).1.contains("rule wrap"));
}

#[test]
fn a_wrong_score_is_found_and_not_named() {
    let Some(engine) = Engine::of("2048", &[("self.score += tile", "self.score += 4")]) else {
        return;
    };
    let (result, _) = engine.caught(&[]);
    assert_eq!(result["diagnosis"], Value::Null);
    let example = &result["counterexample"];
    assert_eq!([&example["expected"], &example["actual"]], ["8", "4"]);
}

#[test]
fn spawning_is_checked_too() {
    let slip = ("if self.board != before else", "if not all(map(all, self.board)) else");
    let Some(engine) = Engine::of("2048", &[slip]) else { return };
    let (result, scenario) = engine.caught(&["--size", "4"]);
    assert_eq!(result["verdict"], "wrong-answer");
    assert!(result["message"].as_str().unwrap().contains("spawn"), "{result}");
    assert_eq!(moves(&scenario), 1, "{scenario}");
}

#[test]
fn size_and_max_tile_keep_within_what_an_engine_plays() {
    let check = "assert len(self.board) == 3 and len(self.board[0]) == 5 and tile <= 64";
    let slip = ("merged.append(tile)", &*format!("{check}; merged.append(tile)"));
    let Some(engine) = Engine::of("2048", &[slip]) else { return };
    engine.stress(&["--size", "3x5", "--max-tile", "64"]).exits(0);
    let (result, scenario) = engine.caught(&["--size", "3 x 5", "--max-tile", "128"]);
    assert_eq!(result["verdict"], "runtime-error");
    assert!(scenario.contains("128") && !scenario.contains("256"), "{scenario}");
}

#[test]
fn an_engine_that_stops_replying_gets_the_time_limit() {
    let slip = ("self.score += tile", "__import__('time').sleep(60)");
    let Some(engine) = Engine::of("2048", &[slip]) else { return };
    let output = engine.stress(&["--reply-timeout", "2"]).exits(1);
    output.says("TIME LIMIT").says("--engine 'python3 adapter.py' --reply-timeout 2");
}

#[test]
fn a_score_that_wrapped_around_is_a_wrong_answer() {
    let slip = ("self.score += tile", "self.score = (self.score - tile) % 2**64");
    let Some(engine) = Engine::of("2048", &[slip]) else { return };
    engine.stress(&[]).exits(1).says("WRONG ANSWER").says(&(u64::MAX - 3).to_string());
}

#[test]
fn a_crash_on_start_is_shrunk() {
    let slip = ("self.goal = goal", "self.goal = goal; assert max(map(max, board)) < 8");
    let Some(engine) = Engine::of("2048", &[slip]) else { return };
    let (result, scenario) = engine.caught(&["--jobs", "4"]);
    assert_eq!(result["verdict"], "runtime-error");
    assert!(scenario.contains("  board { 8 }") && moves(&scenario) == 0, "{scenario}");
}

#[test]
fn the_rerun_command_works_from_a_subfolder() {
    let Some(engine) = Engine::of("2048", &[("self.score += tile", "self.score += 4")]) else {
        return;
    };
    let folder = &engine.folder;
    folder.write("scn.toml", "[profile.mine]\nengine = 'python3 adapter.py'");
    folder.write("deep/notes.txt", "");
    let scn =
        |args: &[&str]| run(folder.command(SCN).current_dir(folder.path("deep")).args(args), "");
    let found = scn(&["--profile", "mine", "stress", "2048", "--seed", "1"]).exits(1).stdout;
    let command = found.lines().find_map(|line| line.trim().strip_prefix("to rerun scn ")).unwrap();
    scn(&command.split(' ').collect::<Vec<_>>()).exits(1).says("`score` is");
}

#[test]
fn a_cause_of_death_that_is_left_out_only_at_times_is_named() {
    let slip = ("death: game.death", "death: game.death === 'wall' ? 'wall' : null");
    let Some(engine) = Engine::of("snake", &[slip]) else { return };
    engine.stress(&[]).exits(1).says("of 80 cases: the engine does not report `death`");
}

#[test]
fn games_that_are_turned_down_never_make_a_pass() {
    let picky = ("request.rules.length > 0", "request.rules.length > 0 || request.rows !== 4");
    let Some(engine) = Engine::of("snake", &[picky]) else { return };
    engine.stress(&[]).exits(1).says("turned down").never_says("80 cases");
    engine
        .stress(&["--rule", "wrap"])
        .exits(2)
        .says("no case ran")
        .says("it has no optional rules");
}

#[test]
#[cfg(unix)]
fn an_engine_that_can_no_longer_be_started_keeps_its_failure_and_gets_a_warning() {
    let stress = |body: &str| {
        let folder = Folder::new();
        folder.write_script("engine", body);
        folder.scn(&["stress", "snake", "--engine", "./engine", "--jobs", "1"]).exits(1)
    };
    stress("exit 3").says("RUNTIME ERROR").never_says("cut short");
    stress("rm engine; exit 3").says("RUNTIME ERROR").says(
        "warning: ./engine: the search was cut short after a case had failed: the engine can't be started",
    );
}

#[test]
fn bad_usage_is_status_2() {
    let stress = |args: &[&str]| Folder::new().scn(&[&["stress"], args].concat()).exits(2);
    stress(&["snake"]).says("`--engine CMD` is missing");
    stress(&["snake", "--engine", "./no-such-engine"]).says("can't be started");
    stress(&["snake", "--engine", "x", "--rule", "warp"]).says("did you mean `wrap`");
    stress(&["snake", "--engine", "x", "--max-tile", "8"]).says("for 2048 only");
    stress(&["2048", "--engine", "x", "--max-tile", "12"]).says("power of two");
    stress(&["2048", "--engine", "x", "--size", "0x4"]).says("from 1 to 64");
}

#[test]
fn a_report_never_replaces_a_file_of_either_engine() {
    let folder = Folder::with(&[("new.py", "new"), ("old.py", "old")]);
    for name in ["new", "old"] {
        let report = format!("--report=json={name}.py");
        let words = ["stress", "snake", "--engine=./x new.py", "--against=./x old.py", &report];
        folder.scn(&words).exits(2).says("would replace a file that the run reads");
        assert_eq!(folder.read(&format!("{name}.py")), name);
    }
}

//! `scn run --engine`: the shipped adapters, and engines that misbehave in every way.
#![cfg(unix)]

use crate::support::{Folder, Output, SCN, have, run};
use serde_json::{Value, json};

const SLIDE: &str = "game 2048\nboard { . 2 }\nmove left\nexpect board { 2 . }";
const SLIDE_START: &str = r#"{"board":[[0,2]]}"#;
const SLID: &str = r#"{"board":[[2,0]]}"#;

const MEAL: &str = "game snake\nmap { H A . # A }\ntick\nexpect length == 2";
const MEAL_START: &str = r#"{"alive":true,"body":[[1,1]],"apples":[[1,5],[1,2]]}"#;

/// A folder with a scenario for each of `bodies`, and an engine that is a shell script.
fn project(bodies: &[&str], engine: &str) -> Folder {
    let scenarios =
        bodies.iter().zip(1..).map(|(body, n)| format!("scenario \"{n}\" {{\n{body}\n}}\n"));
    Folder::with(&[("a.scn", &scenarios.collect::<String>()), ("engine.sh", engine)])
}

fn play(folder: &Folder, flags: &[&str]) -> Output {
    folder.scn(&[&["run", "-j1", "--engine", "sh engine.sh"], flags].concat())
}

/// A script that gives these replies in turn, and writes down the requests.
fn replying(replies: &[&str]) -> String {
    let turn = |reply| format!("read -r line && echo \"$line\" >> requests && echo '{reply}'\n");
    replies.iter().map(turn).collect()
}

fn requests(folder: &Folder) -> Vec<Value> {
    folder.read("requests").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Every scenario of `game` passes, but for those that are skipped for one of `reasons`.
fn passes_the_bundled_suite(engine: &str, game: &str, reasons: &[&str]) {
    let folder = Folder::new();
    folder.copy("scenarios");
    folder.copy("examples/engines");
    let output = folder
        .scn(&["run", "--engine", engine, "--game", game, "-v", "--max-skipped", "99"])
        .exits(0);
    for line in output.stdout.lines().filter(|line| line.starts_with("skip")) {
        assert!(reasons.iter().any(|reason| line.contains(reason)), "{line}");
    }
    let passed = output.stdout.lines().last().unwrap().split(' ').next().unwrap();
    assert!(passed.parse::<u32>().unwrap() >= 100, "{}", output.stdout);
}

#[test]
fn the_python_adapter_passes() {
    if have(&["python3"]) {
        passes_the_bundled_suite("python3 examples/engines/python/adapter.py", "2048", &["search"]);
    }
}

#[test]
fn the_javascript_adapter_passes() {
    if have(&["node"]) {
        let engine = "node examples/engines/javascript/adapter.mjs";
        passes_the_bundled_suite(engine, "snake", &["it has no"]);
    }
}

#[test]
fn requests_of_2048_are_as_documented_and_a_spawned_tile_is_taken_back() {
    let body = "game 2048\nboard { . 2 }\nscore 8\nrule win 64\nmove left\nplace 4 at (1,2)\nexpect sum == 6";
    let spawned = r#"{"board":[[2,2]],"spawned":[[1,2]],"extra":{}}"#;
    let folder = project(&[body], &replying(&[SLIDE_START, spawned, SLID, r#"{"board":[[2,4]]}"#]));
    play(&folder, &[]).exits(0);
    let expected = [
        json!({"op": "start", "protocol": 1, "game": "2048", "board": [[0, 2]], "score": 8, "win": 64}),
        json!({"op": "move", "direction": "left"}),
        json!({"op": "remove", "cell": [1, 2]}),
        json!({"op": "place", "cell": [1, 2], "tile": 4}),
    ];
    assert_eq!(requests(&folder), expected);
}

#[test]
fn requests_of_snake_are_as_documented_and_a_dead_snake_stays() {
    let body = "game snake\nmap { H . / . # }\nrule wrap\nturns 1 D\nplace apple at (2,1)\nrun
                expect map { . H / A # }";
    let replies = [
        r#"{"alive":true,"body":[[1,1]],"apples":[]}"#,
        r#"{"alive":true,"body":[[1,1]],"apples":[[2,1]]}"#,
        r#"{"alive":true,"body":[[1,2]],"apples":[[2,1]],"board":"not ours"}"#,
        r#"{"alive":false}"#,
    ];
    let folder = project(&[body], &replying(&replies));
    play(&folder, &[]).exits(0);
    let expected = [
        json!({"op": "start", "protocol": 1, "game": "snake", "rows": 2, "cols": 2, "body": [[1, 1]],
               "heading": "right", "apples": [], "walls": [[2, 2]], "rules": ["wrap"]}),
        json!({"op": "place", "cell": [2, 1]}),
        json!({"op": "move", "direction": "right"}),
        json!({"op": "move", "direction": "down"}),
    ];
    assert_eq!(requests(&folder), expected);
}

#[test]
fn a_failure_looks_as_on_the_built_in_engine() {
    let folder = project(&[&SLIDE.replace("{ 2 . }", "{ 4 . }")], &replying(&[SLIDE_START, SLID]));
    let [theirs, ours] = [play(&folder, &["-q"]), folder.scn(&["run", "-q"])].map(|it| it.exits(1));
    assert_eq!(theirs.stdout, ours.stdout);
}

#[test]
fn standard_error_is_shown_with_its_own_scenario_only() {
    let engine = format!(
        "echo early >&2\n{}read -r line || exit 0; echo late >&2; echo '{SLIDE_START}'\n{}",
        replying(&[SLIDE_START, SLID]),
        replying(&[SLIDE_START])
    );
    // In a fresh process the second scenario passes.
    play(&project(&[SLIDE, SLIDE], &engine), &[]).exits(1).says("late").never_says("early");
}

#[test]
fn a_flood_on_standard_error_is_no_failure() {
    let engine = format!("head -c 30000000 /dev/zero >&2\n{}", replying(&[SLIDE_START, SLID]));
    play(&project(&[SLIDE], &engine), &["--reply-timeout=60"]).exits(0);
}

#[test]
fn a_broken_engine_fails_an_xfail_too_and_the_next_scenario_gets_a_fresh_one() {
    for (misdeed, message) in [
        ("exit 3", "exited with status 3"),
        ("exec >&-; sleep 99", "closed its standard output"),
        ("sleep 99", "no reply within 2 s"),
        ("printf '{}'; cat", "end every reply with a line end"),
        ("cat >/dev/null; echo '{}'", "one came after its input was closed: flush"),
        ("echo moving left", "not a JSON object"),
        ("echo '[[[2,0]]]'", "not a JSON object"),
        ("echo '{'", "not JSON on one line"),
        ("echo '{}'", "missing field `board`"),
        (r#"echo '{"board":[[2,null]]}'"#, "expected a whole number"),
        (r#"echo '{"board":[[2],[0]]}'"#, "is not 1 row of 2 cells"),
        (r#"echo '{"board":[[2,2]],"spawned":[[0,1]]}'"#, "cells count from 1"),
        ("cat /dev/zero", "longer than 16 MiB"),
    ] {
        let engine = format!(
            "read -r line; case $line in *score?:8*) echo '{SLIDE_START}'; read -r line; echo sorry >&2; {misdeed}; exit; esac; echo '{SLIDE_START}'\n{}",
            replying(&[SLID])
        );
        let folder = project(
            &[&format!("xfail \"a\"\n{}", SLIDE.replace("move", "score 8\nmove")), SLIDE],
            &engine,
        );
        let timeout =
            if message.contains("reply ") || message.contains("flush") { "2" } else { "60" };
        play(&folder, &["--reply-timeout", timeout])
            .exits(1)
            .says(message)
            .says(r#"{"op":"move","direction":"left"}"#)
            .says("sorry")
            .says("1 passed, 1 failed");
    }
}

#[test]
fn illegal_tiles_fail() {
    let still = "game 2048\nboard { . 2 }\nmove right\nexpect max == 2";
    let two = r#"{"board":[[2,2]],"spawned":[[1,2]]}"#;
    for (body, replies, message) in [
        (SLIDE, &[r#"{"board":[[2,8]],"spawned":[[1,2]]}"#][..], "8 at (1,2), not a 2 or a 4"),
        (SLIDE, &[r#"{"board":[[2,0]],"spawned":[]}"#], "spawned 0 tiles"),
        (SLIDE, &[r#"{"board":[[2,2]],"spawned":[[1,1],[1,2]]}"#], "spawned 2 tiles"),
        (still, &[r#"{"board":[[2,2]],"spawned":[[1,1]]}"#], "a move that changed nothing"),
        (SLIDE, &[two, two], "has 2 at (1,2), not 0"),
        (SLIDE, &[r#"{"error":"stuck key"}"#], "reports an error: stuck key"),
        (SLIDE, &[r#"{"unsupported":"left"}"#], "does not play this: left"),
    ] {
        let folder = project(&[body], &replying(&[&[SLIDE_START], replies].concat()));
        play(&folder, &[]).exits(1).says(message);
    }
    play(&project(&[SLIDE], &replying(&[SLID, SLID])), &[])
        .exits(1)
        .says("not the board that it got");
}

#[test]
fn a_snake_that_ignored_a_reversal_is_not_said_to_have_turned() {
    let died = |map: &str, body: &str, death: &str| {
        let start = format!(r#"{{"alive":true,"body":{body},"apples":[]}}"#);
        let end = format!(r#"{{"alive":false{death}}}"#);
        let lines = format!("game snake\nmap {{ {map} }}\nmove up\nexpect alive");
        play(&project(&[&lines], &replying(&[&start, &end])), &[]).exits(1)
    };
    let (map, body) = ("v / H", "[[2,1],[1,1]]");
    for output in
        [died(map, body, r#","death":"wall""#), died(map, body, ""), died(". / H", "[[2,1]]", "")]
    {
        output.says("it was sent up, but seems to have gone down").never_says("going up");
    }
    died(map, body, r#","death":"self""#).says("going up from (2,1) into its own body");
}

#[test]
fn a_tick_that_leaves_the_scenarios_part_is_laid_to_its_step() {
    let replies = [r#"{"board":[[0,2],[0,0]]}"#, r#"{"board":[[2,0],[2,0]]}"#];
    let folder = project(&[SLIDE], &replying(&replies));
    folder.write("scn.toml", "[plays.2048]\nsize = '2x2'");
    (play(&folder, &[]).exits(1).says("outside the scenario's part"))
        .says("at tick 1, during `move left` (line 4)");
}

#[test]
fn illegal_snakes_and_apples_fail() {
    let fed = |rest: &str| format!(r#"{{"alive":true,"body":[[1,2],[1,1]],{rest}}}"#);
    let grown = fed(r#""apples":[[1,5],[1,3]],"spawned":[[1,3]]"#);
    let folder = project(&[MEAL], &replying(&[MEAL_START, &grown, &fed(r#""apples":[[1,5]]"#)]));
    play(&folder, &[]).exits(0);
    for (reply, message) in [
        (grown.clone(), "did not remove the apple at (1,3)"),
        (fed(r#""apples":[[1,1]],"spawned":[[1,1]]"#), "(1,1), which is not free"),
        (fed(r#""apples":[[1,4]],"spawned":[[1,4]]"#), "(1,4), which is not free"),
        (fed(r#""apples":[[1,5]],"spawned":[[1,5]]"#), "(1,5), which is not free"),
        (fed(r#""apples":[],"spawned":[[1,3]]"#), "lacks that cell"),
        (grown.replace("[[1,2],[1,1]]", "[[1,1]]"), "did not eat"),
        (fed(r#""apples":[[1,5],[1,5]]"#), "(1,5) twice"),
        (fed(r#""apples":[[-1,9]]"#), "(-1,9), which is off the 1 x 5 board"),
        (fed(r#""apples":null"#), "has no `apples`"),
        (r#"{"alive":true,"body":[],"apples":[]}"#.to_owned(), "`body` is empty"),
    ] {
        play(&project(&[MEAL], &replying(&[MEAL_START, &reply, &reply])), &[])
            .exits(1)
            .says(message);
    }
}

#[test]
fn what_the_engine_does_not_offer_never_passes() {
    for (check, reason) in
        [("score == 0", "`score`"), ("not over", "`over`"), ("answer == 2", "search")]
    {
        let folder =
            project(&[&format!("{SLIDE}\nexpect {check}")], &replying(&[SLIDE_START, SLID]));
        play(&folder, &[]).exits(2).says("0 passed, 0 failed, 1 skipped").says(reason);
    }
    let folder = project(&[SLIDE], &replying(&[r#"{"unsupported":"only 4 x 4"}"#]));
    play(&folder, &[]).exits(2).says("1 skipped").says("only 4 x 4");

    // By the rules this snake lives until tick 3.
    let body = "game snake\nmap { H A . # A }\nexpect answer == 3";
    let folder = project(&[body], &replying(&[MEAL_START, r#"{"alive":false}"#, MEAL_START]));
    play(&folder, &[]).exits(1).says("`answer` is 1");
}

#[test]
fn an_engine_that_never_answers_ends_the_run() {
    let folder = project(&[SLIDE; 9], "echo start >> starts; echo no module named game >&2");
    play(&folder, &[]).exits(2).says("3 `start` requests in a row").says("no module named game");
    // Each failure is played once more, in a fresh process.
    assert_eq!(folder.read("starts").lines().count(), 6);
    folder.scn(&["run", "--engine", "./absent"]).exits(2).says("absent` was not found");
    folder.scn(&["run", "--engine", "sh 'engine.sh"]).exits(2).says("missing closing quote");
}

#[test]
fn an_engine_that_does_not_read_a_large_request_causes_no_hang() {
    let body =
        format!("game 2048\ninput {{ 64 {} }}\nexpect max > 0", "1099511627776 ".repeat(4096));
    let walls = format!(
        "game snake\nmap {{ H{} }}\nexpect alive",
        "#".repeat(4000) + &format!("/{}", "#".repeat(4001)).repeat(9)
    );
    play(&project(&[&body, &walls], "sleep 99"), &["--reply-timeout=0.2"])
        .exits(1)
        .says("2 failed");
}

#[test]
fn one_process_serves_many_scenarios_and_may_end_by_itself() {
    let engine = format!("{}cat; touch ended", replying(&[SLIDE_START, SLID, SLIDE_START, SLID]));
    let folder = project(&[SLIDE, SLIDE], &format!("echo start >> starts\n{engine}"));
    play(&folder, &[]).exits(0);
    assert_eq!(folder.read("starts"), "start\n");
    assert!(folder.path("ended").exists());
}

#[test]
fn a_stored_engine_runs_beside_the_settings_and_a_typed_one_here() {
    let folder = project(&[SLIDE], &replying(&[SLIDE_START, SLID]));
    folder.write("scn.toml", "paths = ['a.scn']\nengine = 'sh engine.sh'");
    folder.write("deep/engine.sh", replying(&[r#"{"error":"the deep one"}"#]));
    let from_deep =
        |args: &[&str]| run(folder.command(SCN).current_dir(folder.path("deep")).args(args), "");
    from_deep(&["run"]).exits(0);
    from_deep(&["run", "--engine", "sh engine.sh"]).exits(1).says("the deep one");
    from_deep(&["run", "--program", "absent.py"]).exits(2).says("absent.py: can't be read");
    from_deep(&["run", "--update", "--program", "a.py"]).exits(2).says("not from `--program`");
}

#[test]
fn an_empty_error_or_refusal_is_none() {
    let start = r#"{"board":[[0,2]],"error":"","unsupported":false}"#;
    play(&project(&[SLIDE], &replying(&[start, SLID])), &[]).exits(0);
}

#[test]
fn xfail_does_not_excuse_a_game_that_never_began() {
    let folder =
        project(&[&format!("xfail \"x\"\n{SLIDE}")], &replying(&[r#"{"error":"no game"}"#]));
    play(&folder, &[]).exits(1).says("no game");
}

#[test]
fn no_shard_is_green_with_an_engine_that_cant_be_started() {
    for shard in ["1/2", "2/2"] {
        project(&[SLIDE], "").scn(&["run", "--engine", "./missing", "--shard", shard]).exits(2);
    }
}

const BLANK: &str = "game 2048\nboard { . 2 }\nmove left\nexpect tile(1,1) == _";

#[test]
fn update_writes_the_values_of_the_engine_in_the_settings() {
    let folder = project(&[BLANK], &replying(&[SLIDE_START, r#"{"board":[[8,0]]}"#]));
    folder.write("scn.toml", "engine = 'sh engine.sh'");
    folder.scn(&["run", "--update"]).exits(0).says("in 1 file, from the engine `sh engine.sh`");
    assert!(folder.read("a.scn").contains("tile(1,1) == 8"));
}

#[test]
fn update_writes_nothing_from_an_engine_that_broke() {
    let body = format!("{BLANK}\nmove right\nexpect max == 2");
    for last in [&[][..], &["nonsense"], &[r#"{"error":"no"}"#], &[r#"{"board":[[2]]}"#]] {
        let folder = project(&[&body], &replying(&[&[SLIDE_START, SLID], last].concat()));
        let before = folder.read("a.scn");
        play(&folder, &["--update"]).exits(2).says("play broke off in a.scn::");
        assert_eq!(folder.read("a.scn"), before);
    }
}

#[test]
fn trace_plays_the_engine_in_the_settings_once() {
    let folder = project(&[SLIDE], &replying(&[SLIDE_START, r#"{"board":[[8,0]]}"#]));
    folder.write("scn.toml", "engine = 'sh engine.sh'");
    folder.scn(&["trace"]).exits(1).says("max 2 -> 8").says("FAIL expect board");
    assert_eq!(requests(&folder).len(), 2);
    folder.scn(&["trace", "--engine", "./missing"]).exits(2).says("can't be started");
}

#[test]
fn a_recorded_trace_shows_the_same_ticks_as_a_built_in_one() {
    let body = "game 2048\nboard { . 2 }\nrepeat 150 { move LR }\nexpect max == 2";
    let replies =
        format!("while read -r _; do echo '{SLIDE_START}'; read -r _; echo '{SLID}'; done");
    let folder = project(&[body], &replies);
    for ticks in [&[][..], &["--ticks=250..252"], &["--ticks=400.."]] {
        let trace = |engine: &[&str]| {
            let stdout = folder.scn(&[&["trace"], ticks, engine].concat()).exits(0).stdout;
            // The script reports fewer readings than the built-in engine has.
            stdout.lines().filter(|line| !line.contains("sum 2")).collect::<Vec<_>>().join("\n")
        };
        assert_eq!(trace(&["--engine", "sh engine.sh"]), trace(&[]));
    }
}

#[test]
fn composed_and_decomposed_text_are_the_same() {
    let (composed, decomposed) = ("caf\u{e9}", "cafe\u{301}");
    for (written, given) in [(composed, decomposed), (decomposed, composed)] {
        let shown = json!({ "grid": ["."], "values": { "place": given } }).to_string();
        let refusal = json!({ "error": format!("no {given}") }).to_string();
        let folder = project(&[], &replying(&[&shown, &refusal]));
        let check = |check: String| {
            let header = "game g\nsymbols \".\"\nreading place: text\naction go(text)";
            folder.write("a.scn", format!("{header}\nscenario \"a\" {{\nmap {{ . }}\n{check}\n}}"));
            play(&folder, &[])
        };
        check(format!("expect refused \"{written}\" do go \"{written}\"")).exits(0);
        assert!(requests(&folder)[1].to_string().contains(composed));
        check(format!("expect place == \"{written}\"")).exits(0);
        check(format!("never place == \"{written}\"")).exits(1).says("is true");
    }
}

//! Green means tested: skips, random play, refusals, and the disorder of an engine's process.

use serde_json::json;

use crate::support::{Folder, Output, have};

/// A walk along one row, with a door that a key opens. Words on the command line switch faults on.
const WALK: &str = r#"
import json, sys
faults, keys = sys.argv[1:], 0
for line in sys.stdin:
    request, reply = json.loads(line), {}
    if request["op"] == "start":
        row, steps = list(request["grid"][0]), 0
        keys = keys if "leaks" in faults else 0
        if "declines" in faults and len(row) > 2:
            reply["unsupported"] = "too long"
    else:
        at = row.index("@")
        to = at + {"left": -1, "right": 1}.get(request["args"][0] if request["args"] else "", 0)
        if "twice" in faults and "D" in row:
            print(json.dumps({"grid": ["".join(row)], "over": False, "values": {"steps": steps}}), flush=True)
        if request["action"] == "jump" or ("tires" in faults and steps) or not 0 <= to < len(row):
            reply["error"] = "no"
            if "wipes" in faults:
                row = [cell.replace("k", ".") for cell in row]
        elif "level" in faults and to == at:
            reply["error"] = "no"
        else:
            steps += 1
            if row[to] != "D" or keys:
                keys += row[to] == "k"
                row[at], row[to] = ".", "@"
    if "error" not in reply or "bare" not in faults:
        reply["grid"] = ["".join(row)]
        if "error" not in reply or "terse" not in faults:
            reply["values"] = {"steps": steps}
        if "endless" not in faults:
            reply["over"] = False
    print(json.dumps(reply), flush=True)
if "leaky-exit" in faults:
    sys.exit("3 bytes were never freed")
"#;

const HEADER: &str = "game walk\nsymbols \".@kD\"\naction move(direction)\nreading steps: number\n";

/// A folder with a scenario for each of `bodies`, in which `;` ends a line.
fn walks(declared: &str, bodies: &[&str]) -> Option<Folder> {
    let scenario =
        |(body, n): (&&str, _)| format!("scenario \"{n}\" {{\n{}\n}}\n", body.replace(';', "\n"));
    let scenarios: String = bodies.iter().zip(1..).map(scenario).collect();
    let folder =
        Folder::with(&[("a.scn", &format!("{HEADER}{declared}\n{scenarios}")), ("walk.py", WALK)]);
    have(&["python3"]).then_some(folder)
}

fn run(folder: &Folder, faults: &str, flags: &[&str]) -> Output {
    folder.scn(&[&["run", "-j1", "--engine", &format!("python3 walk.py {faults}")], flags].concat())
}

#[test]
fn a_skip_that_the_engine_causes_fails_until_the_user_accepts_it() {
    let bodies = [
        "map { @ . }; expect steps == 0",
        "skip \"later\"; map { @ }; expect steps == 0",
        "map { @ . . }; expect steps == 0",
        "map { . @ }; expect not over",
    ];
    let Some(folder) = walks("", &bodies) else { return };
    let causes = |status| {
        let report =
            run(&folder, "declines endless", &["--format", "json", "--report", "json=old.json"])
                .exits(status)
                .json();
        Vec::from_iter(report["scenarios"].as_array().unwrap().iter().map(|it| it["cause"].clone()))
    };
    assert_eq!(causes(1), [json!(null), json!("user"), json!("declined"), json!("left-out")]);
    let on = |flags: &[&str]| run(&folder, "declines endless", flags);
    on(&[]).says("declined 1 scenario of walk").says("`lacks = [\"over\"]` under `[plays.walk]`");
    on(&["--max-skipped", "3"]).exits(0);
    on(&["--max-skipped", "2"]).exits(1);
    on(&["--baseline", "old.json"]).exits(0);
    folder.write(
        "b.scn",
        format!("{HEADER}scenario \"new\" {{\nmap {{ @ . . }}\nexpect steps == 0\n}}\n"),
    );
    on(&["--baseline", "old.json"]).exits(1).says("declined 1 scenario");

    folder.write("scn.toml", "[plays.walk]\nsize = \"1x2\"\nlacks = [\"over\"]");
    assert_eq!(causes(0)[2..], [json!("table"), json!("table"), json!("table")]);
}

#[test]
fn a_game_without_an_engine_fails_unless_it_is_left_out() {
    let Some(folder) = walks("", &["map { @ }; expect steps == 0"]) else { return };
    folder.write("b.scn", "scenario \"b\" {\ngame 2048\nboard { 2 }\nexpect max == 2\n}\n");
    folder.scn(&["run"]).exits(1).says("`--engine`").says("`--game`");
    folder.scn(&["run", "--game", "2048"]).exits(0);
}

#[test]
fn a_reading_that_only_one_engine_gives_is_a_difference_unless_it_is_lacked() {
    let Some(folder) = walks("", &["map { @ . }; move right; expect steps == 1"]) else { return };
    let against = ["--against", "python3 walk.py endless"];
    run(&folder, "", &against).exits(1).says("`over` is false, but not given on the other engine");
    folder.write("scn.toml", "[plays.walk]\nlacks = [\"over\"]");
    run(&folder, "", &against).exits(0);
}

#[test]
fn every_report_says_what_a_random_scenario_played() {
    let Some(folder) = walks("", &["cases 3; map { @ }; always steps == time; play 4 of move up"])
    else {
        return;
    };
    let kinds = ["json", "junit", "tap", "markdown", "html"];
    let reports = kinds.map(|kind| format!("--report={kind}={kind}.out"));
    let said = "3 random cases with 12 ticks";
    run(&folder, "", &reports.each_ref().map(String::as_str)).exits(0).says(said);
    kinds[1..]
        .iter()
        .for_each(|kind| assert!(folder.read(&format!("{kind}.out")).contains(said), "{kind}"));
    let report: serde_json::Value = serde_json::from_str(&folder.read("json.out")).unwrap();
    assert_eq!(report["scenarios"][0]["played"], json!({"cases": 3, "ticks": 12, "refusals": {}}));
}

#[test]
fn random_play_that_tests_too_little_is_an_error_with_its_remedy() {
    let playing = |declared, of: &str| {
        walks(declared, &[&format!("cases 5; map {{ . @ . }}; always steps == time; play 40 {of}")])
    };
    let Some(folder) = playing("", "") else { return };
    run(&folder, "", &["--strict"]).exits(0);
    run(&folder, "tires", &[]).exits(2).says("in 5 of 5 cases the engine refused all");
    run(&folder, "level", &[]).exits(0).says("refused `move down` and `move up` each time");
    run(&folder, "level", &["--strict"]).exits(2);
    run(&playing("", "of move left, move right").unwrap(), "level", &["--strict"]).exits(0);
    run(&playing("action jump(number)", "").unwrap(), "", &[])
        .exits(2)
        .says("can't draw")
        .says("`1..7`");
    run(&playing("action jump(1..2)", "").unwrap(), "", &[])
        .exits(2)
        .says("refused `jump` each of");
    run(&playing("action jump(1..2)", "of move").unwrap(), "", &[]).exits(0);
}

#[test]
fn a_random_scenario_of_which_too_few_cases_fit_is_skipped() {
    let scenario =
        "scenario \"a\" {\ngame 2048\nboard random 3 x 3\nalways sum == prev(sum)\nplay 8\n}\n";
    let folder = Folder::with(&[("a.scn", scenario), ("scn.toml", "[plays.2048]\nsize = \"4x4\"")]);
    folder.scn(&["run"]).says("0 passed, 0 failed, 1 skipped");
}

#[test]
fn the_watches_see_what_a_refusal_changed() {
    let watch = "map { @ D k }; always count(\"k\") == prev(count(\"k\"))";
    let bodies =
        [format!("{watch}; expect refused move left"), format!("cases 3; {watch}; play 9")];
    let Some(folder) = walks("", &bodies.each_ref().map(String::as_str)) else { return };
    run(&folder, "", &[]).exits(0);
    run(&folder, "wipes", &[]).says("0 passed, 2 failed").says("a refused step changed the game");
}

#[test]
fn a_check_after_a_refusal_needs_what_it_reads() {
    let after = ["expect map { @ }", "expect steps == 0", "expect time == 0"];
    let bodies = after.map(|check| format!("map {{ @ }}; expect refused move left; {check}"));
    let Some(folder) = walks("", &bodies.each_ref().map(String::as_str)) else { return };
    run(&folder, "", &[]).exits(0);
    run(&folder, "terse", &[]).says("2 passed, 1 failed").says("send `steps` along with `error`");
    run(&folder, "bare", &[]).says("1 passed, 2 failed").says("send `grid`, `over` and `steps`");
}

const KEY: &str = "map { @ k }; move right; expect map { . @ }";
const DOOR: &str = "map { @ D }; move right; expect map { @ D }";

#[test]
fn a_reply_too_many_fails_its_own_scenario_alone() {
    let Some(folder) = walks("", &[KEY, DOOR, KEY]) else { return };
    let output = run(&folder, "twice", &[]).exits(1).says("2 passed, 1 failed");
    output.says("FAIL a.scn::2").says("a reply too many");
}

#[test]
fn a_failure_that_needs_an_earlier_game_says_so_and_is_not_written() {
    let Some(folder) = walks("", &[KEY, DOOR]) else { return };
    let before = folder.read("a.scn");
    run(&folder, "leaks", &[]).exits(1).says("depends on an earlier game");
    run(&folder, "leaks", &["--update"]).exits(1).says("a fresh process gives other values");
    assert_eq!(folder.read("a.scn"), before);

    let random = "map { k . . @ D }; never count(\"k\") == 1 and count(\"D\") == 0; play 12 of move left, move right";
    let output = run(&walks("", &[random]).unwrap(), "leaks", &[]).exits(1);
    output.says("depends on an earlier game").never_says("(counterexample)");
}

#[test]
fn a_bad_exit_is_a_warning_that_quotes_standard_error() {
    let Some(folder) = walks("", &[KEY]) else { return };
    run(&folder, "leaky-exit", &[])
        .exits(0)
        .says("exited with status 1")
        .says("3 bytes were never freed");
    run(&folder, "leaky-exit", &["--strict"]).exits(2);
}

/// A suite of this size has its requests sent ahead.
fn many(last: &[&'static str]) -> Vec<&'static str> {
    [
        &["map { @ . . }; repeat 2 { move right }; expect refused move right; expect steps == 2";
            50][..],
        last,
    ]
    .concat()
}

#[test]
fn sending_ahead_changes_no_verdict_and_no_failure() {
    let wrong = "map { @ . . }; move right; expect steps == 9; move right, left";
    let Some(folder) = walks("", &many(&[wrong, KEY, "map { @ }; expect steps == 0"])) else {
        return;
    };
    let alone = run(&folder, "", &["-q", "-k", "::51"]).exits(1).stdout;
    let among_many = run(&folder, "", &["-q"]).exits(1).says("52 passed, 1 failed").stdout;
    assert_eq!(among_many.replace("52 passed", "0 passed"), alone);

    let folder = walks("", &many(&[KEY, DOOR, KEY])).unwrap();
    run(&folder, "leaks", &[]).says("52 passed, 1 failed").says("depends on an earlier game");
    run(&folder, "twice", &[]).says("1 failed").says("FAIL a.scn::52").says("a reply too many");
}

#[test]
fn an_engine_that_takes_one_request_at_a_time_still_passes() {
    let Some(folder) = walks("", &many(&[])) else { return };
    // It takes all that has come for one request, and notes when that is more.
    let lines = "for line in iter(lambda: __import__('os').read(0, 1 << 16), b''):\n    \
                 line.count(b'\\n') > 1 and open('sent-ahead', 'w')";
    folder.write("walk.py", WALK.replace("for line in sys.stdin:", lines));
    run(&folder, "", &["--strict"]).exits(0).says("50 passed");
    assert!(folder.path("sent-ahead").exists());
}

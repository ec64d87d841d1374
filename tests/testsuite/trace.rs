//! `scn trace`

use crate::support::{BOXES, Folder, Output, have};

fn trace(game: &str, body: &str, args: &[&str]) -> Output {
    let text = format!("scenario \"a\" {{ game {game}\n{body}\n}}\n");
    Folder::with(&[("a.scn", &text)]).scn(&[&["trace", "a.scn"], args].concat())
}

fn ticks(output: &Output) -> Vec<u64> {
    let number = |line: &str| line.strip_prefix("tick ")?.split(' ').next()?.parse().ok();
    output.stdout.lines().filter_map(number).collect()
}

#[test]
fn each_tick_shows_what_changed_the_readings_and_the_checks() {
    let body =
        "board { . 2 2 }\neventually moved\nmove LR\nplace 2 at (1,1)\nexpect max == 8\nmove up";
    let output = trace("2048", body, &[]).exits(1);
    assert_eq!(ticks(&output), [0, 1, 2, 2]);
    output
        .says("wait eventually moved (line 3)")
        .says("tick 1 move LR: left (line 4) 3 cells changed 1 2 3 1 [4][.][.] score 0 -> 4, max 2 -> 4, sum 4,")
        .says("ok eventually moved (line 3)")
        .says("tick 2 place 2 at (1,1) (line 5) 1 cell changed")
        .says("FAIL expect max == 8 (line 6)")
        .says("`max` is 4, expected 8")
        .says("0 passed, 1 failed, 0 skipped");
}

#[test]
fn ticks_can_be_chosen() {
    let body = "size 1 x 9\ntick 6\nexpect alive";
    for (range, wanted) in
        [("2..4", &[2, 3, 4][..]), ("5..", &[5, 6]), ("..1", &[0, 1]), ("3", &[3]), ("6..99", &[6])]
    {
        assert_eq!(ticks(&trace("snake", body, &["--ticks", range]).exits(0)), wanted, "{range}");
    }
    trace("snake", body, &["--ticks", "3"]).says("head (1,3) -> (1,4)");
    trace("snake", body, &["--ticks", "7..9"]).exits(0).says("the last tick is 6");
    trace("snake", body, &["--ticks", "4..2"]).exits(2).says("the first tick is after the last");
    trace("snake", body, &["--ticks", "soon"]).exits(2).says("such as 38..42");
}

#[test]
fn a_long_game_on_a_large_board_shows_its_ends_around_the_head() {
    let body = "size 1000\nrule wrap\ntick 100500\nrepeat 1000 {\nexpect alive\n}";
    let output = trace("snake", body, &[]).exits(0);
    assert_eq!(ticks(&output), (0..=20).chain(100481..=100500).collect::<Vec<_>>());
    assert!(output.stdout.lines().count() < 700);
    assert!(output.stdout.lines().all(|line| line.len() <= 100));
    assert_eq!(output.stdout.matches("[H]").count(), 40);
    output.says("100460 ticks left out: `--ticks 21..100480`").says("and 960 more checks");
}

#[test]
fn the_status_is_that_of_a_run() {
    let endless = "size 3\nrule wrap\nrun\nexpect over";
    trace("snake", endless, &["--max-steps", "5"]).exits(2).says("limit of 5 ticks");
    trace("snake", "xfail \"why\"\nsize 3\nexpect over", &[]).exits(0).says("as expected");
    trace("snake", "skip \"later\"\nsize 3\nexpect over", &[]).exits(2).says("skipped (later)");
    trace("snake", "size 3\nexpect alive", &["-k", "other"]).exits(2).says("nothing was traced");
    trace("snake", "size\nexpect alive", &[]).exits(2).says("a.scn:2");
}

#[test]
fn the_wire_shows_each_exchange_where_it_happened() {
    trace("snake", "size 3\nexpect alive", &["--wire"]).exits(2).says("needs `--engine`");
    if !have(&["python3"]) {
        return;
    }
    let traced = |steps: &str, breakdown: &str, flags: &[&str]| {
        let text =
            format!("{BOXES}scenario \"a\" {{\nmap {{ @ _ }}\n{steps}\nexpect pushes == 0\n}}");
        let folder = Folder::with(&[("a.scn", &text)]);
        folder.copy("tests/engines/boxes.py");
        let engine = format!("python3 tests/engines/boxes.py {breakdown}");
        folder.scn(&[&["trace", "--engine", &engine, "--reply-timeout=60"], flags].concat())
    };
    let request = |way| format!(r#"request {{"op":"do","action":"move","args":["{way}"]}}"#);
    let (left, right) = (request("left"), request("right"));
    let steps = "move right\nexpect refused move left\nmove left";
    (traced(steps, "refuse 2", &["--wire"]).exits(0))
        .says(r#"tick 0 set-up request {"op":"start","#)
        .says(&format!(r#"tick 1 move right (line 9) {right} reply {{"grid": ["_@"],"#))
        .says("standard error going right 2 cells changed")
        .says(r#""error": "not now"} standard error giving up at 2 ok expect refused"#)
        .says(&format!("tick 2 move left (line 11) {left} reply"));
    traced(steps, "refuse 2", &["--wire", "--ticks=2"]).says(&left).never_says(&right);
    traced(steps, "refuse 2", &[]).exits(0).never_says("request");
    (traced("move RL", "crash 2", &["--wire"]).exits(1))
        .says(&format!("{left} standard error giving up at 2 failed after 1 tick"));
}

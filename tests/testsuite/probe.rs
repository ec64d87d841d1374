//! `scn probe`, and `run` and `stress` under the table that it writes.

use crate::support::{Folder, have, project};

/// A folder whose settings name the Snake of `tests/engines` with these options.
fn snake(options: &str) -> Option<Folder> {
    let folder = Folder::with(&[("scn.toml", &settings(options))]);
    folder.copy("tests/engines/snake.py");
    have(&["python3"]).then_some(folder)
}

fn settings(options: &str) -> String {
    format!("engine = \"python3 tests/engines/snake.py {options}\"\n")
}

/// All but `lacks`, which every table has.
fn keys(table: &str) -> Vec<&str> {
    let is_key = |line: &&str| line.contains(" = ") && !line.starts_with('#');
    table.lines().filter(is_key).filter(|line| !line.starts_with("lacks")).collect()
}

/// Does what a user does who finds that no comment of the probe is a bug.
fn confirm(folder: &Folder) {
    let table = folder.read("scn.toml");
    let lines = table.lines().map(|line| if line.contains("take off") { &line[2..] } else { line });
    folder.write("scn.toml", lines.collect::<Vec<_>>().join("\n"));
}

#[track_caller]
fn finds(options: &str, expected: &[&str]) {
    let Some(folder) = snake(options) else { return };
    let printed = folder.scn(&["probe", "snake"]).exits(0).says("confirm each line").stdout;
    assert_eq!(keys(&printed), expected, "{printed}");
    assert_eq!(folder.read("scn.toml"), settings(options));
}

#[test]
fn it_finds_the_sizes_rules_and_limits() {
    finds("", &["size = \"any\"", "rules = []"]);
    finds(
        "rows=13 cols=17 wrap grow=3 tail-free no-place",
        &["size = \"13x17\"", "rules = [\"wrap\", \"tail-free\", \"grow 3\"]", "place = false"],
    );
}

#[test]
fn a_limit_that_rests_on_wrong_play_is_a_comment_until_it_is_confirmed() {
    let Some(folder) = snake("starves=70") else { return };
    let probe = ["probe", "snake", "--write"];
    folder.scn(&probe).exits(1).says("`max-ticks = 69` may be a bug");
    let first = folder.read("scn.toml");
    assert!(!keys(&first).contains(&"max-ticks = 69"), "{first}");
    folder.scn(&probe).exits(1);
    assert_eq!(folder.read("scn.toml"), first);
    confirm(&folder);
    folder.scn(&probe).exits(0);
    assert!(keys(&folder.read("scn.toml")).contains(&"max-ticks = 69"));
}

#[test]
fn what_an_engine_lacks_is_recorded_once_and_then_held_to() {
    let no_score = (", score=game.score", "");
    let without_new = (r#"in ("start", "new")"#, r#"== "start""#);
    let no_freezing = (r#" - {"win-freezes", "win-exact"}"#, r#" - {"win-exact"}"#);
    let Some(folder) = probed_2048(&[no_score, without_new, no_freezing]) else { return };
    let table = folder.read("scn.toml");
    assert!(table.contains(r#"lacks = ["new", "score", "win-freezes"]"#), "{table}");
    let suite = project("scenarios/2048");
    folder.scn(&["run", suite.to_str().unwrap(), "-k", "win.scn", "-k", "scor"]).exits(0);

    folder.write("adapter.py", folder.read("adapter.py").replace(", over=game.is_over()", ""));
    folder.scn(&["probe", "2048", "--write"]).exits(1).says(r#"finds `lacks = ["new", "over", "#);
    assert!(folder.read("scn.toml").contains(r#"lacks = ["new", "score", "win-freezes"]"#));
}

#[test]
fn an_engine_that_declines_all_but_one_row_is_not_taken_at_its_word() {
    let Some(folder) = snake("rows=1 cols=8") else { return };
    folder.scn(&["probe", "snake", "--write"]).exits(1).says("no room for the other probes");
    assert!(folder.read("scn.toml").contains("# size = \"1x8\""));
}

#[test]
fn it_sees_through_an_adapter_that_ignores_what_it_is_sent() {
    let Some(folder) = snake("heedless rows=14 cols=22") else { return };
    folder.scn(&["probe", "snake"]).exits(1).says("# size = \"14x22\"");
    let Some(folder) = snake("heedless") else { return };
    folder.scn(&["probe", "snake"]).exits(0).says("it ignores rules that it is sent");
}

#[test]
fn a_size_counts_only_once_a_move_was_played_on_it() {
    let four = (
        "        new = game.move(",
        "        game.board = [row[:4] for row in game.board[:4]]; game.board[3][3]\n        new = game.move(",
    );
    let Some(folder) = probed_2048(&[four]) else { return };
    assert!(folder.read("scn.toml").contains("# size = \"4x4\""));
}

#[test]
fn a_bug_that_no_rule_explains_stays_out_of_the_table() {
    let Some(folder) = snake("apple-stays") else { return };
    let output = folder
        .scn(&["probe", "snake"])
        .says("with a meal, tick 1 was not as expected, which no known rule explains");
    assert_eq!(keys(&output.stdout), ["size = \"any\"", "rules = []"]);
    folder.write("scn.toml", settings("slips-once"));
    folder.scn(&["probe", "snake"]).says("it slipped").never_says("place = false");
}

#[test]
fn a_narrow_engine_with_rules_of_its_own_raises_no_false_alarm_once_probed() {
    let Some(folder) = snake("narrow rows=20 cols=20 tail-free grow=2") else { return };
    let table = folder.scn(&["probe", "snake", "--write"]).exits(0).stdout;
    let limits = ["min-length = 3", "reverse = false", "max-apples = 1", "walls = false"];
    assert_eq!(keys(&table)[1], "rules = [\"tail-follow\", \"grow 2\"]");
    assert_eq!(keys(&table)[2..], limits);
    let suite = project("scenarios/snake");
    let run = folder.scn(&["run", suite.to_str().unwrap(), "--format", "json"]).exits(0).json();
    assert!(run["summary"]["passed"].as_u64() > Some(40), "{}", run["summary"]);
    let stress = ["stress", "snake", "--seed", "1", "--cases", "40"];
    folder.scn(&stress).exits(0).says("40 cases").never_says("turned down");
}

#[test]
fn an_engine_that_spawns_without_a_meal_raises_no_false_alarm_once_probed() {
    let Some(folder) = snake("spawns-every=3") else { return };
    let suite = project("scenarios/snake");
    let run = ["run", suite.to_str().unwrap(), "-k", "death.scn", "-k", "apples.scn"];
    folder.scn(&run).exits(1).says("`extra-apples`");
    let probed = folder.scn(&["probe", "snake", "--write"]).exits(0).says("30 of 90 ticks");
    assert_eq!(keys(&probed.stdout), ["size = \"any\"", "rules = [\"extra-apples\"]"]);
    folder.scn(&run).exits(0);
    let stress = ["stress", "snake", "--seed", "1", "--cases", "30"];
    folder.scn(&stress).exits(0).never_says("turned down");

    let kept = |rules, check| {
        format!("scenario \"x\" {{\ngame snake\nrule {rules}\nsize 9\ntick 3\nexpect {check}\n}}\n")
    };
    folder.write("a.scn", kept("spawn, extra-apples", "apples + eaten >= 1"));
    folder.write("b.scn", kept("spawn", "apples == 0"));
    folder.scn(&["run"]).exits(0).says("1 passed, 0 failed, 1 skipped");

    folder.write("scn.toml", folder.read("scn.toml").replace("every=3", "every=3 apple-stays"));
    folder.scn(&stress).exits(1).says("WRONG ANSWER");
}

#[test]
fn stress_counts_a_declined_step_and_reports_each_fault_once() {
    let stress = ["stress", "snake", "--seed", "1", "--cases", "30"];
    let Some(folder) = snake("no-place") else { return };
    folder.scn(&stress).exits(1).says("turned down").says("`scn probe snake --write`");
    folder.scn(&[&stress[..], &["--max-skipped", "30"]].concat()).exits(0);

    folder.write("scn.toml", settings("wrong-death apple-stays"));
    let report = folder.scn(&[&stress[..], &["--keep-going", "--format", "json"]].concat());
    let report = report.exits(1).json();
    let results = report["results"].as_array().unwrap();
    assert_eq!(results.len(), 2, "{report:#}");
    let saved = |at: usize| results[at]["counterexample"]["scenario"].as_str().unwrap();
    let fails_with = |bug| {
        folder.write("scn.toml", settings(bug));
        [0, 1].map(|at| folder.scn(&["run", saved(at)]).status == Some(1))
    };
    let (one, other) = (fails_with("wrong-death"), fails_with("apple-stays"));
    assert!(one[0] != one[1] && one != other && other[0] != other[1], "{one:?} {other:?}");
}

#[test]
fn a_failure_that_a_known_variant_explains_says_so() {
    let Some(folder) = snake("tail-free") else { return };
    let scenario = |check| {
        format!("scenario \"x\" {{\ngame snake\nmap {{ > v / H < }}\nmove up\nexpect {check}\n}}\n")
    };
    folder.write("a.scn", scenario("over"));
    folder.scn(&["run"]).exits(1).says("under `rule tail-follow`").says("`scn probe snake`");
    folder.write("a.scn", scenario("length == 5"));
    folder.write("scn.toml", settings(""));
    folder.scn(&["run"]).exits(1).never_says("probe");
}

/// Under `wrap` this game of `answer` has no end, and the limits here would give it none.
#[test]
fn the_search_for_a_variant_gives_up_on_an_endless_game() {
    let Some(folder) = snake("") else { return };
    folder.write("a.scn", "scenario \"x\" {\ngame snake\nsize 3\nexpect answer == 3\n}\n");
    let dies = "import json, sys\nfor line in sys.stdin:\n    \
                print(json.dumps({'alive': 'start' in line, 'body': [[1, 1]], 'apples': []}), flush=True)";
    folder.write("dies.py", dies);
    let limits = ["--max-steps", "1000000000000000", "--timeout", "1000000"];
    let run = folder.scn(&[&["run", "--engine", "python3 dies.py"][..], &limits].concat());
    run.exits(1).says("`answer` is 1").never_says("variant");
}

#[test]
fn write_changes_and_drops_no_key() {
    let Some(folder) = snake("") else { return };
    let own = "# Ours\r\njobs = 1 # few\r\n\r\n# About it\r\n[plays.Snake]\r\n\
               # By hand\r\nmax-ticks = 500\r\nsize = 9 # see the manual\r\n\r\n# The end\r\n";
    folder.write("scn.toml", own);
    let probe = |options: &str, status| {
        let engine = format!("python3 tests/engines/snake.py {options}");
        let output = folder.scn(&["probe", "snake", "--write", "--engine", &engine]).exits(status);
        (output, folder.read("scn.toml"))
    };
    let (_, first) = probe("rows=9 cols=9 no-place", 0);
    assert!(first.contains("place = false\r\n"), "{first}");
    let added = ["# probe:", "rules", "place", "lacks"];
    let is_own = |line: &&str| !added.iter().any(|it| line.starts_with(it));
    assert_eq!(first.split_inclusive('\n').filter(is_own).collect::<String>(), own);
    let (output, second) = probe("", 1);
    output
        .says("has `size = 9`, but the probe finds `size = \"any\"`")
        .says("has `place = false`, but");
    assert_eq!(keys(&second), keys(&first));
}

/// A folder with the example 2048, in which each of `changes` replaces some text.
fn probed_2048(changes: &[(&str, &str)]) -> Option<Folder> {
    let folder = Folder::with(&[("scn.toml", "engine = 'python3 adapter.py'\n")]);
    let names = ["adapter.py", "game.py"];
    let read = |name| std::fs::read_to_string(project("examples/engines/python").join(name));
    let mut texts = names.map(|name| read(name).unwrap());
    for (old, new) in changes {
        let text = texts.iter_mut().find(|text| text.contains(old)).expect(old);
        *text = text.replace(old, new);
    }
    names.iter().zip(texts).for_each(|(name, text)| folder.write(name, text));
    let probed = have(&["python3"]).then(|| folder.scn(&["probe", "2048", "--write"]))?;
    let doubts = folder.read("scn.toml").contains("take off");
    probed.exits(doubts.into());
    Some(folder)
}

const FREEZES_AT_1024: [(&str, &str); 2] =
    [("request.get(\"win\")", "1024"), ("\"win-freezes\" in rules", "True")];

const ONLY_THE_GOAL_WINS: (&str, &str) =
    ("max(map(max, self.board)) >= self.goal", "any(self.goal in row for row in self.board)");

#[test]
fn an_engine_in_which_only_the_goal_itself_wins_raises_no_false_alarm() {
    let suite = project("scenarios/2048");
    let run = ["run", suite.to_str().unwrap(), "-k", "win.scn", "-k", "properties.scn"];
    let Some(frozen) = probed_2048(&[FREEZES_AT_1024[0], FREEZES_AT_1024[1], ONLY_THE_GOAL_WINS])
    else {
        return;
    };
    let table = frozen.read("scn.toml");
    assert!(table.contains("\"win-exact\"]") && !table.contains("max-tile"), "{table}");
    frozen.scn(&run).exits(0);

    let crash = (
        "        reply[\"spawned\"] =",
        "        assert game.score < 2**17\n        reply[\"spawned\"] =",
    );
    let told = probed_2048(&[ONLY_THE_GOAL_WINS, crash]).unwrap();
    confirm(&told);
    assert!(keys(&told.read("scn.toml")).contains(&"rules = []"));
    told.scn(&run[..4]).exits(0);
}

#[test]
fn a_2048_that_is_asked_again_without_its_rules_gets_no_empty_list() {
    let declines = (r#"set(rules) - {"win-freezes", "win-exact"}"#, "\"rules\" in request");
    let Some(folder) = probed_2048(&[FREEZES_AT_1024[0], FREEZES_AT_1024[1], declines]) else {
        return;
    };
    assert!(keys(&folder.read("scn.toml")).contains(&"rules = [\"win 1024\", \"win-freezes\"]"));
    folder
        .scn(&["stress", "2048", "--seed", "1", "--cases", "20"])
        .exits(0)
        .never_says("turned down");
}

#[test]
fn a_fault_late_in_the_probe_of_spawns_is_left_for_stress_to_find() {
    let spawn = "self.spawn() if self.board != before";
    let faults =
        [("1 / 0", 100, "true"), ("None", 100, "true"), ("1 / 0", 2500, "{ 2 = 0.9, 4 = 0.1 }")];
    for (fault, moves, value) in faults {
        let late = format!(
            "({fault} if len(self.history) > {moves} else self.spawn()) if self.board != before"
        );
        let Some(folder) = probed_2048(&[(spawn, &late)]) else { return };
        let table = folder.read("scn.toml");
        assert!(keys(&table).contains(&&*format!("spawns = {value}")), "{table}");
        assert!(table.contains("it failed on a game that calls for spawns"), "{table}");
        folder.scn(&["stress", "2048", "--seed", "1", "--cases", "5"]).exits(1);
    }
}

#[test]
fn a_spawn_that_is_missing_beside_a_large_tile_is_no_limit() {
    let spawn = "self.spawn() if self.board != before";
    let stops = format!("{spawn} and max(map(max, self.board)) < 2048");
    let Some(folder) = probed_2048(&[(spawn, &stops)]) else { return };
    let table = folder.read("scn.toml");
    assert!(!table.contains("max-tile"), "{table}");
    folder.scn(&["stress", "2048", "--seed", "1"]).exits(1).says("spawned 0 tiles");
}

#[test]
fn a_snake_that_waits_for_its_last_apple_has_its_own_loop_tested() {
    let Some(folder) = snake("refills") else { return };
    let stress = ["stress", "snake", "--seed", "1", "--cases", "20"];
    folder.scn(&stress).exits(0).says("Its own game loop was not tested");
    let table = folder.scn(&["probe", "snake", "--write"]).exits(0).stdout;
    assert!(keys(&table).contains(&"spawns = \"uniform\""), "{table}");
    folder.write("scn.toml", folder.read("scn.toml").replace("\"uniform\"", "true"));
    folder.scn(&stress).exits(1).says("last free cell");
    folder.write("scn.toml", folder.read("scn.toml").replace("spawns = true", "spawns = false"));
    folder.scn(&stress).exits(0).never_says("was not tested");
}

#[test]
fn an_engine_that_was_sent_no_rule_is_not_said_to_have_declined_them() {
    let none_after_a_merge =
        ("if self.board != before", "if self.board != before and not self.score");
    let Some(folder) = probed_2048(&[none_after_a_merge]) else { return };
    assert!(folder.read("scn.toml").contains("so it was sent no rule"));
}

#[test]
fn it_finds_a_freezing_win_and_the_chances_of_2048() {
    let Some(folder) = probed_2048(&FREEZES_AT_1024) else { return };
    let expected = [
        "size = \"any\"",
        "rules = [\"win 1024\", \"win-freezes\"]",
        "spawns = { 2 = 0.9, 4 = 0.1 }",
    ];
    assert_eq!(keys(&folder.read("scn.toml"))[1..], expected);
    folder.scn(&["probe", "snake"]).exits(2).says("it is a 2048");
}

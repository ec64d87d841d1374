//! `scn judge` says why a program is wrong: its obstacles, its mistake, or a condition.

use crate::support::{Folder, have, project};
use serde_json::{Value, json};

/// The C solution to `game` with this mistake in it, and with `before` replaced by `after`.
fn solution(game: &str, mistake: &str, (before, after): (&str, &str)) -> String {
    let source = std::fs::read_to_string(project(&format!("tests/mistakes/{game}.c"))).unwrap();
    assert!(source.contains(before));
    let source = source.replacen(before, after, 1);
    format!("#include <stdlib.h>\n#define MISTAKE \"{mistake}\"\n{source}")
}

/// Runs `code` just before it prints `time`.
fn snake(mistake: &str, code: &str) -> String {
    solution("snake", mistake, ("    printf(", &format!("    {code}\n    printf(")))
}

fn judge(game: &str, source: &str) -> Value {
    let folder = Folder::with(&[("main.c", source)]);
    let output = folder.scn(&["judge", game, "main.c", "--seed", "1", "--format", "json"]);
    output.exits(1).json()["results"][0].take()
}

fn obstacles(result: &Value) -> Vec<&str> {
    let all = result["obstacles"].as_array().unwrap().iter();
    all.map(|it| it["obstacle"].as_str().unwrap()).collect()
}

const OPENS_FILE: (&str, &str) =
    ("int main(void) {", "int main(void) { freopen(\"data/input.txt\", \"r\", stdin);");

#[test]
fn a_mistake_is_named_behind_a_file_and_debug_lines() {
    if !have(&["gcc"]) {
        return;
    }
    let debugs = snake("apple-stays", r#"printf("0 1 0\n7\n");"#);
    let result = judge("snake", &debugs);
    assert_eq!((&result["verdict"], &result["cases"]), (&json!("wrong-answer"), &json!(1)));
    assert_eq!(obstacles(&result), ["extra-output"]);
    assert_eq!(result["diagnosis"]["mistake"], "apple-stays");

    let result = judge("snake", &debugs.replace(OPENS_FILE.0, OPENS_FILE.1));
    assert_eq!(result["verdict"], "runtime-error");
    assert_eq!(obstacles(&result), ["input-file", "extra-output"]);
    assert_eq!(result["apart_from_obstacles"]["verdict"], "wrong-answer");
    assert_eq!(result["diagnosis"]["mistake"], "apple-stays");
}

#[test]
fn a_program_that_is_right_but_for_an_obstacle_still_fails() {
    if !have(&["gcc"]) {
        return;
    }
    let labelled = snake("", r#"printf("answer: ");"#);
    let elsewhere = solution("snake", "", OPENS_FILE).replace("data/", "../");
    let reads_file = solution("snake", "", OPENS_FILE);
    let folder = Folder::with(&[("a.c", &labelled), ("b.c", &reads_file), ("c.c", &elsewhere)]);
    let judge = |file| folder.scn(&["judge", "snake", file, "--cases", "20"]).exits(1);
    let rest = "apart from that, no case failed (20 cases)";
    judge("a.c").says("WRONG ANSWER").says("Usual causes: debug lines").says(rest);
    judge("b.c").says("RUNTIME ERROR").says("It reads `data/input.txt`").says(rest);
    judge("c.c").says("It reads `../input.txt`").says(rest);
}

#[test]
fn a_label_may_touch_the_answer_but_a_decimal_is_no_label() {
    if !have(&["gcc"]) {
        return;
    }
    let judge = |format: &str| {
        let source = solution("snake", "", ("printf(\"%d", &format!("printf(\"{format}")));
        Folder::with(&[("a.c", &source)]).scn(&["judge", "snake", "a.c", "--cases=5"]).exits(1)
    };
    for format in ["time=%d", "%d초", "It ends at %d.", "%d in 0ms, part1"] {
        judge(format).says("apart from that, no case failed (5 cases)");
    }
    judge("%d.0").never_says("extra-output");
    judge("time -%d").never_says("no case failed");
}

#[test]
#[cfg(unix)]
fn an_input_file_beside_the_source_is_supplied_too() {
    if !have(&["python3"]) {
        return;
    }
    for path in ["os.path.join(folder, 'input.txt')", "folder + '/input.txt'"] {
        let source =
            format!("import os\nfolder = os.path.dirname(__file__)\nopen({path})\nprint(0)");
        let output =
            Folder::with(&[("a.py", &source)]).scn(&["judge", "snake", "a.py", "--cases=1"]);
        output.exits(1).says("input.txt`, but").says("case 1 failed too (wrong-answer)");
    }
}

#[test]
fn an_input_file_under_any_name_and_a_precompiled_header_are_looked_past() {
    if !have(&["gcc"]) {
        return;
    }
    for name in ["case_3190", "/Users/kim/my tests/1"] {
        let source = solution("snake", "turns-late", OPENS_FILE).replace("data/input.txt", name);
        let result = judge("snake", &format!("#include \"stdafx.h\"\n{source}"));
        assert_eq!(result["verdict"], "compile-error");
        assert_eq!(obstacles(&result), ["precompiled-header", "input-file"]);
        assert!(result["obstacles"][1]["message"].as_str().unwrap().contains(name));
        assert_eq!(result["diagnosis"]["mistake"], "turns-late");
    }
}

#[test]
fn a_file_that_is_written_is_not_taken_for_the_input() {
    if have(&["python3"]) {
        let folder = Folder::with(&[
            ("a.py", "open('logs/run.txt', 'w')"),
            ("b.py", "name = 'data/1'\nopen(name)"),
        ]);
        let judge = |file| folder.scn(&["judge", "snake", file, "--cases=1"]).exits(1);
        judge("a.py").never_says("input-file");
        judge("b.py").says("It reads `data/1`");
    }
}

/// The right solution to 2048, which runs `code` just before it prints `answer`.
fn tiles(code: &str) -> String {
    solution("2048", "", ("    printf(", &format!("    {code}\n    printf(")))
}

#[test]
fn a_fault_at_a_bound_of_2048_gets_its_condition() {
    if !have(&["gcc"]) {
        return;
    }
    let folder = Folder::with(&[
        ("a.c", &tiles("if (n == 1) answer = 0;")),
        ("b.c", &tiles("if (n == 20) answer = 0;")),
        ("c.c", &tiles("answer = (short)answer;")),
    ]);
    let report = folder.scn(&["judge", "2048", ".", "--seed=1", "--format=json"]).exits(1).json();
    let conditions = ["N is 1", "N is 20", "the answer is 32768, the largest there can be"];
    for (index, condition) in conditions.iter().enumerate() {
        assert_eq!(report["results"][index]["condition"], format!("only when {condition}"));
    }
    assert_eq!(
        report["results"][0]["facts"],
        json!(["No larger board fails among the 300 cases."])
    );
}

#[test]
fn where_nothing_fits_the_plain_facts_and_the_single_moves_are_given() {
    if !have(&["gcc"]) {
        return;
    }
    let folder =
        Folder::with(&[("a.c", &tiles("answer *= 64;")), ("b.c", &tiles("answer -= n > 1;"))]);
    let judge = |file| folder.scn(&["judge", "2048", file, "--seed=1"]).exits(1);
    (judge("a.c").says("Larger boards fail too").says("It fails the problem's own sample."))
        .says("was too high")
        .says("The 128 that it printed is more than all tiles together.");
    judge("b.c")
        .says("was too low")
        .says("a single move from the start gives")
        .never_says("Larger");
}

#[test]
fn a_new_mistake_gets_the_condition_that_was_built_into_it() {
    if !have(&["gcc"]) {
        return;
    }
    for (code, condition) in [
        ("if (when[turns - 1] == 10000) abort();", "only when a turn is at second 10,000"),
        ("if (time >= n * n) return 0;", "only when the game lasts more than N x N - 1 seconds"),
        (
            "for (int i = 0; i < time; i++) if (rows[i] == n && cols[i] == n) return 0;",
            "only when the snake enters the corner (N,N)",
        ),
        ("time += n >= 7;", "only when N is at least 7"),
        (
            "time += n >= 6 && turns >= 5;",
            "only when N is at least 6 and the input has at least 5 turns",
        ),
    ] {
        let result = judge("snake", &snake("", code));
        assert_eq!((&result["diagnosis"], &result["condition"]), (&Value::Null, &json!(condition)));
        let tests = &result["condition_tests"];
        assert_eq!(tests["meeting"], json!({"failed": 20, "tried": 20}), "{code}");
        assert!(tests["others"]["failed"] == 0 && tests["others"]["tried"].as_u64() >= Some(40));
    }
}

#[test]
fn a_bound_that_is_too_loose_at_first_is_tightened() {
    if !have(&["gcc"]) {
        return;
    }
    let result = judge("snake", &snake("", "if (time > 100 && time > when[turns - 1]) return 0;"));
    let start = "only when the snake outlives the last turn and the game lasts at least ";
    let rest = result["condition"].as_str().and_then(|it| it.strip_prefix(start));
    let bound = rest.and_then(|it| it.strip_suffix(" seconds")?.parse().ok());
    assert!(matches!(bound, Some(95..=101)), "{result}");
}

#[test]
fn a_condition_can_speak_of_the_moves_that_the_answer_needs() {
    if !have(&["gcc"]) {
        return;
    }
    let search = "        search(next, left - 1, way);";
    let pruned =
        format!("idle[left] = !merges; if (idle[left] && idle[left + 1]) continue;\n{search}");
    let source = format!("static int idle[7];\n{}", solution("2048", "", (search, &pruned)));
    let condition = "only when the answer needs two moves in a row without a merge";
    assert_eq!(judge("2048", &source)["condition"], condition);
}

#[test]
fn no_condition_is_given_if_nearly_all_inputs_fail_or_no_fact_tells_which() {
    if !have(&["gcc"]) {
        return;
    }
    for code in ["time += n == 2 ? 0 : n;", "time += (time * 7 + n * 3 + turns) % 5 == 0;"] {
        let result = judge("snake", &snake("", code));
        assert_eq!([&result["diagnosis"], &result["condition"]], [&Value::Null; 2], "{code}");
    }
}

#[test]
fn a_mistake_is_named_with_its_parameter() {
    if !have(&["gcc"]) {
        return;
    }
    for (moves, name, words) in [
        (1, "too-few-moves", "after one move"),
        (3, "too-few-moves", "after three moves"),
        (8, "too-many-moves", "two or more moves too deep"),
    ] {
        let source = format!("#define MOVES {moves}\n{}", solution("2048", "", ("", "")));
        let diagnosis = judge("2048", &source)["diagnosis"].take();
        assert_eq!(diagnosis["mistake"], name);
        assert!(diagnosis["message"].as_str().unwrap().contains(words), "{diagnosis}");
    }
    let result = judge("snake", &snake("", "if (time >= n * n) time = n * n - 1;"));
    assert!(result["diagnosis"]["message"].as_str().unwrap().contains("N x N - 1 seconds"));
}

#[test]
fn every_student_has_a_row_in_every_report() {
    if !have(&["gcc"]) {
        return;
    }
    let prints_markup = snake("turns-late", r#"puts("<script>alert(1)</script>");"#);
    let folder = Folder::with(&[
        ("class/김민수/main.c", &prints_markup),
        ("class/b/main.c", &snake("", "time += n >= 7;")),
        ("class/c/Main.kt", ""),
        ("class/c/old.c", &snake("", "")),
        ("class/d/answer.pdf", ""),
        ("class/e.zip", ""),
        ("class/README.md", ""),
    ]);
    let reports = ["--report", "html=class.html", "--report", "csv=class.csv"];
    let args =
        [&["judge", "3190", "class", "--seed", "1", "--cases", "100"], &reports[..]].concat();
    (folder.scn(&args).exits(2))
        .says("class/c/Main.kt not-judged")
        .says("class/README.md is left out")
        .says("Its answer is wrong only when N is at least 7.")
        .says("0 passed, 2 failed, 3 not judged");

    let csv = folder.read("class.csv");
    let mut table = csv::Reader::from_reader(csv.strip_prefix('\u{feff}').unwrap().as_bytes());
    let rows: Vec<std::collections::HashMap<String, String>> =
        table.deserialize().map(Result::unwrap).collect();
    let column = |name: &str| rows.iter().map(|row| row[name].as_str()).collect::<Vec<_>>();
    let students = ["b/main.c", "c/Main.kt", "d", "e.zip", "김민수/main.c"];
    assert_eq!(column("subject"), students.map(|it| format!("class/{it}")));
    assert_eq!(column("condition")[0], "only when N is at least 7");
    assert_eq!([column("obstacles")[4], column("mistake")[4]], ["extra-output", "turns-late"]);

    let page = folder.read("class.html");
    for address in ["class/c/Main.kt", "class/%EA%B9%80%EB%AF%BC%EC%88%98/main.c"] {
        assert!(page.contains(&format!("href=\"#{address}\"")));
        assert_eq!(page.matches(&format!("id=\"{address}\"")).count(), 1);
    }
    assert!(page.contains("&lt;script&gt;alert(1)") && !page.contains("<script>alert"));
    assert!(page.contains("Each turn is made one second late"));
    assert!(page.contains("<td>no source file was found there</td>"));
    assert!(!page.contains("H is its head"));
    if have(&["chromium"]) {
        let mut browser = folder.command("chromium");
        // Its sandbox does not start as root.
        browser.args(["--headless", "--no-sandbox", "--disable-background-networking"]);
        let shown = browser.args(["--user-data-dir=profile", "--dump-dom", "class.html"]).output();
        let shown = String::from_utf8(shown.unwrap().stdout).unwrap();
        assert!(shown.contains("<svg role=\"img\"") && !shown.contains("<pre data-still"));
    }
}

#[test]
fn a_report_replaces_no_solution() {
    let folder = Folder::with(&[("main.py", "print(1)")]);
    let judge = |report| folder.scn(&["judge", "12100", "main.py", "--report", report]).exits(2);
    judge("html=main.py").says("the report main.py would replace");
    judge("tap=out").says("the kinds are html, csv and json");
    assert_eq!(folder.read("main.py"), "print(1)");
}

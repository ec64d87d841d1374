//! `scn judge`, on real programs. Those in `tests/mistakes/` make any mistake of the catalogue.

use std::fs;

use crate::support::{Folder, have, project};
use serde_json::Value;

/// The C solution to `game`, with this mistake in it.
fn solution(game: &str, mistake: &str) -> String {
    let source = fs::read_to_string(project(&format!("tests/mistakes/{game}.c"))).unwrap();
    format!("#define MISTAKE \"{mistake}\"\n{source}")
}

/// The right solution to Snake, which runs `code` just before it prints `time`.
fn snake_with(code: &str) -> String {
    let source = solution("snake", "").replace("    printf(", &format!("    {code}\n    printf("));
    format!("#include <stdlib.h>\n#include <unistd.h>\n{source}")
}

fn catalogue(game: &str) -> Vec<String> {
    let suite = project("scenarios").join(game).join("traps.scn");
    let report =
        Folder::new().scn(&["mutants", suite.to_str().unwrap(), "--format", "json"]).json();
    let mistakes = report["mistakes"].as_array().unwrap().iter();
    mistakes.map(|entry| entry["mistake"].as_str().unwrap().to_owned()).collect()
}

fn judge(folder: &Folder, args: &[&str], status: i32) -> Vec<Value> {
    let output = folder.scn(&[&["judge", "--format", "json"], args].concat()).exits(status);
    output.json()["results"].as_array().unwrap().clone()
}

/// Set `SEEDS` to try more seeds than one.
fn names_every_mistake(game: &str) {
    if !have(&["gcc"]) {
        return;
    }
    let (folder, mistakes) = (Folder::new(), catalogue(game));
    assert!(mistakes.len() >= 12);
    let mut programs = Vec::new();
    for mistake in &mistakes {
        folder.write("main.c", solution(game, mistake));
        let program = format!("./{mistake}{}", std::env::consts::EXE_SUFFIX);
        let compiler = folder.command("gcc").args(["-O1", "main.c", "-o", &program]).status();
        assert!(compiler.unwrap().success());
        programs.push(program);
    }
    let seeds = std::env::var("SEEDS").map_or(1, |seeds| seeds.parse().unwrap());
    for seed in (1..=seeds).map(|seed: u32| seed.to_string()) {
        let mut args = vec![game, "--seed", &seed];
        args.extend(programs.iter().map(String::as_str));
        let results = judge(&folder, &args, 1);
        let named = results.iter().map(|result| result["diagnosis"]["mistake"].as_str());
        let missed = mistakes.iter().zip(named).filter(|(made, named)| Some(&made[..]) != *named);
        assert_eq!(missed.collect::<Vec<_>>(), [], "seed {seed}");
        for result in &results {
            let input = result["counterexample"]["input"].as_str().unwrap();
            let side: u32 = input.lines().next().unwrap().parse().unwrap();
            assert!(side <= 5 && input.lines().count() <= 16, "seed {seed}: {result}");
        }
    }
    folder.scn(&["run", "scn-failures"]).exits(0).says(&format!("{} passed", mistakes.len()));
}

#[test]
fn every_mistake_in_2048_is_found_and_named() {
    names_every_mistake("2048");
}

#[test]
fn every_mistake_in_snake_is_found_and_named() {
    names_every_mistake("snake");
}

#[test]
fn a_right_solution_passes_and_is_told_that_this_is_no_proof() {
    for game in ["2048", "snake"].into_iter().filter(|_| have(&["gcc"])) {
        let folder = Folder::with(&[("main.c", &solution(game, ""))]);
        let output = folder.scn(&["judge", game, "main.c"]).exits(0);
        output.says("PASSED main.c (300 cases, seed").says("no proof");
        assert!(!folder.path("scn-failures").exists());
    }
}

#[test]
fn a_student_sees_the_input_both_answers_a_replay_and_a_file_that_reproduces_it() {
    if !have(&["gcc"]) {
        return;
    }
    let folder = Folder::with(&[("main.c", &solution("snake", "tail-moves-first"))]);
    // No snake shorter than four cells can reach its tail, and four cells fill a 2 x 2 board.
    (folder.scn(&["judge", "snake", "main.c", "--seed", "7"]).exits(1))
        .says("WRONG ANSWER main.c (case 1, seed 7)")
        .says("input 2 3 1 2 2 2 2 1 3 1 D 2 D 3 D right answer 4 it printed 5")
        .says("In second 4 the snake goes up from (2,1) into its tail")
        .says("second 3")
        .says("The head may enter the cell that the tail is about to leave")
        .says("scn run scn-failures/main.scn --program main.c");
    folder.scn(&["run", "scn-failures/main.scn"]).exits(0);
    folder.scn(&["run", "scn-failures/main.scn", "--program", "main.c"]).exits(1);
}

#[test]
fn a_mistake_that_is_not_in_the_catalogue_is_shrunk_and_not_named() {
    if !have(&["gcc"]) {
        return;
    }
    let two_at_once = solution("snake", "tail-moves-first").replace("MAKES(\"apple-stays\")", "1");
    let folder = Folder::with(&[
        ("long.c", &snake_with("time += n >= 7;")),
        ("two.c", &two_at_once),
        // It is one second long on every trap, but not on other boards.
        ("nearly.c", &snake_with("time += n % 3 != 0 || time < 5;")),
    ]);
    let results = judge(&folder, &["snake", "long.c", "two.c", "nearly.c", "--seed", "1"], 1);
    for result in &results {
        assert_eq!(result["verdict"], "wrong-answer");
        assert_eq!(result["diagnosis"], Value::Null, "{result}");
    }
    let input = results[0]["counterexample"]["input"].as_str().unwrap();
    assert!(input.starts_with("7\n0\n1\n1 "), "{input}");
}

#[test]
fn the_bounds_are_reached_and_shrinking_stays_within_them() {
    if !have(&["gcc"]) {
        return;
    }
    let narrow = solution("2048", "").replace("\\n\", answer)", "\\n\", (short)answer)");
    let folder = Folder::with(&[
        ("short.c", &narrow),
        ("late.c", &snake_with("if (when[turns - 1] == 10000) abort();")),
        ("turns.c", &snake_with("if (turns == 100) return 3;")),
    ]);
    let results = judge(&folder, &["2048", "short.c", "--seed", "1"], 1);
    assert_eq!(results[0]["counterexample"]["expected"], "32768");
    let results = judge(&folder, &["snake", "late.c", "turns.c", "--seed", "1"], 1);
    assert!(results.iter().all(|result| result["verdict"] == "runtime-error"));
    let input = results[0]["counterexample"]["input"].as_str().unwrap();
    assert!(input.starts_with("2\n0\n1\n10000 "), "{input}");
    // `export` skips what the judge would never give.
    folder.scn(&["export", "scn-failures", "--out", "cases"]).exits(0);
    assert_eq!(fs::read_dir(folder.path("cases")).unwrap().count(), 6);
}

#[test]
fn a_seed_gives_the_same_result_at_any_number_of_jobs() {
    if !have(&["gcc"]) {
        return;
    }
    let folder = Folder::with(&[("main.c", &snake_with("time += time - tail > 9;"))]);
    let with = |seed, jobs| judge(&folder, &["snake", "main.c", "--seed", seed, "-j", jobs], 1);
    let first = with("5", "1");
    assert_eq!(first, with("5", "7"));
    assert_ne!(first, with("6", "1"));
}

#[test]
fn two_answers_to_one_input_are_reported_as_such() {
    if !have(&["gcc"]) {
        return;
    }
    let folder = Folder::with(&[("main.c", &snake_with("time = getpid();"))]);
    let output = folder.scn(&["judge", "snake", "main.c"]).exits(1);
    output.says("UNSTABLE").says("two runs on the same input differ").never_says("likely mistake");
}

#[test]
fn a_time_limit_counts_only_if_a_run_alone_confirms_it() {
    if !have(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    let mark = folder.path("was-slow");
    let slow_once = format!("if (access({mark:?}, 0)) {{ fopen({mark:?}, \"w\"); for (;;) {{}} }}");
    folder.write("main.c", snake_with(&slow_once));
    let args = ["snake", "main.c", "--cases", "9", "--time-limit", "0.2", "--no-sandbox"];
    let results = judge(&folder, &args, 0);
    assert!(mark.exists());
    assert_eq!(results[0]["cases"], 9);
}

#[test]
fn another_depth_is_judged_by_its_own_answers() {
    if !have(&["gcc"]) {
        return;
    }
    let folder = Folder::with(&[
        ("three.c", &format!("#define MOVES 3\n{}", solution("2048", ""))),
        ("four.c", &format!("#define MOVES 4\n{}", solution("2048", ""))),
    ]);
    let args = ["2048", "three.c", "four.c", "--depth", "3", "--cases", "60", "--seed", "1"];
    let results = judge(&folder, &args, 1);
    assert_eq!(results[0]["verdict"], "passed");
    assert_eq!(results[1]["diagnosis"]["mistake"], "one-move-too-many");
    assert!(folder.read("scn-failures/four.scn").contains("expect best(3) =="));
    folder.scn(&["run", "scn-failures"]).exits(0);
}

#[test]
fn a_class_gets_one_table_whatever_its_programs_do() {
    if !have(&["gcc"]) {
        return;
    }
    let folder = Folder::with(&[
        ("class/a/main.c", &solution("snake", "turns-late")),
        ("class/a/.gitignore", "*.c"),
        ("class/a/notes.txt", "no program"),
        ("class/b/main.c", &solution("snake", "apple-stays")),
        ("class/b-main.c", &solution("snake", "turns-late")),
        ("class/broken.c", "int main( {"),
        ("class/flood.c", &snake_with("for (;;) puts(\"debug\");")),
        ("class/hangs.c", &snake_with("for (;;) {}")),
        ("class/right.c", &solution("snake", "")),
    ]);
    let args = ["judge", "snake", "class", "--cases", "30", "--seed", "1", "--time-limit", "0.2"];
    (folder.scn(&args).exits(1))
        .says("class/a/main.c wrong-answer 1 turns-late scn-failures/class-a-main.scn")
        .says("apple-stays scn-failures/class-b-main.scn")
        .says("class/b-main.c wrong-answer 1 turns-late scn-failures/class-b-main-2.scn")
        .says("class/broken.c compile-error 0 - -")
        .says("class/flood.c output-limit 1")
        .says("class/hangs.c time-limit 1 - scn-failures/class-hangs.scn")
        .says("class/right.c passed 30 - -")
        .says("turns-late (2 programs)")
        .says("no proof")
        .says("1 passed, 6 failed (seed 1)");
    assert!(folder.read("scn-failures/class-b-main.scn").contains("apple-stays"));
}

#[test]
#[cfg(unix)]
fn what_a_folder_holds_besides_sources_is_not_judged() {
    if !have(&["gcc", "mkfifo"]) {
        return;
    }
    let right = solution("snake", "");
    let folder = Folder::with(&[("c/1/main.c", &right), ("c/2/main.txt", ""), ("c/3.kt", "")]);
    assert!(folder.command("mkfifo").arg("c/pipe.c").status().unwrap().success());
    let output = folder.scn(&["judge", "snake", "c", "--cases", "2"]).exits(2);
    let output = output.says("c/2 not-judged").says("c/3.kt not-judged");
    output.says("c/pipe.c not-judged").says("c/1/main.c passed");
}

#[test]
#[cfg(unix)]
fn a_program_that_can_no_longer_be_started_keeps_its_verdict_and_gets_a_warning() {
    let judge = |body: &str| {
        let folder = Folder::new();
        folder.write_script("solve", body);
        folder
            .scn(&["judge", "snake", "./solve", "--seed", "1", "--jobs", "1", "--no-sandbox"])
            .exits(1)
    };
    judge("echo 0").says("WRONG ANSWER").never_says("cut short");
    (judge("echo 0; chmod -x \"$0\"").says("WRONG ANSWER"))
        .says("warning: ./solve: the search was cut short after a case had failed")
        .says("can't be started: permission denied");
}

#[test]
fn only_a_file_that_it_saved_itself_is_replaced() {
    if !have(&["gcc"]) {
        return;
    }
    let wrong = solution("snake", "turns-late");
    let folder = Folder::with(&[("keep.c", &wrong), ("keep.scn", "# mine")]);
    for _ in 0..2 {
        let args = ["judge", "snake", "keep.c", "--out", ".", "--time-limit", "2.5"];
        folder.scn(&args).exits(1).says("./keep.2.scn --program keep.c --time-limit 2.5");
    }
    assert_eq!(folder.read("keep.scn"), "# mine");
}

#[test]
fn no_cell_of_the_csv_is_a_formula() {
    if !have(&["gcc"]) {
        return;
    }
    let prints = |text: &str| format!("#include <stdio.h>\nint main(void) {{ puts({text:?}); }}");
    let folder = Folder::with(&[
        ("=1+1.c", &prints("=HYPERLINK(\"x\",\"y\")")),
        ("@b.c", &prints(" \t+1;-2\n@3")),
    ]);
    let output = folder.scn(&["judge", "snake", ".", "--format", "csv", "--seed", "1"]).exits(1);
    let mut table = csv::Reader::from_reader(output.stdout.as_bytes());
    assert_eq!(&table.headers().unwrap()[7], "actual");
    let rows: Vec<_> = table.records().map(Result::unwrap).collect();
    assert_eq!([&rows[0][0], &rows[0][7]], ["'=1+1.c", "'=HYPERLINK(\"x\",\"y\")"]);
    assert_eq!([&rows[1][0], &rows[1][7]], ["'@b.c", "'  +1;'-2\n'@3"]);
}

#[test]
fn what_can_not_be_judged_or_saved_is_status_2() {
    if !have(&["gcc"]) {
        return;
    }
    let wrong = solution("snake", "turns-late");
    let folder = Folder::with(&[("main.c", &wrong), ("empty/notes.txt", ""), ("taken", "")]);
    let output = folder.scn(&["judge", "snake", "gone.py", "main.c", "--format", "json"]).exits(2);
    assert_eq!(output.json()["errors"][0]["subject"], "gone.py");
    assert_eq!(output.json()["results"][0]["verdict"], "wrong-answer");
    let judge = |args: &[&str]| folder.scn(&[&["judge", "snake"], args].concat()).exits(2);
    judge(&["main.c", "--out", "taken"]).says("can't be written").says("WRONG ANSWER");
    judge(&["empty"]).says("holds no source file");
    judge(&["main.c", "--depth", "3"]).says("for 2048 only");
    judge(&["main.c", "--cases", "0"]).says("--cases");
}

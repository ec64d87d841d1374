//! `scn import` and `scn export`.

use crate::support::{Folder, Output};

/// The judge's samples, whose answers are 16 and 9.
const BOARD: &str = "3\n2 2 2\n4 4 4\n8 8 8\n";
const SNAKE: &str = "6\n3\n3 4\n2 5\n5 3\n3\n3 D\n15 L\n17 D\n";
/// No apples: the snake turns up at time 1, and leaves the board at 2.
const SHORT: &str = "2\n0\n1\n1 L\n";

fn paste(game: &str, text: impl AsRef<[u8]>) -> Output {
    Folder::new().scn_with_input(&["import", game, "-"], text)
}

/// Each scenario as `INPUT = ANSWER`, with single spaces.
fn cases(output: &Output) -> Vec<String> {
    let case = |scenario: &str| {
        let (input, rest) = scenario.split_once('}').unwrap();
        summary(input, rest.split_whitespace().nth(3).unwrap())
    };
    output.stdout.split("input {").skip(1).map(case).collect()
}

fn summary(input: &str, answer: &str) -> String {
    format!("{} = {answer}", input.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn names(output: &Output) -> Vec<&str> {
    output
        .stdout
        .lines()
        .filter_map(|line| line.strip_prefix("scenario \"")?.strip_suffix("\" {"))
        .collect()
}

#[test]
fn pasted_cases_are_read_with_any_usual_label() {
    for (before, after) in [
        ("", "#\n"),
        ("", "\n#\n\n"),
        ("", "=> #\n"),
        ("", "-> #\n---\n"),
        ("", "→#\n"),
        ("", "answer: #\n"),
        ("", "ANS = # (mine gives 7)\n"),
        ("", "답 : #\n"),
        ("", "정답은 #입니다\n"),
        ("", "출력: 7\n정답: #\n"),
        ("", "wrong answer: 7, correct answer: #\n"),
        ("", "// answer #\n"),
        ("", "**답：#**\n"),
        ("2048 번째 반례입니다\n1.\n", "답\n#\n"),
        ("Case 1:\n```\n", "```\nExpected output:\n```\n#\n```\n"),
        ("예제 입력 1 복사\n", "예제 출력 1 복사\n#\n"),
        ("Input 2:\n", "Output 2: #\n"),
        ("입력: ", "출력: #\n"),
    ] {
        let boards = [(BOARD, "16"), ("1\n4\n", "4"), ("2\n2 0\n0 0\n", "2"), (BOARD, "16")];
        let snakes = [(SNAKE, "9"), (SHORT, "2"), (SHORT, "2"), (SNAKE, "9")];
        for (game, inputs) in [("2048", boards), ("snake", snakes)] {
            let case = |(input, answer)| format!("{before}{input}{}", after.replace('#', answer));
            let text = inputs.map(case).concat();
            let output = paste(game, &text).exits(0).never_says("warning");
            assert_eq!(
                cases(&output),
                inputs.map(|(input, answer)| summary(input, answer)),
                "{text}"
            );
        }
    }
}

#[test]
fn the_way_that_a_text_was_saved_makes_no_difference() {
    let text = format!("{BOARD}답 : 16\n{BOARD}16\n{BOARD}");
    let clean = paste("2048", &text).exits(0);
    assert_eq!(cases(&clean), ["16", "16", "_"].map(|answer| summary(BOARD, answer)));
    for saved in [
        text.replace('\n', " \r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.replace('\n', "\n\n").into_bytes(),
        text.replace('\n', "\n> ").into_bytes(),
        text.replace(' ', "\u{a0}").into_bytes(),
        text.replace(' ', "\t").into_bytes(),
        text.replace("2 2 2", "2, 2, 2 // the top row").into_bytes(),
        text.replace("\n답", " 답").into_bytes(),
        text.replace("\n16", " => 16").into_bytes(),
        format!("\u{feff}{}\x1a", text.trim_end()).into_bytes(),
    ] {
        assert_eq!(paste("2048", &saved).exits(0).stdout, clean.stdout, "{}", saved.escape_ascii());
    }
    // One syllable is too little to guess an encoding from.
    let legacy = encoding_rs::EUC_KR.encode(&text).0;
    paste("2048", &legacy).says("--encoding");
    let named = Folder::new().scn_with_input(&["import", "2048", "-", "--encoding=cp949"], legacy);
    assert_eq!(named.exits(0).stdout, clean.stdout);
}

#[test]
fn a_size_is_never_taken_for_the_answer_before_it() {
    let boards = [BOARD, "2\n2 2\n2 2\n", "1\n2\n", "1\n2\n", "2\n2 2\n2 2\n"];
    for (game, inputs) in [("2048", boards), ("snake", [SNAKE, SHORT, SHORT, SNAKE, SNAKE])] {
        let output = paste(game, inputs.concat()).exits(0);
        assert_eq!(cases(&output), inputs.map(|input| summary(input, "_")));
    }
}

#[test]
fn a_case_may_stand_on_one_line() {
    for (game, input, answer) in [("2048", BOARD, "16"), ("snake", SNAKE, "9")] {
        let line = input.replace('\n', " ");
        let output = paste(game, format!("{line}\n{answer}\n{line}=> {answer}\n{line}\n{line}"));
        assert_eq!(
            cases(&output.exits(0)),
            [answer, answer, "_", "_"].map(|it| summary(input, it))
        );
    }
}

#[test]
fn a_lone_case_may_have_any_layout() {
    for text in [BOARD.replace(' ', "\n"), BOARD.replacen('\n', " ", 2), BOARD.replace('\n', "/")] {
        assert_eq!(cases(&paste("2048", text).exits(0)), [summary(BOARD, "_")]);
    }
    assert_eq!(cases(&paste("2048", format!("{BOARD}# answer: 16"))), [summary(BOARD, "16")]);
    assert_eq!(cases(&paste("snake", "5\n0\n0\n5\n3\n0\n0")), ["5 0 0 = 5", "3 0 0 = _"]);
}

#[test]
fn an_illegal_case_is_named_and_the_rest_imported() {
    for (game, good, answer, bad, why) in [
        ("2048", BOARD, "16", "2\n1 2\n2 2\n", "`1` is not a tile"),
        ("2048", BOARD, "16", "2\n2 2\n2 10\n", "`10` is not a tile"),
        ("2048", BOARD, "16", "2\n2 2\n2 two\n", "ends after"),
        ("2048", BOARD, "16", "2\n2 2\n2\n", "ends after 3"),
        ("2048", BOARD, "16", "2\n2 2\n2 2\n2 2\n", "goes on"),
        ("snake", SNAKE, "9", "4\n0\n2\n3 D\n3 L\n", "must rise"),
        ("snake", SNAKE, "9", "4\n1\n5 1\n1\n3 D\n", "from 1 to 4"),
        ("snake", SNAKE, "9", "4\n0\n1\n3 X\n", "`X` is not a turn"),
        ("snake", SNAKE, "9", "4\n0\n2\n3 D\n", "ends before"),
    ] {
        for label in ["", "답: "] {
            let output = paste(game, format!("{good}{bad}{label}4\n{good}{label}{answer}\n"));
            let output = output.exits(2).says("\"case 2\" is left out").says(why).says("<stdin>:");
            assert_eq!(cases(&output), [summary(good, "_"), summary(good, answer)], "{bad}");
            assert_eq!(names(&output), ["case 1", "case 3"]);
        }
    }
    paste("2048", "hello").exits(2).says("holds no 2048 input");
    paste("2048", format!("{BOARD}answer: 99999999999999999999")).exits(2).says("whole number");
}

#[test]
fn a_doubtful_case_is_kept_with_a_warning() {
    let output = paste("2048", format!("{BOARD}32")).exits(0).says("by the rules it is 16");
    assert_eq!(cases(&output), [summary(BOARD, "32")]);
    paste("2048", "1\n2048").exits(0).says("`--program` will skip it");
    paste("snake", "3\n2\n2 2\n2 2\n1\n1 D").exits(0).says("given twice");
}

#[test]
fn test_files_are_paired_by_name() {
    let pairs = [
        ("2.in", "2.out"),
        ("10.in", "10.ans"),
        ("A.IN", "a.Out"),
        ("b.in.txt", "b.out.txt"),
        ("deep/input/input1.txt", "deep/output/output1.txt"),
        ("input.txt", "output.txt"),
        ("input3.txt", "output3.txt"),
        ("예제 1.in", "예제 1.out"),
    ];
    let folder = Folder::with(&[("t/input.py", "print()"), ("t/10.out", "0"), ("t/lost.out", "1")]);
    for (input, answer) in pairs {
        folder.write(&format!("t/{input}"), SNAKE);
        folder.write(&format!("t/{answer}"), "9 \r\n\r\n");
    }
    let output = folder.scn(&["import", "snake", "t"]).exits(0).says("lost.out: no input");
    assert_eq!(names(&output), pairs.map(|(input, _)| input.rsplit_once('.').unwrap().0));
    assert_eq!(cases(&output), vec![summary(SNAKE, "9"); pairs.len()]);

    let globbed = folder.scn(&["import", "snake", "t/2.in", "t/2.out", "t/2.in"]).exits(0);
    assert_eq!((cases(&globbed), globbed.stderr.as_str()), (vec![summary(SNAKE, "9")], ""));
}

#[test]
fn a_missing_answer_is_a_blank_and_a_bad_one_an_error() {
    let folder = Folder::with(&[("a.in", SNAKE), ("sub/a.in", SNAKE), ("sub/a.out", "")]);
    let output = folder.scn(&["import", "snake", "a.in", "sub/a.in"]).exits(0).says("no answer");
    assert_eq!(cases(&output), [summary(SNAKE, "_"), summary(SNAKE, "_")]);
    assert_eq!(names(&output), ["a", "a-2"]);
    for (answer, why) in [("nine", "not `nine`"), ("9\n9", "2 answers for 1 input"), ("-9", "`-9`")]
    {
        folder.write("a.out", answer);
        folder.scn(&["import", "snake", "a.in"]).exits(2).says("a.out").says(why);
    }
    folder.scn(&["import", "snake", "absent.in"]).exits(2).says("can't be read");
    Folder::new().scn(&["import", "snake", "."]).exits(2).says("no test file");
}

#[test]
fn exported_files_import_to_scenarios_that_pass_and_export_the_same() {
    let folder = Folder::new();
    folder.copy("scenarios");
    for game in ["2048", "snake"] {
        folder.scn(&["export", "scenarios", "--game", game, "--out", game]).exits(0);
        folder.write("back.scn", folder.scn(&["import", game, game]).exits(0).stdout);
        folder.scn(&["run", "back.scn"]).exits(0).says("0 failed, 0 skipped");
        folder.scn(&["fmt", "--check", "back.scn"]).exits(0);
        folder.scn(&["export", "back.scn", "--out", "again"]).exits(0).says(", 0 skipped");
        let files: Vec<_> = std::fs::read_dir(folder.path(game)).unwrap().flatten().collect();
        assert!(files.len() > 50);
        for name in files.iter().map(|file| file.file_name().into_string().unwrap()) {
            assert_eq!(
                folder.read(&format!("{game}/{name}")),
                folder.read(&format!("again/{name}"))
            );
        }
    }
}

#[test]
fn exported_names_are_safe_and_distinct() {
    let long = "가".repeat(200);
    let titles = ["../../up", "Up", "up-2", "CON", "?", "뱀 1", &long];
    let scenario =
        |title| format!("scenario \"{title}\" {{\nboard {{ 2 }}\nexpect answer > 0\n}}\n");
    let folder =
        Folder::with(&[("a.scn", &format!("game 2048\n{}", titles.map(scenario).concat()))]);
    folder.scn(&["export", "--out", "out"]).exits(0).says("7 cases written");
    for stem in ["up", "up-2", "up-2-2", "con-case", "case", "뱀-1", &"가".repeat(33)] {
        assert_eq!(folder.read(&format!("out/{stem}.in")), "1\n2\n");
        assert_eq!(folder.read(&format!("out/{stem}.out")), "2\n");
    }
}

#[test]
fn export_keeps_a_stated_answer_and_says_what_it_skips() {
    let text = "game 2048
        scenario \"odd\" {\nboard { 2 }\nexpect answer == 4\n}
        scenario \"known\" {\nxfail \"a\"\nboard { 2 }\nexpect answer == 4\n}
        scenario \"wide\" {\nboard { 2 2 }\nexpect answer == 4\n}";
    let folder = Folder::with(&[("a.scn", text), ("file", "")]);
    folder.scn(&["export", "--out", "t"]).exits(0).says("by the rules it is 2").says("square");
    assert_eq!([folder.read("t/odd.out"), folder.read("t/known.out")], ["4\n", "2\n"]);
    folder.scn(&["export", "--out", "t", "-k", "wide"]).exits(2).says("nothing to export");
    folder.scn(&["export", "--out", "file"]).exits(2).says("can't be written");
}

#[test]
fn cases_are_read_in_any_style_of_comment() {
    let expected = [summary(SNAKE, "9"), summary(SHORT, "2")];
    for mark in ["//", "#", "##", "--", ";;", "%", " *", "'", "///", "//!", "REM"] {
        for answer in ["answer: 9", "9"] {
            let lines = SNAKE.lines().chain([answer]).map(|line| format!("{mark} {line}\r\n"));
            let output = paste("snake", format!("{}\r\n{SHORT}=> 2\n", lines.collect::<String>()));
            assert_eq!((cases(&output), &*output.stderr), (expected.to_vec(), ""), "{mark}");
        }
    }
    for (open, close) in [("/*", "*/"), ("\"\"\"", "\"\"\""), ("<!--", "-->"), ("(*", "*)")] {
        let output =
            paste("snake", format!("{open} {SNAKE}9 {close}\n{open}\n{SHORT}2\n{close}\n"));
        assert_eq!((cases(&output), &*output.stderr), (expected.to_vec(), ""), "{open}");
    }
}

#[test]
fn a_numbered_title_is_no_row() {
    let output = paste("2048", format!("# 1\n{BOARD}16\n# 2\n{BOARD}16\n"));
    assert_eq!(cases(&output), [summary(BOARD, "16"), summary(BOARD, "16")]);
}

#[test]
fn a_block_or_a_file_that_is_passed_over_is_named() {
    let output = paste("2048", format!("{BOARD}16\nand this one\n@@ 2\n@@ 4 4\n@@ 0 0\n")).exits(0);
    assert_eq!(cases(&output), [summary(BOARD, "16")]);
    output.says("these lines are passed over").says("<stdin>:7");

    let folder = Folder::with(&[("cases/1.in", SNAKE), ("cases/testcase_7.txt", SHORT)]);
    let output = folder.scn(&["import", "3190", "cases"]).exits(0);
    assert_eq!(names(&output), ["1"]);
    output.says("testcase_7.txt: passed over");
}

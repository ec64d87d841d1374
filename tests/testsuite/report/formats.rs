//! Each report, read by a reader that we did not write.

use crate::support::{Folder, SCN, have, project, run, skip};
use serde_json::{Value, json};

const AWKWARD: &str = "a <b> & \\\"c\\\" # TODO ]]> ``` 100%, @x ##[error]y ::stop-commands::z 뱀 \u{1b}[31m\u{ffff}\u{85}";
const AS_SHOWN: &str =
    "a <b> & \"c\" # TODO ]]> ``` 100%, @x ##[error]y ::stop-commands::z 뱀 ␛[31m\u{fffd}\u{fffd}";

fn scenario(name: &str, lines: &str) -> String {
    format!("scenario \"{name}\" {{\n game 2048\n board {{ 2 2 }}\n {lines}\n}}\n")
}

/// One of everything: 2 passed, 1 failed, 1 skipped, 2 errors.
fn mixed_suite() -> Folder {
    let scenarios = [
        scenario("passes", "expect max == 2"),
        scenario(AWKWARD, "move left\n expect board { 2 2 } # ``` ##[warning]w"),
        scenario("skipped", "skip \"not # yet <i>\"\n expect max == 4"),
        scenario("known", "xfail \"soon\"\n expect max == 4"),
        scenario("erring", "expect max / score == 1"),
    ];
    Folder::with(&[
        ("v1.2/a,b.scn", &scenarios.concat()),
        ("z.scn", &scenario("typo", "mvoe left")),
    ])
}

fn read_with(module: &str, folder: &Folder, kind: &str, file: &str) -> Option<Value> {
    if !have(&["python3"]) {
        return None;
    }
    if run(folder.command("python3").args(["-c", &format!("import {module}")]), "").status
        != Some(0)
    {
        skip(&format!("the Python module {module}"));
        return None;
    }
    let mut reader = folder.command("python3");
    reader
        .arg(project("tests/gate/read_report.py"))
        .args([kind, file])
        .arg(project("docs/report.schema.json"));
    Some(run(&mut reader, "").exits(0).json())
}

#[test]
fn junit_tells_the_story() {
    let folder = mixed_suite();
    folder.scn(&["run", "--report", "junit=new/folder/r.xml"]).exits(2);
    let Some(report) = read_with("junitparser", &folder, "junit", "new/folder/r.xml") else {
        return;
    };
    let cases = report["cases"].as_array().unwrap();
    let told: Vec<_> = cases.iter().map(|case| json!(case.as_array().unwrap()[..3])).collect();
    let class = "v1_2.a,b";
    let story = json!([
        [class, "passes", "Passed"],
        [class, AS_SHOWN, "Failure"],
        [class, "skipped", "Skipped"],
        [class, "known", "Passed"],
        [class, "erring", "Error"],
        ["z", "the file", "Error"],
    ]);
    assert_eq!(json!(told), story);
    assert_eq!(report["stated"], json!([6, 1, 2]));
    assert!(cases[1][3].as_str().unwrap().contains("[4][.]"));
    assert!(cases[5][3].as_str().unwrap().contains("did you mean `move`?"));
}

#[test]
fn junit_keeps_cases_apart_whose_names_come_out_the_same() {
    let passing = scenario("x", "expect max == 2");
    let folder = Folder::with(&[("a.b.scn", &passing), ("a_b.scn", &passing)]);
    folder
        .scn(&["run", "--format", "junit"])
        .exits(0)
        .says(r#"classname="a_b" name="x"/>"#)
        .says(r#"classname="a_b" name="x (2)"/>"#);
}

#[test]
fn json_fits_its_schema() {
    let folder = mixed_suite();
    folder.scn(&["run", ".", "missing.scn", "--report", "json=old.json"]).exits(2);
    folder
        .scn(&["run", "--baseline", "old.json", "--max-skipped", "0", "--report", "json=new.json"])
        .exits(2);
    assert!(!folder.read("new.json").contains(['\u{1b}', '\u{85}']));
    for file in ["old.json", "new.json"] {
        let Some(errors) = read_with("jsonschema", &folder, "json", file) else { return };
        assert_eq!(errors, json!([]));
    }
    folder.write("bad.json", folder.read("old.json").replace("\"xfailed\"", "\"fine\""));
    assert_ne!(read_with("jsonschema", &folder, "json", "bad.json"), Some(json!([])));
}

#[test]
fn prove_counts_every_line_and_sees_no_directive_in_a_name() {
    let folder = mixed_suite();
    let printed = folder.scn(&["run", "--format", "tap", "--report", "tap=r.tap"]).exits(2);
    assert_eq!(printed.stdout, folder.read("r.tap"));
    if have(&["prove", "cat"]) {
        let proved = run(folder.command("prove").args(["--exec", "cat", "r.tap"]), "");
        proved
            .exits(1)
            .says("Tests: 6 Failed: 3")
            .says("Failed tests: 2, 5-6")
            .says("less 1 skipped")
            .never_says("Parse errors");
    }
}

#[test]
fn in_markdown_a_users_text_is_only_ever_code() {
    let folder = mixed_suite();
    folder.scn(&["run", "--report", "markdown=r.md"]).exits(2);
    let Some(tokens) = read_with("markdown_it", &folder, "markdown", "r.md") else { return };
    let of_type = |kind: &str| -> Vec<&str> {
        tokens
            .as_array()
            .unwrap()
            .iter()
            .filter(|token| token[0] == kind)
            .map(|token| token[1].as_str().unwrap())
            .collect()
    };
    assert!(of_type("code_inline").contains(&format!("v1.2/a,b.scn::{AS_SHOWN}").as_str()));
    assert!(of_type("code_inline").contains(&"not # yet <i>"));
    assert_eq!(of_type("fence").len(), 3);
    assert!(of_type("text").contains(&"2 passed, 1 failed, 1 skipped, 2 errors"));
    assert!(of_type("html_inline").is_empty() && of_type("html_block").is_empty());
}

#[test]
fn markdown_cuts_itself_short_and_says_so() {
    let failing: String = (0..700)
        .map(|n| scenario(&format!("{n} {}", "x".repeat(2000)), "expect max == 4"))
        .collect();
    let folder = Folder::with(&[("a.scn", &failing)]);
    folder.scn(&["run", "--report", "markdown=r.md"]).exits(1);
    let report = folder.read("r.md");
    assert!(report.len() <= 1 << 20);
    let left_out = 700 - report.matches("### Failed").count();
    assert!(report.ends_with(&format!("with {left_out} more items left out. The log has them.\n")));
}

/// What GitHub's runner would obey, by the two rules in its `ActionCommand.cs`.
fn commands(log: &str) -> Vec<&str> {
    log.lines().filter(|line| line.trim_start().starts_with("::") || line.contains("##[")).collect()
}

#[test]
fn github_annotates_from_the_repository_and_obeys_no_users_text() {
    let folder = mixed_suite();
    folder.write(".git/HEAD", "");
    let mut in_subfolder = folder.command(SCN);
    let output = run(
        in_subfolder
            .current_dir(folder.path("v1.2"))
            .args(["run", "--format", "github", "-v", "-k", "TODO"]),
        "",
    )
    .exits(1);
    let [annotation] = commands(&output.stdout)[..] else { panic!("{}", output.stdout) };
    let (properties, message) =
        annotation.strip_prefix("::error ").unwrap().split_once("::").unwrap();
    let properties: Vec<_> = properties.split(',').collect();
    assert_eq!(properties[..2], ["file=v1.2/a%2Cb.scn", "line=10"]);
    assert!(
        properties.len() == 3
            && properties[2].starts_with("title=a%2Cb.scn%3A%3Aa <b>")
            && properties[2].contains("100%25%2C")
    );
    assert!(
        message.starts_with("2 cells differ")
            && message.contains("%0A")
            && message.contains("[4][.]")
    );
}

#[test]
fn github_logs_the_failures_that_it_cant_annotate() {
    let failing: String =
        (1..=12).map(|n| scenario(&format!("number {n}"), "expect max == 4")).collect();
    let output = Folder::with(&[("a.scn", &failing)]).scn(&["run", "--format", "github"]).exits(1);
    assert_eq!(output.stdout.matches("::error ").count(), 10);
    output.says("10 of 12 failures are annotated").says("FAIL a.scn::number 12");
}

#[test]
fn a_report_that_cant_be_written_is_trouble_but_the_others_are_written() {
    let folder = Folder::with(&[("a.scn", &scenario("x", "expect max == 2")), ("taken/file", "")]);
    folder
        .scn(&["run", "--report", "junit=taken", "--report", "tap=r.tap"])
        .exits(2)
        .says("the report taken can't be written");
    assert!(folder.read("r.tap").contains("ok 1"));
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 3, "a temporary file was left");
}

#[test]
fn a_report_never_replaces_a_scenario_file_or_another_report() {
    let folder = Folder::with(&[("a.scn", &scenario("x", "expect max == 2"))]);
    folder
        .scn(&["run", "--report", "json=a.scn"])
        .exits(2)
        .says("can't take the place of a .scn file");
    folder.scn(&["run", "--report", "json=scn.toml"]).exits(2).says("or of the settings");
    for reader in ["--baseline", "--program"] {
        folder
            .scn(&["run", reader, "r", "--report", "tap=r"])
            .exits(2)
            .says("a file that the run reads");
    }
    folder.scn(&["run", "--report", "json=r", "--report", "tap=./r"]).exits(2).says("two reports");
    folder.scn(&["run", "--report", "xml=r"]).exits(2).says("the kinds are");
}

#[cfg(unix)]
#[test]
fn a_report_to_standard_output_is_added_to_the_log_behind_it() {
    let folder =
        Folder::with(&[("a.scn", &scenario("x", "expect max == 2")), ("log", "earlier\n")]);
    let script = ["-c", "\"$0\" run -q --report tap=/dev/stdout >> log", SCN];
    run(folder.command("sh").args(script), "").exits(0);
    assert!(folder.read("log").starts_with("earlier\n1 passed, 0 failed, 0 skipped\nTAP version"));
}

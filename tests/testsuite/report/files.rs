//! A report or an export destroys nothing, and no run leaves an earlier green report standing.
#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::os::unix::fs::symlink;
use std::process::Stdio;

use crate::support::{Folder, SCN, run};

const READS_INPUTS: &str = "game 2048
scenario \"big\" {\ninput \"small.in\"\nexpect answer == 4\n}
scenario \"other\" {\ninput \"big.in\"\nexpect answer == 8\n}\n";
const FILES: [(&str, &str); 6] = [
    ("a.scn", READS_INPUTS),
    ("small.in", "1\n4\n"),
    ("big.in", "1\n8\n"),
    ("mine.toml", ""),
    ("e.sh", "exit"),
    (".old/b.scn", "# not in the run"),
];
const REPORTS: [&str; 5] =
    ["json=r.json", "junit=r.xml", "tap=r.tap", "markdown=r.md", "html=r.html"];

#[track_caller]
fn assert_untouched(folder: &Folder) {
    FILES.iter().for_each(|(name, text)| assert_eq!(folder.read(name), *text, "{name}"));
}

#[test]
fn a_report_replaces_nothing_that_matters() {
    let folder = Folder::with(&FILES);
    let links = [("a.scn", "1.xml"), ("big.in", "2.xml"), (".old/b.scn", "3.xml"), (".", "here")];
    links.iter().for_each(|(target, name)| symlink(target, folder.path(name)).unwrap());
    for path in ["big.in", "here/new/../big.in", "1.xml", "2.xml", "3.xml", "mine.toml", "e.sh"] {
        let report = format!("junit={path}");
        let args = ["run", "--config", "mine.toml", "--engine", "sh e.sh", "--report", &report];
        folder.scn(&args).exits(2).says("would replace");
        for refusal in [["--shard", "5/4"], ["--profile", "none"]] {
            folder.scn(&[&args[..], &refusal].concat()).exits(2);
            assert_untouched(&folder);
        }
    }
}

#[test]
fn two_reports_cannot_meet_through_a_link() {
    let folder = Folder::with(&FILES);
    symlink("out/r", folder.path("link")).unwrap();
    symlink("out", folder.path("folder")).unwrap();
    for second in ["tap=link", "tap=folder/r"] {
        folder
            .scn(&["run", "--report", "json=out/r", "--report", second])
            .exits(2)
            .says("two reports");
        _ = std::fs::remove_dir_all(folder.path("out"));
    }
}

#[test]
fn an_export_replaces_nothing_that_matters() {
    let folder = Folder::with(&FILES);
    folder.scn(&["export", "--out", "."]).exits(2).says("big.in would replace");
    folder.write("cases/big.in", "earlier");
    symlink("../a.scn", folder.path("cases/other.out")).unwrap();
    folder.scn(&["export", "--out", "cases"]).exits(2).says("nothing was exported");
    assert_eq!(folder.read("cases/big.in"), "earlier");
    assert_untouched(&folder);
}

fn green(folder: &Folder) -> [bool; 5] {
    let signs = [
        ("r.json", "\"success\": true"),
        ("r.xml", "failures=\"0\" errors=\"0\""),
        ("r.tap", "\nok 1"),
        ("r.md", "✅"),
        ("r.html", "This run passed"),
    ];
    signs.map(|(name, sign)| folder.read(name).contains(sign))
}

#[test]
fn a_refused_run_leaves_no_green_report() {
    let folder = Folder::with(&FILES);
    let typed = REPORTS.map(|report| format!("--report={report}"));
    let typed: Vec<_> = typed.iter().map(String::as_str).collect();
    let listed = format!("report = {REPORTS:?}\n");
    let in_profile = format!("[profile.ci]\n{listed}");
    for (settings, args) in [
        ("", [&["--bogus"], &typed[..]].concat()),
        ("", [&typed[..], &["--engine=e", "--program=p"]].concat()),
        ("", [&typed[..], &["--baseline=none.json"]].concat()),
        ("bogus = 1", typed.clone()),
        (&listed, vec!["--shard", "5/4"]),
        (&format!("{listed}bogus = 1"), vec![]),
        (&format!("{listed}paths = ["), vec![]),
        (&in_profile, vec!["--profile", "ci", "--jobs=0"]),
        (&in_profile, vec!["--profile", "cii"]),
    ] {
        folder.write("scn.toml", &listed);
        folder.scn(&["run"]).exits(0);
        folder.scn(&["run", "--help"]).exits(0);
        folder.scn(&["list", "--bogus"]).exits(2);
        assert_eq!(green(&folder), [true; 5]);
        folder.write("scn.toml", settings);
        folder.scn(&[&["run"], &args[..]].concat()).exits(2);
        assert_eq!(green(&folder), [false; 5], "{settings} {args:?}");
    }
}

#[test]
fn a_refused_run_keeps_its_baseline() {
    let folder = Folder::with(&FILES);
    folder.scn(&["run", "--report", "json=base.json"]).exits(0);
    let recorded = folder.read("base.json");
    for (settings, more) in [
        ("", "--basline=base.json"),
        ("baseline = 'base.json'", "--bogus"),
        ("baseline = base.json", "-q"),
        ("[profile.ci]\nbaseline = ['./base.json']", "--engine=./missing"),
        ("", "--config=mistyped.toml"),
    ] {
        folder.write("scn.toml", settings);
        folder.scn(&["run", "--report", "json=base.json", more]).exits(2);
        assert_eq!(folder.read("base.json"), recorded, "{settings} {more}");
    }
}

#[test]
fn a_killed_run_leaves_no_green_report() {
    let folder = Folder::with(&FILES);
    folder.write("scn.toml", format!("report = {REPORTS:?}"));
    folder.scn(&["run"]).exits(0);
    folder.write("a.scn", "game 2048\nscenario \"a\" {\nboard { 2 }\nexpect max == 2\n}\n");
    run(folder.command("mkfifo").arg("started"), "").exits(0);
    let engine = "sh -c 'echo > started; cat > /dev/null'";
    let mut command = folder.command(SCN);
    command.args(["run", "--reply-timeout=60", "--engine", engine]).stdout(Stdio::null());
    let mut scn = command.spawn().unwrap();
    let started = std::fs::File::open(folder.path("started")).unwrap();
    BufReader::new(started).read_line(&mut String::new()).unwrap();
    scn.kill().unwrap();
    scn.wait().unwrap();
    assert_eq!(green(&folder), [false; 5]);
    assert!(folder.read("r.xml").contains("the run did not finish"));
}

#[test]
fn a_killed_search_leaves_no_green_report() {
    let folder = Folder::with(&[("r.md", "## ✅ scn stress")]);
    let engine = "--engine=sh -c 'kill -9 $(cat pid)'";
    let script = "echo $$ > pid; exec \"$0\" stress 2048 \"$1\" --report markdown=r.md";
    assert_eq!(run(folder.command("sh").args(["-c", script, SCN, engine]), "").status, None);
    let report = folder.read("r.md");
    assert!(report.contains("the search did not finish") && !report.contains('✅'), "{report}");
}

/// The limit on the size of a file kills scn in the middle of a write.
#[cfg(target_os = "linux")]
#[test]
fn a_run_that_is_killed_while_it_writes_leaves_no_draft() {
    let folder = Folder::with(&FILES);
    let script = ["-c", "ulimit -c 0; ulimit -f 1; exec \"$0\" run --report html=out/r.html", SCN];
    assert_ne!(run(folder.command("sh").args(script), "").status, Some(0));
    assert_eq!(std::fs::read_dir(folder.path("out")).unwrap().count(), 0);
}

#[test]
fn a_report_in_place_of_a_folder_leaves_no_draft() {
    let folder = Folder::with(&FILES);
    folder.write("out/r.xml/kept", "");
    folder.scn(&["run", "--report", "junit=out/r.xml"]).exits(2).says("is a directory");
    assert_eq!(std::fs::read_dir(folder.path("out")).unwrap().count(), 1);
}

#[test]
fn the_summary_of_a_step_is_added_to() {
    let folder = Folder::with(&FILES);
    folder.write("summary", "## earlier");
    for _ in 0..2 {
        let mut command = folder.command(SCN);
        command.env("GITHUB_STEP_SUMMARY", folder.path("summary"));
        run(command.args(["run", "--report", "markdown=summary"]), "").exits(0);
    }
    let summary = folder.read("summary");
    let headings: Vec<_> = summary.lines().filter(|line| line.starts_with("## ")).collect();
    assert_eq!(headings, ["## earlier", "## ✅ scn passed", "## ✅ scn passed"]);
}

#[test]
fn junit_of_an_empty_shard_has_one_skipped_case() {
    let folder = Folder::with(&FILES);
    let shard = |k| folder.scn(&["run", "-k", "big", "--shard", k, "--format", "junit"]).exits(0);
    let reports = ["1/2", "2/2"].map(|k| shard(k).says("tests=\"1\"").stdout);
    assert!(reports.iter().all(|report| report.matches("<testcase").count() == 1));
    assert_eq!(reports.concat().matches("<skipped").count(), 1);
}

#[test]
fn junit_stays_under_30_mb_and_keeps_every_case() {
    let name = "<".repeat(20_000);
    let rows: String = (0..160).map(|row| format!("| {row} |\n")).collect();
    let skipped = format!("skip \"{name}{name}\"\nboard {{ 2 }}\nexpect max == $m");
    let table = format!("scenario \"a\" {{\n{skipped}\nexamples {{\n| m |\n{rows}{rows}}}\n}}");
    let failed = "scenario \"b\" {\nboard { 2 }\nexpect max == 4\n}";
    let folder = Folder::with(&[("a.scn", &format!("game 2048\n{table}\n{failed}"))]);
    folder.scn(&["run", "-q", "--report", "junit=r.xml"]).exits(1);
    let report = folder.read("r.xml");
    assert!((29_000_000..30_000_000).contains(&report.len()), "{}", report.len());
    assert_eq!([report.matches("<testcase").count(), report.matches("<failure").count()], [321, 1]);
}

#[test]
fn an_export_replaces_other_content_only_by_force() {
    let folder = Folder::with(&FILES);
    folder.write("t/other.out", "mine\n");
    folder.scn(&["export", "--out", "t"]).exits(2).says("t/other.out").says("--force");
    assert_eq!(folder.read("t/other.out"), "mine\n");
    assert!(!folder.path("t/big.in").exists());
    folder.scn(&["export", "--out", "t", "--force"]).exits(0);
    assert_eq!(folder.read("t/other.out"), "8\n");
    folder.write("t/other.out", "8\r\n");
    folder.scn(&["export", "--out", "t"]).exits(0);
}

#[test]
fn a_report_that_cannot_be_written_takes_the_old_one_away_unless_that_is_the_baseline() {
    let folder = Folder::with(&FILES);
    let on_full_disk = |args: &[&str]| {
        let shell = ["-c", "trap '' XFSZ; ulimit -f 0; exec \"$0\" run \"$@\"", SCN];
        run(folder.command("sh").args(shell).args(args), "").exits(2).says("can't be written");
    };
    for report in REPORTS {
        folder.scn(&["run", "--report", report]).exits(0);
        on_full_disk(&["--report", report]);
        assert!(!folder.path(report.split_once('=').unwrap().1).exists(), "{report}");
    }
    folder.scn(&["run", "--report", "json=base.json"]).exits(0);
    let baseline = folder.read("base.json");
    on_full_disk(&["--baseline", "base.json", "--report", "json=base.json"]);
    assert_eq!(folder.read("base.json"), baseline);
}

#[test]
fn no_report_holds_the_value_of_a_name_in_a_command() {
    let scenario = "game 2048\nscenario \"a\" {\nboard { 2 }\nexpect max == 2\n}\n";
    let engine = "[ \"$KEY\" = s3cret ] && while read -r r; do echo '{\"board\":[[2]],\"score\":0,\"over\":true}'; done";
    let folder = Folder::with(&[("a.scn", scenario), ("e.sh", engine)]);
    for (command, status) in [
        ("env KEY=s3cret sh e.sh", 0),
        ("sh -c 'cd . && KEY=s3cret sh e.sh'", 0),
        ("KEY=s3cret sh e.sh", 2),
    ] {
        for flag in ["--engine", "--against"] {
            let reports = REPORTS.iter().flat_map(|report| ["--report", report]);
            folder
                .scn(&Vec::from_iter(["run", flag, command].into_iter().chain(reports)))
                .exits(status);
            for report in REPORTS.map(|it| folder.read(it.split_once('=').unwrap().1)) {
                assert!(report.contains("KEY") && !report.contains("s3cret"), "{report}");
            }
        }
    }
}

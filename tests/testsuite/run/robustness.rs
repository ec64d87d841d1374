//! Faults that other test runners have shipped, and proof that this one has none of them.

use std::fs;

use crate::support::{Folder, SCN, project, run};

fn scenario(name: &str, lines: &str) -> String {
    format!("scenario \"{name}\" {{\n  game 2048\n  board {{ 2 2 }}\n  {lines}\n}}\n")
}

fn passing(name: &str) -> String {
    scenario(name, "expect max == 2")
}

fn failing(name: &str) -> String {
    scenario(name, "expect max == 4")
}

#[test]
fn a_run_that_ran_nothing_is_no_success() {
    let folder = Folder::with(&[
        ("empty/notes.txt", "no scenario"),
        ("blank.scn", "# nothing yet\n"),
        ("one.scn", &passing("merges")),
        ("skipped.scn", &scenario("later", "skip \"not yet\"\nexpect over")),
    ]);
    let runs: [(&[&str], &str); 5] = [
        (&["run", "empty"], "no .scn file was found"),
        (&["run", "blank.scn"], "the files hold no scenario"),
        (&["run", "one.scn", "-k", "mreges"], "the filters leave none of 1 scenario"),
        (&["run", "one.scn", "--tag", "smoke"], "the filters leave none of 1 scenario"),
        (&["run", "skipped.scn"], "every selected scenario was skipped"),
    ];
    for (args, why) in runs {
        folder.scn(args).exits(2).says(why);
        folder.scn(&[args, &["--format", "json"]].concat()).exits(2);
        folder.scn(&[args, &["--allow-empty"]].concat()).exits(0);
    }
    folder.scn(&["run", "mistyped", "--allow-empty"]).exits(2).says("mistyped: can't be read");
}

#[test]
fn an_unknown_step_is_not_passed_over() {
    let folder = Folder::with(&[("a.scn", &scenario("a", "wiggle\nexpect max == 2"))]);
    folder.scn(&["run"]).exits(2).says("unknown statement `wiggle`").says("0 passed");
}

#[test]
fn a_last_line_without_an_ending_counts() {
    let run = |text: &str| Folder::new().scn_with_input(&["run", "-"], text);
    run("game 2048\nscenario \"a\" {\nboard { 2 }\nexpect max == 2\nexpect max == 4 }").exits(1);
    run(&(passing("a") + "expect max == 4")).exits(2).says("outside any scenario");
    run(&(passing("a") + "scenario \"b\" {")).exits(2).says("never closed");
    run(&(passing("a") + "x")).exits(2).says("unknown statement");
}

#[test]
fn an_expected_failure_that_passes_is_noticed() {
    let run = |check: &str| {
        let text = scenario("a", &format!("xfail \"known\"\n{check}"));
        Folder::new().scn_with_input(&["run", "-"], text)
    };
    run("expect max == 4").exits(0).says("1 passed");
    run("expect max == 2").exits(1).says("`xfail` is out of date");
    run("expect max / 0 == 2").exits(2).says("division by zero");
}

#[test]
fn a_broken_or_unreadable_file_hides_no_other() {
    let folder = Folder::with(&[
        ("a.scn", &(passing("in a broken file") + "scenario {")),
        ("c.scn", &scenario("an error", "expect max / 0 == 1")),
        ("d.scn", &(failing("fails") + &passing("passes"))),
    ]);
    folder.write("b.scn", [0; 100]);
    folder
        .scn(&["run", ".", "absent.scn"])
        .exits(2)
        .says("FAIL d.scn::fails")
        .says("1 passed, 1 failed, 0 skipped, 4 errors");
}

#[test]
fn a_file_named_twice_runs_once() {
    let folder = Folder::with(&[("dir/a.scn", &passing("a"))]);
    let absolute = folder.path("dir/a.scn");
    let paths = ["dir/a.scn", "./dir/../dir/a.scn", "dir", ".", absolute.to_str().unwrap()];
    let listed = folder.scn(&[&["list"], &paths[..]].concat()).exits(0);
    assert_eq!(listed.stdout, "dir/a.scn::a\n");
    folder.scn_with_input(&["run", "-", "-"], passing("a")).exits(0).says("1 passed");
}

#[cfg(unix)]
#[test]
fn links_add_no_run_and_their_loops_end() {
    let folder = Folder::with(&[("real/a.scn", &passing("a")), ("other/b.scn", &passing("b"))]);
    let link = |to: &str, name: &str| std::os::unix::fs::symlink(to, folder.path(name)).unwrap();
    link("real/a.scn", "alias.scn");
    link("real", "another-way");
    link("..", "real/up");
    link("../other", "real/there");
    link("../real", "other/back");
    link("itself", "itself");
    for start in [".", "real", "another-way"] {
        assert_eq!(folder.scn(&["list", start]).exits(0).stdout, "other/b.scn::b\nreal/a.scn::a\n");
    }
    link("nowhere", "dangling.scn");
    folder.scn(&["run"]).exits(2).says("dangling.scn: can't be read").says("2 passed");
}

#[test]
fn the_order_depends_on_neither_the_file_system_nor_the_jobs() {
    let suite = |files: &mut dyn Iterator<Item = usize>| {
        let folder = Folder::new();
        for file in files {
            // The first scenarios are the slowest, so threads finish out of order.
            let slow = format!("repeat {} {{ move LR }}\nexpect max == 2", 200 * (12 - file));
            let text = scenario("z", &slow) + &failing("a") + &passing("m");
            folder.write(&format!("{}/{file:02}.scn", file / 4), text);
        }
        folder
    };
    let (forward, backward) = (suite(&mut (0..12)), suite(&mut (0..12).rev()));
    let ids = (0..12).flat_map(|n| ["z", "a", "m"].map(|s| format!("{}/{n:02}.scn::{s}\n", n / 4)));
    assert_eq!(backward.scn(&["list", "2", "0", "1"]).stdout, ids.collect::<String>());
    for flags in [&["-q"][..], &["--format", "json"], &["-q", "--fail-fast"]] {
        let run = |folder: &Folder, jobs| folder.scn(&[&["run", "-j", jobs], flags].concat());
        assert_eq!(run(&forward, "1").exits(1).stdout, run(&backward, "8").exits(1).stdout);
    }
}

#[test]
fn a_closed_pipe_changes_no_status() {
    let many = |one: fn(&str) -> String| (0..500).map(|n| one(&n.to_string())).collect::<String>();
    let folder = Folder::with(&[("bad.scn", &many(failing)), ("good.scn", &many(passing))]);
    let runs: [(&[&str], i32); 5] = [
        (&["run", "bad.scn"], 1),
        (&["run", "bad.scn", "--format", "json"], 1),
        (&["run", "good.scn", "-v"], 0),
        (&["list"], 0),
        (&["check", "absent.scn"], 2),
    ];
    for (args, status) in runs {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = folder.command(SCN).args(args).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(status), &[][..]), "{args:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_is_lost_is_no_success() {
    let folder = Folder::with(&[("a.scn", &passing("a"))]);
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    let status =
        folder.command(SCN).arg("run").stdout(full).stderr(std::process::Stdio::null()).status();
    assert_eq!(status.unwrap().code(), Some(2));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let sly = "\x1b[2J\x07\x08\u{9b}1m\u{202e}\x7f";
    let folder = Folder::with(&[
        ("name.scn", &scenario(sly, &format!("expect max == 4 # {sly}"))),
        ("reason.scn", &scenario("a", &format!("skip \"{sly}\"\nexpect over"))),
        ("line.scn", &scenario("a", &format!("{sly}\nmove {sly}\ninput \"{sly}\""))),
    ]);
    if cfg!(unix) {
        folder.write(&format!("{sly}\n.scn"), failing("a"));
    }
    let runs: [&[&str]; 6] = [
        &["run"],
        &["run", "-v"],
        &["run", "--format", "json"],
        &["check"],
        &["list"],
        &["solve", "snake"],
    ];
    for args in runs {
        let output = folder.scn_with_input(args, sly).exits(2);
        let text = output.stdout + &output.stderr;
        assert!(text.contains("[2J") || args[0] == "solve", "{args:?}: {text}");
        assert_eq!(text.chars().find(|&c| c.is_control() && c != '\n'), None, "{args:?}");
    }
}

#[cfg(unix)]
#[test]
fn an_endless_input_is_refused() {
    let text = "scenario \"a\" {\ngame snake\ninput \"/dev/zero\"\nexpect over\n}";
    let folder = Folder::with(&[("a.scn", text)]);
    folder.scn(&["run", "/dev/zero"]).exits(2).says("past the limit of 64 MiB");
    folder.scn(&["solve", "snake", "/dev/zero"]).exits(2).says("past the limit of 64 MiB");
    folder.scn(&["run", "a.scn"]).exits(2).says("is not a plain file");
}

#[test]
fn a_false_count_takes_no_memory() {
    let solve = |game, input| Folder::new().scn_with_input(&["solve", game], input).exits(2);
    solve("snake", "5 4000000000 2 2").says("ends before the row of apple 2 of 4000000000");
    solve("snake", "5 0 4000000000 1 D").says("ends before the time of turn 2 of 4000000000");
    solve("snake", "99999999999999999999999 0 0").says("must be from 1 to 4096");
    solve("2048", "4000000000 2").says("must be from 1 to 64");
}

#[test]
fn deep_nesting_takes_no_stack() {
    const DEEP: usize = 50_000;
    let slips = [
        format!("expect {}over{}", "(".repeat(DEEP), ")".repeat(DEEP)),
        format!("expect {}over", "not ".repeat(DEEP)),
        format!("expect {}1 == 1", "-".repeat(DEEP)),
        format!("expect {}over", "over or ".repeat(DEEP)),
        format!("{}expect over\n{}", "repeat 2 {\n".repeat(DEEP), "}\n".repeat(DEEP)),
    ];
    let run = |lines: &str| Folder::new().scn_with_input(&["run", "-"], scenario("a", lines));
    for lines in slips {
        run(&lines).exits(2).says("past the limit");
    }
    for piece in ["{", "}", "prev(", "tile(", "board {"] {
        run(&format!("expect {}", piece.repeat(DEEP / 10))).exits(2).says("0 passed");
    }
}

/// Sound and unsound files are damaged at random, and then checked, run and shown.
#[test]
fn no_bytes_cause_a_panic_or_show_a_rule_of_the_grammar() {
    let seeds = ["tests/errors", "tests/failures"]
        .into_iter()
        .flat_map(|folder| fs::read_dir(project(folder)).unwrap())
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "scn"));
    let mut texts: Vec<_> = seeds.map(|path| fs::read_to_string(path).unwrap()).collect();
    texts.sort();
    let parts: Vec<_> = texts.iter().flat_map(|text| text.split("\n\n")).collect();
    let pieces: Vec<_> =
        "{ } ( ) | # $ $row \" “ \\ / , _ ? - = 0 99999999999999999999 한 \t \r \n \
        \u{200b} \u{301} \0 not prev( scenario repeat examples"
            .split(' ')
            .collect();

    let (folder, mut rng) = (Folder::new(), fastrand::Rng::with_seed(1));
    for number in 0..4000 {
        let header = ["", "game 2048\n", "game snake\n"][rng.usize(..3)];
        let mut bytes = [header, parts[rng.usize(..parts.len())]].concat().into_bytes();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..=bytes.len());
            let end = bytes.len().min(at + [0, 0, 1, 5, 500][rng.usize(..5)]);
            let new = match rng.u8(..10) {
                0 => vec![rng.u8(..)],
                1..=3 => Vec::new(),
                _ => pieces[rng.usize(..pieces.len())].into(),
            };
            bytes.splice(at..end, new);
        }
        folder.write(&format!("{number}.scn"), bytes);
    }
    let mut command = folder.command(SCN);
    let output = run(command.args(["run", "--max-steps", "500"]).env("COLUMNS", "40"), "");
    let text = output.stdout + &output.stderr;
    assert_eq!(text.lines().find(|line| line.contains("panicked")), None);
    assert!(text.contains("FAIL ") && text.contains(" passed, "));

    let grammar = fs::read_to_string(project("grammar/scn.pest")).unwrap();
    let rules = grammar.lines().filter_map(|line| Some(line.split_once(" = ")?.0.trim()));
    for rule in rules.filter(|rule| rule.contains('_')).chain(["EOI"]) {
        assert!(!text.contains(rule), "{rule}");
    }
}

#[test]
fn a_table_cant_have_a_large_input_read_without_end() {
    let rows = "| 1 |\n".repeat(10_000);
    let table = format!(
        "scenario \"s\" {{\ngame 2048\ninput \"a.in\"\nexpect max == $n\nexamples {{\n| n |\n{rows}}}\n}}"
    );
    let input = format!("no board {}", "x".repeat(8 << 20));
    Folder::with(&[("a.scn", &table), ("a.in", &input)]).scn(&["check"]).exits(2).says("256 MiB");
}

//! `scn.toml` and its profiles.

use crate::support::{Folder, Output, SCN, run};

const SUITE: &str = "\
game snake
scenario \"short\" {
  tags smoke
  size 9
  tick 2
  expect alive
}
scenario \"long\" {
  size 9
  tick 8
  expect alive
}
";

fn project(settings: &str) -> Folder {
    Folder::with(&[("scn.toml", settings), ("suite/a.scn", SUITE), ("drafts/b.scn", "unfinished")])
}

fn scn_in(folder: &Folder, place: &str, args: &[&str]) -> Output {
    run(folder.command(SCN).current_dir(folder.path(place)).args(args), "")
}

#[test]
fn settings_are_found_upward_and_their_paths_and_ids_start_at_them() {
    let folder = project("paths = [\"suite\"]\nreport = [\"json=out/r.json\"]");
    let ids = "suite/a.scn::short\nsuite/a.scn::long\n";
    assert_eq!(scn_in(&folder, "drafts", &["list"]).exits(0).stdout, ids);
    assert_eq!(scn_in(&folder, "suite", &["list", "a.scn"]).exits(0).stdout, ids);
    scn_in(&folder, "drafts", &["run"]).exits(0);
    assert!(folder.read("out/r.json").contains("suite/a.scn::long"));
    scn_in(&folder, "drafts", &["run", "."]).exits(2).says("drafts/b.scn:1:1");
}

#[test]
fn config_names_another_file() {
    let folder = project("this is not read");
    folder.write("suite/other.toml", "paths = [\"a.scn\"]\ntag = [\"smoke\"]");
    assert_eq!(folder.scn(&["list", "--config", "suite/other.toml"]).stdout, "a.scn::short\n");
    folder.scn(&["run", "--config", "absent.toml"]).exits(2).says("absent.toml: can't be read");
}

#[test]
fn a_flag_wins_over_the_profile_and_the_profile_over_the_top_level() {
    let folder = project("paths = [\"suite\"]\nmax-steps = 1\n[profile.ci]\nmax-steps = 2");
    folder.scn(&["run"]).exits(2).says("0 passed");
    folder.scn(&["run", "--profile", "ci"]).exits(2).says("1 passed");
    folder.scn(&["--profile", "ci", "run", "--max-steps", "8"]).exits(0).says("2 passed");
}

#[test]
fn a_list_or_a_switch_is_replaced_and_not_added_to() {
    let folder = project(
        "paths = [\"suite\"]\nfilter = [\"short\"]\nverbose = true\nallow-empty = true\n\
         [profile.strict]\nallow-empty = false\nquiet = true\nfilter = [\"none\"]",
    );
    folder.scn(&["run"]).exits(0).says("::short").never_says("::long");
    folder.scn(&["run", "-k", "long"]).exits(0).says("::long").never_says("::short");
    folder.scn(&["run", "-q"]).exits(0).never_says("::short");
    folder.scn(&["run", "-k", "none"]).exits(0);
    folder.scn(&["run", "--profile", "strict"]).exits(2).says("no scenario ran");
    folder.scn(&["run", "--profile", "strict", "-k", "long"]).exits(0).never_says("::long");
}

#[test]
fn the_format_is_that_of_run_alone() {
    let folder = project("paths = [\"suite\"]\nformat = \"json\"\ncolor = \"always\"");
    assert_eq!(folder.scn(&["run"]).exits(0).json()["summary"]["passed"], 2);
    folder.scn(&["check"]).exits(0).says("no errors").says("\x1b[");
}

#[test]
fn a_program_takes_the_place_of_a_second_engine_in_the_settings() {
    let folder = project("paths = [\"suite\"]\nagainst = \"./old\"");
    let args = ["run", "--program", "absent.py", "--format", "json"];
    let report = folder.scn(&args).exits(2).never_says("cannot be used with").json();
    assert_eq!(report["subject"]["kind"], "program");
    assert!(report["against"].is_null());
}

#[cfg(unix)]
#[test]
fn the_judge_leaves_the_reports_of_a_run_alone() {
    let folder = project("report = [\"junit=r.xml\", \"json=r.json\"]");
    folder.write("r.json", "the baseline");
    folder.write_script("wrong", "echo 0");
    folder.scn(&["judge", "snake", "wrong", "--cases", "1", "--no-sandbox"]).exits(1);
    assert_eq!(folder.read("r.json"), "the baseline");
}

#[test]
fn a_slip_is_named_with_its_place() {
    let slips = [
        ("\nfail_fast = true", "scn.toml:2:1", "did you mean `fail-fast`?"),
        ("update = true", "scn.toml:1:1", "unknown setting `update`"),
        ("jobs = 0", "scn.toml:1:1", "invalid value for `jobs`"),
        ("quiet = \"yes\"", "scn.toml:1:1", "expected true or false"),
        ("timeout = [1, 2]", "scn.toml:1:1", "not a list"),
        ("max-skipped = \"few\"", "scn.toml:1:1", "invalid value for `max-skipped`"),
        ("profile.ci = 1", "scn.toml:1:14", "expected a table"),
        ("[profile.ci.language.c]", "scn.toml:1:13", "unknown setting `language`"),
        ("format = \"xml\"", "scn.toml:1:1", "expected `human`"),
        ("[profile.unused]\ntgas = []", "scn.toml:2:1", "unknown setting `tgas`"),
        ("paths = [\"suite\"", "scn.toml:1:", "]"),
    ];
    for (settings, place, message) in slips {
        project(settings).scn(&["run", "suite"]).exits(2).says(place).says(message);
    }
}

#[test]
fn an_unknown_profile_is_an_error() {
    let args = ["run", "suite", "--profile", "nihgtly"];
    project("[profile.nightly]").scn(&args).exits(2).says("`nihgtly`").says("mean `nightly`?");
    Folder::with(&[("suite/a.scn", SUITE)]).scn(&args).exits(2).says("no scn.toml was found");
}

#[test]
fn settings_may_be_saved_as_on_windows() {
    let settings = "\u{feff}# 설정\r\npaths = [\"suite\"]\r\n";
    let folder = project(settings);
    folder.scn(&["run"]).exits(0);
    let utf16: Vec<u8> = settings.encode_utf16().flat_map(u16::to_le_bytes).collect();
    folder.write("scn.toml", utf16);
    folder.scn(&["run"]).exits(0);
}

#[test]
fn a_pasted_space_or_quote_is_named() {
    for (text, character) in [("jobs =\u{a0}2", "U+00A0"), ("paths = [“a”]", "U+201C")] {
        Folder::with(&[("scn.toml", text)]).scn(&["run"]).exits(2).says(character);
    }
}

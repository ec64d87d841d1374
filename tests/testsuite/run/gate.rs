//! The regression gate: baselines, shards, limits on skipping, and `init`.

use std::collections::BTreeSet;

use crate::support::{Folder, Output, have, project, run};
use serde_json::json;

const PASSES: &str = "expect max == 2";
const FAILS: &str = "expect max == 4";
const SKIPPED: &str = "skip \"later\"\nexpect max == 2";

fn suite(scenarios: &[(&str, &str)]) -> String {
    let each = scenarios
        .iter()
        .map(|(name, lines)| format!("scenario \"{name}\" {{\nboard {{ 2 }}\n{lines}\n}}\n"));
    format!("game 2048\n{}", each.collect::<String>())
}

/// A project whose baseline was recorded from `before`, and that now holds `after`.
fn changed(before: &[(&str, &str)], after: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[("a.scn", &suite(before))]);
    folder.scn(&["run", "--report", "json=base.json"]);
    folder.write("a.scn", suite(after));
    folder
}

fn gate(folder: &Folder, more: &[&str]) -> Output {
    folder.scn(&[&["run", "--baseline", "base.json"], more].concat())
}

#[test]
fn the_output_leads_with_what_is_new() {
    let folder = changed(
        &[
            ("known", FAILS),
            ("mended", FAILS),
            ("skipped", PASSES),
            ("removed", PASSES),
            ("broken", PASSES),
        ],
        &[
            ("known", FAILS),
            ("mended", PASSES),
            ("skipped", SKIPPED),
            ("broken", FAILS),
            ("new", FAILS),
        ],
    );
    let output = gate(&folder, &[]).exits(1).never_says("a.scn::known");
    let lines = [
        "FAIL a.scn::broken",
        "FAIL a.scn::new",
        "SKIP a.scn::skipped",
        "GONE a.scn::removed",
        "a.scn::mended (mended)",
        "1 known failure",
    ];
    assert!(
        lines.map(|line| output.stdout.find(line).expect(line)).is_sorted(),
        "{}",
        output.stdout
    );
    assert!(output.stdout.ends_with("1 passed, 3 failed, 1 skipped\n"));
    let lists = json!({
        "regressed": ["a.scn::broken", "a.scn::new"],
        "gone": ["a.scn::removed", "a.scn::skipped"],
        "known": ["a.scn::known"],
        "mended": ["a.scn::mended"],
    });
    assert_eq!(gate(&folder, &["--format", "json"]).json()["baseline"], lists);
}

#[test]
fn each_way_to_go_wrong_is_red_in_every_format() {
    let before = [("one", PASSES), ("two", PASSES)];
    let mistyped = changed(&before, &before);
    mistyped.write("scn.toml", "max-skiped = 0");
    let ways = [
        (changed(&before, &[("one", PASSES), ("two", FAILS)]), 1, "expected 4", "a.scn::two"),
        (changed(&before, &[("one", PASSES)]), 1, "is gone", "a.scn::two"),
        (
            changed(&before, &[("one", PASSES), ("two", SKIPPED)]),
            1,
            "is now skipped: later",
            "a.scn::two",
        ),
        (
            changed(&before, &[("one", PASSES), ("two", "mvoe left")]),
            2,
            "unknown statement",
            "mvoe",
        ),
        (changed(&before, &[("uno", PASSES)]), 2, "shares no id", "shares no id"),
        (mistyped, 2, "unknown setting `max-skiped`", "max-skipped"),
    ];
    for (folder, status, reason, in_json) in ways {
        for (format, red) in
            [("human", reason), ("junit", "</testcase>"), ("tap", "not ok"), ("github", "::error ")]
        {
            gate(&folder, &["--format", format]).exits(status).says(red).says(reason);
        }
        gate(&folder, &["--format", "json"]).exits(status).says("\"success\": false").says(in_json);
        folder.write("r.md", "✅ from an earlier run");
        gate(&folder, &["--report", "markdown=r.md"]).exits(status);
        assert!(
            folder.read("r.md").starts_with("## ❌") && folder.read("r.md").contains(reason),
            "{reason}"
        );
    }
}

#[test]
fn a_known_failure_is_red_in_no_format_and_does_not_stop_the_run() {
    let scenarios = [("known", FAILS), ("other", PASSES)];
    let folder = changed(&scenarios, &[scenarios[1], scenarios[0], ("last", PASSES)]);
    gate(&folder, &["--fail-fast"]).exits(0).says("2 passed, 1 failed");
    gate(&folder, &["--format", "junit"])
        .exits(0)
        .says("<skipped message=\"known failure")
        .never_says("<failure");
    gate(&folder, &["--format", "tap"]).exits(0).says("not ok 2 - a.scn::known # TODO");
    gate(&folder, &["--format", "github"]).exits(0).never_says("::error");
}

#[test]
fn a_run_that_stops_at_a_new_skip_is_not_called_empty() {
    let before = [("one", PASSES), ("two", PASSES)];
    let folder = changed(&before, &[("one", SKIPPED), before[1]]);
    gate(&folder, &["--fail-fast"]).exits(1).says("is now skipped").never_says("no scenario ran");
}

#[test]
fn a_baseline_of_an_engine_warns_of_a_run_without_one() {
    let folder = changed(&[("one", PASSES)], &[("one", PASSES)]);
    gate(&folder, &["--strict"]).exits(0);
    folder.write("base.json", folder.read("base.json").replace("\"built-in\"", "\"engine\""));
    gate(&folder, &[]).exits(2).says("the baseline tested your own code");
    gate(&folder, &["--strict"]).exits(2);
}

#[test]
fn allow_gone_accepts_a_removal_but_not_a_skip() {
    let before = [("one", PASSES), ("two", PASSES)];
    gate(&changed(&before, &before[..1]), &["--allow-gone", "--format", "tap"])
        .exits(0)
        .never_says("not ok");
    gate(&changed(&before, &[before[0], ("two", SKIPPED)]), &["--allow-gone"]).exits(1);
}

#[test]
fn what_the_run_leaves_out_is_not_gone_but_a_deleted_file_is() {
    let tagged = format!("tags slow\n{}", suite(&[("x", PASSES)]));
    let folder = Folder::with(&[
        ("s/a.scn", &suite(&[("one", PASSES)])),
        ("s/deep/b.scn", &tagged),
        ("s2/c.scn", &tagged),
    ]);
    folder.scn(&["run", "--report", "json=base.json"]).exits(0);
    std::fs::remove_file(folder.path("s2/c.scn")).unwrap();
    for narrower in [&["s"][..], &["s/a.scn"], &["-k", "one"], &["--skip-tag", "slow"]] {
        gate(&folder, narrower).exits(0);
    }
    for covering in [&[][..], &["s", "./s2/"], &["--tag", "slow"], &["s/.."]] {
        gate(&folder, covering).exits(1).says("GONE s2/c.scn::x");
    }
    let statuses = ["1/2", "2/2"].map(|shard| gate(&folder, &["--shard", shard]).status);
    assert_eq!(BTreeSet::from(statuses), BTreeSet::from([Some(0), Some(1)]));
}

#[test]
fn only_a_whole_green_run_replaces_its_baseline() {
    let folder = changed(&[("one", PASSES), ("two", PASSES)], &[("one", PASSES), ("two", FAILS)]);
    let recorded = folder.read("base.json");
    let replace = ["--report", "json=./base.json"];
    for _retry in 0..2 {
        gate(&folder, &replace).exits(1).says("only a whole run that succeeds replaces it");
    }
    gate(&folder, &[&replace[..], &["-k", "one"]].concat()).exits(0);
    gate(&folder, &["--report", "json=new/../base.json"]).exits(1);
    folder.write("scn.toml", "baseline = 'base.json'\nmistyped = 1");
    folder.scn(&["run", replace[0], replace[1]]).exits(2);
    assert_eq!(folder.read("base.json"), recorded);

    folder.write("scn.toml", "");
    folder.write("a.scn", suite(&[("one", PASSES), ("two", PASSES), ("three", PASSES)]));
    gate(&folder, &replace).exits(0);
    assert!(folder.read("base.json").contains("a.scn::three"));
}

#[test]
fn a_baseline_that_cant_be_trusted_is_trouble() {
    let folder = changed(&[("one", PASSES)], &[("one", PASSES)]);
    let sound = folder.read("base.json");
    let later = sound.replace("\"version\": 1", "\"version\": 2").replace("scenarios", "cases");
    for (text, cause) in [
        (&sound[..sound.len() / 2], "is cut off"),
        ("", "is cut off"),
        (&later, "has version 2"),
        ("<xml/>", "is not a JSON report"),
    ] {
        folder.write("base.json", text);
        gate(&folder, &[]).exits(2).says(cause);
    }
    folder.scn(&["run", "--baseline", "nowhere.json"]).exits(2).says("nowhere.json can't be read");

    let as_powershell_saves_it = format!("\u{feff}{}", sound.replace('\n', "\r\n"));
    folder.write(
        "base.json",
        as_powershell_saves_it.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    gate(&folder, &[]).exits(0);
}

/// Users keep their baselines, so this file must go on working as it is.
#[test]
fn a_baseline_of_version_1_opens() {
    let folder = Folder::with(&[(
        "a.scn",
        &suite(&[("passed", SKIPPED), ("failed", FAILS), ("error", PASSES), ("skipped", FAILS)]),
    )]);
    std::fs::copy(project("tests/gate/baseline-1.json"), folder.path("base.json")).unwrap();
    let lists = json!({
        "regressed": ["a.scn::skipped"],
        "gone": ["a.scn::xfailed", "a.scn::passed"],
        "known": ["a.scn::failed"],
        "mended": ["a.scn::error"],
    });
    assert_eq!(gate(&folder, &["--format", "json"]).exits(1).json()["baseline"], lists);
}

#[test]
fn shards_are_disjoint_whole_and_stable_and_their_reports_serve_together() {
    let names: Vec<_> = (0..90).map(|n| format!("case {n}")).collect();
    let mut scenarios: Vec<_> = names.iter().map(|name| (name.as_str(), PASSES)).collect();
    let folder = Folder::with(&[("a.scn", &suite(&scenarios))]);
    let ids = |k: usize| -> BTreeSet<_> {
        folder
            .scn(&["list", "--shard", &format!("{k}/3")])
            .exits(0)
            .stdout
            .lines()
            .map(str::to_owned)
            .collect()
    };
    let shards = [1, 2, 3].map(ids);
    assert!(shards.iter().all(|shard| shard.len() >= 15));
    assert_eq!(shards.iter().map(BTreeSet::len).sum::<usize>(), 90);
    assert_eq!(shards.iter().flatten().collect::<BTreeSet<_>>().len(), 90);
    for k in 1..=3 {
        folder
            .scn(&["run", "--shard", &format!("{k}/3"), "--report", &format!("json={k}.json")])
            .exits(0);
    }

    scenarios.insert(0, ("a new first one", PASSES));
    folder.write("a.scn", suite(&scenarios));
    assert!((1..=3).all(|k| ids(k).is_superset(&shards[k - 1])));
    folder.write("a.scn", suite(&scenarios[..11]));
    folder
        .scn(&["run", "--baseline", "1.json", "--baseline", "2.json", "--baseline", "3.json"])
        .exits(1)
        .says("80 gone");
}

#[test]
fn an_idle_shard_is_green_only_if_another_has_work() {
    for (lines, status) in [(PASSES, 0), (SKIPPED, 2)] {
        let folder = Folder::with(&[("a.scn", &suite(&[("one", lines)]))]);
        for shard in ["1/2", "2/2"] {
            folder.scn(&["run", "--shard", shard]).exits(status);
        }
    }
    for shard in ["0/2", "3/2", "1", "1/0"] {
        Folder::new().scn(&["run", "--shard", shard]).exits(2).says("K from 1 to N");
    }
}

#[test]
fn too_many_skipped_scenarios_fail_the_run() {
    let folder = Folder::with(&[("a.scn", &suite(&[("one", PASSES), ("two", SKIPPED)]))]);
    folder.scn(&["run", "--max-skipped", "1"]).exits(0);
    folder
        .scn(&["run", "--max-skipped", "0", "--format", "junit"])
        .exits(1)
        .says("<failure message=\"1 scenario skipped");
}

#[test]
fn init_starts_a_passing_suite_and_overwrites_nothing() {
    let folder = Folder::with(&[("scenarios/snake.scn", &suite(&[("mine", PASSES)]))]);
    folder.scn(&["init"]).exits(0).says("wrote scn.toml").says("(it exists already)");
    folder.scn(&["run", "--profile", "ci", "-v"]).exits(0).says("snake.scn::mine").says("4 passed");
    assert!(folder.path("target/scn.xml").exists());

    folder.scn(&["init", "qa", "--suite", "snake"]).exits(0);
    let names = |path| {
        std::fs::read_dir(path)
            .unwrap()
            .map(|entry| entry.unwrap().file_name())
            .collect::<BTreeSet<_>>()
    };
    assert_eq!(names(folder.path("qa/scenarios/snake")), names(project("scenarios/snake")));
    folder.scn(&["run", "--config", "qa/scn.toml"]).exits(0).never_says("2048");
}

#[test]
fn bash_completes_a_flag() {
    let folder = Folder::new();
    folder.write("scn.bash", folder.scn(&["completions", "bash"]).exits(0).stdout);
    if have(&["bash"]) {
        let press_tab = "source scn.bash; COMP_WORDS=(scn run --basel) COMP_CWORD=2; _scn scn --basel run; echo $COMPREPLY";
        assert_eq!(run(folder.command("bash").args(["-c", press_tab]), "").stdout, "--baseline\n");
    }
}

/// The YAML block of the page on CI that starts with `comment`.
fn pipeline(comment: &str) -> String {
    let page = std::fs::read_to_string(project("docs/guides/ci.md")).unwrap().replace('\r', "");
    page[page.find(comment).unwrap()..].split("```").next().unwrap().to_owned()
}

#[test]
fn the_pipelines_in_the_docs_pass_their_linters() {
    let folder = Folder::with(&[
        ("scn.yml", &pipeline("# .github/workflows")),
        ("gitlab.yml", &pipeline("# .gitlab-ci.yml")),
        ("hooks.yml", &pipeline("# .pre-commit-config.yaml")),
    ]);
    if have(&["pre-commit"]) {
        let mut validate = folder.command("pre-commit");
        run(
            validate
                .args(["validate-config", "hooks.yml"])
                .env("PRE_COMMIT_HOME", folder.path("home")),
            "",
        )
        .exits(0);
    }
    if have(&["actionlint", "check-jsonschema"]) {
        run(folder.command("actionlint").arg("scn.yml"), "").exits(0);
        run(
            folder.command("check-jsonschema").args([
                "--builtin-schema",
                "vendor.gitlab-ci",
                "gitlab.yml",
            ]),
            "",
        )
        .exits(0);
    }
}

#[test]
fn narrowed_settings_do_not_cut_the_baseline_short() {
    let passing = suite(&[("one", PASSES)]);
    let folder = Folder::with(&[("a.scn", &passing), ("b.scn", &passing)]);
    folder.scn(&["run", "--report", "json=base.json"]).exits(0);
    folder.write("scn.toml", "paths = ['a.scn']");
    gate(&folder, &["--report", "json=base.json"]).exits(0);
    assert!(folder.read("base.json").contains("b.scn::one"));
}

//! The steps of the GitHub Action, with stand-ins for the programs of GitHub's runner, and the hooks
//! for pre-commit.
#![cfg(target_os = "linux")]

use std::os::unix::fs::symlink;

use crate::support::{Folder, Output, SCN, have, project, run};

const PASSES: &str = "game 2048\n\nscenario \"one\" {\n  board { 2 }\n  expect max == 2\n}\n";
/// It serves the folders `release` and `artifacts`. If the latter exists it knows the green run 7,
/// and the run 5 of the commit in the file `green`.
const GH: &str = r#"echo "gh $*" >>"$RUNNER_TEMP/calls"
for last; do :; done
case "$1 $2" in
  "release download") cp release/* "$last" ;;
  "run list") case "$*" in
    *--commit*) if grep -qsx "$last" green; then echo 5; fi ;;
    *) [ ! -d artifacts ] || echo 7 ;;
  esac ;;
  "run download") [ ! -e expired ] && mkdir -p "$last" && cp -r artifacts/* "$last" ;;
  api*) ls artifacts ;;
esac"#;

struct Runner(Folder);

impl Runner {
    fn new() -> Option<Self> {
        have(&["bash", "git", "tar", "sha256sum"]).then(|| {
            let folder = Folder::with(&[("a.scn", PASSES), (".temp/calls", "")]);
            let logs = r#"echo "${0##*/} $* in $PWD" >>"$RUNNER_TEMP/calls""#;
            for (name, script) in [("gh", GH), ("rustup", logs), ("cargo", logs)] {
                folder.write_script(&format!(".bin/{name}"), script);
            }
            symlink(SCN, folder.path(".bin/scn")).unwrap();
            Self(folder)
        })
    }

    fn step(&self, step: &str, inputs: &[(&str, &str)]) -> Output {
        let path = format!("{}:{}", self.0.path(".bin").display(), std::env::var("PATH").unwrap());
        let files = ["GITHUB_OUTPUT", "GITHUB_PATH", "GITHUB_STEP_SUMMARY"];
        let mut bash = self.0.command("bash");
        bash.arg(project(".github/actions/scn/steps.sh")).arg(step).env("PATH", path);
        bash.env("RUNNER_TEMP", self.0.path(".temp"))
            .envs(files.map(|name| (name, self.0.path(name))));
        bash.envs([
            ("RUNNER_OS", "Linux"),
            ("RUNNER_ARCH", "X64"),
            ("GITHUB_REPOSITORY", "team/game"),
            ("GITHUB_WORKFLOW_REF", "team/game/.github/workflows/scn.yml@refs/pull/1/merge"),
            ("GITHUB_BASE_REF", "main"),
            ("GITHUB_SHA", "HEAD"),
            ("BASE_SHA", "stale"),
            ("SCN_REPOSITORY", "team/scn"),
            ("SCN_REF", "v1.0.0"),
            ("NAME", "job"),
            ("SHARD", "1/1"),
            ("PROFILE", ""),
            ("ALLOW_GONE", "false"),
        ]);
        run(bash.envs(inputs.iter().copied()), "")
    }

    fn shell(&self, script: &str) {
        run(self.0.command("sh").args(["-ec", script]), "").exits(0);
    }
}

#[test]
fn a_pull_request_is_held_to_the_last_green_run() {
    let Some(runner) = Runner::new() else { return };
    runner.step("names", &[("SHARD", "2/4")]).exits(0);
    assert!(runner.0.read("GITHUB_OUTPUT").contains("\nartifact=scn-job.2-of-4\n"));
    runner.0.write("b.scn", PASSES);
    runner.step("baseline", &[]).exits(0).says("every failure counts");
    runner.step("gate", &[]).exits(0).says("2 passed");

    runner.shell("mkdir artifacts; mv .temp/scn-reports/job artifacts/scn-job.1-of-1; rm b.scn");
    runner.step("baseline", &[("NAME", "another")]).exits(0).says("every failure counts");
    runner.step("baseline", &[]).exits(0);
    assert!(runner.0.read(".temp/calls").contains("run list --workflow scn.yml --branch main"));
    runner.step("gate", &[]).exits(1).says("::error");
    assert!(runner.0.read("GITHUB_STEP_SUMMARY").contains("b.scn::one"));
    runner.step("gate", &[("ALLOW_GONE", "true")]).exits(0);

    runner.0.write("expired", "");
    runner.step("baseline", &[]).exits(1);
}

#[test]
fn the_baseline_is_never_newer_than_the_base_commit() {
    let Some(runner) = Runner::new() else { return };
    runner.shell(
        "mkdir -p artifacts/scn-job.1-of-1; git init -qb main origin; cd origin
        export GIT_COMMITTER_DATE=2030-01-02T03:04:05+01:00
        as() { git -c user.name=a -c user.email=a@example.invalid \"$@\"; }
        as commit -qm first --allow-empty; git branch change
        as commit -qm base --allow-empty; git rev-parse HEAD >../green
        git switch -q change; as commit -qm change --allow-empty
        git switch -q main; as merge -qm merge change
        cd ..; git init -q; git fetch -q --depth 1 ./origin main; git checkout -q FETCH_HEAD",
    );
    let calls = || {
        runner.0.write(".temp/calls", "");
        runner.step("baseline", &[]).exits(0);
        runner.0.read(".temp/calls")
    };
    assert!(calls().contains("run download 5"));
    runner.0.write("green", "another");
    let calls = calls();
    assert!(calls.contains("--created=<=2030-01-02T02:04:05Z\n"), "{calls}");
    assert!(calls.contains("run download 7"), "{calls}");
}

#[test]
fn a_pull_request_is_shown_what_it_plays_otherwise() {
    let Some(runner) = Runner::new().filter(|_| have(&["python3"])) else { return };
    runner.shell("rm .bin/scn");
    let few_games =
        format!("[ \"$1\" != stress ] || set -- \"$@\" --cases 20\nexec {SCN:?} \"$@\"");
    runner.0.write_script(".bin/scn", &few_games);
    let stress = |inputs: &[(&str, &str)]| {
        runner.step("gate", &[]).exits(0);
        runner.step("stress", &[&[("RULES_CHANGE", "false")], inputs].concat())
    };
    stress(&[]).exits(0).never_says("PASSED");

    // The engine counts its steps, and the suite checks only the first.
    let engine = "import sys\nfor line in sys.stdin:\n    n = 0 if 'start' in line else min(n + 1, 2)\n    \
                  print('{\"grid\": [[%d]]}' % n, flush=True)\n";
    runner.0.write("origin/engine.py", engine);
    runner.0.write("origin/scn.toml", "engine = 'python3 engine.py'\npaths = ['a.scn']\n");
    runner.0.write(
        "origin/a.scn",
        "game count\nsymbols numbers\naction add\n\nscenario \"one\" {\n  board { . }\n  do add\n  expect board { 1 }\n}\n",
    );
    let push = |script: &str| {
        runner.shell(&format!(
            "(cd origin; {script}; git -c user.name=a -c user.email=a@example.invalid commit -qm it)
            rm -rf .git; git init -q; git remote add origin \"$PWD/origin\"
            git fetch -q --depth 1 origin main; git checkout -qf FETCH_HEAD"
        ))
    };
    runner.shell("git init -qb main origin");
    push("git add a.scn");
    push("git add .");
    stress(&[]).exits(0).says("::notice::The base branch has no engine yet").says("PASSED");
    push("sed -i 's/, 2)/, 3)/' engine.py; git add .");
    stress(&[]).exits(1).says("add the label rules-change");
    assert!(runner.0.read("GITHUB_STEP_SUMMARY").contains("expect board { 2 }"));
    stress(&[("SHARD", "2/2")]).exits(0).never_says("PASSED");
    stress(&[("RULES_CHANGE", "true")]).exits(0).says("::notice::The label");
}

#[test]
fn each_image_has_a_cache_of_its_own() {
    let Some(runner) = Runner::new() else { return };
    let [old, new, again] = ["ubuntu22", "ubuntu24", "ubuntu22"].map(|image| {
        runner.0.write("GITHUB_OUTPUT", "");
        runner.step("names", &[("ImageOS", image)]).exits(0);
        runner.0.read("GITHUB_OUTPUT")
    });
    assert!(old != new && old == again, "{old}{new}{again}");
}

#[test]
fn a_missing_program_is_named() {
    let Some(runner) = Runner::new() else { return };
    runner
        .shell("mkdir bare; for it in bash dirname mktemp; do ln -s $(command -v $it) bare; done");
    let bare = runner.0.path("bare");
    let without = |step, reference| {
        runner.step(step, &[("PATH", bare.to_str().unwrap()), ("SCN_REF", reference)]).exits(1)
    };
    without("baseline", "main").says("::error::The scn action needs gh to fetch the baseline");
    without("install", "v1.0.0").says("needs gh to download a release");
    without("install", "main").says("needs rustup to build scn");
}

#[test]
fn a_release_is_installed_only_with_its_checksum() {
    let Some(runner) = Runner::new() else { return };
    runner.shell("mkdir release; cd release; echo new >scn; tar -czf scn-x86_64-unknown-linux-gnu.tar.gz scn; rm scn");
    runner.shell("cd release; for it in *.gz; do sha256sum $it >$it.sha256; cp $it ../good; echo >>$it; done");
    runner.step("install", &[]).exits(1).says("FAILED");
    runner.shell("cp good release/*.gz");
    runner.step("install", &[]).exits(0);
    assert_eq!(runner.0.read(".temp/scn-tool/bin/scn"), "new\n");
    assert!(runner.0.read("GITHUB_PATH").ends_with("scn-tool/bin\n"));
    runner.step("install", &[]).exits(0).says("in the cache");
}

#[test]
fn without_a_release_it_is_built_with_its_own_toolchain() {
    for reference in ["main", "v9.9.9"] {
        let Some(runner) = Runner::new() else { return };
        runner.step("install", &[("SCN_REF", reference)]).exits(0);
        let (calls, rust) = (runner.0.read(".temp/calls"), env!("CARGO_PKG_RUST_VERSION"));
        assert!(calls.contains(&format!("cargo +{rust} install --locked --path .")), "{calls}");
        assert!(calls.ends_with(&format!(" in {}\n", env!("CARGO_MANIFEST_DIR"))), "{calls}");
    }
}

/// The hooks run as they are declared, but with the binary under test in place of a new build.
#[test]
fn the_hooks_stop_a_file_that_is_invalid_or_not_formatted() {
    let Some(runner) = Runner::new().filter(|_| have(&["pre-commit"])) else { return };
    let hooks = std::fs::read_to_string(project(".pre-commit-hooks.yaml")).unwrap();
    let hooks = hooks.replace("language: rust", "language: system").replace('\n', "\n  ");
    runner
        .0
        .write(".pre-commit-config.yaml", format!("repos:\n- repo: local\n  hooks:\n  {hooks}"));
    let commit = |text: &str| {
        runner.0.write("a.scn", text);
        let script = "git init -q; git add a.scn; PATH=$PWD/.bin:$PATH PRE_COMMIT_HOME=$PWD/.temp pre-commit run --files a.scn";
        run(runner.0.command("sh").args(["-c", script]), "")
    };
    commit(PASSES).exits(0).never_says("Skipped");
    commit(&PASSES.replace("  board", "board"))
        .exits(1)
        .says("hook id: scn-fmt")
        .never_says("id: scn-check");
    commit(&PASSES.replace("max", "maxx")).exits(1).says("hook id: scn-check");

    // The commit touches only a file that another one uses.
    runner.0.write("b.scn", PASSES.replace("game 2048", "use \"a.scn\""));
    commit("game 2048\n").exits(0).never_says("Skipped");
    commit("game snake\n").exits(1).says("hook id: scn-check").says("b.scn");
}

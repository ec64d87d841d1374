//! What users stored with a release keeps working. Each folder under `tests/released` is named for a
//! release's commit, and holds files that were written by it or run with it. They never change.

use std::collections::HashSet;

use crate::support::{Folder, SCN, have, project, run};
use serde_json::Value;

/// A copy of each release's folder, and the path to it.
fn releases() -> impl Iterator<Item = (Folder, String)> {
    std::fs::read_dir(project("tests/released")).unwrap().map(|entry| {
        let (folder, path) =
            (Folder::new(), format!("tests/released/{}", entry.unwrap().file_name().display()));
        folder.copy(&path);
        (folder, path)
    })
}

#[test]
fn stored_scenarios_settings_and_baselines_keep_their_meaning() {
    let results = |report: &Value| -> Vec<_> {
        let scenarios = report["scenarios"].as_array().unwrap().iter();
        scenarios
            .map(|it| ["id", "line", "game", "tags", "status"].map(|field| it[field].clone()))
            .collect()
    };
    for (folder, path) in releases() {
        let scn =
            |args: &[&str]| run(folder.command(SCN).current_dir(folder.path(&path)).args(args), "");
        let stored = serde_json::from_str(&folder.read(&format!("{path}/baseline.json"))).unwrap();
        assert_eq!(results(&scn(&["run", "--format", "json"]).exits(1).json()), results(&stored));
        scn(&["run", "--profile", "ci"])
            .exits(0)
            .says("0 regressed, 0 gone")
            .says("2 known failures");
        assert!(folder.path(&format!("{path}/out/scn.xml")).exists());
        if have(&["python3"]) {
            scn(&["run", "--profile", "python", "--max-skipped", "1"]).exits(0).says("0 failed");
        }
    }
}

/// Users' baselines hold these ids.
#[test]
fn the_bundled_suite_keeps_its_ids() {
    let suite = Folder::new();
    suite.copy("scenarios");
    let listed = suite.scn(&["list", "scenarios"]).exits(0).stdout;
    let ids: HashSet<_> = listed.lines().collect();
    for (folder, path) in releases() {
        let stored = folder.read(&format!("{path}/bundled-ids.txt"));
        assert_eq!(stored.lines().find(|id| !ids.contains(id)), None);
    }
}

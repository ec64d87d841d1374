//! The tests of the binary and of the public API, with a module for each command. They are one
//! program, so that they link once.

mod docs;
mod fmt;
mod github_action;
mod import_export;
mod lsp;
mod mutants;
mod play;
mod probe;
mod released;
mod solve;
mod support;
mod test_runners;
mod trace;
mod windows;

/// The Rust API.
mod api {
    mod declarations;
    mod harness;
}

/// `scn run --engine`
mod engine {
    mod build;
    mod bundled_suite;
    mod capabilities;
    mod examples;
    mod processes;
    mod real_games;
    mod replies;
    mod starters;
}

/// `scn judge`
mod judge {
    mod class;
    mod explanations;
    mod verdicts;
}

/// What a `.scn` file can say.
mod language {
    mod corners;
    mod declarations;
    mod error_messages;
    mod pasted;
    mod random;
    mod real_games;
    mod seeds;
    mod sharing;
    mod spawning;
    mod symmetry;
}

/// `scn run --program`
mod program {
    mod child_processes;
    mod environment;
    mod sandbox;
    mod verdicts;
}

/// `scn run --report` and `--format`
mod report {
    mod files;
    mod formats;
    mod html;
}

/// `scn run`, `scn check` and `scn list`
mod run {
    mod failure_messages;
    mod flags;
    mod gate;
    mod known_failures;
    mod large_input;
    mod robustness;
    mod settings;
    mod untested;
    mod update;
    mod warnings;
    mod watch;
}

/// `scn stress`
mod stress {
    mod optional_rules;
    mod own_game;
    mod positions;
    mod whole_games;
}

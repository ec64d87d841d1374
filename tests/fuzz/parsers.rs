//! One binary for all targets, since each build takes minutes. `SCN_FUZZ` names the target.

#![no_main]

use std::sync::LazyLock;

static TARGET: LazyLock<String> = LazyLock::new(|| std::env::var("SCN_FUZZ").expect("SCN_FUZZ"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| scn_runner::fuzz::run(&TARGET, bytes));

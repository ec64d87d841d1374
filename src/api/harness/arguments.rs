//! The arguments that `cargo test` passes to every test target. libtest-mimic knows only some of them.

use libtest_mimic::Arguments;

use crate::text::composed;

const TAKE_A_VALUE: [&str; 7] =
    ["--test-threads", "--logfile", "--skip", "--color", "--format", "--shuffle-seed", "-Z"];
/// Flags that change nothing about which scenarios run, or whether they pass.
const IGNORED: [&str; 9] = [
    "--no-capture",
    "--nocapture",
    "--exclude-should-panic",
    "--force-run-in-process",
    "--report-time",
    "--ensure-time",
    "--shuffle",
    "--shuffle-seed",
    "--fail-fast",
];

/// Which tests were asked for. The texts are in NFC.
pub(super) struct Filters {
    /// A test must match one of these.
    pub wanted: Vec<String>,
    skipped: Vec<String>,
    pub exact: bool,
}

impl Filters {
    pub(super) fn admit(&self, test: &str) -> bool {
        let test = composed(test);
        let fits =
            |filter: &String| if self.exact { test == **filter } else { test.contains(filter) };
        (self.wanted.is_empty() || self.wanted.iter().any(fits)) && !self.skipped.iter().any(fits)
    }
}

/// Splits a command line into the arguments for libtest-mimic and the filters.
pub(super) fn parse(mut words: impl Iterator<Item = String>) -> (Arguments, Filters) {
    let (mut flags, mut wanted) = (Vec::from_iter(words.next()), Vec::new());
    while let Some(word) = words.next() {
        if word == "--" {
            wanted.extend(words.by_ref());
        } else if word.len() > 1 && word.starts_with('-') {
            let value = TAKE_A_VALUE.contains(&&*word).then(|| words.next()).flatten();
            if !IGNORED.contains(&word.split('=').next().unwrap_or_default()) {
                flags.push(value.map_or_else(|| word.clone(), |value| format!("{word}={value}")));
            }
        } else {
            wanted.push(word);
        }
    }
    // In libtest a format wins over `--quiet`, which `cargo test -q` adds.
    if flags.iter().any(|flag| flag.starts_with("--format")) {
        flags.retain(|flag| flag != "-q" && flag != "--quiet");
    }
    let mut arguments = Arguments::from_iter(flags);
    let in_nfc = |texts: Vec<String>| texts.iter().map(|text| composed(text).into()).collect();
    let skipped = in_nfc(std::mem::take(&mut arguments.skip));
    let filters = Filters { wanted: in_nfc(wanted), skipped, exact: arguments.exact };
    (arguments, filters)
}

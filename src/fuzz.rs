//! What the fuzzer under `tests/fuzz` calls. Each function panics if it finds a fault.

use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use crate::check::File;
use crate::engine::{Backend, Channel, Launcher, Link};
use crate::excerpt::Attachments;
use crate::games;
use crate::interpreter::{Cause, Interpreter, Outcome};
use crate::judge::cases::{self, pasted};
use crate::model::{EngineError, Limits};
use crate::powers::judge::Judge;
use crate::report::items::Item;
use crate::runner::{Baseline, Case, Engine, Tested};
use crate::syntax::Source;

/// A search or a random scenario often takes all of this time, so it decides how many inputs are tried.
const LIMITS: Limits = Limits { steps: 300, time: Duration::from_millis(2) };

/// Tries `bytes` as the kind of input that `target` names.
pub fn run(target: &str, bytes: &[u8]) {
    let Ok(source) = Source::read(bytes) else { return };
    let judges = games::ALL.iter().filter_map(|game| game.judge());
    match target {
        "scenario" => scenario(&check(source)),
        "format" => format(&check(source)),
        "input" => judges.for_each(|judge| input(judge, source.text())),
        "pasted" => judges.for_each(|judge| pasted(judge, source.text())),
        "replies" => replies(source.text()),
        "baseline" => _ = Baseline::default().add(bytes),
        _ => panic!("there is no target {target}"),
    }
}

/// Its folder does not exist, so that a relative `input` reads nothing.
fn check(source: Source) -> File {
    games::check("a.scn".to_owned(), Some("nowhere/a.scn".into()), source)
}

/// A panic in play is caught and becomes an outcome, so it has to be looked for.
fn report(case: Case<'_>, outcome: Outcome) {
    let mut failures = outcome.evidence().into_iter().flat_map(|evidence| &evidence.failures);
    assert!(!failures.any(
        |failure| matches!(&failure.cause, Cause::Message(why) if why.starts_with("panicked"))
    ));
    assert_printable(&Item::Tested(&Tested::new(case, outcome)).details());
}

fn assert_printable(text: &str) {
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
}

fn scenario(file: &File) {
    assert_printable(&Item::Invalid(file).details());
    for scenario in
        file.scenarios.iter().take(8).filter(|scenario| scenario.setup.size().area() <= 10_000)
    {
        let outcome = Engine::default().run(scenario, LIMITS, 1);
        if let Some(found) = outcome.evidence().and_then(|it| it.counterexample.as_ref()) {
            assert!(check(Source::new(&found.text)).is_valid(), "{}", found.text);
        }
        report(Case { file, scenario }, outcome);
    }
}

/// Formatting keeps the meaning and every `#`, and settles in one pass.
fn format(file: &File) {
    if !file.is_valid() {
        return;
    }
    let formatted = crate::edit::format(file).expect("a valid file can be formatted");
    let again = check(Source::new(&formatted));
    assert!(again.is_valid(), "{formatted}");
    assert_eq!(meaning(&again), meaning(file));
    assert_eq!(formatted.matches('#').count(), file.source.text().matches('#').count());
    assert_eq!(crate::edit::format(&again), Some(formatted));
}

/// The checked scenarios, without their places.
pub(crate) fn meaning(file: &File) -> String {
    let all = format!("{:?}", file.scenarios);
    all.split("Span {").map(|part| part.split_once('}').map_or(part, |(_, rest)| rest)).collect()
}

/// What was read can be written in the judge's layout and read again.
fn input(judge: &dyn Judge, text: &str) {
    match judge.read(text) {
        Ok((setup, _)) => {
            assert_eq!(judge.read(&setup.text()), Ok((setup, Vec::new())))
        }
        Err(remark) => assert!(text.get(remark.at).is_some()),
    }
}

fn pasted(judge: &dyn Judge, text: &str) {
    _ = pasted::read_answers(text);
    for case in pasted::read(judge, text).cases {
        match case {
            Ok(case) => {
                assert!(
                    check(Source::new(cases::scenario("x", &*case.input, "answer", None)))
                        .is_valid()
                )
            }
            Err(remark) => assert!(text.get(remark.at).is_some()),
        }
    }
}

/// Lines that stand in for an engine's process.
struct Replies<'a>(Mutex<std::str::Lines<'a>>);

impl Launcher for Replies<'_> {
    fn command(&self) -> String {
        String::new()
    }

    fn connect(&self) -> Box<dyn Channel + '_> {
        Box::new(self)
    }
}

impl Channel for &Replies<'_> {
    fn ask(&mut self, _request: String, _starts: bool) -> Result<&str, EngineError> {
        Ok(self.0.lock().unwrap().next().unwrap_or_default())
    }

    fn explain(&mut self, error: EngineError) -> EngineError {
        error
    }

    fn attachments(&self) -> Attachments {
        Vec::new()
    }
}

fn replies(text: &str) {
    static FILES: LazyLock<[File; 3]> = LazyLock::new(|| {
        [
            include_str!("../tests/fuzz/replies.scn"),
            include_str!("../tests/fuzz/declared.scn"),
            include_str!("../tests/fuzz/hidden.scn"),
        ]
        .map(|text| check(Source::new(text)))
    });
    for file in &*FILES {
        assert!(file.is_valid());
        for scenario in &file.scenarios {
            let replies = Replies(Mutex::new(text.lines()));
            let on = Backend::users(Link::Process(&replies), None);
            report(Case { file, scenario }, Interpreter::new(on, LIMITS).run(scenario, 1));
        }
    }
}

#[test]
fn the_seeds_and_all_that_the_fuzzer_found_pass() {
    let targets =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fuzz/seeds")).unwrap();
    for target in targets.map(Result::unwrap) {
        for seed in std::fs::read_dir(target.path()).unwrap().map(Result::unwrap) {
            println!("{}", seed.path().display());
            run(target.file_name().to_str().unwrap(), &std::fs::read(seed.path()).unwrap());
        }
    }
}

//! The search for games in which an engine is wrong.

mod odds;
mod own_loop;
mod whole_games;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use self::own_loop::{Flaw, OwnLoop};
use super::engine_games::{EngineGames, behaviour, file_of};
use super::finding::{Counterexample, Replay};
use super::search::{Attempt, NoAttempt, Search, Tried};
use super::symptom::Symptom;
use super::{Effort, Finding, InputSpace, Judgement, NotJudged};
use crate::capabilities::{self, OwnRules};
use crate::check::File;
use crate::interpreter::{self, Cause, Outcome};
use crate::model::script::Script;
use crate::model::{Backend, Limits};
use crate::process::engine::Pool;
use crate::report::wording;
use crate::text::count;

/// An engine with more faults than this has enough to be going on with.
const MOST_FAULTS: usize = 10;
/// Each hang costs a wait, so the search for further faults ends after this many.
const MOST_HANGS: usize = 4;
const NO_SPAWNS_KEY: &str =
    "Its own game loop was not tested, since its `[plays]` table has no `spawns`.";

type Played = Attempt<EngineGames, (File, Outcome)>;

pub(crate) struct Stress<'a> {
    pub games: &'a EngineGames,
    pub pool: &'a Pool,
    pub effort: Effort<'a>,
    /// Where the counterexample with this number, from 1, is to be saved.
    pub path: &'a (dyn Fn(usize) -> String + Sync),
}

impl Stress<'_> {
    /// The finding of the first fault, or that there is none. With `keep_going`, the cases are
    /// gone through again for as long as they show a fault that has not been found yet.
    pub(crate) fn run(&self, keep_going: bool) -> Result<Vec<Finding>, NotJudged> {
        let (mut findings, mut known, hangs) = (Vec::new(), Vec::new(), AtomicUsize::new(0));
        while findings.is_empty() || (keep_going && findings.len() < MOST_FAULTS) {
            match self.search(&known, &hangs) {
                Ok((finding, Some(symptom))) => {
                    let skipped = if known.is_empty() { finding.skipped } else { 0 };
                    findings.push(Finding { skipped, ..finding });
                    known.push(symptom);
                }
                Ok((finding, None)) if findings.is_empty() => {
                    return Ok(vec![self.with_own_loop(finding)]);
                }
                Err(why) if findings.is_empty() => return Err(why),
                _ => break,
            }
        }
        if let Some(last) = findings.last_mut() {
            last.missed_run = self.pool.gave_up().map(|(why, _)| why.clone());
        }
        Ok(findings)
    }

    /// An engine that has `passed` the generated games goes on to its own loop, if it spawns.
    fn with_own_loop(&self, mut passed: Finding) -> Finding {
        let EngineGames { game, range, seed, .. } = self.games;
        let Some(real_loop) = game.real_loop() else { return passed };
        if !range.plays.must_spawn() {
            // `spawns = false` says that there is no such loop.
            let untested = range.plays.spawns.is_none().then(|| NO_SPAWNS_KEY.to_owned());
            passed.message = joined([passed.message, untested]);
            return passed;
        }
        let path = &(self.path)(1);
        match (OwnLoop { game: game.spec(), real_loop, range, pool: self.pool, seed: *seed, path })
            .test()
        {
            Ok(tested) => {
                passed.message = joined([Some(tested.to_string()), passed.message]);
                passed.skipped += tested.declined;
                passed
            }
            Err(Flaw { verdict, message, shown }) => {
                let cases = passed.cases + 1;
                let mut finding = Finding { verdict, cases, message: Some(message), ..passed };
                shown.into_iter().for_each(|shown| describe(&mut finding, *shown, false, path));
                finding
            }
        }
    }

    /// Passes over the cases that fail with a `known` symptom.
    fn search(
        &self,
        known: &[Symptom],
        hangs: &AtomicUsize,
    ) -> Result<(Finding, Option<Symptom>), NotJudged> {
        let (path, untried) = ((self.path)(known.len() + 1), Mutex::new(BTreeMap::new()));
        let passed_over = || NoAttempt::Unsupported(String::new());
        let attempt = |script: &Script| {
            if hangs.load(Relaxed) >= MOST_HANGS {
                return Err(passed_over());
            }
            let played = self.play(script, &path)?;
            if let Outcome::Skipped(why) = &played.detail.1 {
                let mut untried = untried.lock().unwrap_or_else(PoisonError::into_inner);
                *untried.entry(why.clone()).or_default() += 1;
            }
            let symptom = (!known.is_empty()).then(|| self.symptom(script, &played)).flatten();
            if symptom.is_some_and(|it| known.iter().any(|known| known.has_same_cause(&it))) {
                hangs.fetch_add(usize::from(played.verdict == Judgement::TimeLimit), Relaxed);
                return Err(passed_over());
            }
            Ok(played)
        };
        let search = Search { space: self.games, effort: self.effort, attempt: &attempt };
        let (mut finding, failing) = search.run(&self.pool.command())?;
        let Some(failing) = failing else {
            let untried = untried.into_inner().unwrap_or_else(PoisonError::into_inner);
            finding.message = not_compared(untried, finding.cases);
            return Ok((finding, None));
        };
        let symptom = self.symptom(&failing.input, &failing.attempt);
        describe(&mut finding, failing.attempt.detail, failing.contradiction.is_some(), &path);
        Ok((finding, symptom))
    }

    fn play(&self, script: &Script, path: &str) -> Tried<EngineGames, (File, Outcome)> {
        let (file, engine) = (file_of(script, path), self.pool.lend());
        let (table, mut fitted) = (Some(&self.games.range.plays), false);
        // A script is short, and each reply has a time limit of its own.
        let limits = Limits { time: Duration::MAX, ..Limits::default() };
        let outcome = capabilities::play_within_capabilities(
            table,
            &file.scenarios[0],
            limits,
            true,
            |scenario| {
                fitted = true;
                let channel = OwnRules::new(&engine, scenario.game(), table);
                let mut outcome = interpreter::run(scenario, Backend::Process(&channel), limits, 1);
                if let Some(evidence) = outcome.evidence_mut() {
                    evidence.attachments = engine.attachments();
                }
                outcome
            },
        );
        if let Some((why, _)) = self.pool.gave_up() {
            return Err(NoAttempt::Fatal(why.clone()));
        }
        let first_cause = outcome.evidence().and_then(|it| Some(&it.failures.first()?.cause));
        let verdict = match (&outcome, first_cause) {
            (Outcome::Skipped(why), _) | (_, Some(Cause::Message(why)))
                if engine.declined() || !fitted =>
            {
                return Err(NoAttempt::Unsupported(why.clone()));
            }
            // A skip says that the engine leaves out a reading, and was right about the rest.
            (Outcome::Passed | Outcome::Skipped(_), _) => Judgement::Passed,
            _ => engine.run_error().unwrap_or(Judgement::WrongAnswer),
        };
        Ok(Attempt { verdict, behaviour: behaviour(&outcome), detail: (file, outcome) })
    }

    /// None if nothing failed.
    fn symptom(&self, script: &Script, played: &Played) -> Option<Symptom> {
        let (file, outcome) = &played.detail;
        let failure = outcome.evidence()?.failures.first()?;
        if let Cause::Message(message) = &failure.cause {
            return Some(Symptom::other(played.verdict, message));
        }
        let mut alike = self.games.mistakes();
        alike.retain(|it| self.games.predict(it, script).as_ref() == Some(&played.behaviour));
        Some(match alike.is_empty() {
            true => Symptom::other(played.verdict, &file.source[failure.span]),
            false => Symptom::Mistakes(alike.iter().map(|mistake| mistake.name).collect()),
        })
    }
}

fn describe(finding: &mut Finding, (file, outcome): (File, Outcome), unstable: bool, path: &str) {
    let Some(evidence) = outcome.evidence() else { return };
    let Some(failure) = evidence.failures.first() else { return };
    let sentence = wording::sentence(&file.source, evidence, failure);
    let (expected, actual) = wording::expected_and_actual(evidence, failure);
    finding.counterexample = Some(Counterexample {
        expected: expected.unwrap_or_else(|| file.source[failure.span].to_owned()),
        actual: actual.unwrap_or_else(|| sentence.clone()),
        path: path.to_owned(),
        scenario: file.source.text().to_owned(),
        replay: Replay::Engine { file: Box::new(file), evidence: Box::new(evidence.clone()) },
    });
    finding.message = Some(match unstable {
        true => format!("two runs of the same game differ; in one of them: {sentence}"),
        false => sentence,
    });
}

/// Sums up the reasons why checks were not tried, each with the number of games that had it.
fn not_compared(games: BTreeMap<String, usize>, cases: usize) -> Option<String> {
    let cases = count(cases, "case");
    let sentence = |(why, games)| format!("Not compared in {games} of {cases}: {why}.");
    joined(games.into_iter().map(sentence).map(Some))
}

/// The sentences that there are, as one message.
fn joined(sentences: impl IntoIterator<Item = Option<String>>) -> Option<String> {
    sentences.into_iter().flatten().reduce(|message, next| message + " " + &next)
}

//! Compares an engine with the built-in one in generated games.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::own_loop::{OwnLoop, skip_cause};
use super::saved::{self, Saver};
use crate::capabilities::Tester;
use crate::check::Scenario;
use crate::engine::{Backend, Case, Launcher, Link};
use crate::interpreter::{Outcome, SkipCause};
use crate::model::{ErrorKind, Judgement};
use crate::search::engine_games::behaviour;
use crate::search::symptom::Symptom;
use crate::search::{
    Attempt, Effort, EngineGames, Failed, Finding, InputSpace, Investigation, NotJudged,
    counterexample,
};
use crate::text::count;

/// An engine with more faults than this has enough to be going on with.
pub(super) const MOST_FAULTS: usize = 10;
/// Each hang costs a wait, so the search for further faults ends after this many.
const MOST_HANGS: usize = 4;
const NO_SPAWNS_KEY: &str =
    "Its own game loop was not tested, since its `[plays]` table has no `spawns`.";

pub(crate) struct Stress<'a> {
    pub games: &'a EngineGames,
    pub launcher: &'a dyn Launcher,
    pub effort: Effort<'a>,
    /// Where the counterexample with this number, from 1, is to be saved.
    pub path: &'a (dyn Fn(usize) -> String + Sync),
    /// Is told of each game that was not played, or not compared in full.
    pub skipped: &'a (dyn Fn(&SkipCause) + Sync),
}

/// What is known of the cause of a failure.
enum Suspect {
    /// The mistakes of the catalogue that would have failed in just the same way. At least one.
    Mistakes(Vec<&'static str>),
    Unknown(Option<Symptom>),
}

impl Suspect {
    fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Mistakes(own), Self::Mistakes(others)) => {
                own.iter().any(|it| others.contains(it))
            }
            (Self::Unknown(own), Self::Unknown(other)) => own == other,
            _ => false,
        }
    }
}

impl Stress<'_> {
    /// The finding of the first fault, or that there is none. With `keep_going`, the cases are
    /// gone through again for as long as they show a fault that has not been found yet.
    pub(crate) fn run(&self, keep_going: bool) -> Result<Vec<Finding>, NotJudged> {
        let (mut findings, mut known, hangs) = (Vec::new(), Vec::new(), AtomicUsize::new(0));
        while findings.is_empty() || (keep_going && findings.len() < MOST_FAULTS) {
            match self.search(&known, &hangs) {
                Ok((finding, Some(suspect))) => {
                    let skipped = if known.is_empty() { finding.skipped } else { 0 };
                    findings.push(Finding { skipped, ..finding });
                    known.push(suspect);
                }
                Ok((finding, None)) if findings.is_empty() => {
                    return Ok(vec![self.with_own_loop(finding)]);
                }
                Err(why) if findings.is_empty() => return Err(why),
                _ => break,
            }
        }
        if let Some(last) = findings.last_mut() {
            last.missed_run = self.launcher.gave_up().map(ToString::to_string);
        }
        Ok(findings)
    }

    fn tester(&self) -> Tester<'_> {
        let table = &self.games.playable.table;
        self.games.tester(Backend::users(Link::Process(self.launcher), Some(table)))
    }

    /// An engine that has `passed` the generated games goes on to its own loop, if it spawns.
    fn with_own_loop(&self, mut passed: Finding) -> Finding {
        let EngineGames { game, playable, seed, .. } = self.games;
        let Some(real_loop) = game.real_loop() else { return passed };
        if !playable.table.must_spawn() {
            // `spawns = false` says that there is no such loop.
            let untested = playable.table.spawns.is_none().then(|| NO_SPAWNS_KEY.to_owned());
            passed.message = joined([passed.message, untested]);
            return passed;
        }
        let saver = Saver { tester: self.tester(), path: &(self.path)(1) };
        let own_loop = OwnLoop {
            game: game.spec(),
            real_loop,
            playable,
            seed: *seed,
            saver,
            skipped: self.skipped,
        };
        match own_loop.test() {
            Ok(tested) => {
                passed.message = joined([Some(tested.to_string()), passed.message]);
                passed.skipped += tested.declined;
                passed
            }
            Err(flaw) => Finding {
                subject: passed.subject,
                cases: passed.cases + 1,
                skipped: passed.skipped,
                ..*flaw
            },
        }
    }

    /// Passes over the cases whose failure has a `known` suspect.
    fn search(
        &self,
        known: &[Suspect],
        hangs: &AtomicUsize,
    ) -> Result<(Finding, Option<Suspect>), NotJudged> {
        let untried = Mutex::new(BTreeMap::new());
        let note_untried = |why: String| {
            *untried.lock().unwrap_or_else(PoisonError::into_inner).entry(why).or_default() += 1;
        };
        let is_known = |case: &Case, failed: &Failed<_, _>| {
            !known.is_empty() && {
                let suspect = self.suspect(case, failed);
                known.iter().any(|known| known.is_same(&suspect))
            }
        };
        let attempt = |case: &Case| match (hangs.load(Relaxed) < MOST_HANGS)
            .then(|| self.play(case, note_untried))
        {
            Some(Attempt::Failed(failed)) if is_known(case, &failed) => {
                hangs.fetch_add(usize::from(failed.verdict == Judgement::TimeLimit), Relaxed);
                Attempt::Skipped(String::new())
            }
            attempt => attempt.unwrap_or(Attempt::Skipped(String::new())),
        };
        let investigation =
            Investigation { space: self.games, effort: self.effort, attempt: &attempt };
        let (mut finding, failing) =
            investigation.conclude(&self.launcher.command(), investigation.try_cases()?);
        let Some(failing) = failing else {
            let untried = untried.into_inner().unwrap_or_else(PoisonError::into_inner);
            finding.message = not_compared(untried, finding.cases);
            return Ok((finding, None));
        };
        let evidence = failing.failure.detail.evidence().expect("the case has failed");
        let (scenario, name) = (Scenario::of_case(&failing.input), "plays as the rules say");
        let saver = Saver { tester: self.tester(), path: &(self.path)(known.len() + 1) };
        saver.add(&mut finding, &counterexample::text(&scenario, evidence, name), evidence);
        saver.retry_spawn(&mut finding, &scenario, evidence, name);
        Ok((finding, Some(self.suspect(&failing.input, &failing.failure))))
    }

    /// `untried` is told why a reading was not compared.
    fn play(&self, case: &Case, untried: impl Fn(String)) -> Attempt<Failed<EngineGames, Outcome>> {
        let outcome = self.tester().play(&Scenario::of_case(case));
        if let Some(why) = self.launcher.gave_up() {
            return Attempt::Aborted(why.to_string());
        }
        if let Some(cause) = skip_cause(&outcome) {
            (self.skipped)(&cause);
        }
        let Some(evidence) = outcome.evidence() else {
            return match outcome {
                // The engine leaves out a reading, and was right about the rest.
                Outcome::Skipped(why, SkipCause::LeftOut(_) | SkipCause::Lacked) => {
                    untried(why);
                    Attempt::Passed
                }
                Outcome::Skipped(why, _) => Attempt::Skipped(why),
                _ => Attempt::Passed,
            };
        };
        match &evidence.engine_error {
            Some(error) if error.kind == ErrorKind::Unsupported => {
                Attempt::Skipped(error.to_string())
            }
            _ => Attempt::Failed(Failed {
                verdict: saved::verdict(evidence),
                behaviour: behaviour(&outcome),
                detail: outcome,
            }),
        }
    }

    fn suspect(&self, case: &Case, failed: &Failed<EngineGames, Outcome>) -> Suspect {
        let mut alike = self.games.mistakes();
        alike.retain(|it| self.games.predict(it, case).as_ref() == Some(&failed.behaviour));
        match alike.is_empty() {
            true => Suspect::Unknown(Symptom::of(&failed.detail)),
            false => Suspect::Mistakes(alike.iter().map(|mistake| mistake.name).collect()),
        }
    }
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

//! Compares an engine with the built-in one in generated games.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;

use super::context::{MOST_FAULTS, Stress};
use super::own_loop;
use super::saved::{self, Saver};
use crate::capabilities::Tester;
use crate::check::Scenario;
use crate::engine::{Backend, Case, Link};
use crate::interpreter::{Outcome, SkipCause};
use crate::model::Judgement;
use crate::search::engine_games::behaviour;
use crate::search::symptom::Symptom;
use crate::search::{
    Attempt, Effort, EngineGames, Failed, Finding, InputSpace, Investigation, NotJudged, RunLock,
    counterexample,
};
use crate::text::count;

/// Each hang costs a wait, so the search for further faults ends after this many.
const MOST_HANGS: usize = 4;
const NAME: &str = "plays as the rules say";

/// A possible cause of a failure. Two failures that share one are taken for the same fault.
#[derive(PartialEq)]
enum Suspect {
    /// A mistake of the catalogue that would have failed in just the same way.
    Mistake(&'static str),
    Unknown(Option<Symptom>),
}

struct Search<'a> {
    stress: &'a Stress<'a>,
    games: &'a EngineGames,
    tester: Tester<'a>,
    /// The suspects of the faults that have been found.
    known: Vec<Suspect>,
    /// How often a known fault has hung the engine again.
    hangs: AtomicUsize,
}

/// With `keep_going`, goes through the cases again for as long as they show a new fault.
pub(super) fn run(
    stress: &Stress<'_>,
    games: &EngineGames,
    cases: usize,
) -> Result<Vec<Finding>, NotJudged> {
    let engine = Backend::users(Link::Process(stress.engine), Some(&games.playable.table));
    let tester = games.tester(engine);
    let mut search = Search { stress, games, tester, known: Vec::new(), hangs: 0.into() };
    let first = search.next_fault(cases, 1)?;
    if first.verdict == Judgement::Passed {
        return Ok(vec![own_loop::test(stress, games, tester, first)]);
    }
    let mut findings = vec![first];
    while stress.keep_going
        && findings.len() < MOST_FAULTS
        && let Ok(next) = search.next_fault(cases, findings.len() + 1)
        && next.verdict != Judgement::Passed
    {
        // The cases with a known fault count as skipped, but the engine did not decline them.
        findings.push(Finding { skipped: 0, ..next });
    }
    if let Some(last) = findings.last_mut() {
        last.missed_run = stress.engine.gave_up().map(ToString::to_string);
    }
    Ok(findings)
}

impl Search<'_> {
    /// Looks for a fault that is not known yet. Its counterexample gets this `number`.
    fn next_fault(&mut self, cases: usize, number: usize) -> Result<Finding, NotJudged> {
        let Self { stress, games, tester, .. } = *self;
        // How many games had each reason why a reading was not compared.
        let gaps = Mutex::new(BTreeMap::<String, usize>::new());
        let note_gap = |why| {
            *gaps.lock().entry(why).or_default() += 1;
        };
        let effort =
            Effort { cases, lock: &RunLock::default(), progress: &|| (stress.progress)(1) };
        let search = Investigation { space: games, effort, attempt: &|it| self.play(it, note_gap) };
        let (mut finding, failing) = search.conclude(&stress.engine.command(), search.try_cases()?);
        let Some(failing) = failing else {
            let gaps = gaps.into_inner();
            let all = count(finding.cases, "case");
            let sentence = |(why, games)| format!("Not compared in {games} of {all}: {why}.");
            finding.message = gaps.into_iter().map(sentence).reduce(|text, it| text + " " + &it);
            return Ok(finding);
        };
        let evidence = failing.failure.detail.evidence().expect("the case has failed");
        let scenario = Scenario::of_case(&failing.input);
        let saver = Saver { tester, path: (stress.path)(number) };
        saver.add(&mut finding, &counterexample::text(&scenario, evidence, NAME), evidence);
        saver.retry_spawn(&mut finding, &scenario, evidence, NAME);
        self.known.extend(self.suspects(&failing.input, &failing.failure));
        Ok(finding)
    }

    /// A case that shows a known fault is skipped.
    fn play(
        &self,
        case: &Case,
        note_gap: impl Fn(String),
    ) -> Attempt<Failed<EngineGames, Outcome>> {
        if self.hangs.load(Relaxed) >= MOST_HANGS {
            return Attempt::Skipped(String::new());
        }
        let outcome = self.tester.play(&Scenario::of_case(case));
        if let Some(why) = self.stress.engine.gave_up() {
            return Attempt::Aborted(why.to_string());
        }
        let verdict = match (self.stress.note_skip(&outcome), outcome.evidence()) {
            // The engine leaves out a reading, and was right about the rest.
            (Some((why, SkipCause::LeftOut(_) | SkipCause::Lacked)), _) => {
                note_gap(why);
                return Attempt::Passed;
            }
            (Some((why, _)), _) => return Attempt::Skipped(why),
            (None, None) => return Attempt::Passed,
            (None, Some(evidence)) => saved::verdict(evidence),
        };
        let failed = Failed { verdict, behaviour: behaviour(&outcome), detail: outcome };
        let is_known = |suspect: &Suspect| self.known.contains(suspect);
        if !self.known.is_empty() && self.suspects(case, &failed).iter().any(is_known) {
            self.hangs.fetch_add(usize::from(verdict == Judgement::TimeLimit), Relaxed);
            return Attempt::Skipped(String::new());
        }
        Attempt::Failed(failed)
    }

    fn suspects(&self, case: &Case, failed: &Failed<EngineGames, Outcome>) -> Vec<Suspect> {
        let mut alike = self.games.mistakes();
        alike.retain(|it| self.games.predict(it, case).as_ref() == Some(&failed.behaviour));
        match alike.is_empty() {
            true => vec![Suspect::Unknown(Symptom::of(&failed.detail))],
            false => alike.iter().map(|mistake| Suspect::Mistake(mistake.name)).collect(),
        }
    }
}

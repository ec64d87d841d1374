//! The games that an engine is compared on, and the search for one in which it is wrong.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::finding::{Counterexample, Replay};
use super::search::{Attempt, FailingCase, NoAttempt, Search};
use super::{Effort, Finding, InputSpace, Judgement, Mistake, NotJudged, SAVED, Weight};
use crate::check::{File, Game};
use crate::games;
use crate::interpreter::{self, Cause, Outcome};
use crate::model::rng::CaseRng;
use crate::model::script::{Generator, Range, Script};
use crate::model::{Backend, Limits, Picture, Size};
use crate::process::engine::Pool;
use crate::report::wording;
use crate::syntax::{Source, Span};
use crate::text::count;

pub(crate) struct EngineGames {
    pub game: &'static dyn Game,
    pub generator: &'static dyn Generator,
    pub seed: u64,
    pub range: Range,
}

/// A script as the scenario that is run, in a file that has this path.
fn file_of(script: &Script, name: &str, path: &str) -> File {
    let file =
        games::check(path.to_owned(), None, Source::new(SAVED.to_owned() + &script.text(name)));
    assert!(file.is_valid(), "a script is a valid scenario");
    file
}

/// The first check or step that failed, and the board then. None if nothing failed.
type Behaviour = Option<(Span, Option<Picture>)>;

fn behaviour(outcome: &Outcome) -> Behaviour {
    let evidence = outcome.evidence()?;
    let first = evidence.failures.first()?;
    // After a step that went wrong, the board may show what the engine spawned at random.
    let now = evidence.now.as_ref().filter(|_| !matches!(first.cause, Cause::Message(_)));
    Some((first.span, now.map(|now| now.picture.clone())))
}

impl EngineGames {
    const NAME: &str = "plays as the rules say";

    pub(crate) fn stress(
        &self,
        pool: &Pool,
        path: &str,
        effort: Effort<'_>,
    ) -> Result<Finding, NotJudged> {
        let untried = Mutex::new(BTreeMap::new());
        let attempt = |script: &Script| {
            let (file, engine) = (file_of(script, Self::NAME, path), pool.lend());
            let mut outcome = interpreter::run(
                &file.scenarios[0],
                Backend::Process(&engine),
                // A script is short, and each reply has a time limit of its own.
                Limits { time: Duration::MAX, ..Limits::default() },
                1,
            );
            if let Some(evidence) = outcome.evidence_mut() {
                evidence.attachments = engine.attachments();
            }
            if let Some((why, _)) = pool.gave_up() {
                return Err(NoAttempt::Fatal(why.clone()));
            }
            let verdict = match &outcome {
                Outcome::Skipped(why) if engine.declined() => {
                    return Err(NoAttempt::Unsupported(why.clone()));
                }
                // The engine leaves out a reading, and was right about the rest.
                Outcome::Skipped(why) => {
                    let mut untried = untried.lock().unwrap_or_else(PoisonError::into_inner);
                    *untried.entry(why.clone()).or_default() += 1;
                    Judgement::Passed
                }
                Outcome::Passed => Judgement::Passed,
                _ => engine.run_error().map_or(Judgement::WrongAnswer, Judgement::from),
            };
            Ok(Attempt { verdict, behaviour: behaviour(&outcome), detail: (file, outcome) })
        };
        let (mut finding, failing) =
            Search { space: self, effort, attempt: &attempt }.run(&pool.command())?;
        if let Some(FailingCase {
            attempt: Attempt { detail: (file, outcome), .. },
            contradiction,
            ..
        }) = failing
            && let Some(evidence) = outcome.evidence()
            && let Some(failure) = evidence.failures.first()
        {
            let sentence = wording::sentence(&file.source, evidence, failure);
            let (expected, actual) = wording::expected_and_actual(evidence, failure);
            finding.counterexample = Some(Counterexample {
                expected: expected.unwrap_or_else(|| file.source[failure.span].to_owned()),
                actual: actual.unwrap_or_else(|| sentence.clone()),
                path: path.to_owned(),
                scenario: file.source.text().to_owned(),
                replay: Replay::Engine {
                    file: Box::new(file),
                    evidence: Box::new(evidence.clone()),
                },
            });
            finding.message = Some(match contradiction {
                Some(_) => format!("two runs of the same game differ; in one of them: {sentence}"),
                None => sentence,
            });
        }
        if finding.verdict == Judgement::Passed {
            let untried = untried.into_inner().unwrap_or_else(PoisonError::into_inner);
            finding.message = not_compared(untried, finding.cases);
        }
        Ok(finding)
    }
}

/// Sums up the reasons why checks were not tried, each with the number of games that had it.
fn not_compared(games: BTreeMap<String, usize>, cases: usize) -> Option<String> {
    let cases = count(cases, "case");
    let sentence = |(why, games)| format!("Not compared in {games} of {cases}: {why}.");
    (!games.is_empty()).then(|| games.into_iter().map(sentence).collect::<Vec<_>>().join(" "))
}

impl InputSpace for EngineGames {
    type Input = Script;

    type Behaviour = Behaviour;

    fn mistakes(&self) -> Vec<&'static Mistake> {
        self.game.mistakes().into_iter().filter(|mistake| mistake.fits_an_engine).collect()
    }

    fn case(&self, index: usize) -> Script {
        /// Every step is checked with a picture, so a game on a large board has fewer of them.
        const MOST_CELLS_DRAWN: usize = 20_000;
        let rng = &mut CaseRng::for_case(self.seed, index);
        let size = self.range.size.unwrap_or_else(|| match rng.within(1..=10) {
            1..=5 => Size::square(4),
            6 | 7 => Size::square(rng.within(2..=8)),
            _ => Size { rows: rng.within(1..=6), cols: rng.within(2..=7) },
        });
        let longest = (8 + index).min(80).min(MOST_CELLS_DRAWN / size.area()).max(8);
        let length = rng.within(longest / 2..=longest);
        self.generator.script(rng, size, length, &self.range)
    }

    fn weight(&self, script: &Script) -> Weight {
        script.weight()
    }

    fn simpler(&self, script: &Script) -> Vec<Script> {
        script.simpler(&self.range)
    }

    fn right(&self, _script: &Script) -> Behaviour {
        None
    }

    fn predict(&self, mistake: &Mistake, script: &Script) -> Option<Behaviour> {
        let (file, on) = (file_of(script, Self::NAME, ""), Backend::Mistaken(mistake));
        Some(behaviour(&interpreter::observe(&file.scenarios[0], on, Limits::default(), &mut ())))
    }
}

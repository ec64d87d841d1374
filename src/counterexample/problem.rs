//! The judge's problems, and the hunt in a solution to one.

use std::sync::OnceLock;

use super::cases::{self, Plan};
use super::chase::{Attempt, Catch, Chase, NoAttempt};
use super::finding::{Counterexample, Scene};
use super::{Effort, Field, Finding, Mistake, SAVED, Verdict, Weight, mistakes, shrink};
use crate::excerpt;
use crate::games::game2048::{self, judge::MOVES};
use crate::games::{Budget, BuiltIn, Game, Limits, Setup};
use crate::judge::cases::{check_bounds, input, scenario};
use crate::judge::program::{BuildError, Program, ProgramRun};
use crate::text::quote;

pub(crate) struct Problem {
    game: Game,
    /// How many moves 2048 allows.
    depth: u32,
    plan: Plan,
    /// The first cases, which a whole class shares.
    made: Vec<OnceLock<Setup>>,
}

impl Problem {
    pub(crate) fn new(game: Game, seed: u64, depth: u32) -> Self {
        const KEPT: usize = 4096;
        Self { game, depth, plan: Plan::new(game, seed, depth), made: vec![OnceLock::new(); KEPT] }
    }

    pub(super) fn answer(&self, setup: &Setup) -> u64 {
        match setup {
            Setup::Game2048(setup) => cases::best(&setup.board, self.depth),
            Setup::Snake(_) => setup
                .answer(&BuiltIn, &mut Budget::new(Limits::default()))
                .expect("a game within the judge's bounds is short"),
        }
    }

    /// Builds a solution and hunts in it. An error means that it could not be judged.
    pub(crate) fn judge(
        &self,
        subject: &str,
        build: impl FnOnce() -> Result<Program, BuildError>,
        path: &str,
        effort: Effort<'_>,
    ) -> Result<Finding, String> {
        let program = match effort.lock.shared(build) {
            Ok(program) => program,
            Err(BuildError::Impossible(why)) => return Err(why),
            Err(BuildError::Rejected(errors)) => {
                return Ok(Finding {
                    subject: subject.to_owned(),
                    verdict: Verdict::CompileError,
                    cases: 0,
                    skipped: 0,
                    message: Some(errors),
                    counterexample: None,
                    mistake: None,
                });
            }
        };
        let attempt = |setup: &Setup| {
            let ran = program.run(&input(setup)).map_err(|it| NoAttempt::Fatal(it.to_string()))?;
            let (verdict, behaviour) = match &ran.run_error {
                Some(run_error) => (run_error.kind.into(), String::new()),
                None if ran.output == self.right(setup) => (Verdict::Passed, ran.output.clone()),
                None => (Verdict::WrongAnswer, ran.output.clone()),
            };
            Ok(Attempt { verdict, behaviour, detail: ran })
        };
        let (mut finding, catch) = Chase { field: self, effort, attempt: &attempt }.run(subject)?;
        if let Some(Catch { input: setup, attempt, contradiction }) = catch {
            let ran = attempt.detail;
            finding.message = match contradiction {
                Some(again) => Some(format!(
                    "two runs on the same input differ: first {}, then {}",
                    summary(&ran),
                    summary(&again.detail)
                )),
                None => ran.run_error.map(|run_error| run_error.message),
            };
            let name = finding.mistake.map_or(finding.verdict.name(), |mistake| mistake.name);
            finding.counterexample = Some(Counterexample {
                expected: self.right(&setup),
                actual: excerpt::both_ends(&ran.output),
                path: path.to_owned(),
                scenario: SAVED.to_owned() + &self.scenario(&format!("{subject}: {name}"), &setup),
                scene: Scene::Program { setup, depth: self.depth, stderr: ran.stderr },
            });
        }
        Ok(finding)
    }

    pub(super) fn scenario(&self, name: &str, setup: &Setup) -> String {
        let answer = self.answer(setup);
        let text = scenario(name, setup, Some(answer));
        // `answer` always means five moves.
        match text.rsplit_once("expect answer").filter(|_| self.depth != MOVES) {
            Some((start, end)) => format!("{start}expect best({}){end}", self.depth),
            None => text,
        }
    }
}

fn summary(ran: &ProgramRun) -> String {
    ran.run_error
        .as_ref()
        .map_or_else(|| quote(&ran.output), |run_error| run_error.kind.to_string())
}

impl Field for Problem {
    type Input = Setup;

    fn mistakes(&self) -> Vec<&'static Mistake> {
        mistakes::catalogue(self.game).iter().collect()
    }

    fn case(&self, index: usize) -> Setup {
        let make = || self.plan.case(index);
        self.made.get(index).map_or_else(make, |made| made.get_or_init(make).clone())
    }

    fn weight(&self, setup: &Setup) -> Weight {
        match setup {
            Setup::Game2048(setup) => shrink::boards::weight(&setup.board),
            Setup::Snake(setup) => shrink::games::weight(setup),
        }
    }

    fn is_quick(&self, setup: &Setup) -> bool {
        setup.size().rows <= if self.game == Game::Game2048 { 7 } else { 30 }
    }

    fn simpler(&self, setup: &Setup) -> Vec<Setup> {
        let mut setups: Vec<_> = match setup {
            Setup::Game2048(setup) => {
                let boards = shrink::boards::simpler(&setup.board).into_iter();
                boards.map(game2048::Setup::new).map(Setup::Game2048).collect()
            }
            Setup::Snake(setup) => {
                shrink::games::simpler(setup).into_iter().map(Setup::Snake).collect()
            }
        };
        setups.retain(|setup| check_bounds(setup).is_ok());
        setups
    }

    fn right(&self, setup: &Setup) -> String {
        self.answer(setup).to_string()
    }

    fn predict(&self, mistake: &Mistake, setup: &Setup) -> Option<String> {
        mistake.answer(setup, self.depth).map(|answer| answer.to_string())
    }
}

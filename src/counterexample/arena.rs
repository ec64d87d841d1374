//! The games that an engine is compared on, and the hunt in an engine.

use super::cases::scripts;
use super::chase::{Attempt, Catch, Chase, NoAttempt};
use super::dice::CaseRng;
use super::finding::{Counterexample, Scene};
use super::script::Script;
use super::{Effort, Field, Finding, Mistake, SAVED, Verdict, Weight, mistakes, shrink};
use crate::check::File;
use crate::games::{Budget, Fault, Game, Limits, Reading, Setup, Size, game2048, snake};
use crate::interpreter::{self, Cause, Evidence, Outcome};
use crate::process::engine::Pool;
use crate::report::wording;
use crate::syntax::Source;
use crate::text::{either, quote};

/// What an engine plays.
pub(crate) struct Range {
    /// Any set-up of the game, for its rules alone.
    pub rules: Setup,
    pub size: Option<Size>,
    /// No tile is ever larger, be it set up, placed or merged.
    pub max_tile: u64,
}

impl Range {
    /// The largest tile that a 4 x 4 game can reach.
    pub(crate) const USUAL_MAX_TILE: u64 = 1 << 17;

    pub(crate) fn whole(game: Game) -> Self {
        let size = Size::square(1);
        let rules = match game {
            Game::Game2048 => {
                Setup::Game2048(game2048::Setup::new(game2048::Board::filled(size, 0)))
            }
            Game::Snake => Setup::Snake(snake::Setup::new(size)),
        };
        Self { rules, size: None, max_tile: Self::USUAL_MAX_TILE }
    }

    /// Takes on `rules`, each of which is what follows `rule` in a scenario.
    pub(crate) fn set_rules(&mut self, rules: &[String]) -> Result<(), String> {
        let game = self.rules.game();
        let board = if game == Game::Snake { "size 1" } else { "board { . }" };
        let lines: String = rules.iter().map(|rule| format!("rule {rule}\n")).collect();
        let text = format!("scenario \"rules\" {{\ngame {game}\n{board}\n{lines}expect over\n}}");
        let mut file = File::check(String::new(), None, Source::new(text));
        match (file.errors.first(), file.scenarios.pop()) {
            (None, Some(scenario)) => self.rules = scenario.setup,
            (error, _) => return Err(error.map(ToString::to_string).unwrap_or_default()),
        }
        Ok(())
    }
}

pub(crate) struct Arena {
    pub seed: u64,
    pub range: Range,
}

/// A script as the scenario that is run, in a file that has this path.
fn file_of(script: &Script, name: &str, path: &str) -> File {
    let file =
        File::check(path.to_owned(), None, Source::new(SAVED.to_owned() + &script.text(name)));
    assert!(file.is_valid(), "a script is a valid scenario");
    file
}

/// Two engines behave alike if they fail the same check with the same board.
fn behaviour(outcome: &Outcome) -> String {
    let failure = |evidence: &Evidence| {
        let first = evidence.failures.first();
        // After a step that went wrong, the board may show what the engine spawned at random.
        let checked = first.is_some_and(|failure| !matches!(failure.cause, Cause::Message(_)));
        let board = evidence.now.as_ref().filter(|_| checked).map(|now| now.picture.to_string());
        format!("{:?} {board:?}", first.map(|failure| failure.span.range()))
    };
    outcome.evidence().map(failure).unwrap_or_default()
}

impl Arena {
    const NAME: &str = "plays as the rules say";

    pub(crate) fn stress(
        &self,
        pool: &Pool,
        path: &str,
        effort: Effort<'_>,
    ) -> Result<Finding, String> {
        let attempt = |script: &Script| {
            let (file, lease) = (file_of(script, Self::NAME, path), pool.lend());
            let outcome = lease.run(&file.scenarios[0], Limits::default(), 1);
            if let Some((why, _)) = pool.gave_up() {
                return Err(NoAttempt::Fatal(why.clone()));
            }
            let verdict = match &outcome {
                Outcome::Skipped(why) if lease.declined() => {
                    return Err(NoAttempt::Unsupported(why.clone()));
                }
                // The engine leaves out a reading, and was right about the rest.
                Outcome::Passed | Outcome::Skipped(_) => Verdict::Passed,
                Outcome::Error(_) => Verdict::TimeLimit,
                _ => lease.run_error().map_or(Verdict::WrongAnswer, Verdict::from),
            };
            Ok(Attempt { verdict, behaviour: behaviour(&outcome), detail: (file, outcome) })
        };
        let (mut finding, catch) =
            Chase { field: self, effort, attempt: &attempt }.run(&pool.command())?;
        if let Some(Catch {
            attempt: Attempt { detail: (file, outcome), .. }, contradiction, ..
        }) = catch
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
                scene: Scene::Engine { file: Box::new(file), evidence: Box::new(evidence.clone()) },
            });
            finding.message = Some(match contradiction {
                Some(_) => format!("two runs of the same game differ; in one of them: {sentence}"),
                None => sentence,
            });
        }
        if finding.verdict == Verdict::Passed {
            finding.message = self.not_compared(pool, effort.cases);
        }
        Ok(finding)
    }

    /// Names the readings that the engine leaves out. An outcome gives only the first of them.
    fn not_compared(&self, pool: &Pool, cases: usize) -> Option<String> {
        /// Enough for a snake to die in.
        const GAMES: usize = 5;
        let game = self.range.rules.game();
        let optional: &[_] = match game {
            Game::Game2048 => &[Reading::Score, Reading::Over],
            Game::Snake => &[Reading::Death],
        };
        let left_out_at_end = |script: Script| {
            let lease = pool.lend();
            let mut play = script.setup.start(&lease).ok()?;
            script.steps.iter().try_for_each(|step| step.play(&mut *play))?;
            let budget = Budget::new(Limits::default());
            let untried =
                |&reading: &Reading| matches!(play.read(reading, &budget), Err(Fault::Untried(_)));
            Some(optional.iter().copied().filter(untried).collect::<Vec<_>>())
        };
        let ends = (0..cases).filter_map(|index| left_out_at_end(self.case(index)));
        let left_out = ends.take(GAMES).find(|readings| !readings.is_empty())?;
        let names = either(left_out.into_iter().map(|reading| quote(&game.spell(reading))));
        Some(format!("The engine does not report {names}, so that was not compared."))
    }
}

impl Field for Arena {
    type Input = Script;

    fn mistakes(&self) -> Vec<&'static Mistake> {
        let all = mistakes::catalogue(self.range.rules.game()).iter();
        all.filter(|mistake| mistake.fits_an_engine()).collect()
    }

    fn case(&self, index: usize) -> Script {
        scripts::script(&mut CaseRng::for_case(self.seed, index), index, &self.range)
    }

    fn weight(&self, script: &Script) -> Weight {
        shrink::scripts::weight(script)
    }

    fn simpler(&self, script: &Script) -> Vec<Script> {
        let mut simpler = shrink::scripts::simpler(script, self.range.size.is_none());
        simpler.retain(|script| {
            script.played(script.steps.len()).is_some_and(|game| match &script.setup {
                Setup::Game2048(_) => scripts::largest_tile(&*game) <= self.range.max_tile,
                Setup::Snake(_) => true,
            })
        });
        simpler
    }

    fn right(&self, _script: &Script) -> String {
        behaviour(&Outcome::Passed)
    }

    fn predict(&self, mistake: &Mistake, script: &Script) -> Option<String> {
        let file = file_of(script, Self::NAME, "");
        let outcome = interpreter::observe(&file.scenarios[0], mistake, Limits::default(), &mut ());
        Some(behaviour(&outcome))
    }
}

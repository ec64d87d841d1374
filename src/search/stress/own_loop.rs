//! Tests an engine's real game loop: whole games with its spawns left in, its chances, and its opening.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::context::Stress;
use super::odds::Odds;
use super::saved::{self, Saver};
use crate::capabilities::Tester;
use crate::check::{Random, Scenario, StepKind};
use crate::engine::{Session, Setup};
use crate::interpreter::{Observer, Outcome, PlayState, SkipCause};
use crate::model::rng::CaseRng;
use crate::model::{Chance, GameSpec, Judgement, Playable, Spawns};
use crate::powers::real_loop::{RealLoop, SPAWNS_FOR_CHANCES, SPAWNS_WITHOUT_CHANCES};
use crate::printer;
use crate::search::investigation::SHRINKING_RUNS;
use crate::search::{EngineGames, Finding, random};
use crate::text::count;

const NAME: &str = "plays its own game loop";
const NO_SPAWNS_KEY: &str =
    "Its own game loop was not tested, since its `[plays]` table has no `spawns`.";
/// On a large board a game of random moves may go on for ever.
const MOST_TICKS: u64 = 4000;
const OPENINGS: usize = 10;

struct OwnLoop<'a> {
    stress: &'a Stress<'a>,
    real_loop: &'a dyn RealLoop,
    playable: &'a Playable,
    saver: Saver<'a>,
    rng: CaseRng,
    /// How many games the engine has turned down, at the start or later.
    declined: usize,
}

type Flaw = Box<Finding>;

/// An engine that has `passed` the generated games goes on to its own loop, if it spawns.
pub(super) fn test(
    stress: &Stress<'_>,
    &EngineGames { game, real_loop, ref playable, seed }: &EngineGames,
    tester: Tester<'_>,
    mut passed: Finding,
) -> Finding {
    let sentences = match playable.table.spawns {
        Some(Spawns::No) => return passed,
        None => [passed.message, Some(NO_SPAWNS_KEY.to_owned())],
        Some(ref spawns) => {
            let saver = Saver { tester, path: (stress.path)(1) };
            // The generated cases count up from 0, so none of them has this number.
            let rng = CaseRng::for_case(seed, u32::MAX as usize);
            let mut own_loop = OwnLoop { stress, real_loop, playable, saver, rng, declined: 0 };
            let tested = match own_loop.test(game.spec(), spawns) {
                Ok(tested) => tested,
                Err(flaw) => {
                    return Finding { cases: passed.cases + 1, skipped: passed.skipped, ..*flaw };
                }
            };
            passed.skipped += own_loop.declined;
            [Some(tested), passed.message]
        }
    };
    passed.message = sentences.into_iter().flatten().reduce(|text, it| text + " " + &it);
    passed
}

impl OwnLoop<'_> {
    /// If the engine has no flaw, returns sentences on what was tested.
    fn test(&mut self, game: &GameSpec, spawns: &Spawns) -> Result<String, Flaw> {
        let mut whole_games = 0_usize;
        for setup in self.real_loop.whole_games(&mut self.rng, self.playable) {
            if setup.start_built_in().is_within(self.playable, None) {
                let setup = setup.with_chance(Chance { spawns: true, ..Chance::default() });
                whole_games += usize::from(self.play(setup, MOST_TICKS, None)?);
            }
        }
        let games = count(whole_games, "whole game");
        let spawns = count(self.test_chances(spawns)?, "spawn");
        let opening = match self.test_opening(game)? {
            true => "",
            false => " It does not answer `new`, so its opening was not tested.",
        };
        Ok(format!(
            "The engine also played {games}, and {spawns} passed the test of chance.{opening}"
        ))
    }

    /// Tests the spawns of a long game, which are taken back, and returns their number. Uniform spawns
    /// need more than one game. A game that repeats an earlier one ends the test, since the engine
    /// may give every game the same seed.
    fn test_chances(&mut self, spawns: &Spawns) -> Result<usize, Flaw> {
        /// Not every step spawns.
        const STEPS_FOR_A_SPAWN: u64 = 4;
        let Some(setup) = self.real_loop.endless_game(self.playable) else { return Ok(0) };
        let (wanted, in_a_game) = match spawns {
            Spawns::Numbers(_) => (SPAWNS_FOR_CHANCES, SPAWNS_FOR_CHANCES),
            Spawns::Uniform => (SPAWNS_FOR_CHANCES, SPAWNS_WITHOUT_CHANCES),
            _ => (SPAWNS_WITHOUT_CHANCES, SPAWNS_WITHOUT_CHANCES),
        };
        let (mut odds, mut games) = (Odds::new(setup.size(), spawns), HashSet::new());
        loop {
            let (mut later, goal) = (odds.clone(), wanted.min(odds.spawns + in_a_game));
            let steps = STEPS_FOR_A_SPAWN * in_a_game as u64;
            let was_played = self.play(setup.clone(), steps, Some((&mut later, goal)))?;
            if !games.insert(std::mem::take(&mut later.latest)) {
                break;
            }
            odds = later;
            if !was_played || in_a_game == wanted || odds.spawns >= wanted {
                break;
            }
        }
        let Some(why) = odds.accusation() else { return Ok(odds.spawns) };
        Err(Box::new(Finding { message: Some(why), ..self.stress.finding(Judgement::WrongAnswer) }))
    }

    /// Plays a long game beside the built-in engine. Returns false if the engine declined it.
    fn play(
        &mut self,
        setup: Arc<dyn Setup>,
        steps: u64,
        odds: Option<(&mut Odds<'_>, usize)>,
    ) -> Result<bool, Flaw> {
        let playable = Arc::new(self.playable.clone());
        let mut scenario =
            Scenario::generated(setup, [StepKind::Play(steps, None, Box::default())]);
        scenario.random =
            Some(Random { cases: 1, is_long: true, playable, ..Random::default() }.into());
        scenario.seed(self.rng.within(0..=u32::MAX as usize) as u64);
        let tester = self.saver.tester;
        let mut watch = Watch { real_loop: self.real_loop, tick: 0, odds };
        // The steering keeps to the table, so the game need not be fitted.
        let outcome = tester.interpreter.observe(&scenario, &mut watch);
        if self.was_not_played(&outcome) {
            self.declined += 1;
            return Ok(false);
        }
        let Some(evidence) = outcome.evidence() else { return Ok(true) };
        let mut flaw = self.stress.finding(saved::verdict(evidence));
        let tries = (flaw.verdict != Judgement::TimeLimit).then_some(SHRINKING_RUNS);
        let shrunk = random::shrunk(&tester, &scenario, &outcome, tries, random::play_all)
            .expect("a set-up can be written out");
        let seen = shrunk.outcome.evidence().unwrap_or(evidence);
        self.saver.add(&mut flaw, &shrunk.text(NAME), seen);
        self.saver.retry_spawn(&mut flaw, &scenario, evidence, NAME);
        Err(Box::new(flaw))
    }

    fn was_not_played(&self, outcome: &Outcome) -> bool {
        matches!(
            self.stress.note_skip(outcome),
            Some((_, SkipCause::Declined(_) | SkipCause::Table))
        )
    }

    /// Returns false if the engine does not answer `new`.
    fn test_opening(&self, game: &GameSpec) -> Result<bool, Flaw> {
        let rules = self.playable.rules.iter().map(|rule| format!("rule {rule}\n"));
        let checks = self.real_loop.opening().iter().map(|it| format!("expect {it}\n"));
        let keyword = game.picture_keyword();
        let (rules, checks): (String, String) = (rules.collect(), checks.collect());
        let body = format!("game {game}\ncases {OPENINGS}\n{rules}{keyword} new\n{checks}");
        let (file, outcome) = self.saver.play(&printer::named_scenario(NAME, &body));
        if self.was_not_played(&outcome) {
            return Ok(false);
        }
        let Some(evidence) = outcome.evidence() else { return Ok(true) };
        let mut flaw = self.stress.finding(saved::verdict(evidence));
        self.saver.describe(&mut flaw, file, evidence.clone());
        Err(Box::new(flaw))
    }
}

/// Ends a game where an engine may end it, or once `odds` has seen the spawns that are wanted.
struct Watch<'a, 'b> {
    real_loop: &'a dyn RealLoop,
    tick: u64,
    odds: Option<(&'a mut Odds<'b>, usize)>,
}

impl Observer for Watch<'_, '_> {
    fn changed(&mut self, state: &mut PlayState<'_>) -> ControlFlow<()> {
        let game = state.game();
        let has_ticked = std::mem::replace(&mut self.tick, state.tick()) < state.tick();
        let may_end = |built_in: &Session<'_>| self.real_loop.may_end(&built_in.picture());
        let mut is_done = !game.goes_on() && state.reference().is_some_and(may_end);
        if has_ticked
            && let Some((odds, wanted)) = &mut self.odds
            && let Some(&spawn) = game.spawned().first()
        {
            odds.observe(&game.picture(), spawn);
            is_done |= odds.spawns >= *wanted;
        }
        if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

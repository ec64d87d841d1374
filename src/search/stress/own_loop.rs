//! Tests an engine's real game loop: whole games with its spawns left in, its chances, and its opening.

use std::collections::HashSet;
use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::odds::Odds;
use super::saved::{self, Saver};
use crate::check::{Random, Scenario, StepKind};
use crate::engine::{Session, Setup};
use crate::interpreter::{Observer, Outcome, PlayState, SkipCause};
use crate::model::rng::CaseRng;
use crate::model::{Chance, ErrorKind, GameSpec, Judgement, Playable, Spawns};
use crate::powers::real_loop::{RealLoop, SPAWNS_FOR_CHANCES, SPAWNS_WITHOUT_CHANCES};
use crate::printer;
use crate::search::investigation::SHRINKING_RUNS;
use crate::search::{Finding, random};
use crate::text::count;

const NAME: &str = "plays its own game loop";
/// On a large board a game of random moves may go on for ever.
const MOST_TICKS: u64 = 4000;
const OPENINGS: usize = 10;

pub(super) struct OwnLoop<'a> {
    pub game: &'a GameSpec,
    pub real_loop: &'a dyn RealLoop,
    pub playable: &'a Playable,
    pub seed: u64,
    pub saver: Saver<'a>,
    pub skipped: &'a (dyn Fn(&SkipCause) + Sync),
}

/// Why a game was skipped. In a search, a step that the engine declines skips the game too.
pub(super) fn skip_cause(outcome: &Outcome) -> Option<SkipCause> {
    if let Outcome::Skipped(_, cause) = outcome {
        return Some(cause.clone());
    }
    let error = outcome.evidence()?.engine_error.as_ref()?;
    (error.kind == ErrorKind::Unsupported).then(|| SkipCause::Declined(error.words.as_str().into()))
}

/// What an engine without a flaw was seen to do.
#[derive(Default)]
pub(super) struct Tested {
    whole_games: usize,
    spawns: usize,
    has_opened: bool,
    /// The games that the engine turned down, at the start or later.
    pub declined: usize,
}

impl fmt::Display for Tested {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (games, spawns) = (count(self.whole_games, "whole game"), count(self.spawns, "spawn"));
        write!(f, "The engine also played {games}, and {spawns} passed the test of chance.")?;
        match self.has_opened {
            true => Ok(()),
            false => f.write_str(" It does not answer `new`, so its opening was not tested."),
        }
    }
}

/// A finding that lacks its subject and its count of cases.
type Flaw = Box<Finding>;

impl OwnLoop<'_> {
    pub(super) fn test(&self) -> Result<Tested, Flaw> {
        // The generated cases count up from 0.
        let (rng, mut tested) =
            (&mut CaseRng::for_case(self.seed, u32::MAX as usize), Tested::default());
        let starts = self.real_loop.whole_games(rng, self.playable);
        for setup in
            starts.into_iter().filter(|it| it.start_built_in().is_within(self.playable, None))
        {
            let setup = setup.with_chance(Chance { spawns: true, ..Chance::default() });
            match self.play(rng, setup, MOST_TICKS, None)? {
                true => tested.whole_games += 1,
                false => tested.declined += 1,
            }
        }
        self.test_chances(rng, &mut tested)?;
        Ok(Tested { has_opened: self.test_opening()?, ..tested })
    }

    /// Tests the spawns of a long game, which are taken back. Uniform ones take more than a board
    /// holds, so that game is played again, until it repeats itself: an engine may seed each game alike.
    fn test_chances(&self, rng: &mut CaseRng, tested: &mut Tested) -> Result<(), Flaw> {
        /// Not every step spawns.
        const STEPS_FOR_A_SPAWN: u64 = 4;
        let setup = self.real_loop.endless_game(self.playable);
        let Some((setup, spawns)) = setup.zip(self.playable.table.spawns.as_ref()) else {
            return Ok(());
        };
        let (wanted, in_a_game) = match spawns {
            Spawns::Numbers(_) => (SPAWNS_FOR_CHANCES, SPAWNS_FOR_CHANCES),
            Spawns::Uniform => (SPAWNS_FOR_CHANCES, SPAWNS_WITHOUT_CHANCES),
            _ => (SPAWNS_WITHOUT_CHANCES, SPAWNS_WITHOUT_CHANCES),
        };
        let (mut odds, mut games) = (Odds::new(setup.size(), spawns), HashSet::new());
        loop {
            let (mut later, goal) = (odds.clone(), wanted.min(odds.spawns + in_a_game));
            let steps = STEPS_FOR_A_SPAWN * in_a_game as u64;
            let was_played = self.play(rng, setup.clone(), steps, Some((&mut later, goal)))?;
            tested.declined += usize::from(!was_played);
            if !games.insert(std::mem::take(&mut later.latest)) {
                break;
            }
            odds = later;
            if !was_played || in_a_game == wanted || odds.spawns >= wanted {
                break;
            }
        }
        tested.spawns = odds.spawns;
        let flaw = |why| Finding { message: Some(why), ..Finding::new("", Judgement::WrongAnswer) };
        odds.accusation().map_or(Ok(()), |why| Err(Box::new(flaw(why))))
    }

    /// Plays a long game beside the built-in engine. Returns false if the engine declined it.
    fn play(
        &self,
        rng: &mut CaseRng,
        setup: Arc<dyn Setup>,
        steps: u64,
        odds: Option<(&mut Odds<'_>, usize)>,
    ) -> Result<bool, Flaw> {
        let random = Random {
            cases: 1,
            is_long: true,
            playable: Arc::new(self.playable.clone()),
            ..Random::default()
        };
        let mut scenario =
            Scenario::generated(setup, [StepKind::Play(steps, None, Box::default())]);
        scenario.random = Some(Box::new(random));
        scenario.seed(rng.within(0..=u32::MAX as usize) as u64);
        // The steering keeps to the table, so the game needs no rehearsal.
        let (tester, mut watch) =
            (&self.saver.tester, Watch { real_loop: self.real_loop, tick: 0, odds });
        let outcome = tester.interpreter.observe(&scenario, &mut watch);
        if self.was_not_played(&outcome) {
            return Ok(false);
        }
        let Some(evidence) = outcome.evidence() else { return Ok(true) };
        let mut flaw = Finding::new("", saved::verdict(evidence));
        let tries = (flaw.verdict != Judgement::TimeLimit).then_some(SHRINKING_RUNS);
        let shrunk = random::shrunk(tester, &scenario, &outcome, tries)
            .expect("a set-up can be written out");
        self.saver.add(
            &mut flaw,
            &shrunk.text(NAME),
            shrunk.outcome.evidence().unwrap_or(evidence),
        );
        self.saver.retry_spawn(&mut flaw, &scenario, evidence, NAME);
        Err(Box::new(flaw))
    }

    fn was_not_played(&self, outcome: &Outcome) -> bool {
        let cause = skip_cause(outcome).inspect(|cause| (self.skipped)(cause));
        matches!(cause, Some(SkipCause::Declined(_) | SkipCause::Table))
    }

    /// Returns false if the engine does not answer `new`.
    fn test_opening(&self) -> Result<bool, Flaw> {
        let rules = self.playable.rules.iter().map(|rule| format!("rule {rule}\n"));
        let checks = self.real_loop.opening().iter().map(|it| format!("expect {it}\n"));
        let (game, keyword) = (self.game, self.game.picture_keyword());
        let (rules, checks): (String, String) = (rules.collect(), checks.collect());
        let body = format!("game {game}\ncases {OPENINGS}\n{rules}{keyword} new\n{checks}");
        let (file, outcome) = self.saver.play(&printer::named_scenario(NAME, &body));
        if self.was_not_played(&outcome) {
            return Ok(false);
        }
        let Some(evidence) = outcome.evidence() else { return Ok(true) };
        let mut flaw = Finding::new("", saved::verdict(evidence));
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
        let (game, has_ticked) =
            (state.game(), std::mem::replace(&mut self.tick, state.tick()) < state.tick());
        let may_end = |built_in: &Session<'_>| self.real_loop.may_end(&built_in.picture());
        let mut is_done = !game.goes_on() && state.reference().is_some_and(may_end);
        if let (Some((odds, wanted)), Some(&spawn), true) =
            (&mut self.odds, game.spawned().first(), has_ticked)
        {
            odds.observe(&game.picture(), spawn);
            is_done |= odds.spawns >= *wanted;
        }
        if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

//! Plays an engine's real game loop: whole games with its spawns left in, and a test of chance.
//!
//! The built-in engine plays beside it, and is told of each spawn that stays.

use std::fmt;

use super::odds::Odds;
use super::own_loop::{Flaw, OwnLoop};
use crate::model::real_loop::{SPAWNS_FOR_CHANCES, SPAWNS_WITHOUT_CHANCES, WholeGame};
use crate::model::rng::CaseRng;
use crate::model::script::{self, ScriptSetup};
use crate::model::{Action, Backend, Fault, Picture, Session, Spawns, Value};
use crate::text::count;

/// On a large board a game of random moves may go on for ever.
const MOST_TICKS: u64 = 4000;

/// What an engine without a flaw was seen to do.
#[derive(Default)]
pub(super) struct Tested {
    whole_games: usize,
    spawns: usize,
    no_opening: Option<&'static str>,
    /// The games that it turned down, at the start or later.
    pub declined: usize,
}

impl fmt::Display for Tested {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (games, spawns) = (count(self.whole_games, "whole game"), count(self.spawns, "spawn"));
        write!(f, "The engine also played {games}, and {spawns} passed the test of chance.")?;
        self.no_opening.map_or(Ok(()), |why| write!(f, " {why}"))
    }
}

impl OwnLoop<'_> {
    pub(super) fn test(&self) -> Result<Tested, Flaw> {
        // The generated cases count up from 0.
        let (rng, mut tested) =
            (&mut CaseRng::for_case(self.seed, u32::MAX as usize), Tested::default());
        for game in self.real_loop.whole_games(rng, self.range) {
            self.play(rng, &game, &mut tested)?;
        }
        self.sample(rng, &mut tested)?;
        Ok(Tested { no_opening: self.open()?, ..tested })
    }

    fn play(&self, rng: &mut CaseRng, whole: &WholeGame, tested: &mut Tested) -> Result<(), Flaw> {
        let (setup, engine) = (&*whole.plain, self.pool.lend());
        let mut right = script::start(setup);
        if !self.range.holds(&*right) {
            return Ok(());
        }
        let channel = self.channel(&engine);
        let mut real = match whole.spawning.start(Backend::Process(&channel)) {
            Ok(real) => real,
            Err(_) if engine.declined() => {
                tested.declined += 1;
                return Ok(());
            }
            Err(fault) => {
                return Err(Flaw::of(&engine, format!("at the start of a game, {fault}")));
            }
        };
        let is_over = |game: &dyn Session| {
            script::read(setup, game, "over") == Some(Value::Truth(true))
                || self.real_loop.may_end(game)
        };
        while right.time() < MOST_TICKS && !is_over(&*right) {
            // A game that needs a `place` has run out of spawns.
            let [step @ Action::Move(_)] = self.real_loop.steer(rng, &*right)[..] else { break };
            let (before, position) = (right.picture(), setup.resumed(&*right));
            let allowed = self.range.allows(&*right, Some(&step));
            if !allowed || script::play(&mut *right, step).is_none() || !self.range.holds(&*right) {
                break;
            }
            let must_spawn = self.real_loop.must_spawn(setup, &before, &*right);
            let flaw = match real.apply(&step) {
                Err(_) if engine.declined() => break,
                Err(fault) => Some(fault.to_string()),
                Ok(_) if must_spawn && real.spawned().is_empty() => {
                    Some("the engine spawned nothing".to_owned())
                }
                Ok(_) => copy_spawns(&mut *right, &*real)
                    .or_else(|| self.difference(setup, &*right, &*real)),
            };
            if let Some(flaw) = flaw {
                let story = story("a whole game", right.time(), &flaw, &before, &*real);
                let flaw = Flaw::of(&engine, story);
                drop(real);
                drop(engine);
                let scenario = position.map(|position| self.one_tick(&*position, step));
                return Err(scenario.and_then(|text| self.show(&text)).unwrap_or(flaw));
            }
        }
        match engine.declined() {
            true => tested.declined += 1,
            false => tested.whole_games += 1,
        }
        Ok(())
    }

    fn difference(
        &self,
        setup: &dyn ScriptSetup,
        right: &dyn Session,
        real: &dyn Session,
    ) -> Option<String> {
        if real.ending().is_some() && self.real_loop.may_end(right) {
            return None;
        }
        let mut readings = setup.compared(right.ending().is_some()).iter().filter_map(|name| {
            let (given, expected) =
                (script::read(setup, real, name)?, script::read(setup, right, name)?);
            (given != expected).then(|| format!("`{name}` is {given}, expected {expected}"))
        });
        readings.next().or_else(|| {
            let same = real.picture().matches(&right.picture());
            (!same).then(|| "the board is not what the rules give".to_owned())
        })
    }

    /// Tests the spawns of one long game, since an engine may seed each game alike.
    fn sample(&self, rng: &mut CaseRng, tested: &mut Tested) -> Result<(), Flaw> {
        let Some(setup) = self.real_loop.endless_game(self.range) else { return Ok(()) };
        let chances = match &self.range.plays.spawns {
            Some(Spawns::Numbers(chances)) => Some(&chances[..]),
            _ => None,
        };
        let (mut odds, engine) = (Odds::new(setup.size(), chances), self.pool.lend());
        let channel = self.channel(&engine);
        let wanted = if chances.is_some() { SPAWNS_FOR_CHANCES } else { SPAWNS_WITHOUT_CHANCES };
        let played = self.long_game(rng, &*setup, Backend::Process(&channel), &mut odds, wanted);
        let flaw = played.unwrap_or_else(|fault| {
            (!engine.declined()).then(|| format!("in a long game, {fault}"))
        });
        tested.declined += usize::from(engine.declined());
        tested.spawns = odds.spawns;
        flaw.or_else(|| odds.accusation()).map_or(Ok(()), |message| Err(Flaw::of(&engine, message)))
    }

    /// Plays until `odds` has seen the `wanted` spawns. They are taken back, and the rest of each
    /// tick is compared. Returns the first difference.
    fn long_game(
        &self,
        rng: &mut CaseRng,
        setup: &dyn ScriptSetup,
        on: Backend<'_>,
        odds: &mut Odds<'_>,
        wanted: usize,
    ) -> Result<Option<String>, Fault> {
        let (mut real, mut right) = (setup.start(on)?, script::start(setup));
        // Not every tick spawns.
        while right.time() < 4 * wanted as u64 && odds.spawns < wanted {
            let (before, steps) = (right.picture(), self.real_loop.steer(rng, &*right));
            for &step in &steps {
                let allowed = self.range.allows(&*right, Some(&step));
                if !allowed || script::play(&mut *right, step).is_none() {
                    return Ok(None);
                }
                real.apply(&step)?;
                if let Some(flaw) = self.difference(setup, &*right, &*real) {
                    return Ok(Some(story("a long game", right.time(), &flaw, &before, &*real)));
                }
            }
            if steps.is_empty() || right.ending().is_some() || self.real_loop.may_end(&*right) {
                break;
            }
            real.spawned().first().inspect(|&&spawn| odds.observe(&real.picture(), spawn));
        }
        Ok(None)
    }
}

/// Tells the `right` game what the `real` one has spawned. Returns what is wrong with that.
fn copy_spawns(right: &mut dyn Session, real: &dyn Session) -> Option<String> {
    let is_refused = |&(cell, mark): &_| script::play(right, Action::Place(mark, cell)).is_none();
    let (cell, _) = real.spawned().into_iter().find(is_refused)?;
    Some(format!("the engine spawned at {cell}, which should be taken"))
}

fn story(game: &str, tick: u64, flaw: &str, before: &Picture, real: &dyn Session) -> String {
    let after = real.picture();
    format!(
        "at tick {tick} of {game}, {flaw}\n\nbefore it\n{before}\n\nthe engine's last board\n{after}"
    )
}

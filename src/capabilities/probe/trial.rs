//! Plays one probe on the engine and on the built-in one, side by side.

use std::cell::Cell;

use crate::model::probe::Probe;
use crate::model::protocol::Channel;
use crate::model::script::{self, Script};
use crate::model::unsent::Unsent;
use crate::model::{Action, Backend, ErrorKind, Fault, Rule, Session};
use crate::process::engine::Pool;
use crate::text::quote;

/// How the engine departed from the built-in one.
#[derive(PartialEq, Eq)]
pub(super) enum Departure {
    /// It answered `unsupported`, for this reason.
    Declined(String),
    /// It crashed, hung, or answered with an error or against the protocol.
    Failed(String),
    /// It went on, but broke a rule, as with a spawn that is missing.
    Misplayed(String),
    /// At this tick.
    Differed(u64),
}

impl Departure {
    fn of(fault: Fault) -> Self {
        match fault {
            Fault::Engine(error) if error.kind == ErrorKind::Unsupported => {
                let reason = error.message.split_once(": ").map(|(_, reason)| reason);
                Self::Declined(reason.unwrap_or(&error.message).to_owned())
            }
            Fault::Engine(error) if error.kind == ErrorKind::Failed && error.refusal.is_none() => {
                Self::Misplayed(error.message)
            }
            other => Self::Failed(other.to_string()),
        }
    }

    /// The words of a failure may differ, since they can name a cell that chance has filled.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self == other
            || matches!(
                (self, other),
                (Self::Failed(_), Self::Failed(_)) | (Self::Misplayed(_), Self::Misplayed(_))
            )
    }

    /// What the engine did with `what`, as a clause.
    pub(super) fn told(&self, what: &str) -> String {
        match self {
            Self::Declined(why) => format!("it declined {what} with {}", quote(why)),
            Self::Failed(why) | Self::Misplayed(why) => format!("it failed on {what} ({why})"),
            Self::Differed(tick) => format!("with {what}, tick {tick} was not as expected"),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rules {
    Sent,
    Unsent,
}

/// Sees the built-in game with the action that is tried next, or with none once both have played it.
pub(super) type Watch<'a> = &'a mut dyn FnMut(&dyn Session, Option<&Action>);

pub(super) struct Trials<'a> {
    pub pool: &'a Pool,
    /// How often a game has broken down. Each time may cost a new process, or a wait.
    pub breakdowns: Cell<usize>,
}

impl Trials<'_> {
    /// Hands `play` the engine, and `game` under these rules. None if they don't allow the game.
    pub(super) fn with_engine<T>(
        &self,
        game: &Script,
        (rules, sent): (&[Rule], Rules),
        play: impl FnOnce(&mut dyn Session, &mut dyn Session) -> Result<T, Fault>,
    ) -> Result<T, Departure> {
        let setup = game.setup.under_rules(rules).ok_or(Departure::Differed(0))?;
        let process = self.pool.lend();
        let unsent = Unsent { channel: &process, game: setup.game(), rules };
        let channel: &dyn Channel = if sent == Rules::Sent { &process } else { &unsent };
        let started = setup.start(Backend::Process(channel));
        let played = started.and_then(|mut it| play(&mut *it, &mut *script::start(&*setup)));
        played.map_err(Departure::of).inspect_err(|departure| {
            let broke = matches!(departure, Departure::Failed(_));
            self.breakdowns.set(self.breakdowns.get() + usize::from(broke));
        })
    }

    pub(super) fn play(
        &self,
        probe: &Probe,
        rules: (&[Rule], Rules),
        watch: Watch<'_>,
    ) -> Result<(), Departure> {
        let differs_at = self.with_engine(&probe.game, rules, |engine, ours| {
            watch(ours, None);
            for step in &probe.game.steps {
                watch(ours, Some(step));
                let goes_on = ours.apply(step)?;
                // Engines differ in where they leave a player that has died.
                if engine.apply(step)? != goes_on || (goes_on && !shows_alike(probe, engine, ours))
                {
                    return Ok(Some(ours.time()));
                }
                if !goes_on {
                    break;
                }
                watch(ours, None);
            }
            Ok(None)
        })?;
        differs_at.map_or(Ok(()), |tick| Err(Departure::Differed(tick)))
    }
}

fn shows_alike(probe: &Probe, engine: &dyn Session, ours: &dyn Session) -> bool {
    let read = |game: &dyn Session, name: &str| script::read(&*probe.game.setup, game, name);
    let agrees = |name: &&str| read(engine, name).is_none_or(|it| Some(it) == read(ours, name));
    engine.picture() == ours.picture()
        && engine.body() == ours.body()
        && probe.readings.iter().all(agrees)
}

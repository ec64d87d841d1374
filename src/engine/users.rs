//! The driver of every user's engine, whether it is a process or Rust code.

use super::protocol::ProcessTransport;
use super::rust::RustTransport;
use super::transport::{Answer, Transport};
use super::{Codec, Connection, Driver, Link, Request, SendRules, UsersEngine};
use crate::model::{Action, Capabilities, Cell, EngineError, ErrorKind, Fault, Mark};

/// Checks the replies of one game against the protocol, and keeps the state that they show.
pub(crate) trait Validator: Sized {
    type Setup: Codec;
    type State;

    /// `must_spawn` says whether the engine's table has `spawns`.
    fn start(
        setup: &Self::Setup,
        reply: Reply<Self>,
        must_spawn: bool,
    ) -> Result<Self, EngineError>;

    /// Takes the reply to `request`, and returns what the engine spawned in it.
    fn accept(
        &mut self,
        request: Request<'_>,
        reply: Reply<Self>,
    ) -> Result<Vec<(Cell, Mark)>, EngineError>;

    /// Takes the game that came with a refusal, so that checks see what the refused step left.
    fn accept_refusal(&mut self, reply: Reply<Self>) -> Result<(), EngineError>;

    fn state(&self) -> &Self::State;
}

type Reply<V> = <<V as Validator>::Setup as Codec>::Reply;

/// An engine may leave out a reading for a whole game. But if it could stop giving the reading in
/// the middle, it would escape the checks of that reading.
pub(crate) fn still_given<T>(
    reading: &str,
    before: Option<T>,
    now: Option<T>,
) -> Result<(), EngineError> {
    if before.is_some() && now.is_none() {
        return Err(EngineError::broken(format!(
            "the engine gave `{reading}` earlier in this game, and it is now null or left out"
        )));
    }
    Ok(())
}

pub(crate) struct UsersDriver<'a, V: Validator> {
    transport: Box<dyn Transport<V::Setup> + 'a>,
    pub validator: V,
    keeps_spawns: bool,
    spawned: Vec<(Cell, Mark)>,
}

impl<'a, V: Validator> UsersDriver<'a, V> {
    pub(crate) fn start(setup: &V::Setup, engine: UsersEngine<'a>) -> Result<Self, EngineError> {
        let mut transport: Box<dyn Transport<_>> = match engine.link {
            Link::Rust(engines) => Box::new(RustTransport::new(engines)),
            Link::Process(launcher) => Box::new(ProcessTransport::new(launcher, V::Setup::CELLS)),
        };
        let reply = match engine.rules {
            SendRules::Always => transport.start(setup),
            SendRules::Never => transport.start(&setup.without_rules()),
            SendRules::UnlessDeclined => transport.start(setup).or_else(|error| match error.kind {
                ErrorKind::Unsupported => transport.start(&setup.without_rules()),
                _ => Err(error),
            }),
        };
        let keeps_spawns = setup.terms().chance.spawns;
        // A Rust engine is asked to spawn only where its spawns stay.
        let may_spawn = keeps_spawns || matches!(engine.link, Link::Process(_));
        let must_spawn = may_spawn && engine.table.is_some_and(Capabilities::must_spawn);
        let validator = reply.and_then(|reply| V::start(setup, reply, must_spawn));
        let validator = validator.map_err(|error| transport.explain(error))?;
        Ok(Self { transport, validator, keeps_spawns, spawned: Vec::new() })
    }

    /// Returns what the engine spawned.
    fn send(&mut self, request: Request<'_>) -> Result<Vec<(Cell, Mark)>, EngineError> {
        let answer = self.transport.send(request).and_then(|answer| match answer {
            Answer::Done(reply) => self.validator.accept(request, reply),
            Answer::Refused(refusal, left) => {
                match left.map(|reply| self.validator.accept_refusal(reply?)) {
                    Some(Err(flaw)) => {
                        Err(EngineError::broken(format!("{refusal}; in the same reply, {flaw}")))
                    }
                    _ => Err(refusal),
                }
            }
        });
        answer.map_err(|error| self.transport.explain(error))
    }

    fn take_back(&mut self, cell: Cell) -> Result<(), EngineError> {
        self.send(Request::Remove(cell)).map(drop).map_err(|error| match error.kind {
            // `expect refused` is about the step itself, not about a `remove` that follows it.
            ErrorKind::Refused => EngineError { kind: ErrorKind::Crashed, ..error },
            _ => error,
        })
    }
}

impl<V: Validator> Driver for UsersDriver<'_, V> {
    type State = V::State;

    fn step(&mut self, action: &Action) -> Result<(), Fault> {
        let spawned = self.send(Request::Act(action))?;
        if !self.keeps_spawns {
            spawned.iter().try_for_each(|&(cell, _)| self.take_back(cell))?;
        }
        if action.is_tick() {
            self.spawned = spawned;
        }
        Ok(())
    }

    fn state(&self) -> &V::State {
        self.validator.state()
    }

    fn spawned(&self) -> &[(Cell, Mark)] {
        &self.spawned
    }

    fn connection(&self) -> Option<&dyn Connection> {
        Some(&*self.transport)
    }
}

//! The transport to a user's Rust engine. A panic in the engine fails the step at which it came.

use std::any::Any;
use std::cell::Cell;
use std::io::Write;

use super::transport::{Answer, Transport};
use super::{Codec, Connection, Request};
use crate::model::{Action, EngineError, EngineValue, ErrorKind};

/// Adapts a game's public `Engine` trait to the requests and replies of the protocol.
pub(crate) trait RustEngine<C: Codec> {
    fn act(&mut self, action: &Action) -> Result<(), EngineError>;

    /// What a process would reply now. The reply has `spawned` only `with_spawns`.
    fn reply(&self, with_spawns: bool) -> C::Reply;

    fn value(&self, name: &str) -> Option<EngineValue>;

    fn ask(&self, reading: &str, args: &[EngineValue]) -> Result<EngineValue, EngineError>;
}

type Started<C> = Result<Box<dyn RustEngine<C>>, EngineError>;
type Starter<C> = Box<dyn Fn(&C) -> Started<C> + Send + Sync>;

/// The functions that start a user's Rust engines, each with the name of its game.
#[derive(Default)]
pub(crate) struct RustEngines(Vec<(String, Box<dyn Any + Send + Sync>)>);

impl RustEngines {
    pub(crate) fn add<C: Codec>(
        &mut self,
        game: &str,
        start: impl Fn(&C) -> Started<C> + Send + Sync + 'static,
    ) {
        self.0.push((game.to_owned(), Box::new(Box::new(start) as Starter<C>)));
    }

    pub(crate) fn has(&self, game: &str) -> bool {
        self.0.iter().any(|(name, _)| name.eq_ignore_ascii_case(game))
    }

    fn starter<C: Codec>(&self, game: &str) -> Option<&Starter<C>> {
        let mut of_game = self.0.iter().rev().filter(|(name, _)| name.eq_ignore_ascii_case(game));
        of_game.find_map(|(_, starter)| starter.downcast_ref())
    }
}

pub(super) struct RustTransport<'a, C> {
    engines: &'a RustEngines,
    engine: Option<Box<dyn RustEngine<C>>>,
    /// Whether the game is played under `rule spawn`.
    spawns: bool,
}

impl<'a, C> RustTransport<'a, C> {
    pub(super) fn new(engines: &'a RustEngines) -> Self {
        Self { engines, engine: None, spawns: false }
    }
}

impl<C: Codec> Transport<C> for RustTransport<'_, C> {
    fn start(&mut self, setup: &C) -> Result<C::Reply, EngineError> {
        let game = setup.terms().game;
        let none = || {
            EngineError::unsupported(format!(
                "the engine that was given for {game} implements the `Engine` trait of another game"
            ))
        };
        let start = self.engines.starter::<C>(&game.name).ok_or_else(none)?;
        self.spawns = setup.terms().chance.spawns;
        guard(|| Ok(self.engine.insert(start(setup)?).reply(false)))
    }

    fn send(&mut self, request: Request<'_>) -> Result<Answer<C::Reply>, EngineError> {
        let (Some(engine), Request::Act(action)) = (&mut self.engine, request) else {
            unreachable!("a Rust engine reports spawns only where they stay")
        };
        // `Engine::spawned` tells of the latest move, even if other actions have followed it.
        let with_spawns = self.spawns && action.direction().is_some();
        guard(|| match engine.act(action) {
            Ok(()) => Ok(Answer::Done(engine.reply(with_spawns))),
            Err(error) if error.kind == ErrorKind::Refused => {
                Ok(Answer::Refused(error, Some(Ok(engine.reply(with_spawns)))))
            }
            Err(error) => Err(error),
        })
    }
}

impl<C: Codec> Connection for RustTransport<'_, C> {
    fn value(&self, name: &str) -> Result<Option<EngineValue>, EngineError> {
        guard(|| Ok(self.engine.as_ref().and_then(|engine| engine.value(name))))
    }

    fn ask(&self, reading: &str, args: &[EngineValue]) -> Result<EngineValue, EngineError> {
        guard(|| self.engine.as_ref().expect("the game has started").ask(reading, args))
    }
}

fn guard<T>(call: impl FnOnce() -> Result<T, EngineError>) -> Result<T, EngineError> {
    let crash = |panic| EngineError::of(ErrorKind::Crashed, format!("the engine {panic}"));
    ENGINE_CALL.with(|it| it.is_running.set(true));
    let result = crate::panics::catch(call);
    ENGINE_CALL.with(|it| it.is_running.set(false));
    result.map_err(crash)?
}

thread_local! {
    static ENGINE_CALL: EngineCall = const { EngineCall { is_running: Cell::new(false) } };
}

/// `process::exit` drops the values of its thread. So an engine that calls `exit(0)` is noticed
/// here, where the tests would otherwise end with the status of success.
struct EngineCall {
    is_running: Cell<bool>,
}

impl Drop for EngineCall {
    fn drop(&mut self) {
        if self.is_running.get() {
            let error = "error: the engine ended the process in the middle of a scenario; have it return instead";
            _ = writeln!(std::io::stderr(), "\n{error}");
            std::process::abort();
        }
    }
}

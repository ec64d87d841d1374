//! What can go wrong in a game.

use std::fmt;

use super::{Cell, Size};

/// Calls a user's Rust engine, and turns a panic into a failure at that step.
pub(crate) fn guard<T>(call: impl FnOnce() -> Result<T, EngineError>) -> Result<T, EngineError> {
    let answer = crate::panics::catch(call)
        .map_err(|panic| EngineError::broken(format!("the engine {panic}")))?;
    answer.map_err(|error| match error.kind {
        ErrorKind::Failed => {
            EngineError { refusal: Some(Box::new(Refused::saying(&error.message))), ..error }
        }
        _ => error,
    })
}

/// An engine may do without a reading. One that drops it in mid-game would escape its checks.
pub(crate) fn still_given(reading: &str, before: bool, now: bool) -> Result<(), EngineError> {
    if before && !now {
        return Err(EngineError::broken(format!(
            "the engine gave `{reading}` earlier in this game, and it is now null or left out"
        )));
    }
    Ok(())
}

/// Why an engine did not do what it was asked.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct EngineError {
    pub(crate) kind: ErrorKind,
    pub(crate) message: String,
    /// There if the engine answered a step's request with an error.
    pub(crate) refusal: Option<Box<Refused>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Refused {
    /// The engine's own words.
    pub text: String,
    /// The whole line, if the engine is a process.
    pub reply: String,
}

impl Refused {
    pub(crate) fn contains(&self, part: impl AsRef<str>) -> bool {
        self.text.contains(part.as_ref())
    }

    fn saying(text: &str) -> Self {
        Self { text: text.to_owned(), reply: String::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ErrorKind {
    /// The engine does not play such a game. At the start, this skips the scenario.
    Unsupported,
    /// The engine said no or broke a rule. This fails the scenario as a check would.
    Failed,
    /// The engine crashed or made no sense. Not even `xfail` excuses that.
    Broken,
}

impl EngineError {
    /// Fails the scenario with this message, unless `expect refused` asks for it.
    pub fn new(message: impl fmt::Display) -> Self {
        Self { kind: ErrorKind::Failed, message: message.to_string(), refusal: None }
    }

    /// Says that the engine does not play this set-up, such as a board of another size.
    ///
    /// When a game starts, this skips the scenario. Later on it fails it.
    pub fn unsupported(reason: impl fmt::Display) -> Self {
        Self { kind: ErrorKind::Unsupported, ..Self::new(reason) }
    }

    /// For an error in a request that follows the step's own, which `expect refused` is not about.
    pub(crate) fn after_step(self) -> Self {
        Self { refusal: None, ..self }
    }

    pub(crate) fn no_action(action: &str) -> Self {
        Self::broken(format!("the engine has no action `{action}`: implement `Engine::perform`"))
    }

    pub(crate) fn broken(message: impl fmt::Display) -> Self {
        Self { kind: ErrorKind::Broken, ..Self::new(message) }
    }
}

/// Why a game could not take a step or give a reading.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Fault {
    /// The rules don't allow the step, which fails the scenario.
    #[error("{0}")]
    Refused(String),
    /// The engine does not offer the reading, so the check that needs it is not tried.
    #[error("{0}")]
    Untried(&'static str),
    /// A limit was reached, or arithmetic overflowed or divided by zero. There is no verdict.
    #[error("{0}")]
    Error(String),
    #[error(transparent)]
    Engine(#[from] EngineError),
}

impl Fault {
    pub(crate) fn unknown_after_do(reading: &str) -> Self {
        Self::Error(format!(
            "scn can't work out `{reading}` after a `do`: declare it with `reading`, \
             and have the engine report it"
        ))
    }

    /// For a cell of a scenario whose board only the engine knows.
    pub(crate) fn unless_on_board(cell: Cell, size: Size) -> Result<(), Self> {
        match size.contains(cell) {
            true => Ok(()),
            false => Err(Self::Refused(format!("{cell} is not on the {size} board"))),
        }
    }
}

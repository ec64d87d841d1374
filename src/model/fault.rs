//! What can go wrong in a game.

use std::fmt;

use super::{Cell, Judgement, Size};
use crate::excerpt::Attachments;

/// Why an engine did not do what it was asked.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct EngineError {
    pub(crate) kind: ErrorKind,
    pub(crate) message: String,
    /// What the engine itself said, if it refused or declined.
    pub(crate) words: String,
    /// The request, the reply and standard error, if the engine is a process.
    pub(crate) attachments: Attachments,
    /// Whether a refusal came without the game, and which fields of the previous reply it lacks.
    pub(crate) lacks_game: bool,
    pub(crate) unsent: Box<[String]>,
    /// Whether the flaw lies in a spawn, and so may show only in some runs.
    pub(crate) is_of_spawn: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ErrorKind {
    /// The engine does not play such a game. At the start, this skips the scenario.
    Unsupported,
    /// The engine answered with an error, which `expect refused` may ask for.
    Refused,
    /// The engine broke a rule of the game.
    Illegal,
    /// The engine showed a game that can't be, such as one with a cell off the board.
    Broken,
    /// The engine ended, panicked, or answered with no game at all.
    Crashed,
    Hung,
}

impl EngineError {
    /// Fails the scenario with this message, unless `expect refused` asks for it.
    pub fn new(message: impl fmt::Display) -> Self {
        Self { words: message.to_string(), ..Self::of(ErrorKind::Refused, message) }
    }

    /// Says that the engine does not play this set-up, such as a board of another size.
    ///
    /// When a game starts, this skips the scenario, which fails the run unless `scn.toml` accounts
    /// for it. Later on it fails the scenario.
    pub fn unsupported(reason: impl fmt::Display) -> Self {
        Self { kind: ErrorKind::Unsupported, ..Self::new(reason) }
    }

    pub(crate) fn of(kind: ErrorKind, message: impl fmt::Display) -> Self {
        let (words, attachments, lacks_game, unsent, is_of_spawn) = Default::default();
        Self {
            kind,
            message: message.to_string(),
            words,
            attachments,
            lacks_game,
            unsent,
            is_of_spawn,
        }
    }

    pub(crate) fn illegal(message: impl fmt::Display) -> Self {
        Self::of(ErrorKind::Illegal, message)
    }

    pub(crate) fn broken(message: impl fmt::Display) -> Self {
        Self::of(ErrorKind::Broken, message)
    }

    pub(crate) fn of_spawn(self) -> Self {
        Self { is_of_spawn: true, ..self }
    }

    pub(crate) fn no_action(action: &str) -> Self {
        Self::broken(format!("the engine has no action `{action}`: implement `Engine::perform`"))
    }

    pub(crate) fn no_question(reading: &str) -> Self {
        Self::broken(format!(
            "the engine has no reading `{reading}` with arguments: implement `Engine::ask`"
        ))
    }

    /// Whether the engine can't be trusted with another request.
    pub(crate) fn is_fatal(&self) -> bool {
        matches!(self.kind, ErrorKind::Broken | ErrorKind::Crashed | ErrorKind::Hung)
    }

    pub(crate) fn verdict(&self) -> Judgement {
        match self.kind {
            ErrorKind::Hung => Judgement::TimeLimit,
            ErrorKind::Refused | ErrorKind::Crashed => Judgement::RuntimeError,
            ErrorKind::Unsupported | ErrorKind::Illegal | ErrorKind::Broken => {
                Judgement::WrongAnswer
            }
        }
    }
}

/// Why a game could not take a step or give a reading.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Fault {
    /// The rules don't allow the step, which fails the scenario.
    #[error("{0}")]
    NotAllowed(String),
    /// No engine offers the reading, so the check that needs it is not tried.
    #[error("{0}")]
    Untried(&'static str),
    /// This engine does not give the reading, so the check that needs it is not tried.
    #[error("the engine does not report `{0}`")]
    LeftOut(String),
    /// A limit was reached, or arithmetic overflowed or divided by zero. There is no verdict.
    #[error("{0}")]
    Error(String),
    #[error(transparent)]
    Engine(Box<EngineError>),
}

impl From<EngineError> for Fault {
    #[cold]
    fn from(error: EngineError) -> Self {
        Self::Engine(Box::new(error))
    }
}

impl Fault {
    pub(crate) const NOT_BUILT_IN: Self = Self::Untried(
        "the built-in engine has no declared readings or actions, and refuses no step",
    );

    #[cold]
    pub(crate) fn left_out(reading: &str) -> Self {
        Self::LeftOut(reading.to_owned())
    }

    pub(crate) fn is_refusal(&self) -> bool {
        matches!(self, Self::Engine(error) if error.kind == ErrorKind::Refused)
    }

    pub(crate) fn in_circles() -> Self {
        Self::Error("the game goes in circles".to_owned())
    }

    pub(crate) fn no_such_step() -> Self {
        Self::Error("this game has no such step".to_owned())
    }

    pub(crate) fn unknown_after_do(reading: &str) -> Self {
        Self::Error(format!(
            "scn can't work out `{reading}` after a `do`: declare it with `reading`, \
             and have the engine report it"
        ))
    }

    /// The checker can't check a cell if only the engine knows the size of the board.
    pub(crate) fn unless_on_board(cell: Cell, size: Size) -> Result<(), Self> {
        match size.contains(cell) {
            true => Ok(()),
            false => Err(Self::NotAllowed(format!("{cell} is not on the {size} board"))),
        }
    }
}

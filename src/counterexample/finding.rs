//! What a search has found, as every report gets it.

use super::Mistake;
use crate::check::File;
use crate::interpreter::Evidence;
use crate::model::judge::Input;
use crate::process::RunErrorKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Judgement {
    Passed,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// Two results for one input.
    Unstable,
}

impl Judgement {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::WrongAnswer => "wrong-answer",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
            Self::RuntimeError => "runtime-error",
            Self::CompileError => "compile-error",
            Self::Unstable => "unstable",
        }
    }

    /// Whether a busy machine could be to blame.
    pub(super) fn depends_on_load(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit)
    }
}

impl From<RunErrorKind> for Judgement {
    fn from(verdict: RunErrorKind) -> Self {
        match verdict {
            RunErrorKind::TimeLimit => Self::TimeLimit,
            RunErrorKind::MemoryLimit => Self::MemoryLimit,
            RunErrorKind::OutputLimit => Self::OutputLimit,
            RunErrorKind::RuntimeError => Self::RuntimeError,
        }
    }
}

pub(crate) struct Finding {
    /// A program's path or an engine's command.
    pub subject: String,
    pub verdict: Judgement,
    /// How many were played, the first that failed included.
    pub cases: usize,
    /// How many an engine turned down.
    pub skipped: usize,
    /// What the verdict alone does not say, such as a compiler's errors.
    pub message: Option<String>,
    pub counterexample: Option<Counterexample>,
    pub mistake: Option<&'static Mistake>,
    pub warning: Option<Warning>,
}

/// A mistake that a checked build shows. It has no part in the verdict.
pub(crate) struct Warning {
    pub message: String,
    pub input: String,
}

pub(crate) struct Counterexample {
    pub expected: String,
    pub actual: String,
    /// Where `scenario` is to be saved.
    pub path: String,
    pub scenario: String,
    pub(super) replay: Replay,
}

/// What it takes to draw a counterexample.
pub(super) enum Replay {
    Program { input: Input, depth: Option<u32>, stderr: String },
    Engine { file: Box<File>, evidence: Box<Evidence> },
}

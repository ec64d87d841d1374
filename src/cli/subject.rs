//! Whose code a run tests.

use std::path::Path;
use std::time::Duration;

use super::flags::seconds;
use super::{Fatal, Project};
use crate::external::program;
use crate::games::{BuiltIn, Game, Limits};
use crate::interpreter::{self, Outcome};
use crate::runner::Case;

#[derive(clap::Args)]
#[command(next_help_heading = "Your own code")]
pub(super) struct SubjectFlags {}

impl SubjectFlags {
    pub(super) fn is_built_in(&self) -> bool {
        true
    }

    /// The source file of the code under test, if it has one.
    pub(super) fn source(&self) -> Option<&Path> {
        None
    }
}

/// The limits of the judge's problem, on top of which some languages get more.
#[derive(clap::Args)]
pub(super) struct ProgramFlags {
    /// CPU time for one input; Java, Python and JavaScript get more [default: 1]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,

    /// Memory for one input; those three get more [default: 512 for 2048, 128 for snake]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..=1 << 20))]
    memory_limit: Option<u64>,
}

impl ProgramFlags {
    pub(super) fn limits(&self, game: Game) -> program::Limits {
        let usual = program::Limits::of(game);
        program::Limits {
            cpu: self.time_limit.unwrap_or(usual.cpu),
            memory_mib: self.memory_limit.unwrap_or(usual.memory_mib),
        }
    }
}

pub(super) struct Subject;

impl Subject {
    pub(super) fn prepare(
        _flags: &SubjectFlags,
        _project: &Project,
        _cases: &[Case<'_>],
    ) -> Result<Self, Fatal> {
        Ok(Self)
    }

    /// Called from many threads. A failure comes with up to `frames` of the boards before it.
    pub(super) fn test(&self, case: &Case<'_>, limits: Limits, frames: usize) -> Outcome {
        interpreter::run(case.scenario, &BuiltIn, limits, frames)
    }

    /// Why the run must end now, with status 2.
    pub(super) fn gave_up(&self) -> Option<String> {
        None
    }
}

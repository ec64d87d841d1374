//! Whose code a run tests.

use std::path::Path;

use super::{Fatal, Project};
use crate::games::{BuiltIn, Limits};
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

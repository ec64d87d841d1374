//! `scn mutants`

use super::{Exit, Fatal, Project};

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn execute(_args: &Args, _project: &Project) -> Result<Exit, Fatal> {
    Err("not built yet".to_owned().into())
}

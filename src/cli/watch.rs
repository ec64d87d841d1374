//! `scn run --watch`

use std::path::{Path, PathBuf};

use super::{Exit, Fatal, Project};

/// Carries out the command line without `--watch`, and again on every change.
pub(super) fn forever(
    _project: &Project,
    _typed: &[PathBuf],
    _program: Option<&Path>,
) -> Result<Exit, Fatal> {
    Err("not built yet".to_owned().into())
}

//! `scn run --update`

use super::{Exit, Fatal, Project};
use crate::games::Limits;
use crate::runner::{Selection, Suite};

/// Rewrites the files of `suite`, which the caller then reads again and runs. What changed goes to
/// standard output if that is `for_people`, else to standard error.
pub(super) fn apply(
    _project: &Project,
    _suite: &Suite,
    _selection: &Selection,
    _limits: Limits,
    _for_people: bool,
) -> Result<Exit, Fatal> {
    Err("not built yet".to_owned().into())
}

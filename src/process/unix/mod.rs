//! Processes on Linux and other Unix systems. `windows/` offers the same names.

pub(super) mod descendants;
pub(super) mod pipes;
pub(super) mod system;
mod watchdog;

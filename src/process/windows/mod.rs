//! Processes on Windows. `unix/` offers the same names.

mod calls;
pub(super) mod descendants;
pub(super) mod pipes;
pub(super) mod system;

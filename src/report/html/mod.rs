//! The HTML report.

use std::io::{self, Write};

use crate::runner::Run;

/// How many frames before a failure the replay wants.
pub(crate) const FRAMES: usize = 1;

pub(crate) fn write(_out: &mut dyn Write, _run: &Run<'_>) -> io::Result<()> {
    Err(io::Error::other("not built yet"))
}

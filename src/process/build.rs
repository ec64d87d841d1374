//! Runs the command that builds a compiled engine.

use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use super::{Capture, CommandLine, Group, describe};
use crate::excerpt::{Attachments, attachments, both_ends};

const LONGEST_MINUTES: u64 = 30;
/// In bytes, of each stream.
const KEPT: usize = 1 << 20;

/// Why a build failed, and what it printed.
pub(crate) struct BuildFailure(pub String, pub Attachments);

pub(crate) fn build(line: &CommandLine, folder: &Path) -> Result<(), BuildFailure> {
    let mut command = line.command(folder);
    command.current_dir(folder).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut group = Group::start(&mut command)
        .map_err(|why| BuildFailure(format!("the build can't be started: {why}"), Vec::new()))?;
    let stdout = Capture::start_of(group.leader.stdout.take().expect("piped"), KEPT);
    let stderr = Capture::start_of(group.leader.stderr.take().expect("piped"), KEPT);
    let how = match group.wait(Duration::from_secs(60 * LONGEST_MINUTES)) {
        Some(ending) if ending.status.success() => return Ok(()),
        Some(ending) => describe(ending.status),
        None => format!("did not end within {LONGEST_MINUTES} minutes"),
    };
    let [stdout, stderr] = [stdout, stderr].map(|stream| both_ends(&stream.take()));
    let printed = attachments([("standard output", stdout), ("standard error", stderr)]);
    Err(BuildFailure(format!("the build `{line}` {how}"), printed))
}

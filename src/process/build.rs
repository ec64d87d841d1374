//! Runs the command that builds a compiled engine.

use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use super::CommandLine;
use super::capture::{Capture, Keep};
use super::group::{Group, describe};
use crate::excerpt::{Attachments, attachments, both_ends};

const LONGEST_MINUTES: u64 = 30;

/// Why a build failed, and what it printed.
pub(crate) struct BuildFailure(pub String, pub Attachments);

pub(crate) fn build(line: &CommandLine, folder: &Path) -> Result<(), BuildFailure> {
    let mut command = line.command(folder);
    command.current_dir(folder).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut group = Group::start(&mut command)
        .map_err(|why| BuildFailure(format!("the build can't be started: {why}"), Vec::new()))?;
    let stdout = Capture::new(group.leader.stdout.take(), Keep::Start);
    let stderr = Capture::new(group.leader.stderr.take(), Keep::Start);
    let how = match group.wait(Duration::from_secs(60 * LONGEST_MINUTES)) {
        Some(ending) if ending.status.success() => return Ok(()),
        Some(ending) => describe(ending.status),
        None => format!("did not end within {LONGEST_MINUTES} minutes"),
    };
    let [stdout, stderr] = [stdout, stderr].map(|stream| both_ends(&stream.take()));
    let printed = attachments([("standard output", stdout), ("standard error", stderr)]);
    Err(BuildFailure(format!("the build `{line}` {how}"), printed))
}

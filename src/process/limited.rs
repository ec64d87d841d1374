//! Runs a command to its end, within limits.
//!
//! Memory is what is resident, as judges count it. A limit on address space would refuse a large
//! array that is hardly touched, and no JVM starts under one.

use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use super::group::Ending;
use super::{Capture, Group, system};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    pub cpu: Duration,
    /// Time spent waiting for a free core does not count, where the system tells it.
    pub wall: Duration,
    /// In bytes, as is `output`.
    pub memory: u64,
    pub output: usize,
}

/// The part of an [`Allowance`] that was not enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Excess {
    Cpu,
    Wall,
    Memory,
    Output,
}

pub(crate) struct Finished {
    pub status: ExitStatus,
    pub excess: Option<Excess>,
    pub stdout: String,
    pub stderr: String,
}

/// `keep` says which part of standard error is wanted.
pub(crate) fn run(
    command: &mut Command,
    allowance: Allowance,
    keep: fn(std::process::ChildStderr) -> Capture,
) -> Result<Finished, String> {
    /// How often a running process is measured. Its end is noticed at once.
    const GLANCE: Duration = Duration::from_millis(10);

    let mut group = Group::start(command.stdout(Stdio::piped()).stderr(Stdio::piped()))?;
    let (pid, started) = (group.leader.id(), Instant::now());
    system::limit_cpu(pid, allowance.cpu);
    let stdout = Capture::start_of(group.leader.stdout.take().expect("piped"), allowance.output);
    let stderr = keep(group.leader.stderr.take().expect("piped"));

    let mut stopped = None;
    while stopped.is_none() && group.wait(GLANCE).is_none() {
        stopped = match stdout.overflowed() {
            true => Some(Excess::Output),
            false => allowance.exceeded_by(&system::family(pid), started.elapsed()),
        };
    }
    let ending = group.end().ok_or("a child process can't be ended")?;
    let (output, stderr) = (stdout.take(), stderr.take());
    let excess = match stopped {
        _ if stdout.overflowed() => Some(Excess::Output),
        None | Some(Excess::Wall) => allowance.exceeded_at(ending).or(stopped),
        _ => stopped,
    };
    Ok(Finished { status: ending.status, excess, stdout: output, stderr })
}

impl Allowance {
    fn exceeded_by(self, family: &[u32], elapsed: Duration) -> Option<Excess> {
        let family = || family.iter().copied();
        if family().filter_map(system::peak_memory).any(|peak| peak > self.memory) {
            return Some(Excess::Memory);
        }
        let overtime = elapsed.checked_sub(self.wall)?;
        let excused = family().filter_map(system::time_in_queue).any(|queued| queued > overtime);
        (!excused).then_some(Excess::Wall)
    }

    fn exceeded_at(self, ending: Ending) -> Option<Excess> {
        // Linux starts a child's peak at that of its parent, so only a higher one is its own.
        const ROUNDING: u64 = 4 << 20;
        let inherited = || system::peak_memory(std::process::id()).unwrap_or(0) + ROUNDING;
        if ending.peak_memory > self.memory && ending.peak_memory > inherited() {
            return Some(Excess::Memory);
        }
        #[cfg(unix)]
        if std::os::unix::process::ExitStatusExt::signal(&ending.status)
            == Some(signal_hook::consts::SIGXCPU)
        {
            return Some(Excess::Cpu);
        }
        (ending.cpu > self.cpu).then_some(Excess::Cpu)
    }
}

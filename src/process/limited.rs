//! Runs a command to its end, within limits.
//!
//! Memory is what is resident, as judges count it. A limit on address space would refuse a large
//! array that is hardly touched, and no JVM starts under one.

use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use super::group::{ProcessError, Termination};
use super::{Capture, Group, system};

#[derive(Clone, Copy, Debug)]
pub(crate) struct ResourceLimits {
    pub cpu: Duration,
    /// Time spent waiting for a free core does not count, where the system tells it.
    pub wall: Duration,
    /// In bytes, as is `output`.
    pub memory: u64,
    pub output: usize,
    /// Processes and threads.
    pub tasks: Option<usize>,
}

/// The limit that a process went past.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    Cpu,
    Wall,
    Memory,
    Output,
    Tasks,
}

pub(crate) struct Finished {
    pub status: ExitStatus,
    pub exceeded: Option<Limit>,
    pub stdout: String,
    pub stderr: String,
}

/// `keep` chooses whether the start or the end of standard error is captured.
pub(crate) fn run(
    command: &mut Command,
    limits: ResourceLimits,
    keep: fn(std::process::ChildStderr) -> Capture,
) -> Result<Finished, ProcessError> {
    /// How often a running process is measured. Its end is noticed at once.
    const POLL_INTERVAL: Duration = Duration::from_millis(10);

    let mut group = Group::start(command.stdout(Stdio::piped()).stderr(Stdio::piped()))?;
    let started = Instant::now();
    #[cfg(unix)]
    system::limit_cpu(group.leader.id(), limits.cpu);
    let stdout = Capture::start_of(group.leader.stdout.take().expect("piped"), limits.output);
    let stderr = keep(group.leader.stderr.take().expect("piped"));

    let mut stopped = None;
    while stopped.is_none() && group.wait(POLL_INTERVAL).is_none() {
        stopped = match stdout.overflowed() {
            true => Some(Limit::Output),
            false if group.cpu() > Some(limits.cpu) => Some(Limit::Cpu),
            false => limits.exceeded_by(&group.members(), started.elapsed()),
        };
    }
    let ending = group.end().ok_or(ProcessError::End)?;
    let (output, stderr) = (stdout.take(), stderr.take());
    let exceeded = match stopped {
        _ if stdout.overflowed() => Some(Limit::Output),
        None | Some(Limit::Wall) => limits.exceeded_at(ending).or(stopped),
        _ => stopped,
    };
    Ok(Finished { status: ending.status, exceeded, stdout: output, stderr })
}

impl ResourceLimits {
    fn exceeded_by(self, family: &[u32], elapsed: Duration) -> Option<Limit> {
        let family = || family.iter().copied();
        if self.tasks.is_some_and(|most| family().filter_map(system::threads).sum::<usize>() > most)
        {
            return Some(Limit::Tasks);
        }
        let peaks: Vec<_> = family().filter_map(system::peak_memory).collect();
        // Shares take longer to measure than peaks, and are never more.
        let together = || family().filter_map(system::memory_share).sum::<u64>();
        if peaks.iter().any(|&peak| peak > self.memory)
            || (peaks.iter().sum::<u64>() > self.memory && together() > self.memory)
        {
            return Some(Limit::Memory);
        }
        let overtime = elapsed.checked_sub(self.wall)?;
        let excused = family().filter_map(system::time_in_queue).any(|queued| queued > overtime);
        (!excused).then_some(Limit::Wall)
    }

    fn exceeded_at(self, ending: Termination) -> Option<Limit> {
        // Linux starts a child's peak at that of its parent, so only a higher one is its own.
        const ROUNDING: u64 = 4 << 20;
        let inherited = || system::peak_memory(std::process::id()).unwrap_or(0) + ROUNDING;
        if ending.peak_memory > self.memory && (cfg!(windows) || ending.peak_memory > inherited()) {
            return Some(Limit::Memory);
        }
        #[cfg(unix)]
        if std::os::unix::process::ExitStatusExt::signal(&ending.status)
            == Some(signal_hook::consts::SIGXCPU)
        {
            return Some(Limit::Cpu);
        }
        (ending.cpu > self.cpu).then_some(Limit::Cpu)
    }
}

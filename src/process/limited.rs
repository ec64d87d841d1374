//! Runs a command to its end, within limits.
//!
//! The memory limit is on resident memory, as a judge's is. A limit on address space would refuse a
//! large array that is hardly used, and no JVM starts under such a limit.

use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use super::capture::{Capture, Keep, MOST_OUTPUT_MIB};
use super::group::{Group, ProcessError, Termination};
use super::{Sandbox, system};

#[derive(Clone, Copy, Debug)]
pub(crate) struct ResourceLimits {
    pub cpu: Duration,
    /// Time spent waiting for a free core does not count, if the system reports that time.
    pub wall: Duration,
    pub memory_mib: u64,
    /// Whether the command may have at most [`Sandbox::MOST_TASKS`] processes and threads.
    pub limits_tasks: bool,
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

/// `keep` says which part of standard error is returned.
pub(crate) fn run(
    command: &mut Command,
    limits: ResourceLimits,
    keep: Keep,
) -> Result<Finished, ProcessError> {
    /// How often a running process is measured. Its end is noticed at once.
    const POLL_INTERVAL: Duration = Duration::from_millis(10);

    let mut group = Group::start(command.stdout(Stdio::piped()).stderr(Stdio::piped()))?;
    let started = Instant::now();
    #[cfg(unix)]
    system::limit_cpu(group.leader.id(), limits.cpu);
    let stdout = Capture::new(group.leader.stdout.take(), Keep::Start);
    let stderr = Capture::new(group.leader.stderr.take(), keep);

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
    /// What a command did that went past `limit`, as in "needed more than 128 MiB".
    pub(crate) fn describe(self, limit: Limit) -> String {
        let [cpu, wall] = [self.cpu, self.wall].map(|time| time.as_millis() as f64 / 1000.0);
        match limit {
            Limit::Cpu => format!("used more than {cpu} s of CPU time"),
            Limit::Wall => format!("had not ended after {wall} s"),
            Limit::Memory => format!("needed more than {} MiB", self.memory_mib),
            Limit::Output => format!("printed more than {MOST_OUTPUT_MIB} MiB"),
            Limit::Tasks => format!("had more than {} processes and threads", Sandbox::MOST_TASKS),
        }
    }

    fn exceeded_by(self, family: &[u32], elapsed: Duration) -> Option<Limit> {
        let family = || family.iter().copied();
        let tasks = || family().filter_map(system::threads).sum::<usize>();
        if self.limits_tasks && tasks() > Sandbox::MOST_TASKS {
            return Some(Limit::Tasks);
        }
        let memory = self.memory_mib << 20;
        let peaks: Vec<_> = family().filter_map(system::peak_memory).collect();
        // A share takes longer to measure than a peak, and is never larger.
        let shares = || family().filter_map(system::memory_share).sum::<u64>();
        if peaks.iter().any(|&peak| peak > memory)
            || (peaks.iter().sum::<u64>() > memory && shares() > memory)
        {
            return Some(Limit::Memory);
        }
        let overtime = elapsed.checked_sub(self.wall)?;
        let excused = family().filter_map(system::time_in_queue).any(|queued| queued > overtime);
        (!excused).then_some(Limit::Wall)
    }

    fn exceeded_at(self, ending: Termination) -> Option<Limit> {
        // On Linux a child inherits the peak of its parent, so only a higher peak is the child's own.
        const ROUNDING: u64 = 4 << 20;
        let inherited = || system::peak_memory(std::process::id()).unwrap_or(0) + ROUNDING;
        let peak = ending.peak_memory;
        if peak > self.memory_mib << 20 && (cfg!(windows) || peak > inherited()) {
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

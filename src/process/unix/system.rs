//! Measures, limits and ends a process. Where there is no `/proc`, the functions that read it find nothing.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, ExitStatus};
use std::time::Duration;
use std::{fs, io};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{self, Pid, Resource, Rlimit, Signal};
use signal_hook::consts::{SIGBUS, SIGFPE, SIGHUP, SIGINT, SIGQUIT, SIGSEGV, SIGTERM};

use crate::process::STACK_SIZE;

pub(crate) type Handle = std::os::fd::OwnedFd;

fn field(pid: u32, file: &str, name: &str) -> Option<String> {
    let text = fs::read(format!("/proc/{pid}/{file}")).ok()?;
    let text = String::from_utf8_lossy(&text);
    text.lines().find_map(|line| line.strip_prefix(name)).map(|value| value.trim().to_owned())
}

/// The most bytes that the process has had in memory.
pub(crate) fn peak_memory(pid: u32) -> Option<u64> {
    bytes(&field(pid, "status", "VmHWM:")?)
}

/// The bytes that the process has in memory now. A shared page is split among its users.
pub(crate) fn memory_share(pid: u32) -> Option<u64> {
    bytes(&field(pid, "smaps_rollup", "Pss:").or_else(|| field(pid, "status", "VmRSS:"))?)
}

fn bytes(field: &str) -> Option<u64> {
    Some(field.strip_suffix(" kB")?.parse::<u64>().ok()? << 10)
}

pub(crate) fn threads(pid: u32) -> Option<usize> {
    field(pid, "status", "Threads:")?.parse().ok()
}

/// The longest that a thread of the process was ready to run, but had to wait for a core.
pub(crate) fn time_in_queue(pid: u32) -> Option<Duration> {
    let waited = |thread: fs::DirEntry| {
        fs::read_to_string(thread.path().join("schedstat")).ok()?.split(' ').nth(1)?.parse().ok()
    };
    let threads = fs::read_dir(format!("/proc/{pid}/task")).ok()?;
    threads.flatten().filter_map(waited).max().map(Duration::from_nanos)
}

/// Whether this process was started with `signal` ignored.
fn ignores(signal: i32) -> bool {
    let mask = field(std::process::id(), "status", "SigIgn:");
    mask.and_then(|mask| u64::from_str_radix(&mask, 16).ok())
        .is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}

fn id(pid: u32) -> Option<Pid> {
    Pid::from_raw(pid.try_into().ok()?)
}

pub(crate) fn kill_group(leader: u32) {
    _ = id(leader).map(|leader| process::kill_process_group(leader, Signal::KILL));
}

/// Kills the process, and the group that it leads, if any. Returns whether that was allowed.
pub(super) fn kill_with_group(pid: u32) -> bool {
    kill_group(pid);
    id(pid).is_some_and(|pid| process::kill_process(pid, Signal::KILL).is_ok())
}

pub(super) fn group_of(pid: u32) -> Option<u32> {
    field(pid, "status", "NSpgid:")?.split_whitespace().next()?.parse().ok()
}

pub(super) fn await_end(pid: u32) {
    _ = id(pid).map(|pid| process::waitpid(Some(pid), process::WaitOptions::empty()));
}

/// Returns after `time`, or as soon as the process has ended. It may also return for no reason.
pub(crate) fn pause_for(pid: u32, time: Duration) {
    #[cfg(target_os = "linux")]
    if let Some(Ok(handle)) =
        id(pid).map(|pid| process::pidfd_open(pid, process::PidfdFlags::empty()))
    {
        _ = poll(&mut [PollFd::new(&handle, PollFlags::IN)], time.try_into().ok().as_ref());
        return;
    }
    _ = pid;
    std::thread::sleep(time.min(Duration::from_millis(1)));
}

/// Returns once `stream` can be read without waiting. It may also return for no reason.
pub(crate) fn await_input(stream: &fs::File) {
    _ = poll(&mut [PollFd::new(stream, PollFlags::IN)], None);
}

/// Whether `stream` can be read without blocking.
pub(crate) fn has_input(stream: &fs::File) -> bool {
    poll(&mut [PollFd::new(stream, PollFlags::IN)], Some(&Timespec::default()))
        .is_ok_and(|ready| ready > 0)
}

/// Makes the system end the process once it has used `time`, rounded up to whole seconds.
pub(crate) fn limit_cpu(pid: u32, time: Duration) {
    #[cfg(target_os = "linux")]
    if let Some(pid) = id(pid) {
        let seconds = time.as_secs_f64().ceil() as u64;
        let limit = Rlimit { current: Some(seconds), maximum: Some(seconds.saturating_add(1)) };
        _ = process::prlimit(Some(pid), Resource::Cpu, limit);
    }
    _ = (pid, time);
}

/// Gives children the stack of the judge, and no core dumps.
pub(crate) fn set_inherited_limits() {
    for (resource, wanted) in [(Resource::Stack, STACK_SIZE.into()), (Resource::Core, 0)] {
        let maximum = process::getrlimit(resource).maximum;
        let current = Some(maximum.map_or(wanted, |maximum| maximum.min(wanted)));
        _ = process::setrlimit(resource, Rlimit { current, maximum });
    }
}

pub(crate) fn is_executable(path: &Path) -> bool {
    rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok()
}

/// The status, the CPU time and the peak of memory of a child that has ended.
pub(crate) fn reap(child: &mut Child) -> io::Result<Option<(ExitStatus, Duration, u64)>> {
    let ended = wait4::Wait4::try_wait4(child)?;
    Ok(ended.map(|it| (it.status, it.rusage.utime + it.rusage.stime, it.rusage.maxrss)))
}

/// What ended a process that did not exit by itself.
pub(crate) fn crash(status: ExitStatus) -> Option<String> {
    let signal = status.signal()?;
    let name = signal_hook::low_level::signal_name(signal)
        .map_or_else(|| format!("signal {signal}"), str::to_owned);
    let usual_cause = match signal {
        SIGSEGV | SIGBUS => " (a bad index or pointer, or endless recursion)",
        SIGFPE => " (a division by zero)",
        _ => "",
    };
    Some(format!("{name}{usual_cause}"))
}

/// Calls `clean_up` on a fatal signal, and ends this process while its result is still held.
pub(crate) fn on_interrupt<T: 'static>(clean_up: fn() -> T) {
    // Under `nohup`, a hang-up is to stay harmless.
    let fatal = [SIGINT, SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(|&it| !ignores(it));
    let Ok(mut signals) = signal_hook::iterator::Signals::new(fatal) else { return };
    std::thread::spawn(move || {
        let Some(signal) = signals.forever().next() else { return };
        let _held = clean_up();
        _ = signal_hook::low_level::emulate_default_handler(signal);
    });
}

//! What differs between systems. Where there is no `/proc`, the functions that read it find nothing.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

#[cfg(unix)]
use rustix::event::{PollFd, PollFlags, Timespec, poll};
#[cfg(unix)]
use rustix::process::{self, Pid, Resource, Rlimit, Signal};

#[cfg(unix)]
pub(super) type Handle = std::os::fd::OwnedFd;
#[cfg(windows)]
pub(super) type Handle = std::os::windows::io::OwnedHandle;

fn status_field(pid: u32, name: &str) -> Option<String> {
    field(pid, "status", name)
}

fn field(pid: u32, file: &str, name: &str) -> Option<String> {
    let text = fs::read(format!("/proc/{pid}/{file}")).ok()?;
    let text = String::from_utf8_lossy(&text);
    text.lines().find_map(|line| line.strip_prefix(name)).map(|value| value.trim().to_owned())
}

/// The most bytes that the process has had in memory.
pub(super) fn peak_memory(pid: u32) -> Option<u64> {
    bytes(&status_field(pid, "VmHWM:")?)
}

/// The bytes that the process has in memory now. A shared page is split among its users.
pub(super) fn memory_share(pid: u32) -> Option<u64> {
    bytes(&field(pid, "smaps_rollup", "Pss:").or_else(|| status_field(pid, "VmRSS:"))?)
}

fn bytes(field: &str) -> Option<u64> {
    Some(field.strip_suffix(" kB")?.parse::<u64>().ok()? << 10)
}

pub(super) fn threads(pid: u32) -> Option<usize> {
    status_field(pid, "Threads:")?.parse().ok()
}

/// The longest that a thread of the process was ready to run, but had to wait for a core.
pub(super) fn time_in_queue(pid: u32) -> Option<Duration> {
    let waited = |thread: fs::DirEntry| {
        fs::read_to_string(thread.path().join("schedstat")).ok()?.split(' ').nth(1)?.parse().ok()
    };
    let threads = fs::read_dir(format!("/proc/{pid}/task")).ok()?;
    threads.flatten().filter_map(waited).max().map(Duration::from_nanos)
}

/// Whether this process was started with `signal` ignored.
#[cfg(unix)]
pub(super) fn ignores(signal: i32) -> bool {
    let mask = status_field(std::process::id(), "SigIgn:");
    mask.and_then(|mask| u64::from_str_radix(&mask, 16).ok())
        .is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}

#[cfg(unix)]
fn id(pid: u32) -> Option<Pid> {
    Pid::from_raw(pid.try_into().ok()?)
}

pub(super) fn lead_own_group(command: &mut Command) -> &mut Command {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command
}

#[cfg(unix)]
pub(super) fn kill_group(leader: u32) {
    _ = id(leader).map(|leader| process::kill_process_group(leader, Signal::KILL));
}

/// Kills the process, and the group that it leads, if any. Returns whether that was allowed.
#[cfg(unix)]
pub(super) fn kill_with_group(pid: u32) -> bool {
    kill_group(pid);
    id(pid).is_some_and(|pid| process::kill_process(pid, Signal::KILL).is_ok())
}

#[cfg(not(unix))]
pub(super) fn kill_with_group(_pid: u32) -> bool {
    false
}

pub(super) fn group_of(pid: u32) -> Option<u32> {
    status_field(pid, "NSpgid:")?.split_whitespace().next()?.parse().ok()
}

pub(super) fn await_end(pid: u32) {
    #[cfg(unix)]
    let _ = id(pid).map(|pid| process::waitpid(Some(pid), process::WaitOptions::empty()));
    _ = pid;
}

/// Returns after `time`, or as soon as the process has ended. It may also return for no reason.
pub(super) fn pause_for(pid: u32, time: Duration) {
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
pub(super) fn await_input(stream: &fs::File) {
    #[cfg(unix)]
    let _ = poll(&mut [PollFd::new(stream, PollFlags::IN)], None);
    _ = stream;
}

/// Whether `stream` can be read without blocking. True on systems that can't tell.
#[cfg(unix)]
pub(super) fn has_input(stream: &fs::File) -> bool {
    poll(&mut [PollFd::new(stream, PollFlags::IN)], Some(&Timespec::default()))
        .is_ok_and(|ready| ready > 0)
}

#[cfg(not(unix))]
pub(super) fn has_input(_stream: &fs::File) -> bool {
    true
}

/// Has the system end the process once it has used `time`, rounded up to whole seconds.
pub(super) fn limit_cpu(pid: u32, time: Duration) {
    #[cfg(target_os = "linux")]
    if let Some(pid) = id(pid) {
        let seconds = time.as_secs_f64().ceil() as u64;
        let limit = Rlimit { current: Some(seconds), maximum: Some(seconds.saturating_add(1)) };
        _ = process::prlimit(Some(pid), Resource::Cpu, limit);
    }
    _ = (pid, time);
}

/// Gives children a stack deep enough for recursion that judges accept, and no core dumps.
pub(crate) fn set_inherited_limits() {
    #[cfg(unix)]
    for (resource, wanted) in [(Resource::Stack, 64 << 20), (Resource::Core, 0)] {
        let maximum = process::getrlimit(resource).maximum;
        let current = Some(maximum.map_or(wanted, |maximum| maximum.min(wanted)));
        _ = process::setrlimit(resource, Rlimit { current, maximum });
    }
}

pub(crate) fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    return rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok();
    #[cfg(not(unix))]
    return path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe"));
}

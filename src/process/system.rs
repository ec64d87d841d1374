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
    let status = fs::read(format!("/proc/{pid}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    status.lines().find_map(|line| line.strip_prefix(name)).map(|value| value.trim().to_owned())
}

/// The most bytes that the process has had in memory.
pub(super) fn peak_memory(pid: u32) -> Option<u64> {
    Some(status_field(pid, "VmHWM:")?.strip_suffix(" kB")?.parse::<u64>().ok()? << 10)
}

/// The process and its descendants, since the real program may be started by a script.
pub(super) fn family(pid: u32) -> Vec<u32> {
    const MOST: usize = 64;
    let mut family = vec![pid];
    for index in 0..MOST {
        let Some(pid) = family.get(index) else { break };
        let children = fs::read_to_string(format!("/proc/{pid}/task/{pid}/children"));
        family.extend(children.unwrap_or_default().split(' ').flat_map(str::parse::<u32>));
    }
    family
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

#[cfg(unix)]
pub(super) fn await_end(pid: u32) {
    _ = id(pid).map(|pid| process::waitpid(Some(pid), process::WaitOptions::empty()));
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

//! Finds, measures and waits for a process on Windows.

use std::fs::File;
use std::io;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::path::{Path, PathBuf};
use std::process::{Child, ExitStatus};
use std::time::Duration;

use win32job::utils::{ProcessMemoryCounters, get_process_memory_info};
use windows_sys::Win32::Foundation::{
    STATUS_ACCESS_VIOLATION, STATUS_CONTROL_C_EXIT, STATUS_DLL_NOT_FOUND, STATUS_HEAP_CORRUPTION,
    STATUS_INTEGER_DIVIDE_BY_ZERO, STATUS_STACK_BUFFER_OVERRUN, STATUS_STACK_OVERFLOW,
};

use super::calls;

pub(crate) type Handle = OwnedHandle;

fn memory(process: &impl AsRawHandle) -> Option<ProcessMemoryCounters> {
    get_process_memory_info(process.as_raw_handle() as isize).ok()
}

/// The most bytes that the process has had in memory.
pub(crate) fn peak_memory(pid: u32) -> Option<u64> {
    Some(memory(&calls::open(pid)?)?.peak_working_set_size as u64)
}

/// The bytes that the process has in memory now. A shared page counts for each of its users.
pub(crate) fn memory_share(pid: u32) -> Option<u64> {
    Some(memory(&calls::open(pid)?)?.working_set_size as u64)
}

/// Only the sandbox limits threads, and Windows has none.
pub(crate) fn threads(_pid: u32) -> Option<usize> {
    None
}

/// Windows does not tell how long a thread waited for a core.
pub(crate) fn time_in_queue(_pid: u32) -> Option<Duration> {
    None
}

/// The status and the peak of memory of a child that has ended. Its job has the CPU time.
pub(crate) fn reap(child: &mut Child) -> io::Result<Option<(ExitStatus, Duration, u64)>> {
    let ended = child.try_wait()?;
    let peak = || memory(child).map_or(0, |it| it.peak_working_set_size as u64);
    Ok(ended.map(|status| (status, Duration::ZERO, peak())))
}

/// What ended a process that did not exit by itself.
pub(crate) fn crash(status: ExitStatus) -> Option<String> {
    /// The first bits of a status by which Windows reports an error.
    const ERROR: u32 = 0xC0;
    let code = status.code().filter(|&code| code as u32 >> 24 == ERROR)?;
    let usual_cause = match code {
        STATUS_ACCESS_VIOLATION | STATUS_HEAP_CORRUPTION => " (a bad index or pointer)",
        STATUS_STACK_OVERFLOW => " (a stack overflow, as by endless recursion)",
        STATUS_INTEGER_DIVIDE_BY_ZERO => " (a division by zero)",
        STATUS_STACK_BUFFER_OVERRUN => " (a call of `abort`, or a bad index)",
        STATUS_DLL_NOT_FOUND => " (a DLL that it needs is missing)",
        _ => "",
    };
    Some(format!("exception {code:#X}{usual_cause}"))
}

/// Returns after `time`, or as soon as the process has ended. It may also return for no reason.
pub(crate) fn pause_for(pid: u32, time: Duration) {
    match calls::open(pid) {
        Some(process) => calls::wait(&process, time),
        None => std::thread::sleep(time.min(Duration::from_millis(1))),
    }
}

/// Returns after a moment, with or without input. Only a read can wait on a pipe, and a read would
/// keep other threads from emptying the pipe.
pub(crate) fn await_input(_stream: &File) {
    std::thread::sleep(Duration::from_millis(2));
}

/// Whether `stream` can be read without blocking.
pub(crate) fn has_input(stream: &File) -> bool {
    calls::bytes_waiting(stream) != Some(0)
}

/// Calls `clean_up` on Ctrl-C, and ends this process while its result is still held.
pub(crate) fn on_interrupt<T: 'static>(clean_up: fn() -> T) {
    _ = ctrlc::set_handler(move || {
        let _held = clean_up();
        std::process::exit(STATUS_CONTROL_C_EXIT);
    });
}

pub(crate) fn is_executable(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["exe", "com", "bat", "cmd"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// The file to start for a name or a path, which may lack an extension of `PATHEXT`.
///
/// Python's installer makes no `python3`. Windows has a `python3` and a `python` of its own, which
/// only point to its store unless Python was installed from there. So those come last.
pub(crate) fn program_file(program: PathBuf) -> PathBuf {
    if program != Path::new("python3") {
        return which::which(&program).unwrap_or(program);
    }
    let found = ["python3", "python", "py"].into_iter().flat_map(which::which_all).flatten();
    let is_of_store = |file: &PathBuf| file.parent().is_some_and(|it| it.ends_with("WindowsApps"));
    found.min_by_key(is_of_store).unwrap_or(program)
}

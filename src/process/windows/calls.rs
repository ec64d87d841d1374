//! The calls into Windows that neither the standard library nor `win32job` makes.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::process::Child;
use std::ptr::null_mut;
use std::time::Duration;

use win32job::Job;
use windows_sys::Win32::Foundation::{HANDLE, NTSTATUS, RtlNtStatusToDosError};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::TerminateJobObject;
use windows_sys::Win32::System::Pipes::PeekNamedPipe;
use windows_sys::Win32::System::Threading::{
    INFINITE, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION, PROCESS_SYNCHRONIZE, PROCESS_VM_READ,
    WaitForSingleObject,
};

// `ResumeThread` needs the handle of the first thread, which `Child` does not give out.
#[link(name = "ntdll", kind = "raw-dylib")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// Lets a child run that was started suspended.
pub(super) fn resume(child: &Child) -> io::Result<()> {
    // SAFETY: the handle is open for as long as `child` is borrowed.
    match unsafe { NtResumeProcess(child.as_raw_handle()) } {
        0.. => Ok(()),
        // SAFETY: it takes any number.
        status => {
            Err(io::Error::from_raw_os_error(unsafe { RtlNtStatusToDosError(status) } as i32))
        }
    }
}

/// A handle to measure the process by, and to wait on.
pub(super) fn open(pid: u32) -> Option<OwnedHandle> {
    let rights = PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ | PROCESS_SYNCHRONIZE;
    // SAFETY: it takes only numbers.
    let handle = unsafe { OpenProcess(rights, 0, pid) };
    // SAFETY: the handle is new, and nothing else owns it.
    (!handle.is_null()).then(|| unsafe { OwnedHandle::from_raw_handle(handle) })
}

/// Returns after `time`, or as soon as the process has ended.
pub(super) fn wait(process: &OwnedHandle, time: Duration) {
    let milliseconds = time.as_micros().div_ceil(1000).min((INFINITE - 1).into()) as u32;
    // SAFETY: the handle is open for as long as it is borrowed.
    unsafe { WaitForSingleObject(process.as_raw_handle(), milliseconds) };
}

/// Tells every process in the job to end, and does not wait for that.
pub(super) fn terminate(job: &Job) {
    // SAFETY: the handle is open for as long as `job` is borrowed.
    unsafe { TerminateJobObject(job.handle() as HANDLE, 1) };
}

/// The bytes that wait in a pipe. None once it is empty and its other end has closed.
pub(super) fn bytes_waiting(pipe: &File) -> Option<u32> {
    let mut bytes = 0;
    // SAFETY: the handle is open, `bytes` can be written, and the other pointers may be null.
    let worked = unsafe {
        PeekNamedPipe(pipe.as_raw_handle(), null_mut(), 0, null_mut(), &mut bytes, null_mut())
    };
    (worked != 0).then_some(bytes)
}

/// After this a child that crashes or lacks a DLL ends, and does not wait for a click in a dialog.
pub(super) fn turn_off_error_dialogs() {
    // SAFETY: it takes only a number.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}

//! Keeps each child in a job object, which also holds every process that the child starts.
//!
//! Windows ends the processes of a job when scn's handle to it closes, so also when scn is killed.

use std::collections::BTreeMap;
use std::io;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;

use win32job::{ExtendedLimitInfo, Job};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

use super::calls;

/// The job of each child that is in use.
pub(crate) struct Descendants(BTreeMap<u32, Job>);

impl Descendants {
    pub(crate) fn adopt() -> Self {
        calls::turn_off_error_dialogs();
        Self(BTreeMap::new())
    }

    pub(crate) fn spawn(&mut self, command: &mut Command) -> io::Result<Child> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        // The child is suspended, so that it starts nothing before it is in the job. In its own group
        // it gets no Ctrl-C, which would look like a crash.
        let mut child =
            command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        let assigned = job.assign_process(child.as_raw_handle() as isize).map_err(io::Error::from);
        assigned.and_then(|()| calls::resume(&child)).inspect_err(|_| _ = child.kill())?;
        self.0.insert(child.id(), job);
        Ok(child)
    }

    pub(crate) fn is_in_use(&self, leader: u32) -> bool {
        self.0.contains_key(&leader)
    }

    /// The leader, and all that it started.
    pub(crate) fn family(&self, leader: u32) -> Vec<u32> {
        self.0.get(&leader).and_then(members).unwrap_or_else(|| vec![leader])
    }

    /// The CPU time of the leader and of all that it started, also of those that have ended.
    pub(crate) fn cpu(&self, leader: u32) -> Option<Duration> {
        let used = self.0.get(&leader)?.query_basic_and_io_accounting_info().ok()?;
        Some(used.total_user_time + used.total_kernel_time)
    }

    /// Ends the remaining processes of a leader that has ended.
    pub(crate) fn forget(&mut self, leader: u32) {
        self.0.remove(&leader).into_iter().for_each(end);
    }

    pub(crate) fn end_all(&mut self) {
        std::mem::take(&mut self.0).into_values().for_each(end);
    }
}

fn members(job: &Job) -> Option<Vec<u32>> {
    Some(job.query_process_id_list().ok()?.into_iter().map(|pid| pid as u32).collect())
}

/// Waits for the processes to go, since until then their folder can't be removed.
fn end(job: Job) {
    const TIMEOUT: Duration = Duration::from_secs(10);
    let processes: Vec<_> = members(&job).into_iter().flatten().filter_map(calls::open).collect();
    calls::terminate(&job);
    processes.iter().for_each(|process| calls::wait(process, TIMEOUT));
}

//! Keeps track of every process that a child starts, also of one that leaves its process group.
//!
//! On Linux both scn and each child are subreapers. While a child lives, its orphaned descendants
//! become its own children, and so stay in its [`family`]. When it dies they become children of
//! scn, where [`Orphans`] finds them. Other systems have no such thing, and no orphan is found.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use super::system;

/// The process and its descendants.
pub(super) fn family(pid: u32) -> Vec<u32> {
    const MOST: usize = 4096;
    let mut family = vec![pid];
    for index in 0..MOST {
        let Some(&pid) = family.get(index) else { break };
        let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
        family.extend(threads.flat_map(|thread| children(pid, thread.file_name().display())));
    }
    family
}

fn children(pid: u32, thread: impl std::fmt::Display) -> Vec<u32> {
    let list = fs::read_to_string(format!("/proc/{pid}/task/{thread}/children"));
    list.unwrap_or_default().split(' ').flat_map(str::parse).collect()
}

/// Has the process that `command` starts adopt its orphaned descendants.
pub(super) fn keep_together(command: &mut Command) -> &mut Command {
    #[cfg(target_os = "linux")]
    #[allow(unsafe_code)]
    // SAFETY: the closure makes system calls only, so it takes no lock and allocates nothing.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(command, || {
            become_subreaper();
            Ok(())
        });
    }
    command
}

fn become_subreaper() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

/// The children of this process that it did not start.
pub(super) struct Orphans {
    /// Those that it had from the start, such as the `tee` of `scn run > >(tee log)`, and those
    /// that it has no right to end.
    spared: BTreeSet<u32>,
}

impl Orphans {
    pub(super) fn adopt() -> Self {
        become_subreaper();
        Self { spared: own_children().into_iter().collect() }
    }

    /// Ends them all. `leaders` are the children that are still in use.
    pub(super) fn end(&mut self, leaders: &BTreeSet<u32>) {
        loop {
            let mut orphans = own_children();
            orphans.retain(|&pid| {
                !leaders.contains(&pid) && !self.spared.contains(&pid) && !system::in_own_group(pid)
            });
            // An engine may live on after the script that started it. The last such group to end
            // takes the orphans of all.
            if orphans.is_empty() || leaders.iter().any(|&leader| system::has_ended(leader)) {
                return;
            }
            // Each death hands that process's children on to the next round.
            let (killed, immune): (Vec<_>, Vec<_>) =
                orphans.into_iter().partition(|&pid| system::kill_with_group(pid));
            self.spared.extend(immune);
            killed.into_iter().for_each(system::await_end);
        }
    }
}

/// Linux gives an orphan to the first thread.
fn own_children() -> Vec<u32> {
    children(std::process::id(), std::process::id())
}

//! Keeps track of every process that a child starts, also of one that leaves its process group.
//!
//! On Linux scn is a subreaper: a descendant whose parent has ended becomes a child of scn. Its
//! process group, or else a mark in its environment, tells which child it comes from. Other systems
//! have no subreapers, so scn finds no orphans there.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::os::unix::process::CommandExt;
use std::process::Command;

use super::system;
use super::watchdog::Watchdog;

/// The environment variable that holds the mark.
const MARK: &str = "SCN_CHILD";

pub(crate) struct Descendants {
    /// The children that are in use, each with its mark.
    leaders: BTreeMap<u32, String>,
    started: u64,
    /// Children that scn had from the start, such as the `tee` of `scn run > >(tee log)`, and
    /// children that scn has no right to end.
    spared: BTreeSet<u32>,
    /// None before the first child, and on a system without a shell.
    watchdog: Option<Watchdog>,
}

impl Descendants {
    pub(crate) fn adopt() -> Self {
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        let spared = own_children().into_iter().collect();
        Self { leaders: BTreeMap::new(), started: 0, spared, watchdog: None }
    }

    /// Starts a child that leads a process group of its own.
    pub(crate) fn spawn(&mut self, command: &mut Command) -> std::io::Result<std::process::Child> {
        if self.started == 0 {
            self.watchdog = Watchdog::start().ok();
            self.spared.extend(self.watchdog.as_ref().map(Watchdog::id));
        }
        self.started += 1;
        let mark = format!("{}.{}", std::process::id(), self.started);
        let child = command.process_group(0).env(MARK, &mark).spawn()?;
        self.leaders.insert(child.id(), format!("{MARK}={mark}"));
        self.tell_watchdog();
        Ok(child)
    }

    fn tell_watchdog(&mut self) {
        self.watchdog.iter_mut().for_each(|watchdog| watchdog.watch(self.leaders.keys()));
    }

    pub(crate) fn is_in_use(&self, leader: u32) -> bool {
        self.leaders.contains_key(&leader)
    }

    /// The leader, and all that it started.
    pub(crate) fn family(&self, leader: u32) -> Vec<u32> {
        const MOST: usize = 4096;
        let is_its = |&orphan: &u32| match self.origin(orphan) {
            Some(origin) => origin == leader,
            None => self.leaders.len() == 1,
        };
        let mut family = vec![leader];
        family.extend(self.orphans().into_iter().filter(is_its));
        for index in 0..MOST {
            let Some(&pid) = family.get(index) else { break };
            let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
            family.extend(threads.flat_map(|thread| children(pid, thread.file_name().display())));
        }
        family
    }

    /// Ends the orphans of a leader that has ended. Those of unknown origin end with the last leader.
    pub(crate) fn forget(&mut self, leader: u32) {
        self.end_orphans(|all, orphan| all.origin(orphan) == Some(leader));
        self.leaders.remove(&leader);
        self.tell_watchdog();
        if self.leaders.is_empty() {
            self.end_orphans(|_, _| true);
        }
    }

    pub(crate) fn end_all(&mut self) {
        let leaders = std::mem::take(&mut self.leaders).into_keys();
        let killed: Vec<_> = leaders.filter(|&leader| system::kill_with_group(leader)).collect();
        self.tell_watchdog();
        killed.into_iter().for_each(system::await_end);
        self.end_orphans(|_, _| true);
    }

    fn end_orphans(&mut self, chosen: impl Fn(&Self, u32) -> bool) {
        // The children of a killed orphan become orphans, and the next round finds them.
        loop {
            let orphans = self.orphans().into_iter().filter(|&orphan| chosen(self, orphan));
            let (killed, immune): (Vec<_>, Vec<_>) =
                orphans.partition(|&orphan| system::kill_with_group(orphan));
            self.spared.extend(immune);
            if killed.is_empty() {
                return;
            }
            killed.into_iter().for_each(system::await_end);
        }
    }

    fn orphans(&self) -> Vec<u32> {
        let own_group = || system::group_of(std::process::id());
        let mut orphans = own_children();
        orphans.retain(|&pid| {
            !self.is_in_use(pid)
                && !self.spared.contains(&pid)
                && system::group_of(pid).is_none_or(|group| Some(group) != own_group())
        });
        orphans
    }

    /// The leader that an orphan comes from, if that is known.
    fn origin(&self, orphan: u32) -> Option<u32> {
        system::group_of(orphan).filter(|&group| self.is_in_use(group)).or_else(|| {
            let environment = fs::read(format!("/proc/{orphan}/environ")).ok()?;
            let has = |mark: &str| environment.split(|&it| it == 0).any(|it| it == mark.as_bytes());
            self.leaders.iter().find(|(_, mark)| has(mark)).map(|(&leader, _)| leader)
        })
    }
}

fn children(pid: u32, thread: impl std::fmt::Display) -> Vec<u32> {
    let list = fs::read_to_string(format!("/proc/{pid}/task/{thread}/children"));
    list.unwrap_or_default().split(' ').flat_map(str::parse).collect()
}

/// Linux gives an orphan to the first thread.
fn own_children() -> Vec<u32> {
    children(std::process::id(), std::process::id())
}

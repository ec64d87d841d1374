//! A child process, together with the processes that it starts.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use super::command_line::without_secret;
use super::sandbox::SandboxError;
use super::{leftovers, system};
use crate::text::{cause, quote};

#[derive(Debug, thiserror::Error)]
pub(crate) enum ProcessError {
    #[error("{0}")]
    Start(String),
    #[error("a child process can't be ended")]
    End,
    #[error("`--sandbox` can't be enforced: {0}")]
    Sandbox(#[from] SandboxError),
}

/// Dropping a group ends all its processes.
pub(super) struct Group {
    pub leader: Child,
    ending: Option<Termination>,
}

#[derive(Clone, Copy)]
pub(super) struct Termination {
    pub status: ExitStatus,
    pub cpu: Duration,
    /// In bytes.
    pub peak_memory: u64,
}

impl Group {
    pub(super) fn start(command: &mut Command) -> Result<Self, ProcessError> {
        let spawned = leftovers::lock().descendants.spawn(command);
        let leader = spawned.map_err(|error| {
            let program = without_secret(&command.get_program().to_string_lossy());
            ProcessError::Start(if error.kind() == io::ErrorKind::NotFound {
                format!("`{program}` {}", why_not_found(command).unwrap_or("was not found".into()))
            } else {
                format!("{} can't be started: {}", quote(&program), cause(&error))
            })
        })?;
        Ok(Self { leader, ending: None })
    }

    /// The leader, and all that it started.
    pub(super) fn members(&self) -> Vec<u32> {
        leftovers::lock().descendants.family(self.leader.id())
    }

    /// Ends the group as soon as one of its processes has more than `bytes` in memory.
    pub(super) fn limit_memory(&self, bytes: u64) {
        let leader = self.leader.id();
        std::thread::spawn(move || {
            while let list = leftovers::lock()
                && list.descendants.is_in_use(leader)
            {
                let family = list.descendants.family(leader);
                if family.into_iter().filter_map(system::peak_memory).any(|peak| peak > bytes) {
                    #[cfg(unix)]
                    system::kill_group(leader);
                    return;
                }
                drop(list);
                std::thread::sleep(Duration::from_millis(25));
            }
        });
    }

    /// How the leader ended, if it does so within `time`.
    pub(super) fn wait(&mut self, time: Duration) -> Option<Termination> {
        let started = Instant::now();
        while self.ending.is_none() {
            system::pause_for(self.leader.id(), time.saturating_sub(started.elapsed()));
            if let Some((status, cpu, peak_memory)) = system::reap(&mut self.leader).ok()? {
                self.ending =
                    Some(Termination { status, cpu: self.cpu().unwrap_or(cpu), peak_memory });
            }
            if started.elapsed() >= time {
                break;
            }
        }
        self.ending
    }

    /// Ends every process, and tells how the leader ended.
    pub(super) fn end(&mut self) -> Option<Termination> {
        const TIMEOUT: Duration = Duration::from_secs(10);
        if leftovers::lock().descendants.is_in_use(self.leader.id()) {
            #[cfg(unix)]
            system::kill_group(self.leader.id());
            // The leader may have left its process group.
            if self.ending.is_none() {
                _ = self.leader.kill();
            }
            self.wait(TIMEOUT);
            leftovers::lock().descendants.forget(self.leader.id());
        }
        self.ending
    }

    /// The CPU time of all its processes so far, if the system counts that time.
    pub(super) fn cpu(&self) -> Option<Duration> {
        std::cfg_select! {
            windows => leftovers::lock().descendants.cpu(self.leader.id()),
            _ => None,
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.end();
    }
}

/// Why the system reports the program of `command` as missing, although such a file exists.
fn why_not_found(command: &Command) -> Option<String> {
    let program = Path::new(command.get_program());
    let here = command.get_current_dir().unwrap_or(Path::new("")).join(program);
    let is_bare = program.components().count() == 1;
    let folders = std::env::var_os("PATH").filter(|_| is_bare).unwrap_or_default();
    let mut on_path = std::env::split_paths(&folders).map(|folder| folder.join(program));
    let file = match on_path.find(|path| is_bare && path.is_file()) {
        None if is_bare && here.is_file() => {
            return Some(format!(
                "is in this folder, but a bare name is looked for only on the PATH: write `./{}`, \
                 or put its interpreter first",
                program.display()
            ));
        }
        found => found.unwrap_or(here),
    };
    let mut start = Vec::new();
    File::open(file).ok()?.take(256).read_to_end(&mut start).ok()?;
    let start = String::from_utf8_lossy(&start);
    Some(match start.strip_prefix("#!").and_then(|rest| rest.split('\n').next()) {
        Some(line) if line.ends_with('\r') => {
            "has CRLF line ends, which break its `#!` line: save it with LF".to_owned()
        }
        Some(line) => format!("names the interpreter {}, which does not exist", quote(line.trim())),
        None => "exists, but needs a loader that this system lacks".to_owned(),
    })
}

/// "exited with status 1", "was ended by SIGSEGV (…)".
pub(crate) fn describe(status: ExitStatus) -> String {
    match system::crash(status) {
        Some(cause) => format!("was ended by {cause}"),
        None => format!("exited with status {}", status.code().unwrap_or(-1)),
    }
}

//! Ends the children's process groups if scn is killed, when scn itself can end nothing.
//!
//! Linux can send a child a signal when its parent dies, but not the child's own children, such as
//! the engine that `npm start` runs.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

/// The shell's input closes when scn ends in any way. The last line names the groups in use.
const SCRIPT: &str = "while read -r line; do groups=$line; done; kill -9 $groups";

pub(super) struct Watchdog(Child);

impl Watchdog {
    /// The shell leads its own group, so that a signal to scn's group does not end it too.
    pub(super) fn start() -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", SCRIPT]).env_clear().current_dir("/");
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        shell.process_group(0).spawn().map(Self)
    }

    pub(super) fn id(&self) -> u32 {
        self.0.id()
    }

    /// Replaces the list of groups with the groups of these `leaders`.
    pub(super) fn watch<'a>(&mut self, leaders: impl Iterator<Item = &'a u32>) {
        let line: String =
            leaders.map(|leader| format!("-{leader} ")).chain(["\n".into()]).collect();
        _ = self.0.stdin.as_mut().map(|input| input.write_all(line.as_bytes()));
    }
}

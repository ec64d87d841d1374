//! Keeps a child away from the user's files and from the network.

use std::path::{Path, PathBuf};
use std::process::Command;

std::cfg_select! {
    all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")) => {
        mod linux;
        pub(crate) use linux::SandboxError;
        use linux::confine;
    }
    _ => {
        #[derive(Debug, thiserror::Error)]
        #[error("it needs Linux on x86-64 or AArch64")]
        pub(crate) struct SandboxError;

        fn confine(Sandbox { readable, writable, may_set_modes }: &Sandbox<'_>, _: &mut Command) -> Result<(), SandboxError> {
            _ = (readable, writable, may_set_modes);
            Err(SandboxError)
        }
    }
}

pub(crate) struct Sandbox<'a> {
    /// Files and folders that it may read and run, besides those of the system.
    pub readable: &'a [PathBuf],
    pub writable: &'a Path,
    /// A linker has to make its output executable. The kernel can't limit that to one folder.
    pub may_set_modes: bool,
}

impl Sandbox<'_> {
    /// The most processes and threads that a child may have at a time.
    pub(crate) const MOST_TASKS: usize = 256;

    /// After this `command` starts in the sandbox, or fails to start.
    pub(crate) fn confine(&self, command: &mut Command) -> Result<(), SandboxError> {
        confine(self, command)
    }
}

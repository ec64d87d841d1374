//! Keeps a child away from the user's files and from the network.

use std::path::{Path, PathBuf};

std::cfg_select! {
    all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")) => {
        mod linux;
        pub(crate) use linux::SandboxError;
    }
    _ => {
        mod unsupported;
        pub(crate) use unsupported::SandboxError;
    }
}

pub(crate) struct Sandbox<'a> {
    /// Files and folders that the child may read and run, besides those of the system.
    pub readable: &'a [PathBuf],
    pub writable: &'a Path,
    /// A linker has to make its output executable. The kernel can't limit that right to one folder.
    pub may_set_modes: bool,
}

impl Sandbox<'_> {
    /// The most processes and threads that a child may have at a time.
    pub(crate) const MOST_TASKS: usize = 256;
}

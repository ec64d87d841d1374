//! Keeps a list of the processes and folders to remove if a signal ends the run.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use parking_lot::{Mutex, MutexGuard};

use super::descendants::Descendants;
use super::system;

pub(super) struct Leftovers {
    pub descendants: Descendants,
    folders: BTreeSet<PathBuf>,
    last_step: fn(),
}

/// Hold the lock while you make a process or a folder and list it, so that the clean-up can't miss it.
pub(super) fn lock() -> MutexGuard<'static, Leftovers> {
    static LIST: LazyLock<Mutex<Leftovers>> = LazyLock::new(|| {
        system::on_interrupt(remove_all);
        Mutex::new(Leftovers {
            descendants: Descendants::adopt(),
            folders: BTreeSet::new(),
            last_step: || {},
        })
    });
    LIST.lock()
}

/// The lock is never released, so nothing new starts and no killed child gets a verdict.
fn remove_all() -> MutexGuard<'static, Leftovers> {
    let mut list = lock();
    list.descendants.end_all();
    list.folders.iter().for_each(|folder| _ = std::fs::remove_dir_all(folder));
    (list.last_step)();
    list
}

/// If a signal ends the run, `step` is called after the processes have ended.
pub(crate) fn at_interrupt(step: fn()) {
    lock().last_step = step;
}

/// A temporary folder that is removed even if a signal ends the run.
pub(crate) struct TempFolder(PathBuf);

impl TempFolder {
    pub(crate) fn new() -> io::Result<Self> {
        let mut list = lock();
        let path = tempfile::Builder::new().prefix("scn-").tempdir()?.keep();
        list.folders.insert(path.clone());
        Ok(Self(path))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for TempFolder {
    fn drop(&mut self) {
        _ = std::fs::remove_dir_all(&self.0);
        lock().folders.remove(&self.0);
    }
}

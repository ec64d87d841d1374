//! Tells whether a file has changed, without reading it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use parking_lot::Mutex;

/// The files that `--update` has written, which must not start another run.
static OWN_WRITES: Mutex<Stamps> = Mutex::new(BTreeMap::new());

/// None for a file that is not there.
pub(super) type Stamps = BTreeMap<PathBuf, Option<Stamp>>;

#[derive(PartialEq, Eq)]
pub(super) struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// The inode and when it changed, for a file that is replaced by one of the same age.
    #[cfg(unix)]
    inode: (u64, i64, i64),
}

pub(super) fn stamp(path: PathBuf) -> (PathBuf, Option<Stamp>) {
    #[cfg(unix)]
    use std::os::unix::fs::MetadataExt;
    let stamp = path.metadata().ok().map(|metadata| Stamp {
        length: metadata.len(),
        modified: metadata.modified().ok(),
        #[cfg(unix)]
        inode: (metadata.ino(), metadata.ctime(), metadata.ctime_nsec()),
    });
    (path, stamp)
}

/// Records that `--update` wrote this file, so that the write starts no run under `--watch`.
pub(super) fn note_own_write(path: &Path) {
    OWN_WRITES.lock().extend([stamp(path.to_owned())]);
}

pub(super) fn take_own_writes() -> Stamps {
    std::mem::take(&mut OWN_WRITES.lock())
}

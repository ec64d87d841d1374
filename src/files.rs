//! Writes a file whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// The new content of a file, ready to take the old one's place. Dropping it leaves no trace.
pub(crate) struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    /// Writes beside `path`, whose folder is made if need be. A link is followed, not replaced.
    pub(crate) fn write(
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Self> {
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        fs::create_dir_all(folder)?;
        // Opened like any new file, so that it gets the usual permissions.
        let create = |path: &Path| fs::File::create_new(path);
        let file = tempfile::Builder::new().prefix(".scn-").make_in(folder, create)?;
        if let Ok(old) = target.metadata() {
            // So that root does not take a user's file away. For anyone else the owner is right.
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                _ = fchown(file.as_file(), Some(old.uid()), Some(old.gid()));
            }
            file.as_file().set_permissions(old.permissions())?;
        }
        let mut out = BufWriter::new(file.as_file());
        write(&mut out)?;
        out.into_inner()?.sync_all()?;
        Ok(Self { file, target })
    }

    pub(crate) fn commit(self) -> io::Result<()> {
        self.file.persist(&self.target).map(drop).map_err(|error| error.error)
    }
}

pub(crate) fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // A pipe or a device is to be added to and not replaced. So is the log behind /dev/stdout.
    let is_stream =
        ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|it| path.starts_with(it));
    if is_stream || path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
    {
        let mut out = BufWriter::new(fs::File::options().append(true).open(path)?);
        return write(&mut out).and_then(|()| out.flush());
    }
    Draft::write(path, write)?.commit()
}

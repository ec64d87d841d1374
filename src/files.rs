//! Writes a file whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use crate::paths::canonical;

/// The new content of a file, ready to take the old one's place. Dropping it leaves no trace.
pub(crate) struct Draft {
    file: fs::File,
    /// None while the file has no name.
    path: Option<TempPath>,
    target: PathBuf,
}

impl Draft {
    /// Writes beside `path`, whose folder is made if need be. A link is followed, not replaced.
    pub(crate) fn write(
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Self> {
        let target = real(path);
        let folder = target.parent().unwrap_or(&target);
        fs::create_dir_all(folder)?;
        let (file, path) = match unnamed::create(folder) {
            Ok(file) => (file, None),
            Err(_) => {
                // Opened like any new file, so that it gets the usual permissions.
                let (file, path) = hidden(folder, |path| fs::File::create_new(path))?.into_parts();
                (file, Some(path))
            }
        };
        if let Ok(old) = target.metadata() {
            // So that root does not take a user's file away. For anyone else the owner is right.
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                _ = fchown(&file, Some(old.uid()), Some(old.gid()));
            }
            file.set_permissions(old.permissions())?;
        }
        let mut out = BufWriter::new(&file);
        write(&mut out)?;
        out.into_inner()?.sync_all()?;
        Ok(Self { file, path, target })
    }

    pub(crate) fn commit(self) -> io::Result<()> {
        let Self { file, path, target } = self;
        let path = match path {
            Some(path) => path,
            None => {
                let folder = target.parent().unwrap_or(&target);
                hidden(folder, |path| unnamed::link(&file, path))?.into_temp_path()
            }
        };
        drop(file);
        path.persist(&target).map_err(|error| error.error)
    }
}

fn hidden<F>(
    folder: &Path,
    make: impl FnMut(&Path) -> io::Result<F>,
) -> io::Result<NamedTempFile<F>> {
    tempfile::Builder::new().prefix(".scn-").make_in(folder, make)
}

/// A file that has no name until it is whole, so that not even SIGKILL leaves a part of it.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::Path;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    const OPEN_FILES: &str = "/proc/self/fd";

    pub(super) fn create(folder: &Path) -> io::Result<File> {
        Path::new(OPEN_FILES).metadata()?;
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        Ok(open(folder, flags, Mode::from(0o666))?.into())
    }

    pub(super) fn link(file: &File, path: &Path) -> io::Result<()> {
        let open = format!("{OPEN_FILES}/{}", file.as_raw_fd());
        Ok(linkat(CWD, open, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::fs::File;
    use std::io::{self, ErrorKind::Unsupported};
    use std::path::Path;

    pub(super) fn create(_folder: &Path) -> io::Result<File> {
        Err(Unsupported.into())
    }

    pub(super) fn link(_file: &File, _path: &Path) -> io::Result<()> {
        Err(Unsupported.into())
    }
}

/// Where a file that is written at `path` would be. All links are resolved, also one that leads to
/// nothing yet, and the folders on the way need not exist.
pub(crate) fn real(path: &Path) -> PathBuf {
    /// Where Linux too takes it for a loop.
    const MOST_LINKS: u32 = 40;
    resolve(std::path::absolute(path).as_deref().unwrap_or(path), &mut { MOST_LINKS })
}

fn resolve(path: &Path, links_left: &mut u32) -> PathBuf {
    if let Ok(real) = canonical(path) {
        return real;
    }
    let Some(folder) = path.parent() else { return path.to_owned() };
    let folder = resolve(folder, links_left);
    let Some(name) = path.file_name() else { return folder.parent().unwrap_or(&folder).to_owned() };
    let path = folder.join(name);
    match path.read_link() {
        Ok(target) if *links_left > 0 => {
            *links_left -= 1;
            resolve(&folder.join(target), links_left)
        }
        _ => canonical(&path).unwrap_or(path),
    }
}

/// A pipe or a device is to be added to and not replaced. So is the log behind /dev/stdout.
pub(crate) fn is_stream(path: &Path) -> bool {
    // Windows puts `NUL`, `CON` and named pipes under `\\.\`.
    let is_device = |path: PathBuf| path.as_os_str().as_encoded_bytes().starts_with(br"\\.\");
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|it| path.starts_with(it))
        || std::path::absolute(path).is_ok_and(is_device)
        || path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

pub(crate) fn append(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::new(fs::File::options().append(true).create(true).open(path)?);
    write(&mut out).and_then(|()| out.flush())
}

pub(crate) fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if is_stream(path) { append(path, write) } else { Draft::write(path, write)?.commit() }
}

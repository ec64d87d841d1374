//! Writes a file whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::paths::canonical;

/// The new content of a file, which takes the old one's place when it is committed. Its folder is
/// made if need be. A link is followed, not replaced.
pub(crate) fn draft(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<AtomicWriteFile> {
    let target = real(path);
    if target.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    fs::create_dir_all(target.parent().unwrap_or(&target))?;
    let mut out = BufWriter::new(open(&target)?);
    write(&mut out)?;
    Ok(out.into_inner()?)
}

#[cfg(not(unix))]
fn open(target: &Path) -> io::Result<AtomicWriteFile> {
    AtomicWriteFile::open(target)
}

/// Root must not take a user's file away. But a container may refuse that owner, which is no reason
/// to lose the write.
#[cfg(unix)]
fn open(target: &Path) -> io::Result<AtomicWriteFile> {
    use atomic_write_file::unix::OpenOptionsExt;
    use std::os::unix::fs::{MetadataExt, fchown};
    let file = AtomicWriteFile::options().preserve_owner(false).open(target)?;
    _ = target.metadata().map(|old| fchown(file.as_file(), Some(old.uid()), Some(old.gid())));
    Ok(file)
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
    if is_stream(path) { append(path, write) } else { draft(path, write)?.commit() }
}

/// Removes the file at `path`, or empties it if its folder allows no more. A stream is left alone.
pub(crate) fn discard(path: &Path) {
    if !is_stream(path) && path.is_file() {
        _ = fs::remove_file(real(path)).or_else(|_| fs::write(path, ""));
    }
}

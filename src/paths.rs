//! The one form of a path in which it is compared with others.

use std::io;
use std::path::{Component, Path, PathBuf, Prefix};

/// `path`, absolute and with its links resolved.
///
/// On Windows the standard library puts `\\?\` in front. Such a path equals none that a user types,
/// and `cmd` can't run in it. The library adds it again where a long path needs it, so it is taken
/// off those too: with it, a file would not lie in the folder that its id is relative to.
pub(crate) fn canonical(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    let path = path.as_ref().canonicalize()?;
    let mut parts = path.components();
    let Some(Component::Prefix(prefix)) = parts.next() else { return Ok(path) };
    let start = match prefix.kind() {
        Prefix::VerbatimDisk(letter) => format!(r"{}:\", char::from(letter)),
        Prefix::VerbatimUNC(host, share) => format!(r"\\{}\{}\", host.display(), share.display()),
        _ => return Ok(path),
    };
    Ok(Path::new(&start).join(parts.as_path()))
}

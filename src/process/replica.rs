//! A copy of a user's project, in which its files may be changed and its engine built.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use super::TempFolder;
use crate::paths::canonical;

const LARGEST_GIB: u64 = 2;
/// This text is a syntax error in every language.
const SPOILT: &[u8] = b") spoilt by scn, to see whether the engine needs this file \0 (\n";

pub(crate) struct Replica {
    folder: TempFolder,
    /// The folder that was copied.
    pub original: PathBuf,
    bytes: u64,
    /// The time of the latest change.
    clock: SystemTime,
}

/// Whether `path` holds installed packages, which are linked rather than copied.
pub(crate) fn holds_packages(path: &Path) -> bool {
    path.ends_with("node_modules")
        || ["pyvenv.cfg", "conda-meta"].iter().any(|it| path.join(it).exists())
}

impl Replica {
    pub(crate) fn empty(original: &Path) -> io::Result<Self> {
        let (folder, original) = (TempFolder::new()?, original.to_owned());
        Ok(Self { folder, original, bytes: 0, clock: SystemTime::now() })
    }

    /// Where the copy of `path` is. A path outside the original maps to the copy's top folder.
    pub(crate) fn place(&self, path: &Path) -> PathBuf {
        let name = self.original.file_name().unwrap_or("project".as_ref());
        self.folder.path().join(name).join(path.strip_prefix(&self.original).unwrap_or("".as_ref()))
    }

    /// Copies a file or a folder of the original, except for caches and git's own files.
    pub(crate) fn copy(&mut self, path: &Path) -> io::Result<()> {
        let (about, to) =
            (path.symlink_metadata()?, self.place(path).components().collect::<PathBuf>());
        fs::create_dir_all(to.parent().expect("it is in a folder"))?;
        // A package of the project's own is a relative link in `node_modules`, and must lead to the copy.
        let is_scope = |it: &Path| {
            it.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"@"))
        };
        let lists_packages = |it: &Path| it.ends_with("node_modules") || is_scope(it);
        let is_package = holds_packages(path) || path.parent().is_some_and(lists_packages);
        // CMake's cache has absolute paths, with which a build would write to the original.
        let is_cache = path.ends_with("__pycache__")
            || ["CACHEDIR.TAG", "CMakeCache.txt"].iter().any(|it| path.join(it).exists());
        if path.ends_with(".git") || path == self.folder.path() || to.is_symlink() {
        } else if about.is_symlink() {
            link(&self.target_in_copy(path)?, &to, path.is_dir())?;
        } else if about.is_file() {
            self.bytes += about.len();
            if self.bytes > LARGEST_GIB << 30 {
                return Err(io::Error::other(format!("it has more than {LARGEST_GIB} GiB")));
            }
            fs::copy(path, to)?;
        } else if about.is_dir() && is_package && !lists_packages(path) && path != self.original {
            link(path, &to, true)?;
        } else if about.is_dir() && (!is_cache || path == self.original) {
            fs::create_dir_all(to)?;
            fs::read_dir(path)?.try_for_each(|entry| self.copy(&entry?.path()))?;
        }
        Ok(())
    }

    /// Where the link at `path` leads, but to the copy if it names a file of the original.
    fn target_in_copy(&self, path: &Path) -> io::Result<PathBuf> {
        let target = fs::read_link(path)?;
        Ok(if target.starts_with(&self.original) { self.place(&target) } else { target })
    }

    /// Makes the copy of the link `path`, which git has written, lead to the copy too.
    pub(super) fn relink(&self, path: &Path) -> io::Result<()> {
        let place = self.place(path);
        let (target, is_folder) = (self.target_in_copy(&place)?, place.is_dir());
        fs::remove_file(&place)?;
        link(&target, &place, is_folder)
    }

    /// Whether `path` is a real file in the copy, and not reached through a link to the original.
    pub(crate) fn has(&self, path: &Path) -> bool {
        let top = canonical(self.folder.path());
        canonical(self.place(path))
            .is_ok_and(|it| it.is_file() && top.is_ok_and(|top| it.starts_with(top)))
    }

    /// Writes `content`, or else nonsense, into the copies of `files`. Does `work`, and restores them.
    pub(crate) fn with_changed<T>(
        &mut self,
        files: &[PathBuf],
        content: Option<&[u8]>,
        work: impl FnOnce(&Self) -> T,
    ) -> io::Result<T> {
        let places = files.iter().filter(|it| self.has(it)).map(|it| self.place(it));
        let before: Vec<_> =
            places.map(|it| Ok((fs::read(&it)?, it))).collect::<io::Result<_>>()?;
        before.iter().try_for_each(|(_, place)| self.write(place, content.unwrap_or(SPOILT)))?;
        let result = work(self);
        before.iter().try_for_each(|(bytes, place)| self.write(place, bytes))?;
        Ok(result)
    }

    fn write(&mut self, place: &Path, bytes: &[u8]) -> io::Result<()> {
        // The file may be read-only.
        let permissions = place.metadata()?.permissions();
        fs::remove_file(place)?;
        fs::write(place, bytes)?;
        // Python treats a file as unchanged if its size and its time in whole seconds are the same.
        self.clock = self.clock.max(SystemTime::now()) + Duration::from_secs(1);
        fs::File::options().write(true).open(place)?.set_modified(self.clock)?;
        fs::set_permissions(place, permissions)
    }
}

fn link(target: &Path, place: &Path, _is_folder: bool) -> io::Result<()> {
    std::cfg_select! {
        windows => match _is_folder {
            true => std::os::windows::fs::symlink_dir(target, place),
            false => std::os::windows::fs::symlink_file(target, place),
        },
        _ => std::os::unix::fs::symlink(target, place),
    }
}

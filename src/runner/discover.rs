//! Finds the scenario files under some paths, each of them once.

use std::collections::{BTreeMap, HashSet};
use std::path::{Component, Path, PathBuf};

use ignore::{DirEntry, Walk, WalkBuilder};
use parking_lot::Mutex;

use crate::paths::canonical;
use crate::text::cause;

const STDIN_NAME: &str = "<stdin>";

#[derive(Debug)]
pub(crate) struct Found {
    /// The path as ids give it.
    pub name: String,
    pub(super) origin: Origin,
}

#[derive(Debug)]
pub(super) enum Origin {
    Stdin,
    /// A file. If the file exists, the links in this path are resolved.
    Path(PathBuf),
    /// A directory entry that could not be read, and the reason.
    Unreadable(String),
}

impl Found {
    pub(crate) fn path(&self) -> Option<PathBuf> {
        if let Origin::Path(path) = &self.origin { Some(path.clone()) } else { None }
    }
}

/// Sorted by name. Names are relative to `root`, which has no links in it.
pub(crate) fn discover(paths: &[PathBuf], root: &Path) -> Vec<Found> {
    let mut files = Files { root, by_real_path: BTreeMap::new() };
    for path in paths {
        if path.as_os_str() == "-" {
            let stdin = Found { name: STDIN_NAME.to_owned(), origin: Origin::Stdin };
            files.by_real_path.insert(path.clone(), stdin);
        } else if path.is_dir() {
            files.walk(path);
        } else {
            files.add(path, Origin::Path);
        }
    }
    let mut found: Vec<_> = files.by_real_path.into_values().collect();
    found.sort_by(|a, b| a.name.cmp(&b.name));
    found
}

struct Files<'a> {
    root: &'a Path,
    by_real_path: BTreeMap<PathBuf, Found>,
}

impl Files<'_> {
    fn add(&mut self, path: &Path, origin: impl FnOnce(PathBuf) -> Origin) {
        let real = canonical(path).unwrap_or_else(|_| absolute(path));
        let found = Found { name: name_of(path, &real, self.root), origin: origin(real.clone()) };
        if self.by_real_path.get(&real).is_none_or(|known| found.name < known.name) {
            self.by_real_path.insert(real, found);
        }
    }

    fn walk(&mut self, directory: &Path) {
        for entry in walk(directory) {
            match entry {
                Ok(entry) if !is_scenario_file(entry.path()) => {}
                Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_file()) => {
                    self.add(entry.path(), Origin::Path)
                }
                Ok(entry) if entry.path().is_dir() => {}
                // Reading a pipe could wait for ever.
                Ok(entry) => self
                    .add(entry.path(), |_| Origin::Unreadable("it is not a plain file".to_owned())),
                Err(error) => self.walk_error(&error),
            }
        }
    }

    /// Reports only errors that may keep a scenario from being found. It ignores a loop of links, a
    /// hidden entry, and a broken link without the `.scn` extension.
    fn walk_error(&mut self, error: &ignore::Error) {
        let (Some(path), Some(why)) = (path_in(error), error.io_error()) else { return };
        if !is_hidden(path) && (is_scenario_file(path) || !path.is_symlink() || path.exists()) {
            let why = path.read_dir().err().map_or_else(|| cause(why), |error| cause(&error));
            self.add(path, |_| Origin::Unreadable(why));
        }
    }
}

/// Walks the entries under `directory` that are neither hidden nor ignored.
pub(super) fn walk(directory: &Path) -> Walk {
    // Only the project's own ignore files count, so that every machine finds the same suite.
    let in_repository = absolute(directory).ancestors().any(|folder| folder.join(".git").exists());
    let entered = Mutex::new(HashSet::new());
    let first_visit = move |entry: &DirEntry| {
        !entry.file_type().is_some_and(|kind| kind.is_dir())
            || entered.lock().insert(canonical(entry.path()).ok())
    };
    WalkBuilder::new(directory)
        .follow_links(true)
        .ignore(false)
        .git_global(false)
        .git_exclude(false)
        .require_git(in_repository)
        .parents(in_repository)
        .sort_by_file_name(Ord::cmp)
        .filter_entry(first_visit)
        .build()
}

pub(super) fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

pub(super) fn path_in(error: &ignore::Error) -> Option<&Path> {
    match error {
        ignore::Error::WithPath { path, .. } => Some(path),
        ignore::Error::WithDepth { err, .. } => path_in(err),
        _ => None,
    }
}

pub(crate) fn is_scenario_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("scn"))
}

/// A file has one name however it was reached, unless a link leads out of the project.
fn name_of(path: &Path, real: &Path, root: &Path) -> String {
    if real.starts_with(root) {
        return relative(real, root);
    }
    let as_given = absolute(path);
    relative(if as_given.starts_with(root) { &as_given } else { real }, root)
}

/// `path` relative to `base`, with `/` on every system. A path on another drive stays absolute.
pub(crate) fn relative(path: &Path, base: &Path) -> String {
    let shared = path.components().zip(base.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 && path.is_absolute() {
        return path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    }
    let up = base.components().skip(shared).map(|_| "..".into());
    let down = path.components().skip(shared).map(|part| part.as_os_str().to_string_lossy());
    up.chain(down).collect::<Vec<_>>().join("/")
}

/// `path` as it would be typed in the current directory.
pub(crate) fn shown(path: &Path) -> String {
    // On Windows the current directory may be known by a link, or by a drive that stands for one.
    let path = absolute(path);
    let real = canonical(".").ok().filter(|real| path.starts_with(real));
    let name = relative(&path, &real.unwrap_or_else(|| absolute(Path::new("."))));
    if name.is_empty() { ".".to_owned() } else { name }
}

/// `path` made absolute, without `.` and `..`. The path need not exist.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        match part {
            Component::ParentDir => _ = plain.pop(),
            _ => plain.push(part),
        }
    }
    plain
}

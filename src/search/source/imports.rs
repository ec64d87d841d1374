//! Which files of a project import which, as far as their names tell.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::Language;

pub(crate) struct Imports<'a> {
    top: &'a Path,
    /// Each source, with the words of its imports.
    sources: Vec<(&'a PathBuf, HashSet<OsString>)>,
}

/// A name that some files import, and that a file or a folder of the project has.
pub(crate) struct Module {
    pub files: Vec<PathBuf>,
    pub importers: Vec<PathBuf>,
}

impl<'a> Imports<'a> {
    /// An indented import may never run. It counts only in the `entries`, which start the engine.
    pub(crate) fn read(top: &'a Path, sources: &'a [PathBuf], entries: &[PathBuf]) -> Self {
        let imported = |file: &'a PathBuf| {
            let code = std::fs::read_to_string(file).unwrap_or_default();
            let lines = code.lines().map(|it| if entries.contains(file) { it.trim() } else { it });
            let lines = lines.filter(|line| line.starts_with(char::is_alphabetic));
            let imports = lines.filter(|&it| words(it).any(|it| it == "import" || it == "require"));
            (file, imports.flat_map(words).map(OsString::from).collect())
        };
        Self { top, sources: sources.iter().map(imported).collect() }
    }

    /// The modules that have the name of `file`, or of one of its folders.
    pub(crate) fn modules_with(&self, file: &Path) -> Vec<Module> {
        let module = |name: &OsStr| {
            let files = self.sources.iter().map(|it| it.0);
            let files: Vec<_> =
                files.filter(|it| self.names(it).iter().any(|it| it == name)).collect();
            let can_import =
                |file: &Path| files.iter().any(|it| Language::of(it) == Language::of(file));
            let importers =
                self.sources.iter().filter(|it| it.1.contains(name) && can_import(it.0));
            let importers: Vec<_> = importers.map(|it| it.0.clone()).collect();
            (!importers.is_empty())
                .then(|| Module { files: files.into_iter().cloned().collect(), importers })
        };
        self.names(file).iter().filter_map(module).collect()
    }

    fn names(&self, file: &Path) -> PathBuf {
        file.strip_prefix(self.top).unwrap_or(file).with_extension("")
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c))
}

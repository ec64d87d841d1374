//! Warns of files under the paths of a run that the run does not read, though a user may expect it to.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use ignore::{DirEntry, WalkBuilder};

use super::discover::{is_hidden, is_scenario_file, path_in, shown, walk};
use crate::check::File;
use crate::paths::canonical;
use crate::settings::{SETTINGS_FILE, Settings, nearest_settings};
use crate::syntax::tree::Kind;
use crate::text::count;

/// A warning for each overlooked file or path.
pub(super) fn overlooked(
    files: &[File],
    paths: &[PathBuf],
    root: &Path,
    settings: &Settings,
) -> BTreeSet<String> {
    let here = canonical(".").unwrap_or_default();
    // A user who gives `--config` ignores the usual settings file on purpose.
    let known = [settings.file.clone(), nearest_settings(&here)];
    let known = known.into_iter().flatten().chain([root.join(SETTINGS_FILE)]);
    let mut search = Search {
        known_settings: known.filter_map(|path| canonical(path).ok()).collect(),
        read: files.iter().filter_map(|file| file.path.as_deref()).collect(),
        empty: files
            .iter()
            .filter(|file| file.is_valid() && file.scenarios.is_empty())
            .filter_map(|file| file.path.as_deref())
            .collect(),
        warnings: BTreeSet::new(),
    };
    // A file that another one uses needs no scenario of its own.
    if !search.empty.is_empty() {
        for input in files.iter().flat_map(|file| &file.inputs) {
            _ = canonical(input).map(|real| search.empty.remove(&*real));
        }
    }
    // A part of the suite need not use all of its own files.
    if settings.paths.is_empty() || settings.paths == paths {
        search.warnings.extend(unused_watches(files, paths));
    }
    for path in paths {
        // What can't be found is an error already.
        let Ok(real) = canonical(path) else { continue };
        nearest_settings(&real).inspect(|settings| search.settings(settings));
        let has_scenarios =
            if real.is_dir() { search.folder(path) } else { search.has_scenarios(&real) };
        // With only one path, the error "no scenario ran" is enough.
        if !has_scenarios && paths.len() > 1 {
            search.warnings.insert(format!("the path {} holds no scenario", shown(path)));
        }
    }
    search.warnings
}

fn unused_watches(files: &[File], paths: &[PathBuf]) -> Vec<String> {
    let (mut idle, others): (Vec<_>, Vec<_>) =
        files.iter().partition(|file| file.is_valid() && file.scenarios.is_empty());
    idle.retain(|file| has_watches(file));
    if !idle.is_empty() {
        // A file that is named by itself may be used from anywhere.
        let used = others.iter().flat_map(|file| &file.inputs).chain(paths);
        let used: HashSet<_> = used.flat_map(canonical).collect();
        idle.retain(|file| file.path.as_ref().is_some_and(|path| !used.contains(path)));
    }
    let why = "since it has no scenario, and no file with scenarios uses it";
    idle.iter().map(|file| format!("the watches of {} check nothing, {why}", file.name)).collect()
}

fn has_watches(file: &File) -> bool {
    let mut own = file.header.statements.iter().filter(|it| file.source.is_own(it.span));
    own.any(|it| matches!(it.kind, Kind::Always(_) | Kind::Never(_)))
}

struct Search<'a> {
    known_settings: Vec<PathBuf>,
    /// The files of the suite.
    read: HashSet<&'a Path>,
    /// The files that hold no scenario, and that no other file uses.
    empty: HashSet<&'a Path>,
    warnings: BTreeSet<String>,
}

impl Search<'_> {
    fn has_scenarios(&self, file: &Path) -> bool {
        !canonical(file).is_ok_and(|real| self.empty.contains(&*real))
    }

    fn settings(&mut self, path: &Path) {
        if !canonical(path).is_ok_and(|real| self.known_settings.contains(&real)) {
            let name = shown(path);
            self.warnings.insert(format!(
                "{name} was not read: to use it, run scn in its folder, or add `--config {name}`"
            ));
        }
    }

    /// Returns whether the folder holds a scenario.
    fn folder(&mut self, folder: &Path) -> bool {
        let mut seen = HashSet::new();
        for entry in walk(folder) {
            match entry {
                Ok(entry) => _ = seen.insert(entry.into_path()),
                Err(error) => path_in(&error).into_iter().for_each(|path| self.link(path)),
            }
        }
        for entries in seen.iter().filter_map(|path| path.read_dir().ok()) {
            for path in entries.flatten().map(|entry| entry.path()) {
                if path.ends_with(SETTINGS_FILE) {
                    self.settings(&path);
                } else if !seen.contains(&path) && !is_hidden(&path) {
                    self.ignored(&path);
                }
            }
        }
        seen.iter().any(|path| is_scenario_file(path) && !path.is_dir() && self.has_scenarios(path))
    }

    /// A dangling link that is named like a scenario file is an error already.
    fn link(&mut self, path: &Path) {
        if let Ok(target) = path.read_link()
            && !path.exists()
            && !is_hidden(path)
            && !is_scenario_file(path)
        {
            let (name, target) = (shown(path), target.display());
            self.warnings.insert(format!("the link {name} leads to {target}, which is not there"));
        }
    }

    /// `path` is a file or a folder that the search for scenarios did not enter.
    fn ignored(&mut self, path: &Path) {
        // Build tools put this file into their folders, which are large and hold only copies.
        let is_no_cache = |path: &Path| !path.join("CACHEDIR.TAG").exists();
        if !is_no_cache(path) {
            return;
        }
        let walk = WalkBuilder::new(path)
            .standard_filters(false)
            .hidden(true)
            .sort_by_file_name(Ord::cmp)
            .filter_entry(move |entry| {
                !entry.file_type().is_some_and(|kind| kind.is_dir()) || is_no_cache(entry.path())
            })
            .build();
        let is_unread = |path: &PathBuf| {
            is_scenario_file(path)
                && path.is_file()
                && canonical(path).is_ok_and(|real| !self.read.contains(&*real))
        };
        let mut unread = walk.flatten().map(DirEntry::into_path).filter(is_unread);
        let Some(first) = unread.next().map(|path| shown(&path)) else { return };
        let files = match unread.count() {
            0 => first,
            more => format!("{first} and {}", count(more, "more file")),
        };
        self.warnings.insert(format!(
            "a .gitignore keeps {files} out of the run: name the paths that you mean"
        ));
    }
}

//! The solutions that are judged together, and a name of its own for each one's results.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use crate::judge::cases::names::{Names, file_stem};
use crate::judge::program::Toolchains;

pub(crate) struct Solution {
    pub path: PathBuf,
    /// Safe as the name of a file, and unlike any other in the class even without letter case.
    pub stem: String,
    /// Why it can't be judged, if it was found in a folder and is no source of a known language.
    pub unusable: Option<Unusable>,
}

pub(crate) struct Class {
    pub solutions: Vec<Solution>,
    /// The notes and data that lie right in a folder.
    pub left_out: Vec<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Unusable {
    #[error("its language is unknown; `[language.NAME]` in scn.toml adds one")]
    UnknownLanguage,
    #[error("no source file was found there")]
    NoSource,
}

/// The extensions of other languages. Such a file is a solution wherever it lies.
const OTHER_LANGUAGES: &str = "kt kts swift go rb cs ts scala php pl lua d dart fs hs ml pas vb \
    r jl nim zig ex exs erl clj lisp scm rkt groovy f90 m mm asm adb cob ipynb";
/// What may lie beside the students' work: notes, test cases and reports.
const NOTES: &str = "txt md csv xlsx json html toml scn in out ans log h hpp class o exe";
const TOOL_FOLDERS: [&str; 2] = ["__pycache__", "__MACOSX"];

fn has_extension_in(path: &Path, list: &str) -> bool {
    let extension = path.extension().unwrap_or_default();
    list.split_whitespace().any(|known| extension.eq_ignore_ascii_case(known))
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ClassError {
    #[error(transparent)]
    Unreadable(#[from] ignore::Error),
    #[error("{}: this folder holds no source file", .0.display())]
    NoSource(PathBuf),
}

/// Each of `paths` that is no folder, and the students' work under those that are. `out` is the
/// folder for counterexamples.
pub(crate) fn gather(
    paths: &[PathBuf],
    toolchains: &Toolchains,
    out: &Path,
) -> Result<Class, ClassError> {
    let (mut found, mut left_out) = (Vec::new(), Vec::new());
    for path in paths {
        match path.is_dir() {
            true => found.extend(work_under(path, toolchains, out, &mut left_out)?),
            false => found.push((path.clone(), None)),
        }
    }
    let mut seen = HashSet::new();
    found.retain(|(path, _)| seen.insert(absolute(path)));

    let here = std::env::current_dir().unwrap_or_default();
    let mut names = Names::default();
    let solution = |(path, unusable): (PathBuf, _)| {
        // The folders are part of the name, so that separate runs on two `Main.java` keep both.
        let name = path.strip_prefix(&here).unwrap_or(&path).with_extension("");
        Solution { stem: names.claim(&file_stem(&name.to_string_lossy())), path, unusable }
    };
    Ok(Class { solutions: found.into_iter().map(solution).collect(), left_out })
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// Every source, and whatever lies right in `folder` and holds none, since that may be all that a
/// student handed in. No ignore file is obeyed: a `.gitignore` must not hide a solution.
fn work_under(
    folder: &Path,
    toolchains: &Toolchains,
    out: &Path,
    left_out: &mut Vec<PathBuf>,
) -> Result<Vec<(PathBuf, Option<Unusable>)>, ClassError> {
    let mut walk = WalkBuilder::new(folder);
    walk.standard_filters(false).hidden(true);
    walk.filter_entry(|entry| !TOOL_FOLDERS.iter().any(|&name| entry.file_name() == name));
    let (mut work, mut entries) = (Vec::new(), Vec::new());
    for entry in walk.build() {
        let entry = entry?;
        let path = entry.path().strip_prefix(".").unwrap_or(entry.path()).to_path_buf();
        entries.extend((entry.depth() == 1).then(|| path.clone()));
        // Reading a pipe could wait for ever.
        if path.is_file() && toolchains.know(&path) {
            work.push((path, None));
        } else if path.is_file() && has_extension_in(&path, OTHER_LANGUAGES) {
            work.push((path, Some(Unusable::UnknownLanguage)));
        }
    }
    if work.is_empty() {
        return Err(ClassError::NoSource(folder.to_owned()));
    }
    entries.retain(|entry| !work.iter().any(|(source, _)| source.starts_with(entry)));
    entries.sort();
    for entry in entries.into_iter().filter(|entry| !absolute(out).starts_with(absolute(entry))) {
        match entry.is_dir() || !(entry.extension().is_none() || has_extension_in(&entry, NOTES)) {
            true => work.push((entry, Some(Unusable::NoSource))),
            false => left_out.push(entry),
        }
    }
    work.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(work)
}

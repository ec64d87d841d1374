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
}

pub(crate) struct Class {
    pub solutions: Vec<Solution>,
    /// What lies right in a folder and gave no solution. It may be all that a student handed in.
    pub left_out: Vec<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ClassError {
    #[error(transparent)]
    Unreadable(#[from] ignore::Error),
    #[error("{}: this folder holds no source file", .0.display())]
    NoSource(PathBuf),
}

/// Each of `paths` that is no folder, and the sources under those that are.
pub(crate) fn gather(paths: &[PathBuf], toolchains: &Toolchains) -> Result<Class, ClassError> {
    let (mut found, mut left_out) = (Vec::new(), Vec::new());
    for path in paths {
        match path.is_dir() {
            true => found.extend(sources_under(path, toolchains, &mut left_out)?),
            false => found.push(path.clone()),
        }
    }
    let mut seen = HashSet::new();
    found.retain(|path| seen.insert(std::path::absolute(path).unwrap_or_else(|_| path.clone())));

    let here = std::env::current_dir().unwrap_or_default();
    let mut names = Names::default();
    let solution = |path: PathBuf| {
        // The folders are part of the name, so that separate runs on two `Main.java` keep both.
        let name = path.strip_prefix(&here).unwrap_or(&path).with_extension("");
        Solution { stem: names.claim(&file_stem(&name.to_string_lossy())), path }
    };
    Ok(Class { solutions: found.into_iter().map(solution).collect(), left_out })
}

/// No ignore file is obeyed: a student's `.gitignore` must not hide their solution.
fn sources_under(
    folder: &Path,
    toolchains: &Toolchains,
    left_out: &mut Vec<PathBuf>,
) -> Result<Vec<PathBuf>, ClassError> {
    let mut walk = WalkBuilder::new(folder);
    walk.standard_filters(false).hidden(true).sort_by_file_name(Ord::cmp);
    let (mut sources, mut entries) = (Vec::new(), Vec::new());
    for entry in walk.build() {
        let entry = entry?;
        let path = entry.path().strip_prefix(".").unwrap_or(entry.path()).to_path_buf();
        entries.extend((entry.depth() == 1).then(|| path.clone()));
        // Reading a pipe could wait for ever.
        if path.is_file() && toolchains.know(&path) {
            sources.push(path);
        }
    }
    if sources.is_empty() {
        return Err(ClassError::NoSource(folder.to_owned()));
    }
    entries.retain(|entry| !sources.iter().any(|source| source.starts_with(entry)));
    left_out.append(&mut entries);
    Ok(sources)
}

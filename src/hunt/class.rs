//! The solutions that are judged together, and a name of its own for each one's results.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use crate::external::cases::names::{Names, file_stem};
use crate::external::program::Language;

pub(crate) struct Solution {
    pub path: PathBuf,
    /// Safe as the name of a file, and unlike any other in the class even without letter case.
    pub stem: String,
}

/// Each of `paths` that is no folder, and the sources under those that are.
pub(crate) fn gather(paths: &[PathBuf]) -> Result<Vec<Solution>, String> {
    let mut found = Vec::new();
    for path in paths {
        found.extend(if path.is_dir() { sources_under(path)? } else { vec![path.clone()] });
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
    Ok(found.into_iter().map(solution).collect())
}

/// No ignore file is obeyed: a student's `.gitignore` must not hide their solution.
fn sources_under(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let mut walk = WalkBuilder::new(folder);
    walk.standard_filters(false).hidden(true).sort_by_file_name(Ord::cmp);
    let mut sources = Vec::new();
    for entry in walk.build() {
        let path = entry.map_err(|error| error.to_string())?.into_path();
        if !path.is_dir() && Language::of(&path).is_some() {
            sources.push(path.strip_prefix(".").map_or(path.clone(), Path::to_path_buf));
        }
    }
    if sources.is_empty() {
        return Err(format!("{}: this folder holds no source file", folder.display()));
    }
    Ok(sources)
}

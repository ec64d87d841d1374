//! What git knows of a project. Nothing here changes the repository, its index or its files.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::{Replica, TempFolder};
use crate::text::cause;

/// The folder of the repository that holds `path`.
pub(crate) fn top(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

/// Runs git, and splits its output at zero bytes.
fn git(folder: &Path, words: &[&str], index: Option<&Path>) -> Result<Vec<String>, String> {
    let mut command = Command::new("git");
    command.arg("--no-optional-locks").args(words);
    command.current_dir(folder).stdin(Stdio::null()).envs(index.map(|it| ("GIT_INDEX_FILE", it)));
    let output =
        command.output().map_err(|why| format!("git can't be started: {}", cause(&why)))?;
    let [printed, said] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    match output.status.success() {
        true => Ok(printed.split_terminator('\0').map(str::to_owned).collect()),
        false => Err(format!("git says: {}", said.trim())),
    }
}

/// The name of the commit that `revision` stands for.
pub(crate) fn commit(top: &Path, revision: &str) -> Result<String, String> {
    let words = ["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{commit}}")];
    Ok(git(top, &words, None)?.concat().trim().to_owned())
}

/// The paths that a git command lists.
pub(crate) fn paths(top: &Path, command: &str, flags: &[&str]) -> Result<Vec<PathBuf>, String> {
    let names = git(top, &[&[command, "-z"], flags].concat(), None)?;
    Ok(names.iter().map(|name| top.join(name.trim_end_matches('/'))).collect())
}

/// Writes the files of `commit` into the `replica`, with those of its submodules.
pub(crate) fn check_out(top: &Path, commit: &str, replica: &Replica) -> Result<(), String> {
    let folder = TempFolder::new().map_err(|why| cause(&why))?;
    let index = folder.path().join("index");
    let prefix = format!("--prefix={}/", replica.place(top).components().as_path().display());
    git(top, &["read-tree", commit], Some(&index))?;
    git(top, &["checkout-index", "--all", "--force", &prefix], Some(&index))?;
    for entry in git(top, &["ls-tree", "-rz", commit], None)? {
        let Some((about, path)) = entry.split_once('\t') else { continue };
        let path = top.join(path);
        if replica.place(&path).is_symlink() {
            replica.relink(&path).map_err(|why| cause(&why))?;
        } else if let Some(commit) = about.strip_prefix("160000 commit ")
            && path.join(".git").exists()
        {
            check_out(&path, commit, replica)?;
        }
    }
    Ok(())
}

//! A language as it is set up here: a built-in one, or one that the settings change or add.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::language::{Bonus, Language};
use crate::process::CommandLine;

pub(super) struct Toolchain {
    pub name: String,
    /// The built-in language that its sources are written in, if any.
    pub language: Option<&'static Language>,
    /// The extensions that the settings give it, in lower case and without the dot.
    pub extensions: Vec<String>,
    pub compile: Option<CommandLine>,
    pub run: CommandLine,
    /// Whether a command comes from the settings.
    pub is_custom: bool,
    /// The folder that the path of a command is relative to.
    pub home: PathBuf,
    pub bonus: Bonus,
    pub trivial: Option<String>,
    /// What the commands may read in a sandbox, besides their own folders.
    pub reads: Vec<PathBuf>,
    pub resolved: OnceLock<Resolved>,
    /// Whether the trivial program works. The error is a message for the user.
    pub health: OnceLock<Result<(), String>>,
}

/// The commands, with the real program in place of a version manager.
pub(super) struct Resolved {
    pub compile: Option<CommandLine>,
    pub run: CommandLine,
    /// The folders of the packages that the user has installed for the language.
    pub packages: Vec<PathBuf>,
}

impl Toolchain {
    pub(super) fn language_name(&self) -> Option<&'static str> {
        self.language.map(|language| language.name)
    }

    pub(super) fn usual_extension(&self) -> Option<&str> {
        self.extensions.first().map(String::as_str).or(self.language.map(|it| it.extensions[0]))
    }
}

#[derive(Default)]
pub(crate) struct Toolchains(pub(super) Vec<Arc<Toolchain>>);

impl Toolchains {
    /// Whether the extension of `path` belongs to a language.
    pub(crate) fn know(&self, path: &Path) -> bool {
        self.for_extension(&extension(path)).is_some()
    }

    /// A language from the settings can take over the extension of a built-in language.
    pub(super) fn for_extension(&self, extension: &str) -> Option<&Arc<Toolchain>> {
        let from_settings = self.0.iter().find(|it| it.extensions.iter().any(|it| it == extension));
        let built_in = Language::of_extension(extension).map(|language| language.name);
        from_settings.or_else(|| self.0.iter().find(|it| Some(&*it.name) == built_in))
    }

    pub(super) fn usual_extensions(&self) -> BTreeSet<&str> {
        self.0.iter().filter_map(|it| it.usual_extension()).collect()
    }
}

/// The extension of the [plain name](plain_name), in lower case.
pub(crate) fn extension(path: &Path) -> String {
    plain_name(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Removes what a download or Notepad adds, as in `main.py (1)`, `main(1).py`, `main.py.txt` and
/// Moodle's `Kim_7_assignsubmission_file_main.py`.
pub(crate) fn plain_name(path: &Path) -> PathBuf {
    fn unnumbered(name: &str) -> &str {
        let parts = name.strip_suffix(')').and_then(|it| it.rsplit_once('('));
        parts.filter(|it| it.1.parse::<u32>().is_ok()).map_or(name, |it| it.0.trim_end())
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = name.split_once("_assignsubmission_file_").map_or(&*name, |(_, own)| own);
    match unnumbered(name).rsplit_once('.') {
        Some((stem, "txt" | "TXT")) if stem.contains('.') => plain_name(&path.with_file_name(stem)),
        Some((stem, end)) => path.with_file_name(format!("{}.{end}", unnumbered(stem))),
        None => path.to_owned(),
    }
}

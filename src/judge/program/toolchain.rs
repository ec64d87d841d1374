//! A language as it is set up here: a built-in one, or one that the settings change or add.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::language::{Bonus, LANGUAGES, Language};
use crate::process::CommandLine;

/// What a `[language.NAME]` table says.
#[derive(Default)]
pub(crate) struct LanguageSettings {
    pub name: String,
    /// In lower case, without the dot.
    pub extensions: Vec<String>,
    pub compile: Option<CommandLine>,
    pub run: Option<CommandLine>,
    pub limits_of: Option<&'static Language>,
    pub trivial: Option<String>,
    pub reads: Vec<PathBuf>,
}

pub(super) struct Toolchain {
    pub name: String,
    /// The built-in language that its sources are written in, if any.
    pub language: Option<&'static Language>,
    pub extensions: Vec<String>,
    pub commands: Commands,
    /// Whether a command comes from the settings.
    pub is_custom: bool,
    /// The folder that the path of a command is relative to.
    pub home: PathBuf,
    pub bonus: Bonus,
    pub trivial: Option<String>,
    /// What a sandbox lets it read, besides the folders of its commands.
    pub reads: Vec<PathBuf>,
    /// `commands` with the real program in place of a version manager.
    pub resolved: OnceLock<Commands>,
    /// How the trivial program fared.
    pub health: OnceLock<Result<(), BrokenToolchain>>,
}

#[derive(Clone)]
pub(super) struct Commands {
    pub compile: Option<CommandLine>,
    pub run: CommandLine,
    /// The folders of the packages that the user has installed for it.
    pub packages: Vec<PathBuf>,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "the toolchain for {name} fails even on a trivial program; mend it, or set \
     `[language.{name}]` in scn.toml{advice}: {said}"
)]
pub(crate) struct BrokenToolchain {
    pub(super) name: String,
    pub(super) advice: &'static str,
    pub(super) said: String,
}

/// Those from the settings come first, so that they can take over an extension.
pub(crate) struct Toolchains(Vec<Arc<Toolchain>>);

impl Default for Toolchains {
    fn default() -> Self {
        Self::new(Path::new(""), Vec::new())
    }
}

impl Toolchains {
    /// `home` is the folder of the settings.
    pub(crate) fn new(home: &Path, mut settings: Vec<LanguageSettings>) -> Self {
        for Language { name, .. } in &LANGUAGES {
            if !settings.iter().any(|it| it.name == *name) {
                settings.push(LanguageSettings { name: (*name).to_owned(), ..Default::default() });
            }
        }
        settings.sort_by_key(|it| it.extensions.is_empty());
        Self(settings.into_iter().map(|it| Arc::new(Toolchain::new(home, it))).collect())
    }

    /// Whether the extension of `path` is that of a language.
    pub(crate) fn know(&self, path: &Path) -> bool {
        self.for_extension(&extension(path)).is_some()
    }

    pub(super) fn for_extension(&self, extension: &str) -> Option<&Arc<Toolchain>> {
        self.0.iter().find(|it| it.extensions.iter().any(|known| known == extension))
    }

    /// The first extension of each language.
    pub(super) fn extensions(&self) -> std::collections::BTreeSet<&str> {
        self.0.iter().filter_map(|it| it.extensions.first()).map(String::as_str).collect()
    }
}

/// In lower case.
pub(crate) fn extension(path: &Path) -> String {
    plain_name(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Without what a download or Notepad adds, as in `main.py (1)`, `main(1).py` and `main.py.txt`.
pub(crate) fn plain_name(path: &Path) -> PathBuf {
    fn unnumbered(name: &str) -> &str {
        let parts = name.strip_suffix(')').and_then(|it| it.rsplit_once('('));
        parts.filter(|it| it.1.parse::<u32>().is_ok()).map_or(name, |it| it.0.trim_end())
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match unnumbered(&name).rsplit_once('.') {
        Some((stem, "txt" | "TXT")) if stem.contains('.') => plain_name(&path.with_file_name(stem)),
        Some((stem, end)) => path.with_file_name(format!("{}.{end}", unnumbered(stem))),
        None => path.to_owned(),
    }
}

impl Toolchain {
    fn new(home: &Path, settings: LanguageSettings) -> Self {
        let LanguageSettings { name, mut extensions, compile, run, limits_of, trivial, reads } =
            settings;
        let named = LANGUAGES.iter().find(|language| language.name == name);
        let shares_extension =
            |it: &&Language| extensions.iter().any(|own| it.extensions.contains(&own.as_str()));
        let language = named.or_else(|| LANGUAGES.iter().find(shares_extension));
        extensions.extend(named.iter().flat_map(|it| it.extensions).map(|&it| it.to_owned()));

        let is_custom = compile.is_some() || run.is_some();
        let usual = |text: &str| text.parse().expect("the usual commands are well formed");
        // A script is only compiled to find errors, which another interpreter may not share.
        let compiled = named.filter(|it| run.is_none() || !it.run.contains("{source}"));
        let commands = Commands {
            compile: compile.or_else(|| compiled.map(|it| usual(it.compile))),
            run: run.unwrap_or_else(|| usual(named.map_or("{binary}", |it| it.run))),
            packages: Vec::new(),
        };
        Self {
            name,
            language,
            extensions,
            commands,
            is_custom,
            home: home.to_owned(),
            bonus: limits_of.or(language).map_or(Bonus::NONE, |it| it.bonus),
            trivial: trivial.or_else(|| language.map(|it| it.trivial.to_owned())),
            reads: reads.iter().map(|path| home.join(path)).collect(),
            resolved: OnceLock::new(),
            health: OnceLock::new(),
        }
    }

    pub(super) fn language_name(&self) -> Option<&'static str> {
        self.language.map(|language| language.name)
    }
}

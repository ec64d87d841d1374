//! `scn.toml`, as the command line, the editor and the Rust API all read it.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IntoDeserializer;
use toml::de::{DeTable, DeValue};
use toml::{Spanned, Value};

use crate::capabilities::Tables;
use crate::paths::canonical;
use crate::syntax::{Diagnostic, Source, Span};
use crate::text::{is_space, quote};

pub(crate) const SETTINGS_FILE: &str = "scn.toml";

/// The settings file that applies in `folder`.
pub(crate) fn nearest_settings(folder: &Path) -> Option<PathBuf> {
    let mut candidates = folder.ancestors().map(|folder| folder.join(SETTINGS_FILE));
    candidates.find(|path| path.symlink_metadata().is_ok())
}

/// The top level of the file, with the chosen profile laid over it.
#[derive(Default)]
pub(crate) struct Settings {
    /// The folder of the file. Ids are relative to it.
    pub root: PathBuf,
    pub file: Option<PathBuf>,
    pub profile: Option<String>,
    pub paths: Vec<PathBuf>,
    pub max_skipped: Option<usize>,
    pub plays: Tables,
    pub languages: BTreeMap<Spanned<String>, LanguageTable>,
    /// The remaining keys of the top level, and then of the chosen profile.
    pub flags: Vec<Flags>,
    /// The remaining keys of the other profiles.
    pub unused_flags: Vec<Flags>,
    text: String,
}

/// Keys that stand for flags of `scn run`. The command line checks them with the flags' parsers.
pub(crate) type Flags = BTreeMap<Spanned<String>, Value>;

/// A `[language.NAME]` table.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[serde(expecting = "a table with a `compile` and a `run` command")]
pub(crate) struct LanguageTable {
    #[serde(default)]
    pub extensions: Vec<Spanned<String>>,
    pub compile: Option<Spanned<String>>,
    pub run: Option<Spanned<String>>,
    pub limits_of: Option<Spanned<String>>,
    pub trivial: Option<String>,
    #[serde(default)]
    pub reads: Vec<PathBuf>,
}

/// An error in a file other than a scenario file, such as the settings.
#[derive(Debug)]
pub(crate) struct FileError {
    pub path: PathBuf,
    /// None if the file can't be read.
    pub source: Option<Box<Source>>,
    pub why: Box<Diagnostic>,
}

impl Settings {
    /// The keys that do not stand for a flag.
    pub(crate) const OWN_KEYS: [&str; 4] = ["paths", "profile", "language", "plays"];

    /// For a project in `root` that has no settings file.
    pub(crate) fn empty(root: PathBuf) -> Self {
        Self { root, ..Self::default() }
    }

    /// The settings that apply in `folder`, without a profile. None if there is no file.
    pub(crate) fn nearest(folder: &Path) -> Result<Option<Self>, FileError> {
        let Some(path) = nearest_settings(folder) else { return Ok(None) };
        // Reading a pipe could wait for ever.
        if path.exists() && !path.is_file() {
            return Err(FileError::new(path, None, Diagnostic::of_file("it is not a plain file")));
        }
        Self::read(&path, None).map(Some)
    }

    /// `path` is absolute.
    pub(crate) fn read(path: &Path, profile: Option<&str>) -> Result<Self, FileError> {
        let source = Source::open(path).map_err(|why| FileError::new(path, None, why))?;
        let folder = path.parent().unwrap_or(path);
        let mut settings = Self {
            root: canonical(folder).unwrap_or_else(|_| folder.to_owned()),
            file: Some(path.to_owned()),
            profile: profile.map(str::to_owned),
            text: source.text().to_owned(),
            ..Self::default()
        };
        settings.parse(&source).map_err(|why| settings.error(why))?;
        Ok(settings)
    }

    fn parse(&mut self, source: &Source) -> Result<(), Diagnostic> {
        let top = DeTable::parse(source.text()).map_err(|error| bad_syntax(source, &error))?;
        let mut top = top.into_inner();
        self.languages = take(&mut top, "language")?;
        let profiles = top.remove("profile").map(table).transpose()?.unwrap_or_default();
        self.apply(top)?;
        for (name, profile) in profiles.clone() {
            if self.profile.as_deref() == Some(name.get_ref()) {
                self.apply(table(profile)?)?;
            } else {
                // Profiles that are not in use are checked too, so that a mistake shows early.
                let mut unused = Self::default();
                unused.apply(table(profile)?)?;
                self.unused_flags.extend(unused.flags);
            }
        }
        match self.profile.as_deref().filter(|&name| !profiles.contains_key(name)) {
            Some(name) => Err(Diagnostic::of_file(format!("there is no profile {}", quote(name)))
                .suggest(name, profiles.keys().map(|known| &**known.get_ref()))),
            None => Ok(()),
        }
    }

    /// Lays the top level, or a profile, over what is set already.
    fn apply(&mut self, mut table: DeTable<'_>) -> Result<(), Diagnostic> {
        self.plays.add(&take(&mut table, "plays")?)?;
        let mut flags: Flags = typed(Spanned::new(0..0, DeValue::Table(table)))?;
        if let Some((key, value)) = flags.remove_entry("paths") {
            self.paths = texts(&key, &value)?.iter().map(|path| self.root.join(path)).collect();
        }
        if let Some((key, value)) = flags.remove_entry("max-skipped") {
            let most = one_text(&key, &value)?.parse().map_err(|why| bad_value(&key, why))?;
            self.max_skipped = Some(most);
        }
        self.flags.push(flags);
        Ok(())
    }

    /// The value of a flag, as it is written.
    pub(crate) fn flag(&self, key: &str) -> Option<&Value> {
        self.flags.iter().rev().find_map(|flags| flags.get(key))
    }

    pub(crate) fn is_strict(&self) -> bool {
        self.flag("strict").and_then(Value::as_bool) == Some(true)
    }

    /// The seed that every run has, if the file fixes one.
    pub(crate) fn seed(&self) -> Option<u64> {
        text(self.flag("seed")?)?.parse().ok()
    }

    /// Places `why` in the settings file.
    pub(crate) fn error(&self, why: Diagnostic) -> FileError {
        FileError::new(self.file.clone().unwrap_or_default(), Some(&self.text), why)
    }
}

impl FileError {
    pub(crate) fn new(path: impl Into<PathBuf>, text: Option<&str>, why: Diagnostic) -> Self {
        Self { path: path.into(), source: text.map(|it| Source::new(it).into()), why: why.into() }
    }
}

/// In one line, with its place.
impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.source.as_ref().zip(self.why.span);
        let line = place.map(|(source, span)| format!(":{}", source.line_of(span)));
        write!(f, "{}{}: {}", self.path.display(), line.unwrap_or_default(), self.why)
    }
}

pub(crate) fn bad_value(key: &Spanned<String>, why: impl fmt::Display) -> Diagnostic {
    Diagnostic::new(Span::new(key.span()), format!("invalid value for `{key}`: {why}"))
}

/// A value, or each item of a list, as it would be typed after a flag.
pub(crate) fn texts(key: &Spanned<String>, value: &Value) -> Result<Vec<String>, Diagnostic> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    items.iter().map(|item| one_text(key, item)).collect()
}

pub(crate) fn one_text(key: &Spanned<String>, value: &Value) -> Result<String, Diagnostic> {
    text(value).ok_or_else(|| match value {
        Value::Array(_) => bad_value(key, "expected one value, not a list"),
        _ => bad_value(key, format!("expected text or a number, found a {}", value.type_str())),
    })
}

fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Integer(number) => Some(number.to_string()),
        Value::Float(number) => Some(number.to_string()),
        _ => None,
    }
}

fn table(value: Spanned<DeValue<'_>>) -> Result<DeTable<'_>, Diagnostic> {
    let at = Span::new(value.span());
    match value.into_inner() {
        DeValue::Table(table) => Ok(table),
        _ => Err(Diagnostic::new(at, "expected a table")),
    }
}

fn take<'a, T: Deserialize<'a> + Default>(
    table: &mut DeTable<'a>,
    key: &str,
) -> Result<T, Diagnostic> {
    table.remove(key).map_or(Ok(T::default()), typed)
}

fn typed<'a, T: Deserialize<'a>>(value: Spanned<DeValue<'a>>) -> Result<T, Diagnostic> {
    T::deserialize(value.into_deserializer()).map_err(|error| diagnostic(&error))
}

fn diagnostic(error: &toml::de::Error) -> Diagnostic {
    let span = error.span().map(Span::new);
    Diagnostic { span, ..Diagnostic::of_file(error.message().trim_end()) }
}

/// A line that was pasted from a web page or a word processor may have spaces or quotes that only look
/// right.
fn bad_syntax(source: &Source, error: &toml::de::Error) -> Diagnostic {
    let error = diagnostic(error);
    let line = error.span.map_or("", |span| &source[source.line(source.line_of(span))]);
    match line.chars().find(|&c| !c.is_ascii() && (is_space(c) || "“”‘’".contains(c))) {
        Some(c) => error.advise(format!(
            "this line has U+{:04X}, where TOML needs a plain space or quote",
            u32::from(c)
        )),
        None => error,
    }
}

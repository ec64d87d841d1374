//! `scn.toml`. Its keys are the long flags of `run`, so a setting is turned into its flag and
//! checked by the same parser. A new flag needs nothing here.

use std::collections::BTreeMap;
use std::error::Error;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use clap::builder::PossibleValue;
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command};
use serde::Deserialize;
use toml::{Spanned, Value};

use super::Fatal;
use super::languages::{LanguageTable, toolchains};
use crate::capabilities;
use crate::judge::program::Toolchains;
use crate::paths::canonical;
use crate::runner::{SETTINGS_FILE, nearest_settings};
use crate::syntax::{Diagnostic, Source, Span};
use crate::text::{cause, either, is_space, quote};

pub(super) const FILE_NAME: &str = SETTINGS_FILE;

/// Flags that make no sense as a standing setting.
const NOT_SETTINGS: [&str; 5] = ["help", "config", "profile", "update", "watch"];
/// Keys of the top level that hold tables, and are read through [`Tables`].
const TABLE_KEYS: [&str; 3] = ["profile", "language", "plays"];
/// Pairs of flags of which the one that is given later takes the other's place.
const RIVALS: [[&str; 2]; 2] = [["verbose", "quiet"], ["engine", "program"]];

type Table = BTreeMap<Spanned<String>, Value>;

/// What is wrong with the value of a setting.
#[derive(Debug, thiserror::Error)]
enum BadValue {
    #[error("expected true or false")]
    NotBoolean,
    #[error("expected one value, not a list")]
    List,
    #[error("expected text or a number, found a {0}")]
    Type(&'static str),
    #[error("expected {}", either(.0.iter().map(|choice| quote(choice.get_name()))))]
    NotOneOf(Vec<PossibleValue>),
    #[error("{}", .0.source().map_or_else(|| .0.kind().to_string(), ToString::to_string))]
    Refused(clap::Error),
}

#[derive(Deserialize)]
struct Tables {
    #[serde(default)]
    profile: BTreeMap<String, Table>,
    #[serde(default)]
    language: BTreeMap<Spanned<String>, LanguageTable>,
}

#[derive(Default)]
pub(super) struct Config {
    /// The folder of the file, or else the current directory. Ids are relative to it.
    pub root: PathBuf,
    /// The file that was read.
    pub file: Option<PathBuf>,
    pub profile: Option<String>,
    pub paths: Vec<PathBuf>,
    pub toolchains: Toolchains,
    pub plays: capabilities::Tables,
    /// For each key, the words that stand for it on a command line.
    flags: BTreeMap<String, Vec<OsString>>,
    /// The keys that were added to the command line.
    in_use: OnceLock<Vec<String>>,
}

impl Config {
    pub(super) fn load(
        named: Option<&Path>,
        profile: Option<&str>,
        scn: &Command,
    ) -> Result<Self, Fatal> {
        let here = canonical(".")
            .map_err(|error| format!("the current directory can't be read: {}", cause(&error)))?;
        let nearest = || nearest_settings(&here);
        let Some(path) = named.map(|path| here.join(path)).or_else(nearest) else {
            return match profile {
                Some(profile) => Err(format!(
                    "there is no profile {}, since no {FILE_NAME} was found",
                    quote(profile)
                )
                .into()),
                None => Ok(Self { root: here, ..Self::default() }),
            };
        };
        let name = path.strip_prefix(&here).unwrap_or(&path).display().to_string();
        let source = Source::open(&path).map_err(|error| Fatal::unreadable(&name, &error))?;
        let root = path.parent().and_then(|folder| canonical(folder).ok()).unwrap_or(here);
        let run = scn.find_subcommand("run").expect("`run` is a command");
        let config = Self::read(&source, root, profile, run)
            .map_err(|error| Fatal::in_file(&name, &source, error))?;
        Ok(Self { file: Some(path), profile: profile.map(str::to_owned), ..config })
    }

    fn read(
        source: &Source,
        root: PathBuf,
        profile: Option<&str>,
        run: &Command,
    ) -> Result<Self, Diagnostic> {
        let malformed = |error: toml::de::Error| malformed(source, &error);
        let mut top: Table = toml::from_str(source.text()).map_err(malformed)?;
        let tables: Tables = toml::from_str(source.text()).map_err(malformed)?;
        top.retain(|key, _| !TABLE_KEYS.contains(&key.get_ref().as_str()));

        let toolchains = toolchains(&root, &tables.language)?;
        let plays = capabilities::Tables::read(source, profile)?;
        let mut config = Self { root, toolchains, plays, ..Self::default() };
        config.apply(&top, run)?;
        for (name, table) in &tables.profile {
            // Profiles that are not in use are checked too, so that a mistake shows early.
            if profile == Some(name) {
                config.apply(table, run)
            } else {
                Self::default().apply(table, run)
            }?;
        }
        match profile.filter(|&name| !tables.profile.contains_key(name)) {
            Some(name) => Err(Diagnostic::of_file(format!("there is no profile {}", quote(name)))
                .suggest(name, tables.profile.keys().map(String::as_str))),
            None => Ok(config),
        }
    }

    fn apply(&mut self, table: &Table, run: &Command) -> Result<(), Diagnostic> {
        let settings = || {
            run.get_arguments()
                .filter(|arg| arg.get_long().is_some_and(|long| !NOT_SETTINGS.contains(&long)))
        };
        // A profile may have `plays` too, which has been read.
        for (key, value) in table.iter().filter(|(key, _)| key.get_ref() != "plays") {
            let (at, key) = (Span::new(key.span()), key.get_ref().as_str());
            let invalid =
                |why: BadValue| Diagnostic::new(at, format!("invalid value for `{key}`: {why}"));
            if key == "paths" {
                self.paths = texts(value)
                    .map_err(invalid)?
                    .iter()
                    .map(|path| self.root.join(path))
                    .collect();
            } else if let Some(flag) = settings().find(|arg| arg.get_long() == Some(key)) {
                let words = self.words(flag, key, value).map_err(invalid)?;
                accepted(flag, &words).map_err(invalid)?;
                let mut conflicts = run.get_arg_conflicts_with(flag).into_iter();
                let is_set = |other: &Arg| {
                    let value = table.get(other.get_long()?)?;
                    (value.as_bool() != Some(false)).then_some(other.get_long()?.to_owned())
                };
                if let Some(other) = conflicts.find_map(is_set).filter(|_| !words.is_empty()) {
                    return Err(Diagnostic::new(
                        at,
                        format!("`{key}` cannot be used with `{other}`"),
                    )
                    .advise("keep one of them, or move one into a profile"));
                }
                if let Some(rival) = rival(key).filter(|_| !words.is_empty()) {
                    self.flags.remove(rival);
                }
                self.flags.insert(key.to_owned(), words);
            } else {
                let known = settings().filter_map(Arg::get_long).chain(["paths"]).chain(TABLE_KEYS);
                let error = Diagnostic::new(at, format!("unknown setting {}", quote(key)))
                    .suggest(key, known);
                return Err(error.advise("the keys are `paths` and the long flags of `scn run`, but for `update` and `watch`"));
            }
        }
        Ok(())
    }

    fn words(&self, flag: &Arg, key: &str, value: &Value) -> Result<Vec<OsString>, BadValue> {
        match (flag.get_action(), value) {
            (ArgAction::SetTrue, &Value::Boolean(on)) => {
                Ok(on.then(|| format!("--{key}").into()).into_iter().collect())
            }
            (ArgAction::SetTrue, _) => Err(BadValue::NotBoolean),
            (ArgAction::Set, Value::Array(_)) => Err(BadValue::List),
            _ => Ok(texts(value)?.iter().map(|text| self.word(flag, key, text)).collect()),
        }
    }

    /// A path in the file is relative to the file. A flag's value name says where its path is.
    fn word(&self, flag: &Arg, key: &str, text: &str) -> OsString {
        let (start, path) =
            match flag.get_value_names().and_then(<[_]>::first).map(|name| name.as_str()) {
                Some("FILE" | "SOURCE") => text.split_at(0),
                Some("KIND=FILE") if text.contains('=') => {
                    text.split_at(text.find('=').map_or(0, |at| at + 1))
                }
                _ => (text, ""),
            };
        let mut word = OsString::from(format!("--{key}={start}"));
        if !path.is_empty() {
            word.push(self.root.join(path));
        }
        word
    }

    /// Adds each setting that the command has a flag for, unless that flag was typed. Returns
    /// whether there was any.
    pub(super) fn add_flags(
        &self,
        words: &mut Vec<OsString>,
        scn: &Command,
        typed: &ArgMatches,
    ) -> bool {
        let Some((name, typed)) = typed.subcommand() else { return false };
        let flags = || scn.find_subcommand(name).into_iter().flat_map(Command::get_arguments);
        let was_typed = |key: &str| {
            let source = |arg: &Arg| typed.value_source(arg.get_id().as_str());
            flags().any(|arg| {
                arg.get_long() == Some(key) && source(arg) == Some(ValueSource::CommandLine)
            })
        };
        let wanted = flags().filter_map(Arg::get_long).filter(|&key| {
            self.flags.contains_key(key)
                // Each command has formats of its own.
                && (name == "run" || key != "format")
                && !was_typed(key)
                && !rival(key).is_some_and(was_typed)
        });
        let keys = self.in_use.get_or_init(|| wanted.map(str::to_owned).collect());
        let added: Vec<_> = keys.iter().flat_map(|key| &self.flags[key]).cloned().collect();
        // They go first, where no `--` can come before them.
        let takes_value = |word: &OsString| {
            ["--color", "--config", "--encoding", "--profile"].iter().any(|flag| word == flag)
        };
        let command = (1..words.len())
            .find(|&at| words[at] == name && !takes_value(&words[at - 1]))
            .unwrap_or(0);
        let any = !added.is_empty();
        words.splice(command + 1..command + 1, added);
        any
    }

    /// The folder that the value of a flag is relative to: that of the file, if it came from there.
    pub(super) fn home_of(&self, key: &str) -> PathBuf {
        if self.supplied(key) {
            self.root.clone()
        } else {
            std::env::current_dir().unwrap_or_default()
        }
    }

    /// Whether this setting was added to the command line.
    pub(super) fn supplied(&self, key: &str) -> bool {
        self.in_use.get().is_some_and(|keys| keys.iter().any(|used| used == key))
    }

    /// The seed that every run has, if the file fixes one.
    pub(super) fn seed(&self) -> Option<u64> {
        self.flags.get("seed")?.first()?.to_str()?.strip_prefix("--seed=")?.parse().ok()
    }

    pub(super) fn names_a_program(&self) -> bool {
        self.flags.contains_key("program")
    }
}

fn malformed(source: &Source, error: &toml::de::Error) -> Diagnostic {
    let Some(span) = error.span().map(Span::new) else {
        return Diagnostic::of_file(error.message().trim_end());
    };
    let diagnostic = Diagnostic::new(span, error.message().trim_end());
    // A line that was pasted from a web page or a word processor looks right, and is not.
    let looks_plain = |c: char| !c.is_ascii() && (is_space(c) || "“”‘’".contains(c));
    match source[source.line(source.line_of(span))].chars().find(|&c| looks_plain(c)) {
        Some(c) => diagnostic.advise(format!(
            "this line has U+{:04X}, where TOML needs a plain space or quote",
            u32::from(c)
        )),
        None => diagnostic,
    }
}

fn rival(key: &str) -> Option<&'static str> {
    RIVALS.iter().find(|pair| pair.contains(&key))?.iter().copied().find(|&other| other != key)
}

fn texts(value: &Value) -> Result<Vec<String>, BadValue> {
    let text = |value: &Value| match value {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Float(number) => Ok(number.to_string()),
        other => Err(BadValue::Type(other.type_str())),
    };
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().map(text).collect()
}

/// Tries `words` on a command that has only the value parser of `flag`.
fn accepted(flag: &Arg, words: &[OsString]) -> Result<(), BadValue> {
    let mut alone = Arg::new("flag")
        .action(flag.get_action().clone())
        .value_parser(flag.get_value_parser().clone())
        .ignore_case(flag.is_ignore_case_set());
    alone = alone.long(flag.get_long().unwrap_or_default().to_owned());
    let Err(error) =
        Command::new("scn").no_binary_name(true).arg(alone).try_get_matches_from(words)
    else {
        return Ok(());
    };
    Err(match (error.kind(), flag.get_possible_values()) {
        (ErrorKind::InvalidValue, choices) if !choices.is_empty() => BadValue::NotOneOf(choices),
        _ => BadValue::Refused(error),
    })
}

//! Turns settings into flags, which the parser of the command line then checks. A new flag needs
//! nothing here.

use std::collections::BTreeMap;
use std::error::Error;
use std::ffi::OsString;
use std::path::Path;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command};
use toml::{Spanned, Value};

use crate::settings::{Flags, Settings, bad_value, one_text, texts};
use crate::syntax::{Diagnostic, Span};
use crate::text::{either, quote};

/// Flags that the settings file may not set.
const NOT_SETTINGS: [&str; 5] = ["help", "config", "profile", "update", "watch"];
/// Other commands have formats of their own, and must not write over the reports of a run.
const ONLY_FOR_RUN: [&str; 2] = ["format", "report"];
/// In each pair, the flag that is given later replaces the other. The order is the top level of the
/// settings, the profile, and the command line.
const RIVALS: [[&str; 2]; 4] =
    [["verbose", "quiet"], ["engine", "program"], ["against", "program"], ["against", "since"]];

/// For each key, the words that stand for it on a command line.
pub(super) type Words = BTreeMap<String, Vec<OsString>>;

/// Checks all `settings`. Returns those that the `typed` command has a flag for, but was not given.
pub(super) fn missing_from(
    typed: &ArgMatches,
    settings: &Settings,
    scn: &Command,
) -> Result<Words, Diagnostic> {
    let run = scn.find_subcommand("run").expect("`run` is a command");
    let mut words = Words::new();
    for flags in &settings.flags {
        translate(flags, &settings.root, run, &mut words)?;
    }
    for flags in &settings.unused_flags {
        translate(flags, &settings.root, run, &mut Words::new())?;
    }

    let (name, typed) = typed.subcommand().expect("a command is required");
    let flag = |key: &str| flag_named(scn.find_subcommand(name)?, key);
    let was_typed = |key: &str| {
        let source = flag(key).and_then(|flag| typed.value_source(flag.get_id().as_str()));
        source == Some(ValueSource::CommandLine)
    };
    // If a program takes the engine's place, there is no engine to build.
    if was_typed("program") || (words.contains_key("program") && !was_typed("engine")) {
        words.remove("build");
    }
    words.retain(|key, _| {
        flag(key).is_some()
            && (name == "run" || !ONLY_FOR_RUN.contains(&key.as_str()))
            && !was_typed(key)
            && !rivals(key).any(was_typed)
    });
    Ok(words)
}

/// Puts the `added` words right after the name of the command, where no `--` can come before them.
pub(super) fn insert(added: &Words, words: &[OsString], typed: &ArgMatches) -> Vec<OsString> {
    const TAKE_A_VALUE: [&str; 4] = ["--color", "--config", "--encoding", "--profile"];
    let is_command = |pair: &[OsString]| {
        pair[1].to_str() == typed.subcommand_name() && TAKE_A_VALUE.iter().all(|it| pair[0] != *it)
    };
    let (start, rest) =
        words.split_at(words.windows(2).position(is_command).map_or(1, |at| at + 2));
    start.iter().chain(added.values().flatten()).chain(rest).cloned().collect()
}

fn translate(flags: &Flags, root: &Path, run: &Command, all: &mut Words) -> Result<(), Diagnostic> {
    for (key, value) in flags {
        let (at, name) = (Span::new(key.span()), key.get_ref().as_str());
        let Some(flag) = flag_named(run, name).filter(|_| !NOT_SETTINGS.contains(&name)) else {
            let known = run.get_arguments().filter_map(Arg::get_long);
            let known = known.filter(|it| !NOT_SETTINGS.contains(it)).chain(Settings::OWN_KEYS);
            return Err(Diagnostic::new(at, format!("unknown setting {}", quote(name)))
                .suggest(name, known)
                .advise("the keys are `paths` and the long flags of `scn run`, except `update` and `watch`"));
        };
        let words = words(flag, key, value, root)?;
        try_alone(flag, &words).map_err(|why| bad_value(key, why))?;
        if !words.is_empty() {
            let is_set = |key: &&str| flags.get(*key).is_some_and(|it| it.as_bool() != Some(false));
            let conflicts = run.get_arg_conflicts_with(flag);
            if let Some(other) = conflicts.into_iter().filter_map(Arg::get_long).find(is_set) {
                return Err(Diagnostic::new(at, format!("`{key}` cannot be used with `{other}`"))
                    .advise("keep one of them, or move one into a profile"));
            }
            all.retain(|other, _| rivals(name).all(|rival| rival != other));
        }
        all.insert(name.to_owned(), words);
    }
    Ok(())
}

fn words(
    flag: &Arg,
    key: &Spanned<String>,
    value: &Value,
    root: &Path,
) -> Result<Vec<OsString>, Diagnostic> {
    // A path in the file is relative to the file. The name of a flag's value says where its path is.
    let word = |text: &String| {
        let path_start = match flag.get_value_names().map(|names| names[0].as_str()) {
            Some("FILE" | "SOURCE") => Some(0),
            Some("KIND=FILE") => text.find('=').map(|at| at + 1),
            _ => None,
        };
        let (start, path) = text.split_at(path_start.unwrap_or(text.len()));
        let mut word = OsString::from(format!("--{key}={start}"));
        if !path.is_empty() {
            word.push(root.join(path));
        }
        word
    };
    match (flag.get_action(), value.as_bool()) {
        (ArgAction::SetTrue, Some(true)) => Ok(vec![format!("--{key}").into()]),
        (ArgAction::SetTrue, Some(false)) => Ok(Vec::new()),
        (ArgAction::SetTrue, None) => Err(bad_value(key, "expected true or false")),
        (ArgAction::Set, _) => Ok(vec![word(&one_text(key, value)?)]),
        _ => Ok(texts(key, value)?.iter().map(word).collect()),
    }
}

/// Tries `words` on a command that has only the value parser of `flag`.
fn try_alone(flag: &Arg, words: &[OsString]) -> Result<(), String> {
    let alone = Arg::new("flag")
        .long(flag.get_long().unwrap_or_default().to_owned())
        .action(flag.get_action().clone())
        .value_parser(flag.get_value_parser().clone())
        .ignore_case(flag.is_ignore_case_set());
    let parsed = Command::new("scn").no_binary_name(true).arg(alone).try_get_matches_from(words);
    parsed.map(drop).map_err(|error| match (error.kind(), flag.get_possible_values()) {
        (ErrorKind::InvalidValue, choices) if !choices.is_empty() => {
            format!("expected {}", either(choices.iter().map(|it| quote(it.get_name()))))
        }
        (kind, _) => error.source().map_or_else(|| kind.to_string(), ToString::to_string),
    })
}

fn flag_named<'a>(command: &'a Command, key: &str) -> Option<&'a Arg> {
    command.get_arguments().find(|flag| flag.get_long() == Some(key))
}

fn rivals(key: &str) -> impl Iterator<Item = &'static str> {
    RIVALS
        .into_iter()
        .filter(move |pair| pair.contains(&key))
        .flatten()
        .filter(move |&it| it != key)
}

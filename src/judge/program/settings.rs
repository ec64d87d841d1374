//! Makes the toolchains from the built-in languages and the `[language.NAME]` tables of `scn.toml`.

use std::path::Path;
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use toml::Spanned;

use super::language::{Bonus, LANGUAGES, Language};
use super::toolchain::{Toolchain, Toolchains};
use crate::process::CommandLine;
use crate::settings::{LanguageTable, Settings};
use crate::syntax::{Diagnostic, Span};
use crate::text::{either, quote};

/// The names that a command may have in braces.
const PLACEHOLDERS: [&str; 5] = ["source", "binary", "folder", "class", "memory"];

pub(crate) fn toolchains(settings: &Settings) -> Result<Toolchains, Diagnostic> {
    let mut all = Vec::new();
    for (name, table) in &settings.languages {
        all.push(Arc::new(toolchain(name, table, &settings.root, &all)?));
    }
    for language in LANGUAGES.iter().filter(|it| !settings.languages.contains_key(it.name)) {
        let name = Spanned::new(0..0, language.name.to_owned());
        all.push(Arc::new(toolchain(&name, &LanguageTable::default(), &settings.root, &all)?));
    }
    Ok(Toolchains(all))
}

fn toolchain(
    name: &Spanned<String>,
    table: &LanguageTable,
    home: &Path,
    earlier: &[Arc<Toolchain>],
) -> Result<Toolchain, Diagnostic> {
    let is_custom = table.compile.is_some() || table.run.is_some();
    let named = match built_in(name, ", or give the `extensions` of a new language") {
        Err(unknown) if table.extensions.is_empty() => return Err(unknown),
        Err(_) if !is_custom => {
            return Err(invalid(name, "a new language needs a `compile` or a `run` command"));
        }
        named => named.ok(),
    };
    let extensions = table.extensions.iter().map(|text| extension(text, earlier));
    let extensions = extensions.collect::<Result<Vec<_>, _>>()?;
    let language = named.or_else(|| extensions.iter().find_map(|it| Language::of_extension(it)));
    let compile = table.compile.as_ref().map(command).transpose()?;
    let run = table.run.as_ref().map(command).transpose()?;
    let limits_of = table.limits_of.as_ref().map(|name| built_in(name, "")).transpose()?;

    let usual = |text: &str| text.parse().expect("the usual commands are well formed");
    // A script is compiled only to find errors, and another interpreter may accept more.
    let compiled = named.filter(|it| run.is_none() || !it.run.contains("{source}"));
    Ok(Toolchain {
        name: name.as_ref().clone(),
        language,
        extensions,
        compile: compile.or_else(|| compiled.map(|it| usual(it.compile))),
        run: run.unwrap_or_else(|| usual(named.map_or("{binary}", |it| it.run))),
        is_custom,
        home: home.to_owned(),
        bonus: limits_of.or(language).map_or(Bonus::NONE, |it| it.bonus),
        trivial: table.trivial.clone().or_else(|| language.map(|it| it.trivial.to_owned())),
        reads: table.reads.iter().map(|path| home.join(path)).collect(),
        resolved: OnceLock::new(),
        health: OnceLock::new(),
    })
}

fn built_in(name: &Spanned<String>, otherwise: &str) -> Result<&'static Language, Diagnostic> {
    let names = LANGUAGES.each_ref().map(|language| language.name);
    LANGUAGES.iter().find(|language| language.name == name.as_ref()).ok_or_else(|| {
        invalid(name, format!("unknown language {}", quote(name.as_ref())))
            .suggest(name.as_ref(), names)
            .advise(format!("write {}{otherwise}", either(names.map(quote))))
    })
}

fn extension(text: &Spanned<String>, earlier: &[Arc<Toolchain>]) -> Result<String, Diagnostic> {
    let extension = text.as_ref().strip_prefix('.').unwrap_or(text.as_ref()).to_lowercase();
    if extension.is_empty() || !extension.chars().all(|c| c.is_alphanumeric() || "+-_".contains(c))
    {
        let why = format!("{} is not an extension", quote(text.as_ref()));
        return Err(invalid(text, why).advise("write what follows the last dot, such as `kt`"));
    }
    match earlier.iter().find(|language| language.extensions.contains(&extension)) {
        Some(other) => Err(invalid(text, format!("{} has this extension too", quote(&other.name)))),
        None => Ok(extension),
    }
}

fn command(text: &Spanned<String>) -> Result<CommandLine, Diagnostic> {
    // `${HOME}` is for a shell that the command starts.
    let braces = text.as_ref().replace("${", "");
    let inside = braces.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let mut words = inside.filter(|word| word.chars().all(char::is_alphabetic));
    match words.find(|word| !word.is_empty() && !PLACEHOLDERS.contains(word)) {
        Some(word) => Err(invalid(text, format!("unknown placeholder `{{{word}}}`"))
            .advise(format!("write {}", either(PLACEHOLDERS.map(|it| format!("`{{{it}}}`")))))),
        None => CommandLine::from_str(text.as_ref()).map_err(|why| invalid(text, why)),
    }
}

fn invalid(text: &Spanned<String>, why: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Span::new(text.span()), why.into())
}

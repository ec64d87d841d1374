//! Checks the `[language.NAME]` tables of `scn.toml`, and makes toolchains of them.

use toml::Spanned;

use crate::judge::program::{LANGUAGES, LanguageSettings, PLACEHOLDERS, Toolchains};
use crate::process::CommandLine;
use crate::settings::{LanguageTable, Settings};
use crate::syntax::{Diagnostic, Span};
use crate::text::{either, quote};

pub(super) fn toolchains(settings: &Settings) -> Result<Toolchains, Diagnostic> {
    let mut all = Vec::new();
    for (name, table) in &settings.languages {
        all.push(language(name, table, &all)?);
    }
    Ok(Toolchains::new(&settings.root, all))
}

fn language(
    name: &Spanned<String>,
    table: &LanguageTable,
    earlier: &[LanguageSettings],
) -> Result<LanguageSettings, Diagnostic> {
    let names = || LANGUAGES.iter().map(|language| language.name);
    let built_in = |name: &Spanned<String>, otherwise: &str| {
        LANGUAGES.iter().find(|language| language.name == name.as_ref()).ok_or_else(|| {
            invalid(name, format!("unknown language {}", quote(name.as_ref())))
                .suggest(name.as_ref(), names())
                .advise(format!("write {}{otherwise}", either(names().map(quote))))
        })
    };
    match built_in(name, ", or give the `extensions` of a new language") {
        Err(unknown) if table.extensions.is_empty() => return Err(unknown),
        Err(_) if table.compile.is_none() && table.run.is_none() => {
            return Err(invalid(name, "a new language needs a `compile` or a `run` command"));
        }
        _ => {}
    }
    let extensions = table.extensions.iter().map(|text| extension(text, earlier));
    Ok(LanguageSettings {
        name: name.as_ref().clone(),
        extensions: extensions.collect::<Result<_, _>>()?,
        compile: table.compile.as_ref().map(command).transpose()?,
        run: table.run.as_ref().map(command).transpose()?,
        limits_of: table.limits_of.as_ref().map(|name| built_in(name, "")).transpose()?,
        trivial: table.trivial.clone(),
        reads: table.reads.clone(),
    })
}

fn extension(text: &Spanned<String>, earlier: &[LanguageSettings]) -> Result<String, Diagnostic> {
    let extension = text.as_ref().strip_prefix('.').unwrap_or(text.as_ref()).to_lowercase();
    if extension.is_empty() || !extension.chars().all(|c| c.is_alphanumeric() || "+-_".contains(c))
    {
        let why = format!("{} is no extension", quote(text.as_ref()));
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
        None => text.as_ref().parse::<CommandLine>().map_err(|why| invalid(text, why.to_string())),
    }
}

fn invalid(text: &Spanned<String>, why: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Span::new(text.span()), why.into())
}

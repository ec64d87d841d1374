//! The `[language.NAME]` tables of `scn.toml`.

use serde::Deserialize;
use toml::Spanned;

use crate::judge::program::{Commands, LANGUAGES, PLACEHOLDERS};
use crate::process::CommandLine;
use crate::syntax::{Diagnostic, Span};
use crate::text::{either, quote};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with a `compile` and a `run` command")]
pub(super) struct LanguageTable {
    compile: Option<Spanned<String>>,
    run: Option<Spanned<String>>,
}

pub(super) fn language(
    (name, table): (&Spanned<String>, &LanguageTable),
) -> Result<(&'static str, Commands), Diagnostic> {
    let names = || LANGUAGES.iter().map(|language| language.name);
    let unknown = || {
        Diagnostic::new(
            Span::new(name.span()),
            format!("unknown language {}", quote(name.as_ref())),
        )
        .suggest(name.as_ref(), names())
        .advise(format!("write {}", either(names().map(quote))))
    };
    let name = names().find(|known| known == name.as_ref()).ok_or_else(unknown)?;
    let command = |text: &Spanned<String>| {
        let invalid = |why: String| Diagnostic::new(Span::new(text.span()), why);
        // `${HOME}` is for a shell that the command starts.
        let braces = text.as_ref().replace("${", "");
        let inside = braces.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        let mut words = inside.filter(|word| word.chars().all(char::is_alphabetic));
        match words.find(|word| !word.is_empty() && !PLACEHOLDERS.contains(word)) {
            Some(word) => Err(invalid(format!("unknown placeholder `{{{word}}}`"))
                .advise(format!("write {}", either(PLACEHOLDERS.map(|it| format!("`{{{it}}}`")))))),
            None => text.as_ref().parse::<CommandLine>().map_err(|why| invalid(why.to_string())),
        }
    };
    let [compile, run] = [&table.compile, &table.run].map(|text| text.as_ref().map(command));
    Ok((name, Commands { compile: compile.transpose()?, run: run.transpose()? }))
}

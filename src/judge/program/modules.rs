//! The file that starts a program, and the other files by its author that it uses.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use super::java;
use super::source::{self, Module};
use super::tokens::tokens;
use super::toolchain::{Toolchains, extension, plain_name};
use crate::paths::canonical;
use crate::search::source::Language;
use crate::syntax::Diagnostic;

#[derive(Clone, Default)]
pub(crate) struct SourceFile {
    /// The path for a report.
    pub shown: PathBuf,
    pub path: PathBuf,
    /// Where a module is looked for if it does not lie beside the source.
    pub others: Vec<PathBuf>,
    /// Pairs of old and new text, which are replaced in the copy.
    pub edits: Vec<(String, String)>,
}

impl SourceFile {
    pub(crate) fn at(path: &Path) -> Self {
        Self { shown: path.to_owned(), path: path.to_owned(), ..Self::default() }
    }

    pub(crate) fn text(&self) -> Result<String, Diagnostic> {
        self.read(&self.path)
    }

    fn read(&self, path: &Path) -> Result<String, Diagnostic> {
        Ok(self.edits.iter().fold(source::read(path)?, |text, (old, new)| text.replace(old, new)))
    }

    fn language(&self, toolchains: &Toolchains) -> Option<&'static str> {
        toolchains.for_extension(&extension(&self.path))?.language_name()
    }

    /// False if the language needs a function `main`, and the source has none.
    pub(crate) fn can_start(&self, toolchains: &Toolchains) -> bool {
        !matches!(self.language(toolchains), Some("c" | "cpp" | "java" | "rust"))
            || self.text().is_ok_and(|text| has_main(&text))
    }

    /// Every module lies under the source's folder or is among the `others`, even through a link.
    pub(crate) fn modules(&self, toolchains: &Toolchains) -> Vec<Module> {
        let Some(language) = self.language(toolchains) else { return Vec::new() };
        let own = canonical(&self.path).unwrap_or_default();
        let (home, text) = (own.parent().unwrap_or(&own), self.text().unwrap_or_default());
        let others: Vec<_> = self.others.iter().map(|it| (plain_name(it), it)).collect();
        let (mut modules, mut seen) = (Vec::new(), HashSet::new());
        let mut wanted = references(&text, language, Path::new(""));
        while let Some(name) = wanted.pop() {
            let Some(name) = inside(&name).filter(|it| seen.insert(it.clone())) else { continue };
            let saved_as = |end| canonical(home.join(format!("{}{end}", name.display()))).ok();
            let beside = ["", ".txt", " (1)"].into_iter().find_map(saved_as);
            let beside = beside.filter(|it| it.starts_with(home) && it.is_file());
            let elsewhere = || Some(others.iter().find(|it| it.0.ends_with(&name))?.1.clone());
            if let Some(path) = beside.or_else(elsewhere).filter(|it| *it != own)
                && let Ok(text) = self.read(&path)
                && !(matches!(language, "c" | "cpp") && has_main(&text))
            {
                wanted.extend(references(&text, language, name.parent().unwrap_or(&name)));
                modules.push(match language {
                    "java" => Module { name: java::place(&text, &name), path, text },
                    "python" => Module { name, path, text: source::without_coding_line(&text) },
                    _ => Module { name, path, text },
                });
            }
        }
        modules
    }
}

fn has_main(text: &str) -> bool {
    tokens(text).windows(2).any(|words| matches!(words, ["main" | "_tmain", "("]))
}

/// `name` without its `.` and `..`. None if it leads out of the folder that it is relative to.
fn inside(name: &Path) -> Option<PathBuf> {
    name.components().try_fold(PathBuf::new(), |mut path, part| match part {
        Component::Normal(part) => Some(path.join(part)),
        Component::CurDir => Some(path),
        Component::ParentDir => path.pop().then_some(path),
        _ => None,
    })
}

/// The files that `text`, a source in `folder`, may refer to. Most of them don't exist.
fn references(text: &str, language: &str, folder: &Path) -> Vec<PathBuf> {
    let lines = text.lines().map(str::trim);
    let with = |stem: &str, ends: &[&str]| -> Vec<_> {
        ends.iter().map(|end| folder.join([stem, end].concat())).collect()
    };
    match language {
        "c" | "cpp" => lines
            .filter(|line| line.starts_with('#') && line.contains("include"))
            .filter_map(|line| line.split('"').nth(1)?.rsplit_once('.'))
            .flat_map(|(stem, end)| match end {
                "h" | "hpp" | "hh" => with(stem, &[&format!(".{end}"), ".c", ".cpp", ".cc"]),
                "c" | "cpp" | "cc" => with(stem, &[&format!(".{end}")]),
                _ => Vec::new(),
            })
            .collect(),
        "java" => {
            let words = tokens(text);
            let declared: HashSet<_> = words.windows(2).filter_map(java::declared_class).collect();
            let classes = words
                .iter()
                .filter(|it| it.starts_with(char::is_uppercase) && !declared.contains(*it));
            let imported = lines.filter_map(|it| it.strip_prefix("import ")?.strip_suffix(';'));
            let imported = imported.map(|it| PathBuf::from(it.replace('.', "/") + ".java"));
            classes.flat_map(|it| with(it, &[".java"])).chain(imported).collect()
        }
        "javascript" => lines
            .flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2))
            .filter(|it| it.starts_with("./") || it.starts_with("../"))
            .flat_map(|it| with(it, &["", ".js", "/index.js"]))
            .filter(|it| extension(it).ends_with("js"))
            .collect(),
        "rust" => (tokens(text).windows(3))
            .filter(|words| matches!(words, ["mod", _, ";"]))
            .flat_map(|words| with(words[1], &[".rs", "/mod.rs"]))
            .collect(),
        _ => lines
            .flat_map(|it| it.split(';'))
            .flat_map(|it| python_imports(it.trim(), folder))
            .collect(),
    }
}

fn python_imports(statement: &str, folder: &Path) -> Vec<PathBuf> {
    let (from, names) = match statement.strip_prefix("from ") {
        Some(rest) => rest.split_once(" import").unwrap_or_default(),
        None => ("", statement.strip_prefix("import ").unwrap_or_default()),
    };
    let package = from.trim().trim_start_matches('.');
    let start = match from.trim().len() - package.len() {
        0 => PathBuf::new(),
        dots => folder.join("../".repeat(dots - 1)),
    };
    let mut files = Vec::new();
    for name in names.split(',').filter_map(|it| it.split_whitespace().next()) {
        let parts = package.split('.').chain(name.split('.')).filter(|it| !it.is_empty());
        let mut path = start.clone();
        // The library wins, even if a file beside the source has that name.
        if !parts.clone().next().is_some_and(|it| Language::Python.has_in_library(it)) {
            for part in parts {
                path.push(part.trim_matches(['(', ')']));
                files.extend([path.with_extension("py"), path.join("__init__.py")]);
            }
        }
    }
    files
}

//! Turns a source file, as its author saved it, into one that a compiler accepts.

use std::path::{Path, PathBuf};

use super::java;
use super::tokens::tokens;
use crate::syntax::{Diagnostic, Source};

#[derive(Clone)]
pub(super) struct Prepared {
    pub file_name: String,
    /// Every line keeps its number.
    pub text: String,
    /// Java's main class, with its package.
    pub class: String,
    pub modules: Vec<Module>,
}

#[derive(Clone)]
pub(crate) struct Module {
    pub path: PathBuf,
    /// Where its copy goes, in the folder of the build.
    pub(super) name: PathBuf,
    pub(super) text: String,
}

impl Prepared {
    /// The texts of the source and of its modules.
    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        [&*self.text].into_iter().chain(self.modules.iter().map(|it| &*it.text))
    }

    pub(super) fn mentions(&self, words: &str) -> bool {
        self.texts().any(|text| text.contains(words))
    }

    /// The modules in C or C++ that have to be named to the compiler, since nothing includes them.
    pub(super) fn linked(&self) -> impl Iterator<Item = &Path> {
        self.modules.iter().map(|it| &*it.name).filter(|name| {
            let file = name.file_name().unwrap_or_default().to_string_lossy();
            [".c", ".cpp", ".cc"].iter().any(|it| file.ends_with(it))
                && !self.mentions(&format!("{file}\""))
        })
    }
}

pub(super) fn read(path: &Path) -> Result<String, Diagnostic> {
    // Comments that were pasted together from several encodings are no reason to refuse a program.
    let text = Source::open_lossy(path)?.text().replace("\r\n", "\n").replace('\r', "\n");
    // DOS editors end a file with Ctrl-Z.
    Ok(format!("{}\n", text.trim_end_matches('\x1a')))
}

/// `language` is the name of the built-in language that it is written in, if any.
pub(super) fn prepare(
    mut text: String,
    modules: Vec<Module>,
    language: Option<&str>,
    extension: &str,
) -> Prepared {
    // The file's own name may hide a module that it imports, or may not be a legal name.
    let mut file_name = format!("main.{extension}");
    let mut class = "Main".to_owned();
    match language {
        Some("c") => file_name = "main.c".to_owned(),
        Some("cpp") => file_name = "main.cpp".to_owned(),
        Some("java") => (file_name, class) = java::names(&text),
        Some("python") => text = without_coding_line(&text),
        Some("javascript") => {
            let module = extension == "mjs" || is_module(&text);
            file_name = if module { "main.mjs" } else { "main.cjs" }.to_owned();
        }
        _ => {}
    }
    if modules.iter().any(|it| it.name == Path::new(&file_name)) {
        file_name.insert(0, '_');
    }
    if cfg!(windows) {
        // Windows has no such device, so each run has its input in the file `dev/stdin`.
        for quote in ['"', '\'', '`'] {
            text = text.replace(&format!("{quote}/dev/stdin"), &format!("{quote}dev/stdin"));
        }
    }
    Prepared { file_name, text, class, modules }
}

/// Whether JavaScript has an `import` or `export` declaration. The word may also be the name of a
/// property, a call, or a part of a regular expression.
pub(super) fn is_module(text: &str) -> bool {
    let tokens = [vec![";"], tokens(text), vec![";"]].concat();
    tokens.windows(3).any(|words| {
        matches!(words[1], "import" | "export")
            && !matches!(words[0], "." | "/" | "^" | "|" | "(")
            && !matches!(words[2], "(" | ":" | "=")
    })
}

/// C++ is often saved as `.c`, and then handed in as C++.
pub(super) fn includes_cpp_header(text: &str) -> bool {
    tokens(text).windows(5).any(|words| {
        matches!(words, ["#", "include", "<", _, ">"] | ["#", "include", "<", "bits", "/"])
    })
}

/// The copy is in UTF-8, so a line such as `# coding: cp949` would be wrong.
pub(super) fn without_coding_line(text: &str) -> String {
    let declares = |line: &str| line.trim_start().starts_with('#') && line.contains("coding");
    let lines = text.split_inclusive('\n').enumerate();
    lines.map(|(index, line)| if index < 2 && declares(line) { "\n" } else { line }).collect()
}

//! Takes a source file as its writer saved it, and makes of it one that a compiler accepts.

use std::path::Path;

use super::{Language, java};
use crate::syntax::{Diagnostic, Source};

pub(super) struct Prepared {
    pub language: &'static Language,
    pub file_name: String,
    /// To be saved as UTF-8. Its lines have the numbers that they had.
    pub text: String,
    /// Java's main class, with its package.
    pub class: String,
}

pub(super) fn prepare(
    path: &Path,
    mut language: &'static Language,
) -> Result<Prepared, Diagnostic> {
    // Comments that were pasted together from several encodings are no reason to refuse a program.
    let mut text = Source::open_lossy(path)?.text().replace("\r\n", "\n").replace('\r', "\n");
    // DOS editors end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\x1a').len());
    text.push('\n');
    if language.name == "c" && includes_cpp_header(&text) {
        language = Language::of(Path::new("main.cpp")).unwrap_or(language);
    }
    // The file's own name may be that of a module which it imports, or no legal name at all.
    let mut file_name = format!("main.{}", language.extensions[0]);
    let mut class = "Main".to_owned();
    match language.name {
        "java" => (file_name, class) = java::names(&text),
        "python" => text = without_coding_line(&text),
        "javascript" => {
            let imports = |line: &str| line.starts_with("import ") || line.starts_with("import{");
            let module =
                path.extension().is_some_and(|it| it == "mjs") || text.lines().any(imports);
            file_name = if module { "main.mjs" } else { "main.cjs" }.to_owned();
        }
        _ => {}
    }
    Ok(Prepared { language, file_name, text, class })
}

/// C++ is often saved as `.c`, and then handed in as C++.
fn includes_cpp_header(text: &str) -> bool {
    let headers = text.lines().filter_map(|line| {
        let rest = line.trim_start().strip_prefix("#include")?.trim_start();
        Some(rest.strip_prefix('<')?.split_once('>')?.0)
    });
    headers.into_iter().any(|header| !header.contains('.') || header.ends_with("stdc++.h"))
}

/// `# coding: cp949` is no longer true of the copy.
fn without_coding_line(text: &str) -> String {
    let declares = |line: &str| line.trim_start().starts_with('#') && line.contains("coding");
    let lines = text.split_inclusive('\n').enumerate();
    lines.map(|(index, line)| if index < 2 && declares(line) { "\n" } else { line }).collect()
}

/// The names in a source that look like those of an input file.
#[derive(Default)]
pub(super) struct InputFiles {
    names: Vec<String>,
    /// Whether it can miss such a file without a word, as C and C++ do, and has no way to read
    /// standard input that would leave our own place in it where it was.
    fails_silently: bool,
}

impl InputFiles {
    pub(super) fn named_in(text: &str) -> Self {
        let is_comment = |line: &&str| ["//", "#", "/*", "*"].iter().any(|it| line.starts_with(it));
        let code = text.lines().map(str::trim_start).filter(|line| !is_comment(line));
        let strings: Vec<_> =
            code.flat_map(|line| line.split(['"', '\'', '`']).skip(1).step_by(2)).collect();
        let is_input = |string: &&&str| {
            let name = string.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
            let is_data = [".txt", ".in", ".inp", ".dat"].iter().any(|it| name.ends_with(it));
            name == "input" || (is_data && !name.starts_with("out"))
        };
        let uses = |ways: [&str; 3]| ways.iter().any(|way| text.contains(way));
        Self {
            names: strings.iter().filter(is_input).map(|&name| name.to_owned()).collect(),
            fails_silently: uses(["freopen", "fopen", "fstream"])
                && !uses(["dev/stdin", "/fd/0", "mmap"]),
        }
    }

    /// The file that a run tried to read, given that it left standard input untouched.
    pub(super) fn culprit(&self, stderr: &str) -> Option<&str> {
        let missing = |name: &&String| {
            let says_so = |line: &str| line.to_lowercase().contains("no such file");
            stderr.lines().any(|line| says_so(line) && line.contains(name.trim_start_matches('.')))
        };
        let silent = || self.names.first().filter(|_| self.fails_silently && stderr.is_empty());
        self.names.iter().find(missing).or_else(silent).map(String::as_str)
    }
}

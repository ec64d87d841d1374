//! Finds out whether a program reads a file in place of standard input.

use std::fs;
use std::path::{Component, Path};

use memchr::memmem;

/// The names in a source that look like those of an input file.
#[derive(Default)]
pub(super) struct InputFiles {
    names: Vec<String>,
    /// Whether it can miss such a file without a word, as C and C++ do, and has no way to read
    /// standard input that would leave our own place in it where it was.
    fails_silently: bool,
}

impl InputFiles {
    /// `binary` is what the source `text` was compiled to, if it exists.
    pub(super) fn of(text: &str, binary: &Path) -> Self {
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
        let fails_silently =
            uses(["freopen", "fopen", "fstream"]) && !uses(["dev/stdin", "/fd/0", "mmap"]);
        let is_compiled = |name: &str| {
            fs::read(binary).map_or(true, |bytes| memmem::find(&bytes, name.as_bytes()).is_some())
        };
        let names = strings.iter().filter(is_input).map(|name| name.replace(r"\\", r"\"));
        // A name that the compiler left out is dropped, unless a run with the file can tell more.
        let counts = |name: &String| !fails_silently || can_be_supplied(name) || is_compiled(name);
        Self { names: names.filter(counts).collect(), fails_silently }
    }

    /// The file that a run tried to read, given that it left standard input untouched. `matters`
    /// tells whether the run goes otherwise when a file is there.
    pub(super) fn missed(&self, stderr: &str, matters: impl Fn(&str) -> bool) -> Option<&str> {
        let missing = |name: &&String| {
            let says_so = |line: &str| {
                line.to_lowercase().contains("no such file")
                    || line.contains("FileNotFoundException")
            };
            // Python doubles each backslash in a name.
            let end = name.rsplit('\\').next().unwrap_or_default().trim_start_matches('.');
            stderr.lines().any(|line| says_so(line) && line.contains(end))
        };
        let silent = || {
            let mut names = self.names.iter().filter(|_| self.fails_silently && stderr.is_empty());
            names.find(|name| !can_be_supplied(name) || matters(name))
        };
        self.names.iter().find(missing).or_else(silent).map(String::as_str)
    }
}

/// Whether a file of this name would lie inside the folder of a run.
pub(super) fn can_be_supplied(name: &str) -> bool {
    Path::new(name).components().all(|it| matches!(it, Component::Normal(_) | Component::CurDir))
}

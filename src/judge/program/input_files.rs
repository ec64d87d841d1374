//! Finds out whether a program reads a file in place of standard input.

use std::fs;
use std::path::{Component, Path};

use memchr::memmem;

use super::source::Prepared;

/// The strings in a source that could be the name of an input file, the likeliest first.
#[derive(Default)]
pub(super) struct InputFiles {
    names: Vec<String>,
    /// Whether the program may fail to open a file without a message, as C and C++ do. False if it
    /// may read standard input in a way that scn can't notice, such as through `/dev/stdin`.
    fails_silently: bool,
}

impl InputFiles {
    /// `binary` is the compiled `source`. It does not exist for a script.
    pub(super) fn of(source: &Prepared, binary: &Path) -> Self {
        /// A file is written if one of the modes follows its name, or one of the writers precedes it.
        const MODES: [&str; 6] = ["w", "wt", "wb", "w+", "a", "a+"];
        const WRITERS: [&str; 4] = ["ofstream", "Writer(", "OutputStream(", "writeFile"];
        let has = |text: &str, ways: &[&str]| ways.iter().any(|way| text.contains(way));
        let text = &source.texts().collect::<String>();
        let fails_silently = has(text, &["freopen", "fopen", "fstream"])
            && !has(text, &["dev/stdin", "/fd/0", "mmap"]);
        let is_compiled = |name: &str| {
            fs::read(binary).map_or(true, |bytes| memmem::find(&bytes, name.as_bytes()).is_some())
        };
        let is_comment =
            |line: &&str| ["//", "#i", "# ", "/*", "*"].iter().any(|it| line.starts_with(it));
        let mut names = Vec::new();
        for line in text.lines().map(str::trim_start).filter(|line| !is_comment(line)) {
            let pieces: Vec<_> = line.split(['"', '\'', '`']).collect();
            for at in (1..pieces.len()).step_by(2) {
                let (before, name) = (pieces[at - 1], pieces[at].replace(r"\\", r"\"));
                let is_written = has(before, &WRITERS)
                    || pieces.get(at + 2).is_some_and(|it| MODES.contains(it));
                let is_likely =
                    has(before, &["open", "stream"]) || has(&name, &[".txt", ".in", ".dat"]);
                // If no run can test the name, it counts only if the compiler kept it in the binary.
                let counts = || {
                    !fails_silently || can_be_supplied(&name) || (is_likely && is_compiled(&name))
                };
                if !is_written && name.contains(char::is_alphanumeric) && counts() {
                    names.push((!is_likely, name));
                }
            }
        }
        names.sort_by_key(|&(is_unlikely, _)| is_unlikely);
        Self { names: names.into_iter().map(|(_, name)| name).collect(), fails_silently }
    }

    /// The file that a run tried to read, given that it left standard input untouched. `matters`
    /// tells whether the result changes when a file of that name exists.
    pub(super) fn missed(&self, stderr: &str, matters: impl Fn(&str) -> bool) -> Option<&str> {
        /// How many names are worth a run each.
        const TRIED: usize = 6;
        const SIGNS: [&str; 4] =
            ["no such file", "nosuchfile", "filenotfound", "permission denied"];
        let says_so = |line: &&str| SIGNS.iter().any(|it| line.to_lowercase().contains(it));
        let complaints: Vec<_> = stderr.lines().filter(says_so).collect();
        let missing = |name: &&String| {
            // Python doubles each backslash in a name.
            let end = name.rsplit(['\\', '/']).next().unwrap_or_default();
            let ends = |line: &str| {
                // Java adds the cause in brackets.
                let start = line.strip_suffix(')').and_then(|it| Some(it.rsplit_once(" (")?.0));
                let line = start.unwrap_or(line).trim_end_matches('\'');
                line.strip_suffix(end).is_some_and(|it| it.ends_with(['\\', '/', '\'', ' ']))
            };
            complaints.iter().any(|line| ends(line) || line.starts_with(&format!("{name}:")))
        };
        let silent = || {
            let names = self.names.iter().filter(|_| self.fails_silently && stderr.is_empty());
            names.take(TRIED).find(|name| !can_be_supplied(name) || matters(name))
        };
        self.names.iter().find(missing).or_else(silent).map(String::as_str)
    }
}

/// Whether a file of this name would lie inside the folder of a run.
pub(super) fn can_be_supplied(name: &str) -> bool {
    Path::new(name).components().all(|it| matches!(it, Component::Normal(_) | Component::CurDir))
}

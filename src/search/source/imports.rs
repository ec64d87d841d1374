//! Which files of a project import a module by its name, and so might get an installed copy of it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::Language;
use super::language::{TEXT, is_word_part};

/// No installed module comes from such a folder.
const UNINSTALLED: [&str; 5] = ["test", "tests", "doc", "docs", "examples"];

pub(crate) struct Imports<'a> {
    top: &'a Path,
    /// The folder in which the engine starts.
    home: &'a Path,
    sources: Vec<Source<'a>>,
}

struct Source<'a> {
    path: &'a PathBuf,
    /// The names under which it, or a folder that holds it, could be imported.
    names: Vec<String>,
    imported: HashSet<String>,
}

/// The sources that have one name, or lie in a folder of that name.
pub(crate) struct Module {
    pub files: Vec<PathBuf>,
    pub importers: Vec<PathBuf>,
}

impl<'a> Imports<'a> {
    /// An indented import may never run. It counts only in the `entries`, which start the engine.
    pub(crate) fn read(
        top: &'a Path,
        home: &'a Path,
        paths: &'a [PathBuf],
        entries: &[PathBuf],
    ) -> Self {
        let source = |path: &'a PathBuf| {
            let (language, text) = (Language::of(path)?, std::fs::read(path).unwrap_or_default());
            let imported = imported(language, &text, entries.contains(path));
            Some(Source { path, names: names(path, top, home), imported })
        };
        Self { top, home, sources: paths.iter().filter_map(source).collect() }
    }

    /// The modules that `file` may belong to, and that some source imports.
    pub(crate) fn modules_with(&self, file: &Path) -> Vec<Module> {
        let paths = |is_wanted: &dyn Fn(&Source<'_>) -> bool| -> Vec<_> {
            self.sources.iter().filter(|it| is_wanted(it)).map(|it| it.path.clone()).collect()
        };
        let module = |name: &String| Module {
            files: paths(&|source| source.names.contains(name)),
            importers: paths(&|source| source.imported.contains(name)),
        };
        let mut modules: Vec<_> = names(file, self.top, self.home).iter().map(module).collect();
        modules.retain(|it| !it.files.is_empty() && !it.importers.is_empty());
        modules
    }
}

fn names(file: &Path, top: &Path, home: &Path) -> Vec<String> {
    let mut folders = file.ancestors().take_while(|folder| !home.starts_with(folder));
    if folders.any(|folder| UNINSTALLED.iter().any(|name| folder.ends_with(name))) {
        return Vec::new();
    }
    let path = file.strip_prefix(top).unwrap_or(file).with_extension("");
    path.iter().map(|name| name.to_string_lossy().into_owned()).collect()
}

/// The modules that `text` imports, but for those of the language's library and relative paths.
fn imported(language: Language, text: &[u8], takes_indented: bool) -> HashSet<String> {
    let (code, mut start, mut paths) = (language.code(text), 0, Vec::new());
    for line in code.split_inclusive(|&byte| byte == b'\n') {
        let written = &text[start..start + line.len()];
        start += line.len();
        if takes_indented || !written[0].is_ascii_whitespace() {
            let statements = String::from_utf8_lossy(line);
            paths.extend(statements.split(';').flat_map(|it| in_statement(language, it)));
            paths.extend(in_strings(line, written));
        }
    }
    paths.iter().flat_map(|path| names_in(language, path)).map(str::to_owned).collect()
}

/// The parts of an imported `path` that may be the name of a file or a folder of the project.
fn names_in(language: Language, path: &str) -> Vec<&str> {
    let parts: Vec<_> = path.split(['.', '/']).collect();
    match (language, &parts[..]) {
        (_, [first, ..]) if first.is_empty() || language.has_in_library(first) => Vec::new(),
        (Language::Java, [.., class]) => vec![class],
        (Language::Python, _) => parts,
        _ => parts.into_iter().filter(|part| !part.starts_with('@')).take(1).collect(),
    }
}

/// The `a.b` of `import a.b` and of `from a.b import c`.
fn in_statement(language: Language, line: &str) -> Vec<String> {
    let listed = match (language, line.trim().split_once(' ')) {
        (Language::Python | Language::Java, Some(("import" | "from", rest))) => rest,
        _ => return Vec::new(),
    };
    let items = listed.split(" import").take(1).flat_map(|it| it.split(','));
    items.filter_map(|item| item.split_whitespace().next()).map(str::to_owned).collect()
}

/// The strings that name a module, as in `require("a")`. `written` is the line with its strings.
fn in_strings(line: &[u8], written: &[u8]) -> Vec<String> {
    const LEADS: [&[u8]; 5] = [b"from", b"import", b"require", b"import_module", b"__import__"];
    let (mut at, mut is_wanted, mut strings) = (0, false, Vec::new());
    for part in line.chunk_by(|&a, &b| (a == TEXT) == (b == TEXT)) {
        if part[0] != TEXT {
            let mut words = part.rsplit(|&byte| !is_word_part(byte)).filter(|it| !it.is_empty());
            is_wanted = words.next().is_some_and(|word| LEADS.contains(&word));
        } else if is_wanted && !line.starts_with(b"import type ") {
            let string = String::from_utf8_lossy(&written[at..at + part.len()]);
            strings.push(string.trim_matches(['"', '\'', '`']).to_owned());
        }
        at += part.len();
    }
    strings
}

#[cfg(test)]
mod tests {
    use super::Language::{Java, JavaScript, Python, TypeScript};
    use super::imported;

    #[test]
    fn only_a_module_that_may_be_installed_counts() {
        for (language, text, expected) in [
            (Python, "\u{feff}from a.x import y, z\nimport b as c, d.e  # import f", "a b d e x"),
            (Python, "import os; from a import b", "a"),
            (JavaScript, "require('@me/events')", "events"),
            (Python, "import random\nfrom . import x\nif x:\n    import y\n'''\nimport z\n'''", ""),
            (Python, "game = importlib.import_module('a')", "a"),
            (JavaScript, "import {\n  x,\n} from '@me/a/x.js';\nlet b = require(\"b\");", "a b"),
            (JavaScript, "require('./x.js'); require('fs'); print('y'); // require('z')", ""),
            (TypeScript, "import type { X } from 'x';", ""),
            (Java, "import java.util.List;\nimport org.me.Board;", "Board"),
        ] {
            let mut found = Vec::from_iter(imported(language, text.as_bytes(), false));
            found.sort();
            assert_eq!(found.join(" ").trim(), expected, "{text}");
        }
    }
}

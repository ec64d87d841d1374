//! Holds `src/` to the shape that `docs/architecture.md` describes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A module may use only those before it.
const LAYERS: &[&str] = &[
    "text",
    "hash",
    "panics",
    "paths",
    "excerpt",
    "files",
    "model",
    "syntax",
    "check",
    "games",
    "interpreter",
    "process",
    "capabilities",
    "search",
    "settings",
    "runner",
    "report",
    "api",
    "edit",
    "judge",
    "lsp",
    "cli",
    "fuzz",
];

/// The code of each file by its path under `src/`, without its tests.
fn sources() -> BTreeMap<String, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut folders, mut sources) = (vec![root.clone()], BTreeMap::new());
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
            if path.is_dir() {
                folders.push(path);
            } else if !name.ends_with("tests.rs") {
                let text = fs::read_to_string(path).unwrap().replace('\r', "");
                let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
                sources.insert(name, code.to_owned());
            }
        }
    }
    sources
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The first names of the paths that follow `prefix`: `a` for `crate::a::b`, and both for `crate::{a, b}`.
fn named_after<'a>(prefix: &str, code: &'a str) -> Vec<&'a str> {
    let names = code.split(prefix).skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    names.filter_map(|path| words(path).next()).collect()
}

#[test]
fn a_module_uses_only_the_layers_below_it() {
    let layer = |name: &str| LAYERS.iter().position(|&layer| layer == name);
    for (path, code) in
        sources().iter().filter(|(path, _)| !matches!(&path[..], "lib.rs" | "main.rs"))
    {
        let own =
            layer(words(path).next().unwrap()).unwrap_or_else(|| panic!("{path} has no layer"));
        for used in named_after("crate::", code) {
            assert!(layer(used) <= Some(own), "{path} uses `{used}`, which lies above it");
        }
    }
}

#[test]
fn no_files_of_a_folder_import_each_other_in_a_circle() {
    let sources = sources();
    let imports = |(path, code): (&String, &String)| {
        let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
        let siblings =
            named_after("super::", code).into_iter().map(|name| format!("{folder}/{name}.rs"));
        (path.clone(), siblings.filter(|it| it != path && !path.ends_with("mod.rs")).collect())
    };
    let mut left: BTreeMap<String, BTreeSet<String>> = sources.iter().map(imports).collect();
    while let Some(free) =
        left.iter().find(|(_, used)| !used.iter().any(|it| left.contains_key(it)))
    {
        left.remove(&free.0.clone());
    }
    assert!(left.is_empty(), "these lie on a circle, or import one that does: {:?}", left.keys());
}

/// The examples in `--help` are commands to type, so they have to name a game.
fn without_examples(code: &str) -> String {
    let mut parts = code.split("const EXAMPLES");
    let first = parts.next().unwrap();
    parts.fold(first.to_owned(), |code, part| code + part.split_once("\";\n").unwrap().1)
}

#[test]
fn shared_code_names_no_game() {
    let is_public_api = |path: &str| path == "lib.rs" || path.starts_with("api/");
    for (path, code) in
        sources().iter().filter(|(path, _)| !path.starts_with("games/") && !is_public_api(path))
    {
        let code = without_examples(code).to_lowercase();
        let line = code.lines().find(|line| line.contains("snake") || line.contains("2048"));
        assert_eq!(line, None, "{path} names a game");
    }
}

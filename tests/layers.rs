//! Holds `src/` to the shape that `docs/internals/architecture.md` describes.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::iter::Peekable;
use std::path::Path;
use std::sync::LazyLock;
use std::{fs, slice};

use proc_macro2::{Delimiter, TokenStream, TokenTree, token_stream};

/// A module may use only those before it.
const LAYERS: &[&str] = &[
    "text",
    "hash",
    "panics",
    "paths",
    "excerpt",
    "files",
    "model",
    "engine",
    "powers",
    "syntax",
    "check",
    "printer",
    "games",
    "interpreter",
    "wording",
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

/// A path in the code, such as `super::tree::Kind`.
type ItemPath = Vec<String>;

/// The paths that one file names.
#[derive(Default)]
struct Module {
    file: String,
    /// What each `use` brings in, with the name that it gets. A glob has the name `*`.
    imports: Vec<(String, ItemPath)>,
    /// Its private imports, and the paths outside any `use`. A re-export is none of these.
    mentions: BTreeSet<ItemPath>,
    /// The names of the items that it defines.
    items: BTreeSet<String>,
}

const DEFINING: [&str; 8] = ["mod", "fn", "struct", "enum", "trait", "type", "const", "static"];

type Tokens = Peekable<token_stream::IntoIter>;

fn is(token: &TokenTree, text: &str) -> bool {
    match token {
        TokenTree::Ident(word) => word == text,
        TokenTree::Punct(sign) => text.starts_with(sign.as_char()),
        _ => false,
    }
}

/// Reads a path, or all the paths of a tree such as `a::{b, c as d}`, each with its last name.
fn read_paths(tokens: &mut Tokens, mut path: ItemPath) -> Vec<(String, ItemPath)> {
    let is_part = |token: &TokenTree| match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        _ => matches!(token, TokenTree::Ident(_)) || is(token, "*"),
    };
    while let Some(part) = tokens.next_if(is_part) {
        if let TokenTree::Group(list) = part {
            let (mut items, mut paths) = (list.stream().into_iter().peekable(), Vec::new());
            while items.peek().is_some() {
                paths.extend(read_paths(&mut items, path.clone()));
                items.find(|token| is(token, ","));
            }
            return paths;
        }
        path.extend(Some(part.to_string()).filter(|name| name != "self"));
        if !(0..2).all(|_| tokens.next_if(|token| is(token, ":")).is_some()) {
            break;
        }
    }
    let alias = tokens.next_if(|token| is(token, "as")).and_then(|_| tokens.peek());
    let name = alias.map(|alias| alias.to_string()).or(path.last().cloned());
    name.map(|name| (name, path)).into_iter().collect()
}

impl Module {
    fn read(&mut self, code: TokenStream) {
        let (mut tokens, mut is_public) = (code.into_iter().peekable(), false);
        while let Some(token) = tokens.peek().cloned() {
            match &token {
                TokenTree::Ident(word) if word == "use" => {
                    tokens.next();
                    let imports = read_paths(&mut tokens, Vec::new());
                    tokens.find(|token| is(token, ";"));
                    let private = imports.iter().filter(|_| !is_public);
                    self.mentions.extend(private.map(|(_, path)| path.clone()));
                    self.imports.extend(imports);
                }
                TokenTree::Ident(word) if DEFINING.iter().any(|it| word == it) => {
                    tokens.next();
                    let is_name = |it: &TokenTree| matches!(it, TokenTree::Ident(it) if it != "fn");
                    self.items.extend(tokens.next_if(is_name).map(|name| name.to_string()));
                }
                TokenTree::Ident(_) => {
                    let paths = read_paths(&mut tokens, Vec::new());
                    self.mentions.extend(paths.into_iter().map(|(_, path)| path));
                }
                TokenTree::Group(group) => {
                    tokens.next();
                    self.read(group.stream());
                    // The `(crate)` of `pub(crate)` is part of the visibility.
                    continue;
                }
                // A field, a method and a lifetime are no paths.
                TokenTree::Punct(sign) if ".'".contains(sign.as_char()) => {
                    tokens.next();
                    if tokens.next_if(|next| is(next, ".")).is_none() {
                        tokens.next_if(|next| matches!(next, TokenTree::Ident(_)));
                    }
                }
                _ => _ = tokens.next(),
            }
            is_public = is(&token, "pub");
        }
    }
}

/// The modules of the library by their paths.
struct Crate(BTreeMap<ItemPath, Module>);

/// For each file, the other files whose items it uses, each with one such item.
type Graph = BTreeMap<String, BTreeMap<String, String>>;

static GRAPH: LazyLock<Graph> = LazyLock::new(|| Crate::of(&sources()).graph());

impl Crate {
    fn of(sources: &BTreeMap<String, String>) -> Self {
        let module = |(file, code): (&String, &String)| {
            let names = file.trim_end_matches(".rs").split('/');
            let path = names.filter(|name| !matches!(*name, "mod" | "lib")).map(str::to_owned);
            let mut module = Module { file: file.clone(), ..Module::default() };
            module.read(code.parse().unwrap_or_else(|error| panic!("{file}: {error}")));
            (path.collect(), module)
        };
        let of_library =
            sources.iter().filter(|(file, _)| file.ends_with(".rs") && *file != "main.rs");
        Self(of_library.map(module).collect())
    }

    /// The files that may define the item at `path`, as seen from the module `at`. There can be
    /// two, as each system has its own. A path that ends at a module names no item.
    fn files_of(&self, at: &[String], path: &[String]) -> Vec<&str> {
        let Some((first, rest)) = path.split_first() else { return Vec::new() };
        let (module, child) = (&self.0[at], [at, slice::from_ref(first)].concat());
        let mut imports: Vec<_> = module.imports.iter().filter(|it| it.0 == *first).collect();
        // In `use format::format`, the first name is not the one that is imported.
        imports.retain(|(_, target)| target[0] != *first || (rest.is_empty() && target.len() > 1));
        match &first[..] {
            "crate" => self.files_of(&[], rest),
            "super" => self.files_of(&at[..at.len() - 1], rest),
            _ if self.0.contains_key(&child) && (imports.is_empty() || !rest.is_empty()) => {
                self.files_of(&child, rest)
            }
            _ if imports.is_empty() => vec![self.in_glob(at, first).unwrap_or(&module.file)],
            _ => imports.iter().flat_map(|it| self.files_of(at, &[&it.1, rest].concat())).collect(),
        }
    }

    /// The child of the module `at` from which a glob brings in `name`.
    fn in_glob(&self, at: &[String], name: &str) -> Option<&str> {
        let globs = self.0[at].imports.iter().filter(|(name, _)| name == "*");
        let mut children = globs.filter_map(|(_, path)| self.0.get(&[at, &path[..1]].concat()));
        children.find(|child| child.items.contains(name)).map(|child| &child.file[..])
    }

    fn graph(&self) -> Graph {
        let uses = |(at, module): (&ItemPath, &Module)| {
            let edges = module.mentions.iter().flat_map(|path| {
                let others =
                    self.files_of(at, path).into_iter().filter(|file| *file != module.file);
                others.map(|file| (file.to_owned(), path.join("::")))
            });
            (module.file.clone(), edges.collect())
        };
        self.0.iter().map(uses).collect()
    }
}

/// Each circle that is the shortest for one of its files, in words.
fn circles(graph: &Graph) -> BTreeSet<String> {
    let shortest_from = |start: &String| {
        let (mut ways, mut seen) = (VecDeque::from([vec![start]]), BTreeSet::new());
        while let Some(mut way) = ways.pop_front() {
            let uses = &graph[way[way.len() - 1]];
            if uses.contains_key(start) {
                let first = (0..way.len()).min_by_key(|&index| way[index]).unwrap();
                way.rotate_left(first);
                let steps = way.iter().zip(way.iter().cycle().skip(1));
                let steps = steps.map(|(&from, &to)| format!("{from} uses {}", graph[from][to]));
                return Some(steps.collect::<Vec<_>>().join(", "));
            }
            let new = uses.keys().filter(|&file| seen.insert(file));
            ways.extend(new.map(|file| [&way[..], &[file]].concat()));
        }
        None
    };
    graph.keys().filter_map(shortest_from).collect()
}

/// The file or folder right under `src/` that holds `file`.
fn layer_of(file: &str) -> &str {
    file.split(['/', '.']).next().unwrap()
}

/// Every use of another file's item for which `is_wrong` holds, given the layers of the two files.
fn uses_where(is_wrong: impl Fn(&str, &str) -> bool) -> Vec<String> {
    let uses = GRAPH.iter().flat_map(|(from, uses)| uses.iter().map(move |it| (from, it)));
    uses.filter(|(from, (to, _))| is_wrong(layer_of(from), layer_of(to)))
        .map(|(from, (to, item))| format!("{from} uses {item} of {to}"))
        .collect()
}

#[test]
fn a_module_uses_only_the_layers_below_it() {
    let height = |name: &str| {
        let height = LAYERS.iter().chain(&["lib"]).position(|&layer| layer == name);
        height.unwrap_or_else(|| panic!("{name} has no layer"))
    };
    let upward = uses_where(|user, used| height(used) > height(user));
    assert!(upward.is_empty(), "{upward:#?}");
}

#[test]
fn only_the_command_line_and_the_fuzzer_use_the_judge() {
    let uses =
        uses_where(|user, used| used == "judge" && !["judge", "cli", "fuzz"].contains(&user));
    assert!(uses.is_empty(), "{uses:#?}");
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let circles = circles(&GRAPH);
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    let circles_with = |code: &str| {
        let files = [
            ("lib.rs", "mod a;"),
            ("a/mod.rs", "mod b; mod c; pub(crate) use b::{One as Uno}; pub use b::*; use b as d;"),
            ("a/b.rs", "pub struct One(super::c::deep::Two);"),
            ("a/c/mod.rs", "pub mod deep;"),
            ("a/c/deep.rs", code),
        ];
        let sources = files.map(|(file, code)| (file.to_owned(), code.to_owned()));
        circles(&Crate::of(&sources.into()).graph()).len()
    };
    for code in [
        "use super::super::b::One;",
        "use crate::a::{c::{self}, b::{One}};",
        "use crate::a::Uno;",
        "use crate::a::One;",
        "use crate::a::d::One;",
        "use crate::a::{self as x}; fn f(one: x::Uno) {}",
        "fn f() { println!(\"{}\", crate::a::b::One); }",
    ] {
        assert_eq!(circles_with(code), 1, "{code}");
    }
    assert_eq!(circles_with("/// [`crate::a::Uno`]\nconst A: &str = \"crate::a::Uno\";"), 0);
}

#[test]
fn the_feature_cli_gates_only_whole_modules() {
    let mut misplaced = Vec::new();
    for (file, code) in sources() {
        let lines: Vec<_> = code.lines().map(str::trim).collect();
        for at in (0..lines.len()).filter(|&at| lines[at].contains("feature = \"cli\"")) {
            let item = lines[at..].iter().find(|line| !line.starts_with(['#', '/'])).unwrap();
            let is_module = item.ends_with(';') && item.split(' ').any(|word| word == "mod");
            if !is_module && !lines[at].starts_with("#![") {
                misplaced.push(format!("{file}:{}", at + 1));
            }
        }
    }
    assert!(misplaced.is_empty(), "{misplaced:#?}");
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

//! Pairs the judge's input files with their answers, by name.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use crate::model::input::is_number;
use crate::paths::canonical;
use crate::runner::relative;

const INPUT_WORDS: [&str; 2] = ["in", "input"];
const ANSWER_WORDS: [&str; 5] = ["ans", "answer", "expected", "out", "output"];

pub(crate) struct TestFile {
    /// The start of the names of its scenarios.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

pub(crate) struct Listing {
    pub inputs: Vec<TestFile>,
    /// The answer files that belong to none of the inputs.
    pub orphans: BTreeSet<PathBuf>,
    /// The files in a folder that are named like neither an input nor an answer.
    pub others: Vec<PathBuf>,
}

/// Lists the files among `paths` and under them.
pub(crate) fn find(paths: &[PathBuf]) -> Result<Listing, ignore::Error> {
    let (mut found, mut answers, mut others) = (Vec::new(), BTreeSet::new(), Vec::new());
    let mut folders = BTreeMap::new();
    for path in paths {
        let is_folder = path.is_dir();
        for file in if is_folder { files_under(path)? } else { vec![path.clone()] } {
            let is_input = role(&file, &INPUT_WORDS).is_some();
            if !is_input && role(&file, &ANSWER_WORDS).is_some() && file.exists() {
                answers.insert(file);
            } else if is_input || !is_folder {
                let from = if is_folder { path } else { file.parent().unwrap_or(path) };
                let name = relative(&file.with_extension(""), from);
                found.push(TestFile { name, answer: answer_to(&file, &mut folders), input: file });
            } else if !paths.contains(&file) {
                others.push(file);
            }
        }
    }
    let mut seen = BTreeSet::new();
    found.retain(|file| seen.insert(canonical(&file.input).unwrap_or(file.input.clone())));
    found.iter().flat_map(|file| &file.answer).for_each(|answer| _ = answers.remove(answer));
    Ok(Listing { inputs: found, orphans: answers, others })
}

/// Sorted so that `2.in` comes before `10.in`.
fn files_under(folder: &Path) -> Result<Vec<PathBuf>, ignore::Error> {
    let walk = WalkBuilder::new(folder).standard_filters(false).hidden(true).build();
    let mut files =
        walk.map(|entry| entry.map(ignore::DirEntry::into_path)).collect::<Result<Vec<_>, _>>()?;
    files.retain(|path| path.is_file());
    files.sort_by_cached_key(|path| {
        let pad =
            |part: &str| if is_number(part) { format!("{part:0>20}") } else { part.to_owned() };
        parts(&path.to_string_lossy()).into_iter().map(pad).collect::<String>()
    });
    Ok(files)
}

/// The runs of letters, of digits and of other characters.
fn parts(name: &str) -> Vec<&str> {
    let kind = |c: char| (c.is_alphabetic(), c.is_ascii_digit());
    let (mut parts, mut rest) = (Vec::new(), name);
    while let Some(first) = rest.chars().next() {
        let part;
        (part, rest) = rest.split_at(rest.find(|c| kind(c) != kind(first)).unwrap_or(rest.len()));
        parts.push(part);
    }
    parts
}

/// Finds the word in a file's name that says whether the file is an input or an answer. If that word
/// is among `words`, returns its index there, and the name without the word. That name is the same
/// for `a.in` and `a.out`, and for `input1.txt` and `output1.txt`.
fn role(path: &Path, words: &[&str]) -> Option<(usize, String)> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let plain_text = name.strip_suffix(".txt");
    let mut parts = parts(plain_text.unwrap_or(&name));
    let has_extension = plain_text.is_none() && parts.contains(&".");
    let says_role = |part: &&str| INPUT_WORDS.contains(part) || ANSWER_WORDS.contains(part);
    // `input.py` is not a test file.
    let at = parts.iter().rposition(says_role).filter(|&at| {
        !has_extension || parts[at + 1..].iter().all(|part| !part.starts_with(char::is_alphabetic))
    })?;
    let rank = words.iter().position(|&word| word == parts[at])?;
    parts[at] = "*";
    Some((rank, parts.concat()))
}

/// For each folder that was looked into, its answer files by their names without the role.
type Folders = BTreeMap<PathBuf, BTreeMap<String, PathBuf>>;

/// Looks beside `input`, and for `input/input1.txt` in `output/` too.
fn answer_to(input: &Path, folders: &mut Folders) -> Option<PathBuf> {
    let (_, key) = role(input, &INPUT_WORDS)?;
    let folder = input.parent()?;
    let siblings = ANSWER_WORDS.iter().map(|word| folder.with_file_name(word));
    let siblings = siblings.filter(|_| role(folder, &INPUT_WORDS).is_some());
    [folder.to_owned()].into_iter().chain(siblings).find_map(|folder| {
        folders.entry(folder).or_insert_with_key(|folder| answers_in(folder)).get(&key).cloned()
    })
}

/// `a.ans` wins over `a.out`, which may be what a program printed.
fn answers_in(folder: &Path) -> BTreeMap<String, PathBuf> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let paths = entries.map(|entry| folder.join(entry.file_name())).filter(|path| path.is_file());
    let mut answers: Vec<_> =
        paths.filter_map(|path| Some((role(&path, &ANSWER_WORDS)?, path))).collect();
    answers.sort();
    answers.into_iter().rev().map(|((_, key), path)| (key, path)).collect()
}

//! Finds the students in what was downloaded, and the one solution of each.

mod archive;
mod names;
mod tree;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::judge::cases::names::{Names, file_stem};
use crate::judge::program::{SourceFile, Toolchains, extension, plain_name};
use crate::process::TempFolder;
use crate::text::either;
use tree::{Kind, Node, Reader, Unusable};

pub(crate) struct Solution {
    pub source: SourceFile,
    /// Safe as the name of a file, and unlike any other in the class even without letter case.
    pub stem: String,
    pub unusable: Option<Unusable>,
}

#[derive(Default)]
pub(crate) struct Class {
    pub solutions: Vec<Solution>,
    /// A sentence on each file that might have been someone's work, and has no row.
    pub left_out: Vec<String>,
    /// Holds the sources that came in zips.
    unpacked: Vec<TempFolder>,
}

/// The extensions of other languages. Such a file is a solution wherever it lies.
const OTHER_LANGUAGES: &str = "kt kts swift go rb cs ts scala php pl lua d dart fs hs ml pas vb \
    r jl nim zig ex exs erl clj lisp scm rkt groovy f90 m mm asm adb cob ipynb";
/// What may lie beside the students' work: notes, test cases and reports.
const NOTES: &str = "txt md csv xlsx json html toml scn in out ans log h hpp class o exe";
/// The folders of a project, which are no students.
const PARTS: &str = "src source main app lib include util utils test tests bin build out";
/// Moodle puts this after a student's name and number, in each file or folder of theirs.
const MOODLE: &str = "_assignsubmission_";

fn is_in(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|it| it.eq_ignore_ascii_case(word))
}

/// Whether `path` may hold the work of several people.
pub(crate) fn is_collection(path: &Path) -> bool {
    path.is_dir() || (extension(path) == "zip" && path.is_file())
}

/// Each of `paths` that is a single file, and the students' work in the others. `out` is the
/// folder for counterexamples.
pub(crate) fn gather(
    paths: &[PathBuf],
    toolchains: &Toolchains,
    out: &Path,
) -> Result<Class, String> {
    let (mut reader, mut roll) = (Reader::new(out), Roll { toolchains, class: Class::default() });
    let names = paths.iter().map(|it| it.as_os_str().as_encoded_bytes().to_vec());
    for (path, shown) in paths.iter().zip(names::readable(names.collect())) {
        let (before, shown) = (roll.class.solutions.len(), PathBuf::from(shown));
        if is_collection(path) {
            roll.add_class(&reader.read(shown.strip_prefix(".").unwrap_or(&shown).into(), path));
        } else {
            roll.add(SourceFile { shown, ..SourceFile::at(path) }, None);
        }
        if roll.class.solutions.len() == before {
            return Err(format!("{}: this folder holds no source file", path.display()));
        }
    }
    let mut class = roll.class;
    let (here, mut seen) = (std::env::current_dir().unwrap_or_default(), HashSet::new());
    class.solutions.retain(|it| seen.insert(here.join(&it.source.shown)));
    let mut names = Names::default();
    for Solution { source: SourceFile { shown, .. }, stem, .. } in &mut class.solutions {
        // The folders are part of the name, so that separate runs on two `Main.java` keep both.
        let name = shown.strip_prefix(&here).unwrap_or(shown).with_extension("");
        *stem = names.claim(&file_stem(&name.to_string_lossy()));
    }
    class.unpacked = reader.unpacked;
    Ok(class)
}

struct Roll<'a> {
    toolchains: &'a Toolchains,
    class: Class,
}

impl Roll<'_> {
    fn add(&mut self, source: SourceFile, unusable: Option<Unusable>) {
        self.class.solutions.push(Solution { source, stem: String::new(), unusable });
    }

    fn leave_out(&mut self, node: &Node, why: &str) {
        self.class.left_out.push(format!("{} is left out: {why}", node.shown.display()));
    }

    fn is_source(&self, node: &Node) -> bool {
        !matches!(node.kind, Kind::Folder(_))
            && (self.toolchains.know(&node.shown)
                || is_in(OTHER_LANGUAGES, &extension(&node.shown)))
    }

    fn has_source(&self, node: &Node) -> bool {
        self.is_source(node) || node.children().iter().any(|it| self.has_source(it))
    }

    fn is_note(&self, node: &Node) -> bool {
        let kind = node.shown.extension().unwrap_or_default().to_string_lossy();
        let is_code = || {
            let text = SourceFile::at(&node.path).text().unwrap_or_default();
            ["main(", "input(", "stdin"].iter().any(|it| text.contains(it))
        };
        matches!(node.kind, Kind::File)
            && (kind.is_empty() || is_in(NOTES, &kind))
            && !(self.is_source(node)
                || node.name().contains(MOODLE)
                || (kind == "txt" && is_code()))
    }

    /// Whether a folder holds several people's folders, as that of one section of a course does.
    fn is_section(&self, node: &Node) -> bool {
        let work = node.children().iter().filter(|it| self.has_source(it));
        !node.name().contains(MOODLE)
            && !work.clone().any(|it| self.is_source(it))
            && work.filter(|it| !is_in(PARTS, it.name())).count() > 1
    }

    /// Whatever lies right in the folder is a student's, since it may be all that they handed in.
    fn add_class(&mut self, class: &Node) {
        let Kind::Folder(children) = &class.kind else { return self.add_student(&[class]) };
        let (notes, work): (Vec<_>, Vec<_>) = children.iter().partition(|it| self.is_note(it));
        notes.iter().for_each(|note| self.leave_out(note, "it is no source file"));
        if let [only] = work[..]
            && !only.name().contains(MOODLE)
            && only.children().iter().any(|it| !self.is_note(it))
        {
            return self.add_class(only);
        }
        let has_sections = work.iter().all(|it| self.is_section(it) || !self.has_source(it));
        let loose = work.iter().filter(|it| matches!(it.kind, Kind::File));
        let users: HashMap<_, _> = loose
            .flat_map(|&user| self.modules(&SourceFile::at(&user.path)).map(move |it| (it, user)))
            .collect();
        let user_of = |node: &Node| node.leaves().iter().find_map(|it| users.get(&it.path));
        let is_one_project = work.iter().filter(|it| user_of(it).is_none()).count() == 1;
        let is_same_student = |a: &&Node, b: &&Node| {
            a.name()
                .split_once(MOODLE)
                .is_some_and(|(who, _)| b.name().starts_with(&[who, MOODLE].concat()))
        };
        for student in work.chunk_by(is_same_student) {
            match user_of(student[0]) {
                Some(_) if is_one_project => {}
                Some(user) => self.refuse(student[0], Unusable::Module(user.name().to_owned())),
                None if has_sections && self.is_section(student[0]) => self.add_class(student[0]),
                None => self.add_student(student),
            }
        }
    }

    fn refuse(&mut self, node: &Node, why: Unusable) {
        self.add(SourceFile { shown: node.shown.clone(), ..SourceFile::at(&node.path) }, Some(why));
    }

    fn modules(&self, source: &SourceFile) -> impl Iterator<Item = PathBuf> + use<> {
        source.modules(self.toolchains).into_iter().map(|module| module.path)
    }

    /// Adds the one row of a student who handed in all of `work`.
    fn add_student(&mut self, work: &[&Node]) {
        const LISTED: usize = 5;
        let leaves: Vec<_> = work.iter().flat_map(|it| it.leaves()).collect();
        let sources: Vec<_> = leaves.iter().copied().filter(|it| self.is_source(it)).collect();
        let trouble = |node: &Node| match &node.kind {
            Kind::Unusable(why) => Some(why.clone()),
            _ => None,
        };
        let entry = match self.entries(sources.clone())[..] {
            [entry] => entry,
            [] => {
                let first = leaves.iter().find_map(|&it| Some((it, trouble(it)?)));
                let (node, why) = first.unwrap_or((work[0], Unusable::NoSource));
                return self.refuse(node, why);
            }
            ref several => {
                let name = |it: &&Node| {
                    format!(
                        "`{}`",
                        it.shown
                            .strip_prefix(&work[0].shown)
                            .ok()
                            .filter(|_| work.len() == 1)
                            .unwrap_or(it.name().as_ref())
                            .display()
                    )
                };
                let more = (several.len() > LISTED).then(|| "another".to_owned());
                let names = either(several.iter().take(LISTED).map(name).chain(more));
                return self.refuse(work[0], Unusable::UnclearEntry(names));
            }
        };
        let unknown = (!self.toolchains.know(&entry.shown)).then_some(Unusable::UnknownLanguage);
        if let Some(why) = trouble(entry).or(unknown) {
            return self.refuse(entry, why);
        }
        let files = leaves.iter().filter(|it| matches!(it.kind, Kind::File));
        let others = files.map(|it| it.path.clone()).collect();
        let source =
            SourceFile { shown: entry.shown.clone(), others, ..SourceFile::at(&entry.path) };
        let used: HashSet<_> = self.modules(&source).chain([entry.path.clone()]).collect();
        let unread = leaves.iter().filter(|it| {
            trouble(it).is_some() && !sources.iter().any(|source| source.path == it.path)
        });
        for other in sources.iter().chain(unread).filter(|it| !used.contains(&it.path)) {
            self.leave_out(other, &format!("{} is judged, and does not use it", entry.name()));
        }
        self.add(source, None);
    }

    /// Those of a student's sources that are likeliest to start the program.
    fn entries<'a>(&self, mut sources: Vec<&'a Node>) -> Vec<&'a Node> {
        let file =
            |node: &Node| matches!(node.kind, Kind::File).then(|| SourceFile::at(&node.path));
        let stem = |node: &Node| {
            plain_name(&node.shown).file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
        };
        let is_aside = |stem: &str| {
            stem.starts_with("test") || stem.ends_with("test") || is_in("setup __init__", stem)
        };
        narrow(&mut sources, |it| file(it).is_none_or(|it| it.can_start(self.toolchains)));
        narrow(&mut sources, |it| !is_aside(&stem(it)));
        let used: HashSet<_> =
            sources.iter().filter_map(|it| file(it)).flat_map(|it| self.modules(&it)).collect();
        narrow(&mut sources, |it| !used.contains(&it.path));
        // The same file is often there twice: in a zip, and unpacked beside it.
        let mut texts = HashSet::new();
        sources
            .retain(|it| file(it).and_then(|it| it.text().ok()).is_none_or(|it| texts.insert(it)));
        let folder = sources.first().map(|it| it.shown.parent());
        if sources.iter().all(|it| Some(it.shown.parent()) == folder) {
            narrow(&mut sources, |it| stem(it) == "main");
        }
        sources
    }
}

/// Keeps those that pass the test, unless none does.
fn narrow(nodes: &mut Vec<&Node>, test: impl Fn(&Node) -> bool) {
    let passing: Vec<_> = nodes.iter().copied().filter(|it| test(it)).collect();
    if !passing.is_empty() {
        *nodes = passing;
    }
}

//! Finds the students in what was downloaded, and the one solution of each.

mod archive;
mod names;
mod tree;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::files::real;
use crate::judge::cases::names::{Names, file_stem};
use crate::judge::program::{SourceFile, Toolchains, extension, plain_name};
use crate::process::TempFolder;
use crate::text::either;
use tree::{Kind, Node, Reader, Unusable};

pub(crate) struct Solution {
    pub source: SourceFile,
    /// A safe file name that is unique in the class, even if letter case is ignored.
    pub stem: String,
    pub unusable: Option<Unusable>,
    /// The names of the student's other sources, which are not judged.
    pub unused: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Class {
    pub solutions: Vec<Solution>,
    /// One for each file that has no row but might be someone's work, and for each section.
    pub warnings: Vec<String>,
    /// Holds the sources that came in zips.
    unpacked: Vec<TempFolder>,
}

/// The extensions of other languages. Such a file is a solution wherever it lies.
const OTHER_LANGUAGES: &str = "kt kts swift go rb cs ts scala php pl lua d dart fs hs ml pas vb \
    r jl nim zig ex exs erl clj lisp scm rkt groovy f90 m mm asm adb cob ipynb";
/// What may lie beside the students' work: notes, test cases and reports.
const NOTES: &str = "txt md csv xlsx json html toml scn in out ans log h hpp class o exe";
/// The folders of a project, which are not students.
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

/// A path that names a file is one solution, and a folder or a zip is searched for students. `out`
/// is the folder for counterexamples.
pub(crate) fn gather(
    paths: &[PathBuf],
    toolchains: &Toolchains,
    out: &Path,
) -> Result<Class, String> {
    let (mut reader, mut roster) =
        (Reader::new(out), Roster { toolchains, class: Class::default() });
    let names = paths.iter().map(|it| it.as_os_str().as_encoded_bytes().to_vec());
    for (path, shown) in paths.iter().zip(names::readable(names.collect())) {
        // A shell's `*` names the folder of an earlier run's counterexamples too.
        if paths.len() > 1 && real(path) == real(out) {
            continue;
        }
        let (before, shown) = (roster.class.solutions.len(), PathBuf::from(shown));
        if is_collection(path) {
            roster.add_class(&reader.read(shown.strip_prefix(".").unwrap_or(&shown).into(), path));
        } else {
            roster.add(SourceFile { shown, ..SourceFile::at(path) }, None, Vec::new());
        }
        if roster.class.solutions.len() == before {
            return Err(format!("{}: this folder holds no source file", path.display()));
        }
    }
    let mut class = roster.class;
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

struct Roster<'a> {
    toolchains: &'a Toolchains,
    class: Class,
}

impl Roster<'_> {
    fn add(&mut self, source: SourceFile, unusable: Option<Unusable>, unused: Vec<String>) {
        self.class.solutions.push(Solution { source, stem: String::new(), unusable, unused });
    }

    fn leave_out(&mut self, node: &Node, why: &str) {
        self.class.warnings.push(format!("{} is left out: {why}", node.shown.display()));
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
            let text = node.text().unwrap_or_default();
            ["main(", "input(", "stdin"].iter().any(|it| text.contains(it))
        };
        matches!(node.kind, Kind::File)
            && (kind.is_empty() || is_in(NOTES, &kind))
            && !(self.is_source(node)
                || node.name().contains(MOODLE)
                || (kind == "txt" && is_code()))
    }

    /// Whether a folder holds several people's folders, as the folder of a course's section does.
    fn is_section(&self, node: &Node) -> bool {
        let work = node.children().iter().filter(|it| self.has_source(it));
        !node.name().contains(MOODLE)
            && !work.clone().any(|it| self.is_source(it))
            && work.filter(|it| !is_in(PARTS, it.name())).count() > 1
    }

    /// The file among `work` that imports each module.
    fn users<'a>(&self, work: &[&'a Node]) -> HashMap<PathBuf, &'a Node> {
        work.iter().flat_map(|&user| self.modules(user).map(move |it| (it, user))).collect()
    }

    /// The items of `work` that are neither imported by another item nor the folders of a project.
    fn programs<'a>(&self, work: &[&'a Node]) -> Vec<&'a Node> {
        let users = self.users(work);
        let is_imported = |node: &Node| node.leaves().iter().any(|it| users.contains_key(&it.path));
        work.iter().copied().filter(|it| !is_imported(it) && !is_in(PARTS, it.name())).collect()
    }

    /// Whether a folder with nothing beside it holds the class, and is not the class's only student.
    fn holds_the_class(&self, folder: &Node) -> bool {
        let work: Vec<_> = folder.children().iter().filter(|it| !self.is_note(it)).collect();
        let is_main_and_a_draft = matches!(self.programs(&work)[..], [a, b]
            if self.is_source(a) && self.is_source(b) && is_main(a) != is_main(b));
        !work.is_empty() && !folder.name().contains(MOODLE) && !is_main_and_a_draft
    }

    /// Any file directly in the folder counts as a student, since it may be all that they handed in.
    fn add_class(&mut self, class: &Node) {
        let Kind::Folder(children) = &class.kind else { return self.add_student(&[class]) };
        let (notes, work): (Vec<_>, Vec<_>) = children.iter().partition(|it| self.is_note(it));
        notes.iter().for_each(|note| self.leave_out(note, "it is not a source file"));
        if work.len() == 1 && self.holds_the_class(work[0]) {
            return self.add_class(work[0]);
        }
        let has_sections = work.iter().all(|it| self.is_section(it) || !self.has_source(it));
        if !has_sections && self.programs(&work).len() <= 1 {
            return self.add_student(&work);
        }
        let users = self.users(&work);
        let is_same_student = |a: &&Node, b: &&Node| {
            a.name()
                .split_once(MOODLE)
                .is_some_and(|(who, _)| b.name().starts_with(&[who, MOODLE].concat()))
        };
        for student in work.chunk_by(is_same_student) {
            let first = student[0];
            if let Some(user) = first.leaves().iter().find_map(|it| users.get(&it.path)) {
                self.refuse(first, Unusable::Module(user.name().to_owned()));
            } else if let Some(twin) = self.modules(first).find_map(|it| twin_of(&it, &work)) {
                self.refuse(first, Unusable::UnclearModule(twin.name().to_owned()));
            } else if has_sections && self.is_section(first) {
                let folder = first.shown.display();
                self.class.warnings.push(format!("each folder in {folder} is taken for a student"));
                self.add_class(first);
            } else {
                self.add_student(student);
            }
        }
    }

    fn refuse(&mut self, node: &Node, why: Unusable) {
        self.add(node.source(), Some(why), Vec::new());
    }

    /// The paths of the modules that lie beside a file, or in folders beside it.
    fn modules(&self, node: &Node) -> impl Iterator<Item = PathBuf> + use<> {
        let modules = node.file().map(|file| file.modules(self.toolchains));
        modules.into_iter().flatten().map(|module| module.path)
    }

    /// Adds the one row of a student who handed in all of `work`.
    fn add_student(&mut self, work: &[&Node]) {
        const LISTED: usize = 5;
        let leaves: Vec<_> = work.iter().flat_map(|it| it.leaves()).collect();
        let sources: Vec<_> = leaves.iter().copied().filter(|it| self.is_source(it)).collect();
        let entry = match self.entries(sources)[..] {
            [entry] => entry,
            [] => {
                let first = leaves.iter().find_map(|&it| Some((it, it.trouble()?)));
                let (node, why) = first.unwrap_or((work[0], Unusable::NoSource));
                return self.refuse(node, why);
            }
            ref several => {
                let name = |it: &&Node| {
                    let inside =
                        it.shown.strip_prefix(&work[0].shown).ok().filter(|_| work.len() == 1);
                    format!("`{}`", inside.unwrap_or(it.name().as_ref()).display())
                };
                let more = (several.len() > LISTED).then(|| "another".to_owned());
                let names = either(several.iter().take(LISTED).map(name).chain(more));
                return self.refuse(work[0], Unusable::UnclearEntry(names));
            }
        };
        let unknown = (!self.toolchains.know(&entry.shown)).then_some(Unusable::UnknownLanguage);
        if let Some(why) = entry.trouble().or(unknown) {
            return self.refuse(entry, why);
        }
        let files = leaves.iter().filter(|it| matches!(it.kind, Kind::File));
        let others = files.map(|it| it.path.clone()).collect();
        let source = SourceFile { others, ..entry.source() };
        let modules = source.modules(self.toolchains).into_iter().map(|module| module.path);
        let used: HashSet<_> = modules.chain([entry.path.clone()]).collect();
        let mut unused = Vec::new();
        for other in leaves.iter().filter(|it| !used.contains(&it.path)) {
            if self.is_source(other) || other.trouble().is_some() {
                self.leave_out(other, &format!("{} is judged, and does not use it", entry.name()));
                unused.push(other.name().to_owned());
            }
        }
        self.add(source, None, unused);
    }

    /// The sources of a student that are likeliest to start the program.
    fn entries<'a>(&self, mut sources: Vec<&'a Node>) -> Vec<&'a Node> {
        narrow(&mut sources, |it| it.file().is_none_or(|it| it.can_start(self.toolchains)));
        narrow(&mut sources, |it| !is_test_or_setup(it));
        let users = self.users(&sources);
        narrow(&mut sources, |it| !users.contains_key(&it.path));
        // The same file is often there twice: in a zip, and unpacked beside it.
        let mut texts = HashSet::new();
        sources.retain(|it| it.text().is_none_or(|text| texts.insert(text)));
        let folder = sources.first().map(|it| it.shown.parent());
        if sources.iter().all(|it| Some(it.shown.parent()) == folder) {
            narrow(&mut sources, is_main);
        }
        sources
    }
}

fn is_main(node: &Node) -> bool {
    node.stem().eq_ignore_ascii_case("main")
}

/// `play_test` and `PlayTest` are tests, but `contest` is not.
fn is_test_or_setup(node: &Node) -> bool {
    let stem = node.stem();
    stem.to_lowercase().starts_with("test")
        || ["_test", "-test", ".test", "Test"].iter().any(|end| stem.ends_with(end))
        || is_in("setup __init__", &stem)
}

/// A different file that was handed in under the name of `module`, as `rules(1).py` for `rules.py`.
fn twin_of<'a>(module: &Path, work: &[&'a Node]) -> Option<&'a Node> {
    let (name, text) = (plain_name(module), SourceFile::at(module).text().ok());
    work.iter().copied().find(|it| plain_name(&it.path) == name && it.text() != text)
}

/// Keeps the nodes that pass the test, unless none does.
fn narrow(nodes: &mut Vec<&Node>, test: impl Fn(&Node) -> bool) {
    let passing: Vec<_> = nodes.iter().copied().filter(|it| test(it)).collect();
    if !passing.is_empty() {
        *nodes = passing;
    }
}

//! What a folder or a zip holds, with the zips inside it opened.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use super::archive::{self, Room};
use super::names::{is_passed_over, readable};
use crate::judge::program::{SourceFile, extension, plain_name};
use crate::paths::canonical;
use crate::process::TempFolder;
use crate::text::cause;

pub(super) struct Node {
    /// The path for a report, which may lead through a zip.
    pub shown: PathBuf,
    pub path: PathBuf,
    pub kind: Kind,
}

pub(super) enum Kind {
    File,
    Folder(Vec<Node>),
    Unusable(Unusable),
}

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Unusable {
    #[error("its language is unknown; `[language.NAME]` in scn.toml adds one")]
    UnknownLanguage,
    #[error("no source file was found there")]
    NoSource,
    #[error("it is unclear which file starts the program: {0}")]
    UnclearEntry(String),
    #[error("it is a module of {0}")]
    Module(String),
    #[error("it is unclear whether {0} is its module; put each student's files into a folder")]
    UnclearModule(String),
    #[error("a link to a folder, or out of the class's folder, is not followed")]
    Link,
    #[error("this archive has to be unpacked first")]
    Packed,
    #[error("this zip can't be unpacked: {0}")]
    BadZip(String),
    #[error("it can't be read: {0}")]
    Unreadable(String),
}

impl Node {
    pub(super) fn name(&self) -> &str {
        self.shown.file_name().and_then(OsStr::to_str).unwrap_or_default()
    }

    pub(super) fn stem(&self) -> String {
        plain_name(&self.shown).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(super) fn source(&self) -> SourceFile {
        SourceFile { shown: self.shown.clone(), ..SourceFile::at(&self.path) }
    }

    /// None unless the node is a file that is safe to read.
    pub(super) fn file(&self) -> Option<SourceFile> {
        matches!(self.kind, Kind::File).then(|| self.source())
    }

    pub(super) fn text(&self) -> Option<String> {
        self.file()?.text().ok()
    }

    pub(super) fn trouble(&self) -> Option<Unusable> {
        if let Kind::Unusable(why) = &self.kind { Some(why.clone()) } else { None }
    }

    pub(super) fn children(&self) -> &[Self] {
        if let Kind::Folder(children) = &self.kind { children } else { &[] }
    }

    /// Everything under a folder, except folders. Any other node is its own leaf.
    pub(super) fn leaves(&self) -> Vec<&Self> {
        let Kind::Folder(children) = &self.kind else { return vec![self] };
        children.iter().flat_map(Self::leaves).collect()
    }
}

pub(super) struct Reader {
    /// The folder for counterexamples, which is nobody's work.
    out: PathBuf,
    room: Room,
    pub unpacked: Vec<TempFolder>,
}

impl Reader {
    pub(super) fn new(out: &Path) -> Self {
        Self { out: canonical(out).unwrap_or_default(), room: Room::WHOLE, unpacked: Vec::new() }
    }

    /// `path` was named by the user, and so may be a link to anywhere.
    pub(super) fn read(&mut self, shown: PathBuf, path: &Path) -> Node {
        let home = canonical(path).unwrap_or_else(|_| path.to_owned());
        self.node(shown, home.clone(), &home, 0)
    }

    /// `zips` is how many zips enclose the node.
    fn node(&mut self, shown: PathBuf, path: PathBuf, home: &Path, zips: usize) -> Node {
        const MOST_ZIPS: usize = 4;
        let stays_inside = || canonical(&path).is_ok_and(|it| it.starts_with(home) && it.is_file());
        let kind = match extension(&shown).as_str() {
            _ if path.is_symlink() && !stays_inside() => Err(Unusable::Link),
            _ if path.is_dir() => (self.folder(&shown, &path, home, zips))
                .map_err(|why| Unusable::Unreadable(cause(&why))),
            // Reading a pipe could wait for ever.
            _ if !path.is_file() => Err(Unusable::NoSource),
            "zip" if zips < MOST_ZIPS => archive::unpack(&path, &mut self.room)
                .and_then(|scratch| {
                    let path = canonical(scratch.path())?;
                    self.unpacked.push(scratch);
                    self.folder(&shown, &path, home, zips + 1)
                })
                .map_err(|why| Unusable::BadZip(cause(&why))),
            "zip" | "7z" | "rar" | "tar" | "gz" | "tgz" | "xz" | "bz2" | "egg" | "alz" => {
                Err(Unusable::Packed)
            }
            _ => Ok(Kind::File),
        };
        Node { shown, path, kind: kind.unwrap_or_else(Kind::Unusable) }
    }

    /// No ignore file is obeyed: a `.gitignore` must not hide a solution.
    fn folder(&mut self, shown: &Path, path: &Path, home: &Path, zips: usize) -> io::Result<Kind> {
        let names = path.read_dir()?.map(|entry| Ok(entry?.file_name()));
        let mut names = names.collect::<io::Result<Vec<_>>>()?;
        // A virtual environment may have any name.
        let tools =
            if path.join("pyvenv.cfg").exists() { &["bin", "Scripts", "lib64"][..] } else { &[] };
        names.retain(|name| {
            !is_passed_over(name)
                && !tools.iter().any(|it| name == it)
                && path.join(name) != self.out
        });
        names.sort();
        let texts = readable(names.iter().map(|it| it.as_encoded_bytes().to_vec()).collect());
        let node = |(name, text)| self.node(shown.join(text), path.join(name), home, zips);
        Ok(Kind::Folder(names.iter().zip(texts).map(node).collect()))
    }
}

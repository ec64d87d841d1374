//! The files of a run, read and checked.

use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::discover::{Found, Origin, discover};
use crate::interpreter::catch;
use crate::scenario::{File, Scenario};
use crate::syntax::{Diagnostic, Source};

pub(crate) struct Suite {
    /// Sorted by name.
    pub files: Vec<File>,
}

/// A scenario, and the file that it is in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Case<'a> {
    pub file: &'a File,
    pub scenario: &'a Scenario,
}

impl Suite {
    /// A file that can't be read or checked is kept, with its errors.
    pub(crate) fn load(paths: &[PathBuf], root: &Path) -> Self {
        Self { files: discover(paths, root).par_iter().map(Found::load).collect() }
    }

    /// The scenarios of the valid files, in order.
    pub(crate) fn cases(&self) -> impl Iterator<Item = Case<'_>> {
        let valid = self.files.iter().filter(|file| file.is_valid());
        valid.flat_map(|file| file.scenarios.iter().map(move |scenario| Case { file, scenario }))
    }

    pub(crate) fn invalid(&self) -> impl Iterator<Item = &File> {
        self.files.iter().filter(|file| !file.is_valid())
    }
}

impl Found {
    pub(crate) fn read(&self) -> Result<Source, Diagnostic> {
        match &self.origin {
            Origin::Stdin => Source::read(io::stdin()),
            Origin::Path(path) => Source::open(path),
            Origin::Unreadable(why) => Err(Diagnostic::of_file(format!("can't be read: {why}"))),
        }
    }

    pub(crate) fn load(&self) -> File {
        let path = match &self.origin {
            Origin::Path(path) => Some(path.clone()),
            Origin::Stdin | Origin::Unreadable(_) => None,
        };
        let check = |source| {
            catch(|| File::check(self.name.clone(), path, source)).map_err(Diagnostic::of_file)
        };
        self.read()
            .and_then(check)
            .unwrap_or_else(|error| File::unreadable(self.name.clone(), error))
    }
}

impl Case<'_> {
    pub(crate) fn id(&self) -> String {
        format!("{}::{}", self.file.name, self.scenario.name)
    }

    pub(crate) fn line(&self) -> usize {
        self.file.source.line_of(self.scenario.place())
    }
}

//! A warning points to a likely mistake. It fails a run only under `--strict`.

use std::borrow::Cow;
use std::fmt;

use crate::check::File;
use crate::syntax::{Diagnostic, Givens};

#[derive(Clone)]
pub(crate) enum Warning<'a> {
    InFile(&'a File, Cow<'a, Diagnostic>),
    OfRun(String),
}

impl<'a> Warning<'a> {
    pub(crate) fn file(&self) -> Option<&'a str> {
        match self {
            Self::InFile(file, _) => Some(&file.name),
            Self::OfRun(_) => None,
        }
    }

    pub(crate) fn line(&self) -> Option<usize> {
        match self {
            Self::InFile(file, diagnostic) => {
                Some(file.source.line_of(Givens::own_place_of(&file.source, diagnostic)?))
            }
            Self::OfRun(_) => None,
        }
    }

    pub(crate) fn message(&self) -> String {
        match self {
            Self::InFile(file, it) => file.source.with_place(it.span, it.to_string()),
            Self::OfRun(message) => message.clone(),
        }
    }
}

/// In one line, with its place.
impl fmt::Display for Warning<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file(), self.line()) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, _) => {}
        }
        f.write_str(&self.message())
    }
}

//! How a command ends.

use crate::excerpt::Attachments;
use crate::paths::canonical;
use crate::process::BuildFailure;
use crate::runner::{ThreadError, Verdict};
use crate::settings::FileError;
use crate::syntax::{Diagnostic, Source};

/// The exit status. If several apply, a command ends with the highest.
pub(super) type Exit = Verdict;

/// What ends a command before it has a result. It displays in one line, for a report.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fatal {
    /// Also `--help` and `--version`, which end with status 0.
    #[error("{}", .0.kind())]
    Usage(#[from] clap::Error),
    #[error("{0}")]
    Message(String),
    /// A message, and text from outside that explains it.
    #[error("{0}")]
    WithAttachments(String, Attachments),
    #[error("{0}")]
    InFile(FileError),
    #[error(transparent)]
    Threads(#[from] ThreadError),
}

impl From<String> for Fatal {
    fn from(message: String) -> Self {
        Self::Message(message)
    }
}

impl From<&str> for Fatal {
    fn from(message: &str) -> Self {
        Self::Message(message.to_owned())
    }
}

impl From<BuildFailure> for Fatal {
    fn from(BuildFailure(why, printed): BuildFailure) -> Self {
        Self::WithAttachments(why, printed)
    }
}

/// The error names a file under the current directory by its relative path.
impl From<FileError> for Fatal {
    fn from(error: FileError) -> Self {
        let here = canonical(".").unwrap_or_default();
        let path = error.path.strip_prefix(here).unwrap_or(&error.path).to_owned();
        Self::InFile(FileError { path, ..error })
    }
}

impl Fatal {
    pub(super) fn in_file(name: &str, source: &Source, error: Diagnostic) -> Self {
        Self::InFile(FileError::new(name, Some(source.text()), error))
    }

    pub(super) fn unreadable(name: &str, error: &Diagnostic) -> Self {
        Self::Message(format!("{name}: {error}"))
    }
}

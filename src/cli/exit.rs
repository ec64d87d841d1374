//! How a command ends.

use std::fmt;

use crate::excerpt::Attachments;
use crate::paths::canonical;
use crate::runner::{BaselineError, ThreadError, Verdict};
use crate::settings::BadSettings;
use crate::syntax::{Diagnostic, Source};

/// The exit status. Of several, a command ends with the highest.
pub(super) type Exit = Verdict;

/// What ends a command before it has a result.
pub(super) enum Fatal {
    /// Also `--help` and `--version`, which end with status 0.
    Usage(clap::Error),
    Message(String),
    /// A message, and text from outside that explains it, each with a title.
    WithAttachments(String, Attachments),
    InFile(Box<(String, Source, Diagnostic)>),
}

impl From<clap::Error> for Fatal {
    fn from(error: clap::Error) -> Self {
        Self::Usage(error)
    }
}

impl From<String> for Fatal {
    fn from(message: String) -> Self {
        Self::Message(message)
    }
}

impl From<BaselineError> for Fatal {
    fn from(error: BaselineError) -> Self {
        Self::Message(error.to_string())
    }
}

impl From<ThreadError> for Fatal {
    fn from(error: ThreadError) -> Self {
        Self::Message(error.to_string())
    }
}

impl From<BadSettings> for Fatal {
    fn from(BadSettings { path, source, why }: BadSettings) -> Self {
        let here = canonical(".").unwrap_or_default();
        let name = path.strip_prefix(here).unwrap_or(&path).display().to_string();
        match source {
            Some(source) => Self::in_file(&name, &source, *why),
            None => Self::unreadable(&name, &why),
        }
    }
}

/// In one line, for a report.
impl fmt::Display for Fatal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Usage(usage) => usage.kind().fmt(f),
            Self::Message(message) | Self::WithAttachments(message, _) => f.write_str(message),
            Self::InFile(error) => {
                let (name, source, error) = &**error;
                let line = error.span.map(|span| format!(":{}", source.line_of(span)));
                write!(f, "{name}{}: {error}", line.unwrap_or_default())
            }
        }
    }
}

impl Fatal {
    pub(super) fn in_file(name: &str, source: &Source, error: Diagnostic) -> Self {
        Self::InFile(Box::new((name.to_owned(), Source::new(source.text()), error)))
    }

    pub(super) fn unreadable(name: &str, error: &Diagnostic) -> Self {
        Self::Message(format!("{name}: {error}"))
    }
}

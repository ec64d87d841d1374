//! How a command ends.

use std::fmt;
use std::process::ExitCode;

use super::Console;
use crate::report::draw::{self, Severity};
use crate::runner::{BaselineError, ThreadError, Verdict};
use crate::syntax::{Diagnostic, Source};

/// The exit statuses. Of several, a command ends with the highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    /// All that was asked for holds.
    Success = 0,
    /// A check failed.
    Failure = 1,
    /// The run can't be trusted.
    Trouble = 2,
}

impl From<Verdict> for Exit {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Success => Self::Success,
            Verdict::Failure => Self::Failure,
            Verdict::Trouble => Self::Trouble,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

/// What ends a command before it has a result.
pub(super) enum Fatal {
    /// Also `--help` and `--version`, which end with status 0.
    Usage(clap::Error),
    Message(String),
    /// A message, and text from outside that explains it, each with a title.
    WithAttachments(String, Vec<(String, String)>),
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

    pub(super) fn report(self, console: &Console) -> Exit {
        match self {
            Self::Usage(usage) => {
                _ = usage.print();
                return if usage.use_stderr() { Exit::Trouble } else { Exit::Success };
            }
            Self::Message(message) => {
                console.remark(|screen| Severity::Error.say(screen, &message))
            }
            Self::WithAttachments(message, attachments) => console.remark(|screen| {
                Severity::Error.say(screen, &message);
                draw::attachments(screen, &attachments);
            }),
            Self::InFile(error) => console.remark(|screen| {
                draw::diagnostic(screen, &error.0, &error.1, &error.2, Severity::Error)
            }),
        }
        Exit::Trouble
    }
}

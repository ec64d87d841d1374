//! What a run tested, and under which settings. Every report says so.

use std::fmt;

use serde::Serialize;

/// Whose code was tested. This is also its shape in the JSON report.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(crate) enum UnderTest {
    BuiltIn,
    Engine { command: String },
    Program { path: String },
    Rust,
}

#[derive(Clone, Debug)]
pub(crate) struct About {
    pub subject: UnderTest,
    /// The settings file that was read.
    pub settings: Option<String>,
    pub profile: Option<String>,
}

impl fmt::Display for UnderTest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn => f.write_str("the built-in engines"),
            Self::Engine { command } => write!(f, "the engine `{command}`"),
            Self::Program { path } => write!(f, "the program `{path}`"),
            Self::Rust => f.write_str("your Rust engines"),
        }
    }
}

impl fmt::Display for About {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let settings = self.settings.as_deref().unwrap_or("no settings file");
        write!(f, "tested {}, with {settings}", self.subject)?;
        self.profile.iter().try_for_each(|profile| write!(f, " (profile {profile})"))
    }
}

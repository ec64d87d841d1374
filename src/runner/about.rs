//! What a run tested, and under which settings. Every report shows this.

use std::fmt;

use serde::Serialize;

use super::discover::shown;
use crate::settings::Settings;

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
    /// The command of the second engine.
    pub against: Option<String>,
    /// The settings file that was read.
    pub settings: Option<String>,
    pub profile: Option<String>,
    /// None if each scenario has the seed of its id.
    pub seed: Option<u64>,
}

impl About {
    pub(crate) fn new(subject: UnderTest, settings: &Settings) -> Self {
        let (profile, settings) = (settings.profile.clone(), settings.file.as_deref().map(shown));
        Self { subject, against: None, settings, profile, seed: None }
    }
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
        write!(f, "tested {}", self.subject)?;
        self.against.iter().try_for_each(|command| write!(f, " against `{command}`"))?;
        write!(f, ", with {settings}")?;
        self.profile.iter().try_for_each(|profile| write!(f, " (profile {profile})"))?;
        self.seed.iter().try_for_each(|seed| write!(f, ", seed {seed}"))
    }
}
